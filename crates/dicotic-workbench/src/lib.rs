//! The workbench's answers, for any host. There is no server, process or terminal here.
//!
//! ```
//! use dicotic_workbench::{Budget, Question, Workbench};
//!
//! let question = Question::new("eval", br#"{"input": "G + G", "context": ["G = {3|1}"]}"#)?;
//! assert_eq!(Workbench::default().answer(&question, &Budget::new())["text"], "4");
//! # Ok::<(), serde_json::Error>(())
//! ```

mod calculator;
mod hackenbush;
mod notebook;
mod play;
mod question;

pub use dicotic_base::Budget;
use dicotic_base::{Answer, Error, Result};
use dicotic_lang::{Note, Session};
pub use question::Question;
#[expect(deprecated, reason = "it is released")]
pub use question::ROUTES;
use question::{Asked, Expression, Start};
use serde_json::{Value, json};

/// What one host remembers between questions. That only saves time: each question brings all that it needs.
#[derive(Debug, Default)]
pub struct Workbench {
    session: Session,
    notebook: notebook::Notebook,
}

impl Workbench {
    /// A workbench with the games and functions of a session.
    pub fn new(session: Session) -> Workbench {
        Workbench { session, ..Workbench::default() }
    }

    /// The answer or the error, as the object that `--format json` would print.
    pub fn answer(&mut self, question: &Question, budget: &Budget) -> Value {
        let mut notes = Vec::new();
        let result = self.work(&question.0, budget, &mut notes);
        Answer::report(question.input(), result, notes.into_iter().map(|note| note.message).collect())
    }

    fn work(&mut self, asked: &Asked, budget: &Budget, notes: &mut Vec<Note>) -> Result<Answer> {
        budget.admit()?;
        let mut session =
            |asked: &Expression| self.notebook.session(&self.session, &asked.context, &asked.input, budget);
        match asked {
            Asked::Eval(asked) => calculator::eval(session(asked)?, &asked.input, budget, notes),
            Asked::Show(asked) => calculator::show(session(asked)?, &asked.input, budget, notes),
            Asked::Explain(asked) => calculator::explain(&session(asked)?, &asked.input, budget),
            Asked::Thermograph(asked) => calculator::thermograph(&session(asked)?, &asked.input, budget),
            Asked::Draw(asked) => calculator::draw(&session(asked)?, &asked.input, budget, notes),
            Asked::Hackenbush(sketch) => hackenbush::examine(sketch, budget),
            Asked::Layout(file) => hackenbush::lay_out(&file.input, budget, notes),
            Asked::Outline(asked) => {
                Ok(notebook::Outline::of(asked.lines.iter().map(String::as_str), budget)?.to_answer())
            }
            Asked::Split(file) => {
                Ok(Answer::new("lines", "").with("lines", notebook::split(&file.input, budget)?))
            }
            Asked::Games {} => Ok(play::catalogue(&self.session)),
            Asked::Play(game) => {
                let rules = |start: &Start| {
                    self.notebook
                        .session(&self.session, &start.context, &start.game, budget)?
                        .ruleset(&start.game)
                };
                let entries =
                    game.starts().map(rules).collect::<Result<Vec<_>>>().map_err(Error::unplaced)?;
                play::replay(&entries, game, budget, notes).map_err(Error::unplaced)
            }
        }
    }

    /// The help for every function.
    pub fn functions(&self) -> Value {
        let functions = self.session.functions().map(|function| {
            let (example, answer) = function.example();
            json!({
                "name": function.name(), "signature": function.signature(), "area": function.area(),
                "summary": function.summary(), "example": example, "answer": answer,
            })
        });
        functions.collect()
    }
}

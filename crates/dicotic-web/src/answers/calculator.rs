//! Expressions. The server keeps no variables: a question brings the lines before it.

use std::collections::HashMap;

use dicotic_base::{Budget, Error, ErrorKind, Result};
use dicotic_lang::{Evaluated, Function, Session};
use dicotic_notation::{Expr, ExprKind, Style, parse};
use dicotic_partizan::draw_thermographs;
use dicotic_tool::{Answer, Job};

use crate::question::Expression;

const REMEMBERED: usize = 256;

/// The values of recent lines, each keyed by the lines that led to it.
#[derive(Default)]
pub(crate) struct Notebook(HashMap<Vec<String>, Evaluated>);

fn uses_last_result(line: &str) -> bool {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == "_")
}

/// The lines of the context on which the input may depend, in order, each with the name that it assigns.
fn needed(asked: &Expression) -> Vec<(&str, Option<String>)> {
    let (mut lines, mut users, mut wants_last) =
        (Vec::new(), asked.input.clone(), uses_last_result(&asked.input));
    for line in asked.context.iter().rev() {
        let Ok(parsed) = parse(line) else { continue };
        let target = parsed.target.map(|(name, _)| name);
        let is_needed = wants_last || target.as_ref().is_some_and(|name| users.contains(name));
        wants_last = is_needed && uses_last_result(line);
        if is_needed {
            users += line;
            lines.push((&**line, target));
        }
    }
    lines.reverse();
    lines
}

impl Notebook {
    fn session(&mut self, asked: &Expression, budget: &Budget) -> Result<Session> {
        if self.0.len() > REMEMBERED {
            self.0.clear();
        }
        let (mut session, mut key) = (Session::new(), Vec::new());
        for (line, target) in needed(asked) {
            key.push(line.to_owned());
            let read = || {
                session
                    .read(line, budget, &mut Vec::new())
                    .map_err(|error| error.unplaced().within("in an earlier line"))
            };
            let value = self.0.get(&key).cloned().map_or_else(read, Ok)?;
            target
                .iter()
                .map(String::as_str)
                .chain(["_"])
                .for_each(|name| session.assign(name, value.clone()));
            if key.len() <= REMEMBERED {
                self.0.insert(key.clone(), value);
            }
        }
        Ok(session)
    }

    pub(super) fn eval(&mut self, asked: &Expression, job: &mut Job) -> Result<(Answer, Evaluated)> {
        let value = self.session(asked, &job.budget)?.evaluate(&asked.input, &job.budget, &mut job.notes)?;
        Ok((dicotic_lang::cli::answer(&value, job)?, value))
    }

    pub(super) fn show(&mut self, asked: &Expression, job: &mut Job) -> Result<Answer> {
        let ((answer, value), budget) = (self.eval(asked, job)?, &job.budget);
        let drawing = value.to_term().and_then(|term| term.drawing(budget)).ok().flatten();
        Ok(answer
            .with("unicode", value.to_text(Style::Unicode, budget)?)
            .with("latex", value.to_text(Style::Latex, budget)?)
            .with("svg", drawing.map(|drawing| drawing.to_svg())))
    }

    /// The steps where there are some, after the definition of the function that was called.
    pub(super) fn explain(&mut self, asked: &Expression, budget: &Budget) -> Result<Answer> {
        let function = called(&parse(&asked.input)?.expr).map(|(function, _)| function);
        let steps = self
            .session(asked, budget)?
            .explain(&asked.input, budget)
            .and_then(|why| why.to_text(Style::Unicode, budget));
        let steps = match steps {
            Err(error) if error.kind() == ErrorKind::Domain => {
                function.is_none().then(|| "Steps are shown for a short game, a comparison of two, or outcome(G). This is none of them.".to_owned())
            }
            steps => Some(steps?),
        };
        let definition = function.map(|function| format!("{}: {}", function.signature(), function.summary()));
        Ok(Answer::new("explanation", definition.into_iter().chain(steps).collect::<Vec<_>>().join("\n\n")))
    }

    /// Of the game, or of the games that the expression asks about.
    pub(super) fn thermograph(&mut self, asked: &Expression, budget: &Budget) -> Result<Answer> {
        let (session, expr) = (self.session(asked, budget)?, parse(&asked.input)?.expr);
        let read = |text: &str| session.read(text, budget, &mut Vec::new());
        let part = |expr: &Expr| read(asked.input.get(expr.span.clone())?).ok();
        let is_reading = |function: &Function| {
            ["mean", "temperature", "thermograph", "left_stop", "right_stop", "outcome", "compare"]
                .contains(&function.name())
        };
        let values: Vec<Evaluated> = match (&expr.kind, called(&expr)) {
            (ExprKind::Compare(_, g, h), _) => [g, h].into_iter().filter_map(|side| part(side)).collect(),
            (_, Some((function, arguments))) if is_reading(function) => {
                arguments.iter().filter_map(part).collect()
            }
            _ => read(&asked.input).map(|value| {
                value.items().map_or_else(|| vec![value.clone()], |items| items.take(8).collect())
            })?,
        };
        let games = values
            .iter()
            .filter(|value| value.kind() == "game")
            .map(|value| value.to_game(budget))
            .collect::<Result<Vec<_>>>()?;
        if games.is_empty() {
            return Err(Error::domain("only a short game has a thermograph, and there is none here"));
        }
        Ok(Answer::new("svg", draw_thermographs(&games, budget)?.to_svg()))
    }
}

fn called(expr: &Expr) -> Option<(&'static Function, &[Expr])> {
    let ExprKind::Call { name, arguments, .. } = &expr.kind else { return None };
    Some((Function::find(name)?, arguments))
}

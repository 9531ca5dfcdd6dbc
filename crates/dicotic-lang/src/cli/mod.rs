//! The commands that evaluate expressions, and the REPL.

mod help;
mod hunt;
mod loopy;
mod play;
mod prove;
mod repl;
mod run;
mod scripted;
mod search;
mod table;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Subcommand;
use dicotic_base::Result;
use dicotic_notation::{Expr, Note, is_blank};
use dicotic_partizan::Term;
use dicotic_tool::{Answer, Argument, Console, Formats, Job, Lines};
pub use scripted::Scripted;

use crate::printer::Printer;
use crate::value::Value;
use crate::{Evaluated, Session, Style, Transcript};

/// The commands of the language.
#[derive(Debug, Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Evaluate expressions, and print a line for each
    Eval {
        /// Expressions such as '{*|*}:1' or 'x = ^ + *'
        #[arg(value_name = "EXPR", required_unless_present = "file")]
        expressions: Vec<Argument>,
        /// First read expressions from a file, one a line (- for standard input)
        #[arg(long, value_name = "PATH")]
        file: Option<PathBuf>,
    },
    /// Show the working: how a form simplifies, how a game is won, or how a function finds its answer
    Explain {
        /// Such as '{0,*|0,*,^}', '^ > *2' or 'temperature({4|1})'
        expr: Argument,
    },
    /// Tabulate expressions over ranges or lists of parameters
    Table(table::Options),
    /// List the boards of a size whose values meet a condition
    Search(search::Options),
    /// Play against a perfect opponent, with hints and undo
    Play(play::Options),
    /// Draw a board, a sum, a game tree, a Hasse diagram or a plot, as SVG or with --format tikz
    Draw {
        /// Such as 'clobber("xox|oxo")', 'tree({0,*|0})' or 'hasse(games_born_by(2))'
        expr: Argument,
    },
    /// Loopy games, whose play need not end
    #[command(subcommand)]
    Loopy(loopy::Command),
    /// List the functions, describe one, or search their summaries
    Functions {
        /// The function to describe, or words to look for
        name: Option<String>,
    },
    /// Find who wins a large position, with checkpoints and shards
    Prove(prove::Options),
    /// Look for boards that make a quantity large, among more than could be listed
    Hunt(hunt::Options),
    /// Run a script, and print the value of each statement that is no assignment
    Run(run::Options),
}

impl Command {
    fn formats(&self) -> Formats {
        match self {
            Command::Table(_) => Formats::SEQUENCE | Formats::PICTURE,
            Command::Search(options) => options.formats(),
            Command::Prove(options) => options.formats(),
            Command::Hunt(_) => Formats::TABLE | Formats::PICTURE,
            Command::Loopy(loopy::Command::Info { .. }) => Formats::TABLE,
            Command::Draw { .. } => Formats::PICTURE,
            Command::Functions { .. } => Formats::TEXT | Formats::JSON,
            Command::Play(_) => Formats::TEXT,
            Command::Eval { .. } | Command::Run(_) | Command::Explain { .. } | Command::Loopy(_) => {
                Formats::VALUE
            }
        }
    }

    /// Answers the command.
    pub fn run(self, console: &mut Console) {
        self.run_in(Session::new(), console);
    }

    fn run_in(self, mut session: Session, console: &mut Console) {
        if !console.offer(self.formats()) {
            return;
        }
        print_aside(&mut session);
        match self {
            Command::Eval { expressions, file } => {
                if let Some(path) = file {
                    evaluate_file(&mut session, &path, console);
                }
                for text in expressions {
                    console.answer(&text, |job| evaluate(&mut session, &text, job));
                }
            }
            Command::Explain { expr } => console.answer(&expr, |job| explain(&session, &expr, job)),
            Command::Loopy(command) => command.run(&session, console),
            Command::Table(options) => options.run(&session, console),
            Command::Search(options) => options.run(&session, console),
            Command::Prove(options) => options.run(&session, console),
            Command::Hunt(options) => options.run(&session, console),
            Command::Play(options) => options.run(&session, console),
            Command::Run(options) => options.run(session, console),
            Command::Draw { expr } => console.answer(&expr, |job| {
                let drawing = session.draw(&expr, &job.budget, &mut job.notes)?;
                Ok(job.drawing(&drawing))
            }),
            Command::Functions { name } => help::show(&session, name.as_deref(), console),
        }
    }
}

/// What bare `dicotic` does: the REPL on a terminal, and otherwise the lines of standard input.
pub fn interact(console: &mut Console) {
    interact_in(Session::new(), console);
}

/// The whole `main` of a program that has these commands and the REPL, with a session's games and functions.
pub fn main(name: &'static str, session: Session) -> ExitCode {
    dicotic_tool::main(clap::Command::new(name), |command: Option<Scripted>, console| match command {
        Some(command) => command.run_in(session, console),
        None => interact_in(session, console),
    })
}

fn interact_in(mut session: Session, console: &mut Console) {
    if !console.offer(Formats::VALUE) {
        return;
    }
    if io::stdin().is_terminal() {
        repl::run(session, console);
    } else {
        evaluate_file(&mut session, Path::new("-"), console);
    }
}

/// Reads a game with all the functions of the language, for the layers' commands.
pub fn read_game(expr: &Expr, job: &mut Job) -> Result<Term> {
    term(&Session::new(), expr, job)
}

fn term(session: &Session, expr: &Expr, job: &mut Job) -> Result<Term> {
    let value = session.value_of(expr, &job.budget, &mut job.notes)?;
    value.term().map_err(|error| error.at(expr.span.clone()))
}

fn explain(session: &Session, text: &str, job: &mut Job) -> Result<Answer> {
    let explanation = session.explain_noting(text, &job.budget, &mut job.notes)?;
    explanation.to_answer(job.style, job.json, &job.budget).map(Answer::from)
}

fn evaluate_file(session: &mut Session, path: &Path, console: &mut Console) {
    let lines = match Lines::open(path) {
        Ok(lines) => lines,
        Err(error) => return console.fail(error),
    };
    let name = lines.name().to_owned();
    for (line, number) in lines.zip(1..) {
        let origin = format!("{name}, line {number}");
        match line {
            Ok(line) if is_blank(&line) || repl::helps(session, &line, console) => {}
            Ok(line) => console.answer_from(Some(&origin), &line, |job| evaluate(session, &line, job)),
            Err(error) => console.fail(error.within(origin)),
        }
        if console.is_interrupted() {
            break;
        }
    }
}

fn evaluate(session: &mut Session, text: &str, job: &mut Job) -> Result<Answer> {
    let transcript = print_for(job, session);
    let value = session.evaluate(text, &job.budget, &mut job.notes)?;
    if let Value::Figure(_) = value.0 {
        job.notes.push(Note::new("a figure is written as its title; dicotic draw shows it", 0..text.len()));
    }
    Ok(with_lines(answer(&value, job)?, transcript.take()))
}

/// Printed lines must not get among the rows of a table.
fn print_aside(session: &mut Session) {
    session.printer = Printer::new(Style::Ascii, |line| drop(writeln!(io::stderr(), "{line}")));
}

/// Has `print` write at once, except in JSON, where its lines are kept for the answer.
fn print_for(job: &Job, session: &mut Session) -> Transcript {
    let transcript = Transcript::default();
    if job.json {
        transcript.attach(session);
    } else {
        session.printer = Printer::new(job.style, dicotic_tool::print_line);
    }
    transcript
}

fn with_lines(answer: Answer, printed: Vec<String>) -> Answer {
    if printed.is_empty() { answer } else { answer.with("printed", printed) }
}

/// The answer that `eval` gives for a value.
pub fn answer(value: &Evaluated, job: &Job) -> Result<Answer> {
    value.to_answer(job.style, job.json, &job.budget).map(Answer::from)
}

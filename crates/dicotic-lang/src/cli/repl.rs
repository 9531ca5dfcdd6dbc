//! The read-eval-print loop: line editing, history and completion.

use std::path::PathBuf;

use dicotic_base::{Error, ErrorKind};
use dicotic_notation::{is_blank, is_unfinished};
use dicotic_tool::{Answer, Console};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, Editor};

use super::{evaluate, explain, help};
use crate::{Function, Session};

const GUIDE: &str = "\
Type a game to see its canonical form:
  {0,*|0}    3/4 + ^    +-1    {3||2|1}    *:2    tiny(2)    domineering(4,4)
  g = {2|0}                keep a game; _ is the last result
  compare(g, 1)            or g.LeftStop, g >= 0, outcome(g), temperature(g)

Ask your own question:
  f(0) := 0; f(n) := {0 | f(n-1)}         a function, by cases
  [f(n) for n in [1..5]]                  a list; xs[1] is its first element
  count(g > 0 for g in games_born_by(3))  or sum, all, any, min, max
  first(n for n in [1..99] where outcome(domineering(2,n)) == P)
  map(g -> g + g, [^, 1/2])               also filter, sort and unique
  for n from 1 to 3 do print(n, *:n) end  also while, if and def

  explain g > 0            show the working; also for a form, or for temperature(g)
  help WORDS               describe a function, or search: help atomic weight
  functions                list them all
  quit                     leave; so does Ctrl-D

An open bracket or block goes on in the next line, until an empty one.
Tab completes names. Ctrl-C stops a computation and keeps your variables.";

/// The names that Tab completes.
struct Names(Vec<String>);

impl Completer for Names {
    type Candidate = String;

    fn complete(&self, line: &str, at: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..at].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
        let folded = |name: &str| name.to_lowercase().replace('_', "");
        let typed = folded(&line[start..at]);
        Ok((start, self.0.iter().filter(|name| folded(name).starts_with(&typed)).cloned().collect()))
    }
}

impl rustyline::hint::Hinter for Names {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Names {}
impl Validator for Names {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let goes_on = is_unfinished(context.input()) && !context.input().ends_with('\n');
        Ok(if goes_on { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}
impl rustyline::Helper for Names {}

fn names(session: &Session) -> Names {
    let known = session.functions().map(Function::name).chain(["explain", "help", "functions", "quit"]);
    let mut names: Vec<String> = known.map(str::to_owned).chain(session.names()).collect();
    names.sort();
    names.dedup();
    Names(names)
}

/// The inputs in what was typed or pasted: a line each, unless a bracket or a block is open.
fn inputs(text: &str) -> Vec<String> {
    let mut inputs: Vec<String> = Vec::new();
    for line in text.lines().filter(|line| !is_blank(line)) {
        match inputs.last_mut() {
            Some(last) if is_unfinished(last) || line.trim_start().starts_with("else") => {
                last.extend(["\n", line]);
            }
            _ => inputs.push(line.to_owned()),
        }
    }
    inputs
}

/// Gives help, if the line asks for some.
pub(super) fn helps(session: &Session, line: &str, console: &mut Console) -> bool {
    let (word, topic) = line
        .trim()
        .split_once(char::is_whitespace)
        .map_or((line.trim(), ""), |(word, rest)| (word, rest.trim()));
    let is_variable = || session.names().any(|name| name == word) || topic.starts_with(['=', ':']);
    match (word, topic) {
        ("help" | "?" | "functions", _) if is_variable() => return false,
        ("help" | "?", "" | "if" | "for" | "while" | "def" | "where" | "lambda") => {
            console.answer(line, |_| Ok(Answer::new("help", GUIDE)));
        }
        ("functions", "") | ("help", "functions") => help::show(session, None, console),
        ("help" | "?" | "functions", _) => help::show(session, Some(topic), console),
        _ => return false,
    }
    true
}

fn history_path() -> Option<PathBuf> {
    std::env::var_os("DICOTIC_HISTORY")
        .map(PathBuf::from)
        .or_else(|| Some(std::env::home_dir()?.join(".dicotic_history")))
}

pub(super) fn run(session: Session, console: &mut Console) {
    if let Err(error) = converse(session, console) {
        console.fail(Error::new(ErrorKind::File, format!("could not use the terminal: {error}")));
    }
}

fn converse(mut session: Session, console: &mut Console) -> rustyline::Result<()> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .max_history_size(2000)?
        .auto_add_history(true);
    let mut editor = Editor::<Names, DefaultHistory>::with_config(config.build())?;
    // History is a convenience: the REPL works without a place to keep it.
    let history = history_path();
    _ = history.as_ref().map(|path| editor.load_history(path));
    console.print(&format!("dicotic {}. Type help for a short guide.", env!("CARGO_PKG_VERSION")));
    loop {
        editor.set_helper(Some(names(&session)));
        let text = match editor.readline("> ") {
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            text => text?,
        };
        _ = history.as_ref().map(|path| editor.append_history(path));
        for line in &inputs(&text) {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["quit" | "exit"] => return Ok(()),
                _ if helps(&session, line, console) => {}
                ["explain", next, ..] if !["=", ":="].contains(&next) => {
                    let text = line.trim_start()["explain".len()..].trim_start();
                    console.answer(text, |job| explain(&session, text, job));
                }
                _ => console.answer(line, |job| evaluate(&mut session, line, job)),
            }
        }
        console.reset();
    }
}

//! The read-eval-print loop: line editing, history and completion.

use std::path::PathBuf;

use dicotic_base::{Error, ErrorKind};
use dicotic_tool::Console;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::{evaluate, explain, help, is_blank};
use crate::{Function, Session};

const GUIDE: &str = "\
Type a game to see its canonical form:
  {0,*|0}    3/4 + ^    +-1    {3||2|1}    *:2    tiny(2)    domineering(4,4)
  g = {2|0}              keep a game; _ is the last result
  compare(g, 1)          or g.LeftStop, g >= 0, outcome(g)

  explain g > 0          say why; also for a form, or for outcome(g)
  functions              list the functions
  help NAME              describe one
  quit                   leave; so does Ctrl-D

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
impl rustyline::validate::Validator for Names {}
impl rustyline::Helper for Names {}

fn names(session: &Session) -> Names {
    let known = session.functions().map(Function::name).chain(["explain", "help", "functions", "quit"]);
    let mut names: Vec<String> = known.map(str::to_owned).chain(session.variables.keys().cloned()).collect();
    names.sort();
    Names(names)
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
        // A paste may hold several lines.
        for line in text.lines().filter(|line| !is_blank(line)) {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["quit" | "exit"] => return Ok(()),
                ["help" | "?"] => console.print(GUIDE),
                ["functions"] | ["help", "functions"] => help::show(&session, None, console),
                ["help" | "?", name] => help::show(&session, Some(name), console),
                ["explain", _, ..] if !line.contains(" = ") => {
                    let text = line.trim_start()["explain".len()..].trim_start();
                    console.answer(text, |job| explain(&session, text, job));
                }
                _ => console.answer(line, |job| evaluate(&mut session, line, job)),
            }
        }
        console.reset();
    }
}

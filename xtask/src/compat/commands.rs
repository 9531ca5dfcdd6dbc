//! What the command line answered, and the flags that it had.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Likeness, fixtures};

/// A command, with its exit code and its standard output.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    command: Vec<String>,
    likeness: Likeness,
    code: Option<i32>,
    output: Value,
}

fn printed(binary: &Path, arguments: &[String]) -> Result<String> {
    Ok(String::from_utf8(Command::new(binary).args(arguments).output()?.stdout)?)
}

impl Record {
    /// Runs a command among copies of the release's files, since it may write to them.
    fn new(command: Vec<String>, likeness: Likeness, binary: &Path, release: &Path) -> Result<Record> {
        let scratch = tempfile::tempdir()?;
        for source in [fixtures().join("inputs"), release.join("files")] {
            for name in command.iter().filter(|name| source.join(name).is_file()) {
                std::fs::copy(source.join(name), scratch.path().join(name))?;
            }
        }
        let (arguments, input) = match &command[..] {
            [arguments @ .., arrow, file] if arrow == "<" => {
                (arguments, File::open(scratch.path().join(file))?.into())
            }
            arguments => (arguments, Stdio::null()),
        };
        let result = Command::new(binary).args(arguments).stdin(input).current_dir(&scratch).output()?;
        let output = likeness.keep(&String::from_utf8(result.stdout)?);
        Ok(Record { command, likeness, code: result.status.code(), output })
    }

    /// The answers to the lines of a file of questions.
    pub(super) fn of_questions(name: &str, binary: &Path, release: &Path) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        for (likeness, line) in Likeness::of_lines(&std::fs::read_to_string(fixtures().join(name))?) {
            let command = shlex::split(line).with_context(|| format!("a quote is not closed in {line}"))?;
            records.push(Record::new(command.clone(), likeness, binary, release)?);
            if !line.contains("--format") {
                let as_json = [vec!["--format=json".to_owned()], command].concat();
                records.push(Record::new(as_json, likeness, binary, release)?);
            }
        }
        Ok(records)
    }

    /// The answer to each function's example, under each of its names.
    pub(super) fn of_functions(binary: &Path, release: &Path) -> Result<Vec<Record>> {
        let listing = printed(binary, &["functions".to_owned()])?;
        let names = listing.lines().filter_map(|line| Some(line.strip_prefix("  ")?.split_once('(')?.0));
        let mut records = Vec::new();
        for name in names {
            let help = printed(binary, &["functions".to_owned(), name.to_owned()])?;
            let example = help.lines().find_map(|line| line.strip_prefix("  > ")).context("no example")?;
            let aliases = help.split_once(" Also called ").and_then(|(_, rest)| rest.split_once('.'));
            let aliases = aliases.into_iter().flat_map(|(list, _)| list.split(" or "));
            let call = format!("{name}(");
            let mut command = vec!["eval".to_owned(), example.to_owned()];
            command.extend(aliases.map(|alias| example.replace(&call, &format!("{alias}("))));
            records.push(Record::new(command, Likeness::Values, binary, release)?);
        }
        Ok(records)
    }

    /// How `binary` fails to answer as the release did.
    pub(super) fn replay(&self, binary: &Path, release: &Path) -> Result<Option<String>> {
        let new = Record::new(self.command.clone(), self.likeness, binary, release)?;
        let fault = if new.code == self.code {
            self.likeness.fault(&self.output, &new.output)
        } else {
            Some(format!("the exit code {:?} has become {:?}", self.code, new.code))
        };
        Ok(fault.map(|fault| format!("dicotic {}: {fault}", self.command.join(" "))))
    }
}

/// What a command's help offers: its subcommands, its flags and their choices.
#[derive(Serialize, Deserialize)]
pub(super) struct Help {
    command: Vec<String>,
    subcommands: BTreeSet<String>,
    words: BTreeSet<String>,
}

impl Help {
    fn new(command: Vec<String>, binary: &Path) -> Result<Help> {
        let text = printed(binary, &[&command[..], &["-h".to_owned()]].concat())?;
        let listed = text.lines().skip_while(|line| *line != "Commands:").skip(1);
        let listed =
            listed.take_while(|line| !line.is_empty()).filter_map(|line| line.split_whitespace().next());
        let flags =
            text.lines().flat_map(|line| line.split_whitespace().take_while(|word| word.starts_with('-')));
        let choices = text.split("[possible values: ").skip(1).filter_map(|rest| rest.split_once(']'));
        let words = flags.chain(choices.flat_map(|(list, _)| list.split_whitespace()));
        Ok(Help {
            command,
            subcommands: listed.filter(|&name| name != "help").map(str::to_owned).collect(),
            words: words.map(|word| word.trim_end_matches(',').to_owned()).collect(),
        })
    }

    /// The help of every command and subcommand.
    pub(super) fn all(binary: &Path) -> Result<Vec<Help>> {
        let mut found = Vec::new();
        let mut pending = vec![Vec::new()];
        while let Some(command) = pending.pop() {
            let help = Help::new(command, binary)?;
            let inner = |name: &String| [&help.command[..], std::slice::from_ref(name)].concat();
            pending.extend(help.subcommands.iter().map(inner));
            found.push(help);
        }
        Ok(found)
    }

    /// What `binary` no longer offers.
    pub(super) fn replay(&self, binary: &Path) -> Result<Vec<String>> {
        let new = Help::new(self.command.clone(), binary)?;
        let gone = self.subcommands.difference(&new.subcommands).chain(self.words.difference(&new.words));
        Ok(gone.map(|word| format!("dicotic {}: {word} is gone", self.command.join(" "))).collect())
    }
}

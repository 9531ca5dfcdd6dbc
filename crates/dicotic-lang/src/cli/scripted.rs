//! `--script FILE`: the definitions that a command may use.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, FromArgMatches, Subcommand, value_parser};
use dicotic_tool::Console;

use super::{Command, run};
use crate::Session;

const SCRIPT: &str = "script";
const SCRIPTED: [&str; 8] = ["eval", "explain", "table", "search", "play", "draw", "prove", "hunt"];

/// A [`Command`], which may first load a script.
#[derive(Debug)]
pub struct Scripted {
    script: Option<PathBuf>,
    command: Command,
}

impl Scripted {
    /// Answers the command.
    pub fn run(self, console: &mut Console) {
        self.run_in(Session::new(), console);
    }

    pub(super) fn run_in(self, mut session: Session, console: &mut Console) {
        if self.script.is_none_or(|path| run::load(&path, &mut session, console)) {
            self.command.run_in(session, console);
        }
    }
}

fn with_flag(command: clap::Command) -> clap::Command {
    let flag = Arg::new(SCRIPT)
        .long(SCRIPT)
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf))
        .help("First run this script, for its rulesets, functions and variables");
    command.mut_subcommands(|inner| {
        if SCRIPTED.contains(&inner.get_name()) { inner.arg(flag.clone()) } else { inner }
    })
}

impl Subcommand for Scripted {
    fn augment_subcommands(command: clap::Command) -> clap::Command {
        with_flag(Command::augment_subcommands(command))
    }

    fn augment_subcommands_for_update(command: clap::Command) -> clap::Command {
        with_flag(Command::augment_subcommands_for_update(command))
    }

    fn has_subcommand(name: &str) -> bool {
        Command::has_subcommand(name)
    }
}

impl FromArgMatches for Scripted {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Scripted, clap::Error> {
        let own = matches.subcommand().filter(|(name, _)| SCRIPTED.contains(name));
        let script = own.and_then(|(_, own)| own.get_one(SCRIPT).cloned());
        Ok(Scripted { script, command: Command::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Scripted::from_arg_matches(matches)?;
        Ok(())
    }
}

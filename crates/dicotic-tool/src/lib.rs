//! What all of dicotic's command lines share: the global flags, the output formats, diagnostics,
//! progress bars, Ctrl-C and exit codes.
//!
//! A tool is a clap [`Subcommand`] and a function that answers it on a
//! [`Console`]. [`main`] does the rest.

mod answer;
mod console;
mod diagnostic;
mod flags;
mod formats;
mod input;
mod progress;
mod sheet;

use std::process::ExitCode;

pub use answer::{Answer, Job};
use clap::{Args, Command, FromArgMatches, Subcommand};
pub use console::{Console, print_line};
pub use flags::Argument;
use flags::Flags;
pub use formats::Formats;
pub use input::{Lines, read_bytes, read_text};
pub use sheet::Sheet;

/// A tool's whole command line: the global flags and its subcommands.
pub fn with_arguments<C: Subcommand>(command: Command) -> Command {
    C::augment_subcommands(Flags::augment_args(command)).version(env!("CARGO_PKG_VERSION"))
}

/// Reads the command line, lets `run` answer the subcommand (if one was given), and gives the exit code.
pub fn main<C: Subcommand>(command: Command, run: impl FnOnce(Option<C>, &mut Console)) -> ExitCode {
    let matches =
        with_arguments::<C>(command).get_matches_from(std::env::args_os().map(flags::protect_minus));
    let subcommand =
        matches.subcommand_name().map(|_| C::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()));
    let mut console = Console::new(Flags::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()));
    run(subcommand, &mut console);
    console.exit_code()
}

/// The whole `main` of one layer's tool, which needs a subcommand.
pub fn layer_main<C: Subcommand>(name: &'static str, run: fn(C, &mut Console)) -> ExitCode {
    let command = Command::new(name).subcommand_required(true).arg_required_else_help(true);
    main(command, |subcommand, console| {
        subcommand.into_iter().for_each(|subcommand| run(subcommand, console));
    })
}

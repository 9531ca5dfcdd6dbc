//! The `dicotic` command. It nests the layers' subcommands, and holds no mathematics.

use std::process::ExitCode;

use clap::Subcommand;

/// Exact, fast combinatorial game theory. With no command, starts the REPL.
#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Language(dicotic_lang::cli::Command),
    /// Short partizan games
    #[command(subcommand)]
    Partizan(dicotic_partizan::cli::Command),
    /// Hackenbush pictures and flower gardens
    #[command(subcommand)]
    Hackenbush(dicotic_hackenbush::cli::Command),
    /// Surreal numbers, ordinals and Contorted Fractions
    #[command(subcommand)]
    Surreal(dicotic_surreal::cli::Command),
    /// The Kirby-Paris hydra
    #[command(subcommand)]
    Hydra(dicotic_hydra::cli::Command),
    /// Nimbers and impartial games
    #[command(subcommand)]
    Impartial(dicotic_impartial::cli::Command),
    /// Numerical semigroups and Sylver Coinage
    #[command(subcommand)]
    Sylver(dicotic_sylver::cli::Command),
}

fn main() -> ExitCode {
    dicotic_tool::main(clap::Command::new("dicotic"), |command, console| match command {
        None => dicotic_lang::cli::interact(console),
        Some(Command::Hackenbush(command)) => command.run(console),
        Some(Command::Hydra(command)) => command.run(console),
        Some(Command::Surreal(command)) => command.run(console),
        Some(Command::Impartial(command)) => command.run(console),
        Some(Command::Language(command)) => command.run(console),
        Some(Command::Partizan(command)) => command.run_with(&dicotic_lang::cli::read_game, console),
        Some(Command::Sylver(command)) => command.run(console),
    })
}

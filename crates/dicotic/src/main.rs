//! The `dicotic` command. It nests the layers' subcommands, and holds no mathematics.

use std::process::ExitCode;

use clap::Subcommand;
use clap_mangen::{Man, roff};
use dicotic_tool::{Console, Formats};

/// Exact, fast combinatorial game theory. With no command, starts the REPL.
#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Language(dicotic_lang::cli::Scripted),
    /// Short partizan games
    #[command(subcommand)]
    Partizan(dicotic_partizan::cli::Command),
    /// Hackenbush pictures and flower gardens
    #[command(subcommand)]
    Hackenbush(dicotic_hackenbush::cli::Command),
    /// Go endgames
    #[command(subcommand)]
    Go(dicotic_go::cli::Command),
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
    /// Serve the workbench, to draw, explore and play in a browser
    Serve(dicotic_web::Options),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

/// Prints what `generate` makes of the whole command line.
fn describe(console: &mut Console, generate: impl FnOnce(clap::Command, &mut Vec<u8>)) {
    if !console.offer(Formats::TEXT) {
        return;
    }
    let mut text = Vec::new();
    generate(dicotic_tool::with_arguments::<Command>(clap::Command::new("dicotic")), &mut text);
    console.print(String::from_utf8_lossy(&text).trim_end());
}

/// One page, which ends with the help of every subcommand.
fn manual(mut command: clap::Command, out: &mut Vec<u8>) {
    fn leaves(command: &clap::Command, page: &mut roff::Roff) {
        for inner in command.get_subcommands().filter(|inner| inner.get_name() != "help") {
            if inner.has_subcommands() {
                leaves(inner, page);
                continue;
            }
            let help = inner.clone().render_help().to_string();
            page.control("SS", inner.get_bin_name()).control("nf", []);
            help.lines()
                .take_while(|line| !line.starts_with("Global"))
                .for_each(|line| _ = page.text([roff::roman(line)]));
            page.control("fi", []);
        }
    }
    command.build();
    let (mut page, man) = (roff::Roff::new(), Man::new(command.clone()));
    leaves(&command, page.control("SH", ["COMMANDS"]));
    let sections = [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
    ];
    sections
        .iter()
        .try_for_each(|render| render(&man, out))
        .and_then(|()| page.to_writer(out))
        .expect("writing to memory cannot fail");
}

fn main() -> ExitCode {
    dicotic_tool::main(clap::Command::new("dicotic"), |command, console| match command {
        None => dicotic_lang::cli::interact(console),
        Some(Command::Completions { shell }) => {
            describe(console, |mut command, out| {
                clap_complete::generate(shell, &mut command, "dicotic", out);
            });
        }
        Some(Command::Man) => describe(console, manual),
        Some(Command::Go(command)) => command.run(console),
        Some(Command::Hackenbush(command)) => command.run(console),
        Some(Command::Hydra(command)) => command.run(console),
        Some(Command::Surreal(command)) => command.run(console),
        Some(Command::Impartial(command)) => command.run(console),
        Some(Command::Language(command)) => command.run(console),
        Some(Command::Partizan(dicotic_partizan::cli::Command::Explain { expr })) => {
            dicotic_lang::cli::Command::Explain { expr }.run(console);
        }
        Some(Command::Partizan(command)) => command.run_with(&dicotic_lang::cli::read_game, console),
        Some(Command::Serve(options)) => options.run(console),
        Some(Command::Sylver(command)) => command.run(console),
    })
}

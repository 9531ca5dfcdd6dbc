//! The subcommands of `dicotic impartial`.

mod field;
mod games;
mod misere;

use clap::Subcommand;
use dicotic_base::{Error, Result};
use dicotic_tool::{Argument, Console, Formats};
use num_bigint::BigUint;

use crate::Compound;

/// Nimbers and impartial games
#[derive(Debug, Subcommand)]
#[non_exhaustive]
pub enum Command {
    #[command(flatten)]
    #[doc(hidden)]
    Field(field::Command),
    /// Solve Nim
    #[non_exhaustive]
    Nim {
        /// The sizes of the heaps
        #[arg(required = true)]
        heaps: Vec<Argument>,
        /// Whoever moves last loses
        #[arg(long)]
        misere: bool,
    },
    /// Print or plot the nim values of a heap game
    #[non_exhaustive]
    Values {
        /// An octal code such as 0.77, a subtraction set such as 1,3,4, or a name such as kayles
        game: Argument,
        /// How many heaps, from heap 0
        count: Argument,
    },
    /// Look for the period of a heap game, and prove it
    #[non_exhaustive]
    Period {
        /// An octal code such as 0.77, a subtraction set such as 1,3,4, or a name such as kayles
        game: Argument,
        /// How many heaps to look at [default: 2^25, for at most 20 seconds]
        #[arg(long, value_name = "HEAPS")]
        to: Option<Argument>,
    },
    /// Find the value and the winning moves of some heaps
    #[non_exhaustive]
    Moves {
        /// An octal code such as 0.77, a subtraction set such as 1,3,4, or a name such as kayles
        game: Argument,
        /// The sizes of the heaps
        #[arg(required = true)]
        heaps: Vec<Argument>,
        /// List so many moves at most
        #[arg(long, value_name = "N", default_value_t = 20)]
        most: u32,
    },
    /// Misère play: outcomes, canonical forms, genus and quotients
    #[command(subcommand)]
    Misere(misere::Command),
    /// Solve Wythoff's game
    #[non_exhaustive]
    Wythoff {
        /// The size of one heap
        first: Argument,
        /// The size of the other
        second: Argument,
    },
    /// Solve Turning Corners
    #[non_exhaustive]
    Corners {
        /// The coins that show heads, each as A,B with coordinates from 0
        #[arg(required = true)]
        heads: Vec<Argument>,
    },
    /// Find who wins a conjunctive or selective compound of heaps
    #[non_exhaustive]
    Compound {
        /// Which parts a move is made in, and when play stops
        kind: Compound,
        /// Each part as GAME:HEAP, as in kayles:7. What is split off a heap stays in its part.
        #[arg(required = true)]
        parts: Vec<Argument>,
        /// Whoever moves last loses
        #[arg(long)]
        misere: bool,
    },
}

/// A whole number that is not negative, which may be written as `10**30`.
fn natural(text: &str) -> Result<BigUint> {
    let number = text.parse::<dicotic_surreal::Rational>().map_err(|error| error.unplaced().within(text))?;
    number
        .to_integer()
        .and_then(|n| n.to_biguint())
        .ok_or_else(|| Error::domain(format!("{text} is not a whole number from 0 up")))
}

fn small<T: TryFrom<BigUint>>(text: &str) -> Result<T> {
    natural(text)?.try_into().map_err(|_| Error::limit(format!("{text} is too large here")))
}

/// Heaps may be separated by commas too.
fn naturals(arguments: &[Argument]) -> Result<Vec<BigUint>> {
    arguments
        .iter()
        .flat_map(|argument| argument.split([',', ' ']))
        .filter(|word| !word.is_empty())
        .map(natural)
        .collect()
}

impl Command {
    fn formats(&self) -> Formats {
        match self {
            Command::Field(field::Command::Table { .. }) | Command::Misere(misere::Command::Form { .. }) => {
                Formats::TABLE
            }
            Command::Values { .. } => Formats::SEQUENCE | Formats::PICTURE,
            _ => Formats::VALUE,
        }
    }

    /// Answers the command.
    pub fn run(self, console: &mut Console) {
        if !console.offer(self.formats()) {
            return;
        }
        let play = |misere: bool| if misere { crate::Play::Misere } else { crate::Play::Normal };
        match self {
            Command::Field(command) => command.run(console),
            Command::Misere(command) => command.run(console),
            Command::Nim { heaps, misere } => {
                console.answer(&Argument::join(&heaps), |job| {
                    Ok(games::nim(naturals(&heaps)?, play(misere), job))
                });
            }
            Command::Values { game, count } => {
                console.answer(&game, |job| games::values(game.parse()?, small(&count)?, job));
            }
            Command::Period { game, to } => console.answer(&game, |job| {
                games::period(game.parse()?, to.as_deref().map(small).transpose()?, job)
            }),
            Command::Moves { game, heaps, most } => console
                .answer(&game, |job| games::moves(game.parse()?, &naturals(&heaps)?, most as usize, job)),
            Command::Wythoff { first, second } => {
                console.answer(&format!("{} {}", &*first, &*second), |job| {
                    games::wythoff(crate::Wythoff(natural(&first)?, natural(&second)?), job)
                });
            }
            Command::Corners { heads } => {
                console.answer(&Argument::join(&heads), |job| games::corners(&heads, job));
            }
            Command::Compound { kind, parts, misere } => {
                console
                    .answer(&Argument::join(&parts), |job| games::compound(kind, &parts, play(misere), job));
            }
        }
    }
}

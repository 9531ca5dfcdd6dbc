//! Go endgames, after Berlekamp and Wolfe's *Mathematical Go*. Black is Left.
//!
//! A [`Go`] position is a board on which some stones are immortal. They cut it into independent regions, and it is
//! the sum of those.
//!
//! ```
//! use dicotic_go::{Budget, Go, Position};
//!
//! let budget = Budget::new();
//! let corridor: Go = "XXXXX|O...X|XXXXX".parse()?;
//! assert_eq!(corridor.value(&budget)?.chill(&budget)?.to_string(), "5/4");
//!
//! let ko: Go = "XXOO|Xo.O".parse()?;
//! assert!(ko.value(&budget).is_err());
//! assert_eq!(ko.ko_thermograph(&budget)?.unwrap().mean().to_string(), "1/3");
//! # Ok::<(), dicotic_base::Error>(())
//! ```
//!
//! A [`Record`] is a real board, from a diagram or an SGF file. With the user's [`Marks`] it becomes a [`Study`],
//! whose [`Analysis`] has the count and the best move.

mod analysis;
mod benson;
mod board;
#[cfg(feature = "cli")]
pub mod cli;
mod notation;
mod picture;
mod point;
mod position;
mod record;
mod region;
mod study;

pub use analysis::Analysis;
pub use dicotic_partizan::{Budget, Error, ErrorKind, Game, Player, Position, Result, Style};
pub use point::Point;
pub use position::Go;
pub use record::Record;
pub use study::{Marks, Study};

/// What Go calls a player.
fn colour(player: Player) -> &'static str {
    player.pick("Black", "White")
}

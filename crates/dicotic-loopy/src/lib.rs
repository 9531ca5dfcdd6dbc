//! Loopy games, in which play may return to an earlier position. Endless play is a draw.
//!
//! A [`Graph`] holds the positions and moves, and backward analysis gives its [`Outcomes`] in linear
//! time. A [`Loopy`] is a game as a value, which adds, compares and simplifies.
//!
//! ```
//! use dicotic_loopy::{Budget, Fate, Loopy, Player, Relation, Style};
//!
//! let (over, budget): (Loopy, _) = ("{0|pass}".parse()?, Budget::new());
//! assert_eq!(over.try_add(&"^".parse()?, &budget)?.to_text(Style::Ascii, &budget)?, "over");
//! assert_eq!(over.compare(&"1/1024".parse()?, &budget)?, Relation::Less);
//!
//! let difference = over.try_add(&over.negative(), &budget)?;
//! assert_eq!(difference.to_text(Style::Ascii, &budget)?, "over & under");
//! assert_eq!(difference.fate(Player::Left, &budget)?, Fate::Draw);
//! # Ok::<(), dicotic_base::Error>(())
//! ```
//!
//! The theory is that of *Winning Ways*, chapter 11, and of Siegel's *Combinatorial Game Theory*, chapter VI.

mod backsliding;
mod components;
mod fusion;
mod graph;
mod kos;
mod loopy;
mod named;
mod onside;
mod order;
mod outcomes;
mod picture;
mod position;
mod read;
mod short;
mod stopper;
mod stopper_parts;
mod survival;
mod temperature;
mod write;

pub use backsliding::Backsliding;
pub use components::strong_components;
pub use dicotic_partizan::{
    Budget, Dyadic, Error, ErrorKind, Game, Interrupted, Outcome, Player, Relation, Result, Style,
};
pub use graph::{Graph, Vertex};
pub use kos::Scoring;
pub use loopy::{Advice, Loopy};
pub use outcomes::{Fate, Outcomes};
pub use position::{Prospect, prospects};
pub use read::Cycles;
pub use temperature::Rating;

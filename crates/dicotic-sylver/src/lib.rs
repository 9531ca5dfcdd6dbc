//! Sylver Coinage.
//!
//! ```
//! use dicotic_sylver::{Budget, Outcome, Position, Semigroup, Solver};
//!
//! let nuggets: Semigroup = "<6, 9, 20>".parse()?;
//! assert_eq!(nuggets.frobenius(), 43.into());
//!
//! let budget = Budget::new();
//! let mut solver = Solver::new(&budget);
//! assert_eq!(solver.winning_moves(&"5 7".parse()?)?, [8]);
//! assert_eq!(solver.outcome(&Position::new([4, 6], &budget)?)?, Some(Outcome::Previous));
//! # Ok::<(), dicotic_sylver::Error>(())
//! ```
//!
//! [`Semigroup`] and [`Census`] are those of `dicotic-semigroups`, and know nothing of the game.

mod certificate;
#[cfg(feature = "cli")]
pub mod cli;
mod grid;
mod position;
mod published;
mod solver;
mod working;

pub use certificate::{Certificate, Verified};
pub use dicotic_base::{Budget, Error, ErrorKind, Interrupted, Outcome, Result, Shard, Stored};
pub use dicotic_semigroups::{Census, Family, FrobeniusCensus, Semigroup};
pub use grid::Grid;
pub use position::Position;
pub use published::Citation;
pub use solver::{Reason, Solver, Verdict};

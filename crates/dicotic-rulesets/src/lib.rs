//! The classic rulesets. Each position is a [`Position`](dicotic_partizan::Position), and so can
//! give its value and its outcome.
//!
//! ```
//! use dicotic_base::Budget;
//! use dicotic_partizan::Position;
//! use dicotic_rulesets::Domineering;
//!
//! let board: Domineering = "..#|..#|...".parse()?;
//! assert_eq!(board.value(&Budget::new())?.to_string(), "{1/2|-2}");
//! # Ok::<(), dicotic_base::Error>(())
//! ```

mod bitboard;
mod domineering;
mod grid;

pub use domineering::Domineering;

//! Short partizan games under normal play.
//!
//! A [`Game`] is a value in canonical form. It is a small `Copy` handle, and equal values have
//! equal handles.
//!
//! ```
//! use dicotic_partizan::Game;
//!
//! let up = Game::from_options([Game::ZERO], [Game::STAR]);
//! assert_eq!((up + up + Game::STAR).to_string(), "^^*");
//! assert!(up > Game::ZERO);
//! assert_eq!(up.partial_cmp(&Game::STAR), None);
//! assert_eq!("{0,*|0}".parse(), Ok(up + Game::STAR));
//! ```
//!
//! A [`Form`] is a literal game tree. The ordinal sum needs one, since it can tell equal games apart.
//!
//! ```
//! use dicotic_partizan::{Budget, Form, Game};
//!
//! let zero: Form = "{-1|1}".parse()?;
//! assert_eq!(zero.value(), Game::ZERO);
//! let half = zero.ordinal_sum(Game::ONE.into(), &Budget::new())?;
//! assert_eq!(half.value().to_string(), "1/2");
//! # Ok::<(), dicotic_base::Error>(())
//! ```
//!
//! A [`Rulebook`] gives the moves of a game that people play, and [`InPlay`] answers questions about
//! its positions. A [`Term`] is an expression in all of these that is evaluated on demand.
//!
//! The theory of temperature starts at [`Game::thermograph`] and [`Game::cool`], and that of
//! infinitesimals at [`Game::atomic_weight`] and [`Uptimal`]. [`endgame`] tells where to play in a sum, and
//! [`explain`] gives answers with their reasons.
//!
//! # Memory
//!
//! Values live in one store that all threads of the process share. It only grows: **memory is
//! capped, never reclaimed**. Methods that take a [`Budget`] stop at its
//! limits and leave the store usable. The operators and their kin have no limits.

#[cfg(feature = "cli")]
pub mod cli;
mod days;
pub mod endgame;
mod engine;
pub mod explain;
mod followers;
mod form;
mod game;
mod infinitesimal;
mod lengths;
mod misere;
mod number_up_star;
mod ordinal_sum;
mod picture;
mod played;
mod product;
mod recursion;
mod ruleset;
mod temperature;
mod term;
mod text;
mod uptimal;

pub use dicotic_base::{Budget, Error, ErrorKind, Interrupted, Outcome, Player, Relation, Result, Truth};
pub use dicotic_draw::Drawing;
pub use dicotic_impartial::Nimber;
pub use dicotic_notation::Style;
pub use dicotic_surreal::Dyadic;
pub use form::Form;
pub use game::Game;
pub use infinitesimal::Verdict;
pub use number_up_star::NumberUpStar;
pub use ordinal_sum::Base;
pub use picture::{Tree, draw_general_thermographs, draw_thermographs, plot_thermographs};
pub use ruleset::{
    About, Entry, Family, InPlay, Options, Part, Representative, Rulebook, Ruleset, Setup, Shortcut, Solver,
    Spelling, Takes, Verb,
};
pub use temperature::{GeneralThermograph, Thermograph, Trajectory};
pub use term::{Position, Proof, Prover, Term, Unlisted};
pub use uptimal::Uptimal;

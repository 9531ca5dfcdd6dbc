//! Exact numbers for combinatorial games.
//!
//! | Type | Holds |
//! |---|---|
//! | [`Dyadic`] | Fractions whose denominator is a power of two: the numbers among short games |
//! | [`Rational`] | All fractions |
//! | [`Ordinal`] | The ordinals below ε₀ |
//! | [`Surreal`] | Finite normal forms and their quotients, which are an ordered field |
//!
//! Nothing wraps or rounds.
//!
//! ```
//! use dicotic_surreal::{Budget, Dyadic, Surreal};
//!
//! let (low, high): (Dyadic, Dyadic) = ("1/8".parse()?, "1/4".parse()?);
//! assert_eq!(Dyadic::simplest_between(Some(&low), Some(&high)).unwrap().to_string(), "3/16");
//!
//! let x: Surreal = "(omega^2 - 1) / (omega + 1)".parse()?;
//! assert_eq!(x.to_string(), "omega-1");
//! assert_eq!(x.birthday(&Budget::new())?.to_string(), "omega+1");
//! # Ok::<(), dicotic_surreal::Error>(())
//! ```

#[cfg(feature = "cli")]
pub mod cli;
mod contorted;
mod days;
mod dyadic;
mod from_signs;
mod normal_form;
mod ordinal;
mod rational;
mod signs;
mod simplicity;
mod surreal;

pub use contorted::{ContinuedFraction, Contorted};
pub use dicotic_base::{Budget, Error, ErrorKind, Interrupted, Outcome, Player, Result};
pub use dicotic_notation::Style;
pub use dyadic::Dyadic;
pub use ordinal::Ordinal;
pub use rational::Rational;
pub use signs::{Run, Signs};
pub use surreal::{Continuation, Surreal};

//! Exact numbers for combinatorial games.
//!
//! A [`Dyadic`] is a fraction whose denominator is a power of two. These are the surreal numbers
//! born on finite days, and so the numbers among short games. [`Rational`] adds the other
//! fractions. Both are unbounded, and nothing wraps or rounds.
//!
//! ```
//! use dicotic_surreal::Dyadic;
//!
//! let (low, high): (Dyadic, Dyadic) = ("1/8".parse()?, "1/4".parse()?);
//! let simplest = Dyadic::simplest_between(Some(&low), Some(&high)).unwrap();
//! assert_eq!(simplest.to_string(), "3/16");
//! assert_eq!(simplest.birthday(), 5u32.into());
//! # Ok::<(), dicotic_base::Error>(())
//! ```

mod dyadic;
mod rational;
mod simplicity;

pub use dyadic::Dyadic;
pub use rational::Rational;

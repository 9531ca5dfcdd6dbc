//! Impartial games. By the Sprague-Grundy theorem each equals one [`Nimber`]: the [`mex`] of the
//! nimbers of its options. The nimbers are a field.
//!
//! ```
//! use dicotic_impartial::{Budget, Nimber, Sequence, mex};
//!
//! assert_eq!(Nimber::from(5) + Nimber::from(6), Nimber::from(3));
//! assert_eq!(Nimber::from(8) * Nimber::from(8), Nimber::from(13));
//! assert_eq!(mex([0, 1, 3].map(Nimber::from)).to_string(), "*2");
//!
//! let mut kayles = Sequence::new("kayles".parse()?);
//! let period = kayles.find_period(None, &Budget::new())?.unwrap();
//! assert_eq!((period.preperiod, period.length, period.is_proved), (71, 12, true));
//! # Ok::<(), dicotic_impartial::Error>(())
//! ```
//!
//! For a game of your own, see [`Impartial`], and for misère play, [`misere`].

mod classics;
#[cfg(feature = "cli")]
pub mod cli;
mod compound;
mod field;
mod heaps;
pub mod misere;
mod nimber;
mod solver;
mod transfinite;
mod working;

pub use classics::{Nim, TurningCorners, Wythoff};
pub use compound::{Compound, Play};
pub use dicotic_base::{Budget, Error, ErrorKind, Interrupted, Outcome, Player, Result};
pub use dicotic_notation::Style;
pub use dicotic_surreal::Ordinal;
pub use field::Nimber64;
pub use heaps::{HeapGame, HeapMove, Heaps, Period, Sequence};
pub use nimber::{Nimber, mex};
pub use solver::{Impartial, Solver};
pub use transfinite::Transfinite;

//! Misère play, in which whoever moves last loses.
//!
//! A [`Form`] is a game up to equality in every misère sum, and these are very many. A [`Quotient`]
//! keeps only the distinctions that matter among the positions of one heap game.
//!
//! ```
//! use dicotic_base::{Budget, Outcome};
//! use dicotic_impartial::misere::{Form, Quotient};
//!
//! let (kayles, budget) = ("kayles".parse()?, Budget::new());
//! assert_eq!(Form::of_heap(&kayles, 5, &budget)?.genus().to_string(), "4^146");
//! let quotient = Quotient::of(&kayles, Some(11), &budget)?;
//! assert_eq!(quotient.outcome(&[11u8.into(), 11u8.into()])?, Outcome::Previous);
//! # Ok::<(), dicotic_base::Error>(())
//! ```

mod form;
mod genus;
mod monoid;
mod play;
mod positions;
mod quotient;
mod sets;
mod text;

pub use form::Form;
pub use genus::Genus;
pub use monoid::{Element, Monoid};
pub use play::solve;
pub use quotient::{Quotient, Stage};

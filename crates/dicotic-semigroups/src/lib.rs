//! Numerical semigroups: their algebra, their [`Family`]s, and their [`Census`].
//!
//! ```
//! use dicotic_semigroups::{Budget, Semigroup};
//!
//! let nuggets: Semigroup = "<6, 9, 20>".parse()?;
//! assert_eq!(nuggets.frobenius(), 43.into());
//! assert_eq!(nuggets.delta_set(&Budget::new())?, [1u8, 2, 3, 4].map(Into::into));
//! # Ok::<(), dicotic_semigroups::Error>(())
//! ```

// Sylver Coinage is played on these. They are no part of the interface.
#[doc(hidden)]
pub mod apery;
mod census;
mod family;
#[doc(hidden)]
pub mod generators;
mod semigroup;

pub use census::{Census, FrobeniusCensus};
pub use dicotic_base::{Budget, Error, ErrorKind, Interrupted, Result, Shard, Stored};
pub use family::Family;
pub use semigroup::Semigroup;
#[doc(hidden)]
pub use semigroup::round_robin;

//! The hydra of Kirby and Paris.
//!
//! A hydra is a rooted tree. On move m Hercules chops a head, which is a leaf. If it had a
//! grandparent, m more copies of what is left of its parent grow from there. Every chop lowers the
//! hydra's ordinal, so every fight ends; but Peano arithmetic cannot prove that. Tamer hydras have another
//! [`Regrowth`].
//!
//! ```
//! use dicotic_hydra::{Budget, Fight, Hydra, Strategy};
//!
//! let hydra: Hydra = "(((())))".parse()?;
//! assert_eq!(hydra.ordinal().to_string(), "omega^omega");
//! assert_eq!(Fight::new(hydra, Strategy::default()).finish(&Budget::new())?, 20u8.into());
//! # Ok::<(), dicotic_hydra::Error>(())
//! ```

#[cfg(feature = "cli")]
pub mod cli;
mod extremes;
mod fight;
mod hydra;
mod picture;
mod regrowth;
mod tamer;
mod text;

pub use dicotic_surreal::{Budget, Error, ErrorKind, Interrupted, Ordinal, Result, Style};
pub use fight::{Depth, Fight, Strategy, Tie};
pub use hydra::Hydra;
pub use regrowth::Regrowth;

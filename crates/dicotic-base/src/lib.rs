//! What every layer of dicotic shares: the two [`Player`]s, the four [`Outcome`]s, one [`Error`]
//! type, and the [`Budget`] that bounds long work.
//!
//! ```
//! use dicotic_base::{Budget, Interrupted};
//! use std::time::Duration;
//!
//! fn count_for_ever(budget: &Budget) -> Result<(), Interrupted> {
//!     loop {
//!         budget.check()?;
//!     }
//! }
//!
//! let budget = Budget::new().with_timeout(Duration::from_millis(5));
//! assert!(matches!(count_for_ever(&budget), Err(Interrupted::Timeout(_))));
//! ```

mod answer;
mod budget;
#[cfg(target_family = "wasm")]
mod clock;
mod digest;
mod error;
mod file;
pub mod integer;
pub mod latex;
mod memory;
mod mex;
mod player;
mod primes;
mod shard;
mod truth;

#[cfg(not(target_family = "wasm"))]
#[doc(no_inline)]
pub use std::time::Instant;

pub use answer::Answer;
pub use budget::{Budget, Interrupted, Progress};
#[cfg(target_family = "wasm")]
pub use clock::Instant;
#[doc(hidden)]
pub use digest::digest;
pub use error::{Error, ErrorKind, Result, Span};
pub use file::{Stored, replace_file};
pub use memory::in_use as memory_in_use;
pub use mex::mex;
pub use player::{Outcome, Player, Relation};
pub use shard::Shard;
pub use truth::Truth;

/// Runs one level of a recursion, on a fresh piece of stack if the current one is nearly full.
///
/// Every recursion whose depth the input decides goes through this, so that depth costs memory,
/// which a [`Budget`] bounds, and never overflows the stack. In WebAssembly the stack is the host's and
/// cannot grow, so the host must catch an overflow.
#[inline]
pub fn deep<T>(level: impl FnOnce() -> T) -> T {
    if cfg!(target_family = "wasm") { level() } else { stacker::maybe_grow(128 << 10, 4 << 20, level) }
}

//! The value engine: the store of canonical forms, and their order, simplification and sum.
//!
//! Every recursion here checks its budget, grows its stack on demand, and caches only finished
//! results, so an interrupted computation leaves nothing half done.

mod cache;
mod canonical;
mod kernel;
mod large_leaves;
mod order;
mod section;
mod store;
mod sum;

pub(crate) use canonical::{Options, canonical_form, maximal};
pub(crate) use kernel::{prefer_huge_pages, prefetch};
pub(crate) use order::leq;
pub(crate) use section::Bounded;
pub(crate) use store::{leaf, stored_values};
pub(crate) use sum::{negative, sum, sum_slots};

/// The result of engine work, which fails only at a limit.
pub(crate) type Attempt<T> = Result<T, dicotic_base::Interrupted>;

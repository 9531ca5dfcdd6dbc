//! The order of a list, and the pattern in one.

mod order;
mod period;

pub(crate) use order::{frontier, ranks};
pub(crate) use period::Pattern;

//! Games in which a move takes beans from one heap, and may split what is left.

mod blocks;
mod extended;
mod kernel;
mod period;
mod plot;
mod rules;
mod sequence;
mod sparse_space;
mod working;

pub use period::Period;
pub(crate) use period::likeliest;
pub use rules::{HeapGame, Heaps};
pub use sequence::{HeapMove, Sequence};

//! The fast paths against plain ones.

mod field;
mod games;
mod heaps;
mod misere;

//! The fast paths against plain ones.

mod invariants;
mod plain;

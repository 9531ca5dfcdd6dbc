//! The fast paths against plain ones.

mod algebra;
mod factorisations;
mod families;
mod invariants;
mod plain;

//! The fast paths against plain ones.

mod coinage;
mod plain;

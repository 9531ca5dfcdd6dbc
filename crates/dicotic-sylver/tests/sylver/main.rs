//! The fast paths against plain ones.

mod coinage;
mod files;
mod plain;

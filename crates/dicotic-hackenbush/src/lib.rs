//! Hackenbush. Left cuts blue or green edges and Right red or green ones, and whatever loses its
//! path to the ground falls.
//!
//! A [`Picture`] finds its value and its outcome from its structure, and searches only what no
//! rule covers.
//!
//! ```
//! use dicotic_hackenbush::{Budget, Colour, Garden, Outcome, Picture, Position};
//!
//! let budget = Budget::new();
//! let flower = Picture::from_edges([(0, 1, Colour::Green), (1, 1, Colour::Blue)])?;
//! assert_eq!(flower.value(&budget)?.to_string(), "^*");
//! assert_eq!("LRLRL".parse::<Picture>()?.value(&budget)?.to_string(), "11/16");
//!
//! let garden: Garden = "[[2,1],[3,2],[2,-5],[3,-1]]".parse()?;
//! assert_eq!(garden.outcome(&budget)?, Outcome::Next);
//! # Ok::<(), dicotic_hackenbush::Error>(())
//! ```

mod childish;
#[cfg(feature = "cli")]
pub mod cli;
mod cuts;
mod draw;
mod explain;
mod garden;
mod graph;
mod jungle;
mod picture;
mod read;
mod search;
mod solve;

pub use childish::Childish;
pub use dicotic_partizan::{
    Budget, Dyadic, Error, ErrorKind, Game, Interrupted, Outcome, Player, Position, Result, Style,
};
pub use explain::Part;
pub use garden::{Cut, Flower, Garden};
pub use picture::{Colour, Edge, Picture, Vertex};

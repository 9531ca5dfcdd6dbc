//! The classic rulesets. Front ends take them all from the [`catalogue`].
//!
//! A program that knows its game can use a type. A [`Board`] holds a position on a grid or a strip, a
//! [`Colouring`] one of Snort or Col, and a [`Cake`] one of Cutcake or Maundy Cake. Each is a [`Position`], and
//! so gives its value, its outcome and a drawing. A [`Rewriting`] is a game of your own, in one line.
//!
//! ```
//! use dicotic_rulesets::{Board, Budget, Moves, Player, Position, Rules};
//!
//! let board = Board::new(Rules::Domineering, "..#|..#|...")?;
//! assert_eq!(board.value(&Budget::new())?.to_string(), "{1/2|-2}");
//! assert_eq!(board.moves(Player::Left, &Budget::new())?[0].0, "a1-a2");
//! # Ok::<(), dicotic_rulesets::Error>(())
//! ```

mod bitboard;
mod board_game;
mod cake;
mod colouring;
mod games;
mod grid;
mod released;
mod rewriting;
mod sprouts;
mod wythoff;

pub use cake::Cake;
pub use colouring::Colouring;
pub use dicotic_partizan::{
    Budget, Dyadic, Entry, Error, ErrorKind, Game, Interrupted, Outcome, Player, Position, Result, Setup,
    Style, Term,
};
pub use released::{Board, Family, Moves, Rules};
pub use rewriting::{Images, Rewriting};

/// An entry for each game of this crate, with solvers that know nothing yet.
pub fn catalogue() -> Vec<Entry> {
    let mut entries = games::entries();
    entries.extend([colouring::Paint::Snort, colouring::Paint::Col].map(Entry::new));
    entries.extend([cake::Knife::Cutcake, cake::Knife::Maundy].map(Entry::new));
    entries.extend([colouring::Kayles::Node, colouring::Kayles::Arc].map(Entry::new));
    entries.extend([Entry::new(wythoff::Wythoff), Entry::new(sprouts::BrusselsSprouts)]);
    entries
}

#[cfg(test)]
mod tests;

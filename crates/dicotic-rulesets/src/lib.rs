//! The classic rulesets. A [`Board`] holds a position of any of those that are played on a grid or a
//! strip, a [`Colouring`] one of Snort or Col, and a [`Cake`] one of Cutcake or Maundy Cake. Each is a
//! [`Position`], and so gives its value, its outcome and a drawing.
//!
//! ```
//! use dicotic_base::{Budget, Player};
//! use dicotic_partizan::Position;
//! use dicotic_rulesets::{Board, Moves, Rules};
//!
//! let board = Board::new(Rules::Domineering, "..#|..#|...")?;
//! assert_eq!(board.value(&Budget::new())?.to_string(), "{1/2|-2}");
//! assert_eq!(board.moves(Player::Left, &Budget::new())?[0].0, "a1-a2");
//! # Ok::<(), dicotic_base::Error>(())
//! ```

mod bitboard;
mod board;
mod cake;
mod colouring;
mod family;
mod games;
mod grid;

pub use board::{Board, Rules};
pub use cake::Cake;
pub use colouring::Colouring;
use dicotic_base::{Budget, Player, Result};
use dicotic_partizan::{Position, Term};
pub use family::Family;

/// A position whose moves have names, and which shows itself as text.
pub trait Moves: Position + std::fmt::Display + Sized + 'static {
    /// Every legal move of `player`, with the position that it leads to.
    fn moves(&self, player: Player, budget: &Budget) -> Result<Vec<(String, Self)>>;

    /// What the name of a move says.
    fn move_format(&self) -> &'static str;

    /// Whether the squares in a move's name may come in either order, as a domino's may.
    fn is_order_free(&self) -> bool {
        false
    }
}

fn named_options(
    position: &impl Moves,
    player: Player,
    budget: &Budget,
) -> Result<Option<Vec<(String, Term)>>> {
    Ok(Some(
        position
            .moves(player, budget)?
            .into_iter()
            .map(|(name, option)| (name, Term::position(option)))
            .collect(),
    ))
}

/// The methods of `Position` for a type whose method `search` gives its rules and its position in them.
macro_rules! by_search {
    () => {
        fn value(&self, budget: &Budget) -> Result<Game> {
            let (rules, position) = self.search();
            Ok(Solver::new(rules).value(&position, budget)?)
        }

        fn outcome(&self, budget: &Budget) -> Result<Outcome> {
            let (rules, position) = self.search();
            Ok(Solver::new(rules).outcome(&position, budget)?)
        }

        fn parts(&self) -> Result<Option<Vec<Part>>> {
            let (rules, position) = self.search();
            Ok(Some(vec![Part::new(rules, position)]))
        }

        fn as_played(&self) -> Result<Part> {
            let (rules, position) = self.search();
            Ok(Part::new(rules, position))
        }

        fn named_options(&self, player: Player, budget: &Budget) -> Result<Option<Vec<(String, Term)>>> {
            crate::named_options(self, player, budget)
        }
    };
}
use by_search;

#[cfg(test)]
mod tests;

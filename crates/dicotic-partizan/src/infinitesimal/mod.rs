//! Infinitesimals: the named ones, atomic weight, orders of magnitude, and what is left of a game
//! when they are ignored.

mod atomic_weight;
mod magnitude;
mod named;
mod reduced;

use dicotic_base::{Budget, Player, Result};
use dicotic_impartial::Nimber;
pub(crate) use magnitude::Argument;
pub use magnitude::Verdict;
use num_traits::Zero;

use crate::Game;

impl Game {
    /// Whether the game is all-small: at every subposition both players can move, or neither can.
    /// By the lawnmower theorem such a game is infinitesimal.
    pub fn is_dicotic(self) -> bool {
        // Only a number other than 0 has a subposition in which just one player can move.
        self.nodes().all(Game::is_infinitesimal)
    }

    /// The companion: the game whose options are the companions of G's, with the further option 0
    /// for Left if G ≥ 0 and for Right if G ≤ 0.
    pub fn companion(self, budget: &Budget) -> Result<Game> {
        self.recurse(budget, |game, companion| {
            if let Some(leaf) = game.leaf() {
                // Only 0 and ∗ change places, with whatever ups they carry.
                return Ok(if leaf.number.is_zero() && leaf.star <= Nimber::STAR {
                    game + Game::STAR
                } else {
                    game
                });
            }
            let mut side = |player: Player| -> Result<Vec<Game>> {
                let zero = (!game.outcome().wins_first(player.opponent())).then_some(Ok(Game::ZERO));
                game.options(player).map(&mut *companion).chain(zero).collect()
            };
            Ok(Game::try_from_options(side(Player::Left)?, side(Player::Right)?, budget)?)
        })
    }
}

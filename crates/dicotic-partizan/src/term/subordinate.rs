//! The inverse of the ordinal sum.

use dicotic_base::{Budget, Player, Result};

use super::Term;
use crate::Game;

impl Term {
    /// The H for which `self`:H is `sum`, if there is one.
    ///
    /// Each option of B:H is an option of B, or B:H' for an option H' of H. So H is made of the answers for the
    /// options of the sum, and is then checked.
    pub fn subordinate_in(&self, sum: Game, budget: &Budget) -> Result<Option<Game>> {
        let base = self.value(budget)?;
        sum.recurse(budget, |sum, top_of| {
            if sum == base {
                return Ok(Some(Game::ZERO));
            }
            let mut tops = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                for option in sum.try_options(player, budget)? {
                    tops[player as usize].extend(top_of(option)?);
                }
            }
            let [left, right] = tops;
            let top = Game::try_from_options(left, right, budget)?;
            Ok((self.under(top, budget)? == sum).then_some(top))
        })
    }
}

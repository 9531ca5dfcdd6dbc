//! The reduced canonical form of Grossman and Siegel: the simplest game infinitesimally close to G.

use dicotic_base::{Budget, Player, Result};

use crate::Game;
use crate::recursion::first;

impl Game {
    /// The simplest game that differs from this one by an infinitesimal.
    pub fn reduced(self, budget: &Budget) -> Result<Game> {
        // Whether `player` likes H at least as well as G, once infinitesimals are ignored.
        let nearly_leq = |player: Player, g: Game, h: Game| -> Result<bool> {
            Ok(player.signed(h.try_sub(g, budget)?.stop(player.opponent())).sign().is_ge())
        };
        self.recurse(budget, |game, reduced| {
            if game.left_stop() == game.right_stop() {
                return Ok(game.left_stop().into());
            }
            let close = game.map_options(budget, |_, option| reduced(option))?;
            // The usual simplification, with that order in place of the exact one.
            let side = |player: Player| -> Result<Vec<Game>> {
                let (mut unchecked, mut kept) = (close.try_options(player, budget)?, Vec::new());
                while let Some(option) = unchecked.pop() {
                    let replies = option.options(player.opponent()).filter(|_| !option.is_number());
                    if let Some(reply) = first(replies, |reply| nearly_leq(player, reply, close))? {
                        unchecked.extend(reply.options(player).filter(|_| !reply.is_number()));
                    } else if first(kept.iter().copied(), |rival| nearly_leq(player, option, rival))?
                        .is_none()
                    {
                        while let Some(beaten) =
                            first(kept.iter().copied(), |rival| nearly_leq(player, rival, option))?
                        {
                            kept.retain(|&rival| rival != beaten);
                        }
                        kept.push(option);
                    }
                }
                Ok(kept)
            };
            Ok(Game::try_from_options(side(Player::Left)?, side(Player::Right)?, budget)?)
        })
    }
}

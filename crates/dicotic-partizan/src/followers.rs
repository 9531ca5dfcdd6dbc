//! Questions about all the subpositions of a canonical form.

use dicotic_base::{Budget, Player, Result};
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::Game;

impl Game {
    /// The game and all that can follow it in its canonical form, each once, the nearest first.
    pub fn followers(self, budget: &Budget) -> Result<Vec<Game>> {
        let mut followers = vec![self];
        let mut seen = FxHashSet::from_iter([self]);
        let mut next = 0;
        while let Some(&game) = followers.get(next) {
            for player in Player::BOTH {
                let options = game.try_options(player, budget)?;
                budget.spend(1 + options.len() as u64)?;
                followers.extend(options.into_iter().filter(|&option| seen.insert(option)));
            }
            next += 1;
        }
        Ok(followers)
    }

    /// Whether every play of the canonical form takes an odd number of moves, by either player in any order, or
    /// every play an even number. If neither holds, this is `None`.
    pub fn is_odd(self, budget: &Budget) -> Result<Option<bool>> {
        self.parity(budget, |game| game.is_integer().then(|| game.left_stop().numerator().bit(0)))
    }

    /// The same, for plays that end at the first number.
    pub fn is_odd_tempered(self, budget: &Budget) -> Result<Option<bool>> {
        self.parity(budget, |game| game.is_number().then_some(false))
    }

    fn parity(self, budget: &Budget, at_end: fn(Game) -> Option<bool>) -> Result<Option<bool>> {
        self.recurse(budget, |game, is_odd| {
            let mut own = at_end(game);
            if own.is_none() {
                for option in Player::BOTH.into_iter().flat_map(|player| game.options(player)) {
                    match is_odd(option)? {
                        Some(odd) if own != Some(odd) => own = Some(!odd),
                        _ => return Ok(None),
                    }
                }
            }
            Ok(own)
        })
    }

    /// The number of ways to play the canonical form, in any order, until it is a number.
    pub fn stop_count(self, budget: &Budget) -> Result<BigUint> {
        self.recurse(budget, |game, count| {
            let mut total = BigUint::from(u8::from(game.is_number()));
            for player in Player::BOTH.into_iter().filter(|_| !game.is_number()) {
                for option in game.try_options(player, budget)? {
                    total += count(option)?;
                    dicotic_base::integer::charge(total.bits(), budget)?;
                }
            }
            Ok(total)
        })
    }
}

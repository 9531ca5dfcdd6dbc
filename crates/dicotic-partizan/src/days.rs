//! The games born by a day.
//!
//! A canonical form has an antichain of earlier games on each side, and no reversible option. An option can
//! reverse only through a game born two days before, and those are few, so a form is tested with a few masks.

use dicotic_base::{Budget, Error, Player, Result};
use rayon::prelude::*;

use crate::Game;

/// A set of the games born by the day before, or by the day before that. There are at most 67.
type Set = u128;

fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..Set::BITS as usize).filter(move |place| set >> place & 1 == 1)
}

fn set_of(games: &[Game], test: impl Fn(Game) -> bool) -> Set {
    games.iter().zip(0..).filter(|&(&game, _)| test(game)).map(|(_, place)| 1 << place).sum()
}

/// One player's options.
#[derive(Clone, Copy, Default)]
struct Side {
    options: Set,
    /// The old games that the player likes no better than one of these.
    covered: Set,
    /// The opponent's replies to these.
    replies: Set,
}

/// The games of the days so far, of which the first `old` are not of the last.
struct Earlier {
    games: Vec<Game>,
    old: usize,
}

impl Earlier {
    /// Every antichain, as `player`'s side.
    fn sides(&self, player: Player) -> Vec<Side> {
        let old = &self.games[..self.old];
        let mut sides = vec![Side::default()];
        for (place, &game) in self.games.iter().enumerate() {
            let comparable = set_of(&self.games, |other| game.partial_cmp(&other).is_some());
            let covered = set_of(old, |other| player.pick(other <= game, game <= other));
            let replies = set_of(old, |other| game.options(player.opponent()).any(|reply| reply == other));
            let with_game = |side: &Side| Side {
                options: side.options | 1 << place,
                covered: side.covered | covered,
                replies: side.replies | replies,
            };
            sides.extend(Vec::from_iter(
                sides.iter().filter(|side| side.options & comparable == 0).map(with_game),
            ));
        }
        sides
    }

    /// The games of the next day, in a fixed order.
    fn next_day(&self, only_dicots: bool, budget: &Budget) -> Result<Vec<Game>> {
        let old = &self.games[..self.old];
        let options_of = |&game: &Game| {
            Player::BOTH.map(|player| set_of(old, |other| game.options(player).any(|option| option == other)))
        };
        let old_options: Vec<[Set; 2]> = old.iter().map(options_of).collect();
        let is_canonical = |left: &Side, right: &Side| {
            // X ≤ G unless some G^R ≤ X or G ≤ some X^L. The options of an old game come before it.
            let (mut below, mut above): (Set, Set) = (0, 0);
            for (place, [for_left, for_right]) in old_options.iter().enumerate() {
                below |= Set::from(right.covered >> place & 1 == 0 && for_left & above == 0) << place;
                above |= Set::from(left.covered >> place & 1 == 0 && for_right & below == 0) << place;
            }
            left.replies & below == 0 && right.replies & above == 0
        };
        let [lefts, rights] = Player::BOTH.map(|player| self.sides(player).split_off(only_dicots.into()));
        let games = |side: &Side| members(side.options).map(|place| self.games[place]);
        let with_left = |left: &Side| {
            budget.spend(rights.len() as u64)?;
            let new = rights
                .iter()
                .filter(|right| (left.options | right.options) >> self.old != 0 && is_canonical(left, right));
            new.map(|right| Game::try_from_options(games(left), games(right), budget))
                .collect::<Result<Vec<_>, _>>()
        };
        let mut born =
            lefts.par_iter().with_min_len(128).map(with_left).collect::<Result<Vec<_>, _>>()?.concat();
        born.par_sort_unstable_by(Game::total_cmp);
        Ok(born)
    }
}

fn born_by(day: u32, only_dicots: bool, budget: &Budget) -> Result<Vec<Game>> {
    let mut earlier = Earlier { games: vec![Game::ZERO], old: 0 };
    for _ in 0..day {
        let born = earlier.next_day(only_dicots, budget)?;
        earlier.old = earlier.games.len();
        earlier.games.extend(born);
    }
    Ok(earlier.games)
}

impl Game {
    /// The values born on a day or before, the earliest first: 1, 4, 22 and 1474 of them.
    ///
    /// # Errors
    /// A limit error after day 3.
    pub fn born_by(day: u32, budget: &Budget) -> Result<Vec<Game>> {
        if day > 3 {
            return Err(Error::limit(
                "the games can be listed up to day 3; by day 4 there are more than 10^12",
            ));
        }
        born_by(day, false, budget)
    }

    /// Those of them that are dicotic: 1, 2, 7, 67 and 534,483.
    ///
    /// # Errors
    /// A limit error after day 4.
    pub fn dicots_born_by(day: u32, budget: &Budget) -> Result<Vec<Game>> {
        if day > 4 {
            return Err(Error::limit("the dicots can be listed up to day 4"));
        }
        born_by(day, true, budget)
    }
}

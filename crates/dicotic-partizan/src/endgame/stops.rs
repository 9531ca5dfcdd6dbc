//! The stops of a sum, found by playing it out and never by adding it up.
//!
//! Stops ignore infinitesimals, so each component is reduced. It is also shifted to mean 0, and then whoever moves
//! first gains at least 0 and at most the greatest temperature (Milnor, Hanner). Within that range the search is
//! alpha-beta, and tries only moves whose incentives are not dominated (Müller's decomposition search).

use std::rc::Rc;

use dicotic_base::{Budget, Player, Result, deep};
use dicotic_surreal::Dyadic;
use rustc_hash::FxHashMap;

use crate::Game;

/// A reduced game of mean 0 that is no number.
struct Hot {
    negative: Game,
    temperature: Dyadic,
    /// One of the scores that play can end in. Any two differ by a multiple of 1/2^`places`.
    score: Dyadic,
    places: u64,
    options: [Vec<Shifted>; 2],
}

/// A game, up to an infinitesimal, as its mean plus a hot game or 0.
#[derive(Clone)]
struct Shifted {
    mean: Dyadic,
    hot: Game,
}

/// A move to the option at `place` of a hot game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Move {
    from: Game,
    place: usize,
}

/// What the player to move is known to gain over the mean.
#[derive(Clone)]
struct Range {
    least: Dyadic,
    most: Dyadic,
}

/// Hot games in the order of their handles, with none beside its negative.
type Sum = Vec<Game>;

pub(super) struct Stops<'a> {
    shifted: FxHashMap<Game, Shifted>,
    hot: FxHashMap<Game, Rc<Hot>>,
    dominations: FxHashMap<(Move, Move, Player), bool>,
    ranges: FxHashMap<(Sum, Player), Range>,
    budget: &'a Budget,
}

impl<'a> Stops<'a> {
    pub(super) fn new(budget: &'a Budget) -> Stops<'a> {
        Stops {
            shifted: FxHashMap::default(),
            hot: FxHashMap::default(),
            dominations: FxHashMap::default(),
            ranges: FxHashMap::default(),
            budget,
        }
    }

    /// The stop of the sum of `games` when `player` starts.
    pub(super) fn stop(&mut self, games: &[Game], player: Player) -> Result<Dyadic> {
        let (mean, sum) = self.split(games)?;
        let Range { least, most } = self.range(&sum, player);
        Ok(mean + player.signed(self.gain(&sum, player, least, most)?))
    }

    /// Whether `player`, starting, can do better than `score` in the sum of `games`.
    pub(super) fn exceeds(&mut self, games: &[Game], player: Player, score: &Dyadic) -> Result<bool> {
        let (mean, sum) = self.split(games)?;
        let wanted = player.signed(score - &mean);
        // Any window above the score would do, and a narrow one cuts most off.
        let just_above = &wanted + &Dyadic::ONE.halved(16);
        Ok(self.gain(&sum, player, wanted.clone(), just_above)? > wanted)
    }

    fn split(&mut self, games: &[Game]) -> Result<(Dyadic, Sum)> {
        let mut total = Dyadic::ZERO;
        let mut sum = Sum::new();
        for &game in games {
            let Shifted { mean, hot } = self.shift(game)?;
            total = total + mean;
            self.add(&mut sum, hot);
        }
        Ok((total, sum))
    }

    fn add(&self, sum: &mut Sum, game: Game) {
        let Some(hot) = self.hot.get(&game) else { return };
        match sum.iter().position(|&other| other == hot.negative) {
            Some(miai) => drop(sum.remove(miai)),
            None => sum.insert(sum.partition_point(|other| other.0 < game.0), game),
        }
    }

    fn shift(&mut self, game: Game) -> Result<Shifted> {
        if let Some(known) = self.shifted.get(&game) {
            return Ok(known.clone());
        }
        let mean = game.mean(self.budget)?;
        let hot = game.reduced(self.budget)?.try_sub(mean.clone().into(), self.budget)?;
        if hot != Game::ZERO && !self.hot.contains_key(&hot) {
            let facts = deep(|| self.facts(hot))?;
            self.hot.insert(hot, Rc::new(facts));
        }
        Ok(self.shifted.entry(game).or_insert(Shifted { mean, hot }).clone())
    }

    fn facts(&mut self, game: Game) -> Result<Hot> {
        let score = game.left_stop();
        let mut places = 0;
        let mut options = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            for option in game.try_options(player, self.budget)? {
                places = places.max((&option.left_stop() - &score).exponent());
                let shifted = self.shift(option)?;
                places = places.max(self.hot.get(&shifted.hot).map_or(0, |hot| hot.places));
                options[player as usize].push(shifted);
            }
        }
        Ok(Hot {
            negative: game.try_neg(self.budget)?,
            temperature: game.temperature(self.budget)?,
            score,
            places,
            options,
        })
    }

    /// From 0 to the greatest temperature, narrowed to scores that play can end in.
    fn range(&self, sum: &Sum, player: Player) -> Range {
        let parts = || sum.iter().map(|game| &*self.hot[game]);
        let score = player.signed(parts().map(|hot| hot.score.clone()).sum::<Dyadic>());
        let places = parts().map(|hot| hot.places).max().unwrap_or(0);
        let hottest = parts().map(|hot| &hot.temperature).max().cloned().unwrap_or_default();
        let steps = |x: &Dyadic| (x - &score) * Dyadic::from(num_bigint::BigInt::from(1) << places);
        Range {
            least: &score + &Dyadic::new(steps(&Dyadic::ZERO).ceil(), places),
            most: &score + &Dyadic::new(steps(&hottest).floor(), places),
        }
    }

    /// What `player` gains over the mean by starting, if that is between `alpha` and `beta`. Otherwise it is a bound
    /// that shows on which side the gain lies.
    fn gain(&mut self, sum: &Sum, player: Player, alpha: Dyadic, beta: Dyadic) -> Result<Dyadic> {
        let key = (sum.clone(), player);
        let mut range = self.ranges.get(&key).cloned().unwrap_or_else(|| self.range(sum, player));
        if range.least >= beta || range.least == range.most {
            return Ok(range.least);
        } else if range.most <= alpha {
            return Ok(range.most);
        }
        self.budget.spend(sum.len() as u64)?;
        let alpha = alpha.max(range.least.clone());
        let beta = beta.min(range.most.clone());
        let mut best = range.least.clone();
        for Move { from, place } in self.undominated(sum, player)? {
            let option = self.hot[&from].options[player as usize][place].clone();
            let mut next = sum.clone();
            next.remove(next.partition_point(|other| other.0 < from.0));
            self.add(&mut next, option.hot);
            let taken = player.signed(option.mean);
            let to_beat = &taken - (&alpha).max(&best);
            let conceded = deep(|| self.gain(&next, player.opponent(), &taken - &beta, to_beat))?;
            best = best.max(taken - conceded);
            if best >= beta {
                break;
            }
        }
        if best < beta {
            range.most = best.clone();
        }
        if best > alpha {
            range.least = best.clone();
        }
        self.budget.reserve_growth(&self.ranges)?;
        self.ranges.insert(key, range);
        Ok(best)
    }

    /// The moves that no other is as good as in every sum. Those in hotter games come first.
    fn undominated(&mut self, sum: &Sum, player: Player) -> Result<Vec<Move>> {
        let mut games = sum.clone();
        games.dedup();
        games.sort_by(|a, b| self.hot[b].temperature.cmp(&self.hot[a].temperature));
        let mut kept: Vec<Move> = Vec::new();
        for from in games {
            'moves: for place in 0..self.hot[&from].options[player as usize].len() {
                let candidate = Move { from, place };
                for &rival in &kept {
                    if self.dominates(rival, candidate, player)? {
                        continue 'moves;
                    }
                }
                for rival in (0..kept.len()).rev() {
                    if self.dominates(candidate, kept[rival], player)? {
                        kept.remove(rival);
                    }
                }
                kept.push(candidate);
            }
        }
        Ok(kept)
    }

    /// Whether the incentive of one move is at least that of the other, up to an infinitesimal.
    fn dominates(&mut self, one: Move, other: Move, player: Player) -> Result<bool> {
        if let Some(&known) = self.dominations.get(&(one, other, player)) {
            return Ok(known);
        }
        let [taken, forgone] = [one, other].map(|m| &self.hot[&m.from].options[player as usize][m.place]);
        let after_one = taken.hot.try_add(other.from, self.budget)?;
        let after_other = forgone.hot.try_add(one.from, self.budget)?;
        let lead = after_one.try_sub(after_other, self.budget)?.stop(player.opponent())
            + (&taken.mean - &forgone.mean);
        let dominates = player.signed(lead).sign().is_ge();
        self.dominations.insert((one, other, player), dominates);
        Ok(dominates)
    }
}

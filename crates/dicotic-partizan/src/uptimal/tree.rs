//! From an uptimal to its canonical form, and back.

use dicotic_base::{Budget, Interrupted, Player, Result, deep};
use dicotic_impartial::Nimber;
use num_traits::{ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use super::Uptimal;
use crate::{Game, NumberUpStar};

impl Uptimal {
    /// The value. Its canonical form grows quickly with the coefficients.
    pub fn to_game(&self, budget: &Budget) -> Result<Game, Interrupted> {
        Recogniser::new(budget).build(self)
    }

    /// Whether the canonical form is small enough to build only in order to print it. The estimate
    /// counts the pairs of subpositions that the sums would meet.
    pub(crate) fn has_modest_form(&self) -> bool {
        if self.degree() <= 1 {
            return true;
        }
        let size = |n: &num_bigint::BigUint| n.to_f64().unwrap_or(f64::INFINITY);
        let ups = self.upsums.get(&1).map_or(0.0, |copies| size(copies.magnitude()));
        let chains: f64 = self.upsums.range(2..).map(|(_, copies)| size(copies.magnitude())).sum();
        let is_named = chains == 1.0
            || [1, -1]
                .iter()
                .any(|&sign| self.upsums == Uptimal::power(self.degree()).times(&sign.into()).upsums);
        let pairs =
            if is_named { 40.0 * self.degree() as f64 } else { (chains * self.degree() as f64).powi(2) };
        pairs * (ups + 1.0) * size(&self.star.size()).max(1.0).powi(2) <= 1e6
    }
}

impl Game {
    /// The uptimal that the game equals, if any.
    pub fn to_uptimal(self, budget: &Budget) -> Result<Option<Uptimal>, Interrupted> {
        Recogniser::new(budget).recognise(self)
    }
}

/// Converts in both directions, and remembers its work.
pub(crate) struct Recogniser<'a> {
    budget: &'a Budget,
    /// ↑[0], ↑[1], ….
    upsums: Vec<Game>,
    known: FxHashMap<Game, Option<Uptimal>>,
}

impl<'a> Recogniser<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Recogniser<'a> {
        Recogniser { budget, upsums: vec![Game::ZERO], known: FxHashMap::default() }
    }

    fn upsum(&mut self, n: u64) -> Result<Game, Interrupted> {
        self.budget.reserve(n.saturating_sub(self.upsums.len() as u64).saturating_mul(128))?;
        while let Some(&last) = self.upsums.last().filter(|_| self.upsums.len() as u64 <= n) {
            self.upsums.push(Game::try_from_options([last], [Game::STAR], self.budget)?);
        }
        Ok(self.upsums[n as usize])
    }

    fn build(&mut self, uptimal: &Uptimal) -> Result<Game, Interrupted> {
        let budget = self.budget;
        let mut total = Game::ZERO;
        for (powers, coefficient) in uptimal.runs().filter(|(_, coefficient)| !coefficient.is_zero()) {
            let below = self.upsum(powers.start() - 1)?.try_neg(budget)?;
            let unit = if powers.start() == powers.end() {
                Game::try_from_options([Game::ZERO], [below.try_add(Game::STAR, budget)?], budget)?
            } else {
                self.upsum(*powers.end())?.try_add(below, budget)?
            };
            total = total.try_add(unit.try_mul(&coefficient, budget)?, budget)?;
        }
        total.try_add(NumberUpStar { ups: Zero::zero(), ..uptimal.head() }.into(), budget)
    }

    pub(crate) fn recognise(&mut self, game: Game) -> Result<Option<Uptimal>, Interrupted> {
        if let Some(leaf) = game.leaf() {
            return Ok(Some(leaf.clone().into()));
        }
        if game.section(Player::Left).stop() != game.section(Player::Right).stop() {
            return Ok(None);
        }
        if let Some(known) = self.known.get(&game) {
            return Ok(known.clone());
        }
        self.budget.check()?;
        let uptimal = deep(|| self.by_options(game))?;
        self.known.insert(game, uptimal.clone());
        Ok(uptimal)
    }

    /// An uptimal is a sum of chains ↑[n] = {↑[n−1] | ∗} and their negatives, so its options are
    /// uptimals. One of its two moves in a longest chain survives in the canonical form, and undoing
    /// that move gives it back. Each guess is confirmed by building it.
    fn by_options(&mut self, game: Game) -> Result<Option<Uptimal>, Interrupted> {
        let mut options = Vec::new();
        for player in Player::BOTH {
            for option in game.options(player) {
                let Some(uptimal) = self.recognise(option)? else { return Ok(None) };
                options.push((player, uptimal));
            }
        }
        let highest = options.iter().map(|(_, option)| option.degree()).max().unwrap_or(0);
        let star = Uptimal::new(Zero::zero(), Nimber::STAR, []);
        for degree in [highest + 1, highest] {
            for (player, option) in &options {
                for change in [Uptimal::power(degree), star.clone() - Uptimal::upsum(degree)] {
                    self.budget.check()?;
                    let guess = option.clone() + player.signed(change);
                    let is_gift = |(player, option): &(Player, Uptimal)| {
                        (guess.clone() - option.clone()).outcome().wins_first(*player)
                    };
                    if guess.degree() == degree && options.iter().all(is_gift) && self.build(&guess)? == game
                    {
                        return Ok(Some(guess));
                    }
                }
            }
        }
        Ok(None)
    }
}

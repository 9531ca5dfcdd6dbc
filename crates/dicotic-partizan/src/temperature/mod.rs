//! Temperature: cooling taxes every move, and heating pays for it.

mod general;
mod thermograph;
mod trajectory;

use dicotic_base::{Budget, Error, Result};
use dicotic_surreal::Dyadic;
pub use general::GeneralThermograph;
pub use thermograph::Thermograph;
use thermograph::Thermographs;
pub use trajectory::Trajectory;

use crate::{Game, Term};

impl Game {
    /// The mean: the number that G is worth, on average, in a sum of many copies. Means add.
    pub fn mean(self, budget: &Budget) -> Result<Dyadic> {
        Ok(Thermographs::above_zero(budget).of(self)?.mean().clone())
    }

    /// The least tax on moves at which G is a number plus an infinitesimal. An integer has
    /// temperature −1, and m/2^k in lowest terms has −1/2^k.
    pub fn temperature(self, budget: &Budget) -> Result<Dyadic> {
        Thermographs::above_zero(budget).temperature(self)
    }

    /// G cooled by t: its mean if t is above its temperature, and otherwise {G^L_t − t | G^R_t + t}.
    /// Cooling is linear.
    ///
    /// # Errors
    /// A domain error unless t > −1.
    pub fn cool(self, t: &Dyadic, budget: &Budget) -> Result<Game> {
        if *t <= Dyadic::from(-1) {
            return Err(Error::domain("cooling is defined for temperatures t > -1"));
        }
        if t.sign().is_eq() {
            return Ok(self);
        }
        let (thermographs, tax) =
            (std::cell::RefCell::new(Thermographs::above_zero(budget)), Game::from(t.clone()));
        self.recurse::<Game>(budget, |game, cool| {
            if thermographs.borrow_mut().temperature(game)? < *t {
                return Ok(thermographs.borrow_mut().of(game)?.mean().clone().into());
            }
            game.map_options(budget, |player, option| {
                Ok(cool(option)?.try_sub(tax.signed(player, budget)?, budget)?)
            })
        })
    }

    /// G cooled by its own temperature: its mean plus an infinitesimal. A number is left as it is.
    pub fn freeze(self, budget: &Budget) -> Result<Game> {
        self.cool(&self.temperature(budget)?.max(Dyadic::ZERO), budget)
    }

    /// G heated by any game t: a number is left as it is, and otherwise {heated G^L + t | heated G^R − t}.
    pub fn heat(self, t: Game, budget: &Budget) -> Result<Game> {
        self.recurse::<Game>(budget, |game, heat| {
            if game.is_number() || t == Game::ZERO {
                return Ok(game);
            }
            game.map_options(budget, |player, option| {
                Ok(heat(option)?.try_add(t.signed(player, budget)?, budget)?)
            })
        })
    }

    /// G overheated from s to t: an integer n becomes n·s, and any other game, fractions included,
    /// {overheated G^L + t | overheated G^R − t}.
    pub fn overheat(self, s: Game, t: Game, budget: &Budget) -> Result<Game> {
        self.scale(s, &[t], budget)
    }

    /// G cooled by 1, as in Go endgames.
    pub fn chill(self, budget: &Budget) -> Result<Game> {
        self.cool(&Dyadic::ONE, budget)
    }

    /// G overheated from 1∗ to 1, which undoes the chilling of a Go endgame.
    pub fn warm(self, budget: &Budget) -> Result<Game> {
        self.overheat(Game::ONE + Game::STAR, Game::ONE, budget)
    }
}

impl Term {
    /// The mean. That of a sum is found from its summands.
    pub fn mean(&self, budget: &Budget) -> Result<Dyadic> {
        if let Some(uptimal) = self.uptimal() {
            return Ok(uptimal.number().clone());
        }
        self.summand_values(budget)?.into_iter().map(|summand| summand.mean(budget)).sum()
    }

    /// The temperature. A sum is as hot as its hottest summand if that has no equal, so only
    /// summands that tie for the lead are added up.
    pub fn temperature(&self, budget: &Budget) -> Result<Dyadic> {
        if self.uptimal().is_some_and(|uptimal| uptimal.to_number().is_none()) {
            return Ok(Dyadic::ZERO);
        }
        let mut thermographs = Thermographs::above_zero(budget);
        let mut rated = |game| thermographs.temperature(game).map(|temperature| (temperature, game));
        let mut summands =
            self.summand_values(budget)?.into_iter().map(&mut rated).collect::<Result<Vec<_>>>()?;
        summands.sort_by(|a, b| a.0.cmp(&b.0));
        while let Some((highest, hottest)) = summands.pop() {
            let Some((_, rival)) = summands.pop_if(|(temperature, _)| *temperature == highest) else {
                return Ok(highest);
            };
            let sum = rated(hottest.try_add(rival, budget)?)?;
            summands.insert(summands.partition_point(|other| other.0 <= sum.0), sum);
        }
        Game::ZERO.temperature(budget)
    }
}

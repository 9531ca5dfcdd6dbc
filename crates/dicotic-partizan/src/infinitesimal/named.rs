//! The infinitesimals that the books name: tinies, minies and the powers of up.

use dicotic_base::{Budget, Error, Result};
use dicotic_surreal::Dyadic;
use num_bigint::BigInt;

use crate::{Game, NumberUpStar};

impl Game {
    /// `n` copies of up, or of down if `n` is negative.
    pub fn ups(n: impl Into<BigInt>) -> Game {
        NumberUpStar { ups: n.into(), ..NumberUpStar::default() }.into()
    }

    /// Tiny G = {0 || 0 | −G}. For numbers x > y ≥ 0, tiny x is infinitesimal beside tiny y.
    pub fn tiny(self, budget: &Budget) -> Result<Game> {
        let threat = Game::try_from_options([Game::ZERO], [self.try_neg(budget)?], budget)?;
        Ok(Game::try_from_options([Game::ZERO], [threat], budget)?)
    }

    /// Miny G = {G | 0 || 0}, the negative of tiny G.
    pub fn miny(self, budget: &Budget) -> Result<Game> {
        Ok(self.tiny(budget)?.try_neg(budget)?)
    }

    /// Up-xth, {0 | ∗:(1 − x)}, for x ≥ 1. Each whole power is infinitesimal beside the one before.
    ///
    /// ```
    /// # use dicotic_base::Budget;
    /// # use dicotic_partizan::Game;
    /// assert_eq!(Game::uppow(&2.into(), &Budget::new()), "{0|v*}".parse());
    /// ```
    pub fn uppow(x: &Dyadic, budget: &Budget) -> Result<Game> {
        if *x < Dyadic::ONE {
            return Err(Error::domain(format!("uppow(x) is defined for x >= 1, not for {x}")));
        }
        let flower = Game::ordinal_sum([Game::ZERO], [Game::ZERO], (&Dyadic::ONE - x).into(), budget)?;
        Ok(Game::try_from_options([Game::ZERO], [flower], budget)?)
    }

    /// (∗:x) − ∗, which for a whole number x ≥ 0 is the sum of the first x powers of up.
    pub fn upsum(x: &Dyadic, budget: &Budget) -> Result<Game> {
        // This is {∗|∗}:x, which needs no addition.
        Game::ordinal_sum([Game::STAR], [Game::STAR], x.clone().into(), budget)
    }
}

//! The value of an ordinal sum G:H = {G^L, G:H^L | G^R, G:H^R}, in which a move in the base G
//! discards the top H.
//!
//! By the colon principle it depends only on the value of H. It does depend on the form of G, but
//! only through the values of G's options.

use dicotic_base::{Budget, Player, Result, deep};
use dicotic_impartial::Nimber;
use num_traits::{ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use crate::Game;
use crate::engine::{Bounded, Options, canonical_form};

impl Game {
    /// The value of {left | right}:top.
    ///
    /// ```
    /// # use dicotic_base::Budget;
    /// # use dicotic_partizan::Game;
    /// let flower = Game::ordinal_sum([Game::ZERO], [Game::ZERO], Game::ONE, &Budget::new())?;
    /// assert_eq!(flower, Game::UP + Game::STAR);
    /// # Ok::<(), dicotic_base::Error>(())
    /// ```
    pub fn ordinal_sum(
        left: impl IntoIterator<Item = Game>,
        right: impl IntoIterator<Item = Game>,
        top: Game,
        budget: &Budget,
    ) -> Result<Game> {
        Base::new(left, right, budget)?.under(top, budget)
    }

    /// The value of G:top, where G is this game's canonical form.
    pub fn canonical_under(self, top: Game, budget: &Budget) -> Result<Game> {
        match self.known_under(top)? {
            Some(known) => Ok(known),
            None => {
                let options =
                    [self.all_options(Player::Left, budget)?, self.all_options(Player::Right, budget)?];
                Base::of(options, budget)?.under(top, budget)
            }
        }
    }

    /// The same, where a closed form gives it without listing options.
    fn known_under(self, top: Game) -> Result<Option<Game>> {
        if self == Game::ZERO || top == Game::ZERO {
            return Ok(Some(if self == Game::ZERO { top } else { self }));
        }
        let (Some(base), Some(leaf)) = (self.leaf(), top.leaf()) else { return Ok(None) };
        Ok(if base.is_number() {
            // x:(y + ε) = (x:y) + ε for an all-small ε, since a move in x is dominated.
            let mut value = leaf.clone();
            value.number = base.number.ordinal_sum(&leaf.number)?;
            Some(value.into())
        } else if base.leader().is_none() && leaf.leader().is_none() && leaf.number.is_zero() {
            // One Nim heap on another is a larger heap.
            Some(base.with(0, Nimber::new(base.star.size() + leaf.star.size())).into())
        } else {
            None
        })
    }
}

/// A base for many ordinal sums, which remembers those found so far.
pub struct Base {
    options: [Options; 2],
    /// The base's value, if its options are those of the canonical form.
    canonical: Option<Game>,
    sums: FxHashMap<Game, Game>,
}

impl Base {
    /// The base {left | right}.
    pub fn new(
        left: impl IntoIterator<Item = Game>,
        right: impl IntoIterator<Item = Game>,
        budget: &Budget,
    ) -> Result<Base> {
        Base::of(
            [left.into_iter().map(Game::bounded).collect(), right.into_iter().map(Game::bounded).collect()],
            budget,
        )
    }

    fn of(options: [Options; 2], budget: &Budget) -> Result<Base> {
        let value = canonical_form(&mut options[0].clone(), &mut options[1].clone(), budget)?.game;
        let is_canonical = |player: Player| {
            let given = &options[player as usize];
            value
                .stored_options(player)
                .is_some_and(|own| own.len() == given.len() && own.iter().all(|o| given.contains(o)))
        };
        let canonical = Player::BOTH.into_iter().all(is_canonical).then_some(value);
        Ok(Base { options, canonical, sums: FxHashMap::from_iter([(Game::ZERO, value)]) })
    }

    /// The value of the base with `top` on it.
    pub fn under(&mut self, top: Game, budget: &Budget) -> Result<Game> {
        if let Some(&known) = self.sums.get(&top) {
            return Ok(known);
        }
        let value = match self.canonical.map(|base| base.known_under(top)).transpose()?.flatten() {
            Some(known) => known,
            None => deep(|| self.by_definition(top, budget))?,
        };
        self.sums.insert(top, value);
        Ok(value)
    }

    fn by_definition(&mut self, top: Game, budget: &Budget) -> Result<Game> {
        // An integer top is a chain of that many nodes, which is built upwards to spare the stack.
        if let Some(n) = top.to_number().filter(|n| n.is_integer()).map(|n| n.numerator()) {
            let player = if n.sign() == num_bigint::Sign::Plus { Player::Left } else { Player::Right };
            let length = n.magnitude().to_u64().unwrap_or(u64::MAX);
            let below = Game::from(dicotic_surreal::Dyadic::from(n - player.signed(1)));
            let (mut value, steps) =
                self.sums.get(&below).map_or((self.sums[&Game::ZERO], length), |&known| (known, 1));
            budget.reserve(steps.saturating_mul(128))?;
            for _ in 0..steps {
                let (left, right) = player.orient(Some(value.bounded()), None);
                value = self.with_options(left, right, budget)?;
            }
            return Ok(value);
        }
        let mut side = |player| -> Result<Options> {
            top.all_options(player, budget)?
                .iter()
                .map(|option| Ok(self.under(option.game, budget)?.bounded()))
                .collect()
        };
        let (left, right) = (side(Player::Left)?, side(Player::Right)?);
        self.with_options(left, right, budget)
    }

    /// The value of the base with further options.
    fn with_options<I: IntoIterator<Item = Bounded>>(
        &self,
        left: I,
        right: I,
        budget: &Budget,
    ) -> Result<Game> {
        let mut left = self.options[0].iter().copied().chain(left).collect();
        let mut right = self.options[1].iter().copied().chain(right).collect();
        Ok(canonical_form(&mut left, &mut right, budget)?.game)
    }
}

impl std::fmt::Debug for Base {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Base").finish_non_exhaustive()
    }
}

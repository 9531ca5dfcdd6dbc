//! Incentives, and the products of Norton and of Conway.

use dicotic_base::{Budget, Error, Interrupted, Outcome, Player, Result, deep};
use dicotic_notation::MAX_BITS;

use crate::engine::{Options, maximal};
use crate::form::PairMemo;
use crate::{Form, Game};

impl Game {
    /// The greatest of the gains that moves by `players` make: G^L − G for Left, and G − G^R for Right.
    pub fn incentives(self, players: &[Player], budget: &Budget) -> Result<Vec<Game>> {
        let mut gains = Options::new();
        for &player in players {
            for option in self.all_options(player, budget)? {
                gains.push(option.game.try_sub(self, budget)?.signed(player, budget)?.bounded());
            }
        }
        let mut gains: Vec<Game> = maximal(gains, budget)?.iter().map(|gain| gain.game).collect();
        gains.sort_by(|&a, &b| a.structural_cmp(b));
        Ok(gains)
    }

    /// The Norton product G·U. For an integer n it is n copies of U. Otherwise it is
    /// {G^L·U + U + I | G^R·U − U − I}, over U's incentives I. It is linear and monotone in G.
    ///
    /// # Errors
    /// A domain error unless `unit` is positive.
    pub fn norton_product(self, unit: Game, budget: &Budget) -> Result<Game> {
        if unit.outcome() != Outcome::Left {
            return Err(Error::domain("the Norton product G.U is defined for a unit U > 0"));
        }
        let incentives = unit.incentives(&Player::BOTH, budget)?;
        let bonuses =
            incentives.iter().map(|&gain| unit.try_add(gain, budget)).collect::<Result<Vec<_>, _>>()?;
        self.scale(unit, &bonuses, budget)
    }

    /// Sends an integer n to n·`unit`, and any other game to {its G^L + b | its G^R − b} over the `bonuses` b.
    pub(crate) fn scale(self, unit: Game, bonuses: &[Game], budget: &Budget) -> Result<Game> {
        self.recurse(budget, |game, scale| {
            if game.is_integer() {
                return Ok(unit.try_mul(&game.left_stop().numerator(), budget)?);
            }
            let mut side = |player| -> Result<Vec<Game>> {
                let mut options = Vec::new();
                for option in game.all_options(player, budget)? {
                    for bonus in bonuses {
                        options.push(scale(option.game)?.try_add(bonus.signed(player, budget)?, budget)?);
                    }
                }
                Ok(options)
            };
            Ok(Game::try_from_options(side(Player::Left)?, side(Player::Right)?, budget)?)
        })
    }
}

impl Form {
    /// The value of Conway's product. Its options are G'·H + G·H' − G'·H', which are Left's where G'
    /// and H' are options for the same player, and otherwise Right's.
    ///
    /// It multiplies numbers and nimbers as usual. On other games it depends on the forms.
    pub fn conway_product(self, other: Form, budget: &Budget) -> Result<Game, Interrupted> {
        product(self, other, &mut PairMemo::default(), budget)
    }
}

fn product(g: Form, h: Form, memo: &mut PairMemo<Game>, budget: &Budget) -> Result<Game, Interrupted> {
    let number = |form: Form| form.value().to_number().filter(|_| form.is_canonical());
    if let Some((x, y)) = number(g).zip(number(h)) {
        if x.numerator().bits() + y.numerator().bits() > 2 * MAX_BITS
            || x.exponent() + y.exponent() > 2 * MAX_BITS
        {
            return Err(Interrupted::Full("a factor has more digits than a number may"));
        }
        return Ok((x * y).into());
    }
    if let Some(&known) = memo.get(&(g, h)) {
        return Ok(known);
    }
    let mut sides = [Vec::new(), Vec::new()];
    for (first, second) in
        Player::BOTH.into_iter().flat_map(|first| Player::BOTH.map(|second| (first, second)))
    {
        let in_h = h.options(second, budget)?;
        for moved_g in g.options(first, budget)? {
            for &moved_h in &in_h {
                budget.check()?;
                let mut times = |g, h| deep(|| product(g, h, memo, budget));
                let sum = times(moved_g, h)?.try_add(times(g, moved_h)?, budget)?;
                sides[usize::from(first != second)].push(sum.try_sub(times(moved_g, moved_h)?, budget)?);
            }
        }
    }
    let [left, right] = sides;
    let value = Game::try_from_options(left, right, budget)?;
    memo.insert((g, h), value);
    Ok(value)
}

//! Atomic weight: the number of ups that an infinitesimal behaves like beside a remote star.

use dicotic_base::{Budget, Error, Interrupted, Player, Relation, Result};
use dicotic_impartial::Nimber;
use dicotic_surreal::Dyadic;
use num_bigint::BigInt;

use crate::term::Shape;
use crate::{Game, Term};

impl Game {
    /// The atomic weight, which is itself a game. Weights add, and Left wins a game of weight at least 2.
    ///
    /// Every all-small game has one. So does an infinitesimal, such as a tiny, that differs from a
    /// Norton multiple of ↑ by less than ↑ plus a remote star.
    ///
    /// # Errors
    /// A domain error if the game is not infinitesimal, or no such multiple is found.
    pub fn atomic_weight(self, budget: &Budget) -> Result<Game> {
        if !self.is_infinitesimal() {
            return Err(Error::domain(
                "atomic weight is defined only for infinitesimal games, whose stops are both 0",
            ));
        }
        if self.is_dicotic() {
            return self.weigh(0, budget);
        }
        // The calculus is proved for all-small games only, so here it gives guesses to be confirmed.
        for heavy in [0, 4 * i64::from(self.node().height) + 8] {
            let weight = self.weigh(heavy, budget)?;
            let error = self.try_sub(weight.norton_product(Game::UP, budget)?, budget)?;
            let star = error.remote_star();
            if (star + Game::DOWN).try_leq(error, budget)? && error.try_leq(star + Game::UP, budget)? {
                return Ok(weight);
            }
        }
        Err(Error::domain(
            "no atomic weight was found: it is defined for all-small games, and for infinitesimals that act as a multiple of up",
        ))
    }

    /// A nimber that equals no subposition.
    pub(crate) fn remote_star(self) -> Game {
        let largest = self.nodes().filter_map(|node| node.leaf()).map(|leaf| &leaf.star).max();
        Nimber::new(largest.map(Nimber::size).unwrap_or_default() + 2u8).into()
    }

    /// The atomic weight calculus, in which a positive number weighs `heavy`.
    fn weigh(self, heavy: i64, budget: &Budget) -> Result<Game> {
        let star = self.remote_star();
        self.recurse::<Game>(budget, |game, weigh| {
            if let Some(leaf) = game.leaf() {
                return Ok(Dyadic::from(&leaf.ups + heavy * leaf.number.sign() as i64).into());
            }
            let mut weights = |player| game.options(player).map(&mut *weigh).collect::<Result<Vec<Game>>>();
            Ok(game.weight_by_options([weights(Player::Left)?, weights(Player::Right)?], star, budget)?)
        })
    }

    /// One step of that calculus, from the weights of Left's options and of Right's.
    pub(crate) fn weight_by_options(
        self,
        mut weights: [Vec<Game>; 2],
        remote_star: Game,
        budget: &Budget,
    ) -> Result<Game, Interrupted> {
        for (player, weights) in Player::BOTH.into_iter().zip(&mut weights) {
            for weight in weights {
                *weight = weight.try_add(player.signed(-2).into(), budget)?;
            }
        }
        let [left, right] = weights;
        let plain = Game::try_from_options(left.iter().copied(), right.iter().copied(), budget)?;
        if !plain.is_integer() {
            return Ok(plain);
        }
        // The eccentric case: of the integers that fit, take the one that the remote star points to.
        let integer = match self.try_compare(remote_star, budget)? {
            Relation::Greater => {
                right.iter().map(|&option| last_integer_short_of(option, Player::Left)).min()
            }
            Relation::Less => left.iter().map(|&option| last_integer_short_of(option, Player::Right)).max(),
            _ => None,
        };
        Ok(Dyadic::from(integer.unwrap_or_default()).into())
    }
}

/// The best integer for `player` that is not at least as good as `game`.
fn last_integer_short_of(game: Game, player: Player) -> BigInt {
    let stop = player.signed(game.stop(player));
    let reaches_stop = game.section(player).is_above() == (player == Player::Left);
    player.signed(if reaches_stop { stop.floor() } else { stop.ceil() - 1 })
}

impl Term {
    /// The atomic weight, as [`Game::atomic_weight`] defines it, without the value where that can be avoided.
    pub fn atomic_weight(&self, budget: &Budget) -> Result<Game> {
        match self.uptimal().filter(|uptimal| uptimal.number().sign().is_eq()) {
            Some(uptimal) => Ok(Dyadic::from(uptimal.coefficient(1)).into()),
            None if let Shape::Position(position) = self.shape() => position.atomic_weight(budget),
            None => self.value(budget)?.atomic_weight(budget),
        }
    }
}

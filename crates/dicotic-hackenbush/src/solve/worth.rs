//! The value of a part, as a number plus an all-small game. Every picture has such a value: see the
//! purple mountain rule in the manual.

use dicotic_base::{Budget, Result};
use dicotic_impartial::Nimber;
use dicotic_partizan::{Base, Game};

use super::numeral::Numeral;
use crate::{Colour, Flower};

#[derive(Clone, Default)]
pub(crate) struct Worth {
    pub number: Numeral,
    pub small: Small,
}

/// The all-small game *stem:top. Leaving it in this shape keeps long stems cheap, and flowers known.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Small {
    stem: u64,
    top: Game,
}

impl Small {
    pub(crate) fn heap(size: u64) -> Small {
        Small { stem: size, top: Game::ZERO }
    }

    pub(crate) fn new(game: Game) -> Small {
        game.to_nimber().and_then(|nimber| nimber.to_u64()).map_or(Small { stem: 0, top: game }, Small::heap)
    }

    pub(crate) fn as_heap(self) -> Option<u64> {
        (self.top == Game::ZERO).then_some(self.stem)
    }

    pub(crate) fn as_flower(self) -> Option<Flower> {
        let petals = self.top.to_number().filter(|petals| petals.is_integer())?;
        Some(Flower { stem: self.stem, petals: petals.to_fixed_point(0)? })
    }
}

/// Arithmetic on the values of parts. It remembers what stands on a single green edge.
pub(crate) struct Arithmetic<'a> {
    on_green: Option<Base>,
    budget: &'a Budget,
}

impl<'a> Arithmetic<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Arithmetic<'a> {
        Arithmetic { on_green: None, budget }
    }

    pub(crate) fn small_value(&mut self, small: Small) -> Result<Game> {
        match (small.stem, &mut self.on_green) {
            (1, Some(base)) => base.under(small.top, self.budget),
            (1, None) => self
                .on_green
                .insert(Base::new([Game::ZERO], [Game::ZERO], self.budget)?)
                .under(small.top, self.budget),
            (stem, _) => Game::from(Nimber::from(stem)).canonical_under(small.top, self.budget),
        }
    }

    pub(crate) fn value(&mut self, worth: &Worth) -> Result<Game> {
        Ok(self.small_value(worth.small)?.try_add(worth.number.to_dyadic().into(), self.budget)?)
    }

    pub(crate) fn add(&mut self, sum: &mut Worth, part: Worth) -> Result<()> {
        sum.number.add(part.number);
        sum.small = match (sum.small.as_heap(), part.small.as_heap()) {
            (Some(a), Some(b)) => Small::heap(a ^ b),
            (Some(0), _) => part.small,
            (_, Some(0)) => sum.small,
            _ => {
                Small::new(self.small_value(sum.small)?.try_add(self.small_value(part.small)?, self.budget)?)
            }
        };
        Ok(())
    }

    /// The ordinal sum of one edge and what stands on it.
    pub(crate) fn on_edge(&mut self, colour: Colour, mut top: Worth) -> Result<Worth> {
        match colour.owner() {
            Some(player) => top.number.stand_on(player),
            None if top.number.is_zero() => top.small.stem += 1,
            None => {
                top = Worth { number: Numeral::default(), small: Small { stem: 1, top: self.value(&top)? } }
            }
        }
        Ok(top)
    }
}

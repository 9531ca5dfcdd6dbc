//! A sum as it is played: the games that it adds up, each with the moves that it was written with.

use dicotic_base::{Budget, Player, Result};
use num_traits::{Signed, ToPrimitive};

use super::{Shape, Term};
use crate::Game;

/// A multiple of up to so many copies is played as their sum.
const MOST_COPIES: usize = 8;

/// One game of a sum.
#[derive(Clone)]
pub(crate) struct Addend {
    /// Right if it is subtracted.
    pub sign: Player,
    pub term: Term,
}

/// A move in an addend.
pub(crate) struct Reached {
    /// The name of the move, if it is made on a board.
    pub name: Option<String>,
    pub addend: Addend,
}

impl Addend {
    pub(crate) fn is_subtracted(&self) -> bool {
        self.sign == Player::Right
    }

    /// Its value, with its sign.
    pub(crate) fn value(&self, budget: &Budget) -> Result<Game> {
        Ok(self.term.value(budget)?.signed(self.sign, budget)?)
    }

    /// The same game in canonical form.
    pub(crate) fn canonical(&self, budget: &Budget) -> Result<Addend> {
        Ok(Addend { sign: self.sign, term: self.term.value(budget)?.into() })
    }

    /// Every move of a position, and otherwise the options of the literal form; unless they are more than `most`.
    pub(crate) fn moves(&self, player: Player, most: usize, budget: &Budget) -> Result<Option<Vec<Reached>>> {
        let mover = self.sign.pick(player, player.opponent());
        // A vast nimber is refused before its options are made.
        if self.term.is_value() && self.term.value(budget)?.options(mover).nth(most).is_some() {
            return Ok(None);
        }
        let reached = |name, term| Reached { name, addend: Addend { sign: self.sign, term } };
        let moves: Vec<Reached> = match self.term.named_options(mover, budget)? {
            Some(moves) => moves.into_iter().map(|(name, term)| reached(Some(name), term)).collect(),
            None => self.term.options(mover, budget)?.into_iter().map(|term| reached(None, term)).collect(),
        };
        Ok(Some(moves).filter(|moves| moves.len() <= most))
    }

    /// The games that this one adds up in its turn.
    pub(crate) fn split(&self, budget: &Budget) -> Result<Vec<Addend>> {
        let mut addends = Vec::new();
        for (sign, term) in self.term.summands(budget)? {
            let sign = self.sign.pick(sign, sign.opponent());
            match term.shape() {
                Shape::Multiple { copies, unit, .. }
                    if let Some(count @ 1..=MOST_COPIES) = copies.abs().to_usize()
                        && !matches!(unit.shape(), Shape::Game(game) if game.is_integer()) =>
                {
                    let sign = if copies.is_negative() { sign.opponent() } else { sign };
                    addends.extend(std::iter::repeat_n(Addend { sign, term: unit.clone() }, count));
                }
                Shape::Cut(value) => addends.push(Addend { sign, term: (*value).into() }),
                _ => addends.push(Addend { sign, term: term.clone() }),
            }
        }
        Ok(addends)
    }
}

impl Term {
    /// The games that the term adds up, in the order written.
    pub(crate) fn addends(&self, budget: &Budget) -> Result<Vec<Addend>> {
        Addend { sign: Player::Left, term: self.clone() }.split(budget)
    }
}

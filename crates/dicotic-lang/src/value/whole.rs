//! Integers that fit a machine's word, with the forms of the sums that gave them.

use dicotic_base::{Budget, Result};
use dicotic_partizan::{Game, Term};
use dicotic_surreal::Dyadic;
use num_bigint::BigInt;

/// An integer. As a form, a sum of integers is told by its value and by how many moves cancel in it: `3 - 1`
/// is the game 2 + (1 − 1). So arithmetic keeps its forms, which `(1-1):1` needs, and builds no tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Whole {
    pub(crate) value: i64,
    cancelled: u64,
    /// Those that cancel inside multiples, which only misère play sees.
    hidden: u64,
}

impl Whole {
    #[inline]
    pub(crate) const fn new(value: i64) -> Whole {
        Whole { value, cancelled: 0, hidden: 0 }
    }

    #[inline]
    pub(crate) fn is_canonical(self) -> bool {
        self.cancelled | self.hidden == 0
    }

    #[inline]
    pub(crate) fn negative(self) -> Option<Whole> {
        Some(Whole { value: self.value.checked_neg()?, ..self })
    }

    #[inline]
    pub(crate) fn plus(self, other: Whole) -> Option<Whole> {
        let (a, b) = (self.value, other.value);
        let opposed = if (a < 0) == (b < 0) { 0 } else { a.unsigned_abs().min(b.unsigned_abs()) };
        Some(Whole {
            value: a.checked_add(b)?,
            cancelled: self.cancelled.checked_add(other.cancelled)?.checked_add(opposed)?,
            hidden: self.hidden.checked_add(other.hidden)?,
        })
    }

    /// The first counts the copies, unless only the second is in canonical form.
    #[inline]
    pub(crate) fn times(self, other: Whole) -> Option<Whole> {
        let (copies, unit) = if other.is_canonical() { (other, self) } else { (self, other) };
        let hidden = unit.cancelled.checked_add(unit.hidden)?.checked_mul(copies.value.unsigned_abs())?;
        Some(Whole { value: self.value.checked_mul(other.value)?, cancelled: 0, hidden })
    }

    pub(crate) fn term(self) -> Result<Term> {
        let integer = |n: BigInt| Term::from(Game::from(Dyadic::from(n)));
        let mut term = Term::from(Game::from(self.value));
        if self.cancelled > 0 {
            let (surplus, cancelled) = (BigInt::from(self.value), BigInt::from(self.cancelled));
            term = integer(surplus.clone().max(BigInt::ZERO) + &cancelled)
                + integer(surplus.min(BigInt::ZERO) - cancelled);
        }
        if self.hidden > 0 {
            let zero = integer(self.hidden.into()) - integer(self.hidden.into());
            term = term + Term::from(Game::ONE).times(&zero, &Budget::new())?;
        }
        Ok(term)
    }
}

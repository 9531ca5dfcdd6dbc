//! The tree of numbers. Each number is born on some day as the simplest in a gap between older
//! ones, and its path from 0 is its sign expansion.

use std::ops::Bound;

use dicotic_base::{Error, Player, Result};
use dicotic_notation::MAX_BITS;
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive, Zero};

use crate::Dyadic;

impl Dyadic {
    /// The day on which the number is born: |n| for an integer, else ⌊|x|⌋ + k + 1 for x = m/2^k.
    pub fn birthday(&self) -> BigUint {
        self.abs().ceil().into_parts().1 + self.exponent()
    }

    /// `player`'s option in the canonical form. An integer has none towards the far side from 0.
    pub fn option(&self, player: Player) -> Option<Dyadic> {
        let step = player.signed(Dyadic::ONE.halved(self.exponent()));
        (!self.is_integer() || self.sign() == step.sign()).then(|| self - &step)
    }

    /// The simplicity rule: the earliest-born number strictly between `low` and `high`, where
    /// `None` is no bound. There is no such number unless `low < high`.
    pub fn simplest_between(low: Option<&Dyadic>, high: Option<&Dyadic>) -> Option<Dyadic> {
        Dyadic::simplest_in(
            low.map_or(Bound::Unbounded, Bound::Excluded),
            high.map_or(Bound::Unbounded, Bound::Excluded),
        )
    }

    /// The earliest-born number in an interval, unless it is empty.
    pub fn simplest_in(low: Bound<&Dyadic>, high: Bound<&Dyadic>) -> Option<Dyadic> {
        let exponent = |bound: Bound<&Dyadic>| match bound {
            Bound::Included(x) | Bound::Excluded(x) => x.exponent(),
            Bound::Unbounded => 0,
        };
        // An interval that is not empty holds a point of the grid twice as fine as its ends.
        let exponent = exponent(low).max(exponent(high)) + 1;
        let grid_point = |bound: Bound<&Dyadic>, inwards: i8| match bound {
            Bound::Included(x) => Some(x.scaled(exponent)),
            Bound::Excluded(x) => Some(x.scaled(exponent) + inwards),
            Bound::Unbounded => None,
        };
        simplest_on_grid(grid_point(low, 1), grid_point(high, -1), exponent)
    }

    /// The ordinal sum x:y of two canonical numbers, whose signs are those of x and then those of y.
    ///
    /// # Errors
    /// A limit error if the answer would have too many digits, as `1:-2**40` would.
    pub fn ordinal_sum(&self, top: &Dyadic) -> Result<Dyadic> {
        if top.is_zero() || self.is_integer() && self.sign() != top.sign().reverse() {
            return Ok(self + top);
        }
        // From here each sign of the top is worth half the one before.
        let (size, n) = (top.abs(), top.abs().floor() + 1u8);
        let halvings = n.to_u64().filter(|&n| n <= MAX_BITS).ok_or_else(too_many_digits)?;
        let fraction = Dyadic::ONE + (size - Dyadic::from(n + 1u8)).halved(halvings);
        let step = fraction.halved(self.exponent());
        Ok(if top.sign().is_gt() { self + &step } else { self - &step })
    }
}

pub(crate) fn too_many_digits() -> Error {
    Error::limit(format!("a number may have at most {MAX_BITS} binary digits"))
}

/// The simplest of the numbers m/2^`exponent` with `low <= m <= high`.
pub(crate) fn simplest_on_grid(low: Option<BigInt>, high: Option<BigInt>, exponent: u64) -> Option<Dyadic> {
    match (low, high) {
        (Some(low), Some(high)) if low > high => None,
        (low, Some(high)) if high.is_negative() => {
            simplest_on_grid(Some(-high), low.map(|m| -m), exponent).map(|x| -x)
        }
        (Some(low), high) if low.is_positive() => {
            let below: BigInt = low - 1;
            let integer: BigInt = (&below >> exponent) + 1;
            Some(match high {
                // With no integer inside, keep the digits down to the first that tells the ends apart.
                Some(high) if &integer << exponent > high => {
                    let dropped = (&below ^ &high).bits() - 1;
                    Dyadic::new(high >> dropped, exponent - dropped)
                }
                _ => integer.into(),
            })
        }
        _ => Some(Dyadic::ZERO),
    }
}

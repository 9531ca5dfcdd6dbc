//! The nim product: ab = mex{a′b + ab′ + a′b′}, over all a′ < a and b′ < b.
//!
//! The nimbers below a Fermat power F = 2^2^k are a field. F times a smaller nimber is the ordinary
//! product, and F² = F + H, where H = F/2. So each operation on a₁F + a₀ comes down to the halves.

mod bytes;
mod kernel;
mod linear;
#[cfg(target_arch = "x86_64")]
mod polynomial;
mod word;
mod words;

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Sub, SubAssign};

use dicotic_base::{Budget, Error, Interrupted, Result};
use num_bigint::{BigInt, BigUint};
use num_traits::{CheckedDiv, Inv, One, Pow, Signed, Zero};
pub use word::Nimber64;

use crate::Nimber;

fn no_inverse() -> Error {
    Error::domain("division by zero: the nimber 0 has no inverse")
}

impl Nimber {
    /// The words, from the lowest, of the least field that holds the nimber and fills a word.
    fn words(&self) -> Vec<u64> {
        let mut words = self.size().to_u64_digits();
        words.resize(words.len().next_power_of_two(), 0);
        words
    }

    fn from_words(words: &[u64]) -> Nimber {
        Nimber::new(BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect()))
    }

    /// The nimber whose product with this one is 1, unless this is 0.
    pub fn inverse(&self) -> Option<Nimber> {
        let words = self.words();
        (!self.is_zero())
            .then(|| Nimber::from_words(&Budget::unlimited(|budget| words::inverse(&words, budget))))
    }

    /// The inverse, within a budget.
    ///
    /// # Errors
    /// For 0, or when the budget runs out.
    pub fn try_inverse(&self, budget: &Budget) -> Result<Nimber> {
        if self.is_zero() {
            return Err(no_inverse());
        }
        Ok(Nimber::from_words(&words::inverse(&self.words(), budget)?))
    }

    /// The product, within a budget. That of two nimbers of a million bits takes seconds.
    pub fn try_mul(&self, other: &Nimber, budget: &Budget) -> Result<Nimber, Interrupted> {
        Ok(match self.to_u64().zip(other.to_u64()) {
            Some((a, b)) => (Nimber64(a) * Nimber64(b)).into(),
            None => Nimber::from_words(&words::product(&self.words(), &other.words(), budget)?),
        })
    }

    /// The one nimber whose square is this.
    #[must_use]
    pub fn sqrt(&self) -> Nimber {
        Budget::unlimited(|budget| self.try_sqrt(budget))
    }

    /// The square root, within a budget.
    pub fn try_sqrt(&self, budget: &Budget) -> Result<Nimber, Interrupted> {
        words::sqrt(&self.words(), budget).map(|words| Nimber::from_words(&words))
    }

    /// The quotient.
    ///
    /// # Errors
    /// If `divisor` is 0.
    pub fn try_div(&self, divisor: &Nimber) -> Result<Nimber> {
        self.checked_div(divisor).ok_or_else(no_inverse)
    }

    /// The power, for an exponent of either sign.
    ///
    /// # Errors
    /// For a negative power of 0, or when the budget runs out.
    pub fn try_pow(&self, exponent: &BigInt, budget: &Budget) -> Result<Nimber> {
        let base = if exponent.is_negative() { self.try_inverse(budget)? } else { self.clone() };
        Ok(base.power(exponent.magnitude(), budget)?)
    }

    fn power(&self, exponent: &BigUint, budget: &Budget) -> Result<Nimber, Interrupted> {
        if self.is_zero() {
            return Ok(Nimber::from(u64::from(exponent.is_zero())));
        }
        // The order of each element divides the size of the field, less 1.
        let exponent = exponent % ((BigUint::one() << (64 * self.words().len())) - 1u8);
        (0..exponent.bits()).rev().try_fold(Nimber::STAR, |power, bit| {
            budget.check()?;
            let square = power.try_mul(&power, budget)?;
            if exponent.bit(bit) { square.try_mul(self, budget) } else { Ok(square) }
        })
    }
}

impl Mul for &Nimber {
    type Output = Nimber;
    fn mul(self, other: &Nimber) -> Nimber {
        match self.to_u64().zip(other.to_u64()) {
            Some((a, b)) => (Nimber64(a) * Nimber64(b)).into(),
            None => Budget::unlimited(|budget| self.try_mul(other, budget)),
        }
    }
}

impl Mul for Nimber {
    type Output = Nimber;
    fn mul(self, other: Nimber) -> Nimber {
        &self * &other
    }
}

impl Pow<&BigUint> for &Nimber {
    type Output = Nimber;
    fn pow(self, exponent: &BigUint) -> Nimber {
        Budget::unlimited(|budget| self.power(exponent, budget))
    }
}

impl Pow<u64> for Nimber {
    type Output = Nimber;
    fn pow(self, exponent: u64) -> Nimber {
        (&self).pow(&exponent.into())
    }
}

impl From<Nimber64> for Nimber {
    fn from(nimber: Nimber64) -> Nimber {
        nimber.0.into()
    }
}

/// The traits that follow from the sum, the product and the inverse.
macro_rules! field {
    ($type:ty) => {
        impl One for $type {
            fn one() -> $type {
                1u64.into()
            }
        }

        /// Panics for 0, as division does.
        impl Inv for $type {
            type Output = $type;
            fn inv(self) -> $type {
                self.inverse().expect("the nimber 0 has no inverse")
            }
        }

        /// Panics if the divisor is 0. [`CheckedDiv`] does not.
        impl Div for $type {
            type Output = $type;
            fn div(self, divisor: $type) -> $type {
                self.mul(divisor.inv())
            }
        }

        impl CheckedDiv for $type {
            fn checked_div(&self, divisor: &$type) -> Option<$type> {
                divisor.inverse().map(|inverse| inverse * self.to_owned())
            }
        }

        impl std::iter::Product for $type {
            fn product<I: Iterator<Item = $type>>(factors: I) -> $type {
                factors.fold(One::one(), Mul::mul)
            }
        }

        field!($type: AddAssign add_assign add, SubAssign sub_assign sub, MulAssign mul_assign mul, DivAssign div_assign div);
    };
    ($type:ty: $($trait:ident $assign:ident $operation:ident),*) => {$(
        impl $trait for $type {
            fn $assign(&mut self, other: $type) {
                *self = std::mem::take(self).$operation(other);
            }
        }
    )*};
}

field!(Nimber);
field!(Nimber64);

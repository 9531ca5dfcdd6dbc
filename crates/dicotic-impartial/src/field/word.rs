//! The field of the nimbers below 2⁶⁴.

use std::fmt;
use std::ops::{Add, BitXor, Mul, Neg, Sub};
use std::sync::LazyLock;

use num_traits::{Pow, Zero};

use super::bytes::BYTES;
use super::kernel::BEST;
use super::linear::Linear;

/// A nimber below 2⁶⁴, for hot loops. These are a field, so nothing overflows.
///
/// ```
/// # use dicotic_impartial::Nimber64;
/// let a = Nimber64(1 << 32);
/// assert_eq!(a * a, Nimber64(3 << 31));
/// assert_eq!(a / a, Nimber64(1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber64(pub u64);

impl Nimber64 {
    /// The nimber whose product with this one is 1, unless this is 0.
    #[inline]
    pub fn inverse(self) -> Option<Nimber64> {
        // A nimber times its conjugate lies in the field of half the width.
        let (product, bytes) = (BEST.product, &*BYTES);
        let conjugate_64 = self.0 ^ self.0 >> 32;
        let norm = product(self.0, conjugate_64);
        let conjugate_32 = norm ^ norm >> 16;
        let norm = product(norm, conjugate_32);
        let conjugate_16 = norm ^ norm >> 8;
        let inverse = bytes.inverses[usize::from(bytes.product_16(norm, conjugate_16) as u8)];
        let inverse =
            product(product(conjugate_64, conjugate_32), bytes.product_16(conjugate_16, inverse.into()));
        (self.0 != 0).then_some(Nimber64(inverse))
    }

    /// The one nimber whose square is this.
    #[must_use]
    pub fn sqrt(self) -> Nimber64 {
        // The root is linear, and 64 squarings lead back to the start.
        static ROOT: LazyLock<Linear> =
            LazyLock::new(|| Linear::new(|bit| Nimber64(1 << bit).pow(1 << 63).0));
        Nimber64(ROOT.apply(self.0))
    }

    /// Multiplies each of `products` by the factor in the same place, several at a time where the
    /// processor can.
    ///
    /// # Panics
    /// If the lengths differ.
    pub fn multiply_each(products: &mut [Nimber64], factors: &[Nimber64]) {
        assert_eq!(products.len(), factors.len(), "each product needs one factor");
        let done = (BEST.eights)(products, factors);
        products[done..].iter_mut().zip(&factors[done..]).for_each(|(product, &factor)| *product *= factor);
    }
}

impl Add for Nimber64 {
    type Output = Nimber64;
    #[inline]
    fn add(self, other: Nimber64) -> Nimber64 {
        Nimber64(self.0.bitxor(other.0))
    }
}

impl Sub for Nimber64 {
    type Output = Nimber64;
    #[inline]
    fn sub(self, other: Nimber64) -> Nimber64 {
        self.add(other)
    }
}

impl Neg for Nimber64 {
    type Output = Nimber64;
    fn neg(self) -> Nimber64 {
        self
    }
}

impl Mul for Nimber64 {
    type Output = Nimber64;
    #[inline]
    fn mul(self, other: Nimber64) -> Nimber64 {
        Nimber64((BEST.product)(self.0, other.0))
    }
}

impl Pow<u64> for Nimber64 {
    type Output = Nimber64;
    fn pow(self, exponent: u64) -> Nimber64 {
        let bits = (0..u64::BITS - exponent.leading_zeros()).rev();
        bits.fold(
            Nimber64(1),
            |power, bit| if exponent >> bit & 1 == 1 { power * power * self } else { power * power },
        )
    }
}

impl Zero for Nimber64 {
    fn zero() -> Nimber64 {
        Nimber64(0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

impl std::iter::Sum for Nimber64 {
    fn sum<I: Iterator<Item = Nimber64>>(terms: I) -> Nimber64 {
        terms.fold(Nimber64(0), Add::add)
    }
}

impl From<u64> for Nimber64 {
    fn from(size: u64) -> Nimber64 {
        Nimber64(size)
    }
}

impl fmt::Display for Nimber64 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::Nimber::from(self.0).fmt(f)
    }
}

//! The nimber *n = {0, *, …, *(n−1)}, the value of a Nim heap of n beans.

use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

use dicotic_base::{Budget, Error, Result};
use dicotic_notation::{ExprKind, Style, parse};
use dicotic_surreal::Rational;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use serde::{Deserialize, Serialize};

/// A nimber of any size. Addition is exclusive or, so each is its own negative.
///
/// [`Ord`] is the order of heap sizes, which [`mex`] uses. As games, distinct nimbers are confused.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Nimber(Heap);

/// `Big` never holds a value that `Small` can, so the derived order is the numeric one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Heap {
    Small(u64),
    Big(Box<BigUint>),
}

impl Default for Heap {
    fn default() -> Heap {
        Heap::Small(0)
    }
}

/// The minimum excludant: the least nimber that is not among `nimbers`.
pub fn mex(nimbers: impl IntoIterator<Item = Nimber>) -> Nimber {
    let mut heaps: Vec<u64> = nimbers.into_iter().filter_map(|nimber| nimber.to_u64()).collect();
    Nimber::from(dicotic_base::mex(&mut heaps))
}

impl Nimber {
    /// The nimber 0.
    pub const ZERO: Nimber = Nimber(Heap::Small(0));
    /// The nimber *.
    pub const STAR: Nimber = Nimber(Heap::Small(1));

    /// The nimber of a heap of `size` beans.
    pub fn new(size: BigUint) -> Nimber {
        Nimber(size.to_u64().map_or_else(|| Heap::Big(Box::new(size)), Heap::Small))
    }

    /// The n of *n.
    pub fn size(&self) -> BigUint {
        match &self.0 {
            Heap::Small(small) => (*small).into(),
            Heap::Big(big) => big.as_ref().clone(),
        }
    }

    /// The n of *n, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        match self.0 {
            Heap::Small(small) => Some(small),
            Heap::Big(_) => None,
        }
    }

    /// The nimber as `style` writes it: `0`, `*`, `*2`, ….
    pub fn to_text(&self, style: Style) -> String {
        match self.0 {
            Heap::Small(0) => "0".to_owned(),
            Heap::Small(1) => style.star().to_owned(),
            _ => format!("{}{}", style.star(), self.size()),
        }
    }
}

impl Add for &Nimber {
    type Output = Nimber;
    fn add(self, other: &Nimber) -> Nimber {
        match (&self.0, &other.0) {
            (Heap::Small(a), Heap::Small(b)) => Nimber::from(a ^ b),
            _ => Nimber::new(self.size() ^ other.size()),
        }
    }
}

impl Add for Nimber {
    type Output = Nimber;
    fn add(self, other: Nimber) -> Nimber {
        &self + &other
    }
}

impl Sub for Nimber {
    type Output = Nimber;
    fn sub(self, other: Nimber) -> Nimber {
        self.add(other)
    }
}

impl Neg for Nimber {
    type Output = Nimber;
    fn neg(self) -> Nimber {
        self
    }
}

impl std::iter::Sum for Nimber {
    fn sum<I: Iterator<Item = Nimber>>(terms: I) -> Nimber {
        terms.fold(Nimber::ZERO, Add::add)
    }
}

impl Zero for Nimber {
    fn zero() -> Nimber {
        Nimber::ZERO
    }

    fn is_zero(&self) -> bool {
        *self == Nimber::ZERO
    }
}

impl From<u64> for Nimber {
    fn from(size: u64) -> Nimber {
        Nimber(Heap::Small(size))
    }
}

/// The nimber *n, for a whole number n that is not negative.
impl TryFrom<&Rational> for Nimber {
    type Error = Error;
    fn try_from(n: &Rational) -> Result<Nimber> {
        let size = n.to_integer().and_then(|n| n.to_biguint());
        size.map(Nimber::new).ok_or_else(|| Error::domain("a nimber *n needs a whole number n >= 0"))
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(Style::Ascii))
    }
}

impl fmt::Debug for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `*`, `*5` or `∗₅`, or the bare heap size `5`.
impl FromStr for Nimber {
    type Err = Error;
    fn from_str(text: &str) -> Result<Nimber> {
        let expr = parse(text)?.expr;
        let size = if let ExprKind::Nimber(size) = &expr.kind { size } else { &expr };
        let size =
            Rational::evaluate(size, &Budget::new())?.ok_or_else(|| Error::domain("expected a nimber"));
        size.and_then(|size| Nimber::try_from(&size)).map_err(|error| error.at(expr.span.clone()))
    }
}

impl TryFrom<String> for Nimber {
    type Error = Error;
    fn try_from(text: String) -> Result<Nimber> {
        text.parse()
    }
}

impl From<Nimber> for String {
    fn from(nimber: Nimber) -> String {
        nimber.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_the_mex_of_its_options() {
        let sum = |a: u64, b: u64| Nimber::from(a) + Nimber::from(b);
        for (a, b) in (0..20).flat_map(|a| (0..20).map(move |b| (a, b))) {
            assert_eq!(sum(a, b), mex((0..a).map(|x| sum(x, b)).chain((0..b).map(|y| sum(a, y)))));
        }
    }

    #[test]
    fn sums_cross_the_word_boundary() {
        let big: Nimber = "*(2**64+5)".parse().unwrap();
        assert_eq!(big.to_string(), "*18446744073709551621");
        assert_eq!(&big + &"*(2**64)".parse().unwrap(), Nimber::from(5));
        assert!(big > Nimber::from(u64::MAX));
    }
}

//! Dyadic rationals m/2^k, and their arithmetic.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::str::FromStr;

use dicotic_base::{Error, Result};
use dicotic_notation::Style;
use dicotic_notation::working::{Formula, ToFormula};
use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, ToPrimitive, Zero};
use serde::{Deserialize, Serialize};

use crate::Rational;

/// A rational number m/2^k of any size. It allocates only when m outgrows 64 bits.
///
/// ```
/// use dicotic_surreal::Dyadic;
///
/// let x = Dyadic::new(6, 3);
/// assert_eq!(x.to_string(), "3/4");
/// assert_eq!((&x * &x - Dyadic::from(1)).to_string(), "-7/16");
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Dyadic {
    /// Odd, unless the exponent is 0.
    numerator: Numerator,
    exponent: u64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Numerator {
    Small(i64),
    /// Never a value that `Small` can hold.
    Big(Box<BigInt>),
}

impl Dyadic {
    /// The number 0.
    pub const ZERO: Dyadic = Dyadic { numerator: Numerator::Small(0), exponent: 0 };
    /// The number 1.
    pub const ONE: Dyadic = Dyadic { numerator: Numerator::Small(1), exponent: 0 };

    /// `numerator / 2^exponent`, in lowest terms.
    pub fn new(numerator: impl Into<BigInt>, exponent: u64) -> Dyadic {
        let numerator: BigInt = numerator.into();
        let twos = numerator.trailing_zeros().map_or(exponent, |twos| twos.min(exponent));
        let numerator = numerator >> twos;
        let numerator =
            numerator.to_i64().map_or_else(|| Numerator::Big(Box::new(numerator)), Numerator::Small);
        Dyadic { numerator, exponent: exponent - twos }
    }

    fn from_wide(numerator: i128, exponent: u64) -> Dyadic {
        if numerator == 0 {
            return Dyadic::ZERO;
        }
        let twos = exponent.min(numerator.trailing_zeros().into());
        match i64::try_from(numerator >> twos) {
            Ok(small) => Dyadic { numerator: Numerator::Small(small), exponent: exponent - twos },
            Err(_) => Dyadic::new(numerator, exponent),
        }
    }

    fn big(&self) -> Cow<'_, BigInt> {
        match &self.numerator {
            Numerator::Small(small) => Cow::Owned((*small).into()),
            Numerator::Big(big) => Cow::Borrowed(big),
        }
    }

    /// The m of m/2^k in lowest terms.
    pub fn numerator(&self) -> BigInt {
        self.big().into_owned()
    }

    /// The k of m/2^k in lowest terms.
    pub fn exponent(&self) -> u64 {
        self.exponent
    }

    /// The 2^k of m/2^k in lowest terms.
    pub fn denominator(&self) -> BigUint {
        BigUint::one() << self.exponent
    }

    /// Whether the denominator is 1.
    pub fn is_integer(&self) -> bool {
        self.exponent == 0
    }

    /// How the number stands to 0.
    pub fn sign(&self) -> Ordering {
        match &self.numerator {
            Numerator::Small(small) => small.cmp(&0),
            Numerator::Big(big) => big.as_ref().cmp(&BigInt::ZERO),
        }
    }

    /// The absolute value.
    #[must_use]
    pub fn abs(&self) -> Dyadic {
        if self.sign().is_lt() { -self } else { self.clone() }
    }

    /// The greatest integer that is not above the number.
    pub fn floor(&self) -> BigInt {
        self.big().as_ref() >> self.exponent
    }

    /// The least integer that is not below the number.
    pub fn ceil(&self) -> BigInt {
        self.floor() + u8::from(!self.is_integer())
    }

    /// The number divided by 2^`times`.
    #[must_use]
    pub fn halved(&self, times: u64) -> Dyadic {
        match self.numerator {
            Numerator::Small(small) => Dyadic::from_wide(small.into(), self.exponent + times),
            Numerator::Big(_) => Dyadic::new(self.numerator(), self.exponent + times),
        }
    }

    /// The floor of the number times 2^`places`, if it fits.
    pub fn to_fixed_point(&self, places: u32) -> Option<i64> {
        let places = u64::from(places);
        match (&self.numerator, self.exponent.checked_sub(places)) {
            (Numerator::Small(small), Some(excess)) => Some(small >> excess.min(63)),
            (Numerator::Big(big), Some(excess)) => (big.as_ref() >> excess).to_i64(),
            (_, None) => i64::try_from(self.widened(places)?).ok(),
        }
    }

    /// A float near the number, for drawing. It is infinite if the number is too large.
    pub fn to_f64(&self) -> f64 {
        let excess = self.big().bits().saturating_sub(64);
        let leading = (self.big().as_ref() >> excess).to_f64().unwrap_or(f64::NAN);
        leading * (excess as f64 - self.exponent as f64).exp2()
    }

    /// The numerator over 2^`exponent`, if two such can be added without overflow.
    #[inline]
    fn widened(&self, exponent: u64) -> Option<i128> {
        match (&self.numerator, exponent - self.exponent) {
            (Numerator::Small(small), shift @ 0..63) => Some(i128::from(*small) << shift),
            _ => None,
        }
    }

    /// The numerator over 2^`exponent`, which is at least the number's own.
    pub(crate) fn scaled(&self, exponent: u64) -> BigInt {
        self.big().as_ref() << (exponent - self.exponent)
    }

    /// The number as `style` writes it.
    pub fn to_text(&self, style: Style) -> String {
        style.fraction(
            self.sign().is_lt(),
            self.big().abs(),
            (!self.is_integer()).then(|| self.denominator()),
        )
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;
    fn add(self, other: &Dyadic) -> Dyadic {
        let exponent = self.exponent.max(other.exponent);
        match (self.widened(exponent), other.widened(exponent)) {
            (Some(a), Some(b)) => Dyadic::from_wide(a + b, exponent),
            _ => Dyadic::new(self.scaled(exponent) + other.scaled(exponent), exponent),
        }
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;
    fn sub(self, other: &Dyadic) -> Dyadic {
        self + &-other
    }
}

impl Mul for &Dyadic {
    type Output = Dyadic;
    fn mul(self, other: &Dyadic) -> Dyadic {
        let exponents = [self.exponent, other.exponent].iter().sum();
        match (&self.numerator, &other.numerator) {
            (&Numerator::Small(a), &Numerator::Small(b)) => {
                Dyadic::from_wide(i128::from(a) * i128::from(b), exponents)
            }
            _ => Dyadic::new(self.big().as_ref() * other.big().as_ref(), exponents),
        }
    }
}

macro_rules! by_value {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Dyadic {
            type Output = Dyadic;
            fn $method(self, other: Dyadic) -> Dyadic {
                (&self).$method(&other)
            }
        }
    )*};
}
by_value!(Add add, Sub sub, Mul mul);

impl Neg for &Dyadic {
    type Output = Dyadic;
    fn neg(self) -> Dyadic {
        match &self.numerator {
            Numerator::Small(small) => Dyadic::from_wide(-i128::from(*small), self.exponent),
            Numerator::Big(big) => Dyadic::new(-big.as_ref(), self.exponent),
        }
    }
}

impl Neg for Dyadic {
    type Output = Dyadic;
    fn neg(self) -> Dyadic {
        -&self
    }
}

impl std::iter::Sum for Dyadic {
    fn sum<I: Iterator<Item = Dyadic>>(terms: I) -> Dyadic {
        terms.fold(Dyadic::ZERO, Add::add)
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Dyadic) -> Ordering {
        let exponent = self.exponent.max(other.exponent);
        match (self.widened(exponent), other.widened(exponent)) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.scaled(exponent).cmp(&other.scaled(exponent)),
        }
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Dyadic) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Default for Dyadic {
    fn default() -> Dyadic {
        Dyadic::ZERO
    }
}

impl Zero for Dyadic {
    fn zero() -> Dyadic {
        Dyadic::ZERO
    }

    fn is_zero(&self) -> bool {
        self.sign().is_eq()
    }
}

impl One for Dyadic {
    fn one() -> Dyadic {
        Dyadic::ONE
    }
}

impl From<i64> for Dyadic {
    fn from(n: i64) -> Dyadic {
        Dyadic { numerator: Numerator::Small(n), exponent: 0 }
    }
}

impl From<BigInt> for Dyadic {
    fn from(n: BigInt) -> Dyadic {
        Dyadic::new(n, 0)
    }
}

impl ToFormula for Dyadic {
    fn to_formula(&self) -> Formula {
        let x = self.clone();
        Formula::value(move |style, _| Ok(x.to_text(style)))
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(Style::Ascii))
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads arithmetic on numbers, such as `-3/4`, `0.75` or `5/2**6`.
impl FromStr for Dyadic {
    type Err = Error;
    fn from_str(text: &str) -> Result<Dyadic> {
        Dyadic::try_from(&text.parse::<Rational>()?)
    }
}

impl TryFrom<String> for Dyadic {
    type Error = Error;
    fn try_from(text: String) -> Result<Dyadic> {
        text.parse()
    }
}

impl From<Dyadic> for String {
    fn from(x: Dyadic) -> String {
        x.to_string()
    }
}

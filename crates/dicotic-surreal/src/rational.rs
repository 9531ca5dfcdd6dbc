//! Fractions of any denominator, with arithmetic that obeys a budget and a limit on size.

use std::fmt;
use std::ops::{Bound, Neg};
use std::str::FromStr;

use dicotic_base::{Budget, Error, Result, deep, integer};
use dicotic_notation::{Expr, ExprKind, MAX_BITS, Operator, Style, parse};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::Dyadic;
use crate::simplicity::{simplest_on_grid, too_many_digits};

/// A fraction in lowest terms.
///
/// Its arithmetic is for numbers that users type: a result past [`MAX_BITS`] binary digits is
/// refused before it is computed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rational(BigRational);

impl Rational {
    pub(crate) fn reduced(numerator: BigInt, denominator: BigInt, budget: &Budget) -> Result<Rational> {
        if numerator.bits().max(denominator.bits()) > 1 << 14 {
            budget.poll()?;
        }
        if denominator.is_zero() {
            return Err(Error::domain("division by zero"));
        }
        if denominator.is_one() {
            return Rational::from(numerator).within_limit();
        }
        if numerator.is_zero() {
            return Ok(Rational(BigRational::zero()));
        }
        let common = integer::gcd(numerator.magnitude(), denominator.magnitude(), budget)?;
        let twos = common.trailing_zeros().unwrap_or(0);
        let odd = BigInt::from_biguint(denominator.sign(), common >> twos);
        Rational(BigRational::new_raw((numerator >> twos) / &odd, (denominator >> twos) / &odd))
            .within_limit()
    }

    /// The numerator and the denominator, if they are so small that two of their products add up within a word.
    fn small(&self) -> Option<(i64, i64)> {
        let small = |n: &BigInt| n.to_i32().filter(|&n| n != i32::MIN).map(i64::from);
        small(self.0.numer()).zip(small(self.0.denom()))
    }

    /// For a denominator that is not 0.
    fn of_words(numerator: i64, denominator: i64) -> Rational {
        let common = numerator.gcd(&denominator) * denominator.signum();
        Rational::in_lowest_terms((numerator / common).into(), (denominator / common).into())
    }

    /// For a positive denominator that is coprime to the numerator.
    pub(crate) fn in_lowest_terms(numerator: BigInt, denominator: BigInt) -> Rational {
        Rational(BigRational::new_raw(numerator, denominator))
    }

    fn within_limit(self) -> Result<Rational> {
        if self.bits() > MAX_BITS { Err(too_many_digits()) } else { Ok(self) }
    }

    fn bits(&self) -> u64 {
        self.0.numer().bits().max(self.0.denom().bits())
    }

    /// The numerator, which has the number's sign.
    pub fn numerator(&self) -> &BigInt {
        self.0.numer()
    }

    /// The denominator, which is positive.
    pub fn denominator(&self) -> &BigInt {
        self.0.denom()
    }

    /// How the number compares with 0.
    pub fn sign(&self) -> std::cmp::Ordering {
        self.0.numer().cmp(&BigInt::ZERO)
    }

    pub(crate) fn integer(n: impl Into<BigInt>) -> Rational {
        n.into().into()
    }

    /// The greatest integer that is at most the number, and what is left.
    pub(crate) fn split(&self) -> (BigInt, Rational) {
        let (floor, rest) = self.0.numer().div_mod_floor(self.0.denom());
        (floor, Rational(BigRational::new_raw(rest, self.0.denom().clone())))
    }

    /// The n-th root, if it is rational.
    pub(crate) fn root(&self, n: u32, budget: &Budget) -> Result<Option<Rational>> {
        if n.is_even() && self.0.is_negative() {
            return Ok(None);
        }
        let exact_root = |x: &BigInt| {
            let root = BigInt::from_biguint(x.sign(), integer::root(x.magnitude(), n, budget)?);
            Ok::<_, Error>((root.pow(n) == *x).then_some(root))
        };
        let roots = exact_root(self.0.numer())?.zip(exact_root(self.0.denom())?);
        Ok(roots.map(|(numerator, denominator)| Rational(BigRational::new_raw(numerator, denominator))))
    }

    /// The number, if it is an integer.
    pub fn to_integer(&self) -> Option<&BigInt> {
        self.0.is_integer().then(|| self.0.numer())
    }

    /// The number, if its denominator is a power of two.
    pub fn to_dyadic(&self) -> Option<Dyadic> {
        let exponent = self.0.denom().bits() - 1;
        (self.0.denom().trailing_zeros() == Some(exponent))
            .then(|| Dyadic::new(self.0.numer().clone(), exponent))
    }

    /// The sum.
    pub fn try_add(&self, other: &Rational, budget: &Budget) -> Result<Rational> {
        if let Some(((a, b), (c, d))) = self.small().zip(other.small()) {
            return Ok(Rational::of_words(a * d + c * b, b * d));
        }
        let (a, b) = (&self.0, &other.0);
        if a.denom() == b.denom() {
            return Rational::reduced(a.numer() + b.numer(), a.denom().clone(), budget);
        }
        Rational::reduced(a.numer() * b.denom() + b.numer() * a.denom(), a.denom() * b.denom(), budget)
    }

    /// The product.
    pub fn try_mul(&self, other: &Rational, budget: &Budget) -> Result<Rational> {
        if let Some(((a, b), (c, d))) = self.small().zip(other.small()) {
            return Ok(Rational::of_words(a * c, b * d));
        }
        Rational::reduced(self.0.numer() * other.0.numer(), self.0.denom() * other.0.denom(), budget)
    }

    /// The quotient, unless `other` is 0.
    pub fn try_div(&self, other: &Rational, budget: &Budget) -> Result<Rational> {
        if let Some(((a, b), (c, d))) = self.small().zip(other.small().filter(|divisor| divisor.0 != 0)) {
            return Ok(Rational::of_words(a * d, b * c));
        }
        Rational::reduced(self.0.numer() * other.0.denom(), self.0.denom() * other.0.numer(), budget)
    }

    /// The power, for an integer exponent.
    pub fn try_pow(&self, exponent: &Rational, budget: &Budget) -> Result<Rational> {
        let n = exponent.to_integer().ok_or_else(|| Error::domain("an exponent must be an integer"))?;
        if n.is_negative() {
            return Rational::from(BigInt::one()).try_div(self, budget)?.try_pow(&-exponent, budget);
        }
        let n = match self.bits() - 1 {
            // The powers of 0, 1 and -1 repeat.
            0 if !n.is_zero() => 2 - u32::from(n.is_odd()),
            bits => n.to_u32().filter(|&n| u64::from(n) * bits < MAX_BITS).ok_or_else(too_many_digits)?,
        };
        Rational(BigRational::new_raw(self.0.numer().pow(n), self.0.denom().pow(n))).within_limit()
    }

    /// The earliest-born number in an interval, unless that is empty or a single fraction that is not dyadic.
    pub fn simplest_in(low: Bound<&Rational>, high: Bound<&Rational>) -> Option<Dyadic> {
        let bits = |bound: Bound<&Rational>| {
            if let Bound::Included(x) | Bound::Excluded(x) = bound { x.0.denom().bits() } else { 0 }
        };
        // Distinct fractions differ by at least one over the product of their denominators.
        let exponent = bits(low) + bits(high) + 1;
        let first = |bound: Bound<&Rational>, sign: i8| match bound {
            Bound::Included(x) => Some(((x.0.numer() * sign) << exponent).div_ceil(x.0.denom()) * sign),
            Bound::Excluded(x) => {
                Some((((x.0.numer() * sign) << exponent).div_floor(x.0.denom()) + 1) * sign)
            }
            Bound::Unbounded => None,
        };
        simplest_on_grid(first(low, 1), first(high, -1), exponent)
    }

    /// The value of `expr`, if it is arithmetic on numerals and nothing else.
    pub fn evaluate(expr: &Expr, budget: &Budget) -> Result<Option<Rational>> {
        let value = || match &expr.kind {
            ExprKind::Integer(n) => Ok(Some(n.clone().into())),
            ExprKind::Negative(x) => Ok(Rational::evaluate(x, budget)?.map(|x| -&x)),
            ExprKind::Call { name, arguments, .. } if name == "canonical" && arguments.len() == 1 => {
                Rational::evaluate(&arguments[0], budget)
            }
            ExprKind::Binary(operator, x, y) => {
                let Some(x) = Rational::evaluate(x, budget)? else { return Ok(None) };
                let Some(y) = Rational::evaluate(y, budget)? else { return Ok(None) };
                match operator {
                    Operator::Add => x.try_add(&y, budget).map(Some),
                    Operator::Subtract => x.try_add(&-&y, budget).map(Some),
                    Operator::Multiply => x.try_mul(&y, budget).map(Some),
                    Operator::Divide => x.try_div(&y, budget).map(Some),
                    Operator::Power => x.try_pow(&y, budget).map(Some),
                    _ => Ok(None),
                }
            }
            _ => Ok(None),
        };
        budget.check()?;
        deep(value).map_err(|error| error.at(expr.span.clone()))
    }

    /// The number as `style` writes it.
    pub fn to_text(&self, style: Style) -> String {
        style.fraction(
            self.0.is_negative(),
            self.0.numer().abs(),
            (!self.0.is_integer()).then(|| self.0.denom()),
        )
    }
}

impl Ord for Rational {
    // The library compares by continued fractions, which recurses once for each term.
    fn cmp(&self, other: &Rational) -> std::cmp::Ordering {
        if let Some(((a, b), (c, d))) = self.small().zip(other.small()) {
            return (a * d).cmp(&(c * b));
        }
        if self.0.denom() == other.0.denom() {
            return self.0.numer().cmp(other.0.numer());
        }
        (self.0.numer() * other.0.denom()).cmp(&(other.0.numer() * self.0.denom()))
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Rational) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for &Rational {
    type Output = Rational;
    fn neg(self) -> Rational {
        Rational(-&self.0)
    }
}

impl From<BigInt> for Rational {
    fn from(n: BigInt) -> Rational {
        Rational(BigRational::from_integer(n))
    }
}

impl From<&Dyadic> for Rational {
    fn from(x: &Dyadic) -> Rational {
        Rational(BigRational::new_raw(x.numerator(), x.denominator().into()))
    }
}

impl TryFrom<&Rational> for Dyadic {
    type Error = Error;
    fn try_from(x: &Rational) -> Result<Dyadic> {
        x.to_dyadic().ok_or_else(|| {
            let name = if x.bits() < 200 { x.to_string() } else { "this number".to_owned() };
            Error::domain(format!("{name} is not a short game, because its denominator is not a power of 2"))
        })
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(Style::Ascii))
    }
}

impl FromStr for Rational {
    type Err = Error;
    fn from_str(text: &str) -> Result<Rational> {
        let expr = parse(text)?.expr;
        Rational::evaluate(&expr, &Budget::new())?
            .ok_or_else(|| Error::domain("expected a number").at(expr.span.clone()))
    }
}

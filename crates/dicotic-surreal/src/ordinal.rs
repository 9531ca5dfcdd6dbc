//! The ordinals below ε₀, in Cantor normal form: sums of ω^e·n with decreasing ordinals e.

use std::fmt;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Result};
use dicotic_notation::Style;
use num_bigint::BigUint;

use crate::normal_form::NormalForm;
use crate::{Rational, Surreal};

/// An ordinal below ε₀.
///
/// It has two arithmetics. The *ordinal* one is that of order types, in which 1 + ω = ω. The
/// *natural* one is that of surreal numbers, which commutes. Text is read with the natural one.
/// The limits on size are those of a [`Surreal`].
///
/// ```
/// # use dicotic_base::Budget;
/// # use dicotic_surreal::Ordinal;
/// let (two, omega, budget) = (Ordinal::from(2), Ordinal::omega(), Budget::new());
/// assert_eq!(two.ordinal_mul(&omega, &budget)?, omega);
/// assert_eq!(two.natural_mul(&omega, &budget)?.to_string(), "omega*2");
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ordinal(pub(crate) NormalForm);

fn is_ordinal(form: &NormalForm) -> bool {
    form.terms().iter().all(|(e, r)| r.sign().is_gt() && r.to_integer().is_some() && is_ordinal(e))
}

impl Ordinal {
    /// The ordinal 0.
    pub const ZERO: Ordinal = Ordinal(NormalForm::ZERO);

    /// The first infinite ordinal.
    pub fn omega() -> Ordinal {
        Ordinal(NormalForm::omega())
    }

    /// A finite ordinal.
    pub fn finite(n: BigUint) -> Ordinal {
        Ordinal(NormalForm::constant(Rational::integer(n)))
    }

    /// The natural sum of ω^e·n over pairs (e, n) in any order.
    pub fn from_terms(
        terms: impl IntoIterator<Item = (Ordinal, BigUint)>,
        budget: &Budget,
    ) -> Result<Ordinal> {
        NormalForm::collect(terms.into_iter().map(|(e, n)| Ok((e.0, Rational::integer(n)))), budget)
            .map(Ordinal)
    }

    /// The exponents and the coefficients of the Cantor normal form, from the greatest.
    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (Ordinal, &BigUint)> + ExactSizeIterator + Clone {
        self.0.terms().iter().map(|(e, n)| (Ordinal(e.clone()), n.numerator().magnitude()))
    }

    /// The ordinal, if it is finite.
    pub fn to_finite(&self) -> Option<BigUint> {
        self.0.to_rational().map(|n| n.numerator().magnitude().clone())
    }

    /// How deeply exponents nest: 0 for 0, 1 for the other finite ordinals, 2 for the others below ω^ω, and so on.
    pub fn height(&self) -> usize {
        self.0.height()
    }

    /// ω to this power.
    pub(crate) fn exponential(&self) -> Result<Ordinal> {
        NormalForm::new([(self.0.clone(), Rational::integer(1))]).map(Ordinal)
    }

    /// The natural sum, which adds coefficients.
    pub fn natural_add(&self, other: &Ordinal, budget: &Budget) -> Result<Ordinal> {
        self.0.add(&other.0, budget).map(Ordinal)
    }

    /// The natural product, which multiplies as polynomials do.
    pub fn natural_mul(&self, other: &Ordinal, budget: &Budget) -> Result<Ordinal> {
        self.0.mul(&other.0, budget).map(Ordinal)
    }

    /// The order type of this followed by `other`, which absorbs the terms below its first.
    pub fn ordinal_add(&self, other: &Ordinal, budget: &Budget) -> Result<Ordinal> {
        let kept =
            self.0.terms().partition_point(|(e, _)| other.0.terms().first().is_none_or(|(f, _)| e >= f));
        NormalForm::part(&self.0.terms()[..kept]).add(&other.0, budget).map(Ordinal)
    }

    /// What must be added to `start` to give this ordinal, which is no smaller.
    pub(crate) fn after(&self, start: &Ordinal, budget: &Budget) -> Result<Ordinal> {
        let (own, other) = (self.0.terms(), start.0.terms());
        let shared = own.iter().zip(other).take_while(|(a, b)| a == b).count();
        let alike = own.get(shared).zip(other.get(shared)).is_some_and(|(a, b)| a.0 == b.0);
        self.0.sub(&NormalForm::part(&other[..shared + usize::from(alike)]), budget).map(Ordinal)
    }

    /// The order type of `other` copies of this.
    pub fn ordinal_mul(&self, other: &Ordinal, budget: &Budget) -> Result<Ordinal> {
        let Some((leading, count)) = self.terms().next() else { return Ok(Ordinal::ZERO) };
        let mut terms = Vec::new();
        for (exponent, n) in other.terms() {
            if exponent == Ordinal::ZERO {
                terms.push((leading.clone(), count * n));
                terms.extend(self.terms().skip(1).map(|(e, n)| (e, n.clone())));
            } else {
                terms.push((leading.ordinal_add(&exponent, budget)?, n.clone()));
            }
        }
        Ordinal::from_terms(terms, budget)
    }

    /// The ordinal power.
    pub fn ordinal_pow(&self, exponent: &Ordinal, budget: &Budget) -> Result<Ordinal> {
        let (one, finite_part) = (Ordinal::from(1), exponent.0.coefficient(&NormalForm::ZERO));
        if *self <= one {
            return Ok(if *exponent == Ordinal::ZERO { one } else { self.clone() });
        }
        let (limit, n) = (
            Ordinal(exponent.0.sub(&NormalForm::constant(finite_part.clone()), budget)?),
            finite_part.numerator().magnitude(),
        );
        let (logarithm, rest) = if self.height() == 1 {
            // A finite base to the power ω is ω, so the exponent is divided by ω.
            let lowered = limit.terms().map(|(e, n)| Ok((e.after(&one, budget)?, n.clone())));
            (
                Ordinal::from_terms(lowered.collect::<Result<Vec<_>>>()?, budget)?,
                Ordinal(self.0.pow(n, budget)?),
            )
        } else {
            let step = |power: Ordinal, bit| {
                let square = power.ordinal_mul(&power, budget)?;
                if n.bit(bit) { square.ordinal_mul(self, budget) } else { Ok(square) }
            };
            (
                Ordinal(self.0.terms()[0].0.clone()).ordinal_mul(&limit, budget)?,
                (0..n.bits()).rev().try_fold(one, step)?,
            )
        };
        logarithm.exponential()?.ordinal_mul(&rest, budget)
    }

    /// The ordinal as `style` writes it.
    pub fn to_text(&self, style: Style) -> String {
        self.0.to_text(style)
    }
}

impl From<u64> for Ordinal {
    fn from(n: u64) -> Ordinal {
        Ordinal::finite(n.into())
    }
}

impl TryFrom<&Surreal> for Ordinal {
    type Error = Error;
    fn try_from(x: &Surreal) -> Result<Ordinal> {
        let form = x.normal_form().filter(|form| is_ordinal(form));
        form.cloned().map(Ordinal).ok_or_else(|| Error::domain(format!("{} is not an ordinal", x.name())))
    }
}

impl fmt::Display for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(Style::Ascii))
    }
}

impl fmt::Debug for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Ordinal {
    type Err = Error;
    fn from_str(text: &str) -> Result<Ordinal> {
        Ordinal::try_from(&text.parse::<Surreal>()?)
    }
}

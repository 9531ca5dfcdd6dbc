//! The ordered field of finite normal forms and their quotients.

mod cut;
mod dots;
mod simplest;
mod text;

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use dicotic_base::{Budget, Error, Result};
pub use dots::Continuation;
use num_traits::{Signed, ToPrimitive};

use crate::normal_form::{NormalForm, Term, check_size, ratio, weight};
use crate::{Dyadic, Ordinal, Rational};

/// A surreal number that is a finite sum of terms ω^e·r, or a quotient of two such sums. Each r is
/// rational, and each e is such a sum.
///
/// A sum may have a million terms, counting those in exponents and each 64 bits of a coefficient.
/// Exponents may nest 500 deep. The
/// methods that take a budget refuse what is past that, or outside the field. The operators panic
/// instead.
///
/// ```
/// # use dicotic_surreal::Surreal;
/// let (omega, one) = (Surreal::omega(), Surreal::from(1));
/// assert_eq!((&one / &(&omega - &one) - &one / &omega).to_string(), "1/omega/(omega-1)");
/// assert!("omega^(1/omega)".parse::<Surreal>()? > Surreal::from(1_000_000));
/// assert!("sqrt(2)".parse::<Surreal>().is_err());
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Surreal {
    numerator: NormalForm,
    /// Prime to the numerator, with leading coefficient 1 and least exponent 0.
    denominator: NormalForm,
}

fn outside(what: String) -> Error {
    Error::domain(format!("{what} lies outside the field of finite normal forms with rational coefficients"))
}

impl Surreal {
    /// ω = {0, 1, 2, … | }.
    pub fn omega() -> Surreal {
        Surreal::of(NormalForm::omega())
    }

    pub(crate) fn of(numerator: NormalForm) -> Surreal {
        Surreal { numerator, denominator: NormalForm::one() }
    }

    /// From forms with no common factor.
    fn coprime(numerator: &NormalForm, denominator: &NormalForm, budget: &Budget) -> Result<Surreal> {
        let unit = denominator.unit().ok_or_else(|| Error::domain("division by zero"))?;
        Ok(Surreal {
            numerator: numerator.over(&unit, budget)?,
            denominator: denominator.over(&unit, budget)?,
        })
    }

    fn quotient(numerator: NormalForm, denominator: &NormalForm, budget: &Budget) -> Result<Surreal> {
        if denominator.is_one() {
            return Ok(Surreal::of(numerator));
        }
        let common =
            if denominator.is_zero() { NormalForm::one() } else { numerator.gcd(denominator, budget)? };
        Surreal::coprime(&numerator.divide(&common, budget)?, &denominator.divide(&common, budget)?, budget)
    }

    pub(crate) fn normal_form(&self) -> Option<&NormalForm> {
        self.denominator.is_one().then_some(&self.numerator)
    }

    /// Whether the normal form is finite. If not, it is an endless [`series`](Self::series).
    pub fn has_finite_form(&self) -> bool {
        self.normal_form().is_some()
    }

    /// The number, if it is rational.
    pub fn to_rational(&self) -> Option<Rational> {
        self.normal_form()?.to_rational()
    }

    /// How the number compares with 0.
    pub fn sign(&self) -> Ordering {
        self.numerator.sign()
    }

    /// Whether the number's size is below that of every positive real. That holds for 0.
    pub fn is_infinitesimal(&self) -> bool {
        self.numerator.terms().first().is_none_or(|(exponent, _)| *exponent < self.denominator.terms()[0].0)
    }

    fn leading_term(&self, budget: &Budget) -> Result<Option<Term>> {
        self.numerator
            .terms()
            .first()
            .map(|term| ratio(term, &self.denominator.terms()[0], budget))
            .transpose()
    }

    /// The number less one term. That brings in no common factor.
    fn without(&self, term: &Term, budget: &Budget) -> Result<Surreal> {
        let part = NormalForm::new([term.clone()])?.mul(&self.denominator, budget)?;
        Ok(Surreal { numerator: self.numerator.sub(&part, budget)?, denominator: self.denominator.clone() })
    }

    /// The sum of the first `count` terms of the normal form.
    pub fn series(&self, count: usize, budget: &Budget) -> Result<Surreal> {
        let (mut rest, mut terms, mut size) = (self.clone(), Vec::new(), 0);
        while terms.len() < count
            && let Some(term) = rest.leading_term(budget)?
        {
            budget.poll()?;
            size += weight(&term);
            check_size(size)?;
            rest = rest.without(&term, budget)?;
            terms.push(term);
        }
        NormalForm::new(terms).map(Surreal::of)
    }

    fn cross_sum(&self, other: &Surreal, budget: &Budget) -> Result<NormalForm> {
        self.numerator
            .mul(&other.denominator, budget)?
            .add(&other.numerator.mul(&self.denominator, budget)?, budget)
    }

    /// The order, under a budget.
    pub fn try_cmp(&self, other: &Surreal, budget: &Budget) -> Result<Ordering> {
        if self.denominator == other.denominator {
            return Ok(self.numerator.cmp(&other.numerator));
        }
        Ok(self.cross_sum(&-other, budget)?.sign())
    }

    /// The sum.
    pub fn try_add(&self, other: &Surreal, budget: &Budget) -> Result<Surreal> {
        Surreal::quotient(
            self.cross_sum(other, budget)?,
            &self.denominator.mul(&other.denominator, budget)?,
            budget,
        )
    }

    /// The product.
    pub fn try_mul(&self, other: &Surreal, budget: &Budget) -> Result<Surreal> {
        let a = Surreal::quotient(self.numerator.clone(), &other.denominator, budget)?;
        let b = Surreal::quotient(other.numerator.clone(), &self.denominator, budget)?;
        Ok(Surreal {
            numerator: a.numerator.mul(&b.numerator, budget)?,
            denominator: a.denominator.mul(&b.denominator, budget)?,
        })
    }

    /// The quotient, unless `other` is 0.
    pub fn try_div(&self, other: &Surreal, budget: &Budget) -> Result<Surreal> {
        self.try_mul(&Surreal::coprime(&other.denominator, &other.numerator, budget)?, budget)
    }

    /// The power. The exponent must be rational, unless the base is ω: then this is Conway's ω-map.
    pub fn try_pow(&self, exponent: &Surreal, budget: &Budget) -> Result<Surreal> {
        let Some(r) = exponent.to_rational() else {
            if *self != Surreal::omega() {
                let error = Error::domain(format!(
                    "only omega has powers that are not rational, and here the base is {}",
                    self.name()
                ));
                return Err(error.with_help("for the ordinal power, use ordinal_pow"));
            }
            let form = exponent
                .normal_form()
                .ok_or_else(|| outside(format!("omega to the power {}", exponent.name())))?;
            return NormalForm::new([(form.clone(), Rational::integer(1))]).map(Surreal::of);
        };
        let power = |form: &NormalForm| {
            let root = match (r.denominator().to_u32(), form.terms()) {
                (Some(1), _) | (_, []) => Some(form.clone()),
                (_, [(e, c)]) if *c == Rational::integer(1) => Some(NormalForm::new([(
                    e.divide(&NormalForm::constant(r.denominator().clone().into()), budget)?,
                    c.clone(),
                )])?),
                (Some(n), _) => form.root(n, budget)?,
                (None, _) => return Err(Error::limit("the degree of this root is too large")),
            };
            let name = || match r.denominator().to_u32() {
                Some(2) => format!("the square root of {}", self.name()),
                _ => format!("the root of degree {} of {}", r.denominator(), self.name()),
            };
            root.ok_or_else(|| outside(name()))?.pow(r.numerator().magnitude(), budget)
        };
        let (top, bottom) = (power(&self.numerator)?, power(&self.denominator)?);
        if r.numerator().is_negative() {
            Surreal::coprime(&bottom, &top, budget)
        } else {
            Surreal::coprime(&top, &bottom, budget)
        }
    }

    /// The square root that is not negative, if it lies in the field.
    pub fn sqrt(&self, budget: &Budget) -> Result<Surreal> {
        self.try_pow(&Surreal::from(&Dyadic::new(1, 1)), budget)
    }
}

/// Panics past the limits on size. [`Surreal::try_cmp`] does not.
impl Ord for Surreal {
    fn cmp(&self, other: &Surreal) -> Ordering {
        self.try_cmp(other, &Budget::default()).unwrap_or_else(|error| panic!("{error}"))
    }
}

impl PartialOrd for Surreal {
    fn partial_cmp(&self, other: &Surreal) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for &Surreal {
    type Output = Surreal;
    fn neg(self) -> Surreal {
        Surreal { numerator: self.numerator.negative(), denominator: self.denominator.clone() }
    }
}

impl Neg for Surreal {
    type Output = Surreal;
    fn neg(self) -> Surreal {
        -&self
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $body:expr),*) => {$(
        impl $trait for &Surreal {
            type Output = Surreal;
            fn $method(self, other: &Surreal) -> Surreal {
                $body(self, other, &Budget::default()).unwrap_or_else(|error| panic!("{error}"))
            }
        }

        impl $trait for Surreal {
            type Output = Surreal;
            fn $method(self, other: Surreal) -> Surreal {
                (&self).$method(&other)
            }
        }
    )*};
}

operators!(
    Add add Surreal::try_add,
    Sub sub |a: &Surreal, b: &Surreal, budget| a.try_add(&b.neg(), budget),
    Mul mul Surreal::try_mul,
    Div div Surreal::try_div
);

impl From<Rational> for Surreal {
    fn from(r: Rational) -> Surreal {
        Surreal::of(NormalForm::constant(r))
    }
}

impl From<&Dyadic> for Surreal {
    fn from(x: &Dyadic) -> Surreal {
        Rational::from(x).into()
    }
}

impl From<i64> for Surreal {
    fn from(n: i64) -> Surreal {
        Rational::integer(n).into()
    }
}

impl From<Ordinal> for Surreal {
    fn from(ordinal: Ordinal) -> Surreal {
        Surreal::of(ordinal.0)
    }
}

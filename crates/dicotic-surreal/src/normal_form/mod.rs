//! A finite normal form is a sum of terms ω^e·r, whose exponents e are such forms and decrease, and
//! whose coefficients r are rational and not 0. They are an ordered ring.

mod gcd;
mod text;

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use dicotic_base::{Budget, Error, Result};
use num_traits::One;

use crate::Rational;

/// The most terms, each by its [`weight`], and the highest tower of exponents.
const MAX_TERMS: usize = 1_000_000;
const MAX_HEIGHT: usize = 500;

/// An exponent and its coefficient.
pub(crate) type Term = (NormalForm, Rational);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct NormalForm {
    /// `None` for 0, which is the commonest exponent.
    terms: Option<Arc<[Term]>>,
    size: usize,
    height: usize,
}

/// A term counts once, and again for each term of its exponent and each 64 bits of its coefficient.
pub(crate) fn weight((exponent, coefficient): &Term) -> usize {
    1 + exponent.size + (coefficient.numerator().bits() + coefficient.denominator().bits()) as usize / 64
}

pub(crate) fn check_size(terms: usize) -> Result<()> {
    if terms > MAX_TERMS {
        Err(Error::limit(format!(
            "a normal form may have at most {MAX_TERMS} terms, or fewer if their coefficients are long"
        )))
    } else {
        Ok(())
    }
}

impl NormalForm {
    pub(crate) const ZERO: NormalForm = NormalForm { terms: None, size: 0, height: 0 };

    /// From terms in order. Those with coefficient 0 are dropped.
    fn unchecked(terms: impl IntoIterator<Item = Term>) -> NormalForm {
        let terms: Vec<Term> = terms.into_iter().filter(|term| term.1.sign().is_ne()).collect();
        let (size, height) = terms
            .iter()
            .fold((0, 0), |(size, height), term| (size + weight(term), height.max(term.0.height + 1)));
        NormalForm { terms: (size > 0).then(|| terms.into()), size, height }
    }

    pub(crate) fn new(terms: impl IntoIterator<Item = Term>) -> Result<NormalForm> {
        let form = NormalForm::unchecked(terms);
        if form.height > MAX_HEIGHT {
            return Err(Error::limit(format!("a tower of exponents may be at most {MAX_HEIGHT} high")));
        }
        check_size(form.size).map(|()| form)
    }

    /// The sum of terms in any order.
    pub(crate) fn collect(
        terms: impl IntoIterator<Item = Result<Term>>,
        budget: &Budget,
    ) -> Result<NormalForm> {
        let mut sum = BTreeMap::new();
        for term in terms {
            let (exponent, coefficient) = budget.check().map_err(Error::from).and(term)?;
            let total = sum.entry(exponent).or_insert_with(|| Rational::integer(0));
            *total = total.try_add(&coefficient, budget)?;
            check_size(sum.len())?;
        }
        NormalForm::new(sum.into_iter().rev())
    }

    pub(crate) fn constant(r: Rational) -> NormalForm {
        NormalForm::unchecked([(NormalForm::ZERO, r)])
    }

    pub(crate) fn one() -> NormalForm {
        NormalForm::constant(Rational::integer(1))
    }

    pub(crate) fn omega() -> NormalForm {
        NormalForm::unchecked([(NormalForm::one(), Rational::integer(1))])
    }

    pub(crate) fn terms(&self) -> &[Term] {
        self.terms.as_deref().unwrap_or_default()
    }

    pub(crate) fn part(terms: &[Term]) -> NormalForm {
        NormalForm::unchecked(terms.iter().cloned())
    }

    pub(crate) fn height(&self) -> usize {
        self.height
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.terms.is_none()
    }

    pub(crate) fn is_one(&self) -> bool {
        matches!(self.terms(), [(e, r)] if e.is_zero() && r.to_integer().is_some_and(One::is_one))
    }

    pub(crate) fn sign(&self) -> Ordering {
        self.terms().first().map_or(Ordering::Equal, |term| term.1.sign())
    }

    pub(crate) fn to_rational(&self) -> Option<Rational> {
        (self.height <= 1).then(|| self.coefficient(&NormalForm::ZERO))
    }

    pub(crate) fn coefficient(&self, exponent: &NormalForm) -> Rational {
        let place = self.terms().binary_search_by(|term| exponent.cmp(&term.0));
        place.map_or_else(|_| Rational::integer(0), |place| self.terms()[place].1.clone())
    }

    pub(crate) fn negative(&self) -> NormalForm {
        NormalForm::unchecked(self.terms().iter().map(|(e, r)| (e.clone(), -r)))
    }

    pub(crate) fn add(&self, other: &NormalForm, budget: &Budget) -> Result<NormalForm> {
        if self.is_zero() || other.is_zero() {
            return Ok(if self.is_zero() { other } else { self }.clone());
        }
        let (mut a, mut b, mut sum) = (self.terms(), other.terms(), Vec::new());
        while let (Some((e, r)), Some((f, s))) = (a.first(), b.first()) {
            budget.check()?;
            let order = e.cmp(f);
            sum.push(match order {
                Ordering::Equal => (e.clone(), r.try_add(s, budget)?),
                Ordering::Greater => a[0].clone(),
                Ordering::Less => b[0].clone(),
            });
            (a, b) = (&a[usize::from(order.is_ge())..], &b[usize::from(order.is_le())..]);
        }
        NormalForm::new(sum.into_iter().chain(a.iter().chain(b).cloned()))
    }

    pub(crate) fn sub(&self, other: &NormalForm, budget: &Budget) -> Result<NormalForm> {
        self.add(&other.negative(), budget)
    }

    pub(crate) fn mul(&self, other: &NormalForm, budget: &Budget) -> Result<NormalForm> {
        if self.is_one() || other.is_one() {
            return Ok(if self.is_one() { other } else { self }.clone());
        }
        let pairs = self.terms().iter().flat_map(|a| other.terms().iter().map(move |b| (a, b)));
        NormalForm::collect(
            pairs.map(|((e, r), (f, s))| Ok((e.add(f, budget)?, r.try_mul(s, budget)?))),
            budget,
        )
    }

    /// The quotient by one term.
    pub(crate) fn over(&self, divisor: &Term, budget: &Budget) -> Result<NormalForm> {
        NormalForm::new(
            self.terms().iter().map(|term| ratio(term, divisor, budget)).collect::<Result<Vec<_>>>()?,
        )
    }

    pub(crate) fn pow(&self, exponent: &num_bigint::BigUint, budget: &Budget) -> Result<NormalForm> {
        let n = Rational::integer(exponent.clone());
        if let [(e, r)] = self.terms() {
            return NormalForm::new([(
                e.mul(&NormalForm::constant(n.clone()), budget)?,
                r.try_pow(&n, budget)?,
            )]);
        }
        // A power of a sum has at least as many terms as the exponent, if its coefficients are positive.
        check_size(if self.is_zero() { 0 } else { exponent.try_into().unwrap_or(usize::MAX) })?;
        (0..exponent.bits()).rev().try_fold(NormalForm::one(), |power, bit| {
            let square = power.mul(&power, budget)?;
            if exponent.bit(bit) { square.mul(self, budget) } else { Ok(square) }
        })
    }
}

pub(crate) fn ratio((e, r): &Term, (f, s): &Term, budget: &Budget) -> Result<Term> {
    budget.check()?;
    Ok((e.sub(f, budget)?, r.try_div(s, budget)?))
}

impl Ord for NormalForm {
    /// The greatest term in which two forms differ decides.
    fn cmp(&self, other: &NormalForm) -> Ordering {
        let (mut a, mut b) = (self.terms().iter(), other.terms().iter());
        loop {
            let order = match (a.next(), b.next()) {
                (None, None) => return Ordering::Equal,
                (Some((_, r)), None) => r.sign(),
                (None, Some((_, s))) => s.sign().reverse(),
                (Some((e, r)), Some((f, s))) => match e.cmp(f) {
                    Ordering::Equal => r.cmp(s),
                    Ordering::Greater => r.sign(),
                    Ordering::Less => s.sign().reverse(),
                },
            };
            if order.is_ne() {
                return order;
            }
        }
    }
}

impl PartialOrd for NormalForm {
    fn partial_cmp(&self, other: &NormalForm) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

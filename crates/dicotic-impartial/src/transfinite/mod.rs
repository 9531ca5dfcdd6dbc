//! The ordinals below ω^(ω^ω) are the algebraic closure of the field of two elements (Conway, Lenstra).
//!
//! Let p be the (k+1)-th odd prime, and κ_q = ω^(ω^k·p^n) for q = p^(n+1). The p-th power of κ_q is
//! κ_(q/p), and that of κ_p is a smaller ordinal α_p. Each power of ω is a product of κ's, read
//! from its exponent's coefficients in base p, and each ordinal is a polynomial in them.

mod alphas;

use std::collections::BTreeMap;

use alphas::ALPHAS;
use dicotic_base::{Budget, Error, Result, deep};
use dicotic_surreal::Ordinal;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::Nimber;

/// The greatest k for which ω^k may stand in an exponent of a factor.
const MAX_INDEX: u64 = 10_000;

/// A power of ω, as the coefficient of each ω^k in its exponent.
type Monomial = BTreeMap<usize, BigUint>;
type Polynomial = BTreeMap<Monomial, Nimber>;

/// An ordinal under nim arithmetic. Any two have a sum, and those below ω^(ω^ω) a product.
///
/// ```
/// # use dicotic_base::Budget;
/// # use dicotic_impartial::Transfinite;
/// let omega = Transfinite("omega".parse()?);
/// assert_eq!(omega.try_pow(&3u8.into(), &Budget::new())?.0.to_string(), "2");
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Transfinite(pub Ordinal);

fn odd_prime(k: usize) -> u64 {
    let is_prime = |&n: &u64| (3..=n.isqrt()).step_by(2).all(|divisor| n % divisor != 0);
    ALPHAS.get(k).map(|row| row.0).or_else(|| (3..).step_by(2).filter(is_prime).nth(k)).unwrap_or_default()
}

fn alpha(k: usize) -> Result<Polynomial> {
    let Some(&(_, powers, finite)) = ALPHAS.get(k) else {
        let (p, last) = (odd_prime(k), ALPHAS[ALPHAS.len() - 1].0);
        return Err(Error::domain(format!(
            "this product needs the constant alpha for the prime {p}, and the table ends at {last}"
        )));
    };
    let kappa = |q: &u64| {
        ALPHAS
            .iter()
            .enumerate()
            .filter(|(_, row)| q.is_multiple_of(row.0))
            .map(|(k, row)| (k, (q / row.0).into()))
            .collect()
    };
    Ok(powers.iter().map(|q| (kappa(q), Nimber::STAR)).chain([(Monomial::new(), finite.into())]).collect())
}

/// The product of two powers of one prime's κ's, and whether it has a further factor α_p.
fn add_digits(a: &BigUint, b: &BigUint, p: u64, budget: &Budget) -> Result<(BigUint, bool)> {
    let (mut a, mut b, mut digits) = (a.clone(), b.clone(), Vec::new());
    while !a.is_zero() || !b.is_zero() {
        dicotic_base::integer::charge(a.bits() + b.bits(), budget)?;
        digits.push(&a % p + &b % p);
        (a, b) = (a / p, b / p);
    }
    // The carry goes downwards.
    Ok(digits.into_iter().rev().fold((BigUint::ZERO, false), |(sum, carry), digit| {
        let digit = digit + u8::from(carry);
        (sum * p + &digit % p, digit >= p.into())
    }))
}

/// Adds the product of two polynomials to `sum`.
fn add_product(sum: &mut Polynomial, a: &Polynomial, b: &Polynomial, budget: &Budget) -> Result<()> {
    for ((x, r), (y, s)) in
        a.iter().flat_map(|a| b.iter().map(move |b| (a, b))).filter(|(a, b)| !a.1.is_zero() && !b.1.is_zero())
    {
        budget.check()?;
        let (mut monomial, mut carries) = (x.clone(), Vec::new());
        for (&k, other) in y {
            let (own, carry) = monomial
                .remove(&k)
                .map_or(Ok((other.clone(), false)), |own| add_digits(&own, other, odd_prime(k), budget))?;
            monomial.extend((!own.is_zero()).then_some((k, own)));
            carries.extend(carry.then_some(k));
        }
        let term = Polynomial::from([(monomial, r.try_mul(s, budget)?)]);
        for (monomial, coefficient) in
            carries.into_iter().try_fold(term, |term, k| deep(|| product(&term, &alpha(k)?, budget)))?
        {
            *sum.entry(monomial).or_default() += coefficient;
        }
    }
    Ok(())
}

fn product(a: &Polynomial, b: &Polynomial, budget: &Budget) -> Result<Polynomial> {
    let mut sum = Polynomial::new();
    add_product(&mut sum, a, b, budget)?;
    sum.retain(|_, coefficient| !coefficient.is_zero());
    Ok(sum)
}

impl From<Nimber> for Transfinite {
    fn from(nimber: Nimber) -> Transfinite {
        Transfinite(Ordinal::finite(nimber.size()))
    }
}

impl Transfinite {
    fn polynomial(&self) -> Result<Polynomial> {
        let index = |k: Ordinal| {
            let k = k
                .to_finite()
                .ok_or_else(|| Error::domain("nim products are computed only below omega^(omega^omega)"))?;
            k.to_usize()
                .filter(|&k| k as u64 <= MAX_INDEX)
                .ok_or_else(|| Error::limit(format!("a factor must be below omega^(omega^{MAX_INDEX})")))
        };
        let monomial = |exponent: Ordinal| {
            exponent.terms().map(|(k, count)| Ok((index(k)?, count.clone()))).collect::<Result<Monomial>>()
        };
        self.0.terms().map(|(exponent, n)| Ok((monomial(exponent)?, Nimber::new(n.clone())))).collect()
    }

    fn of(polynomial: Polynomial, budget: &Budget) -> Result<Transfinite> {
        let exponent = |monomial: Monomial| {
            Ordinal::from_terms(
                monomial.into_iter().map(|(k, count)| (Ordinal::from(k as u64), count)),
                budget,
            )
        };
        let terms = polynomial.into_iter().map(|(monomial, n)| Ok((exponent(monomial)?, n.size())));
        Ordinal::from_terms(terms.collect::<Result<Vec<_>>>()?, budget).map(Transfinite)
    }

    /// The nim sum, which is that of the coefficients of each power of ω.
    pub fn try_add(&self, other: &Transfinite, budget: &Budget) -> Result<Transfinite> {
        let mut terms = BTreeMap::<Ordinal, BigUint>::new();
        self.0
            .terms()
            .chain(other.0.terms())
            .for_each(|(exponent, n)| *terms.entry(exponent).or_default() ^= n);
        Ordinal::from_terms(terms, budget).map(Transfinite)
    }

    /// The nim product.
    ///
    /// # Errors
    /// If a factor is not below ω^(ω^ω), or if α_p is needed for a prime past 257.
    pub fn try_mul(&self, other: &Transfinite, budget: &Budget) -> Result<Transfinite> {
        Transfinite::of(product(&self.polynomial()?, &other.polynomial()?, budget)?, budget)
    }

    /// The nim power. It fails as the product does.
    pub fn try_pow(&self, exponent: &BigUint, budget: &Budget) -> Result<Transfinite> {
        let (base, mut power) = (self.polynomial()?, Polynomial::from([(Monomial::new(), Nimber::STAR)]));
        for bit in (0..exponent.bits()).rev() {
            // In characteristic 2 a square has no cross terms.
            for term in std::mem::take(&mut power).into_iter().map(|term| Polynomial::from([term])) {
                add_product(&mut power, &term, &term, budget)?;
            }
            if exponent.bit(bit) {
                power = product(&power, &base, budget)?;
            }
        }
        Transfinite::of(power, budget)
    }
}

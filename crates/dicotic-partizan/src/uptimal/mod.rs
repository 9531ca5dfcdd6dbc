//! Uptimals: a number, plus a nimber, plus whole multiples of ↑, ↑², ↑³, ….
//!
//! They add by coefficient, and the coefficients decide their order, so neither needs a game tree.

mod text;
mod tree;

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::{Add, Neg, RangeInclusive, Sub};

use dicotic_base::{Outcome, Player, Relation};
use dicotic_impartial::Nimber;
use dicotic_surreal::Dyadic;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};
pub(crate) use tree::Recogniser;

use crate::NumberUpStar;

/// A game of the shape x + *m + d₁·↑ + d₂·↑² + … + dₙ·↑ⁿ.
///
/// As text it is written with its coefficients as digits: `0.21*` is ⇑ + ↑² + ∗.
///
/// ```
/// use dicotic_partizan::Uptimal;
///
/// let many = Uptimal::power(201).times(&1_000_000.into());
/// assert!(many < Uptimal::power(200));
/// assert_eq!("0.11-*".parse::<Uptimal>()? + "0.11".parse()?, "0.2*".parse()?);
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Uptimal {
    number: Dyadic,
    star: Nimber,
    /// For each n ≥ 1 the copies of ↑ + … + ↑ⁿ, if not 0. In this basis both ↑ⁿ and that sum are short.
    upsums: BTreeMap<u64, BigInt>,
}

impl Uptimal {
    /// x + *m + d₁·↑ + d₂·↑² + …, for the `coefficients` d₁, d₂, ….
    pub fn new(number: Dyadic, star: Nimber, coefficients: impl IntoIterator<Item = BigInt>) -> Uptimal {
        let mut uptimal = Uptimal { number, star, upsums: BTreeMap::new() };
        for (coefficient, n) in coefficients.into_iter().zip(1..) {
            uptimal.add_upsum(n - 1, -&coefficient);
            uptimal.add_upsum(n, coefficient);
        }
        uptimal
    }

    /// ↑ + ↑² + … + ↑ⁿ.
    pub fn upsum(n: u64) -> Uptimal {
        let mut uptimal = Uptimal::default();
        uptimal.add_upsum(n, BigInt::one());
        uptimal
    }

    /// ↑ⁿ, for n ≥ 1. For 0 it is 0.
    pub fn power(n: u64) -> Uptimal {
        Uptimal::upsum(n) - Uptimal::upsum(n.saturating_sub(1))
    }

    fn add_upsum(&mut self, n: u64, copies: BigInt) {
        let total = self.upsums.remove(&n).unwrap_or_default() + copies;
        if n > 0 && !total.is_zero() {
            self.upsums.insert(n, total);
        }
    }

    /// The number x.
    pub fn number(&self) -> &Dyadic {
        &self.number
    }

    /// The nimber *m.
    pub fn star(&self) -> &Nimber {
        &self.star
    }

    /// The coefficient of ↑ⁿ, for n ≥ 1. That of ↑ is the atomic weight.
    pub fn coefficient(&self, n: u64) -> BigInt {
        self.upsums.range(n..).map(|(_, copies)| copies).sum()
    }

    /// The highest power whose coefficient is not 0, or 0 if there is none.
    pub fn degree(&self) -> u64 {
        self.upsums.keys().next_back().copied().unwrap_or(0)
    }

    /// The coefficients from the first to the degree, as stretches of powers that share one.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (RangeInclusive<u64>, BigInt)> {
        self.upsums.iter().scan((0, self.coefficient(1)), |(before, coefficient), (&last, copies)| {
            let run = (std::mem::replace(before, last) + 1..=last, coefficient.clone());
            *coefficient -= copies;
            Some(run)
        })
    }

    /// The number, the ups and the star, without the higher powers.
    fn head(&self) -> NumberUpStar {
        NumberUpStar { number: self.number.clone(), ups: self.coefficient(1), star: self.star.clone() }
    }

    pub(crate) fn to_number(&self) -> Option<&Dyadic> {
        (self.upsums.is_empty() && self.star.is_zero()).then_some(&self.number)
    }

    /// The sum of `n` copies.
    #[must_use]
    pub fn times(&self, n: &BigInt) -> Uptimal {
        let NumberUpStar { number, star, .. } = self.head().times(n);
        let upsums = self.upsums.iter().filter(|_| !n.is_zero()).map(|(&power, copies)| (power, copies * n));
        Uptimal { number, star, upsums: upsums.collect() }
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        if !self.number.is_zero() {
            return Relation::from(self.number.sign()).outcome();
        }
        let winner =
            |coefficient: &BigInt| if coefficient.is_positive() { Player::Left } else { Player::Right };
        let mut coefficients = self.runs().map(|(_, coefficient)| coefficient);
        let decisive = match self.star.to_u64() {
            // Each power is infinitesimal beside the one before.
            Some(0) => {
                return coefficients
                    .find(|c| !c.is_zero())
                    .map_or(Outcome::Previous, |c| Outcome::win_for(winner(&c)));
            }
            // ∗ is confused with exactly the uptimals between −0.111… and 0.111….
            Some(1) => coefficients.next().filter(|first| !first.is_zero()).and_then(|first| {
                let beyond = if first.magnitude().is_one() { coefficients.next()? } else { first.clone() };
                (beyond.sign() == first.sign()).then_some(first)
            }),
            // Any other nimber is remote, so the atomic weight decides.
            _ => coefficients.next().filter(|weight| !weight.is_zero()),
        };
        decisive.map_or(Outcome::Next, |coefficient| Outcome::win_for(winner(&coefficient)))
    }

    /// How this uptimal stands to `other`.
    pub fn compare(&self, other: &Uptimal) -> Relation {
        (self.clone() - other.clone()).outcome().into()
    }
}

impl From<NumberUpStar> for Uptimal {
    fn from(leaf: NumberUpStar) -> Uptimal {
        Uptimal::new(leaf.number, leaf.star, [leaf.ups])
    }
}

impl Add for Uptimal {
    type Output = Uptimal;
    fn add(self, other: Uptimal) -> Uptimal {
        let mut sum =
            Uptimal { number: self.number + other.number, star: self.star + other.star, upsums: self.upsums };
        other.upsums.into_iter().for_each(|(n, copies)| sum.add_upsum(n, copies));
        sum
    }
}

impl Neg for Uptimal {
    type Output = Uptimal;
    fn neg(self) -> Uptimal {
        self.times(&BigInt::from(-1))
    }
}

impl Sub for Uptimal {
    type Output = Uptimal;
    fn sub(self, other: Uptimal) -> Uptimal {
        self + -other
    }
}

impl PartialOrd for Uptimal {
    fn partial_cmp(&self, other: &Uptimal) -> Option<Ordering> {
        self.compare(other).ordering()
    }
}

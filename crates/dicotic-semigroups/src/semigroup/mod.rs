//! A numerical semigroup is a set of natural numbers that holds 0, is closed under addition, and
//! leaves finitely many gaps.

mod constructions;
mod diagrams;
mod factorisation;
mod ideals;
mod invariants;
mod lengths;
mod properties;
mod tameness;
mod tree;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Interrupted, Result, integer};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, ToPrimitive};

use crate::apery::{Apery, EMPTY};
use crate::generators;

/// The greatest multiplicity for which an Apéry set is built.
const MAX_MULTIPLICITY: u64 = 1 << 28;
/// The most numbers that are returned in a list.
const MAX_LIST: u64 = 5_000_000;

/// A numerical semigroup. The conventions are those of GAP's `numericalsgps`.
///
/// Two generators may be of any size. With more, the multiplicity may be up to 2^28, and its
/// product with each minimal generator up to 2^62.
///
/// ```
/// # use dicotic_semigroups::Semigroup;
/// let s: Semigroup = "3 5 7 10".parse()?;
/// assert_eq!(s.to_string(), "<3,5,7>");
/// assert_eq!(s.gaps()?, [1, 2, 4]);
/// assert!(s.is_pseudo_symmetric());
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Semigroup {
    generators: Vec<BigUint>,
    /// Left out for two generators, which have closed forms.
    apery: Option<Apery>,
}

fn too_large() -> Error {
    Error::limit(
        "these generators are too large: the least may be up to 2^28, and its product with each other up to 2^62",
    )
}

fn check_length(length: &BigUint, what: &str) -> Result<()> {
    let error = || Error::limit(format!("there are more than {MAX_LIST} {what}, too many to list"));
    if *length > MAX_LIST.into() { Err(error()) } else { Ok(()) }
}

/// Whether each of `numbers` is xa + yb with x and y natural, for coprime a and b.
fn are_combinations(
    numbers: &[BigUint],
    a: &BigUint,
    b: &BigUint,
    budget: &Budget,
) -> Result<bool, Interrupted> {
    if numbers.is_empty() {
        return Ok(true);
    }
    let Some(inverse) = integer::inverse(b, a, budget)? else { return Ok(false) };
    for n in numbers {
        integer::charge(n.bits(), budget)?;
        if n % a * &inverse % a * b > *n {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The Apéry set of ascending generators, and those of them that are minimal.
pub fn round_robin(generators: &[BigUint], budget: &Budget) -> Result<(Apery, Vec<BigUint>)> {
    let modulus = generators[0].to_u64().filter(|&m| m <= MAX_MULTIPLICITY).ok_or_else(too_large)?;
    budget.reserve(8 * modulus)?;
    let (mut apery, mut minimal) = (Apery::multiples(modulus), vec![generators[0].clone()]);
    for n in &generators[1..] {
        let least = apery.0[(n % modulus).to_usize().unwrap_or_default()];
        if least == EMPTY || *n < least.into() {
            budget.poll()?;
            apery.try_add(n.to_u64().filter(|&n| n <= EMPTY / 2 / modulus).ok_or_else(too_large)?, budget)?;
            minimal.push(n.clone());
        }
    }
    Ok((apery, minimal))
}

impl Semigroup {
    /// The set of sums of `generators`.
    ///
    /// # Errors
    /// Unless there are some generators, all positive, with gcd 1.
    pub fn new(generators: impl IntoIterator<Item: Into<BigInt>>, budget: &Budget) -> Result<Semigroup> {
        match generators::normalise(generators, budget)? {
            (generators, gcd) if gcd.is_one() => Semigroup::of_normalised(generators, budget),
            (_, gcd) => Err(Error::domain(format!(
                "the generators have gcd {gcd}, so they leave infinitely many gaps"
            ))),
        }
    }

    #[doc(hidden)]
    pub fn of_normalised(mut generators: Vec<BigUint>, budget: &Budget) -> Result<Semigroup> {
        let least = generators[0].clone();
        generators.retain(|n| *n == least || !n.is_multiple_of(&least));
        if let [a, b, rest @ ..] = &generators[..]
            && are_combinations(rest, a, b, budget)?
        {
            generators.truncate(2);
            return Ok(Semigroup { generators, apery: None });
        }
        round_robin(&generators, budget)
            .map(|(apery, generators)| Semigroup { generators, apery: Some(apery) })
    }

    /// The semigroup with exactly these gaps.
    ///
    /// # Errors
    /// If one of them is 0, or a sum of numbers that are not gaps.
    pub fn from_gaps(gaps: impl IntoIterator<Item = u64>, budget: &Budget) -> Result<Semigroup> {
        let gaps: std::collections::BTreeSet<u64> = gaps.into_iter().collect();
        // All minimal generators are among these, since the conductor is at most twice the genus.
        let elements = (1..=3 * gaps.len() as u64 + 1).filter(|n| !gaps.contains(n));
        let semigroup = Semigroup::new(elements, budget)?;
        match gaps.iter().find(|&&gap| semigroup.contains(&gap.into())) {
            Some(gap) => {
                Err(Error::domain(format!("{gap} cannot be a gap: it is a sum of numbers that are not gaps")))
            }
            None => Ok(semigroup),
        }
    }

    #[doc(hidden)]
    pub fn table(&self) -> Result<Cow<'_, Apery>> {
        Ok(match &self.apery {
            Some(apery) => Cow::Borrowed(apery),
            None => Cow::Owned(round_robin(&self.generators, &Budget::new())?.0),
        })
    }

    /// The Apéry set and the minimal generators as words, or a limit error.
    fn in_words(&self, budget: &Budget) -> Result<(Cow<'_, Apery>, Vec<u64>)> {
        let table = match &self.apery {
            Some(apery) => Cow::Borrowed(apery),
            None => Cow::Owned(round_robin(&self.generators, budget)?.0),
        };
        Ok((table, self.small_generators()))
    }

    /// From minimal generators that are known to be just that, ascending.
    pub(crate) fn of_minimal(generators: &[u8]) -> Semigroup {
        let apery = || {
            let mut apery = Apery::multiples(generators[0].into());
            generators[1..].iter().for_each(|&n| apery.add(n.into()));
            apery
        };
        Semigroup {
            apery: (generators.len() != 2).then(apery),
            generators: generators.iter().map(|&n| n.into()).collect(),
        }
    }

    /// The positive elements that are no sum of two others, ascending. Their number is the
    /// embedding dimension.
    pub fn minimal_generators(&self) -> &[BigUint] {
        &self.generators
    }

    /// The least positive element.
    pub fn multiplicity(&self) -> &BigUint {
        &self.generators[0]
    }

    /// Whether `n` is an element.
    pub fn contains(&self, n: &BigInt) -> bool {
        Budget::unlimited(|budget| self.try_contains(n, budget))
    }

    /// Whether `n` is an element, within a budget.
    pub fn try_contains(&self, n: &BigInt, budget: &Budget) -> Result<bool, Interrupted> {
        let Some(n) = n.to_biguint() else { return Ok(false) };
        match &self.apery {
            Some(apery) => Ok(n.to_u64().is_none_or(|n| apery.contains(n))),
            None => are_combinations(&[n], &self.generators[0], &self.generators[1], budget),
        }
    }

    /// The least number from which on all are elements. For two generators it is (a − 1)(b − 1),
    /// by Sylvester's theorem.
    pub fn conductor(&self) -> BigUint {
        match &self.apery {
            Some(apery) => apery.conductor().into(),
            None => self.generators.iter().map(|n| n - 1u8).product(),
        }
    }

    /// The greatest integer that is not an element, which is −1 if there are no gaps.
    pub fn frobenius(&self) -> BigInt {
        BigInt::from(self.conductor()) - 1
    }

    /// The number of gaps.
    pub fn genus(&self) -> BigUint {
        self.apery.as_ref().map_or_else(|| self.conductor() / 2u8, |apery| apery.genus().into())
    }

    /// The natural numbers that are not elements, ascending.
    ///
    /// # Errors
    /// A limit error if there are more than five million.
    pub fn gaps(&self) -> Result<Vec<u64>> {
        check_length(&self.genus(), "gaps")?;
        Ok(self.table()?.gaps().collect())
    }

    /// The least element in each residue class modulo the multiplicity, in the order of the residues.
    ///
    /// # Errors
    /// A limit error if there are more than five million.
    pub fn apery_set(&self, budget: &Budget) -> Result<Vec<BigUint>> {
        check_length(self.multiplicity(), "residues")?;
        if let Some(apery) = &self.apery {
            return Ok(apery.0.iter().map(|&least| least.into()).collect());
        }
        let (a, b) = (self.multiplicity().to_usize().unwrap_or_default(), &self.generators[1]);
        budget.reserve(a as u64 * (32 + b.bits() / 8))?;
        let (mut least, step) = (vec![BigUint::ZERO; a], (b % a).to_usize().unwrap_or_default());
        (0..a).for_each(|i| least[i * step % a] = b * i);
        Ok(least)
    }

    /// The integers outside the semigroup that each positive element carries into it, ascending.
    /// Their number is the semigroup's type.
    pub fn pseudo_frobenius(&self, budget: &Budget) -> Result<Vec<BigInt>> {
        let Some(apery) = self.apery.as_ref().filter(|apery| !apery.is_symmetric()) else {
            return Ok(vec![self.frobenius()]);
        };
        let (generators, mut found) = (self.small_generators(), Vec::new());
        for gap in apery.0[1..].iter().map(|least| least - apery.modulus()) {
            budget.check()?;
            found.extend(generators.iter().all(|n| apery.contains(gap + n)).then_some(gap));
        }
        found.sort_unstable();
        Ok(found.into_iter().map(BigInt::from).collect())
    }

    /// The minimal generators that fit a machine word: all of them, if there are three or more.
    fn small_generators(&self) -> Vec<u64> {
        self.generators.iter().filter_map(BigUint::to_u64).collect()
    }

    /// Whether exactly one of n and F − n is an element, for each integer n.
    pub fn is_symmetric(&self) -> bool {
        self.genus() * 2u8 == self.conductor()
    }

    /// Whether F is even, and exactly one of n and F − n is an element for each n but F/2.
    pub fn is_pseudo_symmetric(&self) -> bool {
        self.genus() * 2u8 == self.conductor() + 1u8
    }

    /// The embedding dimension times the number of elements below the conductor, less the
    /// conductor. Wilf's conjecture, which is open, says that it is never negative.
    pub fn wilf_number(&self) -> BigInt {
        BigInt::from((self.conductor() - self.genus()) * self.generators.len())
            - BigInt::from(self.conductor())
    }
}

impl fmt::Display for Semigroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}>", generators::joined(&self.generators))
    }
}

/// Reads generators as `5 7`, `5,7`, `{5, 7}` or `<5,7>`.
impl FromStr for Semigroup {
    type Err = Error;
    fn from_str(text: &str) -> Result<Semigroup> {
        Semigroup::new(generators::read(text)?, &Budget::new())
    }
}

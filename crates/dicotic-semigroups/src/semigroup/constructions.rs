//! Semigroups from other data, and from each other.

use std::collections::BTreeSet;

use dicotic_base::{Budget, Error, Result, integer};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{Apery, EMPTY, MAX_MULTIPLICITY, Semigroup, check_length, too_large};

/// The most oversemigroups that are listed.
const MOST_OVER: usize = 2_000_000;

impl Semigroup {
    /// From the least element of each class modulo their number.
    fn of_classes(least: &[u64], budget: &Budget) -> Result<Semigroup> {
        budget.reserve(64 * least.len() as u64)?;
        Semigroup::new(least[1..].iter().copied().chain([least.len() as u64]), budget)
    }

    /// The semigroup of these numbers, and of all beyond the greatest.
    ///
    /// # Errors
    /// A domain error unless they hold 0, and every sum of two that is not beyond them.
    pub fn from_small_elements(
        elements: impl IntoIterator<Item = u64>,
        budget: &Budget,
    ) -> Result<Semigroup> {
        let elements: BTreeSet<u64> = elements.into_iter().collect();
        let last = elements.last().copied().filter(|_| elements.contains(&0));
        let last = last.ok_or_else(|| Error::domain("0 must be among the small elements"))?;
        check_length(&(last - (elements.len() as u64 - 1)).into(), "gaps")?;
        Semigroup::from_gaps((1..last).filter(|n| !elements.contains(n)), budget)
    }

    /// The semigroup with this [Apéry set](Semigroup::apery_set_modulo), modulo the length of the list.
    ///
    /// # Errors
    /// A domain error if there is none.
    pub fn from_apery_set(least: &[BigUint], budget: &Budget) -> Result<Semigroup> {
        let modulus = BigUint::from(least.len());
        if !least.first().is_some_and(Zero::is_zero) {
            return Err(Error::domain("an Apéry set starts with 0"));
        } else if let Some(residue) =
            (0..least.len()).find(|&residue| &least[residue] % &modulus != residue.into())
        {
            return Err(Error::domain(format!(
                "the number for the class {residue} modulo {modulus} is not in that class"
            )));
        }
        let semigroup = Semigroup::new(least[1..].iter().chain([&modulus]).cloned(), budget)?;
        match semigroup
            .apery_set_modulo(&modulus, budget)?
            .iter()
            .zip(least)
            .position(|(own, given)| own != given)
        {
            Some(residue) => Err(Error::domain(format!(
                "this is no Apéry set: a sum of its numbers is less than the one for the class {residue}"
            ))),
            None => Ok(semigroup),
        }
    }

    /// The semigroup with these [Kunz coordinates](Semigroup::kunz_coordinates), modulo one more than their number.
    ///
    /// # Errors
    /// A domain error if there is none.
    pub fn from_kunz_coordinates(gaps: &[BigUint], budget: &Budget) -> Result<Semigroup> {
        let least = gaps.iter().zip(1usize..).map(|(count, residue)| count * (gaps.len() + 1) + residue);
        Semigroup::from_apery_set(&Vec::from_iter([BigUint::ZERO].into_iter().chain(least)), budget)
    }

    /// The integers that lie in a multiple [ka, kb] of an interval. Each end is a numerator and a positive denominator.
    ///
    /// # Errors
    /// A domain error unless 0 < a < b.
    pub fn from_interval(a: [BigInt; 2], b: [BigInt; 2], budget: &Budget) -> Result<Semigroup> {
        let lead = |[p, q]: &[BigInt; 2]| &b[0] * q - p * &b[1];
        integer::charge(a.iter().chain(&b).map(BigInt::bits).sum(), budget)?;
        if !a.iter().chain(&b).all(Signed::is_positive) || !lead(&a).is_positive() {
            return Err(Error::domain("the ends of the interval must have 0 < a < b"));
        }
        // The numerators of a Bézout sequence from a to b generate it: each fraction is the furthest neighbour of the last.
        let common = BigInt::from(integer::gcd(a[0].magnitude(), a[1].magnitude(), budget)?);
        let mut fraction = a.map(|part| part / &common);
        let mut generators = vec![fraction[0].clone()];
        let mut enough = None;
        while let gap = lead(&fraction)
            && gap.is_positive()
        {
            check_length(&generators.len().into(), "generators")?;
            integer::charge(4 * gap.bits() + fraction[0].bits(), budget)?;
            let [p, q] = &fraction;
            let inverse =
                BigInt::from(integer::inverse(q.magnitude(), p.magnitude(), budget)?.unwrap_or_default());
            let neighbour = [inverse.clone(), (inverse * q - 1) / p];
            let steps = (-lead(&neighbour)).div_ceil(&gap);
            fraction = [&neighbour[0] + &steps * p, &neighbour[1] + steps * q];
            // The numerators fall and then rise, and two that are neighbours generate all from their product on.
            let last = &generators[generators.len() - 1];
            if fraction[0] >= *last && *enough.get_or_insert_with(|| last * &fraction[0]) <= fraction[0] {
                break;
            }
            generators.push(fraction[0].clone());
        }
        Semigroup::new(generators, budget)
    }

    /// The least Arf semigroup that holds this one. It has the same multiplicity.
    pub fn arf_closure(&self, budget: &Budget) -> Result<Semigroup> {
        let (apery, mut rest) = self.in_words(budget)?;
        let modulus = apery.modulus();
        let (mut closure, mut element) = (Apery::multiples(modulus), 0);
        // Each step to the next element is the least generator, which is then taken from the others.
        while let [step, others @ ..] = &mut rest[..] {
            let count = others.first().map_or(modulus, |next| next / *step);
            for _ in 0..count.min(modulus) {
                budget.check()?;
                element += *step;
                let least = &mut closure.0[(element % modulus) as usize];
                *least = element.min(*least);
            }
            if others.is_empty() {
                break;
            }
            element += *step * count.saturating_sub(modulus);
            others.iter_mut().for_each(|generator| *generator -= *step * count);
            budget.spend(rest.len() as u64)?;
            rest.sort_unstable();
            rest.dedup();
            rest.retain(|&generator| generator > 0);
        }
        debug_assert!(!closure.0.contains(&EMPTY));
        Semigroup::of_classes(&closure.0, budget)
    }

    /// The common elements.
    pub fn intersection(&self, other: &Semigroup, budget: &Budget) -> Result<Semigroup> {
        let (own, theirs) = (self.in_words(budget)?.0, other.in_words(budget)?.0);
        let is_common = |n: u64| own.contains(n) && theirs.contains(n);
        let mut modulus = own.modulus().max(theirs.modulus());
        while !is_common(modulus) {
            budget.check()?;
            modulus = Some(modulus + 1).filter(|&next| next <= MAX_MULTIPLICITY).ok_or_else(too_large)?;
        }
        let [own, theirs] =
            [self, other].map(|semigroup| semigroup.apery_set_modulo(&modulus.into(), budget));
        let least = own?.into_iter().zip(theirs?).map(|(a, b)| a.max(b));
        Semigroup::new(least.skip(1).chain([modulus.into()]), budget)
    }

    /// The numbers x for which nx is an element.
    ///
    /// # Errors
    /// A domain error if `n` is 0.
    pub fn quotient(&self, n: &BigUint, budget: &Budget) -> Result<Semigroup> {
        if n.is_zero() {
            return Err(Error::domain("a semigroup can be divided only by a positive integer"));
        } else if self.try_contains(&n.clone().into(), budget)? {
            return Semigroup::new([1], budget);
        }
        let (apery, _) = self.in_words(budget)?;
        let (n, modulus) = (n.to_u64().ok_or_else(too_large)?, apery.modulus());
        let least = (0..modulus).map(|residue| {
            let bound = apery.0[(n % modulus * residue % modulus) as usize].div_ceil(n);
            residue + bound.saturating_sub(residue).next_multiple_of(modulus)
        });
        budget.reserve(72 * modulus)?;
        Semigroup::of_classes(&Vec::from_iter(least), budget)
    }

    /// The semigroup with one more element.
    ///
    /// # Errors
    /// A domain error unless `gap` is a [special gap](Semigroup::special_gaps).
    pub fn add_special_gap(&self, gap: &BigInt, budget: &Budget) -> Result<Semigroup> {
        if !self.special_gaps(budget)?.contains(gap) {
            return Err(Error::domain("this number is not a special gap, so it cannot be added alone"));
        }
        Semigroup::new(self.generators.iter().cloned().map(BigInt::from).chain([gap.clone()]), budget)
    }

    /// The semigroup with one element fewer.
    ///
    /// # Errors
    /// A domain error unless `generator` is a minimal generator.
    pub fn remove_generator(&self, generator: &BigInt, budget: &Budget) -> Result<Semigroup> {
        let all = Vec::from_iter(self.generators.iter().cloned().map(BigInt::from));
        if !all.contains(generator) {
            return Err(Error::domain(
                "this number is not a minimal generator, so it cannot be taken out alone",
            ));
        }
        let kept = all.iter().filter(|&other| other != generator).cloned();
        Semigroup::new(kept.chain(all.iter().map(|other| other + generator)).chain([generator * 3]), budget)
    }

    /// The semigroups that hold this one, itself included, in the lexicographic order of their generators.
    ///
    /// # Errors
    /// A limit error past two million.
    pub fn oversemigroups(&self, budget: &Budget) -> Result<Vec<Semigroup>> {
        let too_many =
            || Error::limit(format!("there are more than {MOST_OVER} oversemigroups, too many to list"));
        // Any numbers from m/2 to m may be added, along with all beyond; and so may all the gaps past any one.
        if self.multiplicity() / 2u8 > MOST_OVER.ilog2().into() || self.genus() >= MOST_OVER.into() {
            return Err(too_many());
        }
        // Each is reached once, by adding its new elements from the greatest down.
        let mut pending = vec![(self.in_words(budget)?.0.into_owned(), u64::MAX)];
        let mut found = Vec::new();
        while let Some((apery, last_added)) = pending.pop() {
            budget.spend(apery.modulus())?;
            let generators = apery.generators();
            for (residue, gap) in apery
                .0
                .iter()
                .enumerate()
                .filter_map(|(i, least)| Some((i, least.checked_sub(apery.modulus())?)))
            {
                if gap < last_added && generators.iter().chain([&gap]).all(|n| apery.contains(gap + n)) {
                    let mut larger = apery.clone();
                    larger.0[residue] = gap;
                    pending.push((larger, gap));
                }
            }
            found.push(generators);
            if found.len() > MOST_OVER {
                return Err(too_many());
            }
        }
        found.sort_unstable();
        found.into_iter().map(|generators| Semigroup::new(generators, budget)).collect()
    }
}

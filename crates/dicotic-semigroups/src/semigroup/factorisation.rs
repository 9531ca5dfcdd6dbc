//! A factorisation of n says how many of each minimal generator add up to n.

use dicotic_base::{Budget, Result, deep};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Apery, Semigroup, check_length};

/// Joins the generators a and b when n − a − b is an element, among those for which n − a is.
/// The components are the classes of the factorisations of n that are linked by shared generators.
fn classes(apery: &Apery, generators: &[u64], n: u64) -> Vec<Vec<u64>> {
    let divides = |part: u64| n.checked_sub(part).is_some_and(|rest| apery.contains(rest));
    let mut rest: Vec<u64> = generators.iter().copied().filter(|&a| divides(a)).collect();
    let mut classes = Vec::new();
    while let Some(first) = rest.pop() {
        let (mut class, mut next) = (vec![first], 0);
        while let Some(&a) = class.get(next) {
            class.extend(rest.extract_if(.., |b| divides(a + *b)));
            next += 1;
        }
        classes.push(class);
    }
    classes
}

impl Semigroup {
    /// The factorisations of `n`, in colexicographic order.
    ///
    /// # Errors
    /// A limit error if together they hold more than five million numbers.
    pub fn factorisations(&self, n: u64, budget: &Budget) -> Result<Vec<Vec<u64>>> {
        fn choose(
            n: u64,
            generators: &[u64],
            counts: &mut [u64],
            found: &mut Vec<Vec<u64>>,
            budget: &Budget,
        ) -> Result<()> {
            let Some((&last, earlier)) = generators.split_last() else {
                found.extend((n == 0).then(|| counts.to_vec()));
                return if n == 0 {
                    check_length(&(found.len() * counts.len()).into(), "coefficients")
                } else {
                    Ok(())
                };
            };
            for count in if earlier.is_empty() { n / last } else { 0 }..=n / last {
                budget.check()?;
                counts[earlier.len()] = count;
                deep(|| choose(n - count * last, earlier, counts, found, budget))?;
            }
            Ok(())
        }
        let mut found = Vec::new();
        if !self.try_contains(&n.into(), budget)? {
            return Ok(found);
        }
        choose(n, &self.small_generators(), &mut vec![0; self.generators.len()], &mut found, budget)
            .map(|()| found)
    }

    /// The number of factorisations of `n`, which may be of any size.
    ///
    /// It is a coefficient of 1/∏(1 − x^a). Multiplying above and below by 1 + x^a, for each odd a, makes the
    /// denominator even, and so halves the question (Bostan and Mori).
    pub fn denumerant(&self, n: &BigUint, budget: &Budget) -> Result<BigUint> {
        let usable = self.generators.iter().filter(|&generator| generator <= n);
        check_length(&usable.clone().sum::<BigUint>().min(n.clone()), "terms to keep in this count")?;
        let mut exponents = Vec::from_iter(usable.filter_map(BigUint::to_usize));
        let mut numerator = vec![BigUint::from(1u8)];
        for bit in 0..n.bits() {
            let most =
                if n.bits() - bit < 32 { (n >> bit).to_usize().unwrap_or_default() + 1 } else { usize::MAX };
            for exponent in &mut exponents {
                if exponent.is_multiple_of(2) {
                    *exponent /= 2;
                    continue;
                }
                numerator.resize(most.min(numerator.len() + *exponent), BigUint::ZERO);
                for place in (*exponent..numerator.len()).rev() {
                    let (lower, upper) = numerator.split_at_mut(place);
                    budget.spend(1 + upper[0].bits() / 1024)?;
                    upper[0] += &lower[place - *exponent];
                }
            }
            numerator = numerator.into_iter().skip(n.bit(bit).into()).step_by(2).collect();
        }
        Ok(numerator.into_iter().next().unwrap_or_default())
    }

    /// A least set of relations from which all follow, ascending. Each is two factorisations of a
    /// [Betti element](Semigroup::betti_elements), the lesser first. Their number is unique, though they may not be.
    pub fn minimal_presentation(&self, budget: &Budget) -> Result<Vec<[Vec<BigUint>; 2]>> {
        let Some(apery) = &self.apery else {
            let [a, b] = [0, 1].map(|place| self.generators[place].clone());
            return Ok(vec![[vec![BigUint::ZERO, a], vec![b, BigUint::ZERO]]]);
        };
        let generators = self.small_generators();
        // A factorisation that holds one generator of a class is in that class.
        let holding = |first: u64, n: u64| {
            let (mut counts, mut rest) = (Vec::new(), n - first);
            for &generator in &generators {
                // An element stays one as the generator is added back, so the most that can be taken is found bit by bit.
                let can_take =
                    |count: u64| count <= rest / generator && apery.contains(rest - count * generator);
                let bits = (0..u64::BITS - (rest / generator).leading_zeros()).rev();
                let taken = bits
                    .fold(0, |taken, bit| if can_take(taken | 1 << bit) { taken | 1 << bit } else { taken });
                rest -= taken * generator;
                counts.push(BigUint::from(taken + u64::from(generator == first)));
            }
            budget.spend(generators.len() as u64).map(|()| counts)
        };
        let mut relations = Vec::new();
        for n in self.betti_elements(budget)?.iter().filter_map(BigUint::to_u64) {
            let classes = classes(apery, &generators, n);
            let mut members =
                classes.iter().map(|class| holding(class[0], n)).collect::<Result<Vec<_>, _>>()?;
            members.sort();
            relations.extend(members[1..].iter().map(|other| [members[0].clone(), other.clone()]));
            check_length(&(relations.len() * 2 * generators.len()).into(), "coefficients")?;
        }
        relations.sort();
        Ok(relations)
    }

    /// The elements whose factorisations fall into several classes, ascending. A minimal
    /// presentation has its relations at these.
    pub fn betti_elements(&self, budget: &Budget) -> Result<Vec<BigUint>> {
        let Some(apery) = &self.apery else { return Ok(vec![self.generators.iter().product()]) };
        let (generators, mut found) = (self.small_generators(), std::collections::BTreeSet::new());
        // One class lacks the multiplicity, so a generator of that class leaves an Apéry element.
        for n in apery.0[1..].iter().flat_map(|least| generators[1..].iter().map(move |a| least + a)) {
            budget.spend(generators.len() as u64)?;
            found.extend((classes(apery, &generators, n).len() > 1).then_some(n));
        }
        Ok(found.into_iter().map(BigUint::from).collect())
    }

    /// The least N such that any two factorisations of an element are linked by steps that each
    /// exchange at most N generators.
    ///
    /// It is the greatest, over the classes at Betti elements, of the shortest length in the class
    /// (Chapman, García-Sánchez, Llena, Ponomarenko and Rosales).
    pub fn catenary_degree(&self, budget: &Budget) -> Result<BigUint> {
        let Some(apery) = &self.apery else { return Ok(self.generators[1].clone()) };
        let betti: Vec<u64> = self.betti_elements(budget)?.iter().filter_map(BigUint::to_u64).collect();
        let generators = self.small_generators();
        let (mut shortest, mut degree) = (rustc_hash::FxHashMap::from_iter([(0, 0u64)]), 0);
        for &n in &betti {
            for class in classes(apery, &generators, n) {
                let mut pending: Vec<u64> = class.iter().map(|a| n - a).collect();
                while let Some(&top) = pending.last() {
                    budget.check()?;
                    let parts = || {
                        generators
                            .iter()
                            .filter_map(|&a| top.checked_sub(a))
                            .filter(|&rest| apery.contains(rest))
                    };
                    if let Some(unknown) = parts().find(|rest| !shortest.contains_key(rest)) {
                        pending.push(unknown);
                    } else {
                        shortest.insert(top, parts().map(|rest| shortest[&rest] + 1).min().unwrap_or(0));
                        pending.pop();
                    }
                }
                degree = degree.max(class.iter().map(|a| shortest[&(n - a)] + 1).min().unwrap_or(0));
            }
        }
        Ok(degree.into())
    }
}

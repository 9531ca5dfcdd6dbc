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
        choose(n, &self.small_generators(), &mut vec![0; self.generators.len()], &mut found, budget)
            .map(|()| found)
    }

    /// The elements whose factorisations fall into several classes, ascending. A minimal
    /// presentation has its relations at these.
    pub fn betti_elements(&self, budget: &Budget) -> Result<Vec<BigUint>> {
        let Some(apery) = &self.apery else { return Ok(vec![self.generators.iter().product()]) };
        let (generators, mut found) = (self.small_generators(), std::collections::BTreeSet::new());
        // One class lacks the multiplicity, so a generator of that class leaves an Apéry element.
        for n in apery.0[1..].iter().flat_map(|least| generators[1..].iter().map(move |a| least + a)) {
            budget.check()?;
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

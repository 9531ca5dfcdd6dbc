//! How far the factorisations of an element are from each other, and how far an element is from prime.

use std::collections::{BTreeSet, HashMap};

use dicotic_base::{Budget, Error, Result};
use num_bigint::BigUint;

use super::lengths::Lengths;
use super::{Apery, Semigroup};

/// The more generators that either has, once those that they share are cancelled.
fn distance(y: &[u64], z: &[u64]) -> u64 {
    let excess = |y: &[u64], z: &[u64]| y.iter().zip(z).map(|(y, z)| y.saturating_sub(*z)).sum::<u64>();
    excess(y, z).max(excess(z, y))
}

/// The elements w for which w − `generator` is none: its Apéry set.
fn apery_set(apery: &Apery, generator: u64) -> impl Iterator<Item = u64> {
    let run = move |&least: &u64| {
        let class = (least..).step_by(apery.0.len());
        class.take_while(move |&n| n < generator || !apery.contains(n - generator))
    };
    apery.0.iter().flat_map(run)
}

impl Semigroup {
    /// The least N such that steps of distance N link all the factorisations of `n`.
    ///
    /// # Errors
    /// A domain error unless `n` is an element, here and in the other invariants of an element.
    pub fn catenary_degree_of(&self, n: u64, budget: &Budget) -> Result<u64> {
        self.need_element(n, budget)?;
        // It is the longest link in a least spanning tree, by Prim's method.
        let mut unlinked = Vec::from_iter(self.factorisations(n, budget)?.into_iter().map(|z| (u64::MAX, z)));
        let (mut degree, mut latest) = (0, unlinked.pop());
        while let Some((_, linked)) = latest {
            budget.spend((unlinked.len() * linked.len()) as u64)?;
            unlinked.iter_mut().for_each(|(nearest, z)| *nearest = distance(z, &linked).min(*nearest));
            latest = (0..unlinked.len())
                .min_by_key(|&place| unlinked[place].0)
                .map(|place| unlinked.swap_remove(place));
            degree = degree.max(latest.as_ref().map_or(0, |link| link.0));
        }
        Ok(degree)
    }

    /// The least N such that, for each generator in some factorisation of `n`, every factorisation is within N of one
    /// that holds it.
    pub fn tame_degree_of(&self, n: u64, budget: &Budget) -> Result<u64> {
        self.need_element(n, budget)?;
        let factorisations = self.factorisations(n, budget)?;
        let mut degree = 0;
        for place in 0..self.generators.len() {
            let (with, without): (Vec<_>, Vec<_>) = factorisations.iter().partition(|z| z[place] > 0);
            for y in without {
                budget.spend((1 + with.len() * y.len()) as u64)?;
                degree = degree.max(with.iter().map(|z| distance(y, z)).min().unwrap_or(0));
            }
        }
        Ok(degree)
    }

    /// The greatest tame degree of an element. It is reached at a generator plus an Apéry element of another.
    pub fn tame_degree(&self, budget: &Budget) -> Result<BigUint> {
        if let [_, greater] = &self.generators[..] {
            return Ok(greater.clone());
        }
        let (apery, generators) = self.in_words(budget)?;
        let mut elements = BTreeSet::new();
        for least in generators.iter().flat_map(|&generator| apery_set(&apery, generator)) {
            budget.spend(generators.len() as u64)?;
            elements.extend(generators.iter().map(|generator| least + generator));
        }
        let mut degree = 0;
        for n in elements {
            degree = degree.max(self.tame_degree_of(n, budget)?);
        }
        Ok(degree.into())
    }

    /// The most generators in a sum that lies in n + S, though no smaller part of it does.
    pub fn omega_primality_of(&self, n: u64, budget: &Budget) -> Result<u64> {
        self.need_element(n, budget)?;
        let (apery, generators) = self.in_words(budget)?;
        let mut tables = HashMap::new();
        let mut longest = 0;
        // Such a sum is n + w, and holds only generators that cannot be taken from w.
        for rest in generators.iter().flat_map(|&generator| apery_set(&apery, generator)) {
            budget.spend(generators.len() as u64)?;
            let usable =
                Vec::from_iter(generators.iter().copied().filter(|&a| rest < a || !apery.contains(rest - a)));
            let table = tables.entry(usable).or_insert_with_key(|usable| Lengths::new(usable));
            let sum = n.checked_add(rest).ok_or_else(|| Error::limit("this element is too large"))?;
            longest = longest.max(table.of(sum, budget)?.next_back().transpose()?.unwrap_or(0));
        }
        Ok(longest)
    }

    /// The greatest ω-primality of a minimal generator.
    pub fn omega_primality(&self, budget: &Budget) -> Result<BigUint> {
        if let [_, greater] = &self.generators[..] {
            return Ok(greater.clone());
        }
        let mut longest = 0;
        for generator in self.small_generators() {
            longest = longest.max(self.omega_primality_of(generator, budget)?);
        }
        Ok(longest.into())
    }
}

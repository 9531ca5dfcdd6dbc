//! Semigroups straight from the definitions, on sets of gaps.

use std::collections::BTreeSet;

use dicotic_semigroups::{Budget, Semigroup};

pub(crate) type Gaps = BTreeSet<u64>;

/// The gaps that remain when `n` is named.
pub(crate) fn name(gaps: &Gaps, n: u64) -> Gaps {
    gaps.iter().copied().filter(|gap| (1..=gap / n).all(|j| gaps.contains(&(gap - j * n)))).collect()
}

/// Every semigroup of each genus: its parent has the same gaps but for the greatest.
pub(crate) fn by_genus(genus: u64) -> Vec<Vec<Gaps>> {
    let children = |gaps: &Gaps| {
        let candidates = gaps.last().map_or(1, |last| last + 1)..=2 * gaps.len() as u64 + 1;
        let minimal = candidates.filter(|&n| (1..n).all(|a| gaps.contains(&a) || gaps.contains(&(n - a))));
        minimal.map(|n| gaps.iter().copied().chain([n]).collect()).collect::<Vec<Gaps>>()
    };
    let next = |level: &Vec<Gaps>| Some(level.iter().flat_map(children).collect());
    std::iter::successors(Some(vec![Gaps::new()]), next).take(genus as usize + 1).collect()
}

/// A semigroup by its gaps, with everything else found by looking through its numbers.
pub(crate) struct Plain {
    pub gaps: Gaps,
    pub generators: Vec<i64>,
    pub conductor: i64,
}

impl Plain {
    pub(crate) fn new(gaps: Gaps) -> Plain {
        let conductor = gaps.last().map_or(0, |&last| last as i64 + 1);
        let mut plain = Plain { gaps, generators: Vec::new(), conductor };
        let is_minimal =
            |&n: &i64| plain.has(n) && (1..n).all(|part| !plain.has(part) || !plain.has(n - part));
        plain.generators = (1..=2 * conductor + 1).filter(is_minimal).collect();
        plain
    }

    /// The numbers that pass a test, as all do from 1,000 on.
    pub(crate) fn of(has: impl Fn(i64) -> bool) -> Plain {
        Plain::new((1..1000).filter(|&n| !has(n as i64)).collect())
    }

    /// Every one to a genus.
    pub(crate) fn all(genus: u64) -> Vec<Plain> {
        by_genus(genus).into_iter().flatten().map(Plain::new).collect()
    }

    pub(crate) fn has(&self, n: i64) -> bool {
        n >= self.conductor || n >= 0 && !self.gaps.contains(&(n as u64))
    }

    pub(crate) fn elements(&self, last: i64) -> Vec<i64> {
        (0..=last).filter(|&n| self.has(n)).collect()
    }

    /// The one to be tested.
    pub(crate) fn fast(&self) -> Semigroup {
        Semigroup::new(self.generators.clone(), &Budget::new()).unwrap()
    }
}

pub(crate) fn numbers<T: ToString>(list: &[T]) -> Vec<i64> {
    list.iter().map(|n| n.to_string().parse().unwrap()).collect()
}

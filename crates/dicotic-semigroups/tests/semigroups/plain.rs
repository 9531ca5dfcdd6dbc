//! Semigroups straight from the definitions, on sets of gaps.

use std::collections::BTreeSet;

pub(crate) type Gaps = BTreeSet<u64>;

/// The gaps that remain when `n` is named.
pub(crate) fn name(gaps: &Gaps, n: u64) -> Gaps {
    gaps.iter().copied().filter(|gap| (1..=gap / n).all(|j| gaps.contains(&(gap - j * n)))).collect()
}

pub(crate) fn gaps(generators: &[u64]) -> Gaps {
    let bound = generators.iter().min().unwrap() * generators.iter().max().unwrap();
    generators.iter().fold((1..bound).collect(), |gaps, &n| name(&gaps, n))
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

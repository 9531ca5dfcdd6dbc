//! Hasse diagrams: each element is joined to those just below it.

use dicotic_base::{Budget, Error, Result};

use super::Diagram;
use crate::Drawing;

/// Every two are compared. The 1,474 games of day 3 fit.
const MOST_ELEMENTS: usize = 2_000;

impl Diagram {
    /// Refuses more elements than a Hasse diagram may have.
    pub fn admit_order(count: usize) -> Result<()> {
        if count > MOST_ELEMENTS {
            return Err(Error::limit(format!(
                "this order is too large to draw; {MOST_ELEMENTS} elements would fit"
            )));
        }
        Ok(())
    }

    /// The Hasse diagram of so many elements, of which `node` draws each, and `is_below(a, b)` says whether a < b.
    ///
    /// # Errors
    /// A limit error past 2,000 elements, or if the diagram is too large [as a graph](Diagram::into_graph).
    pub fn hasse(
        title: impl Into<String>,
        count: usize,
        node: &dyn Fn(usize) -> Result<Drawing>,
        is_below: &dyn Fn(usize, usize) -> Result<bool>,
        budget: &Budget,
    ) -> Result<Drawing> {
        Diagram::admit_order(count)?;
        let has = |set: &[u64], element: usize| set[element / 64] >> (element % 64) & 1 == 1;
        let mut below = vec![vec![0u64; count.div_ceil(64)]; count];
        for (upper, set) in below.iter_mut().enumerate() {
            for lower in (0..count).filter(|&lower| lower != upper) {
                budget.check()?;
                set[lower / 64] |= u64::from(is_below(lower, upper)?) << (lower % 64);
            }
        }
        let mut diagram = Diagram::new(title);
        for (upper, set) in below.iter().enumerate() {
            budget.poll()?;
            diagram.node(node(upper)?);
            let mut covered = set.clone();
            for between in (0..count).filter(|&between| has(set, between)) {
                covered.iter_mut().zip(&below[between]).for_each(|(own, further)| *own &= !further);
            }
            (0..count)
                .filter(|&lower| has(&covered, lower))
                .for_each(|lower| diagram.link(upper, lower, None, None));
        }
        let size = |set: &[u64]| set.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        let has_top = below.iter().any(|set| size(set) + 1 == count);
        let has_bottom = below.iter().filter(|set| size(set) == 0).count() == 1;
        if has_top && has_bottom { diagram.into_lattice(budget) } else { diagram.into_graph(budget) }
    }
}

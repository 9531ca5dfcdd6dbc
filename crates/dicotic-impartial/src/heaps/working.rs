//! The working for some heaps: the mex for each, their nim sum, and a winning move.

use std::collections::BTreeSet;

use dicotic_base::{Budget, Result};
use dicotic_notation::working::{Formula, Step, Working};
use num_bigint::BigUint;
use num_traits::Zero;

use super::Sequence;
use crate::Nimber;

/// The options of a larger heap are not listed.
const MOST_LISTED: usize = 100;

fn star(nimber: &Nimber) -> Formula {
    let nimber = nimber.clone();
    Formula::value(move |style, _| Ok(nimber.to_text(style)))
}

impl Sequence {
    /// The value of these heaps, which `name` stands for, and who wins them.
    pub fn explain(&mut self, heaps: &[BigUint], name: &Formula, budget: &Budget) -> Result<Working> {
        let values = heaps.iter().map(|heap| self.value(heap, budget)).collect::<Result<Vec<_>>>()?;
        let total: Nimber = values.iter().cloned().sum();
        let mut steps = Vec::new();
        if self.game().is_nim() {
            steps.push(Step::new("nim value", "The nim value of a heap of Nim is its size.", &[]));
        } else {
            let sizes: BTreeSet<&BigUint> = heaps.iter().collect();
            let details =
                sizes.into_iter().map(|heap| self.explain_heap(heap, budget)).collect::<Result<Vec<_>>>()?;
            let rule = "By the Sprague-Grundy theorem each heap equals a heap of Nim. Its nim value is the mex of those of its \
                        options, where an option of several heaps has their nim sum:";
            steps.push(Step::new("mex rule", rule, &[]).in_detail(details));
        }
        if heaps.len() > 1 {
            steps.extend(Nimber::explain_sum(&values));
        }
        let value = Formula::equal(name, &star(&total));
        let Some(winner) = self.winning_moves(heaps, 1, budget)?.pop().filter(|_| !total.is_zero()) else {
            steps.push(Step::new("conclusion", "So !, and the second player wins.", &[&value]));
            return Ok(steps.into());
        };
        let mut after = heaps.to_vec();
        after.splice(winner.heap..=winner.heap, winner.leaves.iter().cloned());
        let leaves =
            if winner.leaves.is_empty() { Formula::words("nothing") } else { Formula::list(&winner.leaves) };
        let sentence =
            "So !, and the first player wins, by making the nim value 0: of the heap of #, leave #.";
        let is_lost = Formula::new("heap(#, [#]) == 0", &[&self.code(), &Formula::list(after)]);
        steps.push(
            Step::new("conclusion", sentence, &[&value, &heaps[winner.heap], &leaves]).resting_on([is_lost]),
        );
        Ok(steps.into())
    }

    fn code(&self) -> Formula {
        Formula::words(self.game().to_string())
    }

    fn explain_heap(&mut self, heap: &BigUint, budget: &Budget) -> Result<Step> {
        let value = self.value(heap, budget)?.size();
        let claim = Formula::new("nim_value(#, #) == #", &[&self.code(), heap, &value]);
        let Some(size) = usize::try_from(heap).ok().filter(|&size| size <= MOST_LISTED) else {
            let sentence = "A heap of # has too many options to list. Its nim value is #.";
            return Ok(Step::new("nim value", sentence, &[heap, &value]).resting_on([claim]));
        };
        let mut reached = BTreeSet::new();
        let mut grounds = vec![claim];
        for remainder in self.game().clone().remainders(size) {
            let parts = remainder.into_iter().filter(|&part| part > 0);
            let sum = parts.clone().map(|part| self.value(&part.into(), budget)).sum::<Result<Nimber>>()?;
            if reached.insert(sum.size()) {
                grounds.push(Formula::new(
                    "heap(#, [#]) == #",
                    &[&self.code(), &Formula::list(parts), &star(&sum)],
                ));
            }
        }
        let least = Formula::new("mex([#]) == #", &[&Formula::list(reached), &value]);
        Ok(Step::new("mex rule", "A heap of # has the nim value !.", &[heap, &least]).resting_on(grounds))
    }
}

//! The number of numerical semigroups with each Frobenius number, and of the irreducible ones.
//!
//! Each lower half L belongs to just one irreducible semigroup, and to as many semigroups as there are sets of open
//! numbers that are closed under adding L.

use std::ops::RangeInclusive;
use std::path::Path;

use dicotic_base::{Budget, Error, Interrupted, Result, Shard, Stored};
use serde::{Deserialize, Serialize};

use super::batches::{Counting, Progress};
use super::kernel;
use super::lower_halves::Task;
use crate::family::need_positive;

/// The counts must fit in 128 bits, and the time doubles with every 6.
const MAX_FROBENIUS: u32 = 240;

/// A count of the numerical semigroups with each Frobenius number in a range, or one shard of it, whole or in progress.
/// It is its own checkpoint.
///
/// The work is cut into other tasks as the number of shards doubles, so a run with two shards is a check on one with none.
///
/// ```
/// # use dicotic_semigroups::{Budget, FrobeniusCensus, Shard};
/// let mut census = FrobeniusCensus::new(1..=7, Shard::WHOLE)?;
/// census.run(None, &Budget::new())?;
/// assert_eq!(census.counts(), Some(&[1, 1, 2, 2, 5, 4, 11][..]));
/// assert_eq!(census.irreducible(), Some(&[1, 1, 1, 1, 2, 1, 3][..]));
/// # Ok::<(), dicotic_semigroups::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrobeniusCensus {
    first: u32,
    last: u32,
    /// The counts of all the semigroups, and then those of the irreducible ones.
    #[serde(flatten)]
    progress: Progress,
}

/// A version also fixes the list of tasks and its order.
impl Stored for FrobeniusCensus {
    const FORMAT: &'static str = "dicotic-frobenius-census";
    const VERSION: u32 = 1;
}

impl FrobeniusCensus {
    /// A census that has not begun.
    ///
    /// # Errors
    /// A domain error unless the range holds positive numbers, and a limit error past 240.
    pub fn new(frobenius: RangeInclusive<u32>, shard: Shard) -> Result<FrobeniusCensus> {
        let (first, last) = (*frobenius.start(), *frobenius.end());
        need_positive(first.min(last))?;
        if first > last {
            return Err(Error::domain(format!("there is no Frobenius number from {first} to {last}")));
        } else if last > MAX_FROBENIUS {
            return Err(Error::limit(format!(
                "a census goes to the Frobenius number {MAX_FROBENIUS} at most"
            )));
        }
        let counts = vec![0; 2 * frobenius.clone().count()];
        Ok(FrobeniusCensus {
            first,
            last,
            progress: Progress::new(shard, Task::by_frobenius(frobenius, shard), counts),
        })
    }

    /// The Frobenius numbers that are counted.
    pub fn range(&self) -> RangeInclusive<u32> {
        self.first..=self.last
    }

    /// The number of semigroups for each, once the whole census is finished. It is OEIS A124506.
    pub fn counts(&self) -> Option<&[u128]> {
        self.progress.totals().map(|totals| &totals[..totals.len() / 2])
    }

    /// Likewise the number of irreducible ones, which is OEIS A158206.
    pub fn irreducible(&self) -> Option<&[u128]> {
        self.progress.totals().map(|totals| &totals[totals.len() / 2..])
    }

    /// Counts to the end, as [`Census::run`](crate::Census::run) does.
    pub fn run(&mut self, checkpoint: Option<&Path>, budget: &Budget) -> Result<()> {
        self.run_to_end(checkpoint, budget)
    }

    /// The whole census, from each of its shards once.
    ///
    /// # Errors
    /// If a shard is missing, doubled, unfinished, or of another census.
    pub fn merge(shards: &[FrobeniusCensus]) -> Result<FrobeniusCensus> {
        FrobeniusCensus::merged(shards)
    }
}

impl Counting for FrobeniusCensus {
    fn extent(&self) -> String {
        format!("of the Frobenius numbers {} to {}", self.first, self.last)
    }

    fn progress(&self) -> &Progress {
        &self.progress
    }

    fn progress_mut(&mut self) -> &mut Progress {
        &mut self.progress
    }

    fn afresh(&self, shard: Shard) -> Result<FrobeniusCensus> {
        FrobeniusCensus::new(self.range(), shard)
    }

    fn tasks(&self) -> Vec<Task> {
        Task::by_frobenius(self.range(), self.progress.shard)
    }

    fn count(
        &self,
        tasks: &mut dyn Iterator<Item = &Task>,
        budget: &Budget,
    ) -> Result<Vec<u128>, Interrupted> {
        let mut counts = vec![0; self.progress.counts.len()];
        let (all, irreducible) = counts.split_at_mut(self.range().count());
        for task in tasks {
            let place = (task.frobenius - self.first) as usize;
            let (semigroups, halves) = kernel::count_ideals(task, budget)?;
            all[place] += semigroups;
            irreducible[place] += u128::from(halves);
        }
        Ok(counts)
    }
}

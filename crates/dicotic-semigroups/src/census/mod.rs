//! The number n_g of numerical semigroups of each genus g, counted in batches.
//!
//! Fix the Frobenius number F and the set L of elements below F/2. Of d and F − d at most one is an
//! element, so the genus is at least ⌊F/2⌋ + 1. Call d < F/2 *open* if L generates neither d nor
//! F − d. Making F − d a gap adds one to the genus, and forces F − d − l to be a gap for each l in L.
//! So the semigroups with this F and L are the sets of open numbers that are closed under adding L.

mod batches;
mod by_frobenius;
mod closed_sets;
mod ideals;
mod kernel;
mod lower_halves;

use std::path::Path;

use batches::{Counting, Progress};
pub use by_frobenius::FrobeniusCensus;
use closed_sets::Tally;
use dicotic_base::{Budget, Error, Interrupted, Result, Shard, Stored};
use lower_halves::Task;
pub(crate) use lower_halves::each_lower_half;
use serde::{Deserialize, Serialize};

/// Half of a Frobenius number must fit in 128 bits, and the time grows 1.3 times with each genus.
const MAX_GENUS: u32 = 110;

/// A count of the numerical semigroups of every genus up to some limit, or one shard of it, whole
/// or in progress. It is its own checkpoint.
///
/// ```
/// # use dicotic_base::{Budget, Shard};
/// # use dicotic_semigroups::Census;
/// let mut census = Census::new(7, Shard::WHOLE)?;
/// census.run(None, &Budget::new())?;
/// assert_eq!(census.counts(), Some(&[1, 1, 2, 4, 7, 12, 23, 39][..]));
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    genus: u32,
    #[serde(flatten)]
    progress: Progress,
}

/// A version also fixes the list of tasks and its order.
impl Stored for Census {
    const FORMAT: &'static str = "dicotic-census";
    const VERSION: u32 = 1;
}

impl Census {
    /// A census to `genus` that has not begun.
    ///
    /// # Errors
    /// A limit error past genus 110.
    pub fn new(genus: u32, shard: Shard) -> Result<Census> {
        if genus > MAX_GENUS {
            return Err(Error::limit(format!("a census goes to genus {MAX_GENUS} at most")));
        }
        let mut counts = vec![0; genus as usize + 1];
        // The semigroup with no gaps has no Frobenius number, and so no task.
        counts[0] = u128::from(shard.index() == 1);
        Ok(Census { genus, progress: Progress::new(shard, Task::all(genus), counts) })
    }

    /// The greatest genus that is counted.
    pub fn genus(&self) -> u32 {
        self.genus
    }

    /// n_0, n_1, …, once the whole census is finished.
    pub fn counts(&self) -> Option<&[u128]> {
        self.progress.totals()
    }

    /// Counts to the end, on all threads. With a `checkpoint`, it resumes from that file if there
    /// is one, and saves there every few seconds.
    pub fn run(&mut self, checkpoint: Option<&Path>, budget: &Budget) -> Result<()> {
        self.run_to_end(checkpoint, budget)
    }

    /// The whole census, from each of its shards once.
    ///
    /// # Errors
    /// If a shard is missing, doubled, unfinished, or of another census.
    pub fn merge(shards: &[Census]) -> Result<Census> {
        Census::merged(shards)
    }
}

impl Counting for Census {
    fn extent(&self) -> String {
        format!("to genus {}", self.genus)
    }

    fn progress(&self) -> &Progress {
        &self.progress
    }

    fn progress_mut(&mut self) -> &mut Progress {
        &mut self.progress
    }

    fn afresh(&self, shard: Shard) -> Result<Census> {
        Census::new(self.genus, shard)
    }

    fn tasks(&self) -> Vec<Task> {
        Task::all(self.genus)
    }

    fn count(
        &self,
        tasks: &mut dyn Iterator<Item = &Task>,
        budget: &Budget,
    ) -> Result<Vec<u128>, Interrupted> {
        let mut tallies = [Tally::new(self.genus), Tally::new(self.genus)];
        let mut room = vec![0; closed_sets::ROOM];
        for task in tasks {
            kernel::count_by_genus(task, &mut tallies[usize::from(task.repeats())], &mut room, budget)?;
        }
        let [mut counts, mut repeating] = tallies.map(|tally| tally.by_genus());
        for genus in 1..counts.len() {
            // Each repeat has one more gap for certain, and one more that is a free choice.
            repeating[genus] +=
                repeating[genus - 1] + genus.checked_sub(2).map_or(0, |earlier| repeating[earlier]);
            counts[genus] += repeating[genus];
        }
        Ok(counts)
    }
}

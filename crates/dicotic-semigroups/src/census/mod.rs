//! The number n_g of numerical semigroups of each genus g, counted in batches.
//!
//! Fix the Frobenius number F and the set L of elements below F/2. Of d and F − d at most one is an
//! element, so the genus is at least ⌊F/2⌋ + 1. Call d < F/2 *open* if L generates neither d nor
//! F − d. Making F − d a gap adds one to the genus, and forces F − d − l to be a gap for each l in L.
//! So the semigroups with this F and L are the sets of open numbers that are closed under adding L.

mod closed_sets;
mod kernel;
mod lower_halves;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use closed_sets::Tally;
use dicotic_base::{Budget, Error, ErrorKind, Instant, Interrupted, Result, Shard, Stored};
use lower_halves::Task;
use serde::{Deserialize, Serialize};

/// Half of a Frobenius number must fit in 128 bits, and the time grows 1.3 times with each genus.
const MAX_GENUS: u32 = 110;
/// The most work that a crash or an interruption loses.
const BATCH: Duration = Duration::from_secs(2);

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
    shard: Shard,
    /// The shard's tasks, and how many of the first are in `counts`.
    tasks: usize,
    done: usize,
    #[serde(with = "decimal")]
    counts: Vec<u128>,
}

/// A version also fixes the list of tasks and its order.
impl Stored for Census {
    const FORMAT: &'static str = "dicotic-census";
    const VERSION: u32 = 1;
}

/// Counts pass 2^53, so JSON carries them as strings.
mod decimal {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(counts: &[u128], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(counts.iter().map(u128::to_string))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u128>, D::Error> {
        Vec::<String>::deserialize(deserializer)?
            .iter()
            .map(|count| count.parse().map_err(D::Error::custom))
            .collect()
    }
}

fn refusal(message: String) -> Error {
    Error::new(ErrorKind::File, message)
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
        Ok(Census {
            genus,
            shard,
            tasks: shard.select(Task::all(genus).into_iter()).count(),
            done: 0,
            counts,
        })
    }

    /// The greatest genus that is counted.
    pub fn genus(&self) -> u32 {
        self.genus
    }

    /// n_0, n_1, …, once the whole census is finished.
    pub fn counts(&self) -> Option<&[u128]> {
        (self.shard == Shard::WHOLE && self.done == self.tasks).then_some(&self.counts)
    }

    /// Refuses `other` unless it is this very piece of work, at some stage.
    fn check_same_work(&self, other: &Census) -> Result<()> {
        if (other.genus, other.shard) != (self.genus, self.shard) {
            return Err(refusal(format!(
                "it holds shard {} of the census to genus {}, not shard {} to genus {}",
                other.shard, other.genus, self.shard, self.genus
            )));
        }
        let is_sound =
            other.tasks == self.tasks && other.done <= other.tasks && other.counts.len() == self.counts.len();
        if is_sound { Ok(()) } else { Err(refusal("its tasks are not those of this census".to_owned())) }
    }

    /// Counts to the end, on all threads. With a `checkpoint`, it resumes from that file if there
    /// is one, and saves there every few seconds.
    pub fn run(&mut self, checkpoint: Option<&Path>, budget: &Budget) -> Result<()> {
        if let Some(path) = checkpoint.filter(|path| path.exists()) {
            let saved = Census::load(path)?;
            self.check_same_work(&saved).map_err(|error| error.within(path.display()))?;
            *self = saved;
        }
        let tasks: Vec<Task> = self.shard.select(Task::all(self.genus).into_iter()).collect();
        budget.begin("tasks", Some((tasks.len() - self.done) as u64));
        loop {
            checkpoint.map_or(Ok(()), |path| self.save(path))?;
            if self.done == tasks.len() {
                return Ok(());
            }
            self.batch(&tasks, budget)?;
        }
    }

    /// Threads take the next tasks until the batch's time is up, so those done are always the first.
    fn batch(&mut self, tasks: &[Task], budget: &Budget) -> Result<(), Interrupted> {
        let _span =
            tracing::debug_span!("batch", genus = self.genus, first = self.done, of = tasks.len()).entered();
        let (next, started) = (AtomicUsize::new(self.done), Instant::now());
        let work = |_: rayon::BroadcastContext| {
            let mut tallies = [Tally::new(self.genus), Tally::new(self.genus)];
            while let Some(task) = tasks.get(next.fetch_add(1, Relaxed)) {
                task.count(&mut tallies[usize::from(task.repeats())], budget)?;
                budget.advance(1);
                if started.elapsed() > BATCH {
                    break;
                }
            }
            Ok(tallies.map(|tally| tally.by_genus()))
        };
        for [once, mut repeating] in
            rayon::broadcast(work).into_iter().collect::<Result<Vec<_>, Interrupted>>()?
        {
            for genus in 1..self.counts.len() {
                // Each repeat has one more gap for certain, and one more that is a free choice.
                repeating[genus] +=
                    repeating[genus - 1] + genus.checked_sub(2).map_or(0, |earlier| repeating[earlier]);
                self.counts[genus] += once[genus] + repeating[genus];
            }
        }
        self.done = next.into_inner().min(tasks.len());
        Ok(())
    }

    /// The whole census, from each of its shards once.
    ///
    /// # Errors
    /// If a shard is missing, doubled, unfinished, or of another census.
    pub fn merge(shards: &[Census]) -> Result<Census> {
        Shard::check_complete(shards.iter().map(|part| part.shard))?;
        let mut whole = Census::new(shards[0].genus, Shard::WHOLE)?;
        whole.counts.fill(0);
        for part in shards {
            if (part.genus, part.counts.len()) != (whole.genus, whole.counts.len()) {
                return Err(refusal(format!(
                    "shard {} to genus {} does not match a census to genus {}",
                    part.shard, part.genus, whole.genus
                )));
            } else if part.done != part.tasks {
                return Err(refusal(format!("shard {} is unfinished", part.shard)));
            }
            whole.done += part.done.min(whole.tasks + 1);
            whole
                .counts
                .iter_mut()
                .zip(&part.counts)
                .for_each(|(total, count)| *total = total.saturating_add(*count));
        }
        if whole.done == whole.tasks {
            Ok(whole)
        } else {
            Err(refusal("the shards' tasks are not those of this census".to_owned()))
        }
    }
}

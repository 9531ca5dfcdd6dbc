//! What every census shares: tasks that are done in batches on all threads, checkpoints, and shards.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use dicotic_base::{Budget, Error, ErrorKind, Instant, Interrupted, Result, Shard, Stored};
use serde::{Deserialize, Serialize};

use super::lower_halves::Task;

/// The most work that a crash or an interruption loses.
const BATCH: Duration = Duration::from_secs(2);

/// How far a shard has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Progress {
    pub shard: Shard,
    /// The shard's tasks, and how many of the first are in `counts`.
    tasks: usize,
    done: usize,
    #[serde(with = "decimal")]
    pub counts: Vec<u128>,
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

impl Progress {
    pub(super) fn new(shard: Shard, all: Vec<Task>, counts: Vec<u128>) -> Progress {
        Progress { shard, tasks: shard.select(all.into_iter()).count(), done: 0, counts }
    }

    /// The counts, once the whole census is finished.
    pub(super) fn totals(&self) -> Option<&[u128]> {
        (self.shard == Shard::WHOLE && self.done == self.tasks).then_some(&self.counts)
    }
}

pub(super) trait Counting: Stored + Sync {
    /// Its extent in words, as "to genus 50". That tells it from every other census of its kind.
    fn extent(&self) -> String;
    fn progress(&self) -> &Progress;
    fn progress_mut(&mut self) -> &mut Progress;
    /// The same census, not begun, for another shard.
    fn afresh(&self, shard: Shard) -> Result<Self>;
    /// The tasks of all the shards.
    fn tasks(&self) -> Vec<Task>;
    /// What these tasks add to each count.
    fn count(
        &self,
        tasks: &mut dyn Iterator<Item = &Task>,
        budget: &Budget,
    ) -> Result<Vec<u128>, Interrupted>;

    /// Refuses `other` unless it is this very piece of work, at some stage.
    fn check_same_work(&self, other: &Self) -> Result<()> {
        let (own, theirs) = (self.progress(), other.progress());
        if (other.extent(), theirs.shard) != (self.extent(), own.shard) {
            return Err(refusal(format!(
                "it holds shard {} of the census {}, not shard {} {}",
                theirs.shard,
                other.extent(),
                own.shard,
                self.extent()
            )));
        }
        let is_sound = theirs.tasks == own.tasks
            && theirs.done <= theirs.tasks
            && theirs.counts.len() == own.counts.len();
        if is_sound { Ok(()) } else { Err(refusal("its tasks are not those of this census".to_owned())) }
    }

    fn run_to_end(&mut self, checkpoint: Option<&Path>, budget: &Budget) -> Result<()> {
        if let Some(path) = checkpoint.filter(|path| path.exists()) {
            let saved = Self::load(path)?;
            self.check_same_work(&saved).map_err(|error| error.within(path.display()))?;
            *self = saved;
        }
        let tasks: Vec<Task> = self.progress().shard.select(self.tasks().into_iter()).collect();
        budget.begin("tasks", Some((tasks.len() - self.progress().done) as u64));
        loop {
            checkpoint.map_or(Ok(()), |path| self.save(path))?;
            if self.progress().done == tasks.len() {
                return Ok(());
            }
            self.batch(&tasks, budget)?;
        }
    }

    /// Threads take the next tasks until the batch's time is up, so those done are always the first.
    fn batch(&mut self, tasks: &[Task], budget: &Budget) -> Result<(), Interrupted> {
        let first = self.progress().done;
        let _span = tracing::debug_span!("batch", first, of = tasks.len()).entered();
        let (next, started) = (AtomicUsize::new(first), Instant::now());
        let work = |_: rayon::BroadcastContext| {
            let turns = (0..).take_while(|&turn| turn == 0 || started.elapsed() < BATCH);
            let mut own =
                turns.map_while(|_| tasks.get(next.fetch_add(1, Relaxed))).inspect(|_| budget.advance(1));
            self.count(&mut own, budget)
        };
        let shares = rayon::broadcast(work).into_iter().collect::<Result<Vec<_>, _>>()?;
        let progress = self.progress_mut();
        shares.iter().for_each(|share| add(&mut progress.counts, share));
        progress.done = next.into_inner().min(tasks.len());
        Ok(())
    }

    fn merged(shards: &[Self]) -> Result<Self> {
        Shard::check_complete(shards.iter().map(|part| part.progress().shard))?;
        let mut whole = shards[0].afresh(Shard::WHOLE)?;
        let extent = whole.extent();
        let total = whole.progress_mut();
        total.counts.fill(0);
        total.done = total.tasks;
        let mut tasks = 0usize;
        for part in shards {
            let own = part.progress();
            if (part.extent(), own.counts.len()) != (extent.clone(), total.counts.len()) {
                return Err(refusal(format!(
                    "shard {} {} does not match a census {extent}",
                    own.shard,
                    part.extent()
                )));
            } else if own.done != own.tasks {
                return Err(refusal(format!("shard {} is unfinished", own.shard)));
            }
            tasks = tasks.saturating_add(own.done);
            add(&mut total.counts, &own.counts);
        }
        if tasks == shards[0].tasks().len() {
            Ok(whole)
        } else {
            Err(refusal("the shards' tasks are not those of this census".to_owned()))
        }
    }
}

fn add(totals: &mut [u128], counts: &[u128]) {
    totals.iter_mut().zip(counts).for_each(|(total, count)| *total = total.saturating_add(*count));
}

//! The table that the threads of a search share. It keeps whole keys, so a hit is a proof.
//!
//! It grows while the search pauses, up to a share of the memory limit. From then on costly results displace
//! cheap ones.

use std::hash::Hash;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dashmap::DashMap;
use dicotic_base::{Budget, memory_in_use};
use rustc_hash::FxBuildHasher;

use super::buckets::{BUCKET_BYTES, Buckets};
use super::knowledge::Knowledge;
use super::spelling::Words;
use crate::engine::Attempt;

const FIRST_BUCKETS: usize = 1 << 8;
/// Up to this size the table grows early and fourfold. Then fresh memory is a cost, and it grows twofold.
const SMALL_BUCKETS: usize = 1 << 18;
/// What is taken to be the memory limit where there is none.
const USUAL_LIMIT: u64 = 4 << 30;
/// So many searched states are worth a look at the unspelt ones.
const FEW_UNSPELT: u64 = 1 << 12;

/// A state, and its spelling if it has one that fits.
pub(super) type Key<'a, S> = (&'a S, Option<Words>);

pub(super) struct Table<S> {
    spelt: Buckets,
    unspelt: OnceLock<DashMap<S, Knowledge, FxBuildHasher>>,
    /// How many states have been searched since the table was made.
    searched: AtomicU64,
    /// The count at which to make room next.
    due: u64,
    /// The most unspelt states, once memory has run short.
    most_unspelt: Option<usize>,
}

pub(super) fn memory_limit(budget: &Budget) -> u64 {
    budget.memory_limit().unwrap_or(USUAL_LIMIT)
}

impl<S: Clone + Eq + Hash> Table<S> {
    pub(super) fn new() -> Table<S> {
        Table {
            spelt: Buckets::new(FIRST_BUCKETS).expect("the first table is tiny"),
            unspelt: OnceLock::new(),
            searched: AtomicU64::new(0),
            due: FIRST_BUCKETS as u64,
            most_unspelt: None,
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, words: Option<Words>) {
        words.inspect(|&words| self.spelt.prefetch(words));
    }

    #[inline(always)]
    pub(super) fn get(&self, (state, words): Key<S>) -> Knowledge {
        match words {
            Some(words) => self.spelt.get(words),
            None => self.get_unspelt(state),
        }
    }

    #[inline(never)]
    fn get_unspelt(&self, state: &S) -> Knowledge {
        self.unspelt.get().and_then(|states| states.get(state).map(|known| *known)).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn update(&self, (state, words): Key<S>, change: impl Fn(Knowledge) -> Knowledge) {
        match words {
            Some(words) => self.spelt.update(words, change),
            None => self.update_unspelt(state, &change),
        }
    }

    #[inline(never)]
    fn update_unspelt(&self, state: &S, change: &dyn Fn(Knowledge) -> Knowledge) {
        let mut known = self.unspelt.get_or_init(DashMap::default).entry(state.clone()).or_default();
        *known = change(*known);
    }

    /// Counts searched states, and says whether the search should pause for [`Table::make_room`].
    pub(super) fn count(&self, states: u64) -> bool {
        self.searched.fetch_add(states, Relaxed) + states >= self.due
    }

    pub(super) fn searched(&self) -> u64 {
        self.searched.load(Relaxed)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.spelt.count() as u64 * BUCKET_BYTES
    }

    /// The share of the buckets' slots that are in use, from a sample.
    pub(super) fn fill(&self) -> f64 {
        self.spelt.entries(0..FIRST_BUCKETS).count() as f64 / (2 * FIRST_BUCKETS) as f64
    }

    pub(super) fn make_room(&mut self, budget: &Budget) -> Attempt<()> {
        let limit = memory_limit(budget);
        if self.fill() > if self.spelt.count() < SMALL_BUCKETS { 0.3 } else { 0.6 } {
            self.grow(limit, budget)?;
        }
        let mut pause_after = self.spelt.count() as u64 / 4;
        if let Some(states) = self.unspelt.get() {
            // A hash map may double at any time, and what a state holds on the heap is not known.
            if self.most_unspelt.is_none() && states.len() as u64 > FEW_UNSPELT && memory_in_use() > limit / 2
            {
                self.most_unspelt = Some(states.len());
            }
            let mut least_cost = 2;
            while self.most_unspelt.is_some_and(|most| states.len() > most - most / 4) {
                states.retain(|_, known| known.cost() >= least_cost);
                least_cost += 1;
            }
            let share = self.most_unspelt.unwrap_or(states.len()) as u64 / 4;
            pause_after = pause_after.max(FEW_UNSPELT).max(share);
        }
        // A pause costs the way back down from the root, which a table that is too small has forgotten.
        if self.fill() > 0.9 {
            pause_after = pause_after.max(self.searched() / 4);
        }
        self.due = self.searched() + pause_after;
        Ok(())
    }

    /// The old table and the new must fit together, and leave a quarter of the limit to values.
    fn grow(&mut self, limit: u64, budget: &Budget) -> Attempt<()> {
        let old = self.spelt.count();
        let mut count = old * if old < SMALL_BUCKETS { 4 } else { 2 };
        if self.bytes() >= 1 << 18 {
            let room = (limit - limit / 4).saturating_sub(memory_in_use()).min(limit / 2);
            count = count.min((room / BUCKET_BYTES) as usize);
        }
        let Some(larger) = (count > old + old / 4).then(|| Buckets::new(count)).flatten() else {
            return Ok(());
        };
        for (key, knowledge) in self.spelt.entries(0..old) {
            budget.check()?;
            larger.update(key, |_| knowledge);
        }
        self.spelt = larger;
        Ok(())
    }
}

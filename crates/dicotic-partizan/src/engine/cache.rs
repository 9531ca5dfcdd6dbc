//! Lossy, lock-free caches for operations on pairs of games.
//!
//! A slot holds its whole key, so a hit is always right. A newer entry overwrites an older one,
//! and contention counts as a miss.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

use bytemuck::Zeroable;
use dicotic_base::Budget;

/// One insertion in this many is counted, to keep threads off the shared counter.
const SAMPLE: usize = 256;
/// WebAssembly has no untouched pages, so there a cache costs all of its size from the start.
const MOST_BYTES: Option<u64> = if cfg!(target_family = "wasm") { Some(16 << 20) } else { None };

/// A table that is reserved at full size, but used from its start: untouched pages cost nothing,
/// and the part in use doubles whenever it has been written over once.
pub(super) struct Cache<S> {
    slots: Box<[S]>,
    mask: AtomicUsize,
    writes: AtomicUsize,
}

pub(super) trait Slot: Zeroable {
    type Value: Copy;
    /// The entry; its key is 0 if there is none.
    fn read(&self) -> (u64, Self::Value);
    fn write(&self, key: u64, value: Self::Value);
}

#[inline(always)]
fn hash(key: u64) -> usize {
    let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
    ((product >> 64) as u64 ^ (product as u64 >> 29)) as usize
}

impl<S: Slot> Cache<S> {
    /// A cache of at most 2^`bits` slots.
    pub(super) fn new(bits: u32) -> Cache<S> {
        let most = Budget::new().memory_limit().map(|limit| limit / 8).or(MOST_BYTES);
        let fits = |&bits: &u32| most.is_none_or(|most| (size_of::<S>() as u64) << bits <= most);
        let slots =
            (10..=bits).rev().filter(fits).find_map(|bits| bytemuck::try_zeroed_slice_box(1 << bits).ok());
        let slots = slots.unwrap_or_else(|| bytemuck::zeroed_slice_box(1 << 10));
        Cache { slots, mask: AtomicUsize::new((1 << 10) - 1), writes: AtomicUsize::new(0) }
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<S::Value> {
        let (stored, value) = self.slots[hash(key) & self.mask.load(Relaxed)].read();
        (stored == key).then_some(value)
    }

    #[inline(always)]
    pub(super) fn insert(&self, key: u64, value: S::Value, budget: &Budget) {
        let index = hash(key) & self.mask.load(Relaxed);
        self.slots[index].write(key, value);
        if index.is_multiple_of(SAMPLE) {
            self.count_writes(budget);
        }
    }

    pub(super) fn slots_in_use(&self) -> usize {
        self.mask.load(Relaxed) + 1
    }

    #[cold]
    fn count_writes(&self, budget: &Budget) {
        let size = self.slots_in_use();
        if self.writes.fetch_add(SAMPLE, Relaxed) < size || size == self.slots.len() {
            return;
        }
        self.writes.store(0, Relaxed);
        // The caches are never freed, so they take a small share of a memory limit.
        let bytes = (2 * size * size_of::<S>()) as u64;
        if bytes > 1 << 20 && budget.memory_limit().is_some_and(|limit| bytes > limit / 8) {
            return;
        }
        super::prefer_huge_pages(&self.slots[size..2 * size]);
        if self.mask.compare_exchange(size - 1, 2 * size - 1, Relaxed, Relaxed).is_ok() {
            for (old, new) in self.slots[..size].iter().zip(&self.slots[size..]) {
                let (key, value) = old.read();
                if hash(key) & size != 0 {
                    new.write(key, value);
                }
            }
        }
    }
}

/// A key of 63 bits and a yes or no, in one word.
impl Slot for AtomicU64 {
    type Value = bool;

    #[inline(always)]
    fn read(&self) -> (u64, bool) {
        let word = self.load(Relaxed);
        (word >> 1, word & 1 == 1)
    }

    #[inline(always)]
    fn write(&self, key: u64, value: bool) {
        self.store(key << 1 | u64::from(value), Relaxed);
    }
}

/// A key in the second word, and in the first a handle over a version that is odd during a write.
impl Slot for [AtomicU64; 2] {
    type Value = u32;

    #[inline(always)]
    fn read(&self) -> (u64, u32) {
        let before = self[0].load(Acquire);
        let key = self[1].load(Relaxed);
        fence(Acquire);
        let settled = before & 1 == 0 && self[0].load(Relaxed) == before;
        (if settled { key } else { 0 }, (before >> 32) as u32)
    }

    #[inline(always)]
    fn write(&self, key: u64, value: u32) {
        let before = self[0].fetch_or(1, Acquire);
        if before & 1 == 0 {
            fence(Release);
            self[1].store(key, Relaxed);
            self[0].store(u64::from(value) << 32 | u64::from((before as u32).wrapping_add(2)), Release);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn racing_threads_never_read_another_key_s_value() {
        let cache = Cache::<[AtomicU64; 2]>::new(12);
        let value = |key: u64| (key * key) as u32;
        let race = |offset: u64| {
            let budget = Budget::new();
            let keys = (0..300_000u64).map(|i| 1 + (i * i + offset) % 9001);
            keys.filter(|&key| {
                let hit = cache.get(key).inspect(|&found| assert_eq!(found, value(key)));
                cache.insert(key, value(key), &budget);
                hit.is_some()
            })
            .count()
        };
        let hits = rayon::join(|| race(0), || race(7));
        assert!(hits.0 > 0 && hits.1 > 0);
    }
}

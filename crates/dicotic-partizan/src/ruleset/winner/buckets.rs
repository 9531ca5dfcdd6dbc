//! A lock-free table from whole keys to knowledge. Entries replace each other, and contention is a miss.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::knowledge::Knowledge;
use super::spelling::Words;
use crate::engine::{prefer_huge_pages, prefetch};

/// Knowledge under a version that is odd during a write, and then the key.
type Slot = [AtomicU64; 4];
/// The costlier entry and the latest, in one line of the processor's cache.
type Bucket = [Slot; 2];

pub(super) const BUCKET_BYTES: u64 = size_of::<Bucket>() as u64;
const BUCKET_WORDS: usize = size_of::<Bucket>() / 8;
const VERSION: u64 = 1 << Knowledge::BITS;

pub(super) struct Buckets {
    words: Box<[AtomicU64]>,
    /// Where the first bucket starts. Memory that is asked to be aligned would not come untouched.
    start: usize,
    count: usize,
}

#[inline(always)]
fn read(slot: &Slot) -> (Words, Knowledge) {
    let before = slot[0].load(Acquire);
    let key = [slot[1].load(Relaxed), slot[2].load(Relaxed), slot[3].load(Relaxed)];
    fence(Acquire);
    let is_settled = before & VERSION == 0 && slot[0].load(Relaxed) == before;
    (key, Knowledge(if is_settled { before % VERSION } else { 0 }))
}

#[inline(always)]
fn write(slot: &Slot, key: Words, knowledge: Knowledge) {
    let before = slot[0].load(Relaxed) & !VERSION;
    if slot[0].compare_exchange(before, before | VERSION, Acquire, Relaxed).is_ok() {
        fence(Release);
        for (word, part) in slot[1..].iter().zip(key) {
            word.store(part, Relaxed);
        }
        slot[0].store((before - before % VERSION).wrapping_add(2 * VERSION) | knowledge.0, Release);
    }
}

#[inline(always)]
fn are_equal(a: Words, b: Words) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) == 0
}

impl Buckets {
    /// So many empty buckets, unless the system refuses the memory.
    pub(super) fn new(count: usize) -> Option<Buckets> {
        let words: Box<[AtomicU64]> = bytemuck::try_zeroed_slice_box((count + 1) * BUCKET_WORDS).ok()?;
        prefer_huge_pages(&words);
        Some(Buckets { start: words.as_ptr().align_offset(size_of::<Bucket>()), words, count })
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn at(&self, place: usize) -> &Bucket {
        let words = &self.words[self.start + place * BUCKET_WORDS..][..BUCKET_WORDS];
        words.as_chunks().0.try_into().expect("a bucket is two slots")
    }

    /// Buckets are in the order of their hashes, so a table is copied to a larger one in one sweep of both.
    #[inline(always)]
    fn of(&self, key: Words) -> &Bucket {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let hash = key.into_iter().fold(0, mix);
        self.at(((u128::from(hash) * self.count as u128) >> 64) as usize)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: Words) {
        prefetch(self.of(key));
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Words) -> Knowledge {
        for slot in self.of(key) {
            let (stored, knowledge) = read(slot);
            if are_equal(stored, key) && knowledge.0 != 0 {
                return knowledge;
            }
        }
        Knowledge::default()
    }

    /// Two threads that do this at once may lose an entry, but never mix two.
    #[inline]
    pub(super) fn update(&self, key: Words, change: impl FnOnce(Knowledge) -> Knowledge) {
        let [costly, latest] = self.of(key);
        let (costly_key, costly_knowledge) = read(costly);
        if are_equal(costly_key, key) {
            return write(costly, key, change(costly_knowledge));
        }
        let (latest_key, known) = read(latest);
        let knowledge = change(if are_equal(latest_key, key) { known } else { Knowledge::default() });
        if knowledge.cost() < costly_knowledge.cost() {
            return write(latest, key, knowledge);
        }
        if costly_knowledge.0 != 0 {
            write(latest, costly_key, costly_knowledge);
        }
        write(costly, key, knowledge);
    }

    /// The entries in some of the buckets.
    pub(super) fn entries(&self, places: std::ops::Range<usize>) -> impl Iterator<Item = (Words, Knowledge)> {
        places.flat_map(|place| self.at(place)).map(read).filter(|(_, knowledge)| knowledge.0 != 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn racing_threads_never_read_what_is_known_of_another_key() {
        let buckets = Buckets::new(4).unwrap();
        let race = |offset: u64| {
            let heaps = (0..400_000u64).map(|i| (i * i + offset) % 23);
            let is_found = |&heap: &u64| {
                let key = [heap % 3, heap % 5, heap % 7];
                let wins = buckets.get(key).wins(heap as u32);
                assert_ne!(wins, Some(true));
                buckets.update(key, |known| known.with(heap as u32, false, 1));
                wins.is_some()
            };
            heaps.filter(is_found).count()
        };
        let found = rayon::join(|| race(0), || race(7));
        assert!(found.0 > 0 && found.1 > 0);
    }
}

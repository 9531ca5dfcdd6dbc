//! The P-positions that are known, as whole keys in an open table behind a Bloom filter. Threads
//! share it without locks.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::Key;
use super::kernel::Words;

/// A key's first byte is always 0, so in the table that byte tells the state of the slot.
const CLAIMED: u64 = u64::from_ne_bytes([1, 0, 0, 0, 0, 0, 0, 0]);
const WRITTEN: u64 = 2 * CLAIMED;
const SLOTS_PER_FILTER_WORD: usize = 4;

pub(super) struct Table {
    /// The words in a slot.
    stride: usize,
    slots: usize,
    words: Words,
    filter: Words,
    length: Padded,
}

/// Keeps a counter that is written off the cache line of fields that are read.
#[repr(align(128))]
struct Padded(AtomicUsize);

#[inline(always)]
pub(super) fn hash<const N: usize>(key: &Key<N>) -> u64 {
    key.iter().fold(0x243f_6a88_85a3_08d3, |hash, &part| {
        let [low, high]: [u64; 2] = bytemuck::cast(part);
        let product = u128::from(low ^ hash) * u128::from(high ^ 0x9e37_79b9_7f4a_7c15);
        (product >> 64) as u64 ^ product as u64
    })
}

#[inline(always)]
fn index(hash: u64, length: usize) -> usize {
    ((u128::from(hash) * length as u128) >> 64) as usize
}

/// Words with up to four bits set. Looking one up takes fewer instructions than making it.
static PATTERNS: [u64; 1 << 11] = {
    let (mut patterns, mut state, mut place) = ([0; 1 << 11], 1u64, 0);
    while place < patterns.len() {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        patterns[place] =
            1 << (state >> 58) | 1 << (state >> 52 & 63) | 1 << (state >> 46 & 63) | 1 << (state >> 40 & 63);
        place += 1;
    }
    patterns
};

#[inline(always)]
fn filter_bits(hash: u64) -> u64 {
    PATTERNS[(hash >> 53) as usize]
}

/// Its length is a power of two.
#[derive(Clone, Copy)]
pub(super) struct Filter<'a>(&'a [AtomicU64]);

impl<'a> Filter<'a> {
    #[inline(always)]
    pub(super) fn word(self, hash: u64) -> &'a AtomicU64 {
        &self.0[hash as usize & (self.0.len() - 1)]
    }

    #[inline(always)]
    pub(super) fn may_hold(self, hash: u64) -> bool {
        !self.word(hash).load(Relaxed) & filter_bits(hash) == 0
    }
}

impl Table {
    pub(super) fn new(modulus: usize, slots: usize) -> Table {
        let stride = modulus.div_ceil(8);
        let (words, filter) = (Words::zeroed(slots * stride), Words::zeroed(slots / SLOTS_PER_FILTER_WORD));
        Table { stride, slots, words, filter, length: Padded(AtomicUsize::new(0)) }
    }

    pub(super) fn slots(&self) -> usize {
        self.slots
    }

    pub(super) fn bytes(&self) -> u64 {
        8 * (self.words.len() + self.filter.len()) as u64
    }

    /// The factor by which the table must grow to take `count` more keys, if it must.
    pub(super) fn growth_for(&self, count: usize) -> Option<usize> {
        Some((self.length.0.load(Relaxed) + count).div_ceil(self.slots / 4 * 3).next_power_of_two())
            .filter(|&factor| factor > 1)
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.length.0.load(Relaxed) > self.slots / 4 * 3
    }

    #[inline(always)]
    pub(super) fn filter(&self) -> Filter<'_> {
        assert!(!self.filter.is_empty());
        Filter(&self.filter)
    }

    /// Where the search for a key starts.
    #[inline(always)]
    pub(super) fn home(&self, hash: u64) -> &AtomicU64 {
        &self.words[index(hash, self.slots) * self.stride]
    }

    /// The empty slot at which the search for the key ends, unless the key is there.
    #[inline(always)]
    fn vacancy(&self, key: &[u64], hash: u64) -> Option<&[AtomicU64]> {
        let mut at = index(hash, self.slots);
        loop {
            let slot = &self.words[at * self.stride..][..self.stride];
            let first = slot[0].load(Acquire);
            if first == key[0] | WRITTEN
                && slot[1..].iter().zip(&key[1..]).all(|(word, &own)| word.load(Relaxed) == own)
            {
                return None;
            } else if first == 0 {
                return Some(slot);
            }
            at = (at + 1) & (self.slots - 1);
        }
    }

    #[inline(always)]
    pub(super) fn holds<const N: usize>(&self, key: &Key<N>, hash: u64) -> bool {
        self.filter().may_hold(hash) && self.holds_unfiltered(key, hash)
    }

    /// For a key that the filter has let through.
    #[inline(always)]
    pub(super) fn holds_unfiltered<const N: usize>(&self, key: &Key<N>, hash: u64) -> bool {
        self.vacancy(bytemuck::cast_slice(key), hash).is_none()
    }

    /// A race may store a key twice, which does no harm.
    pub(super) fn insert<const N: usize>(&self, key: &Key<N>) {
        let (hash, key) = (hash(key), bytemuck::cast_slice::<_, u64>(key));
        while let Some(slot) = self.vacancy(key, hash) {
            if slot[0].compare_exchange(0, CLAIMED, Relaxed, Relaxed).is_ok() {
                slot[1..].iter().zip(&key[1..]).for_each(|(word, &own)| word.store(own, Relaxed));
                slot[0].store(key[0] | WRITTEN, Release);
                self.filter().word(hash).fetch_or(filter_bits(hash), Relaxed);
                self.length.0.fetch_add(1, Relaxed);
                return;
            }
        }
    }

    /// Inserts a key that is known to be new, with no other thread at work.
    pub(super) fn insert_alone<const N: usize>(&mut self, key: &Key<N>) {
        let (hash, key) = (hash(key), bytemuck::cast_slice::<_, u64>(key));
        if let Some(slot) = self.vacancy(key, hash) {
            slot.iter().zip(key).for_each(|(word, &own)| word.store(own, Relaxed));
            slot[0].store(key[0] | WRITTEN, Relaxed);
            let word = self.filter().word(hash);
            word.store(word.load(Relaxed) | filter_bits(hash), Relaxed);
            *self.length.0.get_mut() += 1;
        }
    }

    pub(super) fn keys<const N: usize>(&self) -> impl Iterator<Item = Key<N>> {
        self.words.chunks(self.stride).filter(|slot| slot[0].load(Relaxed) != 0).map(|slot| {
            let mut key: Key<N> = bytemuck::Zeroable::zeroed();
            let words = bytemuck::cast_slice_mut::<_, u64>(&mut key);
            words.iter_mut().zip(slot).for_each(|(own, word)| *own = word.load(Relaxed));
            words[0] ^= WRITTEN;
            key
        })
    }
}

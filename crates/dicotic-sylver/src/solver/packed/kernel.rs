//! The search's inner loop: look through a position's options for a known P-position.
//!
//! Let K(n) be how many times the modulus must be added to n to reach an element. A key is K on the
//! residues, and after the move x it is the least of K(r − jx) over all j. With K written out along
//! a line, each multiple of x costs one unaligned load and one minimum, whatever the modulus.

#![expect(unsafe_code, reason = "a vector kernel, chosen at run time")]

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;

use wide::u8x16;

use super::Key;
use super::table::{Table, hash};

/// Room to write out K, and to list the moves.
pub(super) struct Line {
    /// K begins at `start`. Before that every byte is too large to matter.
    bytes: Vec<u8>,
    start: usize,
    moves: Vec<u64>,
    modulus: usize,
    /// Whether to pass over enders, which are N but show no winning move.
    trusts_enders: bool,
}

/// What a parent position knows about its option.
#[derive(Clone, Copy)]
pub(super) struct Inherited<'a> {
    /// No class has more gaps.
    pub depth: u8,
    /// The move y is known to lose unless `refutations[y]` is above `level`. The length is a
    /// multiple of 64, and past every gap.
    pub refutations: &'a [[u8; 64]],
    pub level: u8,
}

pub(super) enum Scan<T> {
    Ender,
    /// A move, and what was found there.
    Found(usize, T),
    /// Nothing was found. This is the Frobenius number.
    Nothing(usize),
}

impl Line {
    pub(super) fn new(modulus: usize, frobenius: usize, trusts_enders: bool) -> Line {
        let (start, moves) = (3 * frobenius, vec![0; frobenius / 64 + 1]);
        Line { bytes: vec![u8::MAX; start + frobenius + modulus + 192], start, moves, modulus, trusts_enders }
    }

    /// Visits, in ascending order, the options that are not known to be N. `above` marks the bytes
    /// that exceed a level.
    #[inline(always)]
    pub(super) fn options<const N: usize, T>(
        &mut self,
        key: Key<N>,
        known: Inherited,
        above: impl Fn(&[u8; 64], u8) -> u64,
        mut visit: impl FnMut(usize, Key<N>) -> ControlFlow<T>,
    ) -> Scan<T> {
        let (mut rows_below, origin) = (u8x16::splat(known.depth), usize::from(known.depth) * self.modulus);
        let line = &mut self.bytes[self.start..][..origin + 16 * N + 64];
        // Ascending, so that each row covers the unused lanes of the one before.
        let mut at = 0;
        while at <= origin {
            let mut row = key;
            row.iter_mut().for_each(|part| *part = part.saturating_add(rows_below));
            line[at..][..16 * N].copy_from_slice(bytemuck::bytes_of(&row));
            (at, rows_below) = (at + self.modulus, rows_below - u8x16::splat(1));
        }
        line[origin + 16 * N..].fill(0);

        let (mut genus, mut frobenius) = (0, 0);
        let words = line.as_chunks().0.iter().zip(known.refutations).zip(&mut self.moves);
        for (i, ((line, refutations), moves)) in words.enumerate() {
            let gaps = above(line, known.depth);
            genus += gaps.count_ones() as usize;
            frobenius = if gaps == 0 { frobenius } else { 64 * i + gaps.ilog2() as usize };
            *moves = gaps & above(refutations, known.level);
        }
        if genus == frobenius / 2 + 1 && frobenius > 1 && self.trusts_enders {
            return Scan::Ender;
        }
        self.moves[0] &= !2;
        let bytes = &self.bytes[..self.start + origin + 16 * N];
        assert!(4 * frobenius <= self.start + origin);
        let zero = bytes.as_ptr().wrapping_add(self.start + origin);
        for (i, mut moves) in self.moves[..frobenius / 64 + 1].iter().copied().enumerate() {
            while moves != 0 {
                let x = 64 * i + moves.trailing_zeros() as usize;
                moves &= moves - 1;
                let mut option = key;
                let mut lower = |multiple: usize| {
                    // SAFETY: x is a gap, so the multiple is at most 4F, and the assertion keeps the load inside `bytes`.
                    let shifted = unsafe { zero.sub(multiple).cast::<Key<N>>().read_unaligned() };
                    option.iter_mut().zip(shifted).for_each(|(part, shifted)| *part = (*part).min(shifted));
                };
                // Four are enough for most, and a multiple too many is cheaper than a mispredicted branch.
                [x, 2 * x, 3 * x, 4 * x].into_iter().for_each(&mut lower);
                let mut multiple = 5 * x;
                while multiple <= frobenius {
                    [multiple, multiple + x].into_iter().for_each(&mut lower);
                    multiple += 2 * x;
                }
                if let ControlFlow::Break(found) = visit(x, option) {
                    return Scan::Found(x, found);
                }
            }
        }
        Scan::Nothing(frobenius)
    }

    /// What the move `x` reaches from the position whose options were last visited.
    #[inline(always)]
    fn after<const N: usize>(&self, mut key: Key<N>, known: Inherited, x: usize) -> Key<N> {
        let mut origin = usize::from(known.depth) * self.modulus;
        while origin >= x {
            origin -= x;
            let shifted: Key<N> = bytemuck::pod_read_unaligned(&self.bytes[self.start + origin..][..16 * N]);
            key.iter_mut().zip(shifted).for_each(|(part, shifted)| *part = (*part).min(shifted));
        }
        key
    }
}

#[inline(always)]
pub(super) fn portable_above(bytes: &[u8; 64], level: u8) -> u64 {
    let (parts, level): ([u8x16; 4], _) = (bytemuck::cast(*bytes), u8x16::splat(level));
    !parts.iter().rev().fold(0, |mask, &part| mask << 16 | part.min(level).cmp_eq(part).move_mask() as u64)
}

/// Finds the least move to a position that the table's filter lets through, and starts to fetch its slot.
pub(super) type Kernel<const N: usize> = fn(&mut Line, &Table, &Key<N>, Inherited) -> Scan<Key<N>>;

#[inline(always)]
fn find<const N: usize>(
    line: &mut Line,
    table: &Table,
    key: &Key<N>,
    known: Inherited,
    above: impl Fn(&[u8; 64], u8) -> u64,
) -> Scan<Key<N>> {
    let filter = table.filter();
    if table.slots() > CACHED_SLOTS {
        return find_ahead(line, table, key, known, above);
    }
    line.options(
        *key,
        known,
        above,
        #[inline(always)]
        |_, option| {
            let hash = hash(&option);
            if filter.may_hold(hash) {
                prefetch(table.home(hash));
                ControlFlow::Break(option)
            } else {
                ControlFlow::Continue(())
            }
        },
    )
}

/// The filter of a larger table does not stay near the processor.
pub(super) const CACHED_SLOTS: usize = 1 << 20;
/// How many options are made while the filter's word for one is fetched. Those past a find are wasted.
const LEAD: usize = 7;

/// As [`find`], but it asks for each word of the filter well before it reads it.
#[inline(always)]
fn find_ahead<const N: usize>(
    line: &mut Line,
    table: &Table,
    key: &Key<N>,
    known: Inherited,
    above: impl Fn(&[u8; 64], u8) -> u64,
) -> Scan<Key<N>> {
    let filter = table.filter();
    let (mut waiting, mut made) = ([(0, 0); LEAD + 1], 0);
    let scan = line.options(
        *key,
        known,
        above,
        #[inline(always)]
        |x, option| {
            let hash = hash(&option);
            prefetch(filter.word(hash));
            waiting[made % (LEAD + 1)] = (x, hash);
            made += 1;
            let oldest = waiting[made % (LEAD + 1)];
            if made > LEAD && filter.may_hold(oldest.1) {
                ControlFlow::Break(oldest)
            } else {
                ControlFlow::Continue(())
            }
        },
    );
    let (x, hash) = match scan {
        Scan::Ender => return Scan::Ender,
        Scan::Found(_, found) => found,
        Scan::Nothing(frobenius) => {
            let mut last = (made.saturating_sub(LEAD)..made).map(|place| waiting[place % (LEAD + 1)]);
            let Some(found) = last.find(|&(_, hash)| filter.may_hold(hash)) else {
                return Scan::Nothing(frobenius);
            };
            found
        }
    };
    prefetch(table.home(hash));
    Scan::Found(x, line.after(*key, known, x))
}

/// The kernels that this processor can run, the portable one first.
pub(super) fn available<const N: usize>() -> Vec<Kernel<N>> {
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_mut))]
    let mut kernels: Vec<Kernel<N>> =
        vec![|line, table, key, known| find(line, table, key, known, portable_above)];
    #[cfg(target_arch = "x86_64")]
    kernels.extend(x86::available::<N>());
    kernels
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::*;

    pub(super) fn available<const N: usize>() -> impl Iterator<Item = Kernel<N>> {
        let has_avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        let has_avx512 =
            has_avx2 && is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl");
        // SAFETY: it is offered only if the processor has the features that the function enables.
        let narrow: Kernel<N> = |line, table, key, known| unsafe { avx2(line, table, key, known) };
        // SAFETY: as above.
        let wide: Kernel<N> = |line, table, key, known| unsafe { avx512(line, table, key, known) };
        has_avx2.then_some(narrow).into_iter().chain(has_avx512.then_some(wide))
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn avx2<const N: usize>(line: &mut Line, table: &Table, key: &Key<N>, known: Inherited) -> Scan<Key<N>> {
        find(line, table, key, known, |bytes, level| {
            let ([low, high], level): ([__m256i; 2], _) =
                (bytemuck::cast(*bytes), _mm256_set1_epi8(level as i8));
            let within = |half| {
                u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_min_epu8(half, level), half)) as u32)
            };
            !(within(high) << 32 | within(low))
        })
    }

    #[target_feature(enable = "avx512bw,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
    fn avx512<const N: usize>(
        line: &mut Line,
        table: &Table,
        key: &Key<N>,
        known: Inherited,
    ) -> Scan<Key<N>> {
        find(line, table, key, known, |bytes, level| {
            _mm512_cmpgt_epu8_mask(bytemuck::cast(*bytes), _mm512_set1_epi8(level as i8))
        })
    }
}

#[inline(always)]
fn prefetch(_word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it is only a hint, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_word.as_ptr().cast());
    }
}

/// Memory for the kernel to probe at random, which is faster on huge pages.
pub(super) struct Words {
    all: Box<[AtomicU64]>,
    used: std::ops::Range<usize>,
}

impl Words {
    pub(super) fn zeroed(length: usize) -> Words {
        const PAGE: usize = 1 << 18;
        if !cfg!(target_os = "linux") || length < PAGE / 4 {
            return Words { all: bytemuck::zeroed_slice_box(length), used: 0..length };
        }
        let all: Box<[AtomicU64]> = bytemuck::zeroed_slice_box(length.next_multiple_of(PAGE) + PAGE);
        let start = all.as_ptr().align_offset(8 * PAGE);
        #[cfg(target_os = "linux")]
        // SAFETY: the range lies inside the allocation, and the advice changes none of its content.
        unsafe {
            libc::madvise(all[start].as_ptr().cast(), 8 * length.next_multiple_of(PAGE), libc::MADV_HUGEPAGE)
        };
        Words { all, used: start..start + length }
    }
}

impl std::ops::Deref for Words {
    type Target = [AtomicU64];
    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the range was made to lie inside.
        unsafe { self.all.get_unchecked(self.used.clone()) }
    }
}

//! The inner loops of the censuses, compiled for the processor at hand. What follows is that of the census by genus.
//!
//! Each forcing number is a mask of those that it forces. Choosing one removes its bits from the
//! later masks. One too large for the genus is dropped. One that becomes empty is a free choice,
//! unless its own number was just forced; then the free choice gained offsets the one counted as lost.

#![cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "a vector kernel, chosen at run time"))]

use dicotic_base::{Budget, Interrupted};

use super::closed_sets::Tally;
use super::ideals::{self, Order};
use super::lower_halves::Task;

#[cfg(target_arch = "x86_64")]
fn has_bit_instructions() -> bool {
    is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2")
}

/// The counts of [`ideals`], compiled for some features. They call each other, so each needs a name of its own.
macro_rules! count_ideals {
    ($(#[$features:meta])?) => {
        $(#[$features])?
        pub(in crate::census) fn count_ideals(task: &Task, budget: &Budget) -> Result<(u128, u64), Interrupted> {
            let (mut semigroups, mut halves, mut room) = (0, 0, vec![0; ideals::ROOM]);
            task.walk(
                #[inline(always)]
                |half, open| {
                    semigroups += any(open, Order { task, half }, &mut room);
                    halves += 1;
                    budget.check()
                },
            )?;
            Ok((semigroups, halves))
        }

        $(#[$features])?
        fn any(points: u128, order: Order, room: &mut [u64]) -> u128 {
            match order.in_two_levels(points, room, |masks, upper, room| levels(masks, upper, room)) {
                Some(count) => count,
                None => order.by_parts(points, |points| any(points, order, room)),
            }
        }

        $(#[$features])?
        fn levels(masks: &mut [u64], upper: u64, room: &mut [u64]) -> u64 {
            ideals::of_two_levels(masks, upper, room, |masks, upper, room| levels(masks, upper, room))
        }
    };
}

/// The semigroups and the lower halves of one task of a census by Frobenius number.
pub(super) fn count_ideals(task: &Task, budget: &Budget) -> Result<(u128, u64), Interrupted> {
    #[cfg(target_arch = "x86_64")]
    if has_bit_instructions() {
        // SAFETY: the processor has the features that the function enables.
        return unsafe { popcnt::count_ideals(task, budget) };
    }
    portable::count_ideals(task, budget)
}

/// Adds one task of a census by genus to the tally.
pub(super) fn count_by_genus(
    task: &Task,
    tally: &mut Tally,
    room: &mut [u64],
    budget: &Budget,
) -> Result<(), Interrupted> {
    #[cfg(target_arch = "x86_64")]
    if has_bit_instructions() {
        #[target_feature(enable = "popcnt,bmi1,bmi2")]
        fn count(
            task: &Task,
            tally: &mut Tally,
            room: &mut [u64],
            budget: &Budget,
        ) -> Result<(), Interrupted> {
            task.count(tally, room, budget)
        }
        // SAFETY: the processor has the features that the function enables.
        return unsafe { count(task, tally, room, budget) };
    }
    task.count(tally, room, budget)
}

/// A list of masks for each depth of the search. Clearing one for each call took two fifths of the time.
pub(super) const ROOM: usize = 64 * 65;

/// Takes the tally; the genus and the count of open numbers; L, the forcing numbers and the open numbers that they can
/// force; and room to work in. L and the last set are shifted down by the multiplicity.
#[derive(Clone, Copy)]
pub(super) struct Kernel(pub fn(&mut Tally, [u32; 2], [u64; 3], &mut [u64]));

impl Kernel {
    /// The kernels that this processor can run, the portable one first.
    pub(super) fn available() -> Vec<Kernel> {
        #[cfg_attr(not(target_arch = "x86_64"), expect(unused_mut))]
        let mut kernels = vec![Kernel(portable::count)];
        #[cfg(target_arch = "x86_64")]
        if has_bit_instructions() {
            // SAFETY: the processor has the features that the function enables.
            kernels.push(Kernel(|tally, counts, sets, room| unsafe {
                popcnt::count(tally, counts, sets, room);
            }));
            if is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vpopcntdq") {
                // SAFETY: as above.
                kernels.push(Kernel(|tally, counts, sets, room| unsafe {
                    avx512::count(tally, counts, sets, room);
                }));
            }
        }
        kernels
    }

    pub(super) fn best() -> Kernel {
        Kernel::available().pop().unwrap_or(Kernel(portable::count))
    }
}

/// The search on two masks, with no branch. An absent one is 0.
#[inline(always)]
fn of_two(tally: &mut Tally, genus: u32, free: u32, [a, b]: [u64; 2]) {
    let rest = b & !a;
    let mut choose = |chosen: u32, forced: u64, freed: bool, is_possible: bool| {
        let genus = genus + chosen + forced.count_ones();
        let count = is_possible & (genus <= tally.max_genus);
        tally.leaves(genus, free.wrapping_add(freed.into()).wrapping_sub(forced.count_ones()), count.into());
    };
    choose(0, 0, false, true);
    choose(1, a, (b != 0) & (rest == 0), a != 0);
    choose(1, b, false, b != 0);
    choose(2, a | b, false, rest != 0);
}

/// The scalar search, compiled for some features. `$pack` may move a mask's bits closer together,
/// and `$shortcut` may finish a list of masks.
macro_rules! scalar_search {
    ($(#[$features:meta])? pack: $pack:expr, shortcut: $shortcut:expr) => {
        $(#[$features])?
        pub(super) fn count(tally: &mut Tally, [genus, open]: [u32; 2], [lower, mut forcing, forced]: [u64; 3], room: &mut [u64]) {
            let (masks, room) = room.split_first_chunk_mut::<64>().expect("there is room for every depth");
            let (mut length, mut free) = (0, open);
            while forcing != 0 {
                let mask: u64 = $pack(lower << forcing.trailing_zeros(), forced);
                forcing &= forcing - 1;
                masks[length % 64] = mask;
                free -= u32::from(mask != 0);
                length += usize::from((mask != 0) & (genus + mask.count_ones() < tally.max_genus));
            }
            finish(tally, genus, free, &masks[..length], room);
        }

        $(#[$features])?
        #[inline]
        fn finish(tally: &mut Tally, genus: u32, free: u32, masks: &[u64], room: &mut [u64]) {
            if masks.len() > 2 {
                return search(tally, genus, free, masks, room);
            }
            super::of_two(tally, genus, free, [0, 1].map(|place| masks.get(place).copied().unwrap_or(0)));
        }

        $(#[$features])?
        fn search(tally: &mut Tally, genus: u32, free: u32, mut masks: &[u64], room: &mut [u64]) {
            let (rest, room) = room.split_first_chunk_mut::<64>().expect("there is room for every depth");
            while let [chosen, later @ ..] = masks && later.len() > 1 {
                if $shortcut(tally, genus, free, masks) {
                    return;
                }
                let (genus, mut free) = (genus + 1 + chosen.count_ones(), free.wrapping_sub(chosen.count_ones()));
                let (mut length, most) = (0, tally.max_genus - genus);
                for mask in later.iter().map(|mask| mask & !chosen) {
                    rest[length % 64] = mask;
                    free = free.wrapping_add((mask == 0).into());
                    length += usize::from((mask != 0) & (mask.count_ones() < most));
                }
                finish(tally, genus, free, &rest[..length], room);
                masks = later;
            }
            finish(tally, genus, free, masks, room);
        }
    };
}

pub(super) mod portable {
    use super::*;
    count_ideals!();
    scalar_search!(pack: std::ops::BitAnd::bitand, shortcut: (|_: &mut Tally, _, _, _| false));
}

#[cfg(target_arch = "x86_64")]
mod popcnt {
    use super::*;
    count_ideals!(#[target_feature(enable = "popcnt,bmi1,bmi2")]);
    scalar_search!(#[target_feature(enable = "popcnt,bmi1,bmi2")] pack: std::ops::BitAnd::bitand, shortcut: (|_: &mut Tally, _, _, _| false));
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::*;

    use super::Tally;

    scalar_search!(#[target_feature(enable = "popcnt,bmi1,bmi2,avx512f,avx512vpopcntdq")] pack: _pext_u64, shortcut: in_one_vector);

    #[inline]
    #[target_feature(enable = "popcnt,bmi1,bmi2,avx512f,avx512vpopcntdq")]
    fn in_one_vector(tally: &mut Tally, genus: u32, free: u32, masks: &[u64]) -> bool {
        if masks.len() > 16 {
            return false;
        }
        let live = ((1u32 << masks.len()) - 1) as u16;
        // SAFETY: only the lanes below the slice's length are read.
        let halves = unsafe {
            let start = masks.as_ptr().cast::<i64>();
            [
                _mm512_maskz_loadu_epi64(live as u8, start),
                _mm512_maskz_loadu_epi64((live >> 8) as u8, start.wrapping_add(8)),
            ]
        };
        if _mm512_test_epi64_mask(_mm512_or_si512(halves[0], halves[1]), _mm512_set1_epi64(-1 << 32)) != 0 {
            return false;
        }
        let low_words = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
        lanes(tally, genus, free, _mm512_permutex2var_epi32(halves[0], low_words, halves[1]), live);
        true
    }

    /// The search on the `live` lanes of one vector.
    #[target_feature(enable = "popcnt,bmi1,bmi2,avx512f,avx512vpopcntdq")]
    fn lanes(tally: &mut Tally, genus: u32, free: u32, masks: __m512i, mut live: u16) {
        tally.leaf(genus, free);
        let words: [u32; 16] = bytemuck::cast(masks);
        while live != 0 {
            let chosen = words[live.trailing_zeros() as usize % 16];
            live &= live - 1;
            let rest = _mm512_andnot_si512(_mm512_set1_epi32(chosen as i32), masks);
            let forcing = _mm512_mask_test_epi32_mask(live, rest, rest);
            let (genus, free) =
                (genus + 1 + chosen.count_ones(), free + (live ^ forcing).count_ones() - chosen.count_ones());
            let room = _mm512_set1_epi32((tally.max_genus - genus) as i32);
            let kept = _mm512_mask_cmplt_epi32_mask(forcing, _mm512_popcnt_epi32(rest), room);
            if kept & kept.wrapping_sub(1) != 0 {
                lanes(tally, genus, free, rest, kept);
            } else {
                // One mask or none: both are counted without a branch.
                let size = (words[kept.trailing_zeros() as usize % 16] & !chosen).count_ones();
                tally.leaf(genus, free);
                tally.leaves(genus + 1 + size, free.wrapping_sub(size), (kept != 0).into());
            }
        }
    }
}

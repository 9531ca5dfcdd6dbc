//! The census's inner loop.
//!
//! Each forcing number is a mask of those that it forces. Choosing one removes its bits from the
//! later masks. One too large for the genus is dropped. One that becomes empty is a free choice,
//! unless its own number was just forced; then the free choice gained offsets the one counted as lost.

#![cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "a vector kernel, chosen at run time"))]

use super::closed_sets::Tally;

/// Takes the tally, the genus, the count of open numbers, L, the forcing numbers and the open
/// numbers that they can force. L and the last are shifted down by the multiplicity.
#[derive(Clone, Copy)]
pub(super) struct Kernel(pub fn(&mut Tally, u32, u32, u64, u64, u64));

impl Kernel {
    /// The kernels that this processor can run, the portable one first.
    pub(super) fn available() -> Vec<Kernel> {
        #[cfg_attr(not(target_arch = "x86_64"), expect(unused_mut))]
        let mut kernels = vec![Kernel(portable::count)];
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
        {
            // SAFETY: the processor has the features that the function enables.
            kernels.push(Kernel(|t, g, n, l, a, b| unsafe { popcnt::count(t, g, n, l, a, b) }));
            if is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vpopcntdq") {
                // SAFETY: as above.
                kernels.push(Kernel(|t, g, n, l, a, b| unsafe { avx512::count(t, g, n, l, a, b) }));
            }
        }
        kernels
    }

    pub(super) fn best() -> Kernel {
        Kernel::available().pop().unwrap_or(Kernel(portable::count))
    }
}

/// The scalar search, compiled for some features. `$pack` may move a mask's bits closer together,
/// and `$shortcut` may finish a list of masks.
macro_rules! scalar_search {
    ($(#[$features:meta])? pack: $pack:expr, shortcut: $shortcut:expr) => {
        $(#[$features])?
        pub(super) fn count(tally: &mut Tally, genus: u32, open: u32, lower: u64, mut forcing: u64, forced: u64) {
            let (mut masks, mut length, mut free) = ([0; 64], 0, open);
            while forcing != 0 {
                let mask: u64 = $pack(lower << forcing.trailing_zeros(), forced);
                forcing &= forcing - 1;
                masks[length % 64] = mask;
                free -= u32::from(mask != 0);
                length += usize::from(mask != 0 && genus + mask.count_ones() < tally.max_genus);
            }
            search(tally, genus, free, &masks[..length]);
        }

        $(#[$features])?
        fn search(tally: &mut Tally, genus: u32, free: u32, mut masks: &[u64]) {
            while !$shortcut(tally, genus, free, masks) {
                let Some(&chosen) = masks.split_off_first() else { return tally.leaf(genus, free) };
                let (genus, mut free) = (genus + 1 + chosen.count_ones(), free.wrapping_sub(chosen.count_ones()));
                let (mut rest, mut length) = ([0; 64], 0);
                for mask in masks.iter().map(|mask| mask & !chosen) {
                    rest[length % 64] = mask;
                    free = free.wrapping_add((mask == 0).into());
                    length += usize::from(mask != 0 && genus + mask.count_ones() < tally.max_genus);
                }
                if length == 0 { tally.leaf(genus, free) } else { search(tally, genus, free, &rest[..length]) }
            }
        }
    };
}

mod portable {
    use super::Tally;
    scalar_search!(pack: std::ops::BitAnd::bitand, shortcut: (|_: &mut Tally, _, _, _| false));
}

#[cfg(target_arch = "x86_64")]
mod popcnt {
    use super::Tally;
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

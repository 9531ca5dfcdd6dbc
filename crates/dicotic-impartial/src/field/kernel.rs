//! The 64-bit product by carry-less multiplication, on processors that have it.

#![cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "a vector kernel, chosen at run time"))]

use std::sync::LazyLock;

use super::Nimber64;
use super::bytes::BYTES;

#[derive(Clone, Copy)]
pub(super) struct Kernel {
    pub product: fn(u64, u64) -> u64,
    /// Multiplies the first eights of a slice by those of another, and says how many nimbers that is.
    pub eights: fn(&mut [Nimber64], &[Nimber64]) -> usize,
}

pub(super) static BEST: LazyLock<Kernel> = LazyLock::new(|| available().swap_remove(0));

/// The kernels that this processor can run, the fastest first and the portable one last.
pub(super) fn available() -> Vec<Kernel> {
    let portable = Kernel { product: |a, b| BYTES.product(a, b), eights: |_, _| 0 };
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_mut))]
    let mut kernels = vec![portable];
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("pclmulqdq") {
        // SAFETY: the processor has the feature that the function enables.
        kernels.insert(0, Kernel { product: |a, b| unsafe { x86::product(a, b) }, ..portable });
        if is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("gfni")
            && is_x86_feature_detected!("vpclmulqdq")
        {
            // SAFETY: as above.
            kernels.insert(0, Kernel { eights: |a, b| unsafe { x86::eights(a, b) }, ..kernels[0] });
        }
    }
    kernels
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::array::from_fn;

    use super::super::linear::Linear;
    use super::super::polynomial::{MODULUS, isomorphism};
    use super::*;

    static MAPS: LazyLock<[Linear; 2]> = LazyLock::new(isomorphism);

    /// Each map as 8 by 8 blocks of bits: for each byte of the input, a block for each of the output.
    static BLOCKS: LazyLock<[[[u64; 8]; 8]; 2]> = LazyLock::new(|| {
        MAPS.each_ref().map(|map| {
            let block = |input: usize, output: usize| {
                let entry =
                    |i: usize| (map.apply(1 << (8 * input + i % 8)) >> (8 * output + 7 - i / 8) & 1) << i;
                (0..64).map(entry).sum()
            };
            from_fn(|input| from_fn(|output| block(input, output)))
        })
    });

    #[target_feature(enable = "pclmulqdq")]
    pub(super) fn product(a: u64, b: u64) -> u64 {
        let ([to, from], vector) = (&*MAPS, |word: u64| _mm_cvtsi64_si128(word as i64));
        let full = _mm_clmulepi64_si128::<0>(vector(to.apply(a)), vector(to.apply(b)));
        let folded = _mm_clmulepi64_si128::<1>(full, vector(MODULUS));
        let rest = _mm_clmulepi64_si128::<1>(folded, vector(MODULUS));
        from.apply(_mm_cvtsi128_si64(_mm_xor_si128(_mm_xor_si128(full, folded), rest)) as u64)
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,gfni,vpclmulqdq")]
    pub(super) fn eights(products: &mut [Nimber64], factors: &[Nimber64]) -> usize {
        let [to, from]: [[__m512i; 8]; 2] = bytemuck::cast(*BLOCKS);
        // Gathers one byte of all eight words into every word.
        let spread: [__m512i; 8] =
            from_fn(|byte| bytemuck::cast::<[u8; 64], _>(from_fn(|i| (i % 8 * 8 + byte) as u8)));
        let transpose = bytemuck::cast::<[u8; 64], __m512i>(from_fn(|i| (i % 8 * 8 + i / 8) as u8));
        let modulus = _mm512_set1_epi64(MODULUS as i64);
        let apply = |blocks: &[__m512i; 8], words: __m512i| {
            let mut image = _mm512_setzero_si512();
            for byte in 0..8 {
                let part = _mm512_gf2p8affine_epi64_epi8::<0>(
                    _mm512_permutexvar_epi8(spread[byte], words),
                    blocks[byte],
                );
                image = _mm512_xor_si512(image, part);
            }
            _mm512_permutexvar_epi8(transpose, image)
        };
        let reduce = |full: __m512i| {
            let folded = _mm512_clmulepi64_epi128::<1>(full, modulus);
            _mm512_xor_si512(_mm512_xor_si512(full, folded), _mm512_clmulepi64_epi128::<1>(folded, modulus))
        };
        let mut done = 0;
        for (own, other) in products.as_chunks_mut::<8>().0.iter_mut().zip(factors.as_chunks::<8>().0) {
            let a = apply(&to, bytemuck::cast(own.map(|nimber| nimber.0)));
            let b = apply(&to, bytemuck::cast(other.map(|nimber| nimber.0)));
            let (even, odd) =
                (reduce(_mm512_clmulepi64_epi128::<0>(a, b)), reduce(_mm512_clmulepi64_epi128::<0x11>(a, b)));
            *own =
                bytemuck::cast::<_, [u64; 8]>(apply(&from, _mm512_unpacklo_epi64(even, odd))).map(Nimber64);
            done += 8;
        }
        done
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kernel_gives_the_mex_of_the_definition() {
        let mut table = [[0u64; 40]; 40];
        for (a, b) in (0..40).flat_map(|a| (0..40).map(move |b| (a, b))) {
            let options = (0..a).flat_map(|x| (0..b).map(move |y| table[x][b] ^ table[a][y] ^ table[x][y]));
            table[a][b] = crate::mex(options.map(Into::into)).to_u64().unwrap();
            assert!(available().iter().all(|kernel| (kernel.product)(a as u64, b as u64) == table[a][b]));
        }
    }

    #[test]
    fn every_kernel_agrees_with_the_tables_at_every_width() {
        let words = |seed: u64| {
            (0..1003)
                .map(move |i| Nimber64((seed + i).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (i * seed % 64)))
        };
        let factors: Vec<Nimber64> = words(3).collect();
        let expected: Vec<Nimber64> =
            words(70_001).zip(&factors).map(|(a, b)| Nimber64(BYTES.product(a.0, b.0))).collect();
        for kernel in available() {
            assert!(
                words(70_001)
                    .zip(&factors)
                    .map(|(a, b)| Nimber64((kernel.product)(a.0, b.0)))
                    .eq(expected.iter().copied())
            );
            let mut products: Vec<Nimber64> = words(70_001).collect();
            let done = (kernel.eights)(&mut products, &factors);
            assert_eq!(products[..done], expected[..done]);
        }
    }
}

//! A hash that is the same on every processor.

use std::hash::{Hash, Hasher};

/// A hash of whole numbers, which does not depend on the width of a pointer if each is below 2^32 or has a fixed
/// width. The order in which options are printed rests on it, so it must never change.
pub fn digest(value: impl Hash) -> u64 {
    let mut digest = Digest(0);
    value.hash(&mut digest);
    digest.finish()
}

/// The constants are those of `rustc-hash` 2 on a 64-bit processor, in whose order options were released.
struct Digest(u64);

const MULTIPLIER: u64 = 0xf135_7aea_2e62_a9c5;
const SEEDS: [u64; 2] = [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344];

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = self.0.wrapping_add(word).wrapping_mul(MULTIPLIER);
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    /// The digits of a long integer, which are half as wide in WebAssembly.
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            let product = u128::from(word ^ SEEDS[0]) * u128::from(word ^ SEEDS[1]);
            self.write_u64(product as u64 ^ (product >> 64) as u64 ^ 8);
        }
    }
}

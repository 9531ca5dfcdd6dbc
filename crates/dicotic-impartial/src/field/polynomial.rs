//! The 64-bit nimbers are isomorphic to GF(2)\[x\]/(x⁶⁴ + x⁴ + x³ + x + 1), where processors can multiply.
//!
//! The k-th Fermat power maps to a root of t² + t = t₀t₁⋯tₖ₋₁, and each bit of a nimber to the
//! product of the Fermat powers that make it.

/// x⁶⁴, reduced.
pub(super) const MODULUS: u64 = 0b11011;

/// A linear map on words, as the image of each value of each byte.
pub(super) struct Linear([[u64; 256]; 8]);

impl Linear {
    pub(super) fn new(image_of_bit: impl Fn(usize) -> u64) -> Linear {
        let mut table = [[0; 256]; 8];
        for (byte, bit) in (0..8).flat_map(|byte| (0..8).map(move |bit| (byte, bit))) {
            let image = image_of_bit(8 * byte + bit);
            (0..1 << bit).for_each(|lower| table[byte][1 << bit | lower] = image ^ table[byte][lower]);
        }
        Linear(table)
    }

    #[inline(always)]
    pub(super) fn apply(&self, word: u64) -> u64 {
        (0..8).fold(0, |image, byte| image ^ self.0[byte][usize::from((word >> (8 * byte)) as u8)])
    }
}

fn product(a: u64, b: u64) -> u64 {
    (0..64).rev().fold(0, |sum, bit| (sum << 1) ^ ((sum >> 63) * MODULUS) ^ ((b >> bit & 1) * a))
}

/// Gaussian elimination: gives a function that finds a preimage of whatever has one.
fn solver(image_of_bit: impl Fn(usize) -> u64) -> impl Fn(u64) -> u64 {
    let reduce = |rows: &[(u64, u64)], start: (u64, u64)| {
        rows.iter().fold(start, |(image, source), row| {
            if image ^ row.0 < image { (image ^ row.0, source ^ row.1) } else { (image, source) }
        })
    };
    let mut rows = Vec::new();
    (0..64).for_each(|bit| rows.push(reduce(&rows, (image_of_bit(bit), 1 << bit))));
    move |target| reduce(&rows, (target, 0)).1
}

/// The map from nimbers to polynomials, and its inverse.
pub(super) fn isomorphism() -> [Linear; 2] {
    let root = solver(|bit| product(1 << bit, 1 << bit) ^ 1 << bit);
    let mut images = vec![1];
    while images.len() < 64 {
        let fermat = root(images[images.len() - 1]);
        images.extend(images.clone().into_iter().map(|image| product(image, fermat)));
    }
    let source = solver(|bit| images[bit]);
    [Linear::new(|bit| images[bit]), Linear::new(|bit| source(1 << bit))]
}

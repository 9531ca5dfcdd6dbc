//! The 64-bit nimbers are isomorphic to GF(2)\[x\]/(x⁶⁴ + x⁴ + x³ + x + 1), where processors can multiply.
//!
//! The k-th Fermat power maps to a root of t² + t = t₀t₁⋯tₖ₋₁, and each bit of a nimber to the
//! product of the Fermat powers that make it.

use super::linear::Linear;

/// x⁶⁴, reduced.
pub(super) const MODULUS: u64 = 0b11011;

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

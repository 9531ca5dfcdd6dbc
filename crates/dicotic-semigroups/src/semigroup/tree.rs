//! The tree of all numerical semigroups: a child lacks one minimal generator past the Frobenius number.

use dicotic_base::{Error, Result};

use super::Semigroup;

/// Minimal generators go up to twice the genus and 1, and must fit a set of 128 bits.
const MAX_GENUS: u32 = 63;

pub(super) fn generators(gaps: u128) -> impl DoubleEndedIterator<Item = u32> {
    let positive = !(gaps | 1);
    let is_minimal =
        move |&n: &u32| positive >> n & 1 == 1 && positive & positive.reverse_bits() >> (127 - n) == 0;
    (1..=2 * gaps.count_ones() + 1).filter(is_minimal)
}

/// The gaps of each child, the last in lexicographic order first.
pub(super) fn children(gaps: u128) -> impl Iterator<Item = u128> {
    generators(gaps).rev().filter(move |n| gaps >> n == 0).map(move |n| gaps | 1 << n)
}

impl Semigroup {
    /// Every semigroup with `genus` gaps, in the lexicographic order of the gaps.
    ///
    /// # Errors
    /// A limit error past genus 63. To count them, use a [`Census`](crate::Census).
    pub fn all_of_genus(genus: u32) -> Result<impl Iterator<Item = Semigroup>> {
        if genus > MAX_GENUS {
            return Err(Error::limit(format!("semigroups are listed to genus {MAX_GENUS} at most")));
        }
        let mut pending = vec![0u128];
        let leaves = std::iter::from_fn(move || {
            loop {
                let gaps = pending.pop()?;
                if gaps.count_ones() == genus {
                    return Some(gaps);
                }
                pending.extend(children(gaps));
            }
        });
        Ok(leaves.map(|gaps| Semigroup::of_minimal(&Vec::from_iter(generators(gaps).map(|n| n as u8)))))
    }
}

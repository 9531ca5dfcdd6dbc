//! Nim, by Bouton's rule.

use dicotic_base::Outcome;
use num_bigint::BigUint;
use num_traits::Zero;

use crate::compound::outcome;
use crate::{HeapMove, Nimber, Play};

/// Heaps of beans. A move takes any number from one heap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nim(pub Vec<BigUint>);

impl Nim {
    /// The nim sum of the heaps.
    pub fn value(&self) -> Nimber {
        self.0.iter().cloned().map(Nimber::new).sum()
    }

    fn large_heaps(&self) -> usize {
        self.0.iter().filter(|heap| heap.bits() > 1).count()
    }

    /// The previous player wins when the nim sum is 0. In misère play that is reversed once no heap is above 1.
    pub fn outcome(&self, play: Play) -> Outcome {
        outcome(self.value().is_zero() != (play == Play::Misere && self.large_heaps() == 0))
    }

    /// All winning moves. A heap has one at most.
    pub fn winning_moves(&self, play: Play) -> Vec<HeapMove> {
        let (sum, large) = (self.value().size(), self.large_heaps());
        let winner = |(heap, size): (usize, &BigUint)| {
            // A winning heap has the highest bit of the sum, so a vast sum is not copied for the others.
            if size.bits() < sum.bits() {
                return None;
            }
            let is_reversed = play == Play::Misere && large == usize::from(size.bits() > 1);
            let left = &sum ^ size ^ BigUint::from(is_reversed);
            (left < *size).then(|| HeapMove {
                heap,
                leaves: [left].into_iter().filter(|left| !left.is_zero()).collect(),
            })
        };
        self.0.iter().enumerate().filter_map(winner).collect()
    }
}

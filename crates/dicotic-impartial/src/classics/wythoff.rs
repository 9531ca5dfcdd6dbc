//! Wythoff's game, whose P-positions are the pairs ⌊kφ⌋ and ⌊kφ⌋ + k.

use dicotic_base::Outcome;
use num_bigint::BigUint;
use num_traits::Zero;

use crate::Impartial;
use crate::compound::outcome;

/// Two heaps. A move takes any number from one, or the same number from both.
///
/// The outcome and the winning moves are exact at any size. For the Grundy value use a
/// [`Solver`](crate::Solver).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wythoff(pub BigUint, pub BigUint);

/// ⌊kφ⌋, where φ is the golden ratio.
fn golden(k: &BigUint) -> BigUint {
    (k + (k * k * 5u8).sqrt()) / 2u8
}

/// The one heap that makes a P-position with this one.
fn partner(heap: &BigUint) -> BigUint {
    let below = golden(heap) - heap;
    if golden(&(&below + 1u8)) == *heap { heap + below + 1u8 } else { below }
}

impl Wythoff {
    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        outcome(partner(&self.0) == self.1)
    }

    /// The P-positions that one move can reach: three at most.
    pub fn winning_moves(&self) -> Vec<Wythoff> {
        let Wythoff(a, b) = self;
        let (least, target) = (a.min(b), golden(&(a.max(b) - a.min(b))));
        let both = (target < *least).then(|| Wythoff(a + &target - least, b + &target - least));
        let (first, second) = (Wythoff(partner(b), b.clone()), Wythoff(a.clone(), partner(a)));
        [(first.0 < *a).then_some(first), (second.1 < *b).then_some(second), both]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Impartial for Wythoff {
    fn options(&self) -> impl Iterator<Item = Wythoff> {
        let Wythoff(a, b) = self;
        let amounts = |most: &BigUint| {
            std::iter::successors(Some(most.clone()), |n| (!n.is_zero()).then(|| n - 1u8))
                .filter(|n| !n.is_zero())
        };
        let first = amounts(a).map(move |n| Wythoff(a - n, b.clone()));
        let second = amounts(b).map(move |n| Wythoff(a.clone(), b - n));
        first.chain(second).chain(amounts(a.min(b)).map(move |n| Wythoff(a - &n, b - &n)))
    }
}

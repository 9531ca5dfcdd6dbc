//! Periods, and their proof.
//!
//! Let no move take more than t beans. Guy and Smith showed that if G(n + p) = G(n) for
//! n₀ ≤ n < 2n₀ + p + t, with n₀ ≥ 1, then it holds for all n ≥ n₀. If no move splits a heap, t
//! values in a row are enough. If one may leave three heaps, their argument needs n < 3n₀ + 2p + t: the greatest
//! part of a larger heap is then in the periodic range. Nothing is proved of a code that does not end.

use dicotic_base::{Budget, Interrupted};

use super::HeapGame;

/// G(n + `length`) = G(n) for every n from `preperiod` on. Both are the least that will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The first heap of the periodic part, counting heap 0.
    pub preperiod: usize,
    /// The period.
    pub length: usize,
    /// Whether it is proved to hold for ever. If not, it is a conjecture from the values so far.
    pub is_proved: bool,
}

impl Period {
    /// How many values a proof needs.
    pub(super) fn window(&self, game: &HeapGame) -> usize {
        (self.preperiod.max(1) + self.length) * game.most_parts() + game.reach()
    }
}

/// The period of the last values that is nearest to a proof. The Z-function of the reversed
/// sequence tries them all in linear time.
pub(crate) fn likeliest(
    game: &HeapGame,
    values: &[u16],
    budget: &Budget,
) -> Result<Option<Period>, Interrupted> {
    let count = values.len();
    let longest = if game.most_parts() == 1 { count } else { count / 2 };
    budget.reserve(4 * longest as u64)?;
    let (mut matches, back) = (vec![0u32; longest], |i: usize| values[count - 1 - i]);
    let (mut left, mut right, mut best, mut needed) = (0, 0, None, usize::MAX);
    for length in 1..longest {
        if length % (1 << 20) == 0 {
            budget.poll()?;
        }
        let mut run = if length < right { (matches[length - left] as usize).min(right - length) } else { 0 };
        while length + run < count && back(run) == back(length + run) {
            run += 1;
        }
        matches[length] = run as u32;
        if length + run > right {
            (left, right) = (length, length + run);
            let period = Period { preperiod: count - right, length, is_proved: false };
            if period.window(game) <= count && game.has_periodicity_theorem() {
                return Ok(Some(Period { is_proved: true, ..period }));
            } else if run >= 2 * length && 8 * run >= count && period.window(game) < needed {
                (best, needed) = (Some(period), period.window(game));
            }
        }
    }
    Ok(best)
}

//! Goes through the Frobenius numbers F and the sets L of elements below F/2.

use dicotic_base::{Budget, Interrupted};

use super::closed_sets::Tally;

/// The lower halves with one Frobenius number and multiplicity, and one choice of the next few elements.
#[derive(Clone, Copy)]
pub(super) struct Task {
    frobenius: u32,
    /// Past F/2 if L is empty.
    multiplicity: u32,
    /// How many of the numbers after the multiplicity are decided, and which of them are elements.
    decided: u32,
    chosen: u32,
}

/// The monoid that L generates, as far as it matters. Let h be the greatest number below F/2.
#[derive(Clone, Copy)]
struct Half {
    /// The elements l ≤ h.
    elements: u128,
    /// The same, as h − l.
    reversed: u128,
    /// F − s, for the elements s from h + 1 to F.
    mirror: u128,
}

impl Task {
    /// Every task, in an order that mixes long and short ones, so that shards and estimates are fair.
    pub(super) fn all(genus: u32) -> Vec<Task> {
        let mut tasks = Vec::new();
        for frobenius in 1..2 * genus {
            let half = (frobenius - 1) / 2;
            tasks.push(Task { frobenius, multiplicity: half + 1, decided: 0, chosen: 0 });
            // Those that repeat a smaller case are left out.
            for multiplicity in (2..=half).filter(|&m| frobenius + 1 >= 3 * m && frobenius % m != 0) {
                let decided = (half - multiplicity).saturating_sub(10).min(8);
                let choices =
                    (0..1 << decided).map(|chosen| Task { frobenius, multiplicity, decided, chosen });
                tasks.extend(choices.filter(|task| task.start().is_some()));
            }
        }
        let mut keyed: Vec<(u64, Task)> =
            (0u64..).map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15)).zip(tasks).collect();
        keyed.sort_unstable_by_key(|&(key, _)| key);
        keyed.into_iter().map(|(_, task)| task).collect()
    }

    fn half(&self) -> u32 {
        (self.frobenius - 1) / 2
    }

    /// Whether the task stands for a whole family. Once F < 3m, raising each element of L by 1 and F
    /// by 2 changes nothing but to add an open number that forces no other.
    pub(super) fn repeats(&self) -> bool {
        self.multiplicity <= self.half() && self.frobenius < 3 * self.multiplicity
    }

    /// The monoid with `n` as a further generator, unless it then holds F.
    #[inline(always)]
    fn with(&self, mut half: Half, n: u32) -> Option<Half> {
        let upper = self.frobenius - self.half();
        let mut multiple = n;
        while multiple <= self.frobenius {
            half.mirror |= half.mirror >> n | half.reversed << (upper - n) & ((1 << upper) - 1);
            half.elements |= half.elements << n & ((2 << self.half()) - 1);
            half.reversed |= half.reversed >> n;
            multiple += n;
        }
        (half.mirror & 1 == 0).then_some(half)
    }

    /// The monoid of the decided elements, unless no semigroup makes those decisions.
    fn start(&self) -> Option<Half> {
        let empty = Half { elements: 1, reversed: 1 << self.half(), mirror: 0 };
        if self.multiplicity > self.half() {
            return Some(empty);
        }
        (0..self.decided).try_fold(self.with(empty, self.multiplicity)?, |half, i| {
            let n = self.multiplicity + 1 + i;
            if self.chosen >> i & 1 == 1 {
                self.with(half, n)
            } else {
                Some(half).filter(|half| half.elements >> n & 1 == 0)
            }
        })
    }

    pub(super) fn count(&self, tally: &mut Tally, budget: &Budget) -> Result<(), Interrupted> {
        let all = (2u128 << self.half()) - 1;
        let undecided = all & u128::MAX << (self.multiplicity + 1 + self.decided);
        let mut pending: Vec<(Half, u128)> = self.start().map(|half| (half, undecided)).into_iter().collect();
        while let Some((half, undecided)) = pending.pop() {
            budget.check()?;
            let open = all & !(half.elements | half.mirror);
            tally.add_closed_sets(
                self.frobenius / 2 + 1,
                half.elements,
                open,
                self.multiplicity,
                self.half(),
            );
            let mut candidates = undecided & open;
            while candidates != 0 {
                let n = candidates.trailing_zeros();
                candidates &= candidates - 1;
                pending.extend(self.with(half, n).map(|larger| (larger, candidates)));
            }
        }
        Ok(())
    }
}

//! Goes through the Frobenius numbers F and the sets L of elements below F/2.

use std::ops::RangeInclusive;

use dicotic_base::{Result, Shard};
use num_traits::PrimInt;

/// The lower halves with one Frobenius number and multiplicity, and one choice of the next few elements.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub frobenius: u32,
    /// Past F/2 if L is empty.
    pub multiplicity: u32,
    /// How many of the numbers after the multiplicity are decided, and which of them are elements.
    decided: u32,
    chosen: u32,
}

/// The monoid that L generates, as far as it matters. Let h be the greatest number below F/2.
#[derive(Clone, Copy)]
pub(super) struct Half<Set = u128> {
    /// The elements l ≤ h.
    pub elements: Set,
    /// The same, as h − l.
    pub reversed: Set,
    /// F − s, for the elements s from h + 1 to F.
    mirror: Set,
}

/// The numbers below `end`.
#[inline(always)]
fn below<Set: PrimInt>(end: u32) -> Set {
    (Set::one() << end as usize) - Set::one()
}

/// Visits the elements below F/2 of each irreducible semigroup with this Frobenius number.
pub(crate) fn each_lower_half(frobenius: u32, visit: &mut dyn FnMut(u128) -> Result<()>) -> Result<()> {
    Task::split(frobenius, 0).try_for_each(|task| task.walk(|half, _| visit(half.elements)))
}

/// An order that mixes long and short tasks, so that shards and estimates are fair.
fn mixed(tasks: impl Iterator<Item = Task>) -> Vec<Task> {
    let mut keyed: Vec<(u64, Task)> =
        (0u64..).map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15)).zip(tasks).collect();
    keyed.sort_unstable_by_key(|&(key, _)| key);
    keyed.into_iter().map(|(_, task)| task).collect()
}

impl Task {
    /// The tasks for one Frobenius number, which decide up to so many numbers after the multiplicity.
    fn split(frobenius: u32, most_decided: u32) -> impl Iterator<Item = Task> {
        let half = (frobenius - 1) / 2;
        let choices =
            (2..=half).filter(move |&m| !frobenius.is_multiple_of(m)).flat_map(move |multiplicity| {
                let decided = (half - multiplicity).saturating_sub(10).min(most_decided);
                Task { frobenius, multiplicity, decided, chosen: 0 }.possible_choices()
            });
        let empty = Task { frobenius, multiplicity: half + 1, decided: 0, chosen: 0 };
        [empty].into_iter().chain(choices)
    }

    /// This task with each choice of the decided elements that some semigroup makes, in the order of `chosen`.
    fn possible_choices(self) -> impl Iterator<Item = Task> {
        let mut choices = Vec::from_iter(Task { decided: 0, ..self }.start::<u128>().map(|half| (0, half)));
        for i in 0..self.decided {
            let n = self.multiplicity + 1 + i;
            let with_it = Vec::from_iter(
                choices.iter().filter_map(|&(chosen, half)| Some((chosen | 1 << i, self.with(half, n)?))),
            );
            choices.retain(|(_, half)| half.elements >> n & 1 == 0);
            choices.extend(with_it);
        }
        choices.into_iter().map(move |(chosen, _)| Task { chosen, ..self })
    }

    /// Every task of a census by genus. Those that repeat a smaller case are left out.
    pub(super) fn all(genus: u32) -> Vec<Task> {
        let is_new =
            |task: &Task| task.multiplicity > task.half() || task.frobenius + 1 >= 3 * task.multiplicity;
        mixed((1..2 * genus).flat_map(|frobenius| Task::split(frobenius, 8)).filter(is_new))
    }

    /// Every task of a census by Frobenius number. More shards have smaller tasks.
    pub(super) fn by_frobenius(range: RangeInclusive<u32>, shard: Shard) -> Vec<Task> {
        let decided = |frobenius: u32| (frobenius / 16 + shard.count().ilog2()).min(12);
        mixed(range.flat_map(|frobenius| Task::split(frobenius, decided(frobenius))))
    }

    pub(super) fn half(&self) -> u32 {
        (self.frobenius - 1) / 2
    }

    /// Whether the task stands for a whole family. Once F < 3m, raising each element of L by 1 and F
    /// by 2 changes nothing but to add an open number that forces no other.
    pub(super) fn repeats(&self) -> bool {
        self.multiplicity <= self.half() && self.frobenius < 3 * self.multiplicity
    }

    /// The monoid with `n` as a further generator, unless it then holds F.
    #[inline(always)]
    fn with<Set: PrimInt>(&self, half: Half<Set>, n: u32) -> Option<Half<Set>> {
        let Half { mut elements, mut reversed, mut mirror } = half;
        let upper = self.frobenius - self.half();
        let mut multiple = n;
        while multiple <= self.frobenius {
            mirror = mirror | mirror >> n as usize | reversed << (upper - n) as usize & below(upper);
            elements = elements | elements << n as usize & below(self.half() + 1);
            reversed = reversed | reversed >> n as usize;
            multiple += n;
        }
        (mirror & Set::one()).is_zero().then_some(Half { elements, reversed, mirror })
    }

    /// The monoid of the decided elements, unless no semigroup makes those decisions.
    fn start<Set: PrimInt>(&self) -> Option<Half<Set>> {
        let empty =
            Half { elements: Set::one(), reversed: Set::one() << self.half() as usize, mirror: Set::zero() };
        if self.multiplicity > self.half() {
            return Some(empty);
        }
        (0..self.decided).try_fold(self.with(empty, self.multiplicity)?, |half, i| {
            let n = self.multiplicity + 1 + i;
            if self.chosen >> i & 1 == 1 {
                self.with(half, n)
            } else {
                Some(half).filter(|half| (half.elements >> n as usize & Set::one()).is_zero())
            }
        })
    }

    /// Visits each lower half, with its open numbers.
    #[inline(always)]
    pub(super) fn walk<E>(&self, visit: impl FnMut(&Half, u128) -> Result<(), E>) -> Result<(), E> {
        if self.half() + 2 < u64::BITS {
            self.walk_on::<u64, E>(visit)
        } else {
            self.walk_on::<u128, E>(visit)
        }
    }

    #[inline(always)]
    fn walk_on<Set: PrimInt + Into<u128>, E>(
        &self,
        mut visit: impl FnMut(&Half, u128) -> Result<(), E>,
    ) -> Result<(), E> {
        let all: Set = below(self.half() + 1);
        let undecided = all & !below::<Set>(self.multiplicity + 1 + self.decided);
        let mut pending = Vec::from_iter(self.start::<Set>().map(|half| (half, undecided)));
        while let Some((half, undecided)) = pending.pop() {
            let Half { elements, reversed, mirror } = half;
            let open = all & !(elements | mirror);
            visit(
                &Half { elements: elements.into(), reversed: reversed.into(), mirror: mirror.into() },
                open.into(),
            )?;
            let mut candidates = undecided & open;
            while !candidates.is_zero() {
                let n = candidates.trailing_zeros();
                candidates = candidates & (candidates - Set::one());
                if let Some(larger) = self.with(half, n) {
                    pending.push((larger, candidates));
                }
            }
        }
        Ok(())
    }
}

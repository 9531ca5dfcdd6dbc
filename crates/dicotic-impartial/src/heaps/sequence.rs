//! The nim sequence of a heap game, which grows as it is asked for.

use std::time::Duration;

use dicotic_base::{Budget, Error, Instant, Interrupted, Result};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::HeapGame;
use super::blocks::{BLOCK, Stretch};
use super::extended::Splits;
use super::kernel::{self, Kernel};
use super::period::{self, Period};
use super::sparse_space::Space;
use crate::{Nim, Nimber, Play};

/// The most heaps whose values are computed one by one.
const MAX_HEAPS: usize = 1 << 31;
/// The moves of an extended code are tried one by one, in heaps up to this size.
const MAX_TRIED: usize = 1 << 14;
/// With no bound given, the search for a period ends at this heap or after this long.
const USUAL_HEAPS: usize = 1 << 25;
const USUAL_TIME: Duration = Duration::from_secs(20);

/// A move in one of several heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeapMove {
    /// The place of the heap in the list, from 0.
    pub heap: usize,
    /// The heaps that it becomes: from none to three.
    pub leaves: Vec<BigUint>,
}

/// The nim values G(0), G(1), … of the heaps of a game. Once a period is proved, a heap of any size
/// is answered at once. Until then, heaps go up to 2^31 and values up to 32,767.
///
/// ```
/// # use dicotic_base::Budget;
/// # use dicotic_impartial::Sequence;
/// let (mut officers, budget) = (Sequence::new("0.6".parse()?), Budget::new());
/// assert_eq!(officers.values(8, &budget)?.collect::<Vec<_>>(), [0, 0, 1, 2, 0, 1, 2, 3]);
/// # Ok::<(), dicotic_base::Error>(())
/// ```
pub struct Sequence {
    space: Space,
    kernel: Kernel,
    /// An extended code is worked out from these, and not by the sparse space.
    splits: Splits,
    period: Option<Period>,
    /// The number of values at which to look for a period again.
    next_look: usize,
}

impl Sequence {
    /// A sequence of which nothing is computed yet.
    pub fn new(game: HeapGame) -> Sequence {
        Sequence {
            space: Space::new(game),
            kernel: kernel::available()[0],
            splits: Splits::default(),
            period: None,
            next_look: 32,
        }
    }

    /// The rules.
    pub fn game(&self) -> &HeapGame {
        &self.space.game
    }

    /// How many heaps have been worked out, from heap 0.
    pub fn computed(&self) -> usize {
        self.space.values.len()
    }

    fn proved(&self) -> Option<Period> {
        self.period.filter(|period| period.is_proved)
    }

    /// Works out some more heaps below `end`.
    fn step(&mut self, end: usize, budget: &Budget) -> Result<(), Interrupted> {
        let start = self.computed();
        match &self.space.game.extended {
            Some(code) => {
                let value = self.splits.next_value(code, &self.space.values, budget)?;
                self.space.values.push(value);
            }
            None => self.step_in_space(end, budget)?,
        }
        budget.advance((self.computed() - start) as u64);
        if self.computed() == self.next_look { self.look(budget) } else { Ok(()) }
    }

    fn step_in_space(&mut self, end: usize, budget: &Budget) -> Result<(), Interrupted> {
        let (start, space) = (self.computed(), &mut self.space);
        let end = end.min(self.next_look).min(start + (1 << 17));
        if end > space.values.capacity() {
            budget.reserve(start as u64)?;
            space.values.reserve_exact(end - start + start / 2);
        }
        space.choose_mask();
        // Each rare value ends a stretch, so blocks pay only where there have been few.
        let is_quiet =
            space.rare.iter().rev().nth(2).is_none_or(|&heap| heap + 8 * BLOCK < start) && start > 8 * BLOCK;
        let quiet_for = start - space.rare.last().map_or(0, |&heap| heap);
        let planned = (is_quiet && !space.game.splits.is_empty())
            .then(|| Stretch::plan(space, end.min(start + 4 * quiet_for + BLOCK)));
        match planned.flatten() {
            Some(stretch) => (self.kernel)(stretch, space, budget),
            None => space.extend(end.min(start + (start / 8).clamp(16, 4 * BLOCK)), budget),
        }
    }

    fn look(&mut self, budget: &Budget) -> Result<(), Interrupted> {
        let (game, count) = (&self.space.game, self.computed());
        self.period = period::likeliest(game, &self.space.values, budget)?;
        let needed = self.period.map(|period| period.window(game)).filter(|&needed| needed > count);
        self.next_look = needed.unwrap_or(usize::MAX).min(count + count / 2 + 1);
        Ok(())
    }

    /// Goes on until `count` heaps are known, or a period is proved, or the `patience` is spent.
    fn reach(&mut self, count: usize, patience: Option<Duration>, budget: &Budget) -> Result<()> {
        let _span = tracing::debug_span!("heaps", from = self.computed(), wanted = count).entered();
        let started = Instant::now();
        budget.begin("heaps", patience.is_none().then_some(count.saturating_sub(self.computed()) as u64));
        while self.computed() < count
            && self.proved().is_none()
            && patience.is_none_or(|time| started.elapsed() < time)
        {
            let stopped = self.step(count, budget).err().map(Error::from);
            stopped.map_or(Ok(()), |error| {
                Err(error.with_help(format!("no period is proved in the first {} heaps", self.computed())))
            })?;
        }
        Ok(())
    }

    /// Looks for a period among the first `heaps`, or if that is `None` among 2^25 for at most 20
    /// seconds. It may find one that is only a conjecture. [`computed`](Self::computed) tells how far it looked.
    ///
    /// # Errors
    /// For Nim, which has none.
    pub fn find_period(&mut self, heaps: Option<usize>, budget: &Budget) -> Result<Option<Period>> {
        if self.space.game.is_nim() {
            return Err(Error::domain("Nim has no period: a heap of n beans has the value n"));
        }
        self.reach(
            heaps.map_or(USUAL_HEAPS, |heaps| heaps.min(MAX_HEAPS)),
            heaps.is_none().then_some(USUAL_TIME),
            budget,
        )?;
        if self.proved().is_none() {
            self.look(budget)?;
        }
        Ok(self.period)
    }

    /// The value of a heap that is known, or covered by the period.
    fn known(&self, heap: &BigUint) -> Option<u16> {
        let folded = || {
            self.proved()
                .and_then(|period| ((heap - period.preperiod) % period.length + period.preperiod).to_usize())
        };
        heap.to_usize()
            .filter(|&heap| heap < self.computed())
            .or_else(folded)
            .map(|heap| self.space.values[heap])
    }

    /// The value of one heap.
    ///
    /// # Errors
    /// A limit error for a heap past 2^31, if no period is proved in the usual search.
    pub fn value(&mut self, heap: &BigUint, budget: &Budget) -> Result<Nimber> {
        if self.space.game.is_nim() {
            return Ok(Nimber::new(heap.clone()));
        }
        match heap.to_usize().filter(|&heap| heap < MAX_HEAPS) {
            Some(heap) => self.reach(heap + 1, None, budget)?,
            None => self.reach(USUAL_HEAPS, Some(USUAL_TIME), budget)?,
        }
        let unknown = || {
            Error::limit(format!(
                "a heap past 2^31 needs a period, and none is proved in the first {} heaps",
                self.computed()
            ))
        };
        self.known(heap).map(|value| u64::from(value).into()).ok_or_else(unknown)
    }

    /// The values of the heaps below `count`.
    pub fn values(
        &mut self,
        count: usize,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = u32> + Clone + use<'_>> {
        if count > MAX_HEAPS {
            return Err(Error::limit("a sequence may have 2^31 values at most"));
        }
        let is_nim = self.space.game.is_nim();
        self.reach(if is_nim { 0 } else { count }, None, budget)?;
        let (known, period) = (&self.space.values, self.proved().map_or(1, |period| period.length));
        let place = move |heap: usize| {
            if heap < known.len() { heap } else { known.len() - period + (heap - known.len()) % period }
        };
        Ok((0..count).map(move |heap| if is_nim { heap as u32 } else { known[place(heap)].into() }))
    }

    /// The winning moves in a sum of heaps, up to `most` of them. There are none exactly when the
    /// nim sum of the heaps' values is 0.
    pub fn winning_moves(
        &mut self,
        heaps: &[BigUint],
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<HeapMove>> {
        if self.space.game.is_nim() {
            return Ok(Nim(heaps.to_vec()).winning_moves(Play::Normal).into_iter().take(most).collect());
        }
        let values = heaps.iter().map(|heap| self.value(heap, budget)).collect::<Result<Vec<Nimber>>>()?;
        let (sum, game, mut moves) = (values.iter().cloned().sum::<Nimber>(), &self.space.game, Vec::new());
        for (heap, size) in heaps.iter().enumerate().filter(|_| !sum.is_zero()) {
            let wanted = &values[heap] + &sum;
            let mut offer = |left: &[BigUint]| {
                let leaves: Vec<BigUint> = left.iter().filter(|part| !part.is_zero()).cloned().collect();
                let wins = wanted
                    == leaves
                        .iter()
                        .filter_map(|part| self.known(part))
                        .fold(0, |sum, value| sum ^ u64::from(value))
                        .into();
                moves.extend(wins.then_some(HeapMove { heap, leaves }));
                (wins, moves.len() >= most)
            };
            if game.is_extended() {
                let size = size.to_usize().filter(|&size| size <= MAX_TRIED).ok_or_else(|| {
                    Error::limit(format!("the moves of {game} are tried in heaps up to {MAX_TRIED}"))
                })?;
                for left in game.remainders(size) {
                    budget.check()?;
                    if let (_, true) = offer(&left.map(BigUint::from)) {
                        break;
                    }
                }
                continue;
            }
            let (unsplit, splits) = game.moves_by_kind(size.clone());
            unsplit.for_each(|left| _ = offer(&left));
            for of_one_amount in splits {
                let mut last_win = 0;
                for (left, part) in of_one_amount.zip(1..) {
                    budget.check()?;
                    let (wins, is_enough) = offer(&left);
                    last_win = if wins { part } else { last_win };
                    // By now a whole period of splits has failed, and the rest repeat them.
                    if is_enough
                        || self
                            .proved()
                            .is_some_and(|period| part > last_win + period.preperiod + period.length)
                    {
                        break;
                    }
                }
            }
        }
        moves.truncate(most);
        Ok(moves)
    }
}

impl std::fmt::Debug for Sequence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sequence").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kernel_agrees_with_one_heap_at_a_time() {
        let budget = Budget::new();
        for code in ["0.6", "0.127", "0.16", "0.354", "0.376", "0.106", "0.56", "4.045", "grundy"] {
            let count = if code == "grundy" { 180_000 } else { 50_000 };
            let mut plain = Space::new(code.parse().unwrap());
            for end in (1..=count / 500).map(|i| 500 * i) {
                plain.choose_mask();
                plain.extend(end, &budget).unwrap();
            }
            for kernel in kernel::available() {
                let mut sequence = Sequence { kernel, ..Sequence::new(code.parse().unwrap()) };
                let values = sequence.values(count, &budget).unwrap();
                assert!(values.eq(plain.values.iter().map(|&value| u32::from(value))), "{code}");
            }
        }
    }
}

//! The sparse-space method.
//!
//! A mask sorts values into *common* and *rare* so that they add like odd and even numbers. Then a
//! split has a common value only if one part is rare, and in many games few heaps are. So the least
//! common value that is no option is found quickly. It is the heap's value, unless some smaller rare
//! value is no option either. Any mask gives exact values; a good one gives them fast.

use dicotic_base::{Budget, Interrupted};

use super::HeapGame;

pub(super) const TOO_LARGE: Interrupted = Interrupted::Full("a nim value passed 32767");
pub(super) const MAX_VALUE: usize = (1 << 15) - 1;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Mask {
    bits: usize,
    /// The parity of the heaps in which the classes are exchanged, if they ever are.
    exchanged: Option<usize>,
}

impl Mask {
    #[inline(always)]
    pub(super) fn is_common(self, value: usize, heap: usize) -> bool {
        ((value & self.bits).count_ones() % 2 == 1) != (self.exchanged == Some(heap % 2))
    }
}

pub(super) struct Space {
    pub game: HeapGame,
    pub values: Vec<u16>,
    pub mask: Mask,
    /// The heaps above 0 with rare values, ascending.
    pub rare: Vec<usize>,
    /// For each value, the last heap of which it was found to be an option.
    pub seen: Box<[u32; 1 << 16]>,
    /// How often each value has come, in even heaps and in odd ones, among the first `counted`.
    histogram: Vec<[i64; 2]>,
    counted: usize,
}

impl Space {
    pub(super) fn new(game: HeapGame) -> Space {
        let mask = Mask { bits: 1, exchanged: None };
        Space {
            game,
            values: vec![0],
            mask,
            rare: Vec::new(),
            seen: bytemuck::zeroed_box(),
            histogram: vec![[0; 2]; 2],
            counted: 1,
        }
    }

    /// A power of two above every value up to the last choice of mask.
    pub(super) fn width(&self) -> usize {
        self.histogram.len()
    }

    /// Takes the mask that leaves the fewest rare heaps, by a Walsh-Hadamard transform.
    pub(super) fn choose_mask(&mut self) {
        for (heap, &value) in self.values.iter().enumerate().skip(self.counted) {
            self.histogram.resize(self.width().max((usize::from(value) + 1).next_power_of_two()), [0; 2]);
            self.histogram[usize::from(value)][heap % 2] += 1;
        }
        self.counted = self.values.len();
        let mut excess = self.histogram.clone();
        for bit in (0..self.width().ilog2()).map(|bit| 1 << bit) {
            for low in (0..excess.len()).filter(|low| low & bit == 0) {
                let (a, b) = (excess[low], excess[low | bit]);
                (excess[low], excess[low | bit]) = ([a[0] + b[0], a[1] + b[1]], [a[0] - b[0], a[1] - b[1]]);
            }
        }
        // A heap's parity may count as a further bit, if all splits take numbers of one parity.
        let splits = &self.game.splits;
        let parity = splits
            .first()
            .filter(|&first| splits.iter().all(|k| k % 2 == first % 2))
            .map(|first| 1 - first % 2);
        let masks =
            (1..self.width()).flat_map(|bits| [None, parity].map(|exchanged| Mask { bits, exchanged }));
        let rare_excess = |mask: &Mask| {
            (0..2)
                .map(|heap| excess[mask.bits][heap] * if mask.exchanged == Some(heap) { -1 } else { 1 })
                .sum::<i64>()
        };
        if let Some(mask) =
            masks.min_by_key(rare_excess).filter(|best| rare_excess(best) < rare_excess(&self.mask))
        {
            self.mask = mask;
            self.rare = (1..self.values.len())
                .filter(|&heap| !mask.is_common(self.values[heap].into(), heap))
                .collect();
        }
    }

    /// The value of a heap, from those of the smaller ones.
    pub(super) fn value(&mut self, heap: usize) -> Result<u16, Interrupted> {
        let (game, values, seen, stamp) = (&self.game, &self.values[..heap], &mut *self.seen, heap as u32);
        if game.clears.binary_search(&heap).is_ok() {
            seen[0] = stamp;
        }
        game.takes
            .iter()
            .take_while(|&&k| k < heap)
            .for_each(|k| seen[usize::from(values[heap - k])] = stamp);
        let rests = || game.splits.iter().take_while(|&&k| k < heap).map(|k| heap - k);
        for rest in rests() {
            for &part in self.rare.iter().take_while(|&&part| part < rest) {
                if 2 * part != rest || game.allows_equal_parts() {
                    seen[usize::from(values[part] ^ values[rest - part])] = stamp;
                }
            }
        }
        let (mut least, mut from) = (0, 1);
        loop {
            least = (least..=MAX_VALUE).find(|&value| seen[value] != stamp).ok_or(TOO_LARGE)?;
            if self.mask.is_common(least, heap) || from > heap / 2 || game.splits.is_empty() {
                return Ok(least as u16);
            }
            for rest in rests() {
                let to = (game.last_part(rest) + 1).min(from + 64);
                if from < to {
                    let parts = values[from..to].iter().zip(values[..rest - from + 1].iter().rev());
                    parts.for_each(|(a, b)| seen[usize::from(a ^ b)] = stamp);
                }
            }
            from += 64;
        }
    }

    pub(super) fn push(&mut self, value: u16) {
        if !self.game.splits.is_empty() && !self.mask.is_common(value.into(), self.values.len()) {
            self.rare.push(self.values.len());
        }
        self.values.push(value);
    }

    /// Finds the values below `end`, one heap at a time.
    pub(super) fn extend(&mut self, end: usize, budget: &Budget) -> Result<(), Interrupted> {
        for heap in self.values.len()..end {
            budget.check()?;
            let value = self.value(heap)?;
            self.push(value);
        }
        Ok(())
    }
}

//! The sparse-space method on 512 heaps at once, for stretches in which rare values are scarce.
//!
//! Each value has a bitmap of the heaps that take it. Splitting off one fixed part is then a shift
//! of a bitmap, for a whole block of heaps. A block's values are first *guessed* to be common. Then
//! the smaller rare values are shown to be options, by the splits that are likeliest to give them.
//! A heap for which that fails is worked out singly, and if its guess was wrong the block ends there.

use dicotic_base::{Budget, Interrupted};

use super::sparse_space::Space;

pub(super) const BLOCK: usize = 512;
/// The most values for which bitmaps are kept.
pub(super) const MAX_WIDTH: usize = 2048;
/// How many parts of each value are tried in the search for rare options.
const PROBES: usize = 192;

/// A bit for each heap of a block.
type Lanes = [u64; BLOCK / 64];

#[inline(always)]
fn each(a: Lanes, b: Lanes, operation: impl Fn(u64, u64) -> u64) -> Lanes {
    let mut result = a;
    for i in 0..a.len() {
        result[i] = operation(a[i], b[i]);
    }
    result
}

#[inline(always)]
fn is_empty(lanes: Lanes) -> bool {
    lanes.iter().fold(0, |any, word| any | word) == 0
}

/// The bits of a bitmap from `start` on.
#[inline(always)]
fn window(bitmap: &[u64], start: usize) -> Lanes {
    let (words, shift) = (&bitmap[start / 64..][..BLOCK / 64 + 1], start % 64);
    let (mut low, mut high): (Lanes, Lanes) = ([0; _], [0; _]);
    low.copy_from_slice(&words[..BLOCK / 64]);
    high.copy_from_slice(&words[1..]);
    each(low, high, |low, high| low >> shift | high << 1 << (63 - shift))
}

/// Transposes each square of 64 rows by one word.
#[inline(always)]
fn transpose(rows: &mut [Lanes]) {
    for size in [32, 16, 8, 4, 2, 1] {
        let mask = u64::MAX / ((1 << size) + 1);
        for pair in rows.chunks_exact_mut(2 * size) {
            let (upper, lower) = pair.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = each(*upper, *lower, |upper, lower| (upper >> size ^ lower) & mask);
                (*upper, *lower) =
                    (each(*upper, swapped, |a, b| a ^ b << size), each(*lower, swapped, |a, b| a ^ b));
            }
        }
    }
}

/// A stretch of heaps with one plan. An *offset* is how far below a heap the larger part of a split lies.
pub(super) struct Stretch {
    /// The heap of each bitmap's first bit.
    origin: usize,
    first: usize,
    end: usize,
    /// By value, and empty for one that has not come.
    bitmaps: Vec<Vec<u64>>,
    /// The values that have come, the most frequent first.
    frequent: Vec<usize>,
    /// The splits with a rare part, by its value, that reach back past a block. Here and in `probes`
    /// each is the place of its larger part, for the first block.
    far: Vec<(usize, Vec<usize>)>,
    /// The other moves that can have common values: each offset, and the value that is split off.
    near: Vec<(u32, u16)>,
    /// By value, some splits with a part of that value.
    probes: Vec<Vec<usize>>,
    /// The common values, in even heaps and in odd ones.
    common: [Vec<u64>; 2],
}

impl Stretch {
    /// Plans the heaps below `end`, unless a move could leave an empty part or two equal ones.
    pub(super) fn plan(space: &Space, end: usize) -> Option<Stretch> {
        let (game, start, width) = (&space.game, space.values.len(), space.width().max(64));
        let offsets = |part: usize| game.splits.iter().map(move |k| part + k);
        let last_rare = space.rare.last().map_or(0, |&part| part) + game.reach();
        if last_rare >= start
            || !game.allows_equal_parts() && 2 * last_rare >= start
            || 4 * game.reach() > start
            || width > MAX_WIDTH
        {
            return None;
        }
        let depth = last_rare.clamp(1 << 14, 1 << 17).min((start - 1) / 2);
        let common = [0, 1].map(|heap| {
            (0..width / 64)
                .map(|i| (0..64).map(|j| u64::from(space.mask.is_common(64 * i + j, heap)) << j).sum())
                .collect()
        });
        let back = |offset: usize| depth - offset;
        let (mut far, mut probes) = (vec![Vec::new(); width], vec![Vec::new(); width]);
        let mut near: Vec<(u32, u16)> = game.takes.iter().map(|&k| (k as u32, 0)).collect();
        for (offset, value) in
            space.rare.iter().flat_map(|&part| offsets(part).map(move |offset| (offset, space.values[part])))
        {
            if (BLOCK..=depth).contains(&offset) {
                far[usize::from(value)].push(back(offset));
            } else {
                near.push((offset as u32, value));
            }
        }
        probes[0].extend(game.takes.iter().filter(|&&k| k <= depth).map(|&k| back(k)));
        for part in 1..=depth - game.reach() {
            let probes = &mut probes[usize::from(space.values[part])];
            probes.extend(offsets(part).map(back).take(PROBES.saturating_sub(probes.len())));
        }
        let far = far.into_iter().enumerate().filter(|(_, offsets)| !offsets.is_empty()).collect();
        let mut stretch = Stretch {
            origin: start - depth,
            first: start,
            end,
            bitmaps: vec![Vec::new(); width],
            frequent: Vec::new(),
            far,
            near,
            probes,
            common,
        };
        (start - depth..start).for_each(|heap| stretch.record(heap, space.values[heap]));
        stretch.frequent.sort_by_cached_key(|&value| {
            stretch.bitmaps[value].iter().map(|word| word.count_zeros()).sum::<u32>()
        });
        Some(stretch)
    }

    #[inline(always)]
    fn record(&mut self, heap: usize, value: u16) {
        let bitmap = &mut self.bitmaps[usize::from(value)];
        if bitmap.is_empty() {
            bitmap.resize((self.end - self.origin + BLOCK) / 64 + 2, 0);
            self.frequent.push(value.into());
        }
        bitmap[(heap - self.origin) / 64] |= 1 << ((heap - self.origin) % 64);
    }

    /// Gives each heap of the block the least common value that is no option, as far as the bitmaps reach.
    #[inline(always)]
    fn guess(&mut self, space: &mut Space, options: &mut [Lanes]) {
        let start = space.values.len();
        options.fill([0; _]);
        for &value in self
            .frequent
            .iter()
            .filter(|&&value| space.mask.is_common(value, 0) || space.mask.is_common(value, 1))
        {
            for (part, places) in &self.far {
                let (mut heaps, bitmap) =
                    (options[value ^ part], &self.bitmaps[value][(start - self.first) / 64..]);
                // Small values are soon options of every heap.
                if is_empty(each(heaps, heaps, |heaps, _| !heaps)) {
                    continue;
                }
                for &place in places {
                    heaps = each(heaps, window(bitmap, place), |a, b| a | b);
                }
                options[value ^ part] = heaps;
            }
        }
        transpose(options);
        'heaps: for (i, heap) in (start..self.end).take(BLOCK).enumerate() {
            let (values, seen) = (&space.values[..heap], &mut *space.seen);
            for &(offset, part) in &self.near {
                seen[usize::from(values[heap - offset as usize] ^ part)] = heap as u32;
            }
            for (word, common) in self.common[heap % 2].iter().enumerate() {
                let mut candidates = common & !options[64 * word + i % 64][i / 64];
                while candidates != 0 {
                    let value = 64 * word + candidates.trailing_zeros() as usize;
                    if seen[value] != heap as u32 {
                        space.values.push(value as u16);
                        self.record(heap, value as u16);
                        continue 'heaps;
                    }
                    candidates &= candidates - 1;
                }
            }
            return;
        }
    }

    /// The heaps of the block for which some rare value below the guess was not found among the options.
    #[inline(always)]
    fn doubtful(&self, space: &Space, start: usize) -> Lanes {
        let (mut above, mut doubtful, at) = ([0; _], [0; _], start - self.origin);
        for (target, bitmap) in self.bitmaps.iter().enumerate().rev() {
            let is_rare = |heap: usize| u64::from(!space.mask.is_common(target, heap));
            let mut wanted: Lanes =
                each(above, [(u64::MAX / 3) * (is_rare(start) + 2 * is_rare(start + 1)); _], |a, b| a & b);
            'probing: for &value in &self.frequent[..if is_empty(wanted) { 0 } else { self.frequent.len() }] {
                let bitmap = &self.bitmaps[value][(start - self.first) / 64..];
                for places in self.probes[value ^ target].chunks(8) {
                    if is_empty(wanted) {
                        break 'probing;
                    }
                    for &place in places {
                        wanted = each(wanted, window(bitmap, place), |wanted, found| wanted & !found);
                    }
                }
            }
            doubtful = each(doubtful, wanted, |a, b| a | b);
            if !bitmap.is_empty() {
                above = each(above, window(bitmap, at), |a, b| a | b);
            }
        }
        doubtful
    }

    /// Finds values until the stretch ends, or until one is rare or too wide for the plan.
    #[inline(always)]
    pub(super) fn run(mut self, space: &mut Space, budget: &Budget) -> Result<(), Interrupted> {
        let mut options = vec![[0; _]; self.bitmaps.len()];
        while let start = space.values.len()
            && start < self.end
        {
            budget.poll()?;
            self.guess(space, &mut options);
            let doubtful = self.doubtful(space, start);
            let suspects = 0..if is_empty(doubtful) { 0 } else { BLOCK };
            for heap in suspects.filter(|i| doubtful[i / 64] >> (i % 64) & 1 == 1).map(|i| start + i) {
                let value = space.value(heap)?;
                if value != space.values[heap] {
                    space.values.truncate(heap);
                    // What was marked for later heaps rested on the wrong guess.
                    space.seen[..self.bitmaps.len()].fill(0);
                    space.push(value);
                    return Ok(());
                }
            }
            if space.values.len() < self.end.min(start + BLOCK) {
                return space.extend(space.values.len() + 1, budget);
            }
        }
        Ok(())
    }
}

//! Counts, by size, the sets of open numbers that are closed under adding L.
//!
//! Let x mark a gap. A number that forces no other is a *free* choice, worth 1 + x. A number that forces just one,
//! which nothing else forces, makes a *pair* with it, worth 1 + x + x². A leaf of the search records only its genus,
//! its free choices and its pairs, and the products are multiplied out at the end.
//!
//! Any other number is a mask of those that it forces, and the search branches on it. Choosing one removes its bits
//! from the later masks. One too large for the genus is dropped. One that becomes empty is a free choice, unless its
//! own number was just forced; then the free choice gained offsets the one counted as lost.

/// A list of masks for each depth of the search. Clearing one for each call took two fifths of the time.
pub(super) const ROOM: usize = 64 * 65;

/// What is settled at a node of the search.
#[derive(Clone, Copy)]
pub(super) struct Choices {
    genus: u32,
    /// The upper numbers of pairs are among these.
    free: u32,
    /// The upper number of each pair. The masks that are left may still force it.
    pairs: u64,
}

impl Choices {
    /// Takes in a number that forces `mask`, and says whether the search must branch on it. Which
    /// case holds cannot be predicted, so none is a jump.
    #[inline(always)]
    fn absorb(&mut self, mask: u64, max_genus: u32) -> bool {
        let size = mask.count_ones();
        let upper = if size == 1 { mask & !self.pairs } else { 0 };
        self.pairs |= upper;
        self.free = self.free.wrapping_add((mask == 0).into());
        (mask != upper) & (self.genus + size < max_genus)
    }
}

/// Adds the leaves in which one of `masks` or more is chosen. `deeper` is this function again.
#[inline(always)]
pub(super) fn branch(
    tally: &mut Tally,
    Choices { genus, free, pairs }: Choices,
    mut masks: &[u64],
    room: &mut [u64],
    deeper: impl Fn(&mut Tally, Choices, &[u64], &mut [u64]),
) {
    let (rest, room) = room.split_first_chunk_mut::<64>().expect("there is room for every depth");
    while let [chosen, later @ ..] = masks {
        let mut choices = Choices {
            genus: genus + 1 + chosen.count_ones(),
            free: free.wrapping_sub((chosen & !pairs).count_ones()),
            pairs: pairs & !chosen,
        };
        let mut length = 0;
        for mask in later.iter().map(|mask| mask & !chosen) {
            rest[length % 64] = mask;
            length += usize::from(choices.absorb(mask, tally.max_genus));
        }
        tally.leaf(choices);
        if length > 0 {
            deeper(tally, choices, &rest[..length], room);
        }
        masks = later;
    }
}

pub(super) struct Tally {
    max_genus: u32,
    /// More than any genus, and any count of open numbers.
    width: usize,
    /// The leaves with each number of pairs, genus, and number of other free choices.
    leaves: Vec<u64>,
}

impl Tally {
    pub(super) fn new(max_genus: u32) -> Tally {
        let width = max_genus as usize + 1;
        Tally { max_genus, width, leaves: vec![0; width.div_ceil(2) * width * width] }
    }

    #[inline(always)]
    fn leaf(&mut self, Choices { genus, free, pairs }: Choices) {
        let pairs = pairs.count_ones() as usize;
        self.leaves[(pairs * self.width + genus as usize) * self.width + free as usize - pairs] += 1;
    }

    /// The number of semigroups of each genus that the leaves stand for.
    pub(super) fn by_genus(&self) -> Vec<u128> {
        // Horner's rule in 1 + x + x² for the pairs, and within it in 1 + x for the free choices.
        let mut counts = vec![0; self.width];
        for leaves in self.leaves.chunks(self.width * self.width).rev() {
            let mut sets = vec![0; self.width];
            for free in (0..self.width).rev() {
                multiply(&mut sets, 1);
                let by_genus = leaves[free..].iter().step_by(self.width);
                sets.iter_mut().zip(by_genus).for_each(|(sets, &leaves)| *sets += u128::from(leaves));
            }
            multiply(&mut counts, 2);
            counts.iter_mut().zip(sets).for_each(|(count, sets)| *count += sets);
        }
        counts
    }

    /// Adds the closed sets for the elements `lower`, 0 included, of a semigroup's lower half. `half`
    /// is the greatest number in that half, and `genus` that of the empty set.
    #[inline(always)]
    pub(super) fn add_closed_sets(
        &mut self,
        [genus, multiplicity, half]: [u32; 3],
        lower: u128,
        open: u128,
        room: &mut [u64],
        branch: impl Fn(&mut Tally, Choices, &[u64], &mut [u64]),
    ) {
        if genus == self.max_genus {
            return self.leaf(Choices { genus, free: 0, pairs: 0 });
        } else if half >= multiplicity + 63 {
            return self.chains(genus, 0, lower, open);
        }
        // A number forces only those at least the multiplicity above it, so one word holds each kind.
        let mut forcing = open as u64 & ((1 << (half + 1 - multiplicity)) - 1);
        let [lower, forced] = [lower, open].map(|set| (set >> multiplicity) as u64);
        let mut choices = Choices { genus, free: open.count_ones() - forcing.count_ones(), pairs: 0 };
        let (masks, room) = room.split_first_chunk_mut::<64>().expect("there is room for every depth");
        let mut length = 0;
        while forcing != 0 {
            let mask = lower << forcing.trailing_zeros() & forced;
            forcing &= forcing - 1;
            masks[length % 64] = mask;
            length += usize::from(choices.absorb(mask, self.max_genus));
        }
        self.leaf(choices);
        if length > 0 {
            branch(self, choices, &masks[..length], room);
        }
    }

    /// The plain search, for sets of any width: the least open number is out, or in with all that it forces.
    fn chains(&mut self, genus: u32, mut free: u32, lower: u128, mut open: u128) {
        while open != 0 {
            let (least, forced) = (open & open.wrapping_neg(), lower << open.trailing_zeros() & open);
            if forced == least {
                free += 1;
            } else {
                match (genus + forced.count_ones()).cmp(&self.max_genus) {
                    std::cmp::Ordering::Less => {
                        self.chains(genus + forced.count_ones(), free, lower, open & !forced);
                    }
                    std::cmp::Ordering::Equal => {
                        self.leaf(Choices { genus: self.max_genus, free: 0, pairs: 0 });
                    }
                    std::cmp::Ordering::Greater => {}
                }
            }
            open ^= least;
        }
        self.leaf(Choices { genus, free, pairs: 0 });
    }
}

/// Multiplies a truncated series by 1 + x + … + x^`degree`.
fn multiply(series: &mut [u128], degree: usize) {
    for power in (0..series.len()).rev() {
        series[power] = series[power.saturating_sub(degree)..=power].iter().sum();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_on_masks_agrees_with_the_plain_search() {
        for seed in 1..200u64 {
            let bits = |salt: u64| {
                u128::from(
                    (seed * 31 + salt)
                        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                        .rotate_left(23)
                        .wrapping_mul(seed | 1),
                )
            };
            let (multiplicity, half) = (10 + seed as u32 % 41, 55 + seed as u32 % 17);
            let all = (2 << half) - 1;
            let generators = 1 | (1 | bits(1) & bits(2)) << multiplicity & all;
            let lower = (0..=half).fold(generators, |sums, n| {
                if sums >> n & 1 == 1 { sums | generators << n & all } else { sums }
            });
            let open = (bits(3) | bits(4) | (bits(5) | bits(6)) << 64) & all & !lower;
            let [mut on_masks, mut plain] = [(); 2].map(|()| Tally::new(half + 9));
            let shape = [half + 1, multiplicity, half];
            on_masks.add_closed_sets(
                shape,
                lower,
                open,
                &mut [0; ROOM],
                super::super::kernel::portable::branch,
            );
            plain.chains(half + 1, 0, lower, open);
            assert_eq!(on_masks.by_genus(), plain.by_genus(), "seed {seed}");
        }
    }
}

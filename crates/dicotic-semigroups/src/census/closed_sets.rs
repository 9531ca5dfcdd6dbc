//! Counts, by size, the sets of open numbers that are closed under adding L.
//!
//! A number that forces no other is a free choice. A leaf of the search records only its genus and
//! its free choices, and binomial coefficients do the rest at the end.

use super::kernel::Kernel;

/// More free choices than there can be.
const WIDTH: usize = 128;

pub(super) struct Tally {
    pub max_genus: u32,
    /// The leaves with each genus and number of free choices.
    leaves: Box<[u64; WIDTH * WIDTH]>,
    kernel: Kernel,
}

impl Tally {
    pub(super) fn new(max_genus: u32) -> Tally {
        Tally { max_genus, leaves: bytemuck::zeroed_box(), kernel: Kernel::best() }
    }

    #[inline(always)]
    pub(super) fn leaf(&mut self, genus: u32, free: u32) {
        self.leaves(genus, free, 1);
    }

    /// Adds `count` leaves. If that is 0, the genus and the free choices may be anything.
    #[inline(always)]
    pub(super) fn leaves(&mut self, genus: u32, free: u32, count: u64) {
        self.leaves[(genus as usize * WIDTH).wrapping_add(free as usize) % (WIDTH * WIDTH)] += count;
    }

    /// The number of semigroups of each genus that the leaves stand for.
    pub(super) fn by_genus(&self) -> Vec<u128> {
        let mut counts = vec![0; self.max_genus as usize + 1];
        // Horner's rule in 1 + x, where x marks a gap.
        for free in (0..WIDTH).rev() {
            for genus in (0..counts.len()).rev() {
                counts[genus] += genus.checked_sub(1).map_or(0, |lower| counts[lower])
                    + u128::from(self.leaves[genus * WIDTH + free]);
            }
        }
        counts
    }

    /// Adds the closed sets for the elements `lower`, 0 included, of a semigroup's lower half. `half`
    /// is the greatest number in that half, and `genus` that of the empty set.
    #[inline(always)]
    pub(super) fn add_closed_sets(
        &mut self,
        genus: u32,
        lower: u128,
        open: u128,
        multiplicity: u32,
        half: u32,
        room: &mut [u64],
    ) {
        if genus == self.max_genus {
            self.leaf(genus, 0);
        } else if half >= multiplicity + 63 {
            self.chains(genus, 0, lower, open);
        } else {
            // A number forces only those at least the multiplicity above it, so one word holds each kind.
            let forcing = open & ((1 << (half + 1 - multiplicity)) - 1);
            let [lower, forced] = [lower, open].map(|set| (set >> multiplicity) as u64);
            (self.kernel.0)(self, [genus, open.count_ones()], [lower, forcing as u64, forced], room);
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
                    std::cmp::Ordering::Equal => self.leaf(self.max_genus, 0),
                    std::cmp::Ordering::Greater => {}
                }
            }
            open ^= least;
        }
        self.leaf(genus, free);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kernel_agrees_with_the_plain_search() {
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
            let counts = |kernel: Option<Kernel>| {
                let mut tally = Tally::new(9);
                tally.kernel = kernel.unwrap_or(tally.kernel);
                if kernel.is_some() {
                    tally.add_closed_sets(
                        1,
                        lower,
                        open,
                        multiplicity,
                        half,
                        &mut [0; super::super::kernel::ROOM],
                    );
                } else {
                    tally.chains(1, 0, lower, open);
                }
                tally.by_genus()
            };
            for kernel in Kernel::available() {
                assert_eq!(counts(Some(kernel)), counts(None), "seed {seed}");
            }
        }
    }
}

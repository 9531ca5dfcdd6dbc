//! The search that decides a garden of weight 0 or ±1. The manual proves its rules.
//!
//! The players must cut each other's stems in turn, and each stub joins one Nim heap. The attacker
//! owns the weakest flower. The defender wins if that is still so after each of the defender's cuts,
//! and the heap ends at 0.

use dicotic_base::{Budget, Interrupted, deep};
use rustc_hash::FxHashMap;

/// The least of `heap` xor j, over the heights j below `stem`.
pub(super) fn low(heap: u64, stem: u64) -> u64 {
    // Match the heap's bits from the top, for as long as the height allows.
    let (mut height, mut bits) = (0, heap & (u64::MAX >> stem.leading_zeros()));
    while bits != 0 {
        let bit = 1 << bits.ilog2();
        height |= if height | bit < stem { bit } else { 0 };
        bits ^= bit;
    }
    heap ^ height
}

/// The greatest of `heap` xor j, over the heights j below `stem`.
pub(super) fn high(heap: u64, stem: u64) -> u64 {
    !low(!heap, stem)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Attacker,
    Defender,
}

/// The flowers of one player with one length of stem. The strongest is always cut first, so the
/// weakest stays to the end.
#[derive(Clone, Copy)]
struct Bed {
    stem: u64,
    fewest_petals: u64,
}

pub(super) struct Duel<'a> {
    /// The defender's beds, which the attacker cuts, and then the attacker's; each by rising stem.
    beds: Vec<Bed>,
    bar: usize,
    /// The flowers left in each bed.
    counts: Vec<u32>,
    /// For the flowers left, the defender wins with any heap below the first and with none from the second.
    known: FxHashMap<Box<[u32]>, (u64, u64)>,
    budget: &'a Budget,
}

impl<'a> Duel<'a> {
    /// Each side's flowers are pairs of stem and petals, in rising order.
    pub(super) fn new(defender: &[(u64, u64)], attacker: &[(u64, u64)], budget: &'a Budget) -> Duel<'a> {
        let beds = |flowers: &[(u64, u64)]| -> Vec<(Bed, u32)> {
            flowers
                .chunk_by(|a, b| a.0 == b.0)
                .map(|bed| (Bed { stem: bed[0].0, fewest_petals: bed[0].1 }, bed.len() as u32))
                .collect()
        };
        let (bar, (beds, counts)) =
            (beds(defender).len(), [beds(defender), beds(attacker)].concat().into_iter().unzip());
        budget.begin("positions", None);
        Duel { beds, bar, counts, known: FxHashMap::default(), budget }
    }

    /// The beds that `role` can still cut, shortest first.
    fn targets(&self, role: Role) -> impl DoubleEndedIterator<Item = usize> {
        let range = if role == Role::Attacker { 0..self.bar } else { self.bar..self.beds.len() };
        range.filter(|&bed| self.counts[bed] > 0)
    }

    /// The stem and the height of a winning cut for `role`, whose turn it is.
    pub(super) fn winning_cut(&mut self, role: Role, heap: u64) -> Result<Option<(u64, u64)>, Interrupted> {
        let mut best = None;
        let mut cuts = smallvec::SmallVec::<[(usize, u64); 8]>::new();
        for bed in self.targets(role) {
            let stem = self.beds[bed].stem;
            let after = if role == Role::Attacker { high(heap, stem) } else { low(heap, stem) };
            // A longer stem is worth cutting only for a better heap, and only if no shorter cut dominates it.
            if best.replace(after) != Some(after) {
                let mut shorter =
                    self.targets(role).take_while(|&other| other < bed).map(|other| self.beds[other].stem);
                if !shorter.any(|short| low(heap ^ after, short) < low(stem, short)) {
                    cuts.push((bed, after));
                }
            }
        }
        for (bed, after) in cuts {
            self.counts[bed] -= 1;
            let next = if role == Role::Attacker { Role::Defender } else { Role::Attacker };
            let defender_wins = deep(|| self.defender_wins(next, after));
            self.counts[bed] += 1;
            if defender_wins? == (role == Role::Defender) {
                return Ok(Some((self.beds[bed].stem, heap ^ after)));
            }
        }
        Ok(None)
    }

    fn defender_wins(&mut self, turn: Role, heap: u64) -> Result<bool, Interrupted> {
        if turn == Role::Attacker {
            let weakness = |cutter| {
                self.targets(cutter)
                    .next_back()
                    .map(|bed| (self.beds[bed].stem, !self.beds[bed].fewest_petals))
            };
            match (weakness(Role::Defender), weakness(Role::Attacker)) {
                (None, _) => return Ok(heap == 0),
                (attackers, defenders) if attackers < defenders => return Ok(false),
                _ => {}
            }
        }
        let (wins_below, loses_from) = self.known.get(&self.counts[..]).copied().unwrap_or((0, u64::MAX));
        if heap < wins_below || heap >= loses_from {
            return Ok(heap < wins_below);
        }
        self.budget.check()?;
        let wins = self.winning_cut(turn, heap)?.is_some() == (turn == Role::Defender);
        self.known
            .insert(self.counts[..].into(), if wins { (heap + 1, loses_from) } else { (wins_below, heap) });
        self.budget.advance(1);
        Ok(wins)
    }
}

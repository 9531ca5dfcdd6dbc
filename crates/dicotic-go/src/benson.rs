//! Benson's test (1976) for the stones that cannot be captured even if their owner never answers.

use dicotic_base::Player;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Point;
use crate::board::{Board, Cell};

/// A connected set of points that are not the owner's.
struct Area {
    /// The chains that touch it.
    border: FxHashSet<usize>,
    /// The chains of which each of its empty points is a liberty.
    vital_to: Vec<usize>,
}

impl Board {
    /// Whether a player who has mortal stones in a region also has two points there that could be separate eyes.
    pub(crate) fn has_room_to_live(&self, region: &[Point]) -> bool {
        Player::BOTH.into_iter().any(|owner| {
            let could_be_eye = |point: &&Point| {
                self.at(**point) != Cell::Mortal(owner)
                    && point.neighbours().all(|next| !matches!(self.at(next), Cell::Immortal(_)))
            };
            let eyes = Vec::from_iter(region.iter().filter(could_be_eye));
            let are_apart = |a: &Point, b: &Point| a != b && a.neighbours().all(|next| next != *b);
            region.iter().any(|&point| self.at(point) == Cell::Mortal(owner))
                && eyes.iter().any(|a| eyes.iter().any(|b| are_apart(a, b)))
        })
    }

    /// The mortal chains of `owner` that pass. Immortal chains count as having passed.
    pub(crate) fn unconditionally_alive(&self, owner: Player) -> Vec<Vec<Point>> {
        let chains = self.chains(owner);
        let numbered = chains
            .iter()
            .enumerate()
            .flat_map(|(number, chain)| chain.iter().map(move |&stone| (stone, number)));
        let chain_at = FxHashMap::from_iter(numbered);
        let beside = |point: Point| point.neighbours().filter_map(|next| chain_at.get(&next).copied());
        let area = |points: Vec<Point>| {
            let border = FxHashSet::from_iter(points.iter().flat_map(|&point| beside(point)));
            // Beside an immortal enemy the last liberty can be filled, with no suicide.
            let is_eye = points.iter().all(|&point| self.at(point) != Cell::Immortal(owner.opponent()));
            let empty = || points.iter().filter(|&&point| self.at(point) == Cell::Empty);
            let is_vital =
                |chain: &usize| is_eye && empty().all(|&point| beside(point).any(|near| near == *chain));
            Area { vital_to: border.iter().copied().filter(is_vital).collect(), border }
        };
        let mut areas =
            Vec::from_iter(self.connected(|cell| cell.owner() != Some(owner)).into_iter().map(area));

        let is_mortal = |chain: usize| self.at(chains[chain][0]) == Cell::Mortal(owner);
        let mut candidates = Vec::from_iter((0..chains.len()).filter(|&chain| is_mortal(chain)));
        loop {
            let mut eyes = vec![0; chains.len()];
            areas.iter().flat_map(|area| &area.vital_to).for_each(|&chain| eyes[chain] += 1);
            let dropped = FxHashSet::from_iter(candidates.extract_if(.., |&mut chain| eyes[chain] < 2));
            if dropped.is_empty() {
                return candidates.into_iter().map(|chain| chains[chain].clone()).collect();
            }
            areas.retain(|area| area.border.is_disjoint(&dropped));
        }
    }
}

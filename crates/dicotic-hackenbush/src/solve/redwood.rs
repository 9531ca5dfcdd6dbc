//! Redwood beds: blue feet, a red leg on each, and a red mattress each of whose edges has just one
//! end on top of a leg.

use dicotic_base::{Budget, Result};
use dicotic_surreal::Dyadic;

use crate::Colour;
use crate::graph::{GROUND, Graph};
use crate::search::members;

/// The most vertices of a mattress whose subsets are tried.
const MAX_SPRINGS: usize = 32;

impl Graph {
    /// The value of a red-blue block, if it is a redwood bed: 1/2^(k+1), where k is the most red
    /// edges that can go with the bed still in one piece. Finding k is NP-hard.
    pub(super) fn bed_value(&self, budget: &Budget) -> Result<Option<Dyadic>> {
        let Some((legs, springs)) = self.as_bed() else { return Ok(None) };
        let edges: u32 = springs.iter().map(|legs| legs.count_ones()).sum();
        let joins_all = |chosen: u64| {
            let grow = |joined: u64| {
                members(chosen)
                    .map(|i| springs[i])
                    .filter(|legs| legs & joined != 0)
                    .fold(joined, |a, b| a | b)
            };
            std::iter::successors(Some(1), |&joined| Some(grow(joined)).filter(|&more| more != joined))
                .last()
                .map(u64::count_ones)
                == Some(legs)
        };
        let mut fewest = springs.len() as u32;
        for chosen in 0..1u64 << springs.len() {
            budget.check()?;
            if chosen.count_ones() < fewest && joins_all(chosen) {
                fewest = chosen.count_ones();
            }
        }
        // What must stay is a tree on the tops of the legs and the fewest other vertices.
        Ok(Some(Dyadic::ONE.halved(u64::from(edges - (legs + fewest - 1)) + 1)))
    }

    /// The number of legs, and for each other vertex of the mattress the legs that it is joined to.
    fn as_bed(&self) -> Option<(u32, Vec<u64>)> {
        if self.links.iter().any(|link| link.ends.contains(&GROUND) != (link.colour == Colour::Blue)) {
            return None;
        }
        let adjacency = self.adjacency();
        let feet = Some(adjacency.at(GROUND)).filter(|feet| feet.len() <= 64)?;
        let (mut leg_at, mut used) = (vec![None; self.vertices], vec![false; self.vertices]);
        for (leg, &(foot, _)) in feet.iter().enumerate() {
            let &[(a, _), (b, _)] = adjacency.at(foot) else { return None };
            let top = a.max(b) as usize;
            if top == 0
                || std::mem::replace(&mut used[foot as usize], true)
                || std::mem::replace(&mut used[top], true)
            {
                return None;
            }
            leg_at[top] = Some(leg);
        }
        let legs_at = |vertex: usize| {
            adjacency
                .at(vertex as u32)
                .iter()
                .try_fold(0u64, |legs, &(other, _)| Some(legs | 1 << leg_at[other as usize]?))
        };
        let springs: Vec<u64> =
            (1..self.vertices).filter(|&vertex| !used[vertex]).map(legs_at).collect::<Option<_>>()?;
        // No edge is left over, so none is doubled and none joins two legs.
        let edges = 2 * feet.len() + springs.iter().map(|legs| legs.count_ones() as usize).sum::<usize>();
        (edges == self.links.len() && springs.len() <= MAX_SPRINGS).then_some((feet.len() as u32, springs))
    }
}

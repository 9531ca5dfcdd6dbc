//! The stoppers within a large graph, simplified from the bottom up, one strong component at a time.
//!
//! Equal stoppers with no dominated or reversible option have equal options (Siegel). So a simplified vertex on no
//! cycle is known by its options, and one on a cycle can equal only another on a cycle. One vertex is kept for each
//! value, and only the pairs that a step asks about are compared.

use std::hash::BuildHasher;

use dicotic_base::{Budget, Player, Result};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::components::strong_components;
use crate::graph::{Graph, Vertex};
use crate::stopper::{Draft, SIMPLIFYING};
use crate::survival::Survival;

/// How many moves deep the cycles of a vertex are hashed.
const DEPTH: usize = 8;

/// For each depth, a hash of the tree of play so far, which equal vertices share.
type Hashes = [u32; DEPTH];

struct Values<'a> {
    draft: Draft<'a, Survival<'a>>,
    /// The vertex that is kept for the value of each, once that is known.
    kept: Vec<Vertex>,
    by_options: FxHashMap<[Vec<Vertex>; 2], Vertex>,
    /// Of the vertices on cycles.
    hashes: FxHashMap<Vertex, Hashes>,
    by_hashes: FxHashMap<Hashes, Vec<Vertex>>,
}

impl Values<'_> {
    /// Points the options of a vertex to those that are kept.
    fn redirect(&mut self, vertex: Vertex) {
        for options in &mut self.draft.options[vertex as usize] {
            options.iter_mut().for_each(|option| *option = self.kept[*option as usize]);
            options.sort_unstable();
            options.dedup();
        }
    }

    fn simplify(&mut self, component: &mut [Vertex]) -> Result<()> {
        component.sort_unstable();
        component.iter().for_each(|&vertex| self.redirect(vertex));
        while self.draft.apply(&SIMPLIFYING, component)? {}
        let within = |place: Vertex| {
            let options = self.draft.options[component[place as usize] as usize].iter().flatten();
            options.filter_map(|option| component.binary_search(option).ok()).map(|place| place as Vertex)
        };
        for places in strong_components(component.len(), within) {
            let members: Vec<Vertex> = places.into_iter().map(|place| component[place as usize]).collect();
            members.iter().for_each(|&vertex| self.redirect(vertex));
            match members[..] {
                [only] if !self.draft.options[only as usize].iter().any(|side| side.contains(&only)) => {
                    let options = self.draft.options[only as usize].clone();
                    self.kept[only as usize] = *self.by_options.entry(options).or_insert(only);
                }
                _ => self.identify_cycles(&members)?,
            }
        }
        for &vertex in &*component {
            self.draft.order.is_lasting[vertex as usize] = true;
            if self.kept[vertex as usize] != vertex {
                self.draft.options[vertex as usize] = Default::default();
                self.hashes.remove(&vertex);
            }
        }
        self.draft.order.forget();
        Ok(())
    }

    fn hash_cycles(&mut self, members: &[Vertex]) {
        self.hashes.extend(members.iter().map(|&vertex| (vertex, Hashes::default())));
        for depth in 1..DEPTH {
            for &vertex in members {
                let of = |option: &Vertex| self.hashes.get(option).map_or(*option, |own| own[depth - 1]);
                let sum = |side: &Vec<Vertex>| {
                    side.iter().map(|option| FxBuildHasher.hash_one(of(option))).fold(0, u64::wrapping_add)
                };
                let hash = FxBuildHasher.hash_one(self.draft.options[vertex as usize].each_ref().map(sum));
                self.hashes.entry(vertex).or_default()[depth] = hash as u32;
            }
        }
    }

    /// The members make a strong component of simplified vertices.
    fn identify_cycles(&mut self, members: &[Vertex]) -> Result<()> {
        self.hash_cycles(members);
        'members: for &vertex in members {
            let alike = self.by_hashes.entry(self.hashes[&vertex]).or_default();
            for &other in &*alike {
                if self.draft.is_as_good(Player::Left, vertex, other)?
                    && self.draft.is_as_good(Player::Right, vertex, other)?
                {
                    self.kept[vertex as usize] = other;
                    continue 'members;
                }
            }
            alike.push(vertex);
        }
        for &vertex in members {
            if self.kept[vertex as usize] == vertex {
                self.redirect(vertex);
                self.by_options.insert(self.draft.options[vertex as usize].clone(), vertex);
            }
        }
        Ok(())
    }
}

impl Graph {
    /// The same game, in which every vertex that is a stopper is in canonical form.
    pub(crate) fn with_stopper_parts_canonical(&self, budget: &Budget) -> Result<Graph> {
        /// A vertex of a draft takes about so many bytes.
        const BYTES: u64 = 200;
        budget.reserve(BYTES * self.size() as u64)?;
        let mut is_stopper: Vec<bool> = self.endless().into_iter().map(|own| own == [false; 2]).collect();
        let mut values = Values {
            draft: Draft::new(self, Survival::new(self.size(), budget), budget),
            kept: self.vertices().collect(),
            by_options: FxHashMap::default(),
            hashes: FxHashMap::default(),
            by_hashes: FxHashMap::default(),
        };
        budget.begin("positions", Some(self.size() as u64));
        for mut component in strong_components(self.size(), |vertex| self.successors(vertex)) {
            let mut reached = component.iter().flat_map(|&vertex| self.successors(vertex));
            if reached.all(|option| is_stopper[option as usize]) {
                values.simplify(&mut component)?;
            } else {
                component.iter().for_each(|&vertex| is_stopper[vertex as usize] = false);
            }
            budget.advance(component.len() as u64);
        }
        let Values { draft, kept, by_options, .. } = &values;
        tracing::debug!(positions = self.size(), values = by_options.len(), "stoppers");
        Graph::build(kept[0], budget, |&vertex, player| {
            draft.of(vertex, player).iter().map(|&option| kept[option as usize])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Loopy;

    /// Most moves go down the numbers. The others make cycles, which are seldom long.
    fn random_graph(rng: &mut fastrand::Rng) -> Graph {
        let size = rng.u32(2..40);
        let backwards = rng.u32(2..12);
        let mut edges = Vec::new();
        for _ in 0..rng.u32(size..4 * size) {
            let from = rng.u32(0..size);
            let to = match rng.u32(0..backwards) {
                0 => from.saturating_sub(rng.u32(0..3)),
                _ => from + rng.u32(1..8),
            };
            edges.extend((to < size).then_some((from, to, Player::BOTH[rng.usize(0..2)])));
        }
        Graph::from_edges(size as usize, &edges).unwrap().played_from(0, &Budget::new()).unwrap()
    }

    #[test]
    fn piecemeal_simplification_agrees_with_comparing_all_pairs() {
        let budget = Budget::new();
        let mut rng = fastrand::Rng::with_seed(19);
        let mut loopy_stoppers = 0;
        for graph in std::iter::repeat_with(|| random_graph(&mut rng)).take(6000) {
            let simpler = graph.with_stopper_parts_canonical(&budget).unwrap();
            if graph.is_stopper() {
                let canonical = graph.canonical(&budget).unwrap();
                assert_eq!(simpler.fused(&budget).unwrap(), canonical, "{graph:?}");
                assert_eq!(simpler.size(), canonical.size(), "{graph:?}");
                loopy_stoppers += usize::from(canonical.short_values(&budget).unwrap()[0].is_none());
            } else {
                let relation = Loopy::of_graph(simpler).compare(&Loopy::of_graph(graph.clone()), &budget);
                assert_eq!(relation, Ok(crate::Relation::Equal), "{graph:?}");
            }
        }
        assert!(loopy_stoppers > 300, "{loopy_stoppers}");
    }
}

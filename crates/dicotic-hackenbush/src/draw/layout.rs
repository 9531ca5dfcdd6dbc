//! Where the vertices of one part stand, in units of an edge's length.

use std::collections::VecDeque;

use dicotic_base::{Budget, Result};
use dicotic_draw::Point;

use crate::graph::{GROUND, Graph, Link};

/// The distance between neighbouring leaves of a tree.
const SPREAD: f64 = 0.85;
/// The most vertices that are relaxed, which takes time in the square of their number.
const RELAXED: usize = 400;

/// A part in which each edge on the ground has a foot of its own. Vertex 0 is no longer used.
pub(super) struct Layout {
    pub graph: Graph,
    pub places: Vec<Point>,
    /// The first foot. All later vertices are feet too.
    pub feet: usize,
}

impl Layout {
    pub(super) fn new(part: &Graph, budget: &Budget) -> Result<Layout> {
        let mut graph = part.clone();
        for link in graph.links.iter_mut().filter(|link| link.ends.contains(&GROUND)) {
            *link = Link {
                ends: link.ends.map(|end| if end == GROUND { graph.vertices as u32 } else { end }),
                ..*link
            };
            graph.vertices += 1;
        }
        let mut layout = Layout { places: vec![(0.0, 0.0); graph.vertices], graph, feet: part.vertices };
        layout.as_forest();
        let mut pairs: Vec<_> = layout
            .graph
            .links
            .iter()
            .filter(|link| !link.is_loop())
            .map(|link| (link.ends[0].min(link.ends[1]), link.ends[0].max(link.ends[1])))
            .collect();
        pairs.sort_unstable();
        pairs.dedup();
        let is_tree = pairs.len() + 1 == part.vertices;
        if !is_tree && layout.graph.vertices <= RELAXED {
            layout.relax(budget)?;
        }
        Ok(layout)
    }

    /// The vertices in order of distance from `sources`, each with its distance and the one before it.
    fn breadth_first(&self, sources: impl Iterator<Item = usize>) -> Vec<(usize, f64, usize)> {
        let (adjacency, mut seen, mut order) =
            (self.graph.adjacency(), vec![false; self.graph.vertices], Vec::new());
        let mut queue: VecDeque<_> = sources.map(|source| (source, 0.0, 0)).collect();
        while let Some((vertex, distance, parent)) = queue.pop_front() {
            if !std::mem::replace(&mut seen[vertex], true) {
                order.push((vertex, distance, parent));
                queue.extend(
                    adjacency
                        .at(vertex as u32)
                        .iter()
                        .map(|&(other, _)| (other as usize, distance + 1.0, vertex)),
                );
            }
        }
        order
    }

    /// Lays out the shortest paths to the ground as trees, each vertex in the middle of its leaves.
    fn as_forest(&mut self) {
        let order = self.breadth_first(self.feet..self.graph.vertices);
        let mut widths = vec![0.0f64; self.graph.vertices];
        for &(vertex, _, parent) in order.iter().rev() {
            let has_loop = self.graph.links.iter().any(|link| link.ends == [vertex as u32; 2]);
            widths[vertex] = widths[vertex].max(if has_loop { 1.7 } else { SPREAD });
            widths[parent] += widths[vertex];
        }
        let mut free = vec![0.0; self.graph.vertices];
        for (vertex, height, parent) in order {
            let left = free[parent];
            (free[parent], free[vertex]) = (left + widths[vertex], left);
            self.places[vertex] = (left + widths[vertex] / 2.0, height);
        }
    }

    /// Stress majorisation: moves each vertex until distances on the page are near those in the graph.
    fn relax(&mut self, budget: &Budget) -> Result<()> {
        let distances: Vec<_> =
            (1..self.graph.vertices).map(|vertex| self.breadth_first([vertex].into_iter())).collect();
        // A small fixed nudge parts vertices that the forest put in one line.
        for (vertex, place) in self.places.iter_mut().enumerate() {
            place.0 += 0.2 * (vertex as f64 * 2.4).sin();
        }
        for _ in 0..200 {
            budget.poll()?;
            for (vertex, others) in (1..).zip(&distances) {
                let (here, mut sum, mut total) = (self.places[vertex], (0.0, 0.0), 0.0);
                for &(other, distance, _) in &others[1..] {
                    let (there, weight) = (self.places[other], distance.powi(-2));
                    let stretch = 1.15 * distance / (here.0 - there.0).hypot(here.1 - there.1).max(1e-6);
                    sum = (
                        sum.0 + weight * (there.0 + stretch * (here.0 - there.0)),
                        sum.1 + weight * (there.1 + stretch * (here.1 - there.1)),
                    );
                    total += weight;
                }
                self.places[vertex] =
                    (sum.0 / total, if vertex >= self.feet { 0.0 } else { (sum.1 / total + 0.02).max(0.75) });
            }
        }
        Ok(())
    }
}

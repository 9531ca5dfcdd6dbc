//! The atomic weight of a parted jungle, by the flow rule of Winning Ways.

use petgraph::algo::dinics;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::Colour;
use crate::graph::{GROUND, Graph};

impl Graph {
    /// The atomic weight, if only green edges touch the ground and no red edge touches a blue one.
    ///
    /// It is the most green tracks from the blue vertices to the red ones or the ground, less the
    /// most from the blue ones or the ground to the red ones.
    pub(crate) fn jungle_weight(&self) -> Option<i64> {
        let mut tints = vec![Colour::Green; self.vertices];
        for link in self.links.iter().filter(|link| link.colour != Colour::Green) {
            for end in link.ends {
                if end == GROUND
                    || ![Colour::Green, link.colour]
                        .contains(&std::mem::replace(&mut tints[end as usize], link.colour))
                {
                    return None;
                }
            }
        }
        let flow = |ground: Colour| {
            // Node 0 is all that is blue, and node 1 all that is red.
            let node = |vertex: u32| match if vertex == GROUND { ground } else { tints[vertex as usize] } {
                Colour::Green => vertex + 2,
                tint => tint as u32,
            };
            let ends = self.links.iter().map(|link| link.ends.map(node)).filter(|[a, b]| a != b);
            let mut network = DiGraph::<(), u32>::from_edges(ends.flat_map(|[a, b]| [(a, b, 1), (b, a, 1)]));
            network.extend_with_edges([(1, 0, 0)]);
            i64::from(dinics(&network, NodeIndex::new(0), NodeIndex::new(1)).0)
        };
        let enlarged = |colour, ground| if tints.contains(&colour) { flow(ground) } else { 0 };
        Some(enlarged(Colour::Blue, Colour::Red) - enlarged(Colour::Red, Colour::Blue))
    }
}

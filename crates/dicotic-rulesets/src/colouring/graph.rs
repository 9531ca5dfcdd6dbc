//! The free vertices of Snort or Col, and the edges between them that still matter.

use dicotic_base::Player;
use dicotic_partizan::{Representative, Ruleset};
use smallvec::SmallVec;

/// Who may colour a vertex: bit 0 for Left, and bit 1 for Right.
pub(super) type Rights = u8;
pub(super) const BOTH: Rights = 3;

pub(super) fn right_of(player: Player) -> Rights {
    1 << player as u8
}

fn exchanged(rights: Rights) -> Rights {
    (rights << 1 | rights >> 1) & BOTH
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Graph {
    pub(super) rights: SmallVec<[Rights; 16]>,
    pub(super) edges: SmallVec<[[u8; 2]; 16]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Paint {
    Snort,
    Col,
}

impl Paint {
    /// The rights that neighbours lose when these are used.
    fn excludes(self, rights: Rights) -> Rights {
        if self == Paint::Snort { exchanged(rights) } else { rights }
    }

    pub(super) fn colour(self, graph: &Graph, vertex: usize, player: Player) -> Graph {
        let mut next = graph.clone();
        graph
            .neighbours(vertex as u8)
            .for_each(|other| next.rights[usize::from(other)] &= !self.excludes(right_of(player)));
        next.rights[vertex] = 0;
        next
    }
}

impl Graph {
    pub(super) fn neighbours(&self, vertex: u8) -> impl Iterator<Item = u8> {
        self.edges.iter().filter(move |ends| ends.contains(&vertex)).map(move |[a, b]| a ^ b ^ vertex)
    }

    /// The part that is connected to `start`, numbered breadth first with the least `rank` first; and its vertices.
    fn explore(&self, start: u8, rank: impl Fn(u8) -> u64) -> (Graph, SmallVec<[u8; 32]>) {
        let (mut order, mut edges, mut next) =
            (SmallVec::<[u8; 32]>::from_slice(&[start]), SmallVec::new(), 0);
        while let Some(&vertex) = order.get(next) {
            let mut around: SmallVec<[u8; 8]> = self.neighbours(vertex).collect();
            around.sort_by_key(|&other| rank(other));
            for other in around {
                let number = order.iter().position(|&seen| seen == other).unwrap_or(order.len());
                order.extend((number == order.len()).then_some(other));
                edges.extend((number > next).then_some([next as u8, number as u8]));
            }
            next += 1;
        }
        edges.sort_unstable();
        (
            Graph { rights: order.iter().map(|&vertex| self.rights[usize::from(vertex)]).collect(), edges },
            order,
        )
    }

    /// A numbering that most isomorphic graphs share, from a few rounds of colour refinement.
    pub(super) fn renumbered(&self) -> Graph {
        let mix = |rank: u64| (rank ^ rank >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31);
        let mut ranks: SmallVec<[u64; 32]> = self.rights.iter().map(|&rights| rights.into()).collect();
        for _ in 0..ranks.len().min(12) {
            let old = ranks.clone();
            ranks.iter_mut().for_each(|rank| *rank = mix(!*rank));
            for [a, b] in self.edges.iter().map(|ends| ends.map(usize::from)) {
                (ranks[a], ranks[b]) =
                    (ranks[a].wrapping_add(mix(old[b])), ranks[b].wrapping_add(mix(old[a])));
            }
        }
        let start = (0..ranks.len() as u8)
            .min_by_key(|&vertex| (self.neighbours(vertex).count(), ranks[usize::from(vertex)]));
        self.explore(start.unwrap_or(0), |vertex| ranks[usize::from(vertex)]).0
    }
}

impl Ruleset for Paint {
    type Position = Graph;

    fn options(&self, graph: &Graph, player: Player, visit: impl FnMut(Graph)) {
        let free = (0..graph.rights.len()).filter(|&vertex| graph.rights[vertex] & right_of(player) != 0);
        free.map(|vertex| self.colour(graph, vertex, player)).for_each(visit);
    }

    fn components(&self, mut graph: Graph, mut visit: impl FnMut(Graph)) {
        let mut left = graph.rights.clone();
        graph.edges.retain(|&mut [a, b]| self.excludes(left[usize::from(a)]) & left[usize::from(b)] != 0);
        while let Some(start) = left.iter().position(|&rights| rights != 0) {
            let (component, vertices) = graph.explore(start as u8, u64::from);
            vertices.into_iter().for_each(|vertex| left[usize::from(vertex)] = 0);
            visit(component);
        }
    }

    fn representative(&self, mut graph: Graph) -> Representative<Graph> {
        let equal = graph.renumbered();
        graph.rights.iter_mut().for_each(|rights| *rights = exchanged(*rights));
        let negative = graph.renumbered();
        if negative < equal { Representative::Negative(negative) } else { Representative::Equal(equal) }
    }

    /// Every value of Col is a number, or a number and a star, so larger ones are still cheap.
    fn is_small(&self, graph: &Graph) -> bool {
        graph.rights.len() <= if *self == Paint::Col { 16 } else { 8 }
    }
}

//! The subgraphs of one small graph, as sets of edges in a word.

use std::hash::Hash;

use dicotic_base::Player;
use num_traits::PrimInt;
use smallvec::{SmallVec, smallvec};

use crate::Colour;
use crate::graph::{Graph, Link};

pub(crate) trait EdgeSet: PrimInt + Hash + Send + Sync {}
impl<S: PrimInt + Hash + Send + Sync> EdgeSet for S {}

/// Runs `$body` with `$name` as the subgraphs of `$graph`, in the narrowest word that holds them.
macro_rules! with_edge_sets {
    ($graph:expr, $name:ident => $body:expr) => {
        match $graph.links.len() {
            ..=64 => {
                let $name = $crate::search::Subgraphs::<u64>::new($graph);
                $body
            }
            ..=1024 => {
                let $name = $crate::search::Subgraphs::<ruint::aliases::U1024>::new($graph);
                $body
            }
            edges => Err(dicotic_base::Error::limit(format!(
                "{edges} edges need a search, and the limit for that is 1024"
            ))),
        }
    };
}
pub(crate) use with_edge_sets;

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn members<S: EdgeSet>(mut set: S) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (!set.is_zero()).then(|| {
            let first = set.trailing_zeros() as usize;
            set = set & (set - S::one());
            first
        })
    })
}

pub(crate) struct Subgraphs<S> {
    pub links: Vec<Link>,
    /// The edges at each vertex.
    pub incident: Vec<S>,
    /// The edges that Left may cut, and those that Right may.
    cuttable: [S; 2],
}

/// A loop, a bridge or a 2-connected piece, and the vertex on which it stands.
#[derive(Clone, Copy)]
pub(crate) struct Block<S> {
    pub edges: S,
    pub base: usize,
}

struct Walk<S> {
    /// The edges not yet walked.
    unwalked: S,
    depths: SmallVec<[u16; 64]>,
    blocks: SmallVec<[Block<S>; 16]>,
}

impl<S: EdgeSet> Subgraphs<S> {
    pub(crate) fn new(graph: &Graph) -> Subgraphs<S> {
        let set = |test: &dyn Fn(&Link) -> bool| {
            graph
                .links
                .iter()
                .enumerate()
                .filter(|(_, link)| test(link))
                .fold(S::zero(), |set, (i, _)| set | S::one() << i)
        };
        Subgraphs {
            links: graph.links.clone(),
            incident: (0..graph.vertices as u32)
                .map(|vertex| set(&|link| link.ends.contains(&vertex)))
                .collect(),
            cuttable: Player::BOTH.map(|player| set(&|link| link.colour.allows(player))),
        }
    }

    pub(crate) fn all(&self) -> S {
        self.cuttable[0] | self.cuttable[1]
    }

    #[inline(always)]
    pub(crate) fn cuttable(&self, player: Player) -> S {
        self.cuttable[player as usize]
    }

    /// The vertices of a set of edges.
    pub(crate) fn vertices(&self, edges: S) -> impl Iterator<Item = usize> {
        (0..self.incident.len()).filter(move |&vertex| !(self.incident[vertex] & edges).is_zero())
    }

    /// The colour and the far end of a block that is one edge.
    #[inline(always)]
    pub(crate) fn single(&self, block: Block<S>) -> Option<(Colour, usize)> {
        (block.edges & (block.edges - S::one())).is_zero().then(|| {
            let link = &self.links[block.edges.trailing_zeros() as usize];
            (link.colour, link.other(block.base as u32) as usize)
        })
    }

    /// The blocks of what `edges` join to `root`, each after those that stand on it.
    #[inline]
    pub(crate) fn blocks(&self, edges: S, root: usize) -> SmallVec<[Block<S>; 16]> {
        let mut walk =
            Walk { unwalked: edges, depths: smallvec![0; self.incident.len()], blocks: SmallVec::new() };
        self.visit(root, 1, &mut walk);
        walk.blocks
    }

    /// Returns the least depth that the subtree has an edge to, and the edges of its unfinished block.
    fn visit(&self, vertex: usize, depth: u16, walk: &mut Walk<S>) -> (u16, S) {
        walk.depths[vertex] = depth;
        let (mut low, mut unfinished) = (depth, S::zero());
        while let Some(index) = members(self.incident[vertex] & walk.unwalked).next() {
            let (edge, other) = (S::one() << index, self.links[index].other(vertex as u32) as usize);
            walk.unwalked = walk.unwalked ^ edge;
            let (reaches, above) = match walk.depths[other] {
                0 if size_of::<S>() > 8 => dicotic_base::deep(|| self.visit(other, depth + 1, walk)),
                0 => self.visit(other, depth + 1, walk),
                earlier => (earlier, S::zero()),
            };
            if reaches >= depth {
                walk.blocks.push(Block { edges: above | edge, base: vertex });
            } else {
                (low, unfinished) = (low.min(reaches), unfinished | above | edge);
            }
        }
        (low, unfinished)
    }
}

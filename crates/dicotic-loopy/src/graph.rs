//! A finite graph with Left's edges and Right's.

use std::hash::Hash;

use dicotic_base::{Budget, Error, Player, Result};
use rustc_hash::FxHashMap;

/// The number of a position, from 0.
pub type Vertex = u32;

/// Each vertex's edges, one list after another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edges {
    starts: Vec<u32>,
    ends: Vec<Vertex>,
}

fn too_large() -> Error {
    Error::limit("a graph may have 2^31 positions, and as many moves")
}

/// Does the work for Left and for Right at once.
pub(crate) fn for_both<T: Send>(work: impl Fn(Player) -> T + Sync) -> [T; 2] {
    rayon::join(|| work(Player::Left), || work(Player::Right)).into()
}

impl Edges {
    fn new(vertices: usize, edges: impl Iterator<Item = (Vertex, Vertex)> + Clone) -> Edges {
        let mut starts = vec![0u32; vertices + 2];
        edges.clone().for_each(|(from, _)| starts[from as usize + 2] += 1);
        (2..starts.len()).for_each(|i| starts[i] += starts[i - 1]);
        let mut ends = vec![0; starts[vertices + 1] as usize];
        edges.for_each(|(from, to)| {
            let next = &mut starts[from as usize + 1];
            ends[*next as usize] = to;
            *next += 1;
        });
        starts.pop();
        Edges { starts, ends }
    }

    #[inline]
    pub(crate) fn at(&self, vertex: Vertex) -> &[Vertex] {
        &self.ends[self.places(vertex)]
    }

    /// The places among all the edges of those from `vertex`.
    pub(crate) fn places(&self, vertex: Vertex) -> std::ops::Range<usize> {
        self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize
    }

    pub(crate) fn count(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn reversed(&self) -> Edges {
        let vertices = self.starts.len() - 1;
        Edges::new(
            vertices,
            (0..vertices as Vertex).flat_map(|from| self.at(from).iter().map(move |&to| (to, from))),
        )
    }
}

/// Positions and moves. A player who cannot move loses, and endless play is a draw.
///
/// ```
/// # use dicotic_base::{Budget, Player};
/// # use dicotic_loopy::{Fate, Graph};
/// // Left can pass or end the game, and Right can only pass.
/// let graph = Graph::from_edges(2, &[(0, 0, Player::Left), (0, 1, Player::Left), (0, 0, Player::Right)])?;
/// let outcomes = graph.outcomes(&Budget::new())?;
/// assert_eq!(outcomes.fate(0, Player::Left), Fate::Win);
/// assert_eq!(outcomes.best_move(0, Player::Left), Some(1));
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Graph(pub(crate) [Edges; 2]);

impl Graph {
    /// The graph with so many vertices, and with these moves from one to another.
    pub fn from_edges(vertices: usize, edges: &[(Vertex, Vertex, Player)]) -> Result<Graph> {
        if vertices.max(edges.len()) > 1 << 31 {
            return Err(too_large());
        } else if let Some((from, to, _)) = edges.iter().find(|edge| edge.0.max(edge.1) as usize >= vertices)
        {
            return Err(Error::domain(format!(
                "the move from {from} to {to} leaves the {vertices} positions, which are numbered from 0"
            )));
        }
        Ok(Graph(for_both(|player| {
            Edges::new(vertices, edges.iter().filter(|edge| edge.2 == player).map(|edge| (edge.0, edge.1)))
        })))
    }

    /// The graph of a ruleset, whose `options` may repeat positions, and the position at each vertex.
    /// Vertex 0 is `start`.
    pub fn explore<P: Clone + Eq + Hash, I: IntoIterator<Item = P>>(
        start: P,
        mut options: impl FnMut(&P, Player) -> Result<I>,
        budget: &Budget,
    ) -> Result<(Graph, Vec<P>)> {
        let (mut positions, mut numbers) = (vec![start.clone()], FxHashMap::from_iter([(start, 0)]));
        let (mut sides, mut reached) =
            ([(); 2].map(|()| Edges { starts: vec![0], ends: Vec::new() }), Vec::new());
        while let Some(position) = positions.get(sides[0].starts.len() - 1).cloned() {
            for (side, player) in sides.iter_mut().zip(Player::BOTH) {
                budget.check()?;
                for option in options(&position, player)? {
                    budget.check()?;
                    budget.reserve_growth(&numbers)?;
                    reached.push(*numbers.entry(option).or_insert_with_key(|option| {
                        positions.push(option.clone());
                        positions.len() as Vertex - 1
                    }));
                }
                reached.sort_unstable();
                reached.dedup();
                side.ends.append(&mut reached);
                if side.ends.len().max(positions.len()) > 1 << 31 {
                    return Err(too_large());
                }
                side.starts.push(side.ends.len() as u32);
            }
        }
        Ok((Graph(sides), positions))
    }

    /// The graph alone. Within this crate a game is a graph that is played from vertex 0.
    pub(crate) fn build<P: Clone + Eq + Hash, I: IntoIterator<Item = P>>(
        start: P,
        budget: &Budget,
        mut options: impl FnMut(&P, Player) -> I,
    ) -> Result<Graph> {
        Graph::explore(start, |position, player| Ok(options(position, player)), budget)
            .map(|(graph, _)| graph)
    }

    /// The vertices.
    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.0[0].starts.len() as Vertex - 1
    }

    pub(crate) fn size(&self) -> usize {
        self.vertices().len()
    }

    /// The vertices that `player` can move to.
    ///
    /// # Panics
    /// If there is no such vertex.
    #[inline]
    pub fn options(&self, vertex: Vertex, player: Player) -> &[Vertex] {
        self.0[player as usize].at(vertex)
    }

    pub(crate) fn successors(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.0.iter().flat_map(move |side| side.at(vertex)).copied()
    }

    /// The vertices that vertex 0 reaches, each after its options unless a cycle forbids that.
    pub(crate) fn bottom_up(&self) -> Vec<Vertex> {
        let (mut seen, mut order, mut path) =
            (vec![false; self.size()], Vec::new(), vec![(0, self.successors(0))]);
        seen[0] = true;
        while let Some((_, unvisited)) = path.last_mut() {
            match unvisited.find(|&next| !std::mem::replace(&mut seen[next as usize], true)) {
                Some(next) => path.push((next, self.successors(next))),
                None => order.extend(path.pop().map(|(vertex, _)| vertex)),
            }
        }
        order
    }

    /// The game that starts at `vertex`.
    pub(crate) fn played_from(&self, vertex: Vertex, budget: &Budget) -> Result<Graph> {
        Graph::build(vertex, budget, |&vertex, player| self.options(vertex, player).iter().copied())
    }

    pub(crate) fn negative(&self) -> Graph {
        Graph([self.0[1].clone(), self.0[0].clone()])
    }

    pub(crate) fn sum(&self, other: &Graph, budget: &Budget) -> Result<Graph> {
        Graph::build((0, 0), budget, |&(g, h), player| {
            let in_self = self.options(g, player).iter().map(move |&option| (option, h));
            in_self.chain(other.options(h, player).iter().map(move |&option| (g, option)))
        })
    }
}

//! Bounds on a red-blue block that take no search.
//!
//! Take Left's lower bound. Each of her moves lowers the value, so she may give up every blue edge
//! that blue edges do not join to the ground, and round what hangs at a vertex down. Right then has
//! the red edges that red edges join to the ground, and some red clusters that stand on her edges.
//! She either lets him have a cluster, or cuts her own edges from the top until it falls, during
//! which he gets no more moves than she does. What she has left over him is the bound.

use dicotic_base::Player;

use super::fixed::{Fixed, ONE, PLACES};
use super::{RedBlue, State};
use crate::search::members;

/// The vertices and edges that some edges join to a vertex.
#[derive(Clone, Copy)]
pub(super) struct Cluster {
    vertices: u64,
    edges: u64,
}

impl RedBlue<'_> {
    #[inline(always)]
    fn cluster(&self, start: usize, among: u64) -> Cluster {
        let mut cluster = Cluster { vertices: 1 << start, edges: 0 };
        let mut fresh = self.graph.incident[start] & among;
        while fresh != 0 {
            let edge = fresh.trailing_zeros() as usize;
            cluster.edges |= 1 << edge;
            cluster.vertices |= self.ends[edge];
            fresh = (fresh | self.neighbours[edge] & among) & !cluster.edges;
        }
        cluster
    }

    /// What blue edges join to the ground, and what red ones do.
    #[inline(always)]
    pub(super) fn grounded(&self, state: &State) -> [Cluster; 2] {
        let of = |player| self.cluster(state.root, state.edges & self.graph.cuttable(player));
        [of(Player::Left), of(Player::Right)]
    }

    /// The worst value for `player` that the state can have.
    #[inline(always)]
    pub(super) fn bound(&self, player: Player, state: &State, [blue, red]: [Cluster; 2]) -> Fixed {
        let (own, theirs) = player.orient(blue, red);
        player.signed(self.guarantee(player, state, own, theirs))
    }

    #[inline(always)]
    fn guarantee(&self, player: Player, state: &State, own: Cluster, theirs: Cluster) -> Fixed {
        let whole = |vertex: usize| player.signed(state.hanging[vertex]) >> PLACES;
        let (mut gaining, mut losing) = (0, 0);
        let mut gave_up = own.edges != state.edges & self.graph.cuttable(player);
        for vertex in members(state.loaded) {
            gaining |= u64::from(whole(vertex) > 0) << vertex;
            losing |= u64::from(whole(vertex) < 0) << vertex;
            gave_up |= state.hanging[vertex] % ONE != 0;
        }
        let moves = |cluster: Cluster, loaded: u64| {
            i64::from(cluster.edges.count_ones())
                + members(cluster.vertices & loaded).map(|vertex| whole(vertex).abs()).sum::<i64>()
        };
        let hostile = state.edges & self.graph.cuttable(player.opponent());
        let (mut kept, mut kept_moves, mut conceded) = (own, moves(own, gaining), moves(theirs, losing));
        let mut unseen = own.vertices & !theirs.vertices;
        while let Some(vertex) = members(unseen & kept.vertices).next() {
            let cluster = self.cluster(vertex, hostile);
            unseen &= !cluster.vertices;
            let size = moves(cluster, losing);
            if size > 0 {
                let supports = members(cluster.vertices & kept.vertices)
                    .fold(0, |edges, vertex| edges | self.graph.incident[vertex]);
                let beneath = self.cluster(state.root, kept.edges & !supports);
                let moves_beneath = moves(beneath, gaining);
                if kept_moves - moves_beneath <= size {
                    (kept, kept_moves, gave_up) = (beneath, moves_beneath, true);
                } else {
                    conceded += size;
                }
            }
        }
        // Whatever was given up is worth something, which makes the bound strict.
        (kept_moves - conceded) * ONE + Fixed::from(gave_up)
    }

    /// A guess at the value, for ordering moves. As in a stalk, an edge counts fully while its own
    /// colour joins it to the ground, and half as much with each step beyond.
    #[inline(always)]
    pub(super) fn estimate(&self, state: &State, [blue, red]: [Cluster; 2]) -> Fixed {
        let (mut layer, mut unseen, mut unplaced) = (blue.edges | red.edges, state.edges, state.loaded);
        let (mut estimate, mut halvings) = (0, 0);
        while layer != 0 {
            unseen &= !layer;
            let lead = 2 * Fixed::from((layer & self.graph.cuttable(Player::Left)).count_ones())
                - Fixed::from(layer.count_ones());
            let (vertices, next) = members(layer).fold((0, 0), |(vertices, next), edge| {
                (vertices | self.ends[edge], next | self.neighbours[edge])
            });
            let mut weight = lead * ONE;
            for vertex in members(vertices & unplaced) {
                let x = state.hanging[vertex];
                let safe = if x > 0 { blue } else { red }.vertices >> vertex & 1 == 1;
                weight += if safe { x } else { x.clamp(-2 * ONE, 2 * ONE) / 2 };
            }
            estimate += weight >> halvings;
            (layer, unplaced, halvings) = (next & unseen, unplaced & !vertices, halvings + 1);
        }
        estimate
    }
}

//! Comparison: G ≥ H if Left can survive in G − H, moving second.
//!
//! For onsides, endless play counts for Left in G and against her in −H, so she survives endless play
//! only if it keeps returning to G. Stoppers cannot be played for ever in one component, so for them this
//! is plain survival. The relation is a greatest fixed point over the moves of G. Each step finds all that
//! one vertex of G exceeds, by a backward analysis of H.

use dicotic_base::{Budget, Player, Result};
use fixedbitset::FixedBitSet;

use crate::graph::{Graph, Vertex};
use crate::outcomes::{Attractor, NEVER};

/// What endless play in H alone does for Left.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Endless {
    Loses,
    Survives,
}

/// For each vertex of G, the vertices of H that it is at least.
pub(crate) struct Order(Vec<FixedBitSet>);

impl Order {
    /// Refuses, if there is no room for two bits for each pair of vertices.
    pub(crate) fn make_room(g: &Graph, h: &Graph, budget: &Budget) -> Result<()> {
        budget.reserve(g.size() as u64 * h.size() as u64 / 4).map_err(|stop| {
            let sizes = format!("comparing loopy games of {} and {} positions", g.size(), h.size());
            dicotic_base::Error::from(stop).within(sizes)
        })
    }

    pub(crate) fn new(g: &Graph, h: &Graph, endless: Endless, budget: &Budget) -> Result<Order> {
        Order::make_room(g, h, budget)?;
        let mut all = FixedBitSet::with_capacity(h.size());
        all.insert_range(..);
        // Where Left survives moving second, and moving first.
        let (mut second, mut first) = (vec![all.clone(); g.size()], vec![all.clone(); g.size()]);
        let (g_parents, h_parents, order) = (g.parents(), h.parents(), g.bottom_up());
        let (mut is_stale, mut attractor) = (vec![true; g.size()], Attractor::default());
        budget.begin("positions", None);
        while order.iter().any(|&v| is_stale[v as usize]) {
            for &vertex in &order {
                if !std::mem::take(&mut is_stale[vertex as usize]) {
                    continue;
                }
                let (mut safe, mut won) = (all.clone(), FixedBitSet::with_capacity(h.size()));
                g.options(vertex, Player::Right)
                    .iter()
                    .for_each(|&option| safe.intersect_with(&first[option as usize]));
                g.options(vertex, Player::Left)
                    .iter()
                    .for_each(|&option| won.union_with(&second[option as usize]));
                let (safe, won) = (|v: Vertex| safe[v as usize], |v: Vertex| won[v as usize]);
                // Left's moves in −H are Right's in H.
                let rows = if endless == Endless::Loses {
                    attractor.find((h, &h_parents), Player::Right, won, safe, budget)?;
                    [&attractor.moving_second, &attractor.moving_first].map(|moves| marked(moves, true))
                } else {
                    attractor.find((h, &h_parents), Player::Left, |v| !safe(v), |v| !won(v), budget)?;
                    [&attractor.moving_first, &attractor.moving_second].map(|moves| marked(moves, false))
                };
                for ((row, old), parents) in rows.into_iter().zip([&mut second, &mut first]).zip(&g_parents) {
                    if std::mem::replace(&mut old[vertex as usize], row) != old[vertex as usize] {
                        parents.at(vertex).iter().for_each(|&parent| is_stale[parent as usize] = true);
                    }
                }
                budget.advance(1);
                budget.poll()?;
            }
        }
        Ok(Order(second))
    }

    pub(crate) fn at_least(&self, g: Vertex, h: Vertex) -> bool {
        self.0[g as usize][h as usize]
    }
}

fn marked(moves: &[u32], if_reached: bool) -> FixedBitSet {
    let block = |chunk: &[u32]| {
        chunk.iter().enumerate().map(|(i, &moves)| usize::from((moves != NEVER) == if_reached) << i).sum()
    };
    FixedBitSet::with_capacity_and_blocks(moves.len(), moves.chunks(usize::BITS as usize).map(block))
}

impl Graph {
    /// Whether the onside of this game is at least that of the other.
    pub(crate) fn at_least(&self, other: &Graph, budget: &Budget) -> Result<bool> {
        Ok(self == other || Order::new(self, other, Endless::Loses, budget)?.at_least(0, 0))
    }
}

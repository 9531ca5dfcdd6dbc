//! Backward analysis. A player wins moving first if some move wins moving second, and wins moving second
//! if every move of the opponent's has been answered. What is never reached in this way is a draw.

use std::fmt;

use dicotic_base::{Budget, Player, Result};

use crate::graph::{Edges, Graph, Vertex, for_both};

/// What best play gives the player who starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// The opponent is left with no move, after finitely many.
    Win,
    /// Play goes on for ever.
    Draw,
    /// The starter is left with no move.
    Loss,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["win", "draw", "loss"][*self as usize])
    }
}

pub(crate) const NEVER: u32 = u32::MAX;

/// The vertices from which one player can force a win, each with the moves that it takes at most.
#[derive(Default)]
pub(crate) struct Attractor {
    pub moving_first: Vec<u32>,
    pub moving_second: Vec<u32>,
    unanswered: Vec<u32>,
    /// Vertices that are won moving second, in the order found.
    queue: Vec<Vertex>,
}

impl Attractor {
    /// `parents` are the graph's edges reversed. Besides the usual rule, the player wins at once moving
    /// first where `won` holds, and can win moving second only where `safe` does.
    pub(crate) fn find(
        &mut self,
        (graph, parents): (&Graph, &[Edges; 2]),
        player: Player,
        won: impl Fn(Vertex) -> bool,
        safe: impl Fn(Vertex) -> bool,
        budget: &Budget,
    ) -> Result<()> {
        let (own, other) = player.orient(&parents[0], &parents[1]);
        for moves in [&mut self.moving_first, &mut self.moving_second] {
            moves.clear();
            moves.resize(graph.size(), NEVER);
        }
        self.unanswered.clear();
        self.unanswered.extend(
            graph.vertices().map(|v| graph.options(v, player.opponent()).len() as u32 + u32::from(!safe(v))),
        );
        self.queue.clear();
        self.queue.extend(graph.vertices().filter(|&v| self.unanswered[v as usize] == 0));
        self.queue.iter().for_each(|&v| self.moving_second[v as usize] = 0);
        graph.vertices().filter(|&v| won(v)).for_each(|v| self.win(v, 0, other));
        let mut next = 0;
        while let Some(&vertex) = self.queue.get(next) {
            if next % 4096 == 0 {
                budget.poll()?;
            }
            let moves = self.moving_second[vertex as usize] + 1;
            own.at(vertex).iter().for_each(|&parent| self.win(parent, moves, other));
            next += 1;
        }
        Ok(())
    }

    #[inline]
    fn win(&mut self, vertex: Vertex, moves: u32, opponents_parents: &Edges) {
        if self.moving_first[vertex as usize] == NEVER {
            self.moving_first[vertex as usize] = moves;
            for &parent in opponents_parents.at(vertex) {
                self.unanswered[parent as usize] -= 1;
                if self.unanswered[parent as usize] == 0 {
                    self.moving_second[parent as usize] = moves + 1;
                    self.queue.push(parent);
                }
            }
        }
    }
}

/// The result of best play from every vertex of a graph, for either starter.
///
/// The methods panic if there is no such vertex.
pub struct Outcomes<'a> {
    graph: &'a Graph,
    wins: [Attractor; 2],
}

impl Graph {
    pub(crate) fn parents(&self) -> [Edges; 2] {
        self.0.each_ref().map(Edges::reversed)
    }

    /// The outcomes of all positions, in time linear in the graph.
    pub fn outcomes(&self, budget: &Budget) -> Result<Outcomes<'_>> {
        let _span = tracing::debug_span!("backward", positions = self.size()).entered();
        let parents = for_both(|player| self.0[player as usize].reversed());
        let [left, right] = for_both(|player| {
            let mut wins = Attractor::default();
            wins.find((self, &parents), player, |_| false, |_| true, budget).map(|()| wins)
        });
        Ok(Outcomes { graph: self, wins: [left?, right?] })
    }
}

impl Outcomes<'_> {
    /// The number of moves if the winner hurries and the loser delays, or `None` for a draw.
    pub fn remoteness(&self, vertex: Vertex, starter: Player) -> Option<u32> {
        let (own, other) = starter.orient(&self.wins[0], &self.wins[1]);
        Some(own.moving_first[vertex as usize].min(other.moving_second[vertex as usize]))
            .filter(|&moves| moves != NEVER)
    }

    /// What `starter` gets.
    pub fn fate(&self, vertex: Vertex, starter: Player) -> Fate {
        self.remoteness(vertex, starter)
            .map_or(Fate::Draw, |moves| if moves % 2 == 1 { Fate::Win } else { Fate::Loss })
    }

    /// The quickest winning move, so that following these does end the game. Failing that it is a
    /// drawing move, or else the slowest losing one.
    pub fn best_move(&self, vertex: Vertex, player: Player) -> Option<Vertex> {
        let after = self.remoteness(vertex, player).map(|moves| moves.saturating_sub(1));
        self.graph
            .options(vertex, player)
            .iter()
            .copied()
            .find(|&option| self.remoteness(option, player.opponent()) == after)
    }
}

impl std::fmt::Debug for Outcomes<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Outcomes").finish_non_exhaustive()
    }
}

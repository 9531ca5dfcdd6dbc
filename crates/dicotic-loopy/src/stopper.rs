//! Stoppers: games in which no alternating play is endless, from any position.
//!
//! A stopper has a canonical form. Remove dominated options, bypass reversible ones, and then fuse equal
//! vertices (Siegel). No step changes the value of any vertex, so they are compared only once.

use dicotic_base::{Budget, Player, Result};
use rustc_hash::FxHashSet;

use crate::graph::{Graph, Vertex};
use crate::order::{Endless, Order};

/// One way to simplify a player's options.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Bypass(Player),
    Prune(Player),
}

/// A graph whose options are being changed.
struct Draft<'a> {
    options: Vec<[Vec<Vertex>; 2]>,
    order: &'a Order,
    budget: &'a Budget,
}

impl Draft<'_> {
    fn of(&self, vertex: Vertex, player: Player) -> &[Vertex] {
        &self.options[vertex as usize][player as usize]
    }

    fn is_as_good(&self, player: Player, a: Vertex, b: Vertex) -> bool {
        let (high, low) = player.orient(a, b);
        self.order.at_least(high, low)
    }

    fn pruned(&self, vertex: Vertex, player: Player) -> Result<Vec<Vertex>> {
        let mut kept: Vec<Vertex> = Vec::new();
        for &option in self.of(vertex, player) {
            self.budget.check()?;
            if !kept.iter().any(|&other| self.is_as_good(player, other, option)) {
                kept.retain(|&other| !self.is_as_good(player, option, other));
                kept.push(option);
            }
        }
        Ok(kept)
    }

    /// An option that reverses into itself, as can happen only outside stoppers, is dropped.
    fn bypassed(&self, vertex: Vertex, player: Player) -> Result<Vec<Vertex>> {
        let (mut pending, mut next, mut kept) = (self.of(vertex, player).to_vec(), 0, Vec::new());
        let mut seen: FxHashSet<Vertex> = pending.iter().copied().collect();
        while let Some(&option) = pending.get(next) {
            self.budget.check()?;
            match self
                .of(option, player.opponent())
                .iter()
                .find(|&&reply| self.is_as_good(player, vertex, reply))
            {
                Some(&reply) => {
                    pending.extend(self.of(reply, player).iter().filter(|&&further| seen.insert(further)));
                }
                None => kept.push(option),
            }
            next += 1;
        }
        Ok(kept)
    }

    /// Says whether anything changed.
    fn apply(&mut self, step: Step, vertex: Vertex) -> Result<bool> {
        let (player, options) = match step {
            Step::Bypass(player) => (player, self.bypassed(vertex, player)?),
            Step::Prune(player) => (player, self.pruned(vertex, player)?),
        };
        let old = &mut self.options[vertex as usize][player as usize];
        Ok(std::mem::replace(old, options) != *old)
    }
}

impl Graph {
    /// For each vertex and each player to move there, whether alternating play can go on for ever.
    pub(crate) fn endless(&self) -> Vec<[bool; 2]> {
        let mut open: Vec<[usize; 2]> =
            self.vertices().map(|v| Player::BOTH.map(|player| self.options(v, player).len())).collect();
        let mut ended: Vec<(Vertex, Player)> = self
            .vertices()
            .flat_map(|v| Player::BOTH.map(|player| (v, player)))
            .filter(|&(v, player)| open[v as usize][player as usize] == 0)
            .collect();
        let parents = self.parents();
        while let Some((vertex, player)) = ended.pop() {
            let mover = player.opponent();
            for &parent in parents[mover as usize].at(vertex) {
                open[parent as usize][mover as usize] -= 1;
                ended.extend((open[parent as usize][mover as usize] == 0).then_some((parent, mover)));
            }
        }
        open.into_iter().map(|counts| counts.map(|count| count > 0)).collect()
    }

    /// Whether no alternating play from any vertex is endless.
    pub fn is_stopper(&self) -> bool {
        !self.endless().as_flattened().contains(&true)
    }

    /// The graph after these steps at every vertex: once, or until nothing changes.
    pub(crate) fn after(
        &self,
        steps: &[Step],
        repeats: bool,
        order: &Order,
        budget: &Budget,
    ) -> Result<Graph> {
        let options =
            self.vertices().map(|v| Player::BOTH.map(|player| self.options(v, player).to_vec())).collect();
        let (mut draft, vertices) = (Draft { options, order, budget }, self.bottom_up());
        loop {
            let mut changed = false;
            for (&vertex, &step) in
                vertices.iter().flat_map(|vertex| steps.iter().map(move |step| (vertex, step)))
            {
                changed |= draft.apply(step, vertex)?;
            }
            if !(changed && repeats) {
                return Graph::build(0, budget, |&vertex, player| draft.of(vertex, player).iter().copied())?
                    .fused(budget);
            }
        }
    }

    /// The canonical form, if this is a stopper.
    pub(crate) fn canonical(&self, budget: &Budget) -> Result<Graph> {
        let steps = Player::BOTH.map(|player| [Step::Prune(player), Step::Bypass(player)]);
        self.after(steps.as_flattened(), true, &Order::new(self, self, Endless::Loses, budget)?, budget)
    }
}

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

/// The steps that lead to a canonical form.
pub(crate) const SIMPLIFYING: [Step; 4] = [
    Step::Prune(Player::Left),
    Step::Bypass(Player::Left),
    Step::Prune(Player::Right),
    Step::Bypass(Player::Right),
];

/// For each vertex, Left's options and Right's.
pub(crate) type Options = [[Vec<Vertex>; 2]];

/// The order among the vertices of a draft.
pub(crate) trait Compare {
    fn at_least(&mut self, options: &Options, g: Vertex, h: Vertex) -> Result<bool>;
}

impl Compare for &Order {
    fn at_least(&mut self, _: &Options, g: Vertex, h: Vertex) -> Result<bool> {
        Ok(Order::at_least(self, g, h))
    }
}

/// A graph whose options are being changed.
pub(crate) struct Draft<'a, C> {
    pub options: Vec<[Vec<Vertex>; 2]>,
    pub order: C,
    pub budget: &'a Budget,
}

impl<'a, C: Compare> Draft<'a, C> {
    pub(crate) fn new(graph: &Graph, order: C, budget: &'a Budget) -> Self {
        let options = graph.vertices().map(|v| Player::BOTH.map(|player| graph.options(v, player).to_vec()));
        Draft { options: options.collect(), order, budget }
    }

    pub(crate) fn of(&self, vertex: Vertex, player: Player) -> &[Vertex] {
        &self.options[vertex as usize][player as usize]
    }

    pub(crate) fn is_as_good(&mut self, player: Player, a: Vertex, b: Vertex) -> Result<bool> {
        let (high, low) = player.orient(a, b);
        self.order.at_least(&self.options, high, low)
    }

    fn pruned(&mut self, vertex: Vertex, player: Player) -> Result<Vec<Vertex>> {
        let mut kept: Vec<Vertex> = Vec::new();
        'options: for place in 0..self.of(vertex, player).len() {
            self.budget.check()?;
            let option = self.of(vertex, player)[place];
            for &other in &kept {
                if self.is_as_good(player, other, option)? {
                    continue 'options;
                }
            }
            for place in (0..kept.len()).rev() {
                if self.is_as_good(player, option, kept[place])? {
                    kept.remove(place);
                }
            }
            kept.push(option);
        }
        Ok(kept)
    }

    /// The opponent's reply to an option that leaves `player` no better off than at `vertex`.
    fn reversal(&mut self, vertex: Vertex, option: Vertex, player: Player) -> Result<Option<Vertex>> {
        for place in 0..self.of(option, player.opponent()).len() {
            let reply = self.of(option, player.opponent())[place];
            if self.is_as_good(player, vertex, reply)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// An option that reverses into itself, as can happen only outside stoppers, is dropped.
    fn bypassed(&mut self, vertex: Vertex, player: Player) -> Result<Vec<Vertex>> {
        let (mut pending, mut next, mut kept) = (self.of(vertex, player).to_vec(), 0, Vec::new());
        let mut seen: FxHashSet<Vertex> = pending.iter().copied().collect();
        while let Some(&option) = pending.get(next) {
            self.budget.check()?;
            match self.reversal(vertex, option, player)? {
                Some(reply) => {
                    pending.extend(self.of(reply, player).iter().filter(|&&further| seen.insert(further)));
                }
                None => kept.push(option),
            }
            next += 1;
        }
        Ok(kept)
    }

    /// Takes these steps at each of these vertices, and says whether anything changed.
    pub(crate) fn apply(&mut self, steps: &[Step], vertices: &[Vertex]) -> Result<bool> {
        let mut changed = false;
        for &vertex in vertices {
            for &step in steps {
                let (player, options) = match step {
                    Step::Bypass(player) => (player, self.bypassed(vertex, player)?),
                    Step::Prune(player) => (player, self.pruned(vertex, player)?),
                };
                let old = &mut self.options[vertex as usize][player as usize];
                changed |= std::mem::replace(old, options) != *old;
            }
        }
        Ok(changed)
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
        let mut draft = Draft::new(self, order, budget);
        let vertices = self.bottom_up();
        while draft.apply(steps, &vertices)? && repeats {}
        Graph::build(0, budget, |&vertex, player| draft.of(vertex, player).iter().copied())?.fused(budget)
    }

    /// The canonical form, if this is a stopper.
    pub(crate) fn canonical(&self, budget: &Budget) -> Result<Graph> {
        self.after(&SIMPLIFYING, true, &Order::new(self, self, Endless::Loses, budget)?, budget)
    }
}

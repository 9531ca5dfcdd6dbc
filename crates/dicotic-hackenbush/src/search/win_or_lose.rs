//! Who wins, by a search that stops at the first winning move. Small blocks are replaced by their
//! values as they break off.

use dashmap::DashMap;
use dicotic_base::{Budget, Outcome, Player, Result, deep};
use dicotic_partizan::Game;
use rustc_hash::FxBuildHasher;

use super::subgraphs::{EdgeSet, Subgraphs};
use super::values::{Hanging, Key, Move, Values};
use crate::Colour;

/// The largest block that is replaced by its value.
const SMALL_BLOCK: u32 = 8;

struct Search<'a, S> {
    values: Values<'a, S>,
    /// Whether the player in the key wins by moving first.
    wins: DashMap<Key<S>, bool, FxBuildHasher>,
}

struct State<S> {
    edges: S,
    hanging: Hanging,
}

pub(super) fn outcome<S: EdgeSet>(graph: Subgraphs<S>, hanging: &[Game], budget: &Budget) -> Result<Outcome> {
    let whole = State { edges: graph.all(), hanging: hanging.into() };
    let search = Search { values: Values::new(graph, budget), wins: DashMap::default() };
    let wins = |player| search.wins_first(player, &whole, super::forks(whole.edges.count_ones(), 4));
    let span =
        tracing::debug_span!("winner", edges = whole.edges.count_ones(), nodes = tracing::field::Empty)
            .entered();
    let outcome =
        wins(Player::Left).and_then(|left| Ok(Outcome::from_first_moves(left, wins(Player::Right)?)));
    span.record("nodes", search.wins.len());
    outcome
}

impl<S: EdgeSet> Search<'_, S> {
    fn key(&self, player: Player, state: &State<S>) -> Key<S> {
        (
            state.edges,
            player as u32,
            self.values.graph.vertices(state.edges).map(|vertex| state.hanging[vertex]).collect(),
        )
    }

    fn known(&self, player: Player, state: &State<S>) -> Option<bool> {
        let (graph, rest) = (&self.values.graph, state.hanging[0]);
        let feet = state.edges & graph.incident[0];
        if feet.is_zero() {
            return Some(rest.outcome().wins_first(player));
        }
        // Cutting the only foot leaves the rest, with the opponent to start.
        if feet.count_ones() == 1
            && !(feet & graph.cuttable(player)).is_zero()
            && !rest.outcome().wins_first(player.opponent())
        {
            return Some(true);
        }
        self.wins.get(&self.key(player, state)).map(|known| *known)
    }

    fn after(&self, state: &State<S>, play: Move) -> Result<State<S>> {
        let (graph, mut hanging) = (&self.values.graph, state.hanging.clone());
        let edge = match play {
            Move::Cut(edge) => edge,
            Move::Hanging(vertex, option) => {
                hanging[vertex] = option;
                return Ok(State { edges: state.edges, hanging });
            }
        };
        let mut edges = S::zero();
        for block in graph.blocks(state.edges ^ S::one() << edge, 0) {
            let bears_core = || {
                graph
                    .vertices(block.edges)
                    .any(|vertex| vertex != block.base && !(graph.incident[vertex] & edges).is_zero())
            };
            if block.edges.count_ones() > SMALL_BLOCK || !edges.is_zero() && bears_core() {
                edges = edges | block.edges;
            } else {
                self.values.fold(block, &mut hanging, 0)?;
            }
        }
        Ok(State { edges, hanging })
    }

    fn wins_first(&self, player: Player, state: &State<S>, forks: u32) -> Result<bool> {
        if let Some(known) = self.known(player, state) {
            return Ok(known);
        }
        let (graph, budget, opponent) = (&self.values.graph, self.values.budget, player.opponent());
        if size_of::<S>() > 8 { budget.poll() } else { budget.check() }?;
        let mut open = Vec::new();
        let mut wins = false;
        for play in self.values.moves(player, state.edges, graph.vertices(state.edges), &state.hanging)? {
            let option = self.after(state, play)?;
            match self.known(opponent, &option) {
                Some(true) => {}
                Some(false) => wins = true,
                None => open.push((
                    !matches!(play, Move::Cut(edge) if graph.links[edge].colour == Colour::Green),
                    option,
                )),
            }
            if wins {
                break;
            }
        }
        // Green cuts come first, since the opponent could take them, and then those that leave least.
        open.sort_by_key(|(reserved, option)| (*reserved, option.edges.count_ones()));
        let wins = wins
            || super::any_of(&open, forks, |(_, option)| {
                deep(|| self.wins_first(opponent, option, forks.saturating_sub(1))).map(|lost| !lost)
            })?;
        self.wins.insert(self.key(player, state), wins);
        budget.advance(1);
        Ok(wins)
    }
}

//! Short games as graphs, and the parts of a graph that are short.

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_partizan::Game;

use crate::graph::{Graph, Vertex};

/// A short game meets a loopy one position by position, so the integer n costs n + 1 of them.
const MAX_POSITIONS: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Short(Game),
    Loopy(Vertex),
}

impl Graph {
    pub(crate) fn of_game(game: Game, budget: &Budget) -> Result<Graph> {
        let (mut positions, too_large) = (0, || {
            Error::limit(format!(
                "a short game may have {MAX_POSITIONS} positions where it meets a loopy one"
            ))
        });
        let options = |game: &Game, player| {
            positions += usize::from(player == Player::Left);
            let options: Vec<Game> = game.options(player).take(MAX_POSITIONS).collect();
            (positions <= MAX_POSITIONS && options.len() < MAX_POSITIONS)
                .then_some(options)
                .ok_or_else(too_large)
        };
        Graph::explore(game, options, budget).map(|(graph, _)| graph)
    }

    /// The value of each vertex from which no cycle can be reached.
    pub(crate) fn short_values(&self, budget: &Budget) -> Result<Vec<Option<Game>>> {
        let mut values = vec![None; self.size()];
        for vertex in self.bottom_up() {
            budget.check()?;
            let [left, right] = Player::BOTH.map(|player| {
                self.options(vertex, player)
                    .iter()
                    .map(|&option| values[option as usize])
                    .collect::<Option<Vec<Game>>>()
            });
            values[vertex as usize] = left
                .zip(right)
                .map(|(left, right)| Game::try_from_options(left, right, budget))
                .transpose()?;
        }
        Ok(values)
    }

    /// The same game with its short parts in canonical form, which the engine finds far faster.
    pub(crate) fn with_short_parts_canonical(&self, budget: &Budget) -> Result<Graph> {
        let values = self.short_values(budget)?;
        let place = |&vertex: &Vertex| values[vertex as usize].map_or(Place::Loopy(vertex), Place::Short);
        Graph::build(place(&0), budget, |from, player| match *from {
            Place::Short(game) => game.options(player).map(Place::Short).collect::<Vec<_>>(),
            Place::Loopy(vertex) => self.options(vertex, player).iter().map(place).collect(),
        })
    }
}

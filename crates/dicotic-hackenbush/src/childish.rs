//! Childish Hackenbush, in which no red or blue cut may make another edge fall. Green edges may be
//! cut freely, as in the lollipops of Winning Ways and in CGSuite.

use dicotic_base::{Budget, Player, Result};
use dicotic_draw::Drawing;
use dicotic_partizan::{Game, Position, Ruleset, Solver, Term};

use crate::graph::{GROUND, Graph};
use crate::search::{EdgeSet, Subgraphs, members, with_edge_sets};
use crate::{Colour, Edge, Picture};

/// A picture under the childish rule. Its value need not be a number even if it has no green edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Childish(pub Picture);

impl Position for Childish {
    fn as_played(&self) -> Result<dicotic_partizan::Part> {
        self.0.with_every_cut(true)
    }

    /// A cut is named by the number of its edge, from 1.
    fn named_options(&self, player: Player, budget: &Budget) -> Result<Option<Vec<(String, Term)>>> {
        let mut options = Vec::new();
        for (index, Edge(.., colour)) in self.0.edges().enumerate().filter(|(_, edge)| edge.2.allows(player))
        {
            budget.poll()?;
            let rest = self.0.cut(index);
            if colour == Colour::Green || rest.edges().len() + 1 == self.0.edges().len() {
                options.push(((index + 1).to_string(), Term::position(Childish(rest))));
            }
        }
        Ok(Some(options))
    }

    fn move_in_words(&self, name: &str) -> String {
        self.0.move_in_words(name)
    }

    fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
        self.0.drawing(budget)
    }

    fn drawing_of_moves(&self, names: &[&str], player: Player, budget: &Budget) -> Result<Option<Drawing>> {
        self.0.drawing_of_moves(names, player, budget)
    }

    fn value(&self, budget: &Budget) -> Result<Game> {
        self.0.graph.blocks(budget)?.parts().try_fold(Game::ZERO, |sum, links| {
            let (part, _) = Graph::standing_on(GROUND, links);
            let value = with_edge_sets!(&part, graph => {
                let all = graph.all();
                Ok(Solver::new(Rules(graph)).value(&all, budget)?)
            })?;
            Ok(sum.try_add(value, budget)?)
        })
    }
}

struct Rules<S>(Subgraphs<S>);

impl<S: EdgeSet> Ruleset for Rules<S> {
    type Position = S;

    fn options(&self, &edges: &S, player: Player, mut visit: impl FnMut(S)) {
        for block in self.0.blocks(edges, 0) {
            let bears_load = |(colour, top): (_, usize)| {
                colour != Colour::Green && top != block.base && self.0.incident[top] & edges != block.edges
            };
            if !self.0.single(block).is_some_and(bears_load) {
                members(block.edges & self.0.cuttable(player))
                    .for_each(|edge| visit(edges ^ S::one() << edge));
            }
        }
    }

    /// What has fallen is left out here.
    fn components(&self, edges: S, mut visit: impl FnMut(S)) {
        let mut part = S::zero();
        for block in self.0.blocks(edges, 0) {
            part = part | block.edges;
            if block.base == 0 {
                visit(std::mem::replace(&mut part, S::zero()));
            }
        }
    }
}

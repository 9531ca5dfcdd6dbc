//! A canonical form as a Graphviz graph.

use dicotic_base::{Budget, Player, Result};
use dicotic_notation::Style;
use rustc_hash::FxHashMap;

use super::caption;
use crate::Game;

impl Game {
    /// The canonical form in Graphviz's language, with a node for each distinct subposition down to
    /// the number-up-stars. Left's moves are solid and blue, and Right's dashed and red.
    pub fn to_graphviz(self, budget: &Budget) -> Result<String> {
        let nodes: Vec<Game> = self.nodes().collect();
        let numbers: FxHashMap<Game, usize> = nodes.iter().copied().zip(0..).collect();
        let mut lines = vec![
            "digraph game {\n  ordering=out;\n  node [shape=plaintext, fontname=serif, height=0.25];"
                .to_owned(),
        ];
        for (number, &game) in nodes.iter().enumerate() {
            budget.check()?;
            lines.push(match caption(game, Style::Unicode, budget)? {
                Some(text) => format!("  {number} [label=\"{text}\"];"),
                None => format!("  {number} [shape=point, height=0.1];"),
            });
            for player in Player::BOTH.into_iter().filter(|_| !game.is_leaf()) {
                let style = player.orient("color=\"#1054c8\"", "color=\"#d01820\", style=dashed").0;
                lines.extend(
                    game.options(player)
                        .map(|option| format!("  {number} -> {} [{style}];", numbers[&option])),
                );
            }
        }
        Ok(lines.join("\n") + "\n}")
    }
}

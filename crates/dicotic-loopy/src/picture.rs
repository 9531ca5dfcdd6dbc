//! A loopy game, drawn as its graph.

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_draw::{Diagram, Drawing, Label};
use dicotic_notation::Style;
use dicotic_partizan::Game;

use crate::write::Writer;
use crate::{Graph, Loopy};

/// A game with more positions than this is simplified before it is drawn.
const MOST_AS_GIVEN: usize = 24;
const MOST_DRAWN: usize = 1_000;

impl Loopy {
    /// The graph of the game, which starts at the top; or the graphs of its onside and its offside. A position that
    /// is a short game stands as its value, and one with a name, such as `over`, bears that.
    ///
    /// # Errors
    /// A limit error past 1,000 positions.
    pub fn to_drawing(&self, budget: &Budget) -> Result<Drawing> {
        let given =
            self.as_graph().filter(|graph| graph.size() <= MOST_AS_GIVEN && self.offset == Game::ZERO);
        let whole = self.in_full(budget)?;
        let graphs: Vec<&Graph> = match given {
            Some(given) => vec![given],
            None => match whole.simplest(budget)? {
                [on, off] if on == off => vec![on],
                [on, off] => vec![on, off],
            },
        };
        let mut sides = Vec::new();
        for (graph, name) in graphs.iter().zip(["onside", "offside"]) {
            sides.push((
                diagram(graph, budget)?.into_graph(budget)?,
                (graphs.len() > 1).then(|| Label::text(name)),
            ));
        }
        let mut drawing = Drawing::row("The graph of a loopy game", sides, 40.0);
        drawing.legend(Diagram::key());
        Ok(drawing)
    }
}

fn diagram(graph: &Graph, budget: &Budget) -> Result<Diagram> {
    let unicode = Writer::new(graph, Game::ZERO, Style::Unicode, budget)?;
    let latex = Writer::new(graph, Game::ZERO, Style::Latex, budget)?;
    let is_leaf = |vertex| vertex != 0 && unicode.values[vertex as usize].is_some();
    let options = |&vertex: &_, player| {
        Ok(graph.options(vertex, player).iter().copied().filter(move |_| !is_leaf(vertex)))
    };
    let (shown, vertices) = Graph::explore(0, options, budget)?;
    if vertices.len() > MOST_DRAWN {
        return Err(Error::limit(format!(
            "this game has {} positions, and {MOST_DRAWN} would fit in a picture",
            vertices.len()
        )));
    }
    let mut diagram = Diagram::new("");
    for (number, &vertex) in shown.vertices().zip(&vertices) {
        let label = match unicode.values[vertex as usize] {
            Some(short) => short.to_label(budget)?,
            None => unicode
                .word(vertex)?
                .zip(latex.word(vertex)?)
                .map(|(unicode, latex)| Label::math(unicode, latex)),
        };
        diagram.node(label.map_or_else(Diagram::point, Drawing::from));
        for player in Player::BOTH {
            for &option in shown.options(number, player) {
                diagram.link(number as usize, option as usize, Some(player), None);
            }
        }
    }
    Ok(diagram)
}

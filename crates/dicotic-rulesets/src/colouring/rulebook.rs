//! The rulebook of Snort and Col.

use std::hash::{Hash, Hasher};

use dicotic_base::{Player, Result};
use dicotic_draw::Drawing;
use dicotic_partizan::{About, Family, Options, Part, Representative, Rulebook, Setup, Takes};

use super::graph::{Paint, right_of};
use super::{Colouring, MAX_VERTICES};
use crate::grid::{Grid, Symmetry};

/// Positions are the same game when the same players may colour the same vertices, however that came about.
#[derive(Clone, Debug)]
pub(crate) struct ByRights {
    pub(super) position: Colouring,
    /// How a member of a family is written.
    pub(super) text: Option<String>,
}

impl ByRights {
    pub(super) fn new(position: Colouring) -> ByRights {
        ByRights { position, text: None }
    }
}

impl PartialEq for ByRights {
    fn eq(&self, other: &ByRights) -> bool {
        self.position.graph == other.position.graph
    }
}

impl Eq for ByRights {}

impl Hash for ByRights {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.position.graph.hash(state);
    }
}

impl Rulebook for Paint {
    type Position = ByRights;

    fn about(&self) -> About {
        let about = match self {
            Paint::Snort => About::new("Snort")
                .rules(
                    "Colour a vertex, never next to the other colour. A graph is text such as \".-L(-.;-R)\" \
             or \"..|.L\", or a list of edges, with [v] for a lone vertex; a tint is [vertex, \"L\"].",
                )
                .for_example("snort([[1,2],[2,3]])", "+-2")
                .opening_at(".-.-.-.-.-.-."),
            Paint::Col => About::new("Col")
                .rules("Colour a vertex, never next to your own colour. The graph is as for snort.")
                .for_example(r#"col(".-L")"#, "-1/2")
                .opening_at(".-.-.-.-.-.-R"),
        };
        about.taking(Takes::Graph).moves_as("the vertex to colour, as 3")
    }

    fn moves(&self, ByRights { position, .. }: &ByRights, player: Player, options: &mut Options<ByRights>) {
        for (vertex, rights) in position.graph.rights.iter().enumerate() {
            if rights & right_of(player) != 0 {
                let mut next =
                    Colouring { graph: self.colour(&position.graph, vertex, player), ..position.clone() };
                next.owners[vertex] = Some(player);
                options.named(|| position.names[vertex].clone()).add(ByRights::new(next));
            }
        }
    }

    fn start(&self, setup: Setup) -> Result<ByRights> {
        Ok(ByRights::new(match setup {
            Setup::Text(text) => Colouring::read(*self, text)?,
            Setup::Size { rows, columns } => {
                Colouring::on_grid(*self, &Grid::empty(rows, columns, MAX_VERTICES)?)?
            }
            Setup::Graph { text, edges, tints } => {
                let mut position = Colouring::read(*self, text)?;
                for (edge, number) in edges.iter().zip(1..) {
                    position = match &edge[..] {
                        [a, b] => {
                            position.joining(a, b).map_err(|error| error.within(format!("edge {number}")))?
                        }
                        lone => {
                            lone.iter().try_fold(position, |position, vertex| position.including(vertex))?
                        }
                    };
                }
                tints
                    .iter()
                    .try_fold(position, |position, (vertex, player)| position.touching(vertex, *player))?
            }
            _ => return Err(setup.refusal(&self.about())),
        }))
    }

    fn write(&self, graph: &ByRights) -> String {
        graph.text.clone().unwrap_or_else(|| self.diagram(graph).replace('\n', ";"))
    }

    fn diagram(&self, graph: &ByRights) -> String {
        graph.position.to_diagram()
    }

    fn draw(&self, graph: &ByRights) -> Result<Drawing> {
        Ok(graph.position.to_drawing(self.about().title))
    }

    /// The grid graph, or for one row the path, with each vertex free or tinted.
    fn family(&self, rows: usize, columns: usize) -> Result<Family<ByRights>> {
        let paint = *self;
        let vertices = Grid::empty(rows, columns, MAX_VERTICES)?.squares.len();
        Family::of_words(b".LR", vertices, move |tints| {
            let (length, between) = if rows == 1 { (1, "-") } else { (columns.max(1), "|") };
            let text = tints.chunks(length).map(String::from_utf8_lossy).collect::<Vec<_>>().join(between);
            let position = Colouring::read(paint, &text).expect("every word is a graph within the limit");
            ByRights { position, text: Some(text) }
        })
    }

    /// A member of a family is turned or reflected. The packed graph has a canonical form of its own.
    fn representative(&self, graph: ByRights) -> Representative<ByRights> {
        let image = || {
            let text = graph.text.as_ref()?;
            let grid =
                Grid::read(&text.replace('-', ""), &[(b'.', ""), (b'L', ""), (b'R', "")], MAX_VERTICES)
                    .ok()?;
            // No piece is exchanged, so the image is an equal one.
            let Representative::Equal(least) = grid.representative(Symmetry::Colours(b'x', b'o')) else {
                return None;
            };
            let text = least.to_text();
            Some(ByRights { position: Colouring::on_grid(*self, &least).ok()?, text: Some(text) })
        };
        Representative::Equal(image().unwrap_or(graph))
    }

    fn packed(&self, graph: &ByRights) -> Result<Option<Vec<Part>>> {
        Ok(Some(vec![Part::new(*self, graph.position.graph.clone())]))
    }
}

//! Kayles on a graph. A move removes a vertex with its neighbours, or an edge with both its ends.

use dicotic_base::{Error, Player, Result};
use dicotic_draw::Drawing;
use dicotic_partizan::{About, Family, Options, Part, Representative, Rulebook, Ruleset, Setup, Takes};

use super::graph::{Graph, Paint};
use super::rulebook::ByRights;
use super::{Colouring, LEGEND, MAX_VERTICES};
use crate::grid::Grid;

/// A position is one of Col with no tint, in which a vertex that has gone is closed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kayles {
    Node,
    Arc,
}

impl Kayles {
    /// Visits the vertices that each move is named by, and the graph that it leaves.
    fn removals(self, graph: &Graph, mut visit: impl FnMut(&[u8], Graph)) {
        let is_free = |vertex: &u8| graph.rights[usize::from(*vertex)] != 0;
        let without = |vertices: &mut dyn Iterator<Item = u8>| {
            let mut rest = graph.clone();
            vertices.for_each(|vertex| rest.rights[usize::from(vertex)] = 0);
            rest
        };
        match self {
            Kayles::Node => (0..graph.rights.len() as u8).filter(is_free).for_each(|vertex| {
                visit(&[vertex], without(&mut graph.neighbours(vertex).chain([vertex])));
            }),
            Kayles::Arc => graph.edges.iter().filter(|ends| ends.iter().all(is_free)).for_each(|ends| {
                visit(ends, without(&mut ends.iter().copied()));
            }),
        }
    }
}

impl Ruleset for Kayles {
    type Position = Graph;

    const IS_IMPARTIAL: bool = true;

    fn options(&self, graph: &Graph, _: Player, mut visit: impl FnMut(Graph)) {
        self.removals(graph, |_, rest| visit(rest));
    }

    fn components(&self, graph: Graph, mut visit: impl FnMut(Graph)) {
        Ruleset::components(&Paint::Col, graph, |component| {
            if *self == Kayles::Node || !component.edges.is_empty() {
                visit(component);
            }
        });
    }

    fn summands(&self, graph: Graph, visit: impl FnMut(Graph)) {
        Ruleset::components(self, graph, visit);
    }

    fn representative(&self, graph: Graph) -> Representative<Graph> {
        Representative::Equal(graph.renumbered())
    }
}

impl Rulebook for Kayles {
    type Position = ByRights;

    const IS_IMPARTIAL: bool = true;

    fn about(&self) -> About {
        let about = match self {
            Kayles::Node => About::new("Node Kayles")
                .rules("Remove a vertex with its neighbours. The graph is as for snort, with no tints.")
                .for_example(r#"node_kayles(".-.-.")"#, "*2")
                .opening_at(".-.-.-.-.-.-.")
                .moves_as("the vertex, as 3"),
            Kayles::Arc => About::new("Arc Kayles")
                .rules("Remove an edge with both its ends. The graph is as for snort, with no tints.")
                .for_example("arc_kayles([[1,2],[2,3],[3,4]])", "*2")
                .opening_at("...|...")
                .moves_as("the ends of the edge, as 2-3")
                .in_either_order(),
        };
        about.taking(Takes::Graph)
    }

    fn moves(&self, ByRights { position, .. }: &ByRights, _: Player, options: &mut Options<ByRights>) {
        self.removals(&position.graph, |vertices, graph| {
            let name = |vertex: &u8| &*position.names[usize::from(*vertex)];
            options
                .named(|| Vec::from_iter(vertices.iter().map(name)).join("-"))
                .add(ByRights::new(Colouring { graph, ..position.clone() }));
        });
    }

    fn start(&self, setup: Setup) -> Result<ByRights> {
        let start = Paint::Col.start(setup)?;
        match start.position.graph.rights.iter().position(|&rights| rights != super::BOTH) {
            None => Ok(start),
            Some(tinted) => Err(Error::domain(format!(
                "vertex {} has a tint, which means nothing in {}",
                start.position.names[tinted],
                self.about().title
            ))),
        }
    }

    fn write(&self, graph: &ByRights) -> String {
        Paint::Col.write(graph)
    }

    fn diagram(&self, graph: &ByRights) -> String {
        Paint::Col.diagram(graph)
    }

    fn draw(&self, graph: &ByRights) -> Result<Drawing> {
        Ok(graph.position.to_drawing(self.about().title))
    }

    /// The grid graph with any of its vertices gone.
    fn family(&self, rows: usize, columns: usize) -> Result<Family<ByRights>> {
        let grids = Grid::family(&[LEGEND[0].0, LEGEND[3].0], Grid::empty(rows, columns, MAX_VERTICES)?)?;
        Family::new(Some(grids.count()), move |number| {
            let grid = grids.member(number);
            let position = Colouring::on_grid(Paint::Col, &grid).expect("it is within the limit");
            // One row is read as a board only if a bar follows it.
            ByRights { position, text: Some(grid.to_text() + if rows == 1 { "|" } else { "" }) }
        })
    }

    fn is_same_as(&self, other: &Kayles) -> bool {
        self == other
    }

    fn packed_whole(&self, graph: &ByRights) -> Option<Part> {
        Some(Part::new(*self, graph.position.graph.clone()))
    }

    fn packed(&self, graph: &ByRights) -> Result<Option<Vec<Part>>> {
        Ok(self.packed_whole(graph).map(|part| vec![part]))
    }
}

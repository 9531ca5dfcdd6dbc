//! Snort and Col, on any graph.

mod graph;

use std::fmt;

use dicotic_base::{Budget, Error, Outcome, Player, Result};
use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen};
use dicotic_partizan::{Game, Part, Position, Solver, Term};
use graph::{BOTH, Graph, Paint, right_of};

use crate::Moves;

const MAX_VERTICES: usize = 255;

/// A graph whose vertices the players colour by turns, Left blue and Right red. In Snort neighbours
/// may not differ in colour, and in Col they may not agree.
///
/// As text, a vertex is `.` if it is free, `L` if it already touches Left's colour, and `R` likewise.
/// `-` joins it to the one before, and `(a;b)` branches, as in `.-.(-.;-L)`. The vertices are numbered
/// from 1, and there may be 255.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Colouring {
    paint: Paint,
    graph: Graph,
    names: Vec<String>,
    /// Who has coloured each vertex.
    owners: Vec<Option<Player>>,
}

impl Colouring {
    /// Reads a position of Snort.
    pub fn snort(text: &str) -> Result<Colouring> {
        Colouring::read(Paint::Snort, text)
    }

    /// Reads a position of Col.
    pub fn col(text: &str) -> Result<Colouring> {
        Colouring::read(Paint::Col, text)
    }

    fn read(paint: Paint, text: &str) -> Result<Colouring> {
        let graph = Graph { rights: Default::default(), edges: Default::default() };
        let (mut position, mut last, mut forks, mut joins) =
            (Colouring { paint, graph, names: Vec::new(), owners: Vec::new() }, None, Vec::new(), false);
        for (c, place) in text.chars().zip(1..).filter(|(c, _)| !c.is_whitespace()) {
            match c.to_ascii_uppercase() {
                c @ ('.' | 'L' | 'R') => {
                    let vertex = position.vertex(&(position.names.len() + 1).to_string())?;
                    if c != '.' {
                        position = position.touching(
                            &(vertex + 1).to_string(),
                            if c == 'L' { Player::Left } else { Player::Right },
                        )?;
                    }
                    let before = last.replace(vertex).filter(|_| std::mem::take(&mut joins));
                    position.graph.edges.extend(before.map(|before| [before, vertex]));
                }
                '-' if last.is_some() && !joins => joins = true,
                '(' if last.is_some() => forks.push((last, joins)),
                ';' if !joins => (last, joins) = forks.last().copied().unwrap_or_default(),
                ')' if !joins && !forks.is_empty() => last = forks.pop().and_then(|(fork, _)| fork),
                _ => {
                    let error = Error::syntax(format!("unexpected {c:?} at place {place} of the graph"));
                    return Err(
                        error.with_help("write vertices . L R, joined by -, with branches as in .-.(-.;-L)")
                    );
                }
            }
        }
        if joins || !forks.is_empty() {
            Err(Error::syntax("the graph ends in the middle of an edge or a branch"))
        } else {
            Ok(position)
        }
    }

    /// The number of the vertex with this name, which is added if it is new.
    fn vertex(&mut self, name: &str) -> Result<u8> {
        let number = self.names.iter().position(|known| known == name).unwrap_or(self.names.len());
        if number == MAX_VERTICES {
            return Err(Error::limit(format!("a graph may have {MAX_VERTICES} vertices")));
        } else if number == self.names.len() {
            self.names.push(name.to_owned());
            self.owners.push(None);
            self.graph.rights.push(BOTH);
        }
        Ok(number as u8)
    }

    /// The graph with this vertex, which is added if its name is new.
    pub fn including(mut self, vertex: &str) -> Result<Colouring> {
        self.vertex(vertex).map(|_| self)
    }

    /// The graph with one more edge, between vertices that are added if their names are new.
    ///
    /// # Errors
    /// For a loop, or a 256th vertex.
    pub fn joining(mut self, a: &str, b: &str) -> Result<Colouring> {
        if a == b {
            return Err(Error::domain(format!("vertex {a} cannot be its own neighbour")));
        }
        let [a, b] = [self.vertex(a)?, self.vertex(b)?];
        if !self.graph.edges.iter().any(|&edge| edge == [a, b] || edge == [b, a]) {
            self.graph.edges.push([a, b]);
        }
        Ok(self)
    }

    /// The graph in which this vertex already touches `player`'s colour.
    pub fn touching(mut self, vertex: &str, player: Player) -> Result<Colouring> {
        let vertex = usize::from(self.vertex(vertex)?);
        self.graph.rights[vertex] &=
            !right_of(if self.paint == Paint::Snort { player.opponent() } else { player });
        Ok(self)
    }

    pub(crate) fn search(&self) -> (Paint, Graph) {
        (self.paint, self.graph.clone())
    }

    fn state(&self, vertex: usize) -> &'static str {
        let free = ["closed", "Left only", "Right only", "free"][usize::from(self.graph.rights[vertex])];
        self.owners[vertex].map_or(free, |owner| owner.orient("blue", "red").0)
    }
}

impl Position for Colouring {
    crate::by_search!();

    /// The vertices stand on a circle.
    fn drawing(&self, _: &Budget) -> Result<Option<Drawing>> {
        let (mut drawing, count) = (Drawing::new(format!("{:?}", self.paint)), self.names.len() as f64);
        let point = |vertex: usize, beyond: f64| {
            let ((sine, cosine), radius) = (
                (std::f64::consts::TAU * vertex as f64 / count).sin_cos(),
                (11.0 * count).max(50.0) + beyond,
            );
            (radius * sine, radius * cosine)
        };
        self.graph.edges.iter().for_each(|ends| {
            drawing.line(ends.map(|end| point(end.into(), 0.0)), Pen::solid(Colour::INK, 1.2));
        });
        for (vertex, name) in self.names.iter().enumerate() {
            let rim = [Colour::GREY, Colour::BLUE, Colour::RED, Colour::INK]
                [usize::from(self.graph.rights[vertex])];
            let fill =
                self.owners[vertex].map_or(Colour::PAPER, |owner| owner.orient(Colour::BLUE, Colour::RED).0);
            drawing.dot(point(vertex, 0.0), 13.0, fill, Pen::solid(rim, 2.0));
            drawing.label(point(vertex, 0.0), Anchor::Middle, Label::text(name), Colour::INK);
            if self.graph.rights[vertex] != BOTH {
                let (x, y) = point(vertex, 26.0);
                drawing.label(
                    (x, y),
                    if x < -1.0 {
                        Anchor::End
                    } else if x > 1.0 {
                        Anchor::Start
                    } else {
                        Anchor::Middle
                    },
                    Label::text(self.state(vertex)),
                    Colour::INK,
                );
            }
        }
        Ok(Some(drawing))
    }
}

impl Moves for Colouring {
    fn moves(&self, player: Player, _: &Budget) -> Result<Vec<(String, Colouring)>> {
        let after = |vertex: usize| {
            let mut next =
                Colouring { graph: self.paint.colour(&self.graph, vertex, player), ..self.clone() };
            next.owners[vertex] = Some(player);
            (self.names[vertex].clone(), next)
        };
        Ok((0..self.names.len())
            .filter(|&vertex| self.graph.rights[vertex] & right_of(player) != 0)
            .map(after)
            .collect())
    }

    fn move_format(&self) -> &'static str {
        "the vertex to colour, as 3"
    }
}

impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |vertex: usize| {
            let edges = self
                .graph
                .edges
                .iter()
                .map(|ends| ends.map(usize::from))
                .filter(|ends| ends.contains(&vertex));
            let neighbours: Vec<&str> = edges.map(|[a, b]| &*self.names[a + b - vertex]).collect();
            format!(
                "{:>3}  {:<10}  next to {}",
                self.names[vertex],
                self.state(vertex),
                if neighbours.is_empty() { "none".to_owned() } else { neighbours.join(", ") }
            )
        };
        f.write_str(&(0..self.names.len()).map(line).collect::<Vec<_>>().join("\n"))
    }
}

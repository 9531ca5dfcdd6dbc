//! Snort and Col on any graph, and the kinds of Kayles that are played on one.

mod graph;
mod kayles;
mod rulebook;
mod show;

use std::sync::Arc;

use dicotic_base::{Error, Player, Result};
use dicotic_partizan::InPlay;
pub(crate) use graph::Paint;
use graph::{BOTH, Graph, right_of};
pub(crate) use kayles::Kayles;
use rulebook::ByRights;

use crate::grid::{BLOCKED, EMPTY, Grid};
use crate::released::face_of_a_rulebook;

const MAX_VERTICES: usize = 255;
const LEGEND: [(u8, &str); 4] = [
    (EMPTY, "a free vertex"),
    (b'L', "one that touches Left's colour"),
    (b'R', "Right's"),
    (BLOCKED, "no vertex"),
];

/// A graph whose vertices the players colour by turns, Left blue and Right red. In Snort neighbours
/// may not differ in colour, and in Col they may not agree.
///
/// As text, a vertex is `.` if it is free, `L` if it already touches Left's colour, and `R` likewise.
/// `-` joins it to the one before, and `(a;b)` branches, as in `.-.(-.;-L)`. The vertices are numbered
/// from 1, and there may be 255. Text with a `|` is a board instead, whose squares are joined to those
/// beside them, and on which `#` is no vertex.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Colouring {
    pub(crate) paint: Paint,
    pub(crate) graph: Graph,
    names: Arc<Vec<String>>,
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

    fn empty(paint: Paint) -> Colouring {
        let graph = Graph { rights: Default::default(), edges: Default::default() };
        Colouring { paint, graph, names: Arc::default(), owners: Vec::new() }
    }

    /// The vertices are named as the squares are.
    fn on_grid(paint: Paint, grid: &Grid) -> Result<Colouring> {
        let mut position = Colouring::empty(paint);
        for (at, &square) in grid.squares.iter().enumerate().filter(|(_, square)| **square != BLOCKED) {
            let name = grid.name(at);
            position = match square {
                EMPTY => position.including(&name)?,
                tint => position.touching(&name, if tint == b'L' { Player::Left } else { Player::Right })?,
            };
            for before in [(-1, 0), (0, -1)].into_iter().filter_map(|step| grid.ray(at, step).next()) {
                if grid.squares[before] != BLOCKED {
                    position = position.joining(&grid.name(before), &name)?;
                }
            }
        }
        Ok(position)
    }

    fn read(paint: Paint, text: &str) -> Result<Colouring> {
        if text.contains('|') {
            return Colouring::on_grid(paint, &Grid::read(text, &LEGEND, MAX_VERTICES)?);
        }
        let mut position = Colouring::empty(paint);
        let (mut last, mut forks, mut joins) = (None, Vec::new(), false);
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
            Arc::make_mut(&mut self.names).push(name.to_owned());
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

    fn rulebook(&self) -> Paint {
        self.paint
    }

    fn in_play(&self) -> InPlay<Paint> {
        InPlay::new(self.paint, ByRights::new(self.clone()))
    }

    fn with_pieces(&self, pieces: &[ByRights]) -> Colouring {
        pieces[0].position.clone()
    }
}

face_of_a_rulebook!(Colouring);

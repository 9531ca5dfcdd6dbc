//! Pictures: coloured multigraphs that stand on the ground.

use std::fmt;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Outcome, Player, Result};
use dicotic_partizan::Position;
use dicotic_surreal::Dyadic;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::graph::{GROUND, Graph, Link};

/// The most edges that a picture may have.
pub(crate) const MAX_EDGES: usize = 20_000_000;

/// Who may cut an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// Left's.
    Blue,
    /// Right's.
    Red,
    /// Either player's.
    Green,
}

impl Colour {
    /// The colour that is `player`'s alone.
    pub fn of(player: Player) -> Colour {
        player.orient(Colour::Blue, Colour::Red).0
    }

    /// The player who alone may cut this colour.
    pub fn owner(self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| Colour::of(player) == self)
    }

    /// Whether `player` may cut this colour.
    pub fn allows(self, player: Player) -> bool {
        self != Colour::of(player.opponent())
    }

    /// The players who win by cutting an edge of this colour, if that leaves a game with this outcome.
    pub(crate) fn winners(self, left: Outcome) -> impl Iterator<Item = Player> {
        Player::BOTH
            .into_iter()
            .filter(move |&player| self.allows(player) && !left.wins_first(player.opponent()))
    }

    pub(crate) fn from_initial(initial: char) -> Option<Colour> {
        match initial.to_ascii_lowercase() {
            'l' | 'b' => Some(Colour::Blue),
            'r' => Some(Colour::Red),
            'e' | 'g' => Some(Colour::Green),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        ["blue", "red", "green"][self as usize]
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads `blue`, `red` or `green`, or `left`, `right` or `either`, or an initial, in any case.
impl FromStr for Colour {
    type Err = Error;
    fn from_str(text: &str) -> Result<Colour> {
        let is_word = || {
            ["blue", "red", "green", "left", "right", "either"]
                .iter()
                .any(|word| word.eq_ignore_ascii_case(text))
        };
        text.chars()
            .next()
            .and_then(Colour::from_initial)
            .filter(|_| text.len() == 1 || is_word())
            .ok_or_else(|| {
                Error::domain(format!("unknown colour {:?}", text.chars().take(40).collect::<String>()))
                    .with_help("write blue, red or green, or an initial")
            })
    }
}

/// The name of a vertex. The number 0 is the ground.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Vertex {
    /// A numbered vertex.
    Number(u64),
    /// A named one.
    Name(Box<str>),
}

impl From<u64> for Vertex {
    fn from(number: u64) -> Vertex {
        Vertex::Number(number)
    }
}

/// `ground` is vertex 0, and digits are a number, even with the `.0` that a spreadsheet adds.
impl From<&str> for Vertex {
    fn from(name: &str) -> Vertex {
        let is_whole = |x: &f64| x.fract() == 0.0 && (0.0..1e15).contains(x) && name.contains('.');
        let whole = || name.parse().ok().filter(is_whole).map(|x| x as u64);
        match name.parse().ok().or_else(whole) {
            Some(number) => Vertex::Number(number),
            None if name.eq_ignore_ascii_case("ground") => Vertex::Number(0),
            None => Vertex::Name(name.into()),
        }
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Vertex::Number(0) => f.pad("ground"),
            Vertex::Number(number) => number.fmt(f),
            Vertex::Name(name) => f.pad(name),
        }
    }
}

/// An edge of a picture: its two ends and its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Edge<'a>(pub &'a Vertex, pub &'a Vertex, pub Colour);

/// A Hackenbush picture. Loops and parallel edges are allowed, and every edge reaches the ground.
///
/// [`FromStr`] reads a stalk, a path string, an edge list or JSON. Its value, outcome and atomic
/// weight are those of the [`Position`](dicotic_partizan::Position) trait.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(crate) graph: Graph,
    pub(crate) names: Vec<Vertex>,
}

impl Picture {
    /// The picture with these edges.
    ///
    /// # Errors
    /// A domain error that names an edge which does not reach the ground.
    pub fn from_edges<V: Into<Vertex>>(edges: impl IntoIterator<Item = (V, V, Colour)>) -> Result<Picture> {
        Picture::build(edges, &Budget::new())
    }

    pub(crate) fn build<V: Into<Vertex>>(
        edges: impl IntoIterator<Item = (V, V, Colour)>,
        budget: &Budget,
    ) -> Result<Picture> {
        let mut builder = Builder::new(budget);
        edges.into_iter().try_for_each(|(from, to, colour)| builder.add(from.into(), to.into(), colour))?;
        builder.finish(|index| format!("edge {}", index + 1))
    }

    /// A single path with these colours, from the ground up.
    pub fn stalk(colours: impl IntoIterator<Item = Colour>) -> Result<Picture> {
        Picture::from_edges(colours.into_iter().zip(0..).map(|(colour, height)| (height, height + 1, colour)))
    }

    /// The red-blue stalk worth `x`, by Berlekamp's rule: the whole part as so many edges, a colour
    /// change for the binary point, and then the binary digits but the last.
    ///
    /// # Errors
    /// A limit error if the stalk would have more than twenty million edges.
    pub fn stalk_for(x: &Dyadic) -> Result<Picture> {
        Picture::stalk(Picture::letters_for(x)?.chars().filter_map(Colour::from_initial))
    }

    /// The letters `L` and `R` of [`stalk_for`](Picture::stalk_for), with no picture built.
    pub fn letters_for(x: &Dyadic) -> Result<String> {
        let (own, other) = if x.sign().is_lt() { ("R", "L") } else { ("L", "R") };
        let length =
            x.birthday().to_usize().filter(|&length| length <= MAX_EDGES).ok_or_else(too_many_edges)?;
        let mut letters = own.repeat(length - x.exponent() as usize);
        let numerator = x.abs().numerator();
        let digits = (1..=x.exponent()).rev().map(|place| place < x.exponent() && numerator.bit(place));
        letters.extend(digits.map(|digit| if digit { own } else { other }));
        Ok(letters)
    }

    /// The edges, in the order in which they were given.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge<'_>> {
        self.graph.links.iter().map(|link| self.edge(link))
    }

    pub(crate) fn edge(&self, link: &Link) -> Edge<'_> {
        Edge(&self.names[link.ends[0] as usize], &self.names[link.ends[1] as usize], link.colour)
    }

    /// What still stands after the edge at `index` is cut.
    #[must_use]
    pub fn cut(&self, index: usize) -> Picture {
        let standing = self.graph.reached(|i, _| i != index);
        let links = self
            .graph
            .links
            .iter()
            .enumerate()
            .filter(|&(i, link)| i != index && standing[link.ends[0] as usize]);
        Picture {
            graph: Graph { vertices: self.graph.vertices, links: links.map(|(_, link)| *link).collect() },
            names: self.names.clone(),
        }
    }

    /// Each winning cut, as the index of its edge and the player who wins by it.
    pub fn winning_cuts(&self, budget: &Budget) -> Result<Vec<(usize, Player)>> {
        let mut cuts = Vec::new();
        for (index, link) in self.graph.links.iter().enumerate() {
            budget.poll()?;
            cuts.extend(link.colour.winners(self.cut(index).outcome(budget)?).map(|player| (index, player)));
        }
        Ok(cuts)
    }

    /// The letters `L`, `R` and `E` from the ground up, if the picture is one stalk.
    pub fn to_stalk(&self) -> Option<String> {
        Some(self.graph.as_stalk()?.into_iter().map(|colour| ['L', 'R', 'E'][colour as usize]).collect())
    }
}

pub(crate) fn too_many_edges() -> Error {
    Error::limit(format!("a picture may have at most {MAX_EDGES} edges"))
}

/// Numbers the vertices as they appear.
pub(crate) struct Builder<'a> {
    budget: &'a Budget,
    picture: Picture,
    /// The vertices with small numbers, which is all of them in most large files. 0 is no vertex.
    numbered: Vec<u32>,
    others: FxHashMap<Vertex, u32>,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Builder<'a> {
        let picture =
            Picture { graph: Graph { vertices: 1, links: Vec::new() }, names: vec![Vertex::Number(0)] };
        Builder { budget, picture, numbered: Vec::new(), others: FxHashMap::default() }
    }

    fn index(&mut self, vertex: Vertex) -> u32 {
        let index = match vertex {
            Vertex::Number(0) => return GROUND,
            Vertex::Number(number @ ..0x40_0000) => {
                self.numbered.resize(self.numbered.len().max(number as usize + 1), 0);
                &mut self.numbered[number as usize]
            }
            _ => self.others.entry(vertex.clone()).or_default(),
        };
        if *index == 0 {
            *index = self.picture.names.len() as u32;
            self.picture.names.push(vertex);
        }
        *index
    }

    pub(crate) fn add(&mut self, from: Vertex, to: Vertex, colour: Colour) -> Result<()> {
        self.budget.check()?;
        self.budget.reserve_growth(&self.others)?;
        let ends = [self.index(from), self.index(to)];
        self.picture.graph.links.push(Link { ends, colour });
        if self.picture.graph.links.len() > MAX_EDGES { Err(too_many_edges()) } else { Ok(()) }
    }

    /// The picture, if it stands. `place` says where the edge with some index was written.
    pub(crate) fn finish(self, place: impl FnOnce(usize) -> String) -> Result<Picture> {
        let mut picture = self.picture;
        picture.graph.vertices = picture.names.len();
        self.budget.reserve(8 * picture.names.len() as u64)?;
        let standing = picture.graph.reached(|_, _| true);
        let Some(index) = picture.graph.links.iter().position(|link| !standing[link.ends[0] as usize]) else {
            return Ok(picture);
        };
        let Edge(from, to, _) = picture.edge(&picture.graph.links[index]);
        let error = Error::domain(format!("the edge from {from} to {to} does not reach the ground"));
        Err(error.within(place(index)).with_help("the ground is the vertex called 0 or ground"))
    }
}

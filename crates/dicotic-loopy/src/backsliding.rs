//! Backsliding Toads and Frogs, in which a step may be taken back.

use std::fmt;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_partizan::{About, Entry, Family, Options, Rulebook, Setup, Takes};

use crate::{Graph, Loopy};

const MAX_SQUARES: usize = 32;

/// A strip of Left's toads `T`, Right's frogs `F` and empty squares `.`. A piece steps either way to an
/// empty square, or hops forwards over one enemy. Toads face right, and frogs left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Backsliding {
    /// A bit for each square with a toad, and for each with a frog.
    pieces: [u32; 2],
    length: u32,
}

struct Rules;

impl Rulebook for Rules {
    type Position = Backsliding;

    fn about(&self) -> About {
        About::new("Backsliding")
            .also_called(&["backsliding_toads_and_frogs"])
            .rules("Toads and Frogs in which a piece may also step backwards, so that play need not end.")
            .for_example(r#"backsliding("T.")"#, "on")
            .opening_at("T.TF.F")
            .taking(Takes::Board)
            .moves_as("the squares where the piece starts and ends, counted from 1, as 2-3")
            .loopy()
    }

    fn moves(&self, strip: &Backsliding, player: Player, options: &mut Options<Backsliding>) {
        for option in strip.options(player) {
            let [before, after] = [strip, &option].map(|strip| strip.pieces[player as usize]);
            let square = |only: u32| only.trailing_zeros() + 1;
            options.named(|| format!("{}-{}", square(before & !after), square(after & !before))).add(option);
        }
    }

    fn start(&self, setup: Setup) -> Result<Backsliding> {
        match setup {
            Setup::Text(text) => text.parse(),
            _ => Err(setup.refusal(&self.about())),
        }
    }

    fn write(&self, strip: &Backsliding) -> String {
        strip.to_string()
    }

    fn family(&self, rows: usize, columns: usize) -> Result<Family<Backsliding>> {
        if rows != 1 {
            return Err(Error::domain("Backsliding is played on one row"));
        }
        // A family too large to search is refused before any strip is too long.
        Family::of_words(b".TF", columns, |squares| {
            String::from_utf8_lossy(squares).parse().expect("it is a strip")
        })
    }
}

impl Backsliding {
    /// The game, for a catalogue.
    pub fn entry() -> Entry {
        Entry::new(Rules)
    }

    /// The positions that `player` can move to.
    pub fn options(self, player: Player) -> impl Iterator<Item = Backsliding> {
        let (own, enemy) = player.orient(self.pieces[0], self.pieces[1]);
        let square = move |from: u32, steps: i32| {
            from.checked_add_signed(player.signed(steps)).filter(|&to| to < self.length)
        };
        let after = move |from: u32, steps: i32| {
            let to = square(from, steps).filter(|to| (own | enemy) >> to & 1 == 0)?;
            let pieces = player.orient(own ^ 1 << from ^ 1 << to, enemy).into();
            (steps < 2 || enemy >> square(from, 1)? & 1 == 1).then_some(Backsliding { pieces, ..self })
        };
        (0..self.length)
            .filter(move |from| own >> from & 1 == 1)
            .flat_map(move |from| [1, 2, -1].into_iter().filter_map(move |steps| after(from, steps)))
    }

    /// The graph of all that can follow, and the position at each vertex. Vertex 0 is this one.
    pub fn graph(self, budget: &Budget) -> Result<(Graph, Vec<Backsliding>)> {
        Graph::explore(self, |strip, player| Ok(strip.options(player)), budget)
    }

    /// The game.
    pub fn to_loopy(self, budget: &Budget) -> Result<Loopy> {
        Ok(Loopy::of_graph(self.graph(budget)?.0))
    }
}

impl FromStr for Backsliding {
    type Err = Error;
    fn from_str(text: &str) -> Result<Backsliding> {
        let mut strip = Backsliding { pieces: [0; 2], length: 0 };
        for square in text.chars().filter(|c| !c.is_whitespace()) {
            match square.to_ascii_uppercase() {
                _ if strip.length as usize == MAX_SQUARES => {
                    return Err(Error::limit(format!("a strip may have {MAX_SQUARES} squares")));
                }
                piece @ ('T' | 'F') => strip.pieces[usize::from(piece == 'F')] |= 1 << strip.length,
                '.' => {}
                _ => {
                    let error =
                        Error::domain(format!("unknown square {square:?} in column {}", strip.length + 1));
                    return Err(error.with_help("write T for a toad, F for a frog and . for an empty square"));
                }
            }
            strip.length += 1;
        }
        Ok(strip)
    }
}

impl fmt::Display for Backsliding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let square = |at: u32| {
            self.pieces.iter().position(|pieces| pieces >> at & 1 == 1).map_or('.', |side| ['T', 'F'][side])
        };
        f.pad(&(0..self.length).map(square).collect::<String>())
    }
}

//! Boards as connected sets of lettered squares, and the small changes by which a hunt varies them.

use std::collections::BTreeMap;

use dicotic_base::{Budget, Error, Result};
use dicotic_partizan::{Entry, Position, Takes, Verb};
use fastrand::Rng;

/// A row and a column.
type Square = (i32, i32);

const STEPS: [Square; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const BLOCKED: char = '#';

/// What a ruleset's boards are written with. It is read off the smallest boards that a search would list.
pub(super) struct Alphabet {
    letters: Vec<char>,
    /// What stands in a board's rectangle where the shape has no square.
    filler: char,
    pub is_strip: bool,
    /// A graph in one row needs a bar after it to be read as a board.
    needs_bar: bool,
}

impl Alphabet {
    pub(super) fn of(game: &Entry, budget: &Budget) -> Result<Alphabet> {
        let about = game.about();
        about.allow(Verb::Evaluate)?;
        let refusal = || {
            Error::domain(format!("{} cannot be hunted: its positions are not made of squares", about.title))
                .with_help("search goes through all the positions of a size")
        };
        let texts = |columns| {
            let family = game.family(1, columns)?;
            let text = |number| family.member(number).as_position().and_then(Position::notation);
            (0..family.count()).map(text).collect::<Option<Vec<String>>>().ok_or_else(refusal)
        };
        let (singles, pairs) = (texts(1)?, texts(2)?);
        let is_board = matches!(about.takes, Takes::Board | Takes::BoardOrSize);
        if !is_board && (pairs.len() != singles.len().pow(2) || singles.iter().any(|text| text.len() > 1)) {
            return Err(refusal());
        }
        // A piece may be illegal on a board of one square.
        let mut letters: Vec<char> = Vec::new();
        for letter in singles.iter().chain(pairs.iter().filter(|_| is_board)).flat_map(|text| text.chars()) {
            letters.extend((!letters.contains(&letter)).then_some(letter));
        }
        if letters.len() < 2 {
            return Err(refusal());
        }
        let is_strip = game.family(2, 1).is_err();
        let has_walls = !is_strip && game.one_of_many(&format!("{BLOCKED}|{}", letters[0]), budget).is_ok();
        let filler = if has_walls { BLOCKED } else { letters[0] };
        letters.retain(|&letter| letter != BLOCKED);
        Ok(Alphabet { letters, filler, is_strip, needs_bar: about.takes == Takes::Graph })
    }

    fn any(&self, rng: &mut Rng) -> char {
        self.letters[below(rng, self.letters.len())]
    }
}

/// The same on machines of any word size.
pub(super) fn below(rng: &mut Rng, bound: usize) -> usize {
    rng.u32(..bound as u32) as usize
}

#[derive(Clone, Default)]
pub(super) struct Shape(BTreeMap<Square, char>);

impl Shape {
    pub(super) fn read(text: &str) -> Shape {
        let rows = text.split('|').zip(0..);
        let squares = rows.flat_map(|(line, row)| {
            line.chars().zip(0..).map(move |(letter, column)| ((row, column), letter))
        });
        Shape(squares.filter(|&(_, letter)| letter != BLOCKED).collect())
    }

    pub(super) fn size(&self) -> usize {
        self.0.len()
    }

    fn corners(&self) -> [Square; 2] {
        let corner = |pick: fn(i32, i32) -> i32| {
            self.0.keys().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)))
        };
        [corner(i32::min).unwrap_or_default(), corner(i32::max).unwrap_or_default()]
    }

    /// The rows and columns of its rectangle.
    pub(super) fn extent(&self) -> (usize, usize) {
        let [(top, left), (bottom, right)] = self.corners();
        ((bottom + 1 - top) as usize, (right + 1 - left) as usize)
    }

    pub(super) fn write(&self, alphabet: &Alphabet) -> String {
        let [(top, left), (bottom, right)] = self.corners();
        let row = |row| {
            (left..=right).map(|column| *self.0.get(&(row, column)).unwrap_or(&alphabet.filler)).collect()
        };
        let text = (top..=bottom).map(row).collect::<Vec<String>>().join("|");
        if alphabet.needs_bar && top == bottom { text + "|" } else { text }
    }

    /// The image under one of the eight symmetries of the square, of which the first four keep rows as rows.
    fn image(&self, symmetry: usize) -> Shape {
        let moved = |(row, column): Square| {
            let (row, column) = (
                if symmetry & 1 == 0 { row } else { -row },
                if symmetry & 2 == 0 { column } else { -column },
            );
            if symmetry & 4 == 0 { (row, column) } else { (column, row) }
        };
        Shape(self.0.iter().map(|(&square, &letter)| (moved(square), letter)).collect())
    }

    /// A text that all its images share.
    pub(super) fn likeness(&self, alphabet: &Alphabet) -> String {
        (0..8).map(|symmetry| self.image(symmetry).write(alphabet)).min().unwrap_or_default()
    }

    fn any_square(&self, rng: &mut Rng) -> Square {
        self.0.keys().nth(below(rng, self.size().max(1))).copied().unwrap_or_default()
    }

    /// The squares that are joined to `start`, which are taken out of this shape.
    fn take_part(&mut self, start: Square) -> Shape {
        let mut part = Shape::default();
        let mut pending = vec![start];
        while let Some(square) = pending.pop() {
            if let Some(letter) = self.0.remove(&square) {
                part.0.insert(square, letter);
                pending.extend(STEPS.map(|(down, right)| (square.0 + down, square.1 + right)));
            }
        }
        part
    }

    /// Its connected parts, the largest last.
    fn parts(mut self) -> Vec<Shape> {
        let mut parts = Vec::new();
        while let Some((&start, _)) = self.0.first_key_value() {
            parts.push(self.take_part(start));
        }
        parts.sort_by_key(Shape::size);
        parts
    }
}

/// The source of one step's changes.
pub(super) struct Breeder<'a> {
    pub alphabet: &'a Alphabet,
    pub is_strip: bool,
    pub rng: Rng,
}

impl Breeder<'_> {
    /// A free square next to the shape.
    fn beside(&mut self, shape: &Shape) -> Square {
        loop {
            let (row, column) = shape.any_square(&mut self.rng);
            let (down, right) =
                STEPS[if self.is_strip { 2 * below(&mut self.rng, 2) } else { below(&mut self.rng, 4) }];
            if !shape.0.contains_key(&(row + down, column + right)) {
                return (row + down, column + right);
            }
        }
    }

    fn add(&mut self, shape: &mut Shape) {
        let square = self.beside(shape);
        shape.0.insert(square, self.alphabet.any(&mut self.rng));
    }

    fn remove(&mut self, shape: &mut Shape) {
        shape.0.remove(&shape.any_square(&mut self.rng));
    }

    /// Cuts `donor` at a square, and sets one of the pieces against the shape, turned in any way.
    fn graft(&mut self, shape: &mut Shape, donor: &Shape) {
        let mut donor = donor.image(below(&mut self.rng, if self.is_strip { 4 } else { 8 }));
        let joint = donor.any_square(&mut self.rng);
        let Some(letter) = donor.0.remove(&joint) else { return };
        let mut pieces = donor.parts();
        pieces.truncate(pieces.len().saturating_sub(usize::from(!self.is_strip)));
        let mut arm = if pieces.is_empty() {
            Shape::default()
        } else {
            pieces.swap_remove(below(&mut self.rng, pieces.len()))
        };
        arm.0.insert(joint, letter);
        let site = self.beside(shape);
        shape.0.extend(
            arm.0
                .into_iter()
                .map(|((row, column), letter)| ((row - joint.0 + site.0, column - joint.1 + site.1), letter)),
        );
    }

    /// A shape that grows square by square.
    pub(super) fn fresh(&mut self, size: usize) -> Shape {
        let mut shape = Shape::default();
        (0..size).for_each(|_| self.add(&mut shape));
        shape
    }

    /// The shape after a change or a few. What falls off is dropped.
    pub(super) fn varied(&mut self, mut shape: Shape, donor: &Shape) -> Shape {
        loop {
            match below(&mut self.rng, 10) {
                0..=2 if self.alphabet.letters.len() > 1 && self.rng.bool() => {
                    let square = shape.any_square(&mut self.rng);
                    shape.0.insert(square, self.alphabet.any(&mut self.rng));
                }
                0..=3 => self.add(&mut shape),
                4..=5 => self.remove(&mut shape),
                6..=7 => {
                    self.remove(&mut shape);
                    self.add(&mut shape);
                }
                _ => self.graft(&mut shape, donor),
            }
            if self.rng.bool() {
                return shape.parts().pop().unwrap_or_default();
            }
        }
    }
}

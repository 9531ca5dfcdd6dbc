//! Boards as text.

use std::fmt;

use dicotic_base::{Error, Player, Result};

use crate::Point;
use crate::board::{Board, Cell, MOST_POINTS};
use crate::point::letters;

const LEGEND: [(char, Cell); 6] = [
    ('.', Cell::Empty),
    ('x', Cell::Mortal(Player::Left)),
    ('o', Cell::Mortal(Player::Right)),
    ('X', Cell::Immortal(Player::Left)),
    ('O', Cell::Immortal(Player::Right)),
    ('#', Cell::Off),
];

pub(crate) const HELP: &str = "write . for an empty point, x for Black, o for White, X and O for stones that cannot be \
                               captured, and # for no point";

impl Cell {
    pub(crate) fn of_letter(letter: char) -> Option<Cell> {
        LEGEND.iter().find(|entry| entry.0 == letter).map(|entry| entry.1)
    }

    pub(crate) fn letter(self) -> char {
        LEGEND.iter().find(|entry| entry.1 == self).expect("each cell has a letter").0
    }
}

/// The rows of a board, as they are read from the top.
#[derive(Default)]
pub(crate) struct Rows {
    columns: usize,
    cells: Vec<Cell>,
}

impl Rows {
    pub(crate) fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub(crate) fn push(&mut self, row: &[Cell]) -> Result<()> {
        if self.is_empty() {
            self.columns = row.len();
        } else if row.len() != self.columns {
            return Err(Error::domain(format!(
                "the board is ragged: row {} has length {}, but row 1 has {}",
                self.cells.len() / self.columns + 1,
                row.len(),
                self.columns
            )));
        }
        self.cells.extend(row.iter().take(MOST_POINTS + 1 - self.cells.len()));
        if self.cells.len() > MOST_POINTS {
            Board::new(self.columns, self.cells.clone()).map(drop)
        } else {
            Ok(())
        }
    }

    pub(crate) fn into_board(self) -> Result<Board> {
        Board::new(self.columns, self.cells)
    }
}

impl Board {
    /// Reads rows that are split by `|` or by new lines. Spaces are ignored.
    pub(crate) fn read(text: &str) -> Result<Board> {
        let mut rows = Rows::default();
        for (row, number) in text.split(['|', '\n', '\r']).filter(|row| !row.trim().is_empty()).zip(1..) {
            let cell = |(letter, column): (char, usize)| {
                Cell::of_letter(letter).ok_or_else(|| {
                    Error::domain(format!("unknown point {letter:?} in row {number}, column {column}"))
                        .with_help(HELP)
                })
            };
            let letters = row.chars().filter(|letter| !letter.is_whitespace());
            rows.push(&letters.zip(1..).map(cell).collect::<Result<Vec<_>>>()?)?;
        }
        rows.into_board()?.checked()
    }

    /// The rows on separate lines, with their names and those of the columns. A point may be shown by its `label`.
    pub(crate) fn to_diagram(&self, label: &dyn Fn(Point) -> Option<String>) -> String {
        let columns = Vec::from_iter((self.corner.column..self.corner.column + self.columns).map(letters));
        let shown = |point| label(point).unwrap_or_else(|| self.at(point).letter().into());
        let names = (self.corner.row..self.corner.row + self.rows).rev().map(|row| (row + 1).to_string());
        let mut lines = vec![(String::new(), columns)];
        lines.extend(names.zip(self.lines().map(|line| line.map(shown).collect())));
        let margin = lines[1].0.len();
        let width = 1 + lines.iter().flat_map(|line| &line.1).map(String::len).max().unwrap_or(1);
        let line = |(name, cells): &(String, Vec<String>)| {
            cells.iter().fold(format!("{name:>margin$}"), |line, cell| line + &format!("{cell:>width$}"))
        };
        Vec::from_iter(lines.iter().map(line)).join("\n")
    }
}

/// On one line, as it is read.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.lines().map(|line| String::from_iter(line.map(|point| self.at(point).letter())));
        f.write_str(&Vec::from_iter(rows).join("|"))
    }
}

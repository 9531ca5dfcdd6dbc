//! Boards as people type them: rows of characters, split by `|` or by new lines.

use dicotic_base::{Error, Result};

use super::Grid;

/// a to z, then aa and so on.
pub(super) fn letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'a' + (column % 26) as u8))
}

/// The squares of a row, unless there are more than `most`. `□` is an empty one, and with powers `T^3` is `TTT`.
fn squares(row: &str, has_powers: bool, most: usize) -> Option<Vec<char>> {
    let mut squares = Vec::new();
    let mut letters = row.chars().filter(|c| !c.is_whitespace()).peekable();
    while let Some(letter) = letters.next() {
        let has_count = has_powers && letter == '^' && letters.peek().is_some_and(char::is_ascii_digit);
        let (square, count) = match squares.pop_if(|_| has_count) {
            Some(square) => (
                square,
                String::from_iter(std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)))
                    .parse()
                    .ok()?,
            ),
            None => (if letter == '□' { '.' } else { letter }, 1),
        };
        squares.resize(squares.len().checked_add(count).filter(|&length| length <= most)?, square);
    }
    Some(squares)
}

impl Grid {
    /// Reads a board whose squares are among `legend`, which pairs each with its meaning. Case counts
    /// only where the legend has both.
    pub(crate) fn read(text: &str, legend: &[(u8, &str)], most: usize) -> Result<Grid> {
        Grid::read_with(text, true, most, |square| {
            let pieces = || legend.iter().map(|&(piece, _)| piece);
            let known = pieces()
                .find(|&piece| square == char::from(piece))
                .or_else(|| pieces().find(|&piece| square.eq_ignore_ascii_case(&piece.into())));
            known.ok_or_else(|| {
                let meanings: Vec<String> = legend
                    .iter()
                    .map(|&(piece, meaning)| format!("{} for {meaning}", char::from(piece)))
                    .collect();
                format!("write {}", meanings.join(", "))
            })
        })
    }

    /// Reads a board, where `piece` gives what a character stands for, or else some help.
    pub(crate) fn read_with(
        text: &str,
        has_powers: bool,
        most: usize,
        piece: impl Fn(char) -> Result<u8, String>,
    ) -> Result<Grid> {
        let mut grid = Grid::row(&[]);
        for (row, number) in text.split(['|', '\n', '\r']).filter(|row| !row.trim().is_empty()).zip(1..) {
            let start = grid.squares.len();
            let too_many = || Error::limit(format!("a board may have at most {most} squares"));
            for (square, column) in
                squares(row, has_powers, most - start).ok_or_else(too_many)?.into_iter().zip(1..)
            {
                grid.squares.push(piece(square).map_err(|help| {
                    Error::domain(format!("unknown square {square:?} in row {number}, column {column}"))
                        .with_help(help)
                })?);
            }
            let length = grid.squares.len() - start;
            if number == 1 {
                grid.columns = length;
            } else if length != grid.columns {
                return Err(Error::domain(format!(
                    "the board is ragged: row {number} has length {length}, but row 1 has {}",
                    grid.columns
                )));
            }
        }
        Grid::empty(grid.rows(), grid.columns, most).map(|_| grid)
    }

    pub(crate) fn to_text(&self) -> String {
        self.squares.chunks(self.columns).map(String::from_utf8_lossy).collect::<Vec<_>>().join("|")
    }

    /// A square's name: its column's letter, and its row's number from the top.
    pub(crate) fn name(&self, at: usize) -> String {
        format!("{}{}", letters(at % self.columns), at / self.columns + 1)
    }

    /// The name of a move that two squares tell.
    pub(crate) fn name_between(&self, from: usize, to: usize) -> String {
        format!("{}-{}", self.name(from), self.name(to))
    }

    /// The rows on separate lines, with the names of rows and columns.
    pub(crate) fn to_diagram(&self) -> String {
        let (width, margin) = (letters(self.columns - 1).len() + 1, self.rows().to_string().len());
        let line = |name: String, cells: &mut dyn Iterator<Item = String>| {
            cells.fold(format!("{name:>margin$}"), |line, cell| line + &format!("{cell:>width$}"))
        };
        let rows = self.squares.chunks(self.columns).zip(1..).map(|(row, number): (_, u32)| {
            line(number.to_string(), &mut row.iter().map(|&piece| char::from(piece).to_string()))
        });
        [line(String::new(), &mut (0..self.columns).map(letters))]
            .into_iter()
            .chain(rows)
            .collect::<Vec<_>>()
            .join("\n")
    }
}

//! Rectangular boards as people type them: rows of characters, split by `|` or by new lines.

use dicotic_base::{Error, Result};

/// The most squares that a board may have.
const MAX_SQUARES: usize = 1 << 20;

/// A square's row and column, from 0.
pub(crate) type Square = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    columns: usize,
    /// Row after row, in lower case.
    squares: Vec<char>,
}

impl Grid {
    pub(crate) fn filled(rows: usize, columns: usize, square: char) -> Result<Grid> {
        let count = rows.checked_mul(columns).filter(|&count| count <= MAX_SQUARES).ok_or_else(too_large)?;
        Ok(Grid { columns, squares: vec![square; count] })
    }

    /// Reads a board whose squares are among `legend`, which pairs each with its meaning.
    pub(crate) fn read(text: &str, legend: &[(char, &str)]) -> Result<Grid> {
        let mut grid = Grid { columns: 0, squares: Vec::new() };
        let rows = text.split(['|', '\n', '\r']).filter(|row| !row.trim().is_empty());
        for (row, number) in rows.zip(1..) {
            let start = grid.squares.len();
            for (square, column) in row.chars().filter(|c| !c.is_whitespace()).zip(1..) {
                if !legend.iter().any(|&(known, _)| known == square.to_ascii_lowercase()) {
                    let meanings: Vec<String> =
                        legend.iter().map(|(c, meaning)| format!("{c} for {meaning}")).collect();
                    return Err(Error::domain(format!(
                        "unknown square {square:?} in row {number}, column {column}"
                    ))
                    .with_help(format!("write {}", meanings.join(" and "))));
                }
                grid.squares.push(square.to_ascii_lowercase());
            }
            let length = grid.squares.len() - start;
            if number == 1 {
                grid.columns = length;
            } else if length != grid.columns {
                let first = grid.columns;
                return Err(Error::domain(format!(
                    "the board is ragged: row {number} has length {length}, but row 1 has {first}"
                )));
            }
        }
        if grid.squares.len() > MAX_SQUARES { Err(too_large()) } else { Ok(grid) }
    }

    /// The orthogonally connected regions of the squares that hold `square`, each moved to the corner.
    pub(crate) fn regions(&self, square: char) -> Vec<Vec<Square>> {
        let mut unseen: Vec<bool> = self.squares.iter().map(|&c| c == square).collect();
        let mut regions = Vec::new();
        for start in 0..unseen.len() {
            let (mut region, mut frontier) = (Vec::new(), vec![start]);
            while let Some(at) = frontier.pop() {
                if unseen.get_mut(at).is_some_and(std::mem::take) {
                    let (row, column) = (at / self.columns, at % self.columns);
                    region.push((row, column));
                    frontier.extend([at + self.columns, at.wrapping_sub(self.columns)]);
                    frontier.extend((column > 0).then(|| at - 1));
                    frontier.extend((column + 1 < self.columns).then_some(at + 1));
                }
            }
            if let Some(left) = region.iter().map(|square| square.1).min() {
                regions.push(
                    region
                        .into_iter()
                        .map(|(row, column)| (row - start / self.columns, column - left))
                        .collect(),
                );
            }
        }
        regions
    }
}

fn too_large() -> Error {
    Error::limit(format!("a board may have at most {MAX_SQUARES} squares"))
}

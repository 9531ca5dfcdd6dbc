//! One rewrite rule: a rectangle of squares as a move finds it, and as it leaves it.

use std::str::FromStr;

use dicotic_base::{Error, Result};

use crate::grid::{Grid, Turn};

/// On the left it matches any square, and on the right it leaves the square as it is.
pub(super) const ANY: u8 = b'?';
const MOST_SQUARES: usize = 64;

pub(super) fn is_kind(letter: u8) -> bool {
    letter.is_ascii_graphic() && !b"|?->".contains(&letter)
}

/// Both sides have one shape, and a square that keeps its kind is [`ANY`] after.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rule {
    pub before: Grid,
    pub after: Grid,
}

impl Rule {
    /// Each square's row and column, and its kind before and after.
    pub(super) fn squares(&self) -> impl Iterator<Item = Square> + Clone {
        let columns = self.before.columns;
        let kinds = self.before.squares.iter().zip(&self.after.squares).enumerate();
        kinds.map(move |(at, (&before, &after))| Square {
            row: at / columns,
            column: at % columns,
            before,
            after,
        })
    }

    pub(super) fn turned(&self, turn: Turn) -> Rule {
        Rule { before: self.before.turned(turn), after: self.after.turned(turn) }
    }

    /// With each kind replaced.
    pub(super) fn relettered(&self, letter: impl Fn(u8) -> u8) -> Rule {
        let side = |side: &Grid| side.relettered(|kind| if kind == ANY { ANY } else { letter(kind) });
        Rule { before: side(&self.before), after: side(&self.after) }
    }

    /// Visits the board after each move that the rule allows.
    pub(super) fn apply(&self, board: &Grid, mut visit: impl FnMut(Grid)) {
        let spare_rows = (board.rows() + 1).saturating_sub(self.before.rows());
        let spare_columns = (board.columns + 1).saturating_sub(self.before.columns);
        for top in 0..spare_rows {
            for left in 0..spare_columns {
                let place = |square: &Square| (top + square.row) * board.columns + left + square.column;
                if self.squares().all(|square| [ANY, board.squares[place(&square)]].contains(&square.before))
                {
                    let mut option = board.clone();
                    for square in self.squares().filter(|square| square.after != ANY) {
                        option.squares[place(&square)] = square.after;
                    }
                    visit(option);
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Square {
    pub row: usize,
    pub column: usize,
    pub before: u8,
    pub after: u8,
}

fn side(text: &str, which: &str) -> Result<Grid> {
    let mut grid = Grid::row(&[]);
    for (row, number) in text.trim().split(['|', '\n']).zip(1..) {
        let start = grid.squares.len();
        for (letter, column) in row.chars().filter(|letter| !letter.is_whitespace()).zip(1..) {
            let kind = u8::try_from(letter).ok().filter(|&kind| is_kind(kind) || kind == ANY);
            grid.squares.push(kind.ok_or_else(|| {
                Error::syntax(format!(
                    "{letter:?} in row {number}, column {column} of its {which} side is no kind of square"
                ))
                .with_help("a kind is a printable ASCII character other than | ? - and >")
            })?);
            if grid.squares.len() > MOST_SQUARES {
                return Err(Error::limit(format!("a rule may have {MOST_SQUARES} squares")));
            }
        }
        let length = grid.squares.len() - start;
        if length == 0 {
            return Err(Error::syntax(format!("row {number} of its {which} side is empty")));
        } else if number == 1 {
            grid.columns = length;
        } else if length != grid.columns {
            let first = grid.columns;
            return Err(Error::syntax(format!(
                "its {which} side is ragged: row {number} has length {length}, but row 1 has {first}"
            )));
        }
    }
    Ok(grid)
}

impl FromStr for Rule {
    type Err = Error;
    fn from_str(text: &str) -> Result<Rule> {
        let text = text.replace('→', "->");
        let [before, after] = text.split("->").collect::<Vec<_>>()[..] else {
            return Err(match text.contains("->") {
                true => Error::syntax("it has more than one arrow")
                    .with_help(r#"several rules make a list, as in ["x. -> .x", "xo. -> .ox"]"#),
                false => Error::syntax("it has no arrow")
                    .with_help(r#"a rule looks like "x. -> .x", and a symmetry is "mirrored" or "turned""#),
            });
        };
        let before = side(before, "left")?;
        let mut after = side(after, "right")?;
        if (before.rows(), before.columns) != (after.rows(), after.columns) {
            let shape = |side: &Grid| format!("{} by {}", side.rows(), side.columns);
            return Err(Error::domain(format!(
                "its sides have different shapes, {} and {}",
                shape(&before),
                shape(&after)
            )));
        }
        for (new, old) in after.squares.iter_mut().zip(&before.squares) {
            if new == old {
                *new = ANY;
            }
        }
        if after.squares.iter().all(|&kind| kind == ANY) {
            return Err(Error::domain("it changes nothing"));
        }
        Ok(Rule { before, after })
    }
}

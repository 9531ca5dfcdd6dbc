//! The points of a board, named as players name them.

use std::fmt;
use std::str::FromStr;

use dicotic_base::{Error, Result};

/// Boards leave out I, which looks like J.
const LETTERS: &[u8; 25] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";
/// The most points that a message names.
const MOST_NAMED: usize = 8;

/// A point. A1 is at the bottom left, and no column is called I.
///
/// ```
/// # use dicotic_go::Point;
/// assert_eq!("j10".parse::<Point>()?.to_string(), "J10");
/// assert!("i10".parse::<Point>().is_err());
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// From 0 at the left.
    pub(crate) column: u16,
    /// From 0 at the bottom.
    pub(crate) row: u16,
}

impl Point {
    /// The points next to it, on a board with no top and no right edge.
    pub(crate) fn neighbours(self) -> impl Iterator<Item = Point> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |(right, up)| {
            Some(Point {
                column: self.column.checked_add_signed(right)?,
                row: self.row.checked_add_signed(up)?,
            })
        })
    }
}

/// A to Z, then AA and so on.
pub(crate) fn letters(column: u16) -> String {
    let before = if column < 25 { String::new() } else { letters(column / 25 - 1) };
    format!("{before}{}", char::from(LETTERS[usize::from(column % 25)]))
}

/// The points as they stand in a sentence. Of many, only the first are named.
pub(crate) fn listed(points: &[Point]) -> String {
    let names = Vec::from_iter(points.iter().take(MOST_NAMED).map(Point::to_string));
    match &names[..] {
        _ if points.len() > MOST_NAMED => {
            format!("{} and {} more", names.join(", "), points.len() - MOST_NAMED)
        }
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", letters(self.column), u32::from(self.row) + 1)
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(name: &str) -> Result<Point> {
        let read = || {
            let (letters, digits) = name.trim().split_at(name.trim().find(|c: char| c.is_ascii_digit())?);
            let column = letters.bytes().try_fold(0u16, |column, letter| {
                let place = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))?;
                column.checked_mul(25)?.checked_add(place as u16 + 1)
            })?;
            Some(Point { column: column.checked_sub(1)?, row: digits.parse::<u16>().ok()?.checked_sub(1)? })
        };
        read().ok_or_else(|| {
            Error::syntax(format!("{:?} is not a point", String::from_iter(name.chars().take(20)))).with_help(
                "write a column and a row, as D4; A1 is at the bottom left, and no column is called I",
            )
        })
    }
}

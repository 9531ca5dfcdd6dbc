//! Plain diagrams: the letters of `go(board)`, with or without spaces, coordinates, a frame and a title.

use dicotic_base::{Error, Player, Result};

use super::{Record, passed_over};
use crate::Point;
use crate::board::Cell;
use crate::notation::{HELP, Rows};

/// The line without the row's number at its ends, and that number.
fn unnumbered(line: &str) -> (&str, Option<u8>) {
    let line = line.trim();
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
    match digits.parse() {
        Ok(number @ 1..) => (rest.strip_suffix(digits).unwrap_or(rest), Some(number)),
        _ => (line, None),
    }
}

/// The line without the prisoners that GNU Go writes beside a board, and what they add to Black's lead.
fn without_prisoners(line: &str) -> (&str, i64) {
    let of = |player: Player| {
        let (row, rest) = line.split_once(player.pick("BLACK (X) has captured", "WHITE (O) has captured"))?;
        Some((row, player.signed(i64::from(rest.split_whitespace().next()?.parse::<u16>().ok()?))))
    };
    Player::BOTH.into_iter().find_map(of).unwrap_or((line, 0))
}

/// The letters of a row, without its quotes and its separators.
fn letters_of(row: &str) -> Vec<char> {
    // Among spaced points a comma is a star point, and elsewhere it parts them.
    let is_spaced = row.split_whitespace().count() > 1
        && row.split_whitespace().all(|word| !word.contains(',') || word == ",");
    row.chars()
        .filter(|&c| !(c.is_whitespace() || matches!(c, ';' | '"') || c == ',' && !is_spaced))
        .collect()
}

fn cell(letter: char) -> Option<Cell> {
    match letter {
        '+' | ',' | '·' => Some(Cell::Empty),
        'B' | 'b' | '●' => Some(Cell::Mortal(Player::Left)),
        'W' | 'w' | '○' => Some(Cell::Mortal(Player::Right)),
        _ => Cell::of_letter(letter),
    }
}

fn is_frame(row: &[char]) -> bool {
    row.is_empty() || row.contains(&'-') && row.iter().all(|c| matches!(c, '-' | '+'))
}

/// The first column, if the row names consecutive ones.
fn first_column(row: &[char]) -> Option<u16> {
    let columns = row.iter().map(|letter| Some(format!("{letter}1").parse::<Point>().ok()?.column));
    let columns =
        columns.collect::<Option<Vec<u16>>>().filter(|_| row.iter().any(|&letter| cell(letter).is_none()))?;
    columns.windows(2).all(|pair| pair[1] == pair[0] + 1).then_some(columns[0])
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Record> {
    let mut rows = Rows::default();
    let mut corner = Point::default();
    let mut row_numbers = Vec::new();
    let mut prisoners = 0;
    let mut remarks = Vec::new();
    // A line of words ends the board, so that a mistyped row is never dropped from its middle.
    let mut ended_at = None;
    for (line, number) in text.lines().zip(1..) {
        let in_line = |error: Error| error.within(format!("line {number}"));
        let (line, captured) = without_prisoners(line);
        let (line, row_number) = unnumbered(line);
        prisoners += captured;
        for row in line.split('|').map(letters_of).filter(|row| !is_frame(row)) {
            let cells = Vec::from_iter(row.iter().copied().filter_map(cell));
            let unknown = row.iter().position(|&letter| cell(letter).is_none());
            if let Some(column) = (row.len() <= 25).then(|| first_column(&row)).flatten() {
                corner.column = column;
                continue;
            } else if 2 * cells.len() < row.len() && unknown < Some(3) {
                remarks.push(number);
                ended_at = ended_at.or((!rows.is_empty()).then_some(number));
                break;
            } else if let Some(place) = unknown {
                let unknown = format!("point {} of a row is {:?}, which is unknown", place + 1, row[place]);
                return Err(in_line(Error::syntax(unknown).with_help(HELP)));
            } else if let Some(end) = ended_at {
                let gap = format!("line {end} is no row of a board, but line {number} after it is one");
                return Err(Error::syntax(gap).with_help(HELP));
            }
            rows.push(&cells).map_err(in_line)?;
            row_numbers.extend(row_number);
        }
    }
    if rows.is_empty() {
        return Err(Error::syntax("there is no diagram here, and no SGF").with_help(HELP));
    }
    notes.extend(passed_over(&remarks));
    if row_numbers.windows(2).all(|pair| pair[0] - 1 == pair[1]) {
        corner.row = row_numbers.last().map_or(0, |&lowest| u16::from(lowest) - 1);
    } else {
        notes.push("the numbers of the rows are not used, since rows are counted from the bottom".to_owned());
    }
    let mut board = rows.into_board()?;
    board.corner = corner;
    let has_safe_marks = board.points().any(|point| matches!(board.at(point), Cell::Immortal(_)));
    Ok(Record { has_safe_marks, prisoners, ..Record::of(board) })
}

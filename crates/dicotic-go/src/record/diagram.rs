//! Plain diagrams: the letters of `go(board)`, with or without spaces, coordinates, a frame and a title.

use dicotic_base::{Error, Result};

use super::{Record, passed_over};
use crate::board::Cell;
use crate::notation::{HELP, Rows};
use crate::point::letters;

/// The letters of a row, without its number, its quotes and its separators.
fn letters_of(row: &str) -> Vec<char> {
    let row = row.trim_matches(|c: char| c.is_whitespace() || c == '"');
    let is_spaced = row.split_whitespace().count() > 1
        && row.split_whitespace().all(|word| !word.contains(',') || word == ",");
    // Among spaced points a comma is a star point, and elsewhere it parts them.
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ';' | '"') || c == ',' && !is_spaced;
    let row = row.trim_matches(is_separator);
    let unnumbered = match row.split_once(|c: char| !c.is_ascii_digit()) {
        Some((number, _)) if !number.is_empty() && !number.starts_with('0') => {
            row[number.len()..].strip_suffix(number).unwrap_or(&row[number.len()..])
        }
        _ => row,
    };
    unnumbered.chars().filter(|&c| !is_separator(c)).collect()
}

fn cell(letter: char) -> Option<Cell> {
    if matches!(letter, '+' | ',' | '·') { Some(Cell::Empty) } else { Cell::of_letter(letter) }
}

/// Whether it is a line of a frame, the number of a row, or the names of the columns.
fn is_margin(row: &[char]) -> bool {
    let is_frame = row.contains(&'-') && row.iter().all(|c| matches!(c, '-' | '+'));
    let is_number = row.first() != Some(&'0') && row.iter().all(char::is_ascii_digit);
    let are_columns =
        row.iter().zip(0..25).all(|(c, column)| letters(column).starts_with(c.to_ascii_uppercase()));
    is_frame || is_number || are_columns
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Record> {
    let mut rows = Rows::default();
    let mut remarks = Vec::new();
    // A line of words ends the board, so that a mistyped row is never dropped from its middle.
    let mut ended_at = None;
    for (line, number) in text.lines().zip(1..) {
        let in_line = |error: Error| error.within(format!("line {number}"));
        for row in line.split('|').map(letters_of).filter(|row| !is_margin(row)) {
            let cells = Vec::from_iter(row.iter().copied().filter_map(cell));
            if 2 * cells.len() < row.len() && (row.len() > 2 || cells.is_empty()) {
                remarks.push(number);
                ended_at = ended_at.or((!rows.is_empty()).then_some(number));
                break;
            } else if let Some(column) = row.iter().position(|&letter| cell(letter).is_none()) {
                let unknown = format!("unknown point {:?} in column {}", row[column], column + 1);
                return Err(in_line(Error::syntax(unknown).with_help(HELP)));
            } else if let Some(end) = ended_at {
                let gap = format!("line {end} is no row of a board, but line {number} after it is one");
                return Err(Error::syntax(gap).with_help(HELP));
            }
            rows.push(&cells).map_err(in_line)?;
        }
    }
    if rows.is_empty() {
        return Err(Error::syntax("there is no diagram here, and no SGF").with_help(HELP));
    }
    notes.extend(passed_over(&remarks));
    let board = rows.into_board()?;
    let has_safe_marks = board.points().any(|point| matches!(board.at(point), Cell::Immortal(_)));
    Ok(Record { has_safe_marks, ..Record::of(board) })
}

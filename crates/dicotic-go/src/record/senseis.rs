//! Diagrams as Sensei's Library writes them.
//!
//! Each line starts with `$$`. The first may tell who starts, the size and the first number, as in `$$Wc13m41 Title`.
//! An edge of the board is drawn with `|` or `-`, and a side with none is cut from a larger board.

use std::collections::BTreeMap;

use dicotic_base::{Error, Player, Result};

use super::{Record, Replay, passed_over};
use crate::Point;
use crate::board::Cell;
use crate::notation::Rows;

const HELP: &str = "write X for Black, O for White, . or , for an empty point, and 1 to 9 and 0 for moves";

struct Header {
    starter: Option<Player>,
    size: u16,
    first_move: usize,
}

impl Header {
    fn read(line: &str) -> Header {
        let flags = line.split(char::is_whitespace).next().unwrap_or("");
        let starter = Player::BOTH.into_iter().find(|player| flags.starts_with(player.pick('B', 'W')));
        let (size, first_move) =
            flags.trim_start_matches(['B', 'W', 'c']).split_once('m').unwrap_or((flags, ""));
        let size = size.trim_start_matches(['B', 'W', 'c']).parse::<u8>().unwrap_or(19);
        Header {
            starter,
            size: size.into(),
            first_move: first_move.parse::<u16>().unwrap_or(1).max(1).into(),
        }
    }
}

/// Other capitals and signs are stones or empty points that bear a mark, and small letters label empty points.
fn cell(letter: char) -> Option<Cell> {
    match letter {
        'X' | 'B' | '#' | 'Y' | 'Z' => Some(Cell::Mortal(Player::Left)),
        'O' | 'W' | '@' | 'Q' | 'P' => Some(Cell::Mortal(Player::Right)),
        '.' | ',' | 'C' | 'S' | 'T' | 'M' | '*' | 'a'..='z' | '0'..='9' => Some(Cell::Empty),
        '_' => Some(Cell::Off),
        _ => None,
    }
}

fn is_edge(letter: char) -> bool {
    matches!(letter, '|' | '-' | '+')
}

/// Whether each side is an edge of the board.
#[derive(Default)]
struct Edges {
    left: bool,
    right: bool,
    top: bool,
    bottom: bool,
}

/// The lines of the first diagram without their `$$`, each with its number.
fn lines<'a>(text: &'a str, notes: &mut Vec<String>) -> Vec<(usize, &'a str)> {
    let mut lines = Vec::new();
    let mut remarks = Vec::new();
    let mut has_ended = false;
    for (line, number) in text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()) {
        // Forums wrap a diagram in these tags.
        match line.trim_start_matches("[go]").trim_end_matches("[/go]").strip_prefix("$$") {
            Some(_) if has_ended => {
                notes.push(format!("only the first diagram is read, and not that from line {number}"));
                break;
            }
            Some(rest) => lines.push((number, rest)),
            None => {
                remarks.push(number);
                has_ended = !lines.is_empty();
            }
        }
    }
    notes.extend(passed_over(&remarks));
    lines
}

pub(super) fn read(text: &str, replay: &mut Replay) -> Result<Record> {
    let lines = lines(text, replay.notes);
    let is_row = |line: &str| {
        let is_plain = |c: char| is_edge(c) || matches!(c, '.' | ',' | 'X' | 'O');
        let is_point =
            |word: &str| word.len() == 1 && line.starts_with([' ', '|']) || word.chars().all(is_plain);
        line.contains(is_plain) && line.split_whitespace().all(is_point)
    };
    let has_header = !is_row(lines[0].1);
    let title = if has_header { lines[0].1 } else { "" };
    let header = Header::read(title);

    let mut rows = Rows::default();
    let mut edges = Edges::default();
    let mut letters = Vec::new();
    for &(number, line) in &lines[usize::from(has_header)..] {
        let in_line = |error: Error| error.within(format!("line {number}"));
        let line = line.trim();
        // Links and arrows are drawn over the board.
        if line.is_empty() || line.starts_with(['[', '{']) {
            continue;
        }
        let row = Vec::from_iter(
            line.trim_matches(|c| is_edge(c) || c == ' ').chars().filter(|c| !c.is_whitespace()),
        );
        if row.is_empty() {
            *(if rows.is_empty() { &mut edges.top } else { &mut edges.bottom }) = true;
            continue;
        } else if edges.bottom {
            return Err(in_line(Error::syntax("this row is below the edge of the board")));
        }
        edges.left |= line.starts_with(is_edge);
        edges.right |= line.ends_with(is_edge);
        let known = |(&letter, column): (&char, usize)| {
            cell(letter).ok_or_else(|| {
                Error::syntax(format!("unknown point {letter:?} in column {column}")).with_help(HELP)
            })
        };
        row.iter()
            .zip(1..)
            .map(known)
            .collect::<Result<Vec<_>>>()
            .and_then(|cells| rows.push(&cells))
            .map_err(in_line)?;
        letters.extend(row);
    }
    if !letters.iter().any(|&letter| cell(letter).and_then(Cell::owner).is_some()) && letters.contains(&'x') {
        return Err(Error::syntax("this diagram has no stones, since x and o only label empty points")
            .with_help(HELP));
    }

    let mut board = rows.into_board()?;
    let start =
        |near: bool, far: bool, length| if far && !near { header.size.saturating_sub(length) } else { 0 };
    board.corner = Point {
        column: start(edges.left, edges.right, board.columns),
        row: start(edges.bottom, edges.top, board.rows),
    };
    let is_whites = title.to_lowercase().contains("white to ");
    let mut record =
        Record { to_play: header.starter.or(is_whites.then_some(Player::Right)), ..Record::of(board) };
    record.cut_at(&edges);
    record.board = record.board.checked()?;
    let starter = header.starter.unwrap_or(Player::Left);
    let moves =
        numbered(Vec::from_iter(record.board.points().zip(letters)), title, header.first_move, replay.notes)?;
    if !moves.is_empty() {
        record.to_play = Some(starter);
    }
    for (number, point) in moves {
        let player =
            if (number - header.first_move).is_multiple_of(2) { starter } else { starter.opponent() };
        if replay.is_wanted(number) {
            record.play(player, Some(point)).map_err(|error| error.within(format!("move {number}")))?;
        }
        replay.made = number;
    }
    Ok(record)
}

/// The moves by number: those on the board, and those that the title gives in the form "4 at 1" or "4 at a".
fn numbered(
    letters: Vec<(Point, char)>,
    title: &str,
    first: usize,
    notes: &mut Vec<String>,
) -> Result<BTreeMap<usize, Point>> {
    let mut moves = BTreeMap::new();
    for &(point, letter) in &letters {
        let Some(number) = letter.to_digit(10).map(|digit| first + (digit as usize + 9) % 10) else {
            continue;
        };
        if let Some(other) = moves.insert(number, point) {
            return Err(Error::domain(format!("move {number} is at both {other} and {point}")));
        }
    }
    let words =
        Vec::from_iter(title.split(|c: char| !c.is_alphanumeric()).skip(1).filter(|word| !word.is_empty()));
    let number = |word: &str| {
        word.trim_start_matches(['B', 'W']).parse().ok().filter(|n| (first..first + 10).contains(n))
    };
    for phrase in words.windows(3).filter(|phrase| phrase[1] == "at") {
        let labelled =
            || letters.iter().find(|(_, letter)| phrase[2] == letter.to_string()).map(|&(point, _)| point);
        let point = number(phrase[2]).and_then(|earlier| moves.get(&earlier).copied()).or_else(labelled);
        if let Some((number, point)) = number(phrase[0]).zip(point) {
            moves.entry(number).or_insert(point);
        }
    }
    let last = moves.keys().copied().max().unwrap_or(0);
    let is_in_title =
        |n: usize| n == last + 1 && last > 0 && words.iter().any(|word| number(word) == Some(n));
    for missing in (first..=last + 1).filter(|&n| !moves.contains_key(&n) && (n < last || is_in_title(n))) {
        notes.push(format!("move {missing} is not on the diagram, so it is not played"));
    }
    Ok(moves)
}

impl Record {
    /// Notes the sides that are no edge. By convention a chain that runs off one is safe.
    fn cut_at(&mut self, edges: &Edges) {
        let board = &self.board;
        let is_cut = |point: &Point| {
            let (column, row) = (point.column - board.corner.column, point.row - board.corner.row);
            column == 0 && !edges.left
                || column + 1 == board.columns && !edges.right
                || row == 0 && !edges.bottom
                || row + 1 == board.rows && !edges.top
        };
        self.cut = board.points().filter(is_cut).collect();
        for &point in &self.cut {
            if let Cell::Mortal(_) = self.board.at(point) {
                self.board.make_safe(point);
            }
        }
    }
}

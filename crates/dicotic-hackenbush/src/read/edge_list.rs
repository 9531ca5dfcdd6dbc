//! Edge lists as people save them: a line for each edge, with two vertices and a colour.

use dicotic_base::{Budget, Error, Result};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{COMMENT_MARKS, lines, significant_lines, uncommented};
use crate::picture::Builder;
use crate::{Colour, Picture};

/// How far down a header may stand, under a title.
const HEADER_DEPTH: usize = 10;

pub(super) const FROM: [&str; 11] =
    ["from", "source", "src", "u", "start", "tail", "a", "v1", "vertex1", "node1", "parent"];
pub(super) const TO: [&str; 12] =
    ["to", "target", "dst", "dest", "v", "end", "head", "b", "v2", "vertex2", "node2", "child"];
pub(super) const COLOUR: [&str; 9] =
    ["colour", "color", "col", "c", "type", "kind", "player", "owner", "label"];

/// Splits at tabs, semicolons or commas if the line has any, and otherwise at spaces. Quotes protect a field.
fn fields(line: &str) -> SmallVec<[&str; 4]> {
    let unquoted = || {
        line.bytes().enumerate().scan(false, |quoted, (at, byte)| {
            *quoted ^= byte == b'"';
            Some((at, if *quoted { 0 } else { byte }))
        })
    };
    let separator =
        unquoted().map(|(_, byte)| byte).find(|byte| matches!(byte, b'\t' | b';' | b',')).unwrap_or(b' ');
    let (mut fields, mut start) = (SmallVec::<[&str; 4]>::new(), 0);
    for end in unquoted().filter(|&(_, byte)| byte == separator).map(|(at, _)| at).chain([line.len()]) {
        let field = line[std::mem::replace(&mut start, end + 1)..end].trim();
        if !field.is_empty() || matches!(separator, b';' | b',') {
            let bare = ['"', '\''].iter().find_map(|&quote| field.strip_prefix(quote)?.strip_suffix(quote));
            fields.push(bare.map_or(field, str::trim));
        }
    }
    fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
    fields
}

/// The columns of the two ends and of the colour, if `line` is a header.
pub(super) fn header(line: &str) -> Option<[usize; 3]> {
    let titles: Vec<String> =
        fields(line).iter().map(|title| title.to_lowercase().replace([' ', '_', '-'], "")).collect();
    if titles.len() < 3
        || titles[2].parse::<Colour>().is_ok() && titles.len() == 3 && titles[2] != "b"
        || titles.iter().any(|title| title == "0" || title == "ground")
    {
        return None;
    }
    let column = |words: &[&str]| words.iter().find_map(|word| titles.iter().position(|title| title == word));
    let colour = titles.iter().position(|title| title.contains("colo")).or_else(|| column(&COLOUR))?;
    let others: Vec<usize> = (0..titles.len()).filter(|&i| i != colour && !titles[i].is_empty()).collect();
    let (from, to) =
        column(&FROM).zip(column(&TO)).or_else(|| (others.len() == 2).then(|| (others[0], others[1])))?;
    Some([from, to, colour])
}

/// Whether the line is an edge in a list with no header.
pub(super) fn is_edge(line: &str) -> bool {
    matches!(fields(line)[..], [_, _, colour] if colour.parse::<Colour>().is_ok())
}

/// Where a row has its two ends and its colour, and whether it may have more.
#[derive(Clone, Copy)]
struct Columns {
    places: [usize; 3],
    has_header: bool,
}

impl Columns {
    fn edge(self, line: &str) -> Result<(&str, &str, Colour)> {
        let fields = fields(line);
        match self.places.map(|column| fields.get(column).copied().filter(|field| !field.is_empty())) {
            [Some(from), Some(to), Some(colour)] if self.has_header || fields.len() == 3 => {
                Ok((from, to, colour.parse()?))
            }
            _ => Err(Error::syntax("expected two vertices and a colour")
                .with_help("write a line such as 0 1 blue, or start with a header such as from,to,colour")),
        }
    }

    /// The vertices, such as `#1`, whose names begin as a comment does but stand where none could begin.
    fn marked_vertices(self, text: &str) -> FxHashSet<&str> {
        let has_mark = |line: &&str| COMMENT_MARKS.iter().any(|mark| line.contains(mark));
        let mut marked = FxHashSet::default();
        for line in lines(text).map(|(_, line)| line).filter(has_mark) {
            let Ok((from, to, _)) = self.edge(uncommented(line)).or_else(|_| self.edge(line)) else {
                continue;
            };
            let is_marked = |name: &&str| uncommented(name).is_empty() && name.as_ptr() != line.as_ptr();
            marked.extend([from, to].into_iter().filter(is_marked));
        }
        marked
    }
}

pub(super) fn read(text: &str, notes: &mut Vec<String>, budget: &Budget) -> Result<Picture> {
    // Whatever stands above a header is a title, unless it is an edge.
    let mut opening = significant_lines(text).take(HEADER_DEPTH).take_while(|(_, line)| !is_edge(line));
    let header = opening.find_map(|(number, line)| Some((number, header(line)?, line)));
    let (first, places) = header.map_or((0, [0, 1, 2]), |(number, places, _)| (number, places));
    let columns = Columns { places, has_header: header.is_some() };
    let marked = columns.marked_vertices(text);

    let (mut builder, mut numbers, mut doubtful) = (Builder::new(budget), Vec::new(), Vec::new());
    for (number, line) in lines(text).skip(first) {
        let content = uncommented(line);
        let edge = if content.is_empty() {
            match columns.edge(line) {
                Ok((from, to, colour)) if marked.contains(from) || marked.contains(to) => {
                    Ok((from, to, colour))
                }
                // With a space after its mark, a line is plainly a comment.
                Ok(_) if !line.trim_start_matches(['#', '/', '%']).starts_with(' ') => {
                    doubtful.push(number);
                    continue;
                }
                _ => continue,
            }
        } else {
            match columns.edge(content).or_else(|fault| columns.edge(line).map_err(|_| fault)) {
                Err(_) if fields(content).is_empty() || content.starts_with("sep=") => continue,
                _ if header.is_some_and(|header| header.2 == content) => continue,
                edge => edge,
            }
        };
        let (from, to, colour) = edge.map_err(|error| error.within(format!("line {number}")))?;
        builder.add(from.into(), to.into(), colour)?;
        numbers.push(number);
    }
    if let [first, others @ ..] = &doubtful[..] {
        let more = if others.is_empty() { String::new() } else { format!(", like {} more,", others.len()) };
        notes.push(format!(
            "line {first}{more} is read as a comment; if it is an edge, put its first field in double quotes"
        ));
    }
    if numbers.is_empty() && header.is_some() {
        return Err(Error::syntax("this edge list has a header but no edges"));
    }
    builder.finish(|index| format!("line {}", numbers[index]))
}

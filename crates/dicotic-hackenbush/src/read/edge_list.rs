//! Edge lists as people save them: a line for each edge, with two vertices and a colour.

use dicotic_base::{Error, Result};
use smallvec::SmallVec;

use super::significant_lines;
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

pub(super) fn read(text: &str) -> Result<Picture> {
    let lines = significant_lines(text).filter(|(_, line)| !line.starts_with("sep="));
    // Whatever stands above a header is a title, unless it is an edge.
    let is_edge = |line: &str| matches!(fields(line)[..], [_, _, colour] if colour.parse::<Colour>().is_ok());
    let mut opening = lines.clone().take(HEADER_DEPTH).take_while(|(_, line)| !is_edge(line));
    let header = opening.find_map(|(number, line)| Some((number, header(line)?, line)));
    let (first, [from, to, colour]) = header.map_or((0, [0, 1, 2]), |(number, columns, _)| (number, columns));

    let (mut builder, mut numbers) = (Builder::new(), Vec::new());
    for (number, line) in
        lines.filter(|&(number, line)| number > first && header.is_none_or(|header| header.2 != line))
    {
        let fields = fields(line);
        let field = |column: usize| fields.get(column).copied().filter(|field| !field.is_empty());
        let added = match (field(from), field(to), field(colour)) {
            _ if fields.is_empty() => continue,
            (Some(from), Some(to), Some(colour)) if header.is_some() || fields.len() == 3 => {
                colour.parse().and_then(|colour| builder.add(from.into(), to.into(), colour))
            }
            _ => Err(Error::syntax("expected two vertices and a colour")
                .with_help("write a line such as 0 1 blue, or start with a header such as from,to,colour")),
        };
        added.map_err(|error| error.within(format!("line {number}")))?;
        numbers.push(number);
    }
    if numbers.is_empty() {
        return Err(Error::syntax("this edge list has a header but no edges"));
    }
    builder.finish(|index| format!("line {}", numbers[index]))
}

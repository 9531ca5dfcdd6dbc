//! Pictures from text, in whichever of the formats it is.

mod edge_list;
mod json;
mod path;

use std::str::FromStr;

use dicotic_base::{Budget, Error, ErrorKind, Result};

use crate::Picture;

/// What makes a whole line a comment.
const COMMENT_MARKS: [&str; 4] = ["#", "//", "%", "```"];

/// Each line with its number, and without the space around it.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.split(ending).map(str::trim))
}

/// What stands before the line's comment. A `#` inside a word or a quoted name is part of it.
fn uncommented(line: &str) -> &str {
    if COMMENT_MARKS.iter().any(|mark| line.starts_with(mark)) {
        return "";
    }
    let starts_comment = |&(at, _): &(usize, &str)| {
        line[..at].ends_with(char::is_whitespace) && line[..at].matches('"').count().is_multiple_of(2)
    };
    line.match_indices('#').find(starts_comment).map_or(line, |(at, _)| line[..at].trim_end())
}

/// The lines that are neither blank nor comments, each with its number and without a comment at its end.
fn significant_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    lines(text).map(|(number, line)| (number, uncommented(line))).filter(|(_, line)| !line.is_empty())
}

/// Whether text that is no path string was meant as an edge list.
fn is_edge_list(text: &str) -> bool {
    let has_fields = |(_, line): (usize, &str)| {
        !line.contains(":{") && (line.contains([' ', '\t', ',']) || line.contains(';') && !line.contains('('))
    };
    let is_lone_path = significant_lines(text).nth(1).is_none()
        && !text.contains(|c: char| c.is_ascii_digit())
        && !text.to_lowercase().contains("ground");
    let has_header = || significant_lines(text).any(|(_, line)| edge_list::header(line).is_some());
    (!is_lone_path || has_header())
        && (significant_lines(text).any(has_fields) || lines(text).any(|(_, line)| edge_list::is_edge(line)))
}

impl Picture {
    /// Reads a stalk such as `LRE`, a path string such as `e(l;r)`, an edge list, or JSON. Where the text
    /// could mean something else, the reading that was taken is added to `notes`.
    pub fn read(text: &str, notes: &mut Vec<String>, budget: &Budget) -> Result<Picture> {
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_start().starts_with(['[', '{']) {
            return json::read(text, budget);
        } else if significant_lines(text).next().is_none() {
            return edge_list::read(text, notes, budget);
        }
        // An edge list names the ground, so it is never also a path string.
        match path::read(text, notes, budget) {
            Err(error) if error.kind() == ErrorKind::Syntax && is_edge_list(text) => {
                edge_list::read(text, notes, budget)
            }
            picture => picture,
        }
    }
}

/// Reads what [`Picture::read`] does.
impl FromStr for Picture {
    type Err = Error;

    fn from_str(text: &str) -> Result<Picture> {
        Picture::read(text, &mut Vec::new(), &Budget::new())
    }
}

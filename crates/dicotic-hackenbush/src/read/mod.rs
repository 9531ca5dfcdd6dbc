//! Pictures from text, in whichever of the formats it is.

mod edge_list;
mod json;
mod path;

use std::str::FromStr;

use dicotic_base::{Error, Result};

use crate::Picture;

/// The lines that are neither blank nor comments, each with its number and without a comment at its end.
fn significant_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.split(ending)).filter_map(|(number, line)| {
        // A `#` inside a word or a quoted name is part of it.
        let starts_comment = |&(at, _): &(usize, &str)| {
            line[..at].chars().next_back().is_none_or(char::is_whitespace)
                && line[..at].matches('"').count() % 2 == 0
        };
        let line = line.match_indices('#').find(starts_comment).map_or(line, |(at, _)| &line[..at]).trim();
        (!line.is_empty() && !["//", "%", "```"].iter().any(|mark| line.starts_with(mark)))
            .then_some((number, line))
    })
}

/// Reads a stalk such as `LRE`, a path string such as `e(l;r)`, an edge list, or JSON.
impl FromStr for Picture {
    type Err = Error;

    fn from_str(text: &str) -> Result<Picture> {
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_start().starts_with(['[', '{']) {
            return json::read(text);
        }
        // An edge list names the ground, so it is never also a path string.
        path::read(text).or_else(|error| {
            let is_edge = |(_, line): (usize, &str)| {
                !line.contains(":{")
                    && (line.contains([' ', '\t', ',']) || line.contains(';') && !line.contains('('))
            };
            let is_lone_path = significant_lines(text).nth(1).is_none()
                && !text.contains(|c: char| c.is_ascii_digit())
                && !text.to_lowercase().contains("ground");
            let is_lone_header = significant_lines(text).any(|(_, line)| edge_list::header(line).is_some());
            if (!is_lone_path || is_lone_header) && significant_lines(text).any(is_edge) {
                edge_list::read(text)
            } else {
                Err(error)
            }
        })
    }
}

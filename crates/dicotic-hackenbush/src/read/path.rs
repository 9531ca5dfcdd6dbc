//! CGSuite's path strings, of which a stalk is the simplest.
//!
//! Each letter is an edge onwards from the current vertex. `(a;b)` branches, and ends where it
//! began. `:X` or `:{name}` names the current vertex, and vertices of one name are one vertex.

use std::collections::HashMap;

use dicotic_base::{Budget, Error, Result};
use petgraph::unionfind::UnionFind;

use super::significant_lines;
use crate::{Colour, Picture, Vertex};

pub(super) fn read(text: &str, notes: &mut Vec<String>, budget: &Budget) -> Result<Picture> {
    let mut has_gap = false;
    let (mut edges, mut forks, mut current) = (Vec::<(usize, usize, Colour)>::new(), Vec::new(), 0);
    let (mut named, mut merges) = (HashMap::from([("ground".to_owned(), 0)]), Vec::new());
    for (i, (number, line)) in significant_lines(text).enumerate() {
        let fault = |cause: &str, at: usize| {
            let line = if i > 0 { format!(" of line {number}") } else { String::new() };
            Error::syntax(format!("{cause}, at character {}{line} of the path", at + 1))
        };
        if i > 0 && current != 0 && forks.is_empty() && !line.starts_with(';') {
            return Err(fault("a new line could go on up the stalk or start another", 0)
                .with_help("join the lines, or put ; between them"));
        }
        let mut chars = line.chars().enumerate();
        // The spaces since the last edge, if nothing else has come.
        let mut spaces = None;
        while let Some((at, c)) = chars.next() {
            budget.check()?;
            let since_edge = spaces.take();
            match c {
                '(' => forks.push((current, at)),
                ';' => current = forks.last().map_or(0, |fork| fork.0),
                ')' => current = forks.pop().ok_or_else(|| fault("this parenthesis closes nothing", at))?.0,
                ':' => {
                    let name = match chars.next() {
                        Some((_, '{')) if chars.clone().any(|(_, c)| c == '}') => {
                            chars.by_ref().map(|(_, c)| c).take_while(|&c| c != '}').collect()
                        }
                        Some((_, c)) if c.is_alphanumeric() => c.to_string(),
                        _ => return Err(fault("a colon needs a letter or a {name} after it", at)),
                    };
                    merges.push((*named.entry(name).or_insert(current), current));
                }
                _ if c.is_whitespace() => spaces = since_edge.map(|count| count + 1),
                _ => {
                    let colour = Colour::from_initial(c).ok_or_else(|| {
                        fault(&format!("unknown colour {c:?}"), at)
                            .with_help("write l or b for blue, r for red, and e or g for green")
                    })?;
                    edges.push((current, edges.len() + 1, colour));
                    current = edges.len();
                    has_gap |= since_edge > Some(0);
                    spaces = Some(0);
                }
            }
        }
    }
    if let Some((_, at)) = forks.pop() {
        return Err(Error::syntax(format!(
            "the parenthesis at character {} of the path is never closed",
            at + 1
        )));
    }
    if has_gap {
        notes.push(
            "a space between edges is ignored, so the path goes on upwards; write ; to start another"
                .to_owned(),
        );
    }
    budget.reserve(32 * edges.len() as u64)?;
    let mut same = UnionFind::new(edges.len() + 1);
    merges.into_iter().for_each(|(a, b)| _ = same.union(a, b));
    // Each vertex is called by the first edge that reaches it, unless it is the ground.
    let mut first = vec![None; edges.len() + 1];
    let mut vertex = |index: usize| Vertex::Number(*first[same.find_mut(index)].get_or_insert(index as u64));
    Picture::build(edges.into_iter().map(|(from, to, colour)| (vertex(from), vertex(to), colour)), budget)
}

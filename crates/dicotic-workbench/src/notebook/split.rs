//! A script, cut into the lines of a notebook.

use dicotic_base::{Budget, Result};
use dicotic_notation::{is_blank, is_unfinished, parse_script};

/// A bracket that is still open after so many lines is taken for a slip.
const LONGEST_STATEMENT: usize = 300;

/// The pieces of a script that `dicotic run` would take as statements, each with the comments above it. Statements
/// that share a line stay together. Only empty lines between the pieces are dropped.
pub(crate) fn split(text: &str, budget: &Budget) -> Result<Vec<String>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let script = parse_script(&text, budget);
    let statements = script.as_ref().map(|script| script.expr.children()).unwrap_or_default();
    let is_within_statement = |at: usize| {
        let next = statements.partition_point(|statement| statement.span.end <= at);
        statements.get(next).is_some_and(|statement| statement.span.start < at)
    };
    let ends = text.match_indices('\n').map(|(at, _)| at).chain([text.len()]);
    let ends = Vec::from_iter(ends.filter(|&at| !is_within_statement(at)));

    let mut pieces = Vec::new();
    let mut start = 0;
    for (place, &end) in ends.iter().enumerate() {
        budget.poll()?;
        if end <= start || is_blank(&text[start..end]) && end < text.len() {
            continue;
        }
        let mut later = ends[place..].iter().copied().take(LONGEST_STATEMENT);
        let end = later.find(|&end| !is_unfinished(&text[start..end])).unwrap_or(end);
        pieces.push(text[start..end].trim().to_owned());
        start = end;
    }
    pieces.retain(|piece| !piece.is_empty());
    Ok(pieces)
}

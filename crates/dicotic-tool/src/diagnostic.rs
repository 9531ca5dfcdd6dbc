//! Notes and errors on standard error, with the place in the input marked.

use std::io::{self, IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use dicotic_base::{Error, Span};
use dicotic_notation::Note;

/// The bytes of a long input that are shown on each side of the place.
const CONTEXT: usize = 40;

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn say(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

pub(crate) fn note(origin: Option<&str>, note: &Note) {
    say(&format!("note: {}{}\n", prefix(origin), note.message));
}

pub(crate) fn error(origin: Option<&str>, input: &str, error: &Error) {
    let mut report = Group::with_title(Level::ERROR.primary_title(format!("{}{error}", prefix(origin))));
    if !input.is_empty() {
        let (excerpt, span) = excerpt(input, error.span().unwrap_or(0..input.len()));
        report = report.element(Snippet::source(excerpt).annotation(AnnotationKind::Primary.span(span)));
    }
    if let Some(help) = error.help() {
        report = report.element(Level::HELP.message(help));
    }
    let coloured = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    // The excerpt is short already, so the renderer is given room for all of it.
    say(&(renderer.term_width(8 * CONTEXT).render(&[report]) + "\n"));
}

fn prefix(origin: Option<&str>) -> String {
    origin.map_or_else(String::new, |origin| format!("{origin}: "))
}

/// The part of `input` around the start of `span`, and where `span` lies in that part.
fn excerpt(input: &str, span: Span) -> (String, Span) {
    let start = input.floor_char_boundary(span.start);
    let end = input.ceil_char_boundary(span.end.clamp(start, start + 2 * CONTEXT));
    let (from, to) =
        (input.floor_char_boundary(start.saturating_sub(CONTEXT)), input.ceil_char_boundary(end + CONTEXT));
    let (before, after) = (if from > 0 { "…" } else { "" }, if to < input.len() { "…" } else { " " });
    let shown = input[from..to].replace(|c: char| c.is_ascii_control(), " ");
    let offset = before.len() + start - from;
    (format!("{before}{shown}{after}"), offset..offset + (end - start).max(usize::from(start == input.len())))
}

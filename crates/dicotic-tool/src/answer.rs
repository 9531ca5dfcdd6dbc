//! One question's context, and its answer.

use std::io::Write;
use std::sync::Arc;

use dicotic_base::{Budget, Result};
use dicotic_draw::{Drawing, Look};
use dicotic_notation::{Expr, Note, Style};
use serde_json::{Value, json};

use crate::Sheet;
use crate::console::written;
use crate::flags::Format;

/// What the code that answers one question needs to know, and the notes that it leaves.
#[derive(Debug)]
pub struct Job {
    pub(crate) format: Format,
    pub(crate) look: Look,
    /// The limits on this question.
    pub budget: Arc<Budget>,
    /// How to write values.
    pub style: Style,
    /// Whether the answer goes out as JSON, so that its further fields are wanted.
    pub json: bool,
    /// Notes for the user. They are shown even if the question fails.
    pub notes: Vec<Note>,
}

impl Job {
    /// Whether the format is one in which a command that can draw should.
    pub fn wants_drawing(&self) -> bool {
        matches!(self.format, Format::Svg | Format::Tikz | Format::Latex)
    }

    /// Whether the format is one that only a drawing can have.
    pub fn wants_picture(&self) -> bool {
        matches!(self.format, Format::Svg | Format::Tikz)
    }

    /// The answer that is this drawing: TikZ if the format is that or LaTeX, and otherwise SVG.
    pub fn drawing(&self, drawing: &Drawing) -> Answer {
        match self.format {
            Format::Tikz | Format::Latex => Answer::new("tikz", drawing.to_tikz_with(self.look)),
            _ => Answer::new("svg", drawing.to_svg_with(self.look)),
        }
    }

    /// Rows of cells, as aligned text or as a LaTeX table.
    pub fn table(&self, rows: &[Vec<String>]) -> String {
        let columns = rows.first().map_or(0, Vec::len);
        if self.style == Style::Latex {
            let rows: String = rows.iter().map(|row| format!("  {} \\\\\n", row.join(" & "))).collect();
            return format!("\\begin{{tabular}}{{{}}}\n{rows}\\end{{tabular}}", "l".repeat(columns));
        }
        // The last column may be very long, and needs no padding.
        let width = |column: usize| {
            rows.iter().map(|row| row[column].chars().count().min(200)).max().filter(|_| column + 1 < columns)
        };
        let widths: Vec<usize> = (0..columns).map(|column| width(column).unwrap_or(0)).collect();
        let line = |row: &Vec<String>| {
            row.iter()
                .zip(&widths)
                .map(|(cell, &width)| format!("{cell:<width$}"))
                .collect::<Vec<_>>()
                .join("  ")
        };
        rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    /// The answer that is a table, whose first row holds the headings.
    pub fn headed_table(&self, kind: &'static str, rows: &[Vec<String>]) -> Result<Answer> {
        match (self.format, rows) {
            (Format::Markdown | Format::Csv, [headings, body @ ..]) => {
                self.stream_table(headings, body.iter().cloned())
            }
            _ => Ok(Answer::new(kind, self.table(rows))),
        }
    }

    /// The answer that is a table of facts, each a name and a value. Only Markdown and CSV have headings.
    pub fn facts(&self, kind: &'static str, rows: &[Vec<String>]) -> Result<Answer> {
        match self.format {
            Format::Markdown | Format::Csv => self.stream_table(&["fact", "value"], rows.iter().cloned()),
            _ => Ok(Answer::new(kind, self.table(rows))),
        }
    }

    /// Whether the format is one in which a list of answers is a table.
    pub fn wants_table(&self) -> bool {
        matches!(self.format, Format::Latex | Format::Markdown | Format::Csv)
    }

    /// Prints a table as its rows come, and gives the empty answer that stands for it. In LaTeX each cell
    /// is a formula.
    pub fn stream_table(
        &self,
        headings: &[impl ToString],
        rows: impl Iterator<Item = Vec<String>>,
    ) -> Result<Answer> {
        let mut sheet = Sheet::new(self.format, headings.iter().map(ToString::to_string).collect())?;
        let (head, foot) = (sheet.head(), sheet.foot(&[]));
        let lines = rows.map(|cells| sheet.row(&cells));
        self.stream(head.into_iter().chain(lines).chain(foot).map(Answer::verbatim))
    }

    /// The answer that is a sequence of numbers from index 0. For JSON its text is their list. In any
    /// other format it is printed now, as a table under `headings`.
    pub fn sequence(&self, headings: [&str; 2], terms: impl Iterator<Item: ToString>) -> Result<Answer> {
        let terms = terms.map(|term| term.to_string());
        if self.json {
            let terms =
                terms.map(|term| self.budget.check().map(|()| term + ",")).collect::<Result<String, _>>()?;
            return Ok(Answer::new("sequence", format!("[{}]", terms.trim_end_matches(','))));
        }
        self.stream_table(&headings, terms.enumerate().map(|(i, term)| vec![i.to_string(), term]))
    }

    /// Prints answers as they come, one a line, and gives the empty answer that stands for them.
    pub fn stream(&self, answers: impl Iterator<Item = Answer>) -> Result<Answer> {
        let mut out = std::io::BufWriter::new(std::io::stdout().lock());
        for Answer(answer) in answers {
            self.budget.check()?;
            let line = if self.json && !answer.is_verbatim() {
                answer.into_json(json!({})).to_string()
            } else {
                answer.text().to_owned()
            };
            written(writeln!(out, "{line}"), 0);
        }
        written(out.flush(), 0);
        Ok(Answer::verbatim(""))
    }

    /// Parses an expression, and keeps its notes.
    pub fn parse(&mut self, text: &str) -> Result<Expr> {
        let parsed = dicotic_notation::parse_within(text, &self.budget)?;
        self.notes.extend(parsed.notes);
        Ok(parsed.expr)
    }
}

/// An answer: its text, and for JSON its kind and any further fields.
#[derive(Debug)]
pub struct Answer(pub(crate) dicotic_base::Answer);

impl Answer {
    /// An answer whose `kind` is a plain word such as `game`.
    pub fn new(kind: &'static str, text: impl Into<String>) -> Answer {
        Answer(dicotic_base::Answer::new(kind, text))
    }

    /// Text that is printed as it is in every format, such as the content of a file.
    pub fn verbatim(text: impl Into<String>) -> Answer {
        Answer(dicotic_base::Answer::verbatim(text))
    }

    /// Adds a field to the JSON object.
    #[must_use]
    pub fn with(self, name: &str, value: impl Into<Value>) -> Answer {
        Answer(self.0.with(name, value))
    }
}

impl From<dicotic_base::Answer> for Answer {
    fn from(answer: dicotic_base::Answer) -> Answer {
        Answer(answer)
    }
}

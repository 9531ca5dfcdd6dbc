//! A table that is written a row at a time.

use dicotic_base::{Error, Result, latex};

use crate::flags::Format;

/// A column of text widens as its cells come, up to this.
const WIDEST: usize = 40;

/// Turns rows of cells into lines of one format.
#[derive(Debug)]
pub struct Sheet {
    format: Format,
    headings: Vec<String>,
    widths: Vec<usize>,
}

/// A spreadsheet runs a cell that starts like a formula, so such a cell gets an apostrophe.
fn csv_field(cell: &str) -> String {
    let is_formula = cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err();
    let field = format!("{}{}", if is_formula { "'" } else { "" }, cell.replace('"', "\"\""));
    if field.contains([',', '"', '\n', '\r']) { format!("\"{field}\"") } else { field }
}

fn code_span(cell: &str) -> String {
    let fence = "`".repeat(1 + cell.split(|c| c != '`').map(str::len).max().unwrap_or(0));
    let pad = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{pad}{}{pad}{fence}", cell.replace('|', r"\|").replace(['\n', '\r'], " "))
}

fn is_integer(cell: &str) -> bool {
    let digits = cell.strip_prefix('-').unwrap_or(cell);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

impl Sheet {
    pub(crate) fn new(format: Format, headings: Vec<String>) -> Result<Sheet> {
        match format {
            Format::Svg | Format::Tikz => Err(Error::domain("this command does not draw")),
            Format::BFile if headings.len() != 2 => {
                Err(Error::domain("a b-file has one index and one value"))
            }
            _ => Ok(Sheet {
                format,
                widths: headings.iter().map(|heading| heading.chars().count().max(3)).collect(),
                headings,
            }),
        }
    }

    /// Widens the columns of text for a row. Rows that are known beforehand can so align with the head.
    pub fn fit(&mut self, cells: &[String]) {
        cells
            .iter()
            .zip(&mut self.widths)
            .for_each(|(cell, width)| *width = cell.chars().count().min(WIDEST).max(*width));
    }

    /// The lines before the first row, if any.
    pub fn head(&mut self) -> Option<String> {
        let headings = self.headings.clone();
        match self.format {
            Format::Json | Format::BFile => None,
            Format::Markdown => Some(format!("{}\n|{}", self.row(&headings), "---|".repeat(headings.len()))),
            Format::Latex => {
                let cells: Vec<String> = headings.iter().map(|heading| latex::typewriter(heading)).collect();
                Some(format!(
                    "\\begin{{tabular}}{{{}}}\n{} \\\\ \\hline",
                    "l".repeat(cells.len()),
                    cells.join(" & ")
                ))
            }
            _ => Some(self.row(&headings)),
        }
    }

    /// Fails if the table must end before this row: a b-file holds only integers, and has no gaps.
    pub fn admit(&self, cells: &[String]) -> Result<()> {
        if self.format == Format::BFile && !is_integer(&cells[1]) {
            let cause = format!("the b-file ends here, since its term {} is not an integer", cells[0]);
            return Err(Error::domain(cause).with_help("a b-file may have no gaps; csv takes any value"));
        }
        Ok(())
    }

    /// One row, whose cells are in the style of the format. In a b-file, a row whose value is no
    /// integer becomes a comment.
    pub fn row(&mut self, cells: &[String]) -> String {
        let each = |write: fn(&str) -> String, between: &str| {
            cells.iter().map(|cell| write(cell)).collect::<Vec<_>>().join(between)
        };
        match self.format {
            Format::Json => {
                serde_json::json!({ "kind": "row", "columns": self.headings, "cells": cells }).to_string()
            }
            Format::Csv => each(csv_field, ","),
            Format::Markdown => format!("| {} |", each(code_span, " | ")),
            Format::Latex => each(|cell| format!("${cell}$"), " & ") + r" \\",
            Format::BFile if is_integer(&cells[1]) => cells.join(" "),
            Format::BFile => format!("# {}", cells.join(" ")),
            _ => {
                self.fit(cells);
                let padded = cells.iter().zip(&self.widths).map(|(cell, &width)| format!("{cell:<width$}  "));
                padded.collect::<String>().trim_end().to_owned()
            }
        }
    }

    /// The lines after the last row, if any: the end of the table, and then `remarks` in a form that the format allows.
    /// CSV allows none.
    pub fn foot(&self, remarks: &[String]) -> Option<String> {
        let remark = |text: &String| match self.format {
            Format::Json => Some(serde_json::json!({ "kind": "remark", "text": text }).to_string()),
            Format::Csv => None,
            Format::BFile => Some(format!("# {text}")),
            Format::Latex => Some(format!("% {text}")),
            Format::Markdown => Some(format!("\n{}", code_span(text))),
            _ => Some(text.clone()),
        };
        let one_line = remarks.iter().map(|text| text.replace(['\n', '\r'], " ")).collect::<Vec<_>>();
        let lines: Vec<String> = (self.format == Format::Latex)
            .then(|| r"\end{tabular}".to_owned())
            .into_iter()
            .chain(one_line.iter().filter_map(remark))
            .collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        assert_eq!(
            ["-3", "+-1", "=A1,\"b\"", "1/2"].map(csv_field),
            ["-3", "'+-1", "\"'=A1,\"\"b\"\"\"", "1/2"]
        );
        assert_eq!(code_span("{0|`<b>`}"), r"`` {0\|`<b>`} ``");
    }
}

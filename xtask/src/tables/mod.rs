//! The reference tables. Each entry comes from the general engine or from a definition, never from
//! the rule that its table illustrates, and each statement is checked against the entries.

mod corridors;
mod gap_bounds;
mod gardens;
pub(crate) mod ledger;
mod numbers;
mod ordinal_sums;
mod semigroups;
mod uptimals;
mod winners;

use anyhow::{Result, ensure};
use dicotic_base::Budget;
use serde::Serialize;

use crate::generated::{row, settle};

type Compute = fn(&Budget) -> Result<Vec<Section>>;

/// Each table's file name, title and computation.
const TABLES: [(&str, &str, Compute); 15] = [
    ("uptimals", "Uptimal chains", uptimals::sections),
    ("gardens", "Two-ahead gardens", gardens::sections),
    ("gap-bounds", "Gap bounds in Sylver Coinage", gap_bounds::sections),
    ("ordinal-sums", "Ordinal sums", ordinal_sums::sections),
    ("stalks", "Stalks as numerals", ordinal_sums::stalks),
    ("nim-arithmetic", "Nim addition and multiplication", numbers::nim_arithmetic),
    ("contorted", "Contorted Fractions", numbers::contorted),
    ("hydra", "Hydra fights", numbers::hydra),
    ("domineering", "Who wins Domineering", winners::domineering),
    ("clobber", "Who wins chequered Clobber", winners::clobber),
    ("cram", "Nimbers of Cram", winners::cram),
    ("hot-domineering", "The hottest positions of Domineering that were found", winners::hottest),
    ("corridors", "Corridors in Go", corridors::sections),
    ("frobenius", "Numerical semigroups by Frobenius number", semigroups::by_frobenius),
    ("sylver-frontier", "The frontier of Sylver Coinage", semigroups::frontier),
];

#[derive(Serialize)]
struct Section {
    statement: &'static str,
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
}

/// Cells from values of different types.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { vec![$($value.to_string()),*] };
}
use cells;

impl Section {
    fn new(statement: &'static str, columns: Vec<String>) -> Section {
        Section { statement, columns, rows: Vec::new() }
    }

    /// Adds a row, and fails unless the statement `holds` for it.
    fn push(&mut self, holds: bool, cells: Vec<String>) -> Result<()> {
        ensure!(holds, "the row {cells:?} contradicts: {}", self.statement);
        self.rows.push(cells);
        Ok(())
    }

    fn to_markdown(&self) -> String {
        let rows: String =
            self.rows.iter().map(|cells| row(cells.iter().map(|cell| format!("`{cell}`")))).collect();
        format!(
            "\n{}\n\n{}{}{rows}",
            self.statement,
            row(&self.columns),
            row(self.columns.iter().map(|_| "---"))
        )
    }
}

pub(crate) fn run(only: Option<&str>, check: bool) -> Result<()> {
    let names = TABLES.map(|table| table.0);
    ensure!(only.is_none_or(|name| names.contains(&name)), "the tables are {}", names.join(", "));
    let write = |file: &str, text: &str| settle(&format!("docs/tables/{file}"), text, check, "tables");
    let mut index = "# Reference tables\n\n`cargo xtask tables` computes these, and fails if a statement does not hold.\nLarge boards, hunts, long counts and the frontier are read from `xtask/ledger.jsonl`, where `xtask record` has put each with its settings and its time.\n\n".to_owned();
    for (name, title, compute) in TABLES {
        index += &format!("- [{title}]({name}.md) ([JSON]({name}.json))\n");
        if only.is_none_or(|only| only == name) {
            let sections = compute(&Budget::new())?;
            write(
                &format!("{name}.md"),
                &format!("# {title}\n{}", sections.iter().map(Section::to_markdown).collect::<String>()),
            )?;
            let json = serde_json::json!({ "format": "dicotic-table", "version": 1, "title": title, "sections": sections });
            write(&format!("{name}.json"), &(json.to_string().replace(r#""],[""#, "\"],\n[\"") + "\n"))?;
        }
    }
    write("README.md", &index)
}

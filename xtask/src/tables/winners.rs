//! Who wins rectangles of Domineering, Clobber and Cram, and the hottest positions of Domineering that were found.
//!
//! Small boards are solved now, twice. Large ones come from the [ledger].

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use dicotic_base::Budget;
use dicotic_lang::{Prover, Shortcut};

use super::ledger::{self, Family, Record, Work};
use super::{Section, cells};

type Size = (usize, usize);

/// One run's answer, and what it went without. That is `None` for a run of just now.
type Run = (String, Option<Vec<String>>);

impl Family {
    fn is_quick(self, (rows, columns): Size) -> bool {
        let (squares, longest) = match self {
            Family::Domineering => (42, 14),
            Family::Clobber => (20, 10),
            Family::Cram => (25, 12),
        };
        rows * columns <= squares && columns <= longest
    }

    /// Whether the board lies beyond the published results that we know of.
    fn is_new(self, (rows, columns): Size) -> bool {
        let longest_known: &[usize] = match self {
            Family::Domineering => return false,
            Family::Clobber => &[100, 17, 10, 7, 6],
            Family::Cram => &[usize::MAX, usize::MAX, 20, 15, 12, 9, 9],
        };
        longest_known.get(rows - 1).is_none_or(|&longest| columns > longest)
    }

    fn runs(self, budget: &Budget) -> Result<BTreeMap<Size, Vec<Run>>> {
        let mut runs = BTreeMap::<Size, Vec<Run>>::new();
        let provers = [Prover::new(), Prover::without(&[Shortcut::Bounds, Shortcut::Turns])];
        let sizes = (2..=6).flat_map(|rows| (rows..=14).map(move |columns| (rows, columns)));
        for size in sizes.filter(|&size| self.is_quick(size)) {
            // With no static test, Domineering is quick only on smaller boards.
            let is_confirmed = self != Family::Domineering || size.0 * size.1 <= 30;
            for prover in &provers[..1 + usize::from(is_confirmed)] {
                runs.entry(size).or_default().push((self.solve(size.0, size.1, prover, budget)?, None));
            }
        }
        for Record { work, found, .. } in ledger::records()? {
            if let Work::Board { family, rows, columns, without } = work
                && family == self
            {
                runs.entry((rows, columns)).or_default().push((found.concat(), Some(without)));
            }
        }
        Ok(runs)
    }

    fn section(self, statement: &'static str, heading: &str, budget: &Budget) -> Result<Section> {
        let mut section = Section::new(statement, cells!["rows", "columns", heading, "runs", "status"]);
        for (size, runs) in self.runs(budget)? {
            let (answer, settings) = &runs[0];
            let is_new = self.is_new(size);
            let has_other_settings = runs.iter().any(|(_, other)| other != settings);
            ensure!(has_other_settings || !is_new, "{size:?} is new, so record it again with other settings");
            let status = if is_new { "new" } else { "known" };
            let agree = runs.iter().all(|(other, _)| other == answer);
            section.push(agree, cells![size.0, size.1, answer, runs.len(), status])?;
        }
        Ok(section)
    }
}

pub(super) fn domineering(budget: &Budget) -> Result<Vec<Section>> {
    let statement = "Who wins an empty board, on which Left plays vertically. Turning the board exchanges L and R. \
                     All the runs for a board agree.";
    Ok(vec![Family::Domineering.section(statement, "outcome", budget)?])
}

pub(super) fn clobber(budget: &Budget) -> Result<Vec<Section>> {
    let statement = "Who wins a chequered board with one of Left's stones in the first corner. A board is new if we \
                     know of no published answer, and then it was solved again with other settings. All the runs \
                     for a board agree.";
    Ok(vec![Family::Clobber.section(statement, "outcome", budget)?])
}

pub(super) fn cram(budget: &Budget) -> Result<Vec<Section>> {
    let statement = "The nimber of an empty board. All the runs for a board agree.";
    Ok(vec![Family::Cram.section(statement, "nimber", budget)?])
}

pub(super) fn hottest(budget: &Budget) -> Result<Vec<Section>> {
    let mut hottest = BTreeMap::new();
    for Record { work, found, .. } in ledger::records()? {
        let Work::Hunt { seed, steps } = work else { continue };
        for board in found {
            let temperature =
                ledger::position(&format!("domineering({board:?})"), budget)?.temperature(budget)?;
            let squares = board.matches('.').count();
            if hottest.get(&squares).is_none_or(|(record, _)| temperature > *record) {
                hottest
                    .insert(squares, (temperature.clone(), cells![squares, temperature, board, seed, steps]));
            }
        }
    }
    let mut section = Section::new(
        "The hottest position of each size that `dicotic hunt domineering --maximize 'temperature(G)'` has found, \
         with the seed and the steps of that hunt. Each temperature is computed again here, and so is that of the \
         board on its side. Nothing is proved about the positions that were missed. None is hotter than Mazur's \
         33/16 of 2026.",
        cells!["squares", "temperature", "board", "seed", "steps"],
    );
    let record = "33/16".parse()?;
    for (temperature, row) in hottest.into_values() {
        let rows: Vec<&str> = row[2].split('|').collect();
        let column = |column: usize| rows.iter().map(|row| &row[column..=column]).collect::<String>();
        let on_its_side = (0..rows[0].len()).map(column).collect::<Vec<_>>().join("|");
        let again =
            ledger::position(&format!("domineering({on_its_side:?})"), budget)?.temperature(budget)?;
        section.push(again == temperature && temperature <= record, row)?;
    }
    Ok(vec![section])
}

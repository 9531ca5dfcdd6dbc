//! `table`: a family of positions, and the pattern in it.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::Args;
use dicotic_base::{Budget, Error, ErrorKind, Result, Truth};
use dicotic_notation::{Operator, Style};
use dicotic_tool::{Argument, Console, Sheet};
use num_bigint::BigInt;

use crate::Session;
use crate::operators::{binary, equal};
use crate::value::Value;

/// The most rows in which a pattern is looked for, and the time for that in each column.
const PATTERN_ROWS: usize = 10_000;
const PATTERN_TIME: Duration = Duration::from_secs(1);

#[derive(Args, Debug)]
pub struct Options {
    /// A column for each, such as 'temperature(domineering(2,n))'
    #[arg(value_name = "EXPR", required = true)]
    expressions: Vec<Argument>,
    /// A parameter and its first and last values, as n=1..20. There may be two.
    #[arg(long = "for", value_name = "NAME=A..B", required = true, value_parser = parameter)]
    parameters: Vec<(String, RangeInclusive<i64>)>,
}

fn parameter(text: &str) -> Result<(String, RangeInclusive<i64>), String> {
    let (name, range) = text.split_once('=').ok_or("expected a name and a range, as n=1..20")?;
    let (first, last) = range.split_once("..").unwrap_or((range, range));
    let bounds = first
        .trim()
        .parse()
        .ok()
        .zip(last.trim_start_matches('=').trim().parse().ok())
        .filter(|(first, last)| first <= last);
    Session::new()
        .evaluate(&format!("{name} = 0"), &Budget::new(), &mut Vec::new())
        .map_err(|_| format!("{name} cannot name a parameter"))?;
    bounds
        .map(|(first, last)| (name.trim().to_owned(), first..=last))
        .ok_or_else(|| "expected whole numbers, the lesser first, as n=1..20".to_owned())
}

/// The least period, with the place from which it holds and what each period adds. The pattern must
/// cover half of the values, and be seen to repeat twice.
fn pattern(values: &[Value], budget: &Budget) -> Result<Option<(usize, usize, Option<Value>)>> {
    let last = values.len().saturating_sub(1);
    for (is_arithmetic, period) in
        [false, true].into_iter().flat_map(|kind| (1..=last / 3).map(move |period| (kind, period)))
    {
        let step = is_arithmetic
            .then(|| binary(Operator::Subtract, &values[last], &values[last - period], budget))
            .transpose()?;
        let mut start = last + 1 - period;
        while start > 0
            && equal(
                &step.as_ref().map_or(Ok(values[start - 1].clone()), |step| {
                    binary(Operator::Add, &values[start - 1], step, budget)
                })?,
                &values[start - 1 + period],
                budget,
            )? == Truth::True
        {
            budget.check()?;
            start -= 1;
        }
        if values.len() - start >= (3 * period).max(period + 3).max(values.len() / 2) {
            return Ok(Some((period, start, step)));
        }
    }
    Ok(None)
}

fn conjecture(
    column: &str,
    (name, range): &(String, RangeInclusive<i64>),
    values: &[Value],
    budget: &Budget,
) -> Option<String> {
    let (period, start, step) = pattern(values, budget).ok()??;
    let kind = match step {
        Some(step) => {
            format!("arithmetic period {period}, adding {}", step.to_text(Style::Ascii, budget).ok()?)
        }
        None => format!("period {period}"),
    };
    let (from, to) = (range.start() + start as i64, range.start() + values.len() as i64 - 1);
    Some(format!(
        "Conjecture, not proved: {column} has {kind}, from {name} = {from}. It holds up to {name} = {to}."
    ))
}

impl Options {
    pub(super) fn run(self, session: &Session, console: &mut Console) {
        if let Some(text) = self.expressions.iter().find(|text| dicotic_notation::parse(text).is_err()) {
            return console.answer(text, |job| super::evaluate(&mut session.clone(), text, job));
        }
        if let Err(error) = self.tabulate(session, console) {
            console.fail(error);
        }
    }

    /// Prints the rows, unless something ends the table early.
    fn fill(
        &self,
        session: &Session,
        sheet: &mut Sheet,
        columns: &mut [Vec<Value>],
        console: &mut Console,
    ) -> Result<()> {
        let inner = self.parameters.get(1).map_or(0..=0, |(_, range)| range.clone());
        let points = self.parameters[0].1.clone().flat_map(|a| inner.clone().map(move |b| [a, b]));
        let mut noted = HashSet::new();
        for (row, point) in points.enumerate() {
            let (mut session, mut cells, mut place) = (session.clone(), Vec::new(), Vec::new());
            for ((name, _), n) in self.parameters.iter().zip(point) {
                session.variables.insert(name.clone(), BigInt::from(n).into());
                cells.push(n.to_string());
                place.push(format!("{name} = {n}"));
            }
            let place = place.join(", ");
            for (index, (text, column)) in self.expressions.iter().zip(&mut *columns).enumerate() {
                let (mut style, mut notes) = (None, Vec::new());
                let cell = console.attempt(|job| {
                    style = Some(job.style);
                    let value = session.evaluate(text, &job.budget, &mut notes)?;
                    Ok((value.to_text(job.style, &job.budget)?, value.0))
                });
                for note in notes.into_iter().filter(|note| noted.insert((index, note.span.clone()))) {
                    console.remark(&format!("note: {}", note.message));
                }
                match (cell, style) {
                    (Ok((cell, value)), _) => {
                        cells.push(cell);
                        column.extend((column.len() == row && row < PATTERN_ROWS).then_some(value));
                    }
                    (Err(error), Some(style)) if !console.is_interrupted() => {
                        cells.push(style.word(if error.kind() == ErrorKind::Limit {
                            "(limit)"
                        } else {
                            "(error)"
                        }));
                        console.remark(&format!("{}, for {place}: {error}", &**text));
                    }
                    // A process that is too full to begin this cell could begin no later one.
                    (Err(error), _) => {
                        return Err(error.unplaced().within(format!("the table ends before {place}")));
                    }
                }
            }
            sheet.admit(&cells)?;
            console.print(&sheet.row(&cells));
        }
        Ok(())
    }

    fn tabulate(&self, session: &Session, console: &mut Console) -> Result<()> {
        let (outer, inner) = match &self.parameters[..] {
            [only] => (only, None),
            [outer, inner] if outer.0 != inner.0 => (outer, Some(inner)),
            _ => return Err(Error::domain("a table has one parameter, or two with different names")),
        };
        let names = self.parameters.iter().map(|(name, _)| name.clone());
        let mut sheet =
            console.sheet(names.chain(self.expressions.iter().map(|text| text.to_string())).collect())?;
        // Values are not known yet, so each column but the last is given room for a typical one.
        let room = |i: usize| " ".repeat(if i < self.parameters.len() { 0 } else { 24 });
        sheet.fit(&(0..self.parameters.len() + self.expressions.len()).map(room).collect::<Vec<_>>());
        sheet.head().inspect(|head| console.print(head));
        // Each column's values, as far as they have come with no failure.
        let mut columns = vec![Vec::new(); self.expressions.len()];
        let result = self.fill(session, &mut sheet, &mut columns, console);
        if result.is_err() {
            sheet.foot(&[]).inspect(|foot| console.print(foot));
            return result;
        }
        let guess = |(text, values): (&Argument, &Vec<Value>)| {
            console
                .attempt(|job| Ok(conjecture(text, outer, values, &job.budget.share(PATTERN_TIME))))
                .ok()?
        };
        let remarks: Vec<String> =
            self.expressions.iter().zip(&columns).filter(|_| inner.is_none()).filter_map(guess).collect();
        match sheet.foot(&remarks) {
            Some(foot) => console.print(&foot),
            None => remarks.iter().for_each(|remark| console.remark(remark)),
        }
        Ok(())
    }
}

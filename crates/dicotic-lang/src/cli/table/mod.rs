//! `table`: a family of positions, and the pattern in it.

mod plot;

use std::collections::HashSet;
use std::time::Duration;

use clap::Args;
use dicotic_base::{Budget, Error, ErrorKind, Result, Span};
use dicotic_notation::{Operator, Style, parse};
use dicotic_tool::{Argument, Console, Sheet};

use crate::Session;
use crate::evaluator::{Evaluator, Program, Symbol};
use crate::lists::Pattern;
use crate::operators::quick;
use crate::value::{Listing, Value};

/// The most rows in which a pattern is looked for, and the time for that in each column.
const PATTERN_ROWS: usize = 10_000;
const PATTERN_TIME: Duration = Duration::from_secs(1);
/// The most columns of a grid.
const WIDEST: u64 = 10_000;
/// Values are not known beforehand, so a column is given room for a typical one.
const ROOM: usize = 24;
/// The column of the first parameter is fitted to so many of its values.
const FITTED: u64 = 100;

#[derive(Args, Debug)]
pub struct Options {
    /// A column for each, such as 'temperature(domineering(2,n))'
    #[arg(value_name = "EXPR", required = true)]
    expressions: Vec<Argument>,
    /// A parameter and its values: n=1..20, 'n=1..20 by 2', n=2,3,5, or any list, as 'G=games_born_by(1)'. There
    /// may be several, and each may use those before it.
    #[arg(long = "for", value_name = "NAME=VALUES", required = true, value_parser = parameter)]
    parameters: Vec<Parameter>,
    /// Lay one expression out with a row for each value of the first parameter, and a column for each of the second
    #[arg(long)]
    grid: bool,
}

#[derive(Clone, Debug)]
struct Parameter {
    name: String,
    symbol: Symbol,
    /// An expression for its list.
    values: String,
}

fn parameter(text: &str) -> Result<Parameter, String> {
    let (name, values) = text.split_once('=').ok_or("expected a name and its values, as n=1..20")?;
    let assignment = format!("{name} = 0");
    let target = parse(&assignment).ok().and_then(|parsed| parsed.target);
    let (variable, _) = target
        .filter(|_| Session::new().execute(&assignment, &Budget::new(), &mut Vec::new()).is_ok())
        .ok_or_else(|| format!("{name} cannot name a parameter"))?;
    let values = values.replace("..=", "..");
    let values = match parse(&values) {
        Ok(_) => values,
        Err(_) if parse(&format!("[{values}]")).is_ok() => format!("[{values}]"),
        Err(error) => return Err(error.to_string()),
    };
    Ok(Parameter { name: name.trim().to_owned(), symbol: Symbol::of(&variable), values })
}

/// A table that is being printed.
struct Table<'a> {
    options: &'a Options,
    console: &'a mut Console,
    sheet: Sheet,
    /// The notes that have been given, by the number of the expression and the place in it.
    noted: HashSet<(usize, Span)>,
    rows: usize,
    /// The first parameter's values, and each column's as far as they have come with no failure.
    arguments: Vec<Value>,
    columns: Vec<Vec<Value>>,
}

/// Values for the first parameters.
#[derive(Clone)]
struct Point {
    session: Session,
    cells: Vec<String>,
    /// As in `n = 3, k = 2`.
    description: String,
}

impl Point {
    fn ending(&self, error: Error) -> Error {
        error.unplaced().within(format!("the table ends before {}", self.description))
    }
}

impl Parameter {
    fn listing(&self, point: &Point, console: &mut Console) -> Result<Listing> {
        let (listing, notes) = console
            .attempt(|job| {
                let mut parsed = parse(&self.values)?;
                let mut evaluator = Evaluator::new(&point.session, &job.budget);
                let listing = evaluator.run_for_listing(&Program::of_question(
                    &parsed,
                    &point.session,
                    &job.budget,
                )?)?;
                parsed.notes.append(&mut evaluator.notes);
                Ok((listing, parsed.notes))
            })
            .map_err(|error| error.unplaced().within(format!("the values of {}", self.name)))?;
        notes
            .iter()
            .filter(|_| point.cells.is_empty())
            .for_each(|note| console.remark(&format!("note: {}", note.message)));
        Ok(listing)
    }

    /// The point that also has one of its values.
    fn at(
        &self,
        point: &Point,
        listing: &Listing,
        place: u64,
        console: &mut Console,
    ) -> Result<(Point, Value)> {
        let value = listing.get(place, &Budget::new())?;
        let mut point = point.clone();
        let comma = if point.cells.is_empty() { "" } else { ", " };
        point.description += &format!("{comma}{} = {}", self.name, value.to_brief_text());
        let cell = console.attempt(|job| value.settled(&job.budget)?.to_text(job.style, &job.budget));
        point.cells.push(cell.map_err(|error| point.ending(error))?);
        point.session.variables.assign(self.symbol, value.clone());
        Ok((point, value))
    }
}

impl Table<'_> {
    /// The text of one cell, and its value unless it failed.
    fn cell(&mut self, index: usize, point: &mut Point) -> Result<(String, Option<Value>)> {
        let text = &self.options.expressions[index];
        let (mut style, mut notes) = (None, Vec::new());
        let cell = self.console.attempt(|job| {
            style = Some(job.style);
            let value = point.session.evaluate(text, &job.budget, &mut notes)?;
            Ok((value.to_text(job.style, &job.budget)?, Some(value.0)))
        });
        for note in notes.into_iter().filter(|note| self.noted.insert((index, note.span.clone()))) {
            self.console.remark(&format!("note: {}", note.message));
        }
        match (cell, style) {
            (Ok(cell), _) => Ok(cell),
            (Err(error), Some(style)) if !self.console.is_interrupted() => {
                self.console.remark(&format!("{}, for {}: {error}", &**text, point.description));
                Ok((style.word(if error.kind() == ErrorKind::Limit { "(limit)" } else { "(error)" }), None))
            }
            // A process that is too full to begin this cell could begin no later one.
            (Err(error), _) => Err(point.ending(error)),
        }
    }

    fn print(&mut self, cells: &[String]) -> Result<()> {
        self.sheet.admit(cells)?;
        self.console.print(&self.sheet.row(cells));
        self.rows += 1;
        Ok(())
    }

    /// Prints the rows that start with a point, unless something ends the table early.
    fn fill(&mut self, mut point: Point) -> Result<()> {
        if let Some(parameter) = self.options.parameters.get(point.cells.len()) {
            let listing = parameter.listing(&point, self.console)?;
            return self.fill_over(&point, &listing);
        }
        for index in 0..self.columns.len() {
            let (cell, value) = self.cell(index, &mut point)?;
            point.cells.push(cell);
            let column = &mut self.columns[index];
            column.extend(value.filter(|_| column.len() == self.rows && self.rows < self.arguments.len()));
        }
        self.print(&point.cells)
    }

    /// The same, for these values of the next parameter.
    fn fill_over(&mut self, point: &Point, listing: &Listing) -> Result<()> {
        let parameters = &self.options.parameters;
        for place in 0..listing.count {
            let (further, value) = parameters[point.cells.len()].at(point, listing, place, self.console)?;
            self.arguments.extend((parameters.len() == 1 && self.rows < PATTERN_ROWS).then_some(value));
            self.fill(further)?;
        }
        Ok(())
    }

    /// Prints the grid, aligned, as far as its rows could be found.
    fn fill_grid(&mut self, origin: &Point, down: &Listing, across: &Listing) -> Result<()> {
        let mut rows = Vec::new();
        let result = self.find_rows(origin, down, across, &mut rows);
        rows.iter().for_each(|cells| self.sheet.fit(cells));
        self.sheet.head().inspect(|head| self.console.print(head));
        rows.iter().try_for_each(|cells| self.print(cells)).and(result)
    }

    fn find_rows(
        &mut self,
        origin: &Point,
        down: &Listing,
        across: &Listing,
        rows: &mut Vec<Vec<String>>,
    ) -> Result<()> {
        let parameters = &self.options.parameters;
        for row in 0..down.count {
            let (point, _) = parameters[0].at(origin, down, row, self.console)?;
            let mut cells = point.cells.clone();
            for column in 0..across.count {
                let (mut point, _) = parameters[1].at(&point, across, column, self.console)?;
                cells.push(self.cell(0, &mut point)?.0);
            }
            rows.push(cells);
        }
        Ok(())
    }

    /// There is one only if the parameter rises by equal whole steps.
    fn conjecture(&self, index: usize, budget: &Budget) -> Option<String> {
        let difference =
            |pair: &[Value]| quick::binary(Operator::Subtract, &pair[1], &pair[0]).map(|step| step.value);
        let stride = self.arguments.get(..2).and_then(difference).filter(|&stride| stride > 0)?;
        self.arguments.windows(2).all(|pair| difference(pair) == Some(stride)).then_some(())?;
        let values = &self.columns[index];
        let Pattern { start, period, step } = Pattern::of(values, budget).ok()??;
        let period = period as i128 * i128::from(stride);
        let kind = match step {
            Some(step) => {
                format!("arithmetic period {period}, adding {}", step.to_text(Style::Ascii, budget).ok()?)
            }
            None => format!("period {period}"),
        };
        let (column, name) = (&*self.options.expressions[index], &self.options.parameters[0].name);
        let [from, to] = [start, values.len() - 1].map(|row| self.arguments[row].to_brief_text());
        let steps = if stride == 1 { String::new() } else { format!(" in steps of {stride}") };
        Some(format!(
            "Conjecture, not proved: {column} has {kind}, from {name} = {from}{steps}. It holds up to {name} = {to}."
        ))
    }
}

impl Options {
    pub(super) fn run(self, session: &Session, console: &mut Console) {
        if let Some(text) = self.expressions.iter().find(|text| parse(text).is_err()) {
            return console.answer(text, |job| super::evaluate(&mut session.clone(), text, job));
        }
        if let Err(error) = self.tabulate(session, console) {
            console.fail(error);
        }
    }

    /// A row as wide as the rows are likely to be.
    fn widths(&self, first: &Listing) -> Vec<String> {
        let values = (0..first.count.min(FITTED)).filter_map(|place| first.get(place, &Budget::new()).ok());
        let labels =
            values.filter(|value| !matches!(value, Value::Game(_))).map(|value| value.to_brief_text());
        let mut widths = vec![String::new(); self.parameters.len()];
        widths[0] = labels.max_by_key(String::len).unwrap_or_default();
        widths.extend(self.expressions.iter().map(|_| " ".repeat(ROOM)));
        widths
    }

    fn tabulate(&self, session: &Session, console: &mut Console) -> Result<()> {
        let mut symbols = HashSet::new();
        if let Some(twice) = self.parameters.iter().find(|parameter| !symbols.insert(parameter.symbol)) {
            return Err(Error::domain(format!(
                "the parameters need different names, and two are called {}",
                twice.name
            )));
        } else if self.grid && (self.parameters.len(), self.expressions.len()) != (2, 1) {
            return Err(Error::domain("a grid has two parameters and one expression"));
        }
        let origin = Point { session: session.clone(), cells: Vec::new(), description: String::new() };
        let down = self.parameters[0].listing(&origin, console)?;
        if down.count == 0 {
            let error = Error::domain(format!("{} has no values", self.parameters[0].name));
            return Err(
                error.with_help("put the lesser first, as n=1..20, or give a step, as 'n=20..1 by -1'")
            );
        }
        if console.attempt(|job| Ok(job.wants_picture()))? {
            return self.plot(&origin, &down, console);
        }
        let across = self.grid.then(|| self.parameters[1].listing(&origin, console)).transpose()?;
        let names = self.parameters.iter().map(|parameter| parameter.name.clone());
        let headings: Vec<String> = match &across {
            Some(across) if across.count > WIDEST => {
                return Err(Error::limit(format!("a grid may have {WIDEST} columns")));
            }
            Some(across) => {
                let heading = |column| {
                    Ok(self.parameters[1]
                        .at(&origin, across, column, console)?
                        .0
                        .description
                        .replace(" = ", "="))
                };
                names.take(1).map(Ok).chain((0..across.count).map(heading)).collect::<Result<_>>()?
            }
            None => names.chain(self.expressions.iter().map(|text| text.to_string())).collect(),
        };
        let mut sheet = console.sheet(headings)?;
        if across.is_none() {
            sheet.fit(&self.widths(&down));
            sheet.head().inspect(|head| console.print(head));
        }
        let columns = vec![Vec::new(); self.expressions.len()];
        let mut table = Table {
            options: self,
            console,
            sheet,
            noted: HashSet::new(),
            rows: 0,
            arguments: Vec::new(),
            columns,
        };
        let result = match &across {
            Some(across) => table.fill_grid(&origin, &down, across),
            None => table.fill_over(&origin, &down),
        };
        let budget = table.console.attempt(|job| Ok(job.budget.clone())).ok().filter(|_| result.is_ok());
        let guess = |index| table.conjecture(index, &budget.as_ref()?.share(PATTERN_TIME));
        let remarks: Vec<String> = (0..self.expressions.len()).filter_map(guess).collect();
        match table.sheet.foot(&remarks) {
            Some(foot) => table.console.print(&foot),
            None => remarks.iter().for_each(|remark| table.console.remark(remark)),
        }
        result
    }
}

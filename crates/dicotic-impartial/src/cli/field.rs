//! Nim arithmetic, and its tables.

use clap::{Subcommand, ValueEnum};
use dicotic_base::{Error, Result};
use dicotic_surreal::Rational;
use dicotic_tool::{Answer, Argument, Console, Job};

use super::joined;
use crate::{Nimber, Nimber64};

#[derive(Subcommand)]
pub enum Command {
    /// The nim sum
    Add {
        #[arg(required = true)]
        terms: Vec<Argument>,
    },
    /// The nim product
    Mul {
        #[arg(required = true)]
        factors: Vec<Argument>,
    },
    /// The nim quotient
    Div { dividend: Argument, divisor: Argument },
    /// The nim inverse
    Inv { number: Argument },
    /// A nim power
    Pow { base: Argument, exponent: Argument },
    /// The nim square root
    Sqrt { number: Argument },
    /// Print a table of nim sums or products
    Table {
        operation: Operation,
        /// The greatest number in the margins
        #[arg(default_value_t = 15, value_parser = clap::value_parser!(u64).range(..1024))]
        last: u64,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Operation {
    Add,
    Mul,
}

fn read(text: &str) -> Result<Nimber> {
    text.parse().map_err(|error: Error| error.unplaced().within(text))
}

fn table(operation: Operation, last: u64, job: &Job) -> Answer {
    let (sign, entry): (_, fn(_, _) -> Nimber64) = match operation {
        Operation::Add => ("+", |a, b| Nimber64(a) + Nimber64(b)),
        Operation::Mul => ("x", |a, b| Nimber64(a) * Nimber64(b)),
    };
    let rows: Vec<Vec<u64>> = (0..=last).map(|a| (0..=last).map(|b| entry(a, b).0).collect()).collect();
    let line =
        |margin: String, row: &[u64]| [margin].into_iter().chain(row.iter().map(u64::to_string)).collect();
    let mut lines = vec![line(sign.to_owned(), &Vec::from_iter(0..=last))];
    lines.extend(rows.iter().enumerate().map(|(a, row)| line(a.to_string(), row)));
    Answer::new("table", job.table(&lines)).with("rows", rows)
}

impl Command {
    pub(super) fn run(self, console: &mut Console) {
        let mut answer = |arguments: &[Argument], work: &dyn Fn(&Job) -> Result<Nimber>| {
            console
                .answer(&joined(arguments), |job| Ok(Answer::new("number", work(job)?.size().to_string())));
        };
        match self {
            Command::Add { terms } => answer(&terms, &|_| terms.iter().map(|term| read(term)).sum()),
            Command::Mul { factors } => answer(&factors, &|job| {
                factors.iter().map(|factor| job.budget.poll().map(|()| read(factor))?).product()
            }),
            Command::Div { dividend, divisor } => {
                answer(&[dividend.clone(), divisor.clone()], &|_| read(&dividend)?.try_div(&read(&divisor)?))
            }
            Command::Inv { number } => {
                answer(std::slice::from_ref(&number), &|_| Nimber::STAR.try_div(&read(&number)?))
            }
            Command::Pow { base, exponent } => answer(&[base.clone(), exponent.clone()], &|job| {
                let exponent = exponent.parse::<Rational>().map_err(Error::unplaced)?;
                read(&base)?.try_pow(
                    exponent.to_integer().ok_or_else(|| Error::domain("an exponent must be an integer"))?,
                    &job.budget,
                )
            }),
            Command::Sqrt { number } => answer(std::slice::from_ref(&number), &|_| Ok(read(&number)?.sqrt())),
            Command::Table { operation, last } => console.answer("", |job| Ok(table(operation, last, job))),
        }
    }
}

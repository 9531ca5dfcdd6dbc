//! Nim arithmetic, and its tables.

use clap::{Subcommand, ValueEnum};
use dicotic_base::{Error, Result};
use dicotic_surreal::Rational;
use dicotic_tool::{Answer, Argument, Console, Job};

use crate::{Nimber, Nimber64, Transfinite};

#[derive(Debug, Subcommand)]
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

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Operation {
    Add,
    Mul,
}

fn ordinal(text: &str) -> Result<Transfinite> {
    let nimber = text.parse::<Nimber>().map(Transfinite::from);
    nimber.or_else(|error| text.parse().map(Transfinite).map_err(|_| error.unplaced().within(text)))
}

fn finite(text: &str) -> Result<Nimber> {
    ordinal(text)?
        .0
        .to_finite()
        .map(Nimber::new)
        .ok_or_else(|| Error::domain("inverses and roots are computed only for finite nimbers"))
}

fn table(operation: Operation, last: u64, job: &Job) -> Result<Answer> {
    let (sign, entry): (_, fn(_, _) -> Nimber64) = match operation {
        Operation::Add => ("+", |a, b| Nimber64(a) + Nimber64(b)),
        Operation::Mul => ("x", |a, b| Nimber64(a) * Nimber64(b)),
    };
    let rows: Vec<Vec<u64>> = (0..=last).map(|a| (0..=last).map(|b| entry(a, b).0).collect()).collect();
    let line =
        |margin: String, row: &[u64]| [margin].into_iter().chain(row.iter().map(u64::to_string)).collect();
    let mut lines = vec![line(sign.to_owned(), &Vec::from_iter(0..=last))];
    lines.extend(rows.iter().enumerate().map(|(a, row)| line(a.to_string(), row)));
    Ok(job.headed_table("table", &lines)?.with("rows", rows))
}

impl Command {
    pub(super) fn run(self, console: &mut Console) {
        let mut answer = |arguments: &[Argument], work: &dyn Fn(&Job) -> Result<Transfinite>| {
            console.answer(&Argument::join(arguments), |job| {
                Ok(Answer::new("number", work(job)?.0.to_text(job.style)))
            });
        };
        match self {
            Command::Add { terms } => answer(&terms, &|job| {
                terms.iter().try_fold(Nimber::ZERO.into(), |sum: Transfinite, term| {
                    sum.try_add(&ordinal(term)?, &job.budget)
                })
            }),
            Command::Mul { factors } => answer(&factors, &|job| {
                factors.iter().try_fold(Nimber::STAR.into(), |product: Transfinite, factor| {
                    product.try_mul(&ordinal(factor)?, &job.budget)
                })
            }),
            Command::Div { dividend, divisor } => answer(&[dividend.clone(), divisor.clone()], &|job| {
                let inverse = finite(&divisor)?.try_inverse(&job.budget)?;
                Ok(finite(&dividend)?.try_mul(&inverse, &job.budget)?.into())
            }),
            Command::Inv { number } => answer(std::slice::from_ref(&number), &|job| {
                Ok(finite(&number)?.try_inverse(&job.budget)?.into())
            }),
            Command::Pow { base, exponent } => answer(&[base.clone(), exponent.clone()], &|job| {
                let exponent = exponent.parse::<Rational>().map_err(Error::unplaced)?;
                let exponent =
                    exponent.to_integer().ok_or_else(|| Error::domain("an exponent must be an integer"))?;
                match (finite(&base), exponent.to_biguint()) {
                    (Err(_), Some(exponent)) => ordinal(&base)?.try_pow(&exponent, &job.budget),
                    (base, _) => Ok(base?.try_pow(exponent, &job.budget)?.into()),
                }
            }),
            Command::Sqrt { number } => {
                answer(std::slice::from_ref(&number), &|job| {
                    Ok(finite(&number)?.try_sqrt(&job.budget)?.into())
                });
            }
            Command::Table { operation, last } => console.answer("", |job| table(operation, last, job)),
        }
    }
}

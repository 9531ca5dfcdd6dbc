//! The subcommands of `dicotic sylver`.

mod census;
mod info;
mod solve;

use std::path::PathBuf;

use clap::{Args, Subcommand};
use dicotic_base::Shard;
use dicotic_tool::{Argument, Console, Formats};
use serde_json::Value;

/// Numerical semigroups and Sylver Coinage
#[derive(Debug, Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Describe a semigroup or a position, and draw its gaps with the winning moves marked
    Info(info::Options),
    /// Find who wins a position, with a winning move and the reason
    Solve(solve::Options),
    /// Check a certificate, with none of the solver's code
    #[non_exhaustive]
    Verify {
        /// A file written by solve --certificate
        file: PathBuf,
    },
    /// Count the numerical semigroups of each genus, or Frobenius number, up to GENUS
    #[non_exhaustive]
    Count {
        /// The greatest genus
        #[arg(value_parser = natural)]
        genus: u32,
        #[command(flatten)]
        #[doc(hidden)]
        by: census::By,
        /// With --frobenius or --irreducible, the least Frobenius number
        #[arg(long, value_name = "F", default_value_t = 1, requires = "By", value_parser = natural)]
        from: u32,
        /// Do only this share of the work, and print a result for merge
        #[arg(long, value_name = "I/N")]
        shard: Option<Shard>,
        /// Save progress in this file, and resume from it
        #[arg(long, value_name = "FILE")]
        checkpoint: Option<PathBuf>,
    },
    /// Add up the shards of a census
    #[non_exhaustive]
    Merge {
        /// Each shard's output, or its finished checkpoint
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Of a census by Frobenius number, give only the irreducible semigroups
        #[arg(long)]
        irreducible: bool,
    },
    /// Print every semigroup of a genus or a Frobenius number, one a line
    #[non_exhaustive]
    List {
        /// The number of gaps
        #[arg(value_parser = natural)]
        genus: u32,
        #[command(flatten)]
        #[doc(hidden)]
        by: census::By,
    },
}

fn natural(text: &str) -> Result<u32, &'static str> {
    text.trim().parse().map_err(|_| "expected a small whole number that is not negative")
}

#[derive(Args, Debug)]
struct Generators {
    /// The generators, as 5 7, or 5,7, or {5, 7}, or <5,7>
    #[arg(required = true)]
    generators: Vec<Argument>,
}

impl Generators {
    fn text(&self) -> String {
        Argument::join(&self.generators)
    }
}

/// A JSON number, or a string if a double would not hold it exactly.
fn exact(n: impl ToString) -> Value {
    let text = n.to_string();
    text.parse::<i64>().ok().filter(|n| n.unsigned_abs() < 1 << 53).map_or_else(|| text.into(), Value::from)
}

impl Command {
    fn formats(&self) -> Formats {
        match self {
            Command::Info(_) => Formats::TABLE | Formats::PICTURE,
            Command::Count { shard: Some(_), .. } => Formats::TEXT | Formats::JSON,
            Command::Count { .. } | Command::Merge { .. } => Formats::SEQUENCE,
            Command::List { .. } => Formats::TABLE,
            Command::Solve(_) | Command::Verify { .. } => Formats::VALUE,
        }
    }

    /// Answers the command.
    pub fn run(self, console: &mut Console) {
        if !console.offer(self.formats()) {
            return;
        }
        match self {
            Command::Info(options) => options.run(console),
            Command::Solve(options) => options.run(console),
            Command::Verify { file } => {
                console.answer(&file.to_string_lossy(), |job| solve::verify(&file, job));
            }
            Command::Count { genus, by, from, shard, checkpoint } => {
                console.answer(&genus.to_string(), |job| match by.is_genus() {
                    true => census::count(genus, shard, checkpoint.as_deref(), job),
                    false => by.count(from..=genus, shard, checkpoint.as_deref(), job),
                });
            }
            Command::Merge { files, irreducible } => {
                console.answer("", |job| census::merge(&files, irreducible, job));
            }
            Command::List { genus, by } => {
                console.answer(&genus.to_string(), |job| census::list(genus, by, job));
            }
        }
    }
}

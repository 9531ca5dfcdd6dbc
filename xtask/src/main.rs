//! The project's own chores, run as `cargo xtask`.

mod bench;
mod compat;
mod gallery;
mod generated;
mod python;
mod server;
mod site;
mod stubs;
mod tables;
mod test;
mod tidy;

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Run all the tests, and first set up what they need
    Test {
        /// Only these
        suite: Option<test::Suite>,
    },
    /// Fail if a program written against a release would break
    Compat {
        /// Only these [default: all]
        parts: Vec<compat::Part>,
        /// Instead, build this commit and record it as a release
        #[arg(long, value_name = "COMMIT", conflicts_with = "parts")]
        record: Option<String>,
    },
    /// Compute the reference tables in docs/tables, and fail if a statement does not hold
    Tables {
        /// Only this table
        name: Option<String>,
        /// Write nothing, and fail if a committed file differs
        #[arg(long)]
        check: bool,
    },
    /// Draw the figures of docs/gallery.md
    Gallery {
        /// Write nothing, and fail if a committed file differs
        #[arg(long)]
        check: bool,
    },
    /// Write the workbench as static files, with the engine as WebAssembly
    Site {
        /// Where to [default: target/site]
        folder: Option<std::path::PathBuf>,
    },
    /// Do long work for the reference tables, and add its result to their ledger
    #[command(subcommand)]
    Record(tables::ledger::Work),
    /// Check the layering, the libraries' dependencies and the generated docs
    Tidy {
        /// Rewrite the generated docs first
        #[arg(long)]
        fix: bool,
    },
    /// Time dicotic beside its peers, check that the answers agree, and print a Markdown table
    Bench {
        /// Run only the rows whose names contain this
        filter: Option<String>,
    },
    /// The plain programs that the benchmark times against
    #[command(subcommand, hide = true)]
    Baseline(Baseline),
}

#[derive(clap::Subcommand)]
enum Baseline {
    Hackenbush { edges: String },
    Sylver { generators: Vec<usize> },
    Census { genus: u32 },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Test { suite } => test::run(suite)?,
        Task::Compat { record: Some(commit), .. } => compat::record(commit)?,
        Task::Compat { parts, record: None } => compat::run(&parts)?,
        Task::Tables { name, check } => tables::run(name.as_deref(), check)?,
        Task::Gallery { check } => gallery::run(check)?,
        Task::Site { folder } => println!("{}", site::build(folder)?.display()),
        Task::Record(work) => tables::ledger::record(work)?,
        Task::Tidy { fix } => tidy::run(fix)?,
        Task::Bench { filter } => bench::run(filter.unwrap_or_default())?,
        Task::Baseline(Baseline::Hackenbush { edges }) => {
            println!("{}", bench::hackenbush::plain_value(&edges)?);
        }
        Task::Baseline(Baseline::Sylver { generators }) => {
            println!("{}", bench::sylver::plain_moves(&generators));
        }
        Task::Baseline(Baseline::Census { genus }) => println!("{}", bench::sylver::plain_census(genus)),
    }
    Ok(())
}

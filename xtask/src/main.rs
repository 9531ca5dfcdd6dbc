//! The project's own chores, run as `cargo xtask`.

mod bench;

use clap::Parser;

#[derive(Parser)]
enum Task {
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
        Task::Bench { filter } => bench::run(filter.unwrap_or_default())?,
        Task::Baseline(Baseline::Hackenbush { edges }) => {
            println!("{}", bench::hackenbush::plain_value(&edges)?);
        }
        Task::Baseline(Baseline::Sylver { generators }) => {
            println!("{}", bench::sylver::plain_moves(&generators))
        }
        Task::Baseline(Baseline::Census { genus }) => println!("{}", bench::sylver::plain_census(genus)),
    }
    Ok(())
}

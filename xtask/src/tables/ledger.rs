//! Results that take too long to find again whenever the tables are checked. `cargo xtask record` computes one,
//! and adds a line to `xtask/ledger.jsonl`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use dicotic_base::Budget;
use dicotic_impartial::Nimber;
use dicotic_lang::{Game, Hunt, Player, Prover, Quarry, Session, Shortcut, Term};
use serde::{Deserialize, Serialize};

use crate::generated::root;

/// A family of boards, and what is asked of each.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Family {
    /// The outcome of an empty board
    Domineering,
    /// The outcome of a chequered board, with x in the first corner
    Clobber,
    /// The nimber of an empty board
    Cram,
}

/// Long work.
#[derive(clap::Subcommand, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Work {
    /// Solve one board
    Board {
        family: Family,
        rows: usize,
        columns: usize,
        /// Switch these shortcuts off
        #[arg(long, value_delimiter = ',')]
        without: Vec<String>,
    },
    /// Hunt for hot positions of Domineering, from nothing
    Hunt { seed: u64, steps: u64 },
    /// Count the semigroups with each Frobenius number in a range, in so many shards
    Frobenius { first: u32, last: u32, shards: u32 },
    /// Try a position of Sylver Coinage for so many seconds
    Sylver { generators: String, patience: u64 },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    pub work: Work,
    /// The answer for a board; the best board of each size; the two counts for each number; or each refuted move with its
    /// reply, and then the open ones.
    pub found: Vec<String>,
    pub seconds: f64,
    pub threads: usize,
}

fn path() -> PathBuf {
    root().join("xtask/ledger.jsonl")
}

pub(super) fn records() -> Result<Vec<Record>> {
    std::fs::read_to_string(path())?.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}

pub(super) fn position(text: &str, budget: &Budget) -> Result<Term> {
    Ok(Session::new().read(text, budget, &mut Vec::new())?.to_term()?)
}

impl Family {
    pub(super) fn board(self, rows: usize, columns: usize, budget: &Budget) -> Result<Term> {
        let row = |row: usize| (0..columns).map(|column| ['x', 'o'][(row + column) % 2]).collect::<String>();
        let text = match self {
            Family::Domineering => format!("domineering({rows},{columns})"),
            Family::Cram => format!("cram({rows},{columns})"),
            Family::Clobber => format!("clobber({:?})", (0..rows).map(row).collect::<Vec<_>>().join("|")),
        };
        position(&text, budget)
    }

    pub(super) fn solve(
        self,
        rows: usize,
        columns: usize,
        prover: &Prover,
        budget: &Budget,
    ) -> Result<String> {
        let board = self.board(rows, columns, budget)?;
        if self != Family::Cram {
            return Ok(prover.outcome(&board, budget)?.to_string());
        }
        let heap = |size: u64| Game::from(Nimber::from(size));
        let mut size = 0;
        while prover.wins_first(&(board.clone() + heap(size).into()), Player::Left, budget)? {
            size += 1;
        }
        Ok(heap(size).to_string())
    }
}

pub(crate) fn record(work: Work) -> Result<()> {
    ensure!(
        !cfg!(debug_assertions),
        "this is long work: run it as cargo run --release --package xtask -- record"
    );
    let budget = Budget::new();
    let started = Instant::now();
    let found = match &work {
        Work::Board { family, rows, columns, without } => {
            let without = without.iter().map(|name| name.parse()).collect::<Result<Vec<Shortcut>, _>>()?;
            vec![family.solve(*rows, *columns, &Prover::without(&without), &budget)?]
        }
        Work::Hunt { seed, steps } => {
            let mut quarry = Quarry::new("domineering", "temperature(G)");
            quarry.seed = *seed;
            let mut hunt = Hunt::new(&Session::new(), quarry, &budget)?;
            hunt.run(*steps, None, None, &budget)?;
            hunt.trophies().into_iter().map(|trophy| trophy.board).collect()
        }
        Work::Frobenius { first, last, shards } => {
            super::semigroups::count(*first..=*last, *shards, &budget)?
        }
        Work::Sylver { generators, patience } => super::semigroups::explore(generators, *patience, &budget)?,
    };
    let seconds = (started.elapsed().as_secs_f64() * 10.0).round() / 10.0;
    let line =
        serde_json::to_string(&Record { work, found, seconds, threads: rayon::current_num_threads() })?;
    println!("{line}");
    Ok(writeln!(std::fs::File::options().append(true).open(path())?, "{line}")?)
}

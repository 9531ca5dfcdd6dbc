//! `prove`: who wins a large position, with checkpoints and shards.

use std::path::PathBuf;

use clap::Args;
use dicotic_base::{Error, ErrorKind, Result, Shard, Stored};
use dicotic_tool::{Answer, Argument, Console, Formats, Job};

use crate::{Evaluated, Proof, Prover, Session, Shortcut};

/// The lines of a script stand before the game of a proof, as comments.
const QUOTE: &str = "//> ";

#[derive(Args, Debug)]
pub struct Options {
    /// A position or a sum, such as 'domineering(9,9)' or 'cram(7,7) + *'
    #[arg(value_name = "EXPR", required_unless_present = "merge")]
    game: Option<Argument>,
    /// Save progress in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Do only this share of a round, and print a result for --merge
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Start from the results of an earlier round of shards
    #[arg(long, value_name = "FILE", num_args = 1..)]
    after: Vec<PathBuf>,
    /// Put together the results of the shards of all rounds
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["game", "checkpoint", "shard", "after"])]
    merge: Vec<PathBuf>,
    /// Switch shortcuts off: values, bounds, symmetry, ordering, couples, table, packing, splitting or turns
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    without: Vec<Shortcut>,
}

impl Options {
    pub(super) fn formats(&self) -> Formats {
        if self.shard.is_some() { Formats::TEXT | Formats::JSON } else { Formats::VALUE }
    }

    pub(super) fn run(self, session: &Session, console: &mut Console) {
        let text = match &self.game {
            Some(text) => Ok(text.to_string()),
            None => Proof::load(&self.merge[0]).map(|first| {
                Vec::from_iter(first.game().lines().skip_while(|line| line.starts_with(QUOTE))).join("\n")
            }),
        };
        match text {
            Ok(text) => console.answer(&text, |job| self.prove(&text, session, job)),
            Err(error) => console.fail(error),
        }
    }

    fn prove(&self, text: &str, session: &Session, job: &mut Job) -> Result<Answer> {
        let game = super::term(session, &job.parse(text)?, job)?;
        let prover = Prover::without(&self.without);
        let script = session.script.iter().flat_map(|script| script.lines());
        let mut proof =
            Proof::new(&(String::from_iter(script.map(|line| format!("{QUOTE}{line}\n"))) + text.trim()));
        self.after.iter().chain(&self.merge).try_for_each(|path| proof.absorb(path))?;
        if self.game.is_some() {
            let shard = self.shard.unwrap_or(Shard::WHOLE);
            proof.run(&game, &prover, shard, self.checkpoint.as_deref(), &job.budget)?;
        } else {
            proof.deduce(&game, &prover, &job.budget)?;
        }
        if self.shard.is_some() {
            return proof.to_json().map(Answer::verbatim);
        }
        let outcome = proof.outcome().ok_or_else(|| {
            Error::new(ErrorKind::File, "these results leave positions open").with_help(
                "if no shard is missing, the likeliest first move loses: run all the shards again, \
                 with --after and these files, and then merge both rounds",
            )
        })?;
        super::answer(&Evaluated::from(outcome), job)
    }
}

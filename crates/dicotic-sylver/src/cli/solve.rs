//! `solve` and `verify`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use dicotic_base::{Error, ErrorKind, Outcome, Result, Stored};
use dicotic_tool::{Answer, Console, Job};
use serde_json::json;

use super::{Generators, exact};
use crate::{Certificate, Citation, Position, Reason, Solver, Verdict, Verified};
use dicotic_semigroups::generators::{self, joined};

/// The most open moves that the text lists.
const SHOWN: usize = 20;

#[derive(Debug, Args)]
pub struct Options {
    #[command(flatten)]
    generators: Generators,
    /// Find every winning move (gcd 1)
    #[arg(long)]
    all: bool,
    /// Find the Grundy value too (gcd 1)
    #[arg(long)]
    grundy: bool,
    /// Find the least odd winning move, or prove that there is none (gcd 1 or 2)
    #[arg(long, conflicts_with_all = ["all", "grundy", "certificate"])]
    odd: bool,
    /// Say only who wins, which for an ender needs no search
    #[arg(long, conflicts_with_all = ["all", "grundy", "certificate", "odd"])]
    outcome: bool,
    /// Write a proof that verify can check (gcd 1)
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Write that proof in a binary form, for millions of positions
    #[arg(long, requires = "certificate")]
    stream: bool,
    /// Save progress in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// With a gcd above 2, how long to look for a proof before answering unknown
    #[arg(long, value_name = "SECONDS", default_value_t = 5)]
    patience: u32,
}

impl Options {
    pub(super) fn run(self, console: &mut Console) {
        let input = self.generators.text();
        console.answer(&input, |job| {
            let position = Position::new(generators::read(&input)?, &job.budget)?;
            self.solve(&position, job).map_err(|error| with_theorem(error, &position)).map(|answer| {
                answer.with("position", position.generators().iter().map(exact).collect::<Vec<_>>())
            })
        });
    }

    fn solve(&self, position: &Position, job: &Job) -> Result<Answer> {
        let mut solver = Solver::new(&job.budget).with_patience(Duration::from_secs(self.patience.into()));
        if let Some(path) = &self.checkpoint {
            solver = solver.with_checkpoint(path)?;
        }
        if let Some(folder) = self
            .certificate
            .as_ref()
            .and_then(|path| path.parent())
            .filter(|folder| *folder != Path::new("") && !folder.is_dir())
        {
            return Err(Error::new(
                ErrorKind::File,
                format!("could not write the certificate: there is no directory {}", folder.display()),
            ));
        }
        if self.odd {
            let winner = solver.least_odd_winner(position)?;
            let text = winner.map_or_else(
                || format!("No odd move wins in {position}."),
                |x| format!("The least odd winning move in {position} is {x}."),
            );
            return Ok(Answer::new("move", job.style.verbatim(&text)).with("move", winner));
        }
        if self.outcome && position.is_ender() && solver.outcome(position)? == Some(Outcome::Next) {
            let reason = if position.generators().len() == 2 {
                "Hutchings's theorem"
            } else {
                "strategy stealing in an ender"
            };
            let text = format!("{position} is N: the next player wins, by {reason}.");
            return Ok(Answer::new("outcome", job.style.verbatim(&text))
                .with("outcome", "N")
                .with("reason", reason));
        }
        let all = self.all.then(|| solver.winning_moves(position)).transpose()?;
        let grundy = self.grundy.then(|| solver.grundy_value(position)).transpose()?;
        match &self.certificate {
            Some(path) if self.stream => solver.certify_to(position, path)?,
            Some(path) => solver.certify(position)?.save(path)?,
            None => {}
        }
        let verdict = solver.solve(position)?;
        let mut lines = vec![describe(position, &verdict)];
        lines.extend(
            all.as_ref()
                .filter(|all| !all.is_empty())
                .map(|all| format!("All winning moves: {}.", spaced(all))),
        );
        lines.extend(grundy.map(|value| format!("Grundy value: {value}.")));
        let answer = Answer::new("outcome", job.style.verbatim(&lines.join("\n")));
        let answer = match verdict {
            Verdict::P(reason) => answer.with("outcome", "P").with("reason", reason.to_string()),
            Verdict::N(x, reason) => {
                answer.with("outcome", "N").with("move", exact(x)).with("reason", reason.to_string())
            }
            Verdict::Unknown { tried_below, open, replies } => {
                let replies: Vec<Vec<u64>> = replies.into_iter().map(|(x, reply)| vec![x, reply]).collect();
                let cited = cited(position, tried_below, &open);
                let cited = cited.iter().map(|cited| json!({ "moves": cited.moves, "source": cited.source }));
                answer
                    .with("cited", cited.collect::<Vec<_>>())
                    .with("cited_frontier", position.cited_frontier().map(|(least, _)| least))
                    .with("outcome", "unknown")
                    .with("tried_below", tried_below)
                    .with("open", open)
                    .with("replies", replies)
            }
        };
        let answer = all.into_iter().fold(answer, |answer, all| answer.with("moves", all));
        Ok(grundy.into_iter().fold(answer, |answer, value| answer.with("grundy", value)))
    }
}

/// A search that was cut short may still have its outcome from a theorem.
fn with_theorem(error: Error, position: &Position) -> Error {
    if error.kind() == ErrorKind::Limit && position.is_ender() {
        return error.with_help("the position is an ender, so the next player wins; --outcome says that with no search for a move");
    }
    let cited = position.citations();
    match cited.first().filter(|cited| error.kind() == ErrorKind::Limit && cited.moves.len() < 2) {
        Some(first) => {
            error.with_help(format!("cited, and not computed: {}, after {}", told(first), first.source))
        }
        None => error,
    }
}

/// What is published about the moves that the search has left open.
fn cited(position: &Position, tried_below: u64, open: &[u64]) -> Vec<Citation> {
    let mut cited = position.citations();
    cited.retain(|cited| cited.moves.first().is_none_or(|x| *x >= tried_below || open.contains(x)));
    cited.dedup_by_key(|cited| cited.moves.first().copied());
    cited
}

fn told(cited: &Citation) -> String {
    match cited.moves[..] {
        [] => "the position is P".to_owned(),
        [x] => format!("{x} wins"),
        [x, reply, ..] => format!("{x} is answered by {reply}"),
    }
}

/// A line for each source, and one for the frontier.
fn literature(position: &Position, tried_below: u64, open: &[u64]) -> String {
    let mut cited = cited(position, tried_below, open);
    cited.sort_by_key(|cited| cited.source);
    let mut text = String::new();
    for of_one in cited.chunk_by(|a, b| a.source == b.source) {
        let claims = Vec::from_iter(of_one.iter().map(told)).join(", ");
        text += &format!("\nCited, and not computed: {claims}. The source is {}.", of_one[0].source);
    }
    if let Some((least, source)) = position.cited_frontier() {
        text += &format!(
            "\nCited, and not computed: every move below {least} loses, and {least} is undecided. The source is {source}."
        );
    }
    text
}

pub(super) fn spaced(numbers: impl IntoIterator<Item: ToString>) -> String {
    joined(numbers).replace(',', ", ")
}

fn describe(position: &Position, verdict: &Verdict) -> String {
    match verdict {
        Verdict::P(reason) => format!("{position} is P: the previous player wins, by {reason}."),
        Verdict::N(x, Reason::Search) if position.is_ender() => {
            format!(
                "{position} is N, as every ender but {{2,3}} is: the next player wins by naming {x}, found by {}.",
                Reason::Search
            )
        }
        Verdict::N(x, reason) => format!(
            "{position} is N: the next player wins by naming {x}, which leaves a P-position by {reason}."
        ),
        Verdict::Unknown { tried_below, open, replies } => {
            let mut text =
                format!("{position} is unknown: no winning move was found, and not all moves are refuted.");
            if position.is_short() == Some(true) {
                let (theorem, but) = match position.generators().len() {
                    1 => ("Hutchings's theorem", ""),
                    _ => ("the Quiet End Theorem", ", unless it is a gap of the position divided by its gcd"),
                };
                text += &format!("\nBy {theorem}, every move coprime to {} loses{but}.", position.gcd());
            }
            let bound = open.get(SHOWN).unwrap_or(tried_below);
            let but = if open.is_empty() {
                String::new()
            } else {
                format!(", except perhaps {}", spaced(open.iter().take(SHOWN)))
            };
            text += &format!("\nEvery move below {bound} loses{but}.");
            let replies: Vec<String> = replies
                .iter()
                .filter(|(x, _)| x < bound)
                .map(|(x, reply)| format!("{x} by {reply}"))
                .collect();
            if !replies.is_empty() {
                text += &format!("\nAnswer {}.", replies.join(", "));
            }
            text + &literature(position, *tried_below, open) + "\nTo look for longer, use --patience SECONDS."
        }
    }
}

pub(super) fn verify(file: &Path, job: &Job) -> Result<Answer> {
    let Verified { position, winning_move: winner, size } = Certificate::verify_file(file, &job.budget)?;
    let claim = winner.map_or("P".to_owned(), |x| format!("N, and {x} wins"));
    let plural = if size == 1 { "" } else { "s" };
    let text =
        format!("Verified: {{{}}} is {claim}. The proof holds {size} P-position{plural}.", joined(&position));
    let answer = Answer::new("outcome", job.style.verbatim(&text)).with("position", position);
    Ok(answer.with("outcome", if winner.is_some() { "N" } else { "P" }).with("move", winner))
}

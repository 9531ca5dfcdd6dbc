//! `search`: the boards of one size whose values meet a condition.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use dicotic_base::{Budget, Error, ErrorKind, Result, Shard, Stored};
use dicotic_notation::{Expr, Style};
use dicotic_partizan::Game;
use dicotic_rulesets::{Family, Rules};
use dicotic_tool::{Answer, Argument, Console, Job};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::evaluator::Evaluator;
use crate::value::Value;

/// The boards that the threads share out at a time.
const BATCH: u64 = 1 << 10;
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Options {
    /// A game on a board, such as domineering or toads-and-frogs
    #[arg(required_unless_present = "merge", requires_all = ["size", "condition"])]
    game: Option<Rules>,
    /// Rows and columns, as 3x4, or the length of a strip
    #[arg(value_parser = size)]
    size: Option<(usize, usize)>,
    /// A condition on the value G, such as 'temperature(G) >= 2'
    #[arg(long = "where", value_name = "EXPR")]
    condition: Option<Argument>,
    /// Do only this share of the work, and print a result for --merge
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Save progress in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Put together the results of all the shards
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["game", "condition", "shard", "checkpoint"])]
    merge: Vec<PathBuf>,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×', ',']).unwrap_or(("1", text));
    rows.trim()
        .parse()
        .ok()
        .zip(columns.trim().parse().ok())
        .filter(|&(rows, columns)| rows > 0 && columns > 0)
        .ok_or("expected a size such as 3x4")
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Question {
    game: String,
    size: (usize, usize),
    condition: String,
}

/// One shard of a search, whole or in progress.
#[derive(Serialize, Deserialize)]
struct Findings {
    question: Question,
    shard: Shard,
    /// How many of the shard's boards are still to come.
    remaining: u64,
    /// Each board's number, its text and its value.
    found: Vec<(u64, String, String)>,
}

/// A version also fixes the order of the boards.
impl Stored for Findings {
    const FORMAT: &'static str = "dicotic-search";
    const VERSION: u32 = 1;
}

fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::File, message)
}

/// The value's text, if it meets the condition.
fn test(value: Game, condition: &Expr, budget: &Budget) -> Result<Option<String>> {
    let variables = ["G", "g"].map(|name| (name.to_owned(), Value::from(value))).into();
    match Evaluator::new(&variables, &mut Vec::new(), budget).value(condition)? {
        Value::Bool(meets) => meets.then(|| value.to_text(Style::Ascii, budget)).transpose(),
        other => Err(other.is_not("a condition that is true or false").at(condition.span.clone())),
    }
}

impl Findings {
    fn search(
        question: Question,
        shard: Shard,
        checkpoint: Option<&Path>,
        job: &mut Job,
    ) -> Result<Findings> {
        let (condition, budget) = (job.parse(&question.condition)?, &*job.budget);
        let family = Family::new(question.game.parse()?, question.size.0, question.size.1)?;
        let (first, stride) = (u64::from(shard.index() - 1), u64::from(shard.count()));
        let count = family.count().saturating_sub(first).div_ceil(stride);
        let mut findings = Findings { question, shard, remaining: count, found: Vec::new() };
        if let Some(path) = checkpoint.filter(|path| path.exists()) {
            let saved = Findings::load(path)?;
            if saved.question != findings.question || saved.shard != shard || saved.remaining > count {
                return Err(refusal("it holds another search, or another shard").within(path.display()));
            }
            findings = saved;
        }
        let save = |findings: &Findings| checkpoint.map_or(Ok(()), |path| findings.save(path));
        let (mut verdicts, mut due) = (HashMap::new(), Instant::now());
        let mut batch = |findings: &Findings| {
            let numbers: Vec<u64> = (count - findings.remaining..count)
                .take(BATCH as usize)
                .map(|i| first + i * stride)
                .collect();
            let values = numbers
                .par_iter()
                .map(|&number| family.value(number, budget))
                .collect::<Result<Vec<Game>>>()?;
            let mut found = Vec::new();
            for (number, value) in numbers.into_iter().zip(values) {
                if let std::collections::hash_map::Entry::Vacant(entry) = verdicts.entry(value) {
                    entry.insert(test(value, &condition, budget).map_err(|error| {
                        error.within(format!("on the board {}", family.board(number).to_text()))
                    })?);
                }
                found.extend(
                    verdicts[&value].clone().map(|text| (number, family.board(number).to_text(), text)),
                );
            }
            Ok::<_, Error>(budget.poll().map(|()| found)?)
        };
        while findings.remaining > 0 {
            if Instant::now() >= due {
                let started = Instant::now();
                save(&findings)?;
                due = Instant::now() + SAVE_INTERVAL.max(9 * started.elapsed());
            }
            // The solver counts positions too, so the bar is set afresh.
            budget.begin("boards", Some(count));
            budget.advance(count - findings.remaining);
            let found = batch(&findings).or_else(|error| save(&findings).and(Err(error)))?;
            findings.found.extend(found);
            findings.remaining = findings.remaining.saturating_sub(BATCH);
        }
        save(&findings).map(|()| findings)
    }

    fn merge(files: &[PathBuf]) -> Result<Findings> {
        let mut shards = files.iter().map(|file| Findings::load(file)).collect::<Result<Vec<_>>>()?;
        if let Some(part) =
            shards.iter().find(|part| part.remaining > 0 || part.question != shards[0].question)
        {
            return Err(refusal(format!(
                "shard {} {}",
                part.shard,
                if part.remaining > 0 { "is unfinished" } else { "is of another search" }
            )));
        }
        Shard::check_complete(shards.iter().map(|part| part.shard))?;
        let mut found: Vec<_> = shards.iter_mut().flat_map(|part| part.found.drain(..)).collect();
        found.sort();
        Ok(Findings { shard: Shard::WHOLE, found, ..shards.swap_remove(0) })
    }
}

impl Options {
    pub(super) fn run(self, console: &mut Console) {
        let condition = self.condition.as_deref().unwrap_or_default();
        let sheet = console.sheet(vec!["board".to_owned(), "value".to_owned()]);
        console.answer(condition, |job| {
            let (mut sheet, findings) = (
                sheet?,
                match self.game.zip(self.size) {
                    Some((game, size)) => {
                        let question =
                            Question { game: game.to_string(), size, condition: condition.to_owned() };
                        Findings::search(
                            question,
                            self.shard.unwrap_or(Shard::WHOLE),
                            self.checkpoint.as_deref(),
                            job,
                        )?
                    }
                    None => Findings::merge(&self.merge)?,
                },
            );
            if self.shard.is_some() {
                return findings.to_json().map(Answer::verbatim);
            }
            let cells = |(_, board, value): (u64, String, String)| {
                let value = if job.style == Style::Ascii {
                    value
                } else {
                    value.parse::<Game>()?.to_text(job.style, &job.budget)?
                };
                Ok([if job.style == Style::Latex { job.style.string(&board) } else { board }, value])
            };
            let rows = findings.found.into_iter().map(cells).collect::<Result<Vec<_>>>()?;
            rows.iter().for_each(|cells| sheet.fit(cells));
            let (head, foot) = (sheet.head(), sheet.foot(&[format!("Boards found: {}", rows.len())]));
            job.stream(
                head.into_iter()
                    .chain(rows.iter().map(|cells| sheet.row(cells)))
                    .chain(foot)
                    .map(Answer::verbatim),
            )
        });
    }
}

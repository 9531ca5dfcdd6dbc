//! `count`, `merge` and `list`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use dicotic_base::{Result, Shard, Stored};
use dicotic_tool::{Answer, Job};

use super::exact;
use crate::{Census, Family, FrobeniusCensus, Semigroup};

/// What the number stands for, unless it is the genus.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct By {
    /// The number is a Frobenius number
    #[arg(long)]
    frobenius: bool,
    /// The same, for the irreducible semigroups alone
    #[arg(long)]
    irreducible: bool,
}

impl By {
    pub(super) fn is_genus(self) -> bool {
        !self.frobenius && !self.irreducible
    }

    pub(super) fn count(
        self,
        range: RangeInclusive<u32>,
        shard: Option<Shard>,
        checkpoint: Option<&Path>,
        job: &Job,
    ) -> Result<Answer> {
        let mut census = FrobeniusCensus::new(range, shard.unwrap_or(Shard::WHOLE))?;
        census.run(checkpoint, &job.budget)?;
        if shard.is_some() {
            census.to_json().map(Answer::verbatim)
        } else {
            by_frobenius(&census, self.irreducible, job)
        }
    }
}

fn by_frobenius(census: &FrobeniusCensus, is_irreducible: bool, job: &Job) -> Result<Answer> {
    let [all, irreducible] = [census.counts(), census.irreducible()]
        .map(|counts| Vec::from_iter(counts.unwrap_or_default().iter().map(u128::to_string)));
    let (heading, counts) = if is_irreducible { ("irreducible", &irreducible) } else { ("semigroups", &all) };
    let headings = ["frobenius", heading];
    if !job.json {
        return job.stream_table(
            &headings,
            census.range().zip(counts).map(|(f, count)| vec![f.to_string(), count.clone()]),
        );
    }
    let answer = job.sequence(headings, counts.iter())?;
    Ok(answer.with("from", *census.range().start()).with("counts", all).with("irreducible", irreducible))
}
use dicotic_semigroups::generators::joined;

fn answer(census: &Census, job: &Job) -> Result<Answer> {
    let counts: Vec<String> = census.counts().unwrap_or_default().iter().map(u128::to_string).collect();
    Ok(job.sequence(["genus", "semigroups"], counts.iter())?.with("counts", counts))
}

pub(super) fn count(
    genus: u32,
    shard: Option<Shard>,
    checkpoint: Option<&Path>,
    job: &Job,
) -> Result<Answer> {
    let mut census = Census::new(genus, shard.unwrap_or(Shard::WHOLE))?;
    census.run(checkpoint, &job.budget)?;
    if shard.is_some() { census.to_json().map(Answer::verbatim) } else { answer(&census, job) }
}

fn load<T: Stored>(files: &[PathBuf]) -> Result<Vec<T>> {
    files.iter().map(|file| T::load(file)).collect()
}

/// The first file tells the kind of census.
pub(super) fn merge(files: &[PathBuf], is_irreducible: bool, job: &Job) -> Result<Answer> {
    // The kind is told by the name of the format alone, so that a damaged file is refused as what it is.
    let envelope =
        serde_json::from_str::<serde_json::Value>(&dicotic_tool::read_text(&files[0], &job.budget)?);
    if is_irreducible || envelope.is_ok_and(|envelope| envelope["format"] == FrobeniusCensus::FORMAT) {
        return by_frobenius(&FrobeniusCensus::merge(&load(files)?)?, is_irreducible, job);
    }
    answer(&Census::merge(&load(files)?)?, job)
}

pub(super) fn list(number: u32, by: By, job: &Job) -> Result<Answer> {
    if by.is_genus() {
        return print(Semigroup::all_of_genus(number)?, job);
    }
    let family = if by.irreducible { Family::irreducible } else { Family::with_frobenius };
    print(family(number, &job.budget)?.iter(), job)
}

fn print(semigroups: impl Iterator<Item = Semigroup>, job: &Job) -> Result<Answer> {
    let text = |semigroup: &Semigroup| {
        let (open, close) = job.style.pick(("<", ">"), ("⟨", "⟩"), (r"\langle ", r"\rangle"));
        format!("{open}{}{close}", joined(semigroup.minimal_generators()))
    };
    if job.wants_table() {
        return job.stream_table(&["semigroup"], semigroups.map(|semigroup| vec![text(&semigroup)]));
    }
    job.stream(semigroups.map(|semigroup| {
        let generators = semigroup.minimal_generators().iter();
        let answer = Answer::new("semigroup", text(&semigroup));
        if job.json { answer.with("generators", generators.map(exact).collect::<Vec<_>>()) } else { answer }
    }))
}

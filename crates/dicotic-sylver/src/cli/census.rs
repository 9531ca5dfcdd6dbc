//! `count`, `merge` and `list`.

use std::path::{Path, PathBuf};

use dicotic_base::{Result, Shard, Stored};
use dicotic_tool::{Answer, Job};

use super::exact;
use crate::{Census, Semigroup};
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

pub(super) fn merge(files: &[PathBuf], job: &Job) -> Result<Answer> {
    answer(&Census::merge(&files.iter().map(|file| Census::load(file)).collect::<Result<Vec<_>>>()?)?, job)
}

pub(super) fn list(genus: u32, job: &Job) -> Result<Answer> {
    let semigroups = Semigroup::all_of_genus(genus)?;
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

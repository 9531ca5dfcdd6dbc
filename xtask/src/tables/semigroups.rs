//! The counts of numerical semigroups by Frobenius number, and what is refuted in open positions of Sylver Coinage.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use dicotic_base::{Budget, Shard};
use dicotic_sylver::{FrobeniusCensus, Solver, Verdict};

use super::ledger::{Work, records};
use super::{Section, cells};

/// The counts up to here are made afresh.
const QUICK: u32 = 90;
/// The last terms of OEIS A124506 and A158206.
const PUBLISHED: [u32; 2] = [128, 132];

/// Both counts for each number, with a space between.
pub(super) fn count(range: RangeInclusive<u32>, shards: u32, budget: &Budget) -> Result<Vec<String>> {
    let mut parts = Vec::new();
    for index in 1..=shards {
        let mut part = FrobeniusCensus::new(range.clone(), Shard::new(index, shards)?)?;
        part.run(None, budget)?;
        parts.push(part);
    }
    let whole = FrobeniusCensus::merge(&parts)?;
    let (all, irreducible) = whole.counts().zip(whole.irreducible()).context("the census is unfinished")?;
    Ok(all.iter().zip(irreducible).map(|(all, irreducible)| format!("{all} {irreducible}")).collect())
}

pub(super) fn by_frobenius(budget: &Budget) -> Result<Vec<Section>> {
    let mut runs = vec![(1, 1, count(1..=QUICK, 1, budget)?), (1, 2, count(1..=QUICK, 2, budget)?)];
    for record in records()? {
        if let Work::Frobenius { first, shards, .. } = record.work {
            runs.push((first, shards, record.found));
        }
    }
    // The tasks differ from one power of two to the next.
    let mut found = BTreeMap::<u32, BTreeMap<u32, String>>::new();
    for (first, shards, counts) in runs {
        (first..)
            .zip(counts)
            .for_each(|(f, both)| drop(found.entry(f).or_default().insert(shards.ilog2(), both)));
    }
    let mut section = Section::new(
        "Each row is what two runs gave, which cut the work into different tasks and shards. The method is in \
         [Numerical semigroups](../semigroups.md#counting). OEIS A124506 has all semigroups to F = 128, and A158206 the \
         irreducible ones to F = 132. The new terms were computed by this program alone.",
        cells!["F", "All", "Irreducible", "New"],
    );
    for (f, runs) in found {
        let runs = Vec::from_iter(runs.into_values());
        let (all, irreducible) = runs[0].split_once(' ').context("a record lacks a count")?;
        let new = ["no", "all", "both"][PUBLISHED.iter().filter(|&&last| f > last).count()];
        section.push(
            runs.len() > 1 && runs.iter().all(|both| *both == runs[0]),
            cells![f, all, irreducible, new],
        )?;
    }
    Ok(vec![section])
}

/// Each move that keeps the gcd above 1 and was tried, with its reply or the word `open`.
pub(super) fn explore(generators: &str, patience: u64, budget: &Budget) -> Result<Vec<String>> {
    /// So many open moves are kept.
    const KEPT: usize = 20;
    let mut solver = Solver::new(budget).with_patience(Duration::from_secs(patience));
    let verdict = solver.solve(&generators.parse()?)?;
    let Verdict::Unknown { tried_below, open, replies, .. } = verdict else {
        bail!("it is decided: {verdict:?}")
    };
    let bound = open.get(KEPT).copied().unwrap_or(tried_below);
    let mut moves = BTreeMap::from_iter(replies.into_iter().map(|(x, reply)| (x, reply.to_string())));
    moves.extend(open.into_iter().map(|x| (x, "open".to_owned())));
    Ok(moves.range(..bound).map(|(x, fate)| format!("{x} {fate}")).collect())
}

pub(super) fn frontier(_: &Budget) -> Result<Vec<Section>> {
    let mut section = Section::new(
        "The moves that keep the gcd above 1, each with the winning reply that a search proved in the time given, and any \
         that is [cited](../sylver.md#what-is-published). A cited reply was not computed here.",
        cells!["Position", "Seconds", "Move", "Proved reply", "Cited reply"],
    );
    for record in records()? {
        let Work::Sylver { generators, patience } = record.work else { continue };
        let position: dicotic_sylver::Position = generators.parse()?;
        let citations = position.citations();
        for line in record.found {
            let (x, fate) = line.split_once(' ').context("a record lacks a reply")?;
            let cited = citations.iter().find_map(|cited| match cited.moves[..] {
                [first, reply] if first.to_string() == x => Some(reply.to_string()),
                _ => None,
            });
            section.push(
                !position.contains(&x.parse()?),
                cells![position, patience, x, fate, cited.as_deref().unwrap_or("none")],
            )?;
        }
    }
    Ok(vec![section])
}

//! `info`.

use std::time::Duration;

use clap::Args;
use dicotic_base::{Budget, ErrorKind, Result};
use dicotic_tool::{Answer, Console, Job};
use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};
use serde_json::Value;

use super::solve::spaced;
use super::{Generators, exact};
use crate::{Grid, Position, Semigroup, Solver};
use dicotic_semigroups::generators;

/// The time allowed for each part that may be slow, so that `info` always answers soon.
const GLANCE: Duration = Duration::from_secs(2);
/// The most numbers that the text shows of a list.
const SHOWN: usize = 40;
/// The greatest conductor for which the text has a grid.
const GRID_CELLS: u32 = 2_000;

#[derive(Debug, Args)]
pub struct Options {
    #[command(flatten)]
    generators: Generators,
    /// The numbers are the gaps, not generators
    #[arg(long)]
    gaps: bool,
}

type Property = fn(&Semigroup, &Budget) -> Result<bool>;

/// Facts, for the text and for JSON.
#[derive(Default)]
struct Facts(Vec<(&'static str, String, Value)>);

impl Facts {
    fn add(&mut self, name: &'static str, text: impl Into<String>, value: impl Into<Value>) {
        self.0.push((name, text.into(), value.into()));
    }

    fn number(&mut self, name: &'static str, n: impl ToString) {
        self.add(name, n.to_string(), exact(n));
    }

    fn truth(&mut self, name: &'static str, truth: bool) {
        self.add(name, if truth { "yes" } else { "no" }, truth);
    }

    /// `None` stands for one that is too slow to find.
    fn found<T>(&mut self, name: &'static str, fact: Option<T>, add: fn(&mut Facts, &'static str, T)) {
        match fact {
            Some(fact) => add(self, name, fact),
            None => self.list::<u8>(name, None),
        }
    }

    /// The table of facts, with `more` text below it where the format has room.
    fn answer(self, more: &str, job: &Job) -> Result<Answer> {
        let cell = |text: &str| {
            if text.starts_with('<') { job.style.inline(text) } else { job.style.verbatim(text) }
        };
        let rows: Vec<_> = self.0.iter().map(|(name, text, _)| vec![name.to_string(), cell(text)]).collect();
        let field = |answer: Answer, (name, _, value): (&str, _, Value)| {
            answer.with(&name.to_lowercase().replace([' ', '-'], "_"), value)
        };
        let table = if job.wants_table() {
            job.facts("semigroup", &rows)?
        } else {
            Answer::new("semigroup", job.table(&rows) + more)
        };
        Ok(self.0.into_iter().fold(table, field))
    }

    /// `None` stands for a list that is too long or too slow.
    fn list<T: ToString>(&mut self, name: &'static str, list: Option<&[T]>) {
        let Some(list) = list else { return self.add(name, "not computed: too large", Value::Null) };
        let text = match list.len() {
            0 => "none".to_owned(),
            1..=SHOWN => spaced(list.iter().map(T::to_string)),
            length => {
                format!("{}, and {} more", spaced(list[..SHOWN].iter().map(T::to_string)), length - SHOWN)
            }
        };
        self.add(name, text, list.iter().map(|n| exact(n.to_string())).collect::<Vec<_>>());
    }
}

/// The result of `work`, unless it is out of quick reach.
fn glance<T>(job: &Job, work: impl FnOnce(&Budget) -> Result<T>) -> Result<Option<T>> {
    within(&job.budget.share(GLANCE), work)
}

fn within<T>(share: &Budget, work: impl FnOnce(&Budget) -> Result<T>) -> Result<Option<T>> {
    match work(share) {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        result => result.map(Some),
    }
}

fn invariants(semigroup: &Semigroup, facts: &mut Facts, job: &Job) -> Result<()> {
    facts.number("multiplicity", semigroup.multiplicity());
    facts.number("embedding dimension", semigroup.minimal_generators().len());
    facts.number("Frobenius number", semigroup.frobenius());
    facts.number("conductor", semigroup.conductor());
    facts.number("genus", semigroup.genus());
    let is_small = *semigroup.multiplicity() <= GRID_CELLS.into();
    facts.list("Apery set", is_small.then(|| semigroup.apery_set(&job.budget)).transpose()?.as_deref());
    let pseudo_frobenius = semigroup.pseudo_frobenius(&job.budget)?;
    facts.list("pseudo-Frobenius", Some(&pseudo_frobenius));
    facts.number("type", pseudo_frobenius.len());
    facts.truth("symmetric", semigroup.is_symmetric());
    facts.truth("pseudo-symmetric", semigroup.is_pseudo_symmetric());
    facts.number("Wilf number", semigroup.wilf_number());
    facts.list("Betti elements", glance(job, |budget| semigroup.betti_elements(budget))?.as_deref());
    facts.found("catenary degree", glance(job, |budget| semigroup.catenary_degree(budget))?, Facts::number);
    facts.number("depth", semigroup.depth());
    facts.number("Eliahou number", semigroup.eliahou_number());
    facts.truth("irreducible", semigroup.is_irreducible());
    facts.truth("MED", semigroup.is_med());
    let [greatest, least] = semigroup.elasticity();
    let common = dicotic_base::integer::gcd(greatest, least, &job.budget)?;
    let elasticity =
        if *least == common { "1".to_owned() } else { format!("{}/{}", greatest / &common, least / &common) };
    facts.add("elasticity", elasticity.clone(), elasticity);

    // These share one glance, the quickest first.
    let share = job.budget.share(GLANCE);
    facts.list("special gaps", within(&share, |budget| semigroup.special_gaps(budget))?.as_deref());
    let tests: [(_, Property); _] = [
        ("almost symmetric", Semigroup::is_almost_symmetric),
        ("Arf", Semigroup::is_arf),
        ("saturated", Semigroup::is_saturated),
        ("telescopic", Semigroup::is_telescopic),
        ("free", Semigroup::is_free),
        ("complete intersection", Semigroup::is_complete_intersection),
    ];
    for (name, test) in tests {
        facts.found(name, within(&share, |budget| test(semigroup, budget))?, Facts::truth);
    }
    facts.list("delta set", within(&share, |budget| semigroup.delta_set(budget))?.as_deref());
    facts.found(
        "omega-primality",
        within(&share, |budget| semigroup.omega_primality(budget))?,
        Facts::number,
    );
    facts.found("tame degree", within(&share, |budget| semigroup.tame_degree(budget))?, Facts::number);
    Ok(())
}

/// Adds the facts of the game, and gives the winning moves that were found.
fn play(position: &Position, facts: &mut Facts, job: &Job) -> Result<Vec<u64>> {
    let Some(bound) = position.longest_play() else {
        let kind = if position.is_short() == Some(true) { "short" } else { "long" };
        let is_small_prime = position.gcd().to_u64().is_some_and(primal_check::miller_rabin);
        let rider =
            if kind == "short" && !is_small_prime { ", as to the moves coprime to the gcd" } else { "" };
        facts.add("short or long", format!("{kind}{rider}"), kind);
        facts.add(
            "gap bound",
            "none: every play ends, but plays may be as long as the players like",
            Value::Null,
        );
        return Ok(Vec::new());
    };
    let (semigroup, is_ender) = (position.reduced(), position.is_ender());
    let quiet = if semigroup.is_symmetric() { "yes, a quiet one" } else { "yes, an unquiet one" };
    facts.add("ender", if is_ender { quiet } else { "no" }, is_ender);
    facts.add("gap bound", format!("{bound}, counting the losing move 1"), exact(&bound));
    match bound <= (50 * GRID_CELLS).into() {
        true => facts.list("longest play", Some(&semigroup.gaps()?.into_iter().rev().collect::<Vec<_>>())),
        false => facts.add("longest play", "every gap, from the greatest down", Value::Null),
    }
    let winners = glance(job, |budget| Solver::new(budget).winning_moves(position))?;
    match winners.as_ref().map(Vec::is_empty).or(is_ender.then_some(false)) {
        Some(true) => facts.add("outcome", "P: the previous player wins", "P"),
        Some(false) => facts.add("outcome", "N: the next player wins", "N"),
        None => facts.add("outcome", "not found quickly: use solve", Value::Null),
    }
    match &winners {
        Some(winners) => facts.list("winning moves", Some(winners)),
        None => facts.add("winning moves", "not found quickly: use solve --all", Value::Null),
    }
    Ok(winners.unwrap_or_default())
}

impl Options {
    pub(super) fn run(self, console: &mut Console) {
        let input = self.generators.text();
        console.answer(&input, |job| {
            let mut numbers = generators::read(&input)?;
            if self.gaps {
                let gap = |n: &BigInt| {
                    n.to_u64().ok_or_else(|| dicotic_base::Error::domain(format!("{n} cannot be a gap")))
                };
                let semigroup =
                    Semigroup::from_gaps(numbers.iter().map(gap).collect::<Result<Vec<_>>>()?, &job.budget)?;
                numbers = semigroup.minimal_generators().iter().cloned().map(BigInt::from).collect();
            }
            if numbers.contains(&BigInt::one()) {
                let mut facts = Facts::default();
                invariants(&Semigroup::new(numbers, &job.budget)?, &mut facts, job)?;
                facts.add("outcome", "none: the game is over, since 1 has been named", Value::Null);
                return facts.answer("", job);
            }
            describe(&Position::new(numbers, &job.budget)?, job)
        });
    }
}

fn describe(position: &Position, job: &Job) -> Result<Answer> {
    let (mut facts, semigroup, is_finite) = (Facts::default(), position.reduced(), position.gcd().is_one());
    if job.wants_picture() {
        position.need_gcd_one("a grid of gaps")?;
        Grid::new(semigroup, &[])?;
        return Ok(job.drawing(&Grid::new(semigroup, &play(position, &mut facts, job)?)?.to_drawing()));
    }
    facts.list("minimal generators", Some(&position.generators()));
    facts.number("gcd", position.gcd());
    if is_finite {
        invariants(semigroup, &mut facts, job)?;
    } else {
        facts.add(
            "divided by the gcd",
            semigroup.to_string(),
            semigroup.minimal_generators().iter().map(exact).collect::<Vec<_>>(),
        );
    }
    let winners = play(position, &mut facts, job)?;
    if !is_finite || semigroup.conductor() > GRID_CELLS.into() {
        return facts.answer("", job);
    }
    let key = if winners.is_empty() { "" } else { ", with [winning moves]" };
    facts
        .answer(&format!("\n\nThe gaps by residue{key}:\n{}", Grid::new(semigroup, &winners)?.to_text()), job)
}

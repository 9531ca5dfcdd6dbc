//! A game's main invariants on one screen.

use dicotic_base::{ErrorKind, Player, Result};
use dicotic_tool::{Answer, Job};

use crate::Term;

pub(super) fn info(term: &Term, job: &Job) -> Result<Answer> {
    let (budget, style) = (&job.budget, job.style);
    // The birthday alone needs the tree of a large uptimal.
    let game = term.large_uptimal().is_none().then(|| term.value(budget)).transpose()?;
    let (outcome, [left, right]) =
        (term.outcome(budget)?, Player::BOTH.map(|player| term.stop(player, budget)));
    let (left, right) = (left?, right?);
    let weight = match term.atomic_weight(budget) {
        Err(error) if error.kind() == ErrorKind::Domain => None,
        weight => Some(weight?.to_text(style, budget)?),
    };
    let no_weight =
        if left.sign().is_eq() && right.sign().is_eq() { "none found" } else { "none (not infinitesimal)" };
    let uptimal = term.to_uptimal(budget)?.map(|uptimal| uptimal.to_digits()).transpose()?;
    // Each row has a name, a value if there is one, and words to go with it.
    let rows = [
        ("value", Some(term.to_text(style, budget)?), String::new()),
        ("outcome", Some(style.word(&outcome.to_string())), format!(" ({})", outcome.meaning())),
        (
            "birthday",
            game.map(|game| game.birthday().to_string()),
            game.map_or("not computed", |_| "").to_owned(),
        ),
        ("left stop", Some(left.to_text(style)), String::new()),
        ("right stop", Some(right.to_text(style)), String::new()),
        ("mean", Some(term.mean(budget)?.to_text(style)), String::new()),
        ("temperature", Some(term.temperature(budget)?.to_text(style)), String::new()),
        ("atomic weight", weight.clone(), weight.map_or(no_weight, |_| "").to_owned()),
        ("uptimal expansion", uptimal.clone(), uptimal.map_or("none (not an uptimal)", |_| "").to_owned()),
    ];
    let cells = |(name, value, words): &(&str, Option<String>, String)| {
        vec![(*name).to_owned(), value.as_ref().map_or_else(String::new, |value| style.inline(value)) + words]
    };
    let table = job.facts("info", &rows.each_ref().map(cells))?;
    Ok(rows.into_iter().fold(table, |answer, (name, value, _)| answer.with(&name.replace(' ', "_"), value)))
}

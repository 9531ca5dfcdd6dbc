//! A game's main invariants on one screen.

use dicotic_base::{ErrorKind, Player, Result};
use dicotic_tool::{Answer, Job};

use crate::Term;

pub(super) fn info(term: &Term, job: &Job) -> Result<Answer> {
    let (budget, style) = (&job.budget, job.style);
    let game = term.value(budget)?;
    let weight = match game.atomic_weight(budget) {
        Err(error) if error.kind() == ErrorKind::Domain => None,
        weight => Some(weight?.to_text(style, budget)?),
    };
    let no_weight = if game.is_infinitesimal() { "none found" } else { "none (not infinitesimal)" };
    let uptimal = term.to_uptimal(budget)?.map(|uptimal| uptimal.to_digits()).transpose()?;
    // Each row has a name, a value if there is one, and words to go with it.
    let rows = [
        ("value", Some(game.to_text(style, budget)?), String::new()),
        (
            "outcome",
            Some(style.word(&game.outcome().to_string())),
            format!(" ({})", game.outcome().meaning()),
        ),
        ("birthday", Some(game.birthday().to_string()), String::new()),
        ("left stop", Some(game.stop(Player::Left).to_text(style)), String::new()),
        ("right stop", Some(game.stop(Player::Right).to_text(style)), String::new()),
        ("mean", Some(game.mean(budget)?.to_text(style)), String::new()),
        ("temperature", Some(game.temperature(budget)?.to_text(style)), String::new()),
        ("atomic weight", weight.clone(), weight.map_or(no_weight, |_| "").to_owned()),
        ("uptimal expansion", uptimal.clone(), uptimal.map_or("none (not an uptimal)", |_| "").to_owned()),
    ];
    let cells = |(name, value, words): &(&str, Option<String>, String)| {
        vec![(*name).to_owned(), value.as_ref().map_or_else(String::new, |value| style.inline(value)) + words]
    };
    let text = job.table(&rows.each_ref().map(cells));
    Ok(rows.into_iter().fold(Answer::new("info", text), |answer, (name, value, _)| {
        answer.with(&name.replace(' ', "_"), value)
    }))
}

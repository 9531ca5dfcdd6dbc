//! `loopy`: games whose play need not end.

use clap::Subcommand;
use dicotic_base::{Player, Result};
use dicotic_loopy::{Backsliding, Fate, Loopy};
use dicotic_notation::Note;
use dicotic_tool::{Answer, Argument, Console, Job};
use serde_json::{Value, json};

use crate::{Session, Setup};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// What each player gets by starting, and by which move
    Outcome {
        /// Such as 'a{0|{a|}}' or 'over + under'
        game: Argument,
    },
    /// Value, sides, stops and degree
    Info {
        /// Such as '{0|{dud|},*}'
        game: Argument,
    },
    /// Solve a strip of Backsliding Toads and Frogs
    Backsliding {
        /// Such as TT..FF
        strip: Argument,
    },
}

impl Command {
    pub(super) fn run(self, session: &Session, console: &mut Console) {
        let read = |text: &str, job: &mut Job| {
            session.read(text, &job.budget, &mut job.notes)?.to_loopy(&job.budget)
        };
        match self {
            Command::Outcome { game } => console.answer(&game, |job| outcome(&read(&game, job)?, job)),
            Command::Info { game } => console.answer(&game, |job| info(&read(&game, job)?, job)),
            Command::Backsliding { strip } => console.answer(&strip, |job| backsliding(&strip, job)),
        }
    }
}

/// For each starter: the fate, the option that a win or a draw goes to, and the moves that play lasts.
fn verdict(play: impl Fn(Player) -> Result<(Fate, Option<String>, Option<u32>)>) -> Result<Answer> {
    let (mut lines, mut fields) = (Vec::new(), Vec::new());
    for starter in Player::BOTH {
        let (fate, option, moves) = play(starter)?;
        let length = moves
            .map(|moves| format!(" in {moves} move{}", if moves == 1 { "" } else { "s" }))
            .unwrap_or_default();
        let way = option.as_ref().map(|option| format!(", by moving to {option}")).unwrap_or_default();
        lines.push(format!("{starter} starts: a {fate}{length}{way}"));
        fields.push(json!({ "starter": starter.to_string(), "fate": fate.to_string(), "move": option, "moves": moves }));
    }
    Ok(Answer::new("fates", lines.join("\n")).with("fates", fields))
}

fn outcome(game: &Loopy, job: &Job) -> Result<Answer> {
    verdict(|starter| {
        let (advice, budget) = (game.best_move(starter, &job.budget)?, &job.budget);
        let spell = |option: &Loopy| option.to_text(job.style, budget).map(|text| job.style.inline(&text));
        let describe = |option: Loopy| match advice.side {
            None => spell(&option),
            Some(side) => {
                let name = side.orient("onside", "offside").0;
                Ok(format!("a position with {name} {}", spell(&option.side(side, budget).unwrap_or(option))?))
            }
        };
        Ok((advice.fate, advice.option.clone().map(describe).transpose()?, None))
    })
}

fn backsliding(typed: &str, job: &mut Job) -> Result<Answer> {
    let strip: Backsliding = typed.parse()?;
    let mut notes = Vec::new();
    Backsliding::entry().start(Setup::Text(typed), &mut notes, &job.budget)?;
    job.notes.extend(notes.into_iter().map(|note| Note::new(note, 0..typed.len())));
    let (graph, strips) = strip.graph(&job.budget)?;
    let outcomes = graph.outcomes(&job.budget)?;
    verdict(|starter| {
        let fate = outcomes.fate(0, starter);
        let option = outcomes.best_move(0, starter).filter(|_| fate != Fate::Loss);
        Ok((fate, option.map(|option| strips[option as usize].to_string()), outcomes.remoteness(0, starter)))
    })
}

fn info(game: &Loopy, job: &Job) -> Result<Answer> {
    let (budget, mut rows, mut fields) = (&*job.budget, Vec::new(), serde_json::Map::new());
    game.to_game(budget)?;
    for (name, fact) in [
        ("value", Ok(game.clone())),
        ("onside", game.side(Player::Left, budget)),
        ("offside", game.side(Player::Right, budget)),
        ("left_stop", game.stop(Player::Left, budget)),
        ("right_stop", game.stop(Player::Right, budget)),
        ("degree", game.degree(budget)),
    ] {
        budget.poll()?;
        let text = fact.and_then(|fact| fact.to_text(job.style, budget));
        let shown = text.as_ref().map_or_else(
            |error| job.style.verbatim(&format!("unknown: {error}")),
            |text| job.style.inline(text),
        );
        rows.push(vec![name.replace('_', " "), shown]);
        fields.insert(name.to_owned(), Value::from(text.ok()));
    }
    Ok(fields.into_iter().fold(job.facts("info", &rows)?, |answer, (name, value)| answer.with(&name, value)))
}

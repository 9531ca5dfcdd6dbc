//! The catalogue, and a game in progress.

mod scenes;

use std::collections::BTreeSet;
use std::time::Duration;

use dicotic_base::{Answer, Budget, Result};
use dicotic_lang::{Advice, Entry, Match, Note, Session, Takes, Term};
use serde_json::{Value, json};

use crate::question::Game;

/// How long the engine thinks before it settles for a move that is not proved best.
const PATIENCE: Duration = Duration::from_millis(2500);
/// So many boards of two squares are looked at to learn what a square may hold.
const SAMPLED: u64 = 400;

pub(crate) fn catalogue(session: &Session) -> Answer {
    Answer::new("games", "").with("games", session.rulesets().map(describe).collect::<Value>())
}

fn describe(entry: &Entry) -> Value {
    let about = entry.about();
    json!({
        "name": about.name(),
        "title": about.title,
        "rules": about.summary,
        "opening": about.opening,
        "presets": about.presets,
        "solitaire": about.is_solitaire,
        "letters": letters(entry),
    })
}

fn notation(position: &Term) -> Option<String> {
    position.as_position()?.notation()
}

/// What a square may hold, if the game is played on a board.
fn letters(entry: &Entry) -> Option<String> {
    let about = entry.about();
    if !matches!(about.takes, Takes::Board | Takes::BoardOrSize) {
        return None;
    }
    let mut boards = Vec::new();
    if let Ok(family) = entry.family(1, 2) {
        boards.extend((0..family.count().min(SAMPLED)).map(|number| family.member(number)));
    }
    boards.extend(entry.one_of_many(about.opening, &Budget::new()));
    let letters: BTreeSet<char> =
        boards.iter().filter_map(notation).flat_map(|text| Vec::from_iter(text.chars())).collect();
    let mut letters = Vec::from_iter(letters.into_iter().filter(|&letter| letter != '|'));
    // The empty square comes first, since new rows are made of it.
    letters.sort_by_key(|&letter| letter != '.');
    Some(letters.into_iter().collect())
}

pub(crate) fn advice(game: &Match, budget: &Budget) -> Result<Value> {
    let advice = game.advise_within(PATIENCE, budget)?;
    let describe = |advice: Advice| json!({ "move": advice.name, "wins": advice.wins, "draws": advice.draws, "score": advice.score });
    Ok(advice.map(describe).into())
}

/// `entries` has the rules of each of the games that are asked for.
pub(crate) fn replay(
    entries: &[Entry],
    asked: &Game,
    budget: &Budget,
    notes: &mut Vec<Note>,
) -> Result<Answer> {
    let mut starts = entries
        .iter()
        .zip(asked.starts())
        .map(|(entry, start)| Match::of(entry, &start.position, asked.starter(), budget));
    let first = starts.next().expect("a question has a first game")?;
    let mut game = starts.try_fold(first, |sum, next| sum.plus(next?))?;
    notes.extend(game.notes().iter().map(|note| Note::new(note, 0..0)));
    asked.moves.iter().try_for_each(|name| game.play(name, budget))?;

    let mut parts = Vec::new();
    for (entry, part) in entries.iter().zip(game.components()) {
        parts.push(json!({
            "about": describe(entry),
            "position": part.show(),
            "scene": scenes::scene(&part, entry.about(), budget)?,
            "played": part.record().into_iter().map(|(_, name)| name).collect::<Value>(),
        }));
    }
    let record =
        game.record().into_iter().map(|(player, name)| json!({ "player": player.to_string(), "move": name }));
    Ok(Answer::new("position", game.show())
        .with("turn", game.turn().to_string())
        .with("over", game.is_over(budget)?)
        .with("move_format", game.move_format())
        .with("scene", parts[0]["scene"].clone())
        .with("advice", asked.advise.then(|| advice(&game, budget)).transpose()?)
        .with("parts", parts)
        .with("record", record.collect::<Value>()))
}

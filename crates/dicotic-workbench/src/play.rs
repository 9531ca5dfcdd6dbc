//! A game in progress, with all that the page needs to show it.

use std::time::Duration;

use dicotic_base::{Answer, Budget, Error, ErrorKind, Player, Result};
use dicotic_hydra::Hydra;
use dicotic_lang::{Advice, Match, Scene, Session};
use dicotic_notation::Style;
use dicotic_surreal::{Contorted, Rational};
use dicotic_sylver::Position;
use num_bigint::{BigInt, BigUint};
use serde_json::{Value, json};

use crate::question::Game;

/// How long the engine thinks before it settles for any move.
const PATIENCE: Duration = Duration::from_secs(8);
/// The most numbers on the grid of Sylver Coinage, and how many are shown of an endless one.
const GRID: u32 = 400;
const ENDLESS_GRID: u32 = 60;
/// The greatest denominator of a move that is offered. Any other can be typed.
const OFFERED: u32 = 24;

pub(crate) fn replay(session: &Session, asked: &Game, budget: &Budget) -> Result<Answer> {
    let mut game = Match::of(&session.ruleset(&asked.game)?, &asked.position, asked.starter(), budget)
        .map_err(Error::unplaced)?;
    asked.moves.iter().try_for_each(|name| game.play(name, budget).map_err(Error::unplaced))?;
    let scene = match game.scene(budget)? {
        Scene::Moves(names) => json!({ "moves": names }),
        Scene::Heaps(heaps) => json!({ "heaps": heaps }),
        Scene::Fractions(position) => fractions(&position, game.turn(), budget)?,
        Scene::Coinage(position) => coinage(position.as_ref(), budget)?,
        Scene::Hydra(hydra) => {
            // This refuses a tree too large to draw.
            hydra.to_outline()?;
            json!({ "ordinal": hydra.ordinal().to_text(Style::Unicode), "branches": branches(&hydra, &mut 0) })
        }
        _ => json!({}),
    };
    let describe = |advice: Advice| json!({ "move": advice.name, "wins": advice.wins });
    let advice = match asked.advise.then(|| game.advise(&budget.share(PATIENCE))) {
        // On a board too large to solve, any move keeps the game going.
        Some(Err(error))
            if error.kind() == ErrorKind::Limit
                && let Some(names) = scene["moves"].as_array() =>
        {
            names.get(names.len() / 2).map(|name| json!({ "move": name, "wins": null }))
        }
        Some(Err(error)) if error.kind() == ErrorKind::Limit => game.advise(budget)?.map(describe),
        advice => advice.transpose()?.flatten().map(describe),
    };
    Ok(Answer::new("position", game.show())
        .with("turn", game.turn().to_string())
        .with("over", game.is_over(budget)?)
        .with("move_format", game.move_format())
        .with("scene", scene)
        .with("advice", advice))
}

/// For each small denominator, the nearest fraction that the player may move to.
fn fractions(position: &Contorted, player: Player, budget: &Budget) -> Result<Value> {
    let describe = |from: &Rational| {
        let mut options = Vec::new();
        for denominator in (1..=OFFERED).map(BigInt::from) {
            let near = from.numerator() * &denominator / from.denominator();
            let candidates = [-1, 0, 1]
                .map(|step| Rational::from(&near + step).try_div(&denominator.clone().into(), budget));
            let legal = candidates
                .into_iter()
                .flatten()
                .filter(|to| *to.denominator() == denominator && Contorted::allows(player, from, to));
            options.extend(if player == Player::Left { legal.max() } else { legal.min() });
        }
        options.sort();
        Ok(json!({
            "fraction": from.to_string(),
            "value": Contorted(vec![from.clone()]).value(budget)?.to_string(),
            "options": options.iter().map(Rational::to_string).collect::<Value>(),
        }))
    };
    Ok(json!({ "fractions": position.0.iter().map(describe).collect::<Result<Value>>()? }))
}

/// The numbers from 1 up: `null` for a sum, and for a gap the gaps that naming it would remove.
fn coinage(position: Option<&Position>, budget: &Budget) -> Result<Value> {
    let named = position.map(Position::generators).unwrap_or_default();
    let finite = position.filter(|position| position.longest_play().is_some());
    let conductor = finite
        .and_then(|position| u32::try_from(position.reduced().conductor()).ok())
        .filter(|&conductor| conductor <= GRID);
    let columns = named
        .first()
        .and_then(|least| u32::try_from(least).ok())
        .filter(|least| (2..=12).contains(least))
        .unwrap_or(10);
    let numbers = 1..=conductor.unwrap_or(ENDLESS_GRID).max(1).next_multiple_of(columns);
    let is_gap = |n: &u32| !position.is_some_and(|position| position.contains(&(*n).into()));
    let cell = |n: u32| {
        if n == 1 {
            return Ok(numbers.clone().filter(is_gap).collect());
        }
        let after =
            is_gap(&n).then(|| Position::new(named.iter().cloned().chain([n.into()]), budget)).transpose()?;
        Ok(after
            .map(|after| {
                numbers.clone().filter(|m| is_gap(m) && after.contains(&(*m).into())).collect::<Value>()
            })
            .into())
    };
    Ok(json!({
        "named": named.iter().map(BigUint::to_string).collect::<Value>(),
        "columns": columns,
        "whole": conductor.is_some(),
        "removes": numbers.clone().map(cell).collect::<Result<Vec<Value>>>()?,
    }))
}

/// Each different branch with its count, and for a head its number.
fn branches(hydra: &Hydra, heads: &mut u32) -> Value {
    let describe = |(branch, count): (Hydra, &BigUint)| {
        *heads += u32::from(branch.is_dead());
        let head = branch.is_dead().then_some(*heads);
        json!({ "count": count.to_string(), "head": head, "branches": branches(&branch, heads) })
    };
    hydra.branches().map(describe).collect()
}

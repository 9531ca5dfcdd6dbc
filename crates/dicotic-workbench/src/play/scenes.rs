//! A position as data for the page to draw.

use dicotic_base::{Budget, Player, Result};
use dicotic_hydra::Hydra;
use dicotic_lang::{About, Match, Scene, Takes};
use dicotic_notation::Style;
use dicotic_surreal::{Contorted, Rational};
use dicotic_sylver::Position;
use num_bigint::{BigInt, BigUint};
use serde_json::{Value, json};

/// The most numbers on the grid of Sylver Coinage, and how many are shown of an endless one.
const GRID: u32 = 400;
const ENDLESS_GRID: u32 = 60;
/// The greatest heap whose moves are listed.
const DRAWN_HEAP: u32 = 60;
/// The greatest denominator of a move that is offered. Any other can be typed.
const OFFERED: u32 = 24;

/// The scene of a match that is no sum.
pub(super) fn scene(game: &Match, about: &About, budget: &Budget) -> Result<Value> {
    Ok(match game.scene(budget)? {
        Scene::Moves(names) => board(game, about, &names, budget),
        Scene::Heaps(heaps) => heaps_of(&heaps, game, budget),
        Scene::Fractions(position) => fractions(&position, game.turn(), budget)?,
        Scene::Coinage(position) => coinage(position.as_ref(), budget)?,
        // A tree too large to draw can still be chopped by the numbers of its heads.
        Scene::Hydra(hydra) => json!({
            "ordinal": hydra.ordinal().to_text(Style::Unicode),
            "branches": hydra.to_outline().is_ok().then(|| branches(&hydra, &mut 0)),
        }),
        _ => json!({}),
    })
}

/// The legal moves; and if there is a picture, that and the places which moves are named by.
fn board(game: &Match, about: &About, moves: &[String], budget: &Budget) -> Value {
    let Ok(Some(mut drawing)) = game.drawing(budget) else { return json!({ "moves": moves }) };
    let notation = game.position().as_position().and_then(|position| position.notation()).unwrap_or_default();
    let squares = drawing.places_in_svg().zip(notation.chars().filter(|&square| square != '|'));
    let blocked =
        Vec::from_iter(squares.filter(|&(_, square)| square == '#').map(|((name, _), _)| name.to_owned()));
    let is_domino =
        |name: &str| about.is_order_free && name.split('-').all(|end| blocked.iter().any(|at| at == end));
    // Only on a board or a graph does a place keep its name from move to move.
    if matches!(about.takes, Takes::Board | Takes::BoardOrSize | Takes::Graph) {
        for (age, (player, name)) in game.record().iter().rev().enumerate() {
            if age == 0 || is_domino(name) {
                drawing.mark_move(name, *player, about.is_order_free);
            }
        }
    }
    let places = drawing.places_in_svg().map(|(name, (x, y))| json!({ "name": name, "x": x, "y": y }));
    json!({
        "moves": moves,
        "svg": drawing.to_svg(),
        "places": places.collect::<Value>(),
        "any_order": about.is_order_free,
    })
}

/// The heaps; and if none is large, the moves in them.
fn heaps_of(heaps: &[u32], game: &Match, budget: &Budget) -> Value {
    let are_small = heaps.len() <= DRAWN_HEAP as usize && heaps.iter().all(|&heap| heap <= DRAWN_HEAP);
    let options =
        are_small.then(|| game.position().named_options(game.turn(), budget).ok().flatten()).flatten();
    json!({ "heaps": heaps, "moves": options.map(|options| Vec::from_iter(options.into_iter().map(|(name, _)| name))) })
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

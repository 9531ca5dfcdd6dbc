//! The disjunctive sum G + H = {G^L + H, G + H^L | G^R + H, G + H^R}, and the negative.

use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;

use dicotic_base::{Budget, Player, deep};

use super::cache::Cache;
use super::canonical::{canonical_form_of_undominated, merge_antichains};
use super::large_leaves::{translate_by_ups, worthwhile_moves};
use super::store::branch;
use super::{Attempt, Bounded, Options, leaf};
use crate::Game;

static SUMS: LazyLock<Cache<[AtomicU64; 2]>> = LazyLock::new(|| Cache::new(25));

/// G + H.
#[inline(always)]
pub(crate) fn sum(g: Game, h: Game, budget: &Budget) -> Attempt<Game> {
    let (low, high) = (g.0.min(h.0), g.0.max(h.0));
    if Game(low) == Game::ZERO {
        return Ok(Game(high));
    }
    let key = u64::from(low) << 32 | u64::from(high);
    if let Some(handle) = SUMS.get(key) {
        return Ok(Game(handle));
    }
    new_sum(g, h, key, budget)
}

#[inline(never)]
fn new_sum(g: Game, h: Game, key: u64, budget: &Budget) -> Attempt<Game> {
    let result = deep(|| sum_by_options(g, h, budget))?.game;
    SUMS.insert(key, result.0, budget);
    Ok(result)
}

fn sum_by_options(g: Game, h: Game, budget: &Budget) -> Attempt<Bounded> {
    budget.check()?;
    let (g, h) = if g.is_leaf() { (h, g) } else { (g, h) };
    if let (Some(g), Some(h)) = (g.leaf(), h.leaf()) {
        return Ok(leaf(g + h));
    }
    if h.leaf().is_some_and(|leaf| leaf.ups.bits() > 3)
        && let Some(translate) = translate_by_ups(g, h, budget)?
    {
        return Ok(translate);
    }
    let (mut left, mut right) = (Options::new(), Options::new());
    for (player, sums) in [(Player::Left, &mut left), (Player::Right, &mut right)] {
        add_to_each(g.stored_options(player).unwrap_or_default(), h, sums, budget)?;
        if h.is_number() {
            continue;
        }
        let in_g = sums.len();
        match h.stored_options(player) {
            Some(options) => add_to_each(options, g, sums, budget)?,
            None => add_to_each(&worthwhile_moves(h, g, player, budget)?, g, sums, budget)?,
        }
        // No option of a canonical form dominates another, and adding the same game keeps that so.
        merge_antichains(player, sums, in_g, budget)?;
    }
    // Number translation: G + x = {G^L + x | G^R + x}, which is canonical as it stands.
    if h.is_number() {
        branch(&left, &right)
    } else {
        canonical_form_of_undominated(&mut left, &mut right, budget)
    }
}

#[inline(always)]
fn add_to_each(options: &[Bounded], h: Game, sums: &mut Options, budget: &Budget) -> Attempt<()> {
    for option in options {
        sums.push(sum(option.game, h, budget)?.bounded());
    }
    Ok(())
}

/// How far the cache of sums has grown.
pub(crate) fn sum_slots() -> usize {
    SUMS.slots_in_use()
}

/// −G = {−G^R | −G^L}.
#[inline]
pub(crate) fn negative(g: Game, budget: &Budget) -> Attempt<Game> {
    match g.linked_negative() {
        Game::ZERO if g != Game::ZERO => deep(|| mirror(g, budget)),
        known => Ok(known),
    }
}

#[inline(never)]
fn mirror(g: Game, budget: &Budget) -> Attempt<Game> {
    budget.check()?;
    let mirrored = |player| -> Attempt<Options> {
        g.all_options(player, budget)?
            .iter()
            .map(|option| Ok(negative(option.game, budget)?.bounded()))
            .collect()
    };
    let result = match g.leaf() {
        Some(value) => leaf(-value),
        None => branch(&mirrored(Player::Right)?, &mirrored(Player::Left)?)?,
    };
    g.link_negatives(result.game);
    Ok(result.game)
}

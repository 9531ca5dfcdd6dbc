//! The way to a canonical form, one deleted or bypassed option at a time.

use dicotic_base::{Budget, Player, Result};
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::recursion::first;
use crate::term::Shape;
use crate::{Game, Term};

/// The steps that simplify a form whose options are canonical.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Simplification {
    /// Left's options and Right's at the start.
    pub options: [Vec<Game>; 2],
    /// The steps, none of which changes the value.
    pub steps: Vec<Step>,
    /// The canonical form that they reach.
    pub result: Game,
}

/// The removal of one option.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Whose option it is.
    pub player: Player,
    /// The option.
    pub option: Game,
    /// Why it can go.
    #[serde(flatten)]
    pub reason: Reason,
}

/// Why an option can be removed.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Reason {
    /// The player has a better one.
    Dominated {
        /// The better option.
        by: Game,
    },
    /// The opponent has a reply that is no better for the player than the game itself.
    Reversible {
        /// The reply.
        through: Game,
        /// The player's options from the reply, which take the option's place.
        replacements: Vec<Game>,
    },
}

/// An ordinal sum, beside the one that simplifying its base first would give.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Contrast {
    /// The base's options, Left's and Right's.
    pub base: [Vec<Game>; 2],
    /// The base's value.
    pub base_value: Game,
    /// The top's value.
    pub top: Game,
    /// The value of the ordinal sum.
    pub value: Game,
    /// Its value if the base is simplified first.
    pub value_if_simplified: Game,
}

impl Step {
    /// Takes the step on Left's options and Right's.
    pub fn apply(&self, options: &mut [Vec<Game>; 2]) {
        let side = &mut options[self.player as usize];
        let Some(place) = side.iter().position(|&option| option == self.option) else { return };
        let added: Vec<Game> = match &self.reason {
            Reason::Dominated { .. } => Vec::new(),
            Reason::Reversible { replacements, .. } => {
                replacements.iter().copied().filter(|new| !side.contains(new)).collect()
            }
        };
        side.splice(place..=place, added);
    }
}

/// The values of a term's options, as written and each once.
pub(super) fn option_values(term: &Term, budget: &Budget) -> Result<[Vec<Game>; 2]> {
    let side = |player| -> Result<Vec<Game>> {
        let mut values = term
            .options(player, budget)?
            .iter()
            .map(|option| option.value(budget))
            .collect::<Result<Vec<_>>>()?;
        let mut seen = FxHashSet::default();
        values.retain(|&value| seen.insert(value));
        Ok(values)
    };
    Ok([side(Player::Left)?, side(Player::Right)?])
}

impl Simplification {
    pub(super) fn of(term: &Term, budget: &Budget) -> Result<Simplification> {
        let result = term.value(budget)?;
        // Braces with no finite form stand for their value.
        let form = if let Shape::Cut(_) = term.shape() { &result.into() } else { term };
        Simplification::of_options(option_values(form, budget)?, result, budget)
    }

    /// For options that are known to make `result`.
    pub(super) fn of_options(
        options: [Vec<Game>; 2],
        result: Game,
        budget: &Budget,
    ) -> Result<Simplification> {
        let (mut current, mut steps) = (options.clone(), Vec::new());
        while let Some(step) = next_step(&current, result, budget)? {
            step.apply(&mut current);
            steps.push(step);
        }
        Ok(Simplification { options, steps, result })
    }
}

/// A dominated option if there is one, and otherwise a reversible one.
fn next_step(options: &[Vec<Game>; 2], value: Game, budget: &Budget) -> Result<Option<Step>> {
    let all = || {
        Player::BOTH
            .into_iter()
            .flat_map(|player| options[player as usize].iter().map(move |&option| (player, option)))
    };
    let leq = |player: Player, g: Game, h: Game| {
        let (g, h) = player.orient(g, h);
        budget.check().and_then(|()| g.try_leq(h, budget))
    };
    for (player, option) in all() {
        let rivals = options[player as usize].iter().copied().filter(|&rival| rival != option);
        if let Some(by) = first(rivals, |rival| leq(player, option, rival))? {
            return Ok(Some(Step { player, option, reason: Reason::Dominated { by } }));
        }
    }
    for (player, option) in all() {
        if let Some(through) =
            first(option.try_options(player.opponent(), budget)?, |reply| leq(player, reply, value))?
        {
            let replacements = through.try_options(player, budget)?;
            return Ok(Some(Step { player, option, reason: Reason::Reversible { through, replacements } }));
        }
    }
    Ok(None)
}

/// The braces strictly inside `term` that need simplifying, innermost first, and the ordinal sums
/// in it whose bases are not canonical.
pub(super) fn inside(term: &Term, budget: &Budget) -> Result<(Vec<Simplification>, Vec<Contrast>)> {
    let (mut parts, mut colons) = (Vec::new(), Vec::new());
    let mut explained = FxHashSet::default();
    let terms = term.subterms(budget)?;
    for (i, part) in terms.iter().enumerate() {
        match part.shape() {
            Shape::Braces(_) if i + 1 < terms.len() => {
                let simplification = Simplification::of(part, budget)?;
                if !simplification.steps.is_empty() && explained.insert(simplification.options.clone()) {
                    parts.push(simplification);
                }
            }
            Shape::OrdinalSum(base, top) if !base.is_plainly_canonical() => {
                let Simplification { options, steps, result } = Simplification::of(base, budget)?;
                if !steps.is_empty() {
                    let (top, value) = (top.value(budget)?, part.value(budget)?);
                    let value_if_simplified = result.canonical_under(top, budget)?;
                    colons.push(Contrast {
                        base: options,
                        base_value: result,
                        top,
                        value,
                        value_if_simplified,
                    });
                }
            }
            _ => {}
        }
    }
    Ok((parts, colons))
}

//! One game of a match, and its moves by name.

use std::any::Any;

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_partizan::{About, Position, Term, Unlisted};

use super::Scene;
use crate::catalogue::{contorted, heaps, hydra, sylver};

/// The most moves that an error suggests.
const SUGGESTED: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct Component {
    pub about: About,
    pub position: Term,
}

/// The words of a move's name, since case and separators do not count.
fn words(name: &str) -> Vec<String> {
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

impl Component {
    pub(super) fn unlisted(&self) -> Option<&dyn Unlisted> {
        self.position.as_position().and_then(Position::unlisted)
    }

    pub(super) fn moves(&self, player: Player, budget: &Budget) -> Result<Vec<(String, Term)>> {
        Ok(self.position.named_options(player, budget)?.unwrap_or_default())
    }

    pub(super) fn has_move(&self, player: Player, budget: &Budget) -> Result<bool> {
        match self.unlisted() {
            Some(position) => position.has_move(player, budget),
            None => Ok(!self.moves(player, budget)?.is_empty()),
        }
    }

    pub(super) fn show(&self) -> String {
        self.position.as_position().and_then(Position::diagram).unwrap_or_default()
    }

    pub(super) fn scene(&self, player: Player, budget: &Budget) -> Result<Scene> {
        let unlisted = self.unlisted().map_or(&() as &dyn Any, |position| position);
        Ok(if let Some(heaps) = unlisted.downcast_ref::<heaps::Heaps>() {
            Scene::Heaps(heaps.sizes()?)
        } else if let Some(contorted::Fractions(fractions)) = unlisted.downcast_ref() {
            Scene::Fractions(fractions.clone())
        } else if let Some(sylver::Coinage(named)) = unlisted.downcast_ref() {
            Scene::Coinage(named.clone())
        } else if let Some(hydra::Battle { hydra, .. }) = unlisted.downcast_ref() {
            Scene::Hydra(hydra.clone())
        } else {
            Scene::Moves(self.moves(player, budget)?.into_iter().map(|(name, _)| name).collect())
        })
    }

    /// The whole name of a move, and the position after it.
    pub(super) fn after(&self, player: Player, name: &str, budget: &Budget) -> Result<(String, Term)> {
        match self.unlisted() {
            Some(position) => Ok((name.to_owned(), position.after(player, name, budget)?)),
            None => self.find(player, name, budget),
        }
    }

    /// A move may be typed with other separators, or only so far that no other starts in the same way.
    fn find(&self, player: Player, name: &str, budget: &Budget) -> Result<(String, Term)> {
        let moves = self.moves(player, budget)?;
        if let Some(exact) = moves.iter().find(|(known, _)| known == name) {
            return Ok(exact.clone());
        }
        let typed = words(name);
        let fits = |(known, _): &&(String, Term)| {
            let known = words(known);
            let is_reversed = self.about.is_order_free && known.iter().rev().eq(&typed);
            !typed.is_empty()
                && (known.starts_with(&typed) || known.concat() == typed.concat() || is_reversed)
        };
        if let [only] = moves.iter().filter(fits).collect::<Vec<_>>()[..] {
            return Ok(only.clone());
        }
        let names = || moves.iter().map(|(known, _)| known.as_str());
        let near: Vec<&str> =
            names().filter(|known| words(known).first() == typed.first()).take(SUGGESTED).collect();
        let error = Error::domain(match (typed.first(), &near[..]) {
            (Some(start), []) => format!("{player} has no move that starts with {start}"),
            _ => format!("{name} is not a move for {player}"),
        });
        let known = if near.is_empty() { names().take(SUGGESTED).collect() } else { near };
        Err(error.with_help(format!("among the legal moves are {}", known.join(", "))))
    }
}

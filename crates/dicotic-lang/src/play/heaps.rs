//! Nim and the other heap games.

use std::sync::Arc;

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_impartial::{HeapGame, Sequence};
use num_bigint::BigUint;

use super::{Advice, Playable, Scene, State, advice, number, words};

struct Heaps(HeapGame, Vec<u32>);

pub(super) fn start(game: HeapGame, position: &str) -> Result<State> {
    Ok(Arc::new(Heaps(game, words(position).map(number).collect::<Result<_>>()?)))
}

fn name(heap: u32, leaves: impl Iterator<Item: ToString>) -> String {
    let leaves: Vec<String> = leaves.map(|part| part.to_string()).filter(|part| part != "0").collect();
    format!("{heap} to {}", if leaves.is_empty() { "0".to_owned() } else { leaves.join(" ") })
}

impl Heaps {
    fn any_move(&self) -> Option<String> {
        self.1.iter().find_map(|&heap| Some(name(heap, self.0.moves(heap as usize).next()?.into_iter())))
    }
}

impl Playable for Heaps {
    fn scene(&self, _: Player, _: &Budget) -> Result<Scene> {
        Ok(Scene::Heaps(self.1.clone()))
    }

    fn show(&self) -> String {
        self.1.iter().fold(if self.1.is_empty() { "no heaps" } else { "heaps:" }.to_owned(), |line, heap| {
            format!("{line} {heap}")
        })
    }

    fn move_format(&self) -> &'static str {
        "a heap's size and what is left of it, as 7 to 4, or 7 to 2 3 for a split"
    }

    fn has_move(&self, _: Player, _: &Budget) -> Result<bool> {
        Ok(self.any_move().is_some())
    }

    fn play(&self, _: Player, text: &str, budget: &Budget) -> Result<State> {
        let (heap, parts) = match words(text).map(number).collect::<Result<Vec<u32>>>()?[..] {
            [heap, rest] => (heap, [0, rest]),
            [heap, a, b] => (heap, [a.min(b), a.max(b)]),
            _ => return Err(Error::syntax(format!("expected {}", self.move_format()))),
        };
        let place = self
            .1
            .iter()
            .position(|&size| size == heap)
            .ok_or_else(|| Error::domain(format!("there is no heap of {heap}")))?;
        for legal in self.0.moves(heap as usize) {
            budget.check()?;
            if legal == parts.map(|part| part as usize) {
                let mut heaps = self.1.clone();
                heaps.splice(place..=place, parts.into_iter().filter(|&part| part > 0));
                return Ok(Arc::new(Heaps(self.0.clone(), heaps)));
            }
        }
        Err(Error::domain(format!("{} does not allow {}", self.0, name(heap, parts.into_iter()))))
    }

    fn advise(&self, _: Player, budget: &Budget) -> Result<Option<Advice>> {
        let heaps: Vec<BigUint> = self.1.iter().map(|&heap| heap.into()).collect();
        let winner = Sequence::new(self.0.clone()).winning_moves(&heaps, 1, budget)?.pop();
        Ok(advice(winner.map(|winner| name(self.1[winner.heap], winner.leaves.into_iter())), self.any_move()))
    }
}

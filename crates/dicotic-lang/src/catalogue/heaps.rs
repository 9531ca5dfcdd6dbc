//! Nim and the other heap games, whose heaps may have billions of moves.

use dicotic_base::{Budget, Error, Player, Result, Truth};
use dicotic_impartial::{HeapGame, Sequence};
use dicotic_partizan::{About, Entry, Game, Position, Term, Unlisted, Verb};
use num_bigint::BigUint;

use super::{from_text, number, words};

const ABOUT: About = About::new("A heap game")
    .moves_as("a heap's size and what is left of it, as 7 to 4, or 7 to 2 3 for a split")
    .except(&[
        (
            Verb::Evaluate,
            "it is asked about by its code, as in nim_value(\"kayles\", 7) and heap_moves(\"nim\", \
             [3,4,5])",
        ),
        (Verb::Search, r#"its heaps are listed by nim_values("kayles", 100)"#),
    ]);

pub(crate) struct Heaps(pub HeapGame, pub Vec<u32>);

pub(super) fn nim() -> Entry {
    entry("Nim", "nim".parse().expect("Nim is a heap game"))
}

pub(super) fn entry(title: &'static str, game: HeapGame) -> Entry {
    let mut about = ABOUT;
    about.title = title;
    from_text(about, move |text, _, _| {
        Ok(Term::position(Heaps(game.clone(), words(text).map(number).collect::<Result<_>>()?)))
    })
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

impl Position for Heaps {
    fn value(&self, _: &Budget) -> Result<Game> {
        Err(ABOUT.refusal(Verb::Evaluate))
    }

    fn diagram(&self) -> Option<String> {
        let heading = if self.1.is_empty() { "no heaps" } else { "heaps:" };
        Some(self.1.iter().fold(heading.to_owned(), |line, heap| format!("{line} {heap}")))
    }

    fn unlisted(&self) -> Option<&dyn Unlisted> {
        Some(self)
    }
}

impl Unlisted for Heaps {
    fn has_move(&self, _: Player, _: &Budget) -> Result<bool> {
        Ok(self.any_move().is_some())
    }

    fn after(&self, _: Player, text: &str, budget: &Budget) -> Result<Term> {
        let (heap, parts) = match words(text).map(number).collect::<Result<Vec<u32>>>()?[..] {
            [heap, rest] => (heap, [0, rest]),
            [heap, a, b] => (heap, [a.min(b), a.max(b)]),
            _ => return Err(Error::syntax(format!("expected {}", ABOUT.move_format))),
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
                return Ok(Term::position(Heaps(self.0.clone(), heaps)));
            }
        }
        Err(Error::domain(format!("{} does not allow {}", self.0, name(heap, parts.into_iter()))))
    }

    fn advise(&self, _: Player, budget: &Budget) -> Result<Option<(String, Truth)>> {
        let heaps: Vec<BigUint> = self.1.iter().map(|&heap| heap.into()).collect();
        let winner = Sequence::new(self.0.clone()).winning_moves(&heaps, 1, budget)?.pop();
        Ok(match winner {
            Some(winner) => Some((name(self.1[winner.heap], winner.leaves.into_iter()), Truth::True)),
            None => self.any_move().map(|name| (name, Truth::False)),
        })
    }
}

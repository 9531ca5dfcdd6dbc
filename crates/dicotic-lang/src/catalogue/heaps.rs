//! Nim and the other heap games, whose heaps may have billions of moves.

use std::any::Any;

use dicotic_base::{Budget, Error, Player, Result, Truth};
use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen};
use dicotic_impartial::{HeapGame, Nimber, Sequence};
use dicotic_notation::working::{Formula, Working};
use dicotic_partizan::explain::Topic;
use dicotic_partizan::{
    About, Entry, Family, Game, InPlay, Options, Part, Position, Rulebook, Term, Unlisted,
};
use num_bigint::BigUint;

use super::{InRow, from_text, number, words};

const ABOUT: About = About::new("A heap game")
    .moves_as("a heap's size and what is left of it, as 7 to 4, or 7 to 2 3 for a split");
const NIM: About = About::new("Nim")
    .rules("Take any number of counters from one heap.")
    .opening_at("3 4 5")
    .moves_as("a heap's size and what is left of it, as 7 to 4");

/// The most beans and the most moves of a heap whose moves are gone through. Its value needs none of them.
const MOST_LISTED: u32 = 1 << 16;
/// A picture shows so many beans of a heap, and so many heaps.
const BEANS_DRAWN: u32 = 20;
const HEAPS_DRAWN: usize = 1000;

pub(crate) struct Heaps {
    pub game: HeapGame,
    pub heaps: Vec<BigUint>,
}

pub(super) fn nim() -> Entry {
    described(NIM, nim_rules())
}

fn nim_rules() -> HeapGame {
    "nim".parse().expect("Nim is a heap game")
}

pub(crate) fn entry(title: &'static str, game: HeapGame) -> Entry {
    let mut about = ABOUT;
    about.title = title;
    described(about, game)
}

/// Its families are so many heaps, each from 0 up to a size.
fn described(about: About, game: HeapGame) -> Entry {
    let own = game.clone();
    let family = move |count: usize, greatest: usize| {
        let game = own.clone();
        let base = (greatest as u64).saturating_add(1);
        let count = u32::try_from(count).unwrap_or(u32::MAX).min(64);
        Family::new(base.checked_pow(count), move |number| {
            let heaps = (0..count).rev().map(|place| (number / base.pow(place) % base).into()).collect();
            Term::position(Heaps { game: game.clone(), heaps })
        })
    };
    from_text(about, move |text, _, _| {
        let heaps = words(text).map(|word| number::<u32>(word).map(BigUint::from)).collect::<Result<_>>()?;
        Ok(Term::position(Heaps { game: game.clone(), heaps }))
    })
    .with_family(family)
}

fn name(heap: u32, leaves: impl IntoIterator<Item: ToString>) -> String {
    let leaves: Vec<String> =
        leaves.into_iter().map(|part| part.to_string()).filter(|part| part != "0").collect();
    format!("{heap} to {}", if leaves.is_empty() { "0".to_owned() } else { leaves.join(" ") })
}

fn occupied(remainder: [usize; 3]) -> impl Iterator<Item = u32> {
    remainder.into_iter().filter(|&part| part > 0).map(|part| part as u32)
}

fn too_large() -> Error {
    Error::limit(format!(
        "the moves of a heap are gone through if it has at most {MOST_LISTED} beans and moves"
    ))
    .with_help("heap_moves and misere_moves give the winning moves in larger ones")
}

/// A heap game move by move.
struct Beans(HeapGame);

impl Rulebook for Beans {
    type Position = u32;

    const IS_IMPARTIAL: bool = true;

    fn about(&self) -> About {
        ABOUT
    }

    fn moves(&self, &heap: &u32, _: Player, options: &mut Options<u32>) {
        self.0.remainders(heap as usize).for_each(|remainder| options.add_sum(occupied(remainder)));
    }

    fn is_same_as(&self, other: &Beans) -> bool {
        self.0 == other.0
    }
}

impl Heaps {
    /// The heaps that a position is, if it is some.
    pub(crate) fn of(position: &Term) -> Option<&Heaps> {
        (position.as_position()?.unlisted()? as &dyn Any).downcast_ref()
    }

    pub(crate) fn sizes(&self) -> Result<Vec<u32>> {
        let size = |heap| u32::try_from(heap).ok();
        self.heaps.iter().map(size).collect::<Option<_>>().ok_or_else(too_large)
    }

    /// The sizes, if their moves can be gone through.
    fn listed(&self) -> Result<Vec<u32>> {
        let sizes = self.sizes()?;
        let greatest = sizes.iter().copied().max().unwrap_or(0);
        if greatest > MOST_LISTED
            || self.game.remainders(greatest as usize).nth(MOST_LISTED as usize).is_some()
        {
            return Err(too_large());
        }
        Ok(sizes)
    }

    fn any_move(&self) -> Result<Option<String>> {
        let first = |heap| Some(name(heap, self.game.remainders(heap as usize).next()?));
        Ok(self.sizes()?.into_iter().find_map(first))
    }

    fn leaving(&self, place: usize, remainder: [usize; 3]) -> Term {
        let mut heaps = self.heaps.clone();
        heaps.splice(place..=place, occupied(remainder).map(BigUint::from));
        Term::position(Heaps { game: self.game.clone(), heaps })
    }
}

impl Position for Heaps {
    fn value(&self, budget: &Budget) -> Result<Game> {
        let mut sequence = Sequence::new(self.game.clone());
        let values = self.heaps.iter().map(|heap| sequence.value(heap, budget));
        Ok(values.sum::<Result<Nimber>>()?.into())
    }

    fn as_played(&self) -> Result<Part> {
        InPlay::sum(Beans(self.game.clone()), self.listed()?).as_played()
    }

    fn named_options(&self, _: Player, budget: &Budget) -> Result<Option<Vec<(String, Term)>>> {
        let sizes = self.listed()?;
        let mut moves = Vec::new();
        for (place, &heap) in sizes.iter().enumerate().filter(|&(place, heap)| !sizes[..place].contains(heap))
        {
            for remainder in self.game.remainders(heap as usize) {
                budget.spend(sizes.len() as u64)?;
                moves.push((name(heap, remainder), self.leaving(place, remainder)));
            }
        }
        Ok(Some(moves))
    }

    fn working(&self, topic: Topic, name: &Formula, budget: &Budget) -> Result<Option<Working>> {
        let explain = || Sequence::new(self.game.clone()).explain(&self.heaps, name, budget);
        (topic != Topic::AtomicWeight).then(explain).transpose()
    }

    fn drawing(&self, _: &Budget) -> Result<Option<Drawing>> {
        const BEAN: f64 = 16.0;
        if self.heaps.len() > HEAPS_DRAWN {
            return Err(Error::limit(format!("a drawing may have {HEAPS_DRAWN} heaps")));
        }
        let mut drawing = Drawing::new(self.game.to_string());
        let mut left = 0.0;
        for heap in &self.heaps {
            let label = Label::text(heap.to_string());
            let width = label.width().max(BEAN) + BEAN;
            let x = left + width / 2.0;
            let beans = u32::try_from(heap).unwrap_or(u32::MAX);
            for level in 0..beans.min(BEANS_DRAWN) {
                let centre = (x, BEAN * f64::from(level));
                match beans > BEANS_DRAWN && level == BEANS_DRAWN / 2 {
                    true => drawing.label(centre, Anchor::Middle, Label::math("⋮", r"\vdots"), Colour::INK),
                    false => drawing.dot(centre, 7.0, Colour::GREEN, Pen::solid(Colour::INK, 1.0)),
                }
            }
            drawing.label((x, -20.0), Anchor::Middle, label, Colour::INK);
            left += width;
        }
        Ok(Some(drawing))
    }

    fn notation(&self) -> Option<String> {
        Some(Vec::from_iter(self.heaps.iter().map(BigUint::to_string)).join(" "))
    }

    fn likeness(&self) -> Option<String> {
        let mut heaps = self.heaps.clone();
        heaps.sort();
        Heaps { game: self.game.clone(), heaps }.notation()
    }

    fn diagram(&self) -> Option<String> {
        Some(if self.heaps.is_empty() {
            "no heaps".to_owned()
        } else {
            format!("heaps: {}", self.notation()?)
        })
    }

    fn unlisted(&self) -> Option<&dyn Unlisted> {
        Some(self)
    }
}

impl Unlisted for Heaps {
    fn has_move(&self, _: Player, _: &Budget) -> Result<bool> {
        Ok(self.any_move()?.is_some())
    }

    fn after(&self, _: Player, text: &str, budget: &Budget) -> Result<Term> {
        let typed = InRow::read(text)?;
        let is_nim = self.game == nim_rules();
        let about = if is_nim { NIM } else { ABOUT };
        let (heap, parts) = match words(typed.name).map(number).collect::<Result<Vec<u32>>>()?[..] {
            [heap, rest] => (heap, [0, 0, rest]),
            [heap, a, b] => (heap, [0, a, b]),
            [heap, a, b, c] => (heap, [a, b, c]),
            _ => return Err(Error::syntax(format!("expected {}", about.move_format))),
        };
        let mut remainder = parts.map(|part| part as usize);
        remainder.sort_unstable();
        let place = typed.place(&self.sizes()?, &heap)?;
        let place = place.ok_or_else(|| Error::domain(format!("there is no heap of {heap}")))?;
        // A heap of Nim may have billions of moves.
        if is_nim && matches!(remainder, [0, 0, rest] if rest < heap as usize) {
            return Ok(self.leaving(place, remainder));
        }
        for legal in self.game.remainders(heap as usize).take_while(|_| !is_nim) {
            budget.check()?;
            if legal == remainder {
                return Ok(self.leaving(place, remainder));
            }
        }
        Err(Error::domain(format!("{} does not allow {}", self.game, name(heap, remainder))))
    }

    fn quick_move(&self, _: Player, _: &Budget) -> Result<Option<String>> {
        self.any_move()
    }

    fn advise(&self, _: Player, budget: &Budget) -> Result<Option<(String, Truth)>> {
        let winner = Sequence::new(self.game.clone()).winning_moves(&self.heaps, 1, budget)?.pop();
        Ok(match winner {
            Some(winner) => Some((name(self.sizes()?[winner.heap], winner.leaves), Truth::True)),
            None => self.any_move()?.map(|name| (name, Truth::False)),
        })
    }
}

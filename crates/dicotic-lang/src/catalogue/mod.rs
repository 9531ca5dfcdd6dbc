//! The catalogue: every game that a session can evaluate, search, play or draw.

pub(crate) mod contorted;
pub(crate) mod heaps;
pub(crate) mod hydra;
pub(crate) mod subtraction;
pub(crate) mod sylver;

use std::sync::{Arc, OnceLock};

use dicotic_base::{Budget, Error, Result};
use dicotic_hackenbush::Picture;
use dicotic_loopy::{Backsliding, Loopy};
use dicotic_partizan::{About, Entry, Family, Setup, Takes, Term};

use crate::value::{Value, WithCycles};

/// The built-in entries are made when the first is wanted, and clones share them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue {
    built_in: Arc<OnceLock<Vec<Entry>>>,
    added: Vec<Entry>,
}

pub(crate) fn built_in() -> Vec<Entry> {
    let mut entries = dicotic_rulesets::catalogue();
    entries.extend([
        Backsliding::entry(),
        dicotic_go::Go::entry(),
        hackenbush(),
        heaps::nim(),
        contorted::entry(),
        sylver::entry(),
        hydra::entry(),
    ]);
    entries
}

impl Catalogue {
    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.built_in.get_or_init(built_in).iter().chain(&self.added)
    }

    pub(crate) fn add(&mut self, entry: Entry) {
        self.added.push(entry);
    }

    pub(crate) fn find(&self, name: &str) -> Result<Entry> {
        if let Some(entry) = self.entries().find(|entry| entry.about().is_called(name)) {
            return Ok(entry.clone());
        }
        match name.parse() {
            Ok(game) => Ok(heaps::entry("A heap game", game)),
            Err(_) if name.starts_with(char::is_alphabetic) => {
                let names: Vec<String> =
                    self.entries().map(|entry| entry.about().name().replace('_', "-")).collect();
                Err(Error::domain(format!("{name} is not a known game")).with_help(format!(
                    "there are {}, heap games by name or code, and those that a script defines",
                    names.join(", ")
                )))
            }
            Err(error) => Err(Error::unplaced(error)),
        }
    }
}

pub(crate) fn is_loopy(position: &Term, budget: &Budget) -> Result<bool> {
    position.as_position().map_or(Ok(false), |position| position.is_loopy(budget))
}

/// A position as the language holds it. That of a loopy game is explored at once.
pub(crate) fn as_value(position: Term, budget: &Budget) -> Result<Value> {
    Ok(match is_loopy(&position, budget)? {
        true => WithCycles { game: Loopy::of_position(&position, budget)?, position: Some(position) }.into(),
        false => position.into(),
    })
}

/// The entry for a game whose positions `read` makes from text.
fn from_text(
    about: About,
    read: impl Fn(&str, &mut Vec<String>, &Budget) -> Result<Term> + Send + Sync + 'static,
) -> Entry {
    Entry::of_positions(about.taking(Takes::Nothing), move |setup, notes, budget| match setup {
        Setup::Text(text) => read(text, notes, budget),
        _ => Err(setup.refusal(&about)),
    })
}

fn hackenbush() -> Entry {
    let about = About::new("Hackenbush")
        .rules("Left cuts a blue edge, Right a red one, and either a green one. What no longer reaches the ground falls.")
        .opening_at("e(l;r);LR;EE")
        .moves_as("the number of the edge to cut, as 2");
    let stalks = |rows, edges| {
        if rows != 1 {
            return Err(Error::domain("Hackenbush is searched stalk by stalk, so its size is one length"));
        }
        let stalk =
            |letters: &[u8]| String::from_utf8_lossy(letters).parse::<Picture>().expect("it is a stalk");
        Family::of_words(b"LRE", edges, move |letters| Term::position(stalk(letters)))
    };
    from_text(about, |text, notes, budget| Picture::read(text, notes, budget).map(Term::position))
        .with_family(stalks)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;:>".contains(c))
        .filter(|word| !["", "-", "to"].contains(word))
}

/// A move in one of several heaps or fractions, which may end with the words "in row" and its number.
struct InRow<'a> {
    name: &'a str,
    row: Option<usize>,
}

impl InRow<'_> {
    fn read(text: &str) -> Result<InRow<'_>> {
        Ok(match text.split_once("in row") {
            Some((name, row)) => InRow { name, row: Some(number(row.trim())?) },
            None => InRow { name: text, row: None },
        })
    }

    /// The place of what is moved in: the row that was named, or else the first that holds it.
    fn place<T: PartialEq + std::fmt::Display>(&self, rows: &[T], from: &T) -> Result<Option<usize>> {
        let Some(row) = self.row else { return Ok(rows.iter().position(|known| known == from)) };
        let place = row.checked_sub(1).filter(|&place| rows.get(place) == Some(from));
        place.map(Some).ok_or_else(|| Error::domain(format!("row {row} does not hold {from}")))
    }
}

fn number<T: std::str::FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| Error::syntax(format!("{word:?} is not a whole number that fits here")))
}

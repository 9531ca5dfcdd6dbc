//! A ruleset as front ends see it, with its type erased.

use std::fmt;
use std::sync::Arc;

use dicotic_base::{Budget, Result};

use super::in_play::Book;
use super::values::Threads;
use super::{About, Family, InPlay, Rulebook, Setup, Solvers, Takes, Verb};
use crate::Term;

/// The most squares that a note shows.
const SHOWN: usize = 60;

type Start = dyn Fn(Setup, Threads, &mut Vec<String>, &Budget) -> Result<Term> + Send + Sync;
type OfSize = dyn Fn(usize, usize) -> Result<Family<Term>> + Send + Sync;

/// A ruleset in a catalogue. It makes positions, which answer every question as [`Term`]s.
///
/// All its positions share its solvers, and so do those of its clones.
#[derive(Clone)]
pub struct Entry {
    about: About,
    start: Arc<Start>,
    family: Option<Arc<OfSize>>,
    solvers: Arc<Solvers>,
}

impl Entry {
    /// The entry for a rulebook.
    pub fn new<R: Rulebook>(rules: R) -> Entry {
        let about = rules.about();
        let book = Book::new(rules);
        let for_family = book.clone();
        let solvers = book.solvers.clone();
        let start = move |setup: Setup, threads, notes: &mut Vec<String>, _: &Budget| {
            let position = book.rules.0.start(setup)?;
            if let (Setup::Text(typed), Takes::Board | Takes::BoardOrSize) = (setup, about.takes) {
                notes.extend(spacing(typed, || book.rules.0.write(&position)));
            }
            Ok(Term::position(InPlay::at(&book, position, threads)))
        };
        Entry { about, start: Arc::new(start), family: None, solvers }.with_family(move |rows, columns| {
            let book = for_family.clone();
            let family = book.rules.0.family(rows, columns)?;
            Family::new(Some(family.count()), move |number| {
                Term::position(InPlay::at(&book, family.member(number), Threads::This))
            })
        })
    }

    /// The entry for a game that has a theory of its own, and so implements [`Position`](crate::Position) itself.
    pub fn of_positions(
        about: About,
        start: impl Fn(Setup, &mut Vec<String>, &Budget) -> Result<Term> + Send + Sync + 'static,
    ) -> Entry {
        let start =
            move |setup: Setup, _, notes: &mut Vec<String>, budget: &Budget| start(setup, notes, budget);
        Entry { about, start: Arc::new(start), family: None, solvers: Arc::default() }
    }

    /// The entry with a family for each number of rows and columns.
    #[must_use]
    pub fn with_family(
        self,
        family: impl Fn(usize, usize) -> Result<Family<Term>> + Send + Sync + 'static,
    ) -> Entry {
        Entry { family: Some(Arc::new(family)), ..self }
    }

    /// Its name, its help and its exceptions.
    pub fn about(&self) -> &About {
        &self.about
    }

    /// The position that a user asks for. Whatever could have been read in another way is added to `notes`.
    pub fn start(&self, setup: Setup, notes: &mut Vec<String>, budget: &Budget) -> Result<Term> {
        (self.start)(setup, Threads::All, notes, budget)
    }

    /// A position that is evaluated on one thread, so that many can be at once.
    pub fn one_of_many(&self, text: &str, budget: &Budget) -> Result<Term> {
        (self.start)(Setup::Text(text), Threads::This, &mut Vec::new(), budget)
    }

    /// Drops what the solvers know, if memory is scarce. Call it between batches of such positions.
    pub fn make_room(&self, budget: &Budget) {
        self.solvers.make_room(budget);
    }

    /// All the positions of one size. Each is evaluated on one thread, so that many can be at once.
    pub fn family(&self, rows: usize, columns: usize) -> Result<Family<Term>> {
        self.about.allow(Verb::Search)?;
        self.family.as_ref().ok_or_else(|| self.about.refusal(Verb::Search))?(rows, columns)
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entry").field(&self.about.title).finish()
    }
}

/// The note for a board that was typed with spaces or blank rows that could have been meant as squares.
/// Indentation, and a space on each side of a bar, could not.
fn spacing(typed: &str, read: impl FnOnce() -> String) -> Option<String> {
    let typed = typed.replace(" | ", "|").replace("\r\n", "\n");
    let rows: Vec<&str> = typed.split(['|', '\n', '\r']).collect();
    let first = rows.iter().position(|row| !row.trim().is_empty())?;
    let last = rows.iter().rposition(|row| !row.trim().is_empty())?;
    let indent = if typed.contains('\n') { rows[first].len() - rows[first].trim_start().len() } else { 0 };
    let is_tidy = |row: &&str| {
        row.strip_prefix(&rows[first][..indent])
            .is_some_and(|row| !row.is_empty() && !row.contains(char::is_whitespace))
    };
    if rows[first..=last].iter().all(is_tidy) {
        return None;
    }
    let mut board = read();
    if board.len() > SHOWN {
        board.replace_range(SHOWN.., "…");
    }
    Some(format!("spaces and blank rows are ignored, so the board is {board}; write . for an empty square"))
}

//! A ruleset whose moves are given by functions of the language, on positions that are any values.
//!
//! The functions can fail, and a rulebook cannot. So a [survey](super::survey) first asks them about all that a
//! position leads to, and the rulebook reads their answers.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use dashmap::DashMap;
use dicotic_base::{Budget, Player, Result, Truth};
use dicotic_notation::{Note, Style};
use dicotic_partizan::{About, Entry, Family, Game, InPlay, Options, Part, Position, Rulebook, Setup, Term};
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use super::survey::survey;
use crate::Session;
use crate::evaluator::{Callable, Preamble};
use crate::value::{Literal, Value};

const ABOUT: About = About::new("This ruleset").loopy();

/// The number of a position.
pub(super) type Number = u32;
/// An option, as the positions whose sum it is.
pub(super) type Sum = SmallVec<[Number; 4]>;

pub(super) struct Node {
    pub position: Value,
    /// What each function gives.
    pub options: OnceLock<Vec<Vec<Sum>>>,
    /// Whether play can reach a cycle. It is known once all that the position leads to is.
    pub repeats: OnceLock<bool>,
}

/// The functions, and all that they have said.
pub(super) struct Record {
    /// With the variables that the functions read, as they were when the ruleset was defined.
    pub session: Session,
    /// Left's and Right's, or one for both.
    pub functions: Vec<Arc<Callable>>,
    pub numbers: DashMap<Literal, Number, FxBuildHasher>,
    pub nodes: boxcar::Vec<Node>,
    pub has_parts: AtomicBool,
}

impl Record {
    pub(super) fn node(&self, number: Number) -> &Node {
        &self.nodes[number as usize]
    }
}

struct Book(Arc<Record>);

fn written(position: &Value) -> String {
    position.to_text(Style::Ascii, &Budget::new()).unwrap_or_else(|_| position.to_brief_text())
}

impl Rulebook for Book {
    type Position = Number;

    fn about(&self) -> About {
        ABOUT
    }

    fn moves(&self, &number: &Number, player: Player, options: &mut Options<Number>) {
        let sides = self.0.node(number).options.get().expect("it has been surveyed");
        let mut named = FxHashSet::default();
        for sum in &sides[player as usize % sides.len()] {
            match sum[..] {
                _ if options.wants_names() && !named.insert(sum) => {}
                [only] => options.add(only),
                _ => options.add_sum(sum.iter().copied()),
            }
        }
    }

    fn can_repeat(&self, &number: &Number, _: &Budget) -> Result<Truth> {
        Ok((self.0.node(number).repeats.get() != Some(&false)).into())
    }

    fn write(&self, &number: &Number) -> String {
        written(&self.0.node(number).position)
    }

    /// The positions are all known, but their sums are far more.
    fn is_small(&self, _: &Number) -> bool {
        self.0.functions.len() == 1 || self.0.has_parts.load(Relaxed)
    }
}

pub(crate) struct Functional {
    record: Arc<Record>,
    /// It has no piece, and lends its solvers to every position.
    table: InPlay<Book>,
}

impl Functional {
    pub(crate) fn new(functions: Vec<Arc<Callable>>, mut session: Session) -> Arc<Functional> {
        session.variables = session.variables.read_by(&functions);
        let record = Arc::new(Record {
            session,
            functions,
            numbers: DashMap::default(),
            nodes: boxcar::Vec::new(),
            has_parts: AtomicBool::new(false),
        });
        Arc::new(Functional { table: InPlay::sum(Book(record.clone()), []), record })
    }

    /// The game that starts from a position, or from `parts`.
    pub(crate) fn start(&self, position: &Value, notes: &mut Vec<Note>, budget: &Budget) -> Result<Term> {
        Ok(Term::position(self.table.with_sum(survey(&self.record, position, notes, budget)?)))
    }

    pub(super) fn to_text(&self, budget: &Budget) -> Result<String> {
        let mut preamble = Preamble::default();
        let mut functions = Vec::new();
        for function in &self.record.functions {
            preamble.add(function, &self.record.session.variables, budget)?;
            functions.push(function.to_text(Style::Ascii, budget)?);
        }
        Ok(preamble.before(format!("ruleset({})", functions.join(", "))))
    }

    /// Text is several numbers, as in `3x4`; or an expression; or failing that a string.
    fn read(&self, text: &str, remarks: &mut Vec<String>, budget: &Budget) -> Result<Term> {
        let mut notes = Vec::new();
        let numbers: Option<Vec<u64>> = text
            .split(['x', '×', ',', ' '])
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok())
            .collect();
        if let Some(numbers) = numbers.filter(|numbers| numbers.len() > 1) {
            return self.start(&numbers.into(), &mut notes, budget);
        }
        let position = match self.record.session.read(text, budget, &mut notes) {
            Err(error) if error.interruption().is_none() => {
                remarks.push(format!("{text} is no expression, so it is read as a string"));
                text.to_owned().into()
            }
            position => position?.0,
        };
        let start = self.start(&position, &mut notes, budget);
        remarks.extend(notes.into_iter().map(|note| note.message));
        start
    }

    /// Its families are the numbers from 0 up to a length, and the pairs from [1,1] up to a size.
    pub(super) fn entry(self: &Arc<Self>) -> Entry {
        let rules = self.clone();
        let entry = Entry::of_positions(ABOUT, move |setup, notes, budget| match setup {
            Setup::Text(text) => rules.read(text, notes, budget),
            _ => Err(setup.refusal(&ABOUT)),
        });
        let rules = self.clone();
        entry.with_family(move |rows, columns| {
            let rules = rules.clone();
            let columns = columns as u64;
            let count = if rows == 1 { columns.checked_add(1) } else { columns.checked_mul(rows as u64) };
            Family::new(count, move |number| {
                let pair = || vec![1 + number / columns, 1 + number % columns].into();
                let position = if rows == 1 { number.into() } else { pair() };
                Term::position(Member { rules: rules.clone(), position })
            })
        })
    }
}

/// A member of a family, which is surveyed when a question comes with a budget.
struct Member {
    rules: Arc<Functional>,
    position: Value,
}

impl Member {
    fn surveyed(&self, budget: &Budget) -> Result<InPlay<Book>> {
        let pieces = survey(&self.rules.record, &self.position, &mut Vec::new(), budget)?;
        Ok(self.rules.table.with_sum(pieces))
    }
}

impl Position for Member {
    fn value(&self, budget: &Budget) -> Result<Game> {
        self.surveyed(budget)?.value(budget)
    }

    fn as_played(&self) -> Result<Part> {
        self.surveyed(&Budget::new())?.as_played()
    }

    fn is_loopy(&self, budget: &Budget) -> Result<bool> {
        self.surveyed(budget)?.is_loopy(budget)
    }

    fn named_options(&self, player: Player, budget: &Budget) -> Result<Option<Vec<(String, Term)>>> {
        self.surveyed(budget)?.named_options(player, budget)
    }

    fn notation(&self) -> Option<String> {
        Some(written(&self.position))
    }
}

//! Misère canonical forms (Conway, *On Numbers and Games*, chapter 12).
//!
//! G simplifies to H if every option of H is an option of G, each further option of G has H as an
//! option, and, should H be 0, G has an option that is a P-position.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex, PoisonError};

use dicotic_base::{Budget, Error, Outcome, Result, deep};
use rustc_hash::FxHashMap;

use super::Genus;
use crate::HeapGame;
use crate::compound::outcome;

/// The greatest heap whose form is built. That of a Nim heap has as many options.
const MAX_HEAP: usize = 10_000;

/// An impartial game in misère canonical form. Forms are `==` when they act alike in every misère sum.
///
/// Forms stay in memory until the process ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Form(usize);

pub(super) struct Node {
    /// In the order in which they were stored, so each comes after its own options.
    pub options: &'static [Form],
    pub birthday: usize,
    pub is_nim_heap: bool,
    /// A hash of the structure, the same in every run and on every processor.
    pub digest: u64,
    genus: Genus,
    is_tame: bool,
}

static NODES: boxcar::Vec<Node> = boxcar::Vec::new();
static INDEX: LazyLock<Mutex<FxHashMap<&'static [Form], Form>>> = LazyLock::new(Mutex::default);

type Sums = FxHashMap<(Form, Form), Form>;

impl Form {
    /// The canonical form of the game with these options.
    pub fn new(options: impl IntoIterator<Item = Form>) -> Form {
        let mut options: Vec<Form> = options.into_iter().collect();
        options.sort_unstable_by_key(|option| option.0);
        options.dedup();
        // H's options were stored before H, and the further options after it. So the last is a further one.
        let simplifies_to = |h: &&Form| {
            let further = options.strip_prefix(h.node().options);
            further.is_some_and(|further| further.iter().all(|option| option.has_option(**h)))
                && (h.birthday() > 0 || options.iter().any(|option| option.outcome() == Outcome::Previous))
        };
        let simpler = options.last().and_then(|last| last.node().options.iter().find(simplifies_to));
        simpler.copied().unwrap_or_else(|| Form::store(options))
    }

    fn store(options: Vec<Form>) -> Form {
        let mut index = INDEX.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = index.get(&options[..]) {
            return known;
        }
        let options: &'static [Form] = Box::leak(options.into());
        let genus = Genus::of_options(&options.iter().map(|option| option.genus()).collect::<Vec<_>>());
        let birthday = options.iter().map(|option| option.birthday() + 1).max().unwrap_or(0);
        let form = Form(NODES.push(Node {
            options,
            birthday,
            digest: dicotic_base::digest((
                options.iter().fold(1u64, |sum, option| sum.wrapping_add(option.node().digest)),
                birthday,
            )),
            is_nim_heap: birthday == options.len() && options.iter().all(|option| option.node().is_nim_heap),
            is_tame: genus.is_that_of_nim() && options.iter().all(|option| option.is_tame()),
            genus,
        }));
        index.insert(options, form);
        form
    }

    pub(super) fn node(self) -> &'static Node {
        &NODES[self.0]
    }

    fn has_option(self, option: Form) -> bool {
        self.node().options.binary_search_by_key(&option.0, |known| known.0).is_ok()
    }

    /// The form of one heap, of at most 10,000 beans. It is often vast beyond a few dozen.
    pub fn of_heap(game: &HeapGame, heap: usize, budget: &Budget) -> Result<Form> {
        if heap > MAX_HEAP {
            return Err(Error::limit(format!("misère forms are built for heaps up to {MAX_HEAP}")));
        }
        budget.begin("heaps", Some(heap as u64));
        let (mut forms, mut sums) = (vec![Form::new([])], Sums::default());
        for size in 1..=heap {
            let options = game.remainders(size).map(|[a, b, c]| {
                let two = forms[b].add(forms[c], &mut sums, budget)?;
                if a == 0 { Ok(two) } else { two.add(forms[a], &mut sums, budget) }
            });
            forms.push(Form::new(options.collect::<Result<Vec<_>>>()?));
            budget.advance(1);
        }
        Ok(forms[heap])
    }

    /// The forms born by a day, which may be 4 at most: day 5 has 4,171,780.
    pub fn born_by(day: u32) -> Result<Vec<Form>> {
        if day > 4 {
            return Err(Error::limit("misère forms are listed up to day 4"));
        }
        let next_day = |earlier: Vec<Form>, _| {
            let chosen = |subset: u32| {
                Form::new((0..earlier.len()).filter(|i| subset >> i & 1 == 1).map(|i| earlier[i])).0
            };
            (0..1 << earlier.len()).map(chosen).collect::<BTreeSet<_>>().into_iter().map(Form).collect()
        };
        let mut forms: Vec<Form> = (0..=day).fold(Vec::new(), next_day);
        forms.sort_by(|&a, &b| a.structural_cmp(b));
        Ok(forms)
    }

    /// The disjunctive sum.
    pub fn try_add(self, other: Form, budget: &Budget) -> Result<Form> {
        self.add(other, &mut Sums::default(), budget)
    }

    fn add(self, other: Form, sums: &mut Sums, budget: &Budget) -> Result<Form> {
        budget.check()?;
        let (g, h) = if self.0 < other.0 { (self, other) } else { (other, self) };
        if let Some(known) = (g.birthday() == 0).then_some(h).or_else(|| sums.get(&(g, h)).copied()) {
            return Ok(known);
        }
        let moves = g
            .node()
            .options
            .iter()
            .map(|&option| (option, h))
            .chain(h.node().options.iter().map(|&option| (g, option)));
        let sum = Form::new(deep(|| moves.map(|(g, h)| g.add(h, sums, budget)).collect::<Result<Vec<_>>>())?);
        sums.insert((g, h), sum);
        Ok(sum)
    }

    /// The height of the form.
    pub fn birthday(self) -> usize {
        self.node().birthday
    }

    /// Who wins in misère play.
    pub fn outcome(self) -> Outcome {
        outcome(self.genus().misere_values()[0] == 0)
    }

    /// The genus.
    pub fn genus(self) -> &'static Genus {
        &self.node().genus
    }

    /// Whether every subposition has the normal and misère values of some position of Nim, so that
    /// the game can be played as Nim is.
    pub fn is_tame(self) -> bool {
        self.node().is_tame
    }
}

//! The results of a function are remembered until a name that it reads is assigned again.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use dashmap::DashMap;
use dicotic_base::{Budget, Error, Result};
use dicotic_notation::Note;
use rustc_hash::FxBuildHasher;

use super::callable::Definition;
use super::reach::Reach;
use super::{Blame, Callable, Evaluator, Stamp};
use crate::value::{Arguments, Value, Whole};

/// A function that does not recurse is remembered for so many calls.
const MOST_UNRECURSIVE: usize = 1 << 18;
/// A message shows so many calls of a cycle.
const CYCLE_SHOWN: usize = 8;

/// A result, and the notes that came with it.
type Remembered = (Value, Box<[Note]>);

#[derive(Default)]
struct Table {
    results: OnceLock<DashMap<Arguments, Remembered, FxBuildHasher>>,
    size: AtomicUsize,
}

/// A function's table, and the assignments of all the names that it read when that was begun.
#[derive(Default)]
pub(super) struct Memory(Mutex<(Vec<Stamp>, Arc<Table>)>);

/// A function among the variables as they are now.
struct Link {
    function: Arc<Callable>,
    is_recursive: bool,
    lasting: Arc<Table>,
    /// For calls that are given functions, which may read other names.
    passing: Table,
}

/// The calls in progress, and the functions that have been called since the last assignment.
#[derive(Clone, Default)]
pub(super) struct Calls {
    chain: Vec<(Arc<Link>, Arc<Arguments>)>,
    links: Vec<Arc<Link>>,
}

impl Calls {
    pub(super) fn depth(&self) -> usize {
        self.chain.len()
    }

    pub(super) fn unlink(&mut self) {
        self.links.clear();
    }

    fn is_repeat(&self, earlier: usize, later: usize) -> bool {
        let (earlier, later) = (&self.chain[earlier], &self.chain[later]);
        Arc::ptr_eq(&earlier.0.function, &later.0.function) && earlier.1 == later.1
    }

    /// Compares the last call with the one at the last power of two, which finds any cycle, as in Brent's method.
    fn check_for_cycle(&self) -> Result<()> {
        let last = self.chain.len() - 1;
        match last.checked_ilog2().map(|power| (1 << power) - 1) {
            Some(mark) if self.is_repeat(mark, last) => Err(self.cycle(last - mark)),
            _ => Ok(()),
        }
    }

    #[cold]
    fn cycle(&self, length: usize) -> Error {
        let start = (0..).find(|&start| self.is_repeat(start, start + length)).unwrap_or(0);
        let written = |place: usize| written(&self.chain[place].0.function, &self.chain[place].1);
        let mut calls: Vec<String> = (start..start + length.min(CYCLE_SHOWN)).map(written).collect();
        calls.extend((length > CYCLE_SHOWN).then(|| "...".to_owned()));
        Error::domain(format!("{0} needs its own result: {1} -> {0}", calls[0], calls.join(" -> ")))
    }
}

fn written(function: &Callable, arguments: &Arguments) -> String {
    format!(
        "{}({})",
        function.name(),
        Vec::from_iter(arguments.0.iter().map(Value::to_brief_text)).join(", ")
    )
}

/// Gives equal forms one spelling. An index such as `n-1` is the number that it equals, and not a sum of games.
fn normalise(argument: &mut Value, is_index: bool, budget: &Budget) -> Result<()> {
    /// A longer list is no index.
    const HEAVIEST: u64 = 64;
    match argument {
        Value::Integer(n) if is_index => *n = Whole::new(n.value),
        Value::Game(term) if is_index && term.is_arithmetic(budget)? => {
            *argument = argument.number(budget)?.into();
        }
        Value::Game(term) if let Some(game) = term.as_canonical(budget)? => *argument = game.into(),
        Value::List(_) if argument.weight() <= HEAVIEST => {
            let mut items = argument.list()?.to_vec();
            items.iter_mut().try_for_each(|item| normalise(item, is_index, budget))?;
            *argument = items.into();
        }
        _ => {}
    }
    Ok(())
}

impl Link {
    fn table(&self, arguments: &Arguments) -> &Table {
        if arguments.0.iter().any(Value::has_functions) { &self.passing } else { &self.lasting }
    }
}

impl Evaluator<'_> {
    fn link(&mut self, function: &Arc<Callable>, definition: &Definition) -> Arc<Link> {
        if let Some(known) = self.calls.links.iter().find(|link| Arc::ptr_eq(&link.function, function)) {
            return known.clone();
        }
        let reach = Reach::of(function, |name| self.stamped(name).map(|variable| &variable.0));
        let is_recursive = reach.functions.iter().any(|&other| Arc::ptr_eq(other, function));
        let stamp = |&name| self.stamped(name).map_or(0, |variable| variable.1);
        let stamps: Vec<Stamp> = reach.names.iter().map(stamp).collect();
        let mut memory = definition.memory.0.lock().unwrap_or_else(PoisonError::into_inner);
        if memory.0 != stamps {
            *memory = (stamps, Arc::default());
        }
        let link = Arc::new(Link {
            function: function.clone(),
            is_recursive,
            lasting: memory.1.clone(),
            passing: Table::default(),
        });
        self.calls.links.push(link.clone());
        link
    }

    /// The result of a call if it is remembered. Otherwise the call joins the chain.
    #[inline(never)]
    fn begin(
        &mut self,
        function: &Arc<Callable>,
        definition: &Definition,
        mut arguments: Vec<Value>,
    ) -> Result<Option<Value>> {
        let link = self.link(function, definition);
        // What one recursive function works out for another is an index. What it only hands on keeps its form.
        let caller = self.calls.chain.last().filter(|(caller, _)| caller.is_recursive && link.is_recursive);
        for argument in &mut arguments {
            let is_index = caller.is_some_and(|(_, given)| !given.contains(argument));
            normalise(argument, is_index, self.budget)?;
        }
        let arguments = Arguments(arguments);
        if let Some(known) = link.table(&arguments).results.get().and_then(|results| results.get(&arguments))
        {
            self.note(known.1.iter().cloned());
            return Ok(Some(known.0.clone()));
        }
        self.calls.chain.push((link, Arc::new(arguments)));
        if let Err(error) = self.calls.check_for_cycle() {
            self.calls.chain.pop();
            self.blame = Blame::COMPLETE;
            return Err(error);
        }
        Ok(None)
    }

    pub(super) fn recall(
        &mut self,
        function: &Arc<Callable>,
        definition: &Definition,
        arguments: Vec<Value>,
    ) -> Result<Value> {
        if let Some(known) = self.begin(function, definition, arguments)? {
            return Ok(known);
        }
        let arguments = self.calls.chain[self.calls.depth() - 1].1.clone();
        let (earlier_notes, printed) = (std::mem::take(&mut self.notes), self.printed);
        let result = definition
            .case_for(&arguments.0, self.budget)
            .and_then(|case| self.enter_closure(case, &arguments.0));
        drop(arguments);
        self.end(result, earlier_notes, printed)
    }

    /// A call that has printed is not remembered, so that it prints again.
    #[inline(never)]
    fn end(&mut self, result: Result<Value>, earlier_notes: Vec<Note>, printed: usize) -> Result<Value> {
        let (link, arguments) = self.calls.chain.pop().expect("the call began");
        let notes = std::mem::replace(&mut self.notes, earlier_notes);
        self.note(notes.iter().cloned());
        let value = result
            .map_err(|error| self.within(error, || format!("in {}", written(&link.function, &arguments))))?;
        let table = link.table(&arguments);
        if printed == self.printed && (link.is_recursive || table.size.load(Relaxed) < MOST_UNRECURSIVE) {
            table.size.fetch_add(1, Relaxed);
            let notes = notes.into_iter().map(|note| Note::new(note.message, 0..0)).collect();
            table
                .results
                .get_or_init(DashMap::default)
                .insert(Arc::unwrap_or_clone(arguments), (value.clone(), notes));
        }
        Ok(value)
    }
}

//! The variables of a session, under numbers that stand for their names.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::value::Value;

/// A name. It has one number in the whole process, so a function can be called in any session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(u32);

#[derive(Default)]
struct Symbols {
    numbers: HashMap<Arc<str>, Symbol>,
    names: Vec<Arc<str>>,
}

static SYMBOLS: LazyLock<Mutex<Symbols>> = LazyLock::new(Mutex::default);

impl Symbol {
    pub(crate) fn of(name: &str) -> Symbol {
        let mut symbols = SYMBOLS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = symbols.numbers.get(name) {
            return known;
        }
        let (symbol, name) = (Symbol(symbols.names.len() as u32), Arc::<str>::from(name));
        symbols.names.push(name.clone());
        symbols.numbers.insert(name, symbol);
        symbol
    }

    /// The symbol, if the name has been met.
    pub(crate) fn find(name: &str) -> Option<Symbol> {
        SYMBOLS.lock().unwrap_or_else(PoisonError::into_inner).numbers.get(name).copied()
    }

    pub(crate) fn name(self) -> Arc<str> {
        SYMBOLS.lock().unwrap_or_else(PoisonError::into_inner).names[self.0 as usize].clone()
    }
}

/// Tells one assignment from every other.
pub(super) type Stamp = u64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Variables(FxHashMap<Symbol, (Value, Stamp)>);

impl Variables {
    #[inline]
    pub(super) fn stamped(&self, name: Symbol) -> Option<&(Value, Stamp)> {
        self.0.get(&name)
    }

    pub(crate) fn get(&self, name: Symbol) -> Option<&Value> {
        self.stamped(name).map(|variable| &variable.0)
    }

    pub(super) fn among(&self, names: impl Iterator<Item = Symbol>) -> Variables {
        Variables(names.filter_map(|name| Some((name, self.stamped(name)?.clone()))).collect())
    }

    pub(crate) fn assign(&mut self, name: Symbol, value: Value) {
        static ASSIGNMENTS: AtomicU64 = AtomicU64::new(1);
        self.0.insert(name, (value, ASSIGNMENTS.fetch_add(1, Relaxed)));
    }

    /// Takes over the assignments that were made in `later`.
    pub(crate) fn extend(&mut self, later: Variables) {
        self.0.extend(later.0);
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = Arc<str>> {
        self.0.keys().map(|symbol| symbol.name())
    }
}

//! The memoising, parallel search for values.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use dashmap::DashMap;
use dicotic_base::{Budget, Interrupted, Player, deep};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use tracing::field::Empty;
use tracing::{debug_span, record_all};

use super::winner::Memory;
use super::{FEW_OPTIONS, Representative, Ruleset, Shortcut, Shortcuts, Trail, each_option};
use crate::Game;
use crate::engine::{self, Attempt, Options, canonical_form};

/// The depth to which the search forks. Below it there are tasks enough for any machine.
const FORK_DEPTH: u32 = 3;
/// The entries of each thread's own cache, which should fit the processor's.
const RECENT: usize = 1 << 13;
/// Progress is reported in batches, to keep threads off the shared counter.
const BATCH: u64 = 256;

/// Who works on a value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Threads {
    /// The whole of the current rayon pool.
    All,
    /// The caller, who shares out many small positions.
    This,
}

/// Finds values in one ruleset, and remembers every component that it has met until it is dropped.
pub struct Solver<R: Ruleset> {
    pub(super) rules: R,
    values: DashMap<R::Position, Game, FxBuildHasher>,
    idle: Mutex<Vec<Recent<R::Position>>>,
    pub(super) shortcuts: Shortcuts,
    pub(super) memory: Memory<R::Position>,
}

/// Components as they lately arose, before symmetry, with their values. Small components arise all
/// the time, and threads that looked them up in the shared table would fight over its locks.
pub(super) struct Recent<P> {
    slots: Vec<Option<(P, Game)>>,
    searched: u64,
    lookups: u64,
    hits: u64,
}

/// A percentage, for a trace.
fn share(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

impl<R: Ruleset> Solver<R> {
    /// A solver that knows nothing yet.
    pub fn new(rules: R) -> Solver<R> {
        Solver::with_shortcuts(rules, Shortcuts::default())
    }

    pub(super) fn with_shortcuts(rules: R, shortcuts: Shortcuts) -> Solver<R> {
        Solver {
            rules,
            shortcuts,
            memory: Memory::new(shortcuts),
            values: DashMap::with_hasher_and_shard_amount(FxBuildHasher, 256),
            idle: Mutex::default(),
        }
    }

    /// The value of `position`, found on all threads of the current rayon pool.
    pub fn value(&self, position: &R::Position, budget: &Budget) -> Result<Game, Interrupted> {
        budget.begin("positions", None);
        let span =
            debug_span!("value", components = Empty, recent_hits = Empty, values = Empty, sum_slots = Empty)
                .entered();
        let value = self.value_on(position, Threads::All, budget);
        if !span.is_disabled() {
            let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            let hits = share(
                idle.iter().map(|recent| recent.hits).sum(),
                idle.iter().map(|recent| recent.lookups).sum(),
            );
            let (values, sum_slots) = (engine::stored_values(), engine::sum_slots());
            record_all!(span, components = self.values.len(), recent_hits = %hits, values, sum_slots);
        }
        value
    }

    /// The value, found on this thread alone. That suits many small positions, shared out by the caller.
    pub fn value_on_this_thread(&self, position: &R::Position, budget: &Budget) -> Result<Game, Interrupted> {
        self.value_on(position, Threads::This, budget)
    }

    /// A large component of an impartial game has its nimber found by couples, which need far fewer positions.
    fn value_on(&self, position: &R::Position, threads: Threads, budget: &Budget) -> Attempt<Game> {
        if !R::IS_IMPARTIAL || !self.shortcuts.has(Shortcut::Couples) || self.rules.is_small(position) {
            return self.value_by_options(position, threads, budget);
        }
        let mut total = Ok(Game::ZERO);
        self.rules.components(position.clone(), |component| {
            total = total.and_then(|total| total.try_add(self.nimber(component, threads, budget)?, budget));
        });
        total
    }

    pub(super) fn value_by_options(
        &self,
        position: &R::Position,
        threads: Threads,
        budget: &Budget,
    ) -> Attempt<Game> {
        let forks = if threads == Threads::All && rayon::current_num_threads() > 1 { FORK_DEPTH } else { 0 };
        self.task(position.clone(), forks, Trail::START, budget)
    }

    /// Whether the value of a component has been found.
    pub(super) fn knows(&self, component: &R::Position) -> bool {
        let (Representative::Equal(key) | Representative::Negative(key)) =
            self.rules.representative(component.clone());
        self.values.contains_key(&key)
    }

    /// Frees the tables. A search that is under way loses only time.
    pub(super) fn forget(&self) {
        self.values.clear();
        self.values.shrink_to_fit();
        self.memory.forget();
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// One thread's share of the search, with a cache that no other is using.
    fn task(
        &self,
        position: R::Position,
        forks: u32,
        trail: Trail<R::Position>,
        budget: &Budget,
    ) -> Attempt<Game> {
        let mut recent = self.take_recent();
        let value = self.sum_of_components(position, forks, trail, &mut recent, budget);
        self.return_recent(recent);
        value
    }

    pub(super) fn take_recent(&self) -> Recent<R::Position> {
        let reused = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        reused.unwrap_or_else(|| Recent { slots: vec![None; RECENT], searched: 0, lookups: 0, hits: 0 })
    }

    pub(super) fn return_recent(&self, recent: Recent<R::Position>) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(recent);
    }

    #[inline(always)]
    fn sum_of_components(
        &self,
        position: R::Position,
        forks: u32,
        trail: Trail<R::Position>,
        recent: &mut Recent<R::Position>,
        budget: &Budget,
    ) -> Attempt<Game> {
        let mut total = Ok(Game::ZERO);
        self.rules.components(position, |component| {
            total = total.and_then(|total| {
                total.try_add(self.component_value(component, forks, trail, recent, budget)?, budget)
            });
        });
        total
    }

    #[inline(always)]
    pub(super) fn component_value(
        &self,
        component: R::Position,
        forks: u32,
        trail: Trail<R::Position>,
        recent: &mut Recent<R::Position>,
        budget: &Budget,
    ) -> Attempt<Game> {
        let slot = FxBuildHasher.hash_one(&component) as usize % RECENT;
        recent.lookups += 1;
        if let Some((known, value)) = &recent.slots[slot]
            && *known == component
        {
            recent.hits += 1;
            return Ok(*value);
        }
        let (representative, negated) = match self.rules.representative(component.clone()) {
            Representative::Equal(position) => (position, false),
            Representative::Negative(position) => (position, true),
        };
        let known = self.values.get(&representative).map(|value| *value);
        let value =
            known.map_or_else(|| deep(|| self.search(representative, forks, trail, recent, budget)), Ok)?;
        let value = if negated { value.try_neg(budget)? } else { value };
        recent.slots[slot] = Some((component, value));
        Ok(value)
    }

    #[inline(never)]
    fn search(
        &self,
        component: R::Position,
        forks: u32,
        trail: Trail<R::Position>,
        recent: &mut Recent<R::Position>,
        budget: &Budget,
    ) -> Attempt<Game> {
        let trail = trail.through(&component)?;
        let mut moves = SmallVec::<[R::Position; FEW_OPTIONS]>::new();
        each_option(&self.rules, &component, Player::Left, budget, |option| moves.push(option))?;
        let bar = moves.len();
        if !R::IS_IMPARTIAL {
            each_option(&self.rules, &component, Player::Right, budget, |option| moves.push(option))?;
        }
        if moves.spilled() {
            budget.poll()?;
        } else {
            budget.check()?;
        }

        let (mut left, mut right) = (Options::new(), Options::new());
        let mut add =
            |i: usize, value: Game| if i < bar { &mut left } else { &mut right }.push(value.bounded());
        // WebAssembly has one thread, and is spared the code for more.
        if forks > 0 && !cfg!(target_family = "wasm") {
            let values = moves
                .par_iter()
                .with_max_len(1)
                .map(|option| self.task(option.clone(), forks - 1, trail, budget));
            values
                .collect::<Attempt<Vec<Game>>>()?
                .into_iter()
                .enumerate()
                .for_each(|(i, value)| add(i, value));
        } else {
            for (i, option) in moves.iter().enumerate() {
                add(i, self.sum_of_components(option.clone(), 0, trail, recent, budget)?);
            }
        }
        if R::IS_IMPARTIAL {
            right.clone_from(&left);
        }
        let value = canonical_form(&mut left, &mut right, budget)?.game;
        self.values.insert(component, value);
        recent.searched += 1;
        if recent.searched.is_multiple_of(BATCH) {
            budget.advance(BATCH);
        }
        Ok(value)
    }
}

impl<R: Ruleset> fmt::Debug for Solver<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("components", &self.values.len()).finish_non_exhaustive()
    }
}

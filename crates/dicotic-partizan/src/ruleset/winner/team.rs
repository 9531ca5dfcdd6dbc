//! Runs one search on all threads, with a table that is kept for the next.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock, PoisonError};

use dicotic_base::{Budget, Player};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use tracing::debug_span;

use super::appraisal::Anatomies;
use super::parts::Sum;
use super::search::{Arena, Couple, Search, Stop, Team};
use super::table::Table;
use super::whole::Board;
use super::{Outline, Shortcuts};
use crate::Game;
use crate::engine::Attempt;
use crate::ruleset::Solvers;
use crate::ruleset::values::Threads;

/// The tables that no search is using. Searches that run at once have one each.
pub(super) struct Tables<S>(Mutex<Vec<Table<S>>>);

/// What a solver's searches for winners have learnt.
pub(in crate::ruleset) struct Memory<P> {
    pub(super) sums: Tables<Sum<P>>,
    pub(super) boards: Tables<Board<P>>,
    anatomies: OnceLock<Anatomies>,
    /// The solvers of the encodings that [`Ruleset::for_winner`](crate::Ruleset::for_winner) gives.
    pub(super) specialists: Solvers,
}

impl<P> Memory<P> {
    pub(in crate::ruleset) fn new(shortcuts: Shortcuts) -> Memory<P> {
        Memory {
            sums: Tables(Mutex::default()),
            boards: Tables(Mutex::default()),
            anatomies: OnceLock::new(),
            specialists: Solvers::new(shortcuts),
        }
    }

    pub(super) fn anatomies(&self) -> &Anatomies {
        self.anatomies.get_or_init(Anatomies::default)
    }

    pub(in crate::ruleset) fn forget(&self) {
        self.sums.idle().clear();
        self.boards.idle().clear();
        self.specialists.forget();
    }
}

impl<S> Tables<S> {
    fn idle(&self) -> std::sync::MutexGuard<'_, Vec<Table<S>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A sum from the mover's side, and how to search it.
pub(super) struct Task<'a, P> {
    pub parts: &'a [(P, Player)],
    pub rest: Game,
    pub threads: Threads,
    pub shortcuts: Shortcuts,
    pub budget: &'a Budget,
}

impl<P: Sync> Task<'_, P> {
    /// Whether the mover wins. Each thread has an `arena` of its own.
    pub(super) fn run<A: Arena<Position = P>>(
        &self,
        tables: &Tables<A::State>,
        arena: impl Fn() -> A + Sync,
    ) -> Attempt<bool> {
        let mut first = arena();
        let root = first.start(self.parts, self.rest)?;
        if let Some(wins) = first.verdict(&root)? {
            return Ok(wins);
        }
        drop(first);
        let mut table = tables.idle().pop().unwrap_or_else(Table::new);
        let span = debug_span!("search").entered();
        self.budget.begin("positions", None);
        self.budget.advance(table.searched());
        let result = self.settle(&root, &mut table, arena);
        if !span.is_disabled() {
            let fill = format!("{:.0}%", 100.0 * table.fill());
            tracing::debug!(nodes = table.searched(), table_mib = table.bytes() >> 20, table_fill = %fill);
        }
        tables.idle().push(table);
        result
    }

    fn settle<A: Arena>(
        &self,
        root: &Couple<A::State>,
        table: &mut Table<A::State>,
        arena: impl Fn() -> A + Sync,
    ) -> Attempt<bool> {
        let Task { shortcuts, budget, .. } = *self;
        let members = if self.threads == Threads::All { rayon::current_num_threads() } else { 1 };
        loop {
            let team =
                Team { table, is_paused: AtomicBool::new(false), is_alone: members == 1, shortcuts, budget };
            let results = on_threads(members, &|| Search::new(arena(), &team).settle(root));
            if let Some(&wins) = results.iter().flatten().next() {
                return Ok(wins);
            }
            for result in results {
                if let Err(Stop::Interrupted(reason)) = result {
                    return Err(reason);
                }
            }
            table.make_room(budget)?;
        }
    }
}

/// Compiled once, and not for every ruleset.
fn on_threads(count: usize, work: &(dyn Fn() -> Result<bool, Stop> + Sync)) -> Vec<Result<bool, Stop>> {
    if count == 1 {
        vec![work()]
    } else {
        (0..count).into_par_iter().with_max_len(1).map(|_| work()).collect()
    }
}

impl<P> Task<'_, P> {
    pub(super) fn outline<A: Arena<Position = P>>(
        &self,
        tables: &Tables<A::State>,
        mut arena: A,
    ) -> Attempt<Outline> {
        fn digest<A: Arena>(arena: &A, couple: &Couple<A::State>) -> u64 {
            fn hash(key: impl Hash) -> u64 {
                FxBuildHasher.hash_one(key)
            }
            hash((arena.words(&couple.state).map_or_else(|| hash(&couple.state), hash), couple.heap))
        }
        let root = arena.start(self.parts, self.rest)?;
        let mut options = Vec::new();
        let listed = arena.options(&root, |arena, option, rank| {
            options.push((digest(arena, &option), rank));
            Ok(())
        });
        if let Err(Stop::Interrupted(reason)) = listed {
            return Err(reason);
        }
        let key = arena.words(&root.state).map(|words| (std::ptr::from_ref(tables).addr(), words, root.heap));
        Ok(Outline { key, digest: digest(&arena, &root), options })
    }
}

//! Rulesets, and the memoising, parallel search for the values of their positions.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use dashmap::DashMap;
use dicotic_base::{Budget, Interrupted, Player, deep};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::Game;
use crate::engine::{Attempt, Options, canonical_form};

/// The rules of a game in which every play ends, and a player with no move loses.
///
/// ```
/// use dicotic_base::{Budget, Player};
/// use dicotic_partizan::{Ruleset, Solver};
///
/// /// Left takes one bean from a heap, and Right takes two.
/// struct Beans;
///
/// impl Ruleset for Beans {
///     type Position = u32;
///
///     fn options(&self, heap: &u32, player: Player, visit: impl FnMut(u32)) {
///         heap.checked_sub(player.orient(1, 2).0).into_iter().for_each(visit);
///     }
/// }
///
/// assert_eq!(Solver::new(Beans).value(&2, &Budget::new())?.to_string(), "{1|0}");
/// # Ok::<(), dicotic_base::Interrupted>(())
/// ```
pub trait Ruleset: Sync {
    /// A position, with no record of whose turn it is.
    type Position: Clone + Eq + Hash + Send + Sync;

    /// Visits each position that `player` can move to. Dominated ones may be left out.
    fn options(&self, position: &Self::Position, player: Player, visit: impl FnMut(Self::Position));

    /// Visits parts whose disjunctive sum equals `position`. Parts worth 0 may be left out.
    fn components(&self, position: Self::Position, mut visit: impl FnMut(Self::Position)) {
        visit(position);
    }

    /// The one component that stands for all those that are symmetric to this one.
    fn representative(&self, component: Self::Position) -> Representative<Self::Position> {
        Representative::Equal(component)
    }
}

/// A position that stands for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Representative<P> {
    /// It has the same value.
    Equal(P),
    /// It has the negative value, as when a symmetry swaps the players.
    Negative(P),
}

/// The depth to which the search forks. Below it there are tasks enough for any machine.
const FORK_DEPTH: u32 = 3;
/// The entries of each thread's own cache, which should fit the processor's.
const RECENT: usize = 1 << 13;
/// Progress is reported in batches, to keep threads off the shared counter.
const BATCH: u64 = 256;

/// Finds values in one ruleset, and remembers every component that it has met until it is dropped.
pub struct Solver<R: Ruleset> {
    rules: R,
    values: DashMap<R::Position, Game, FxBuildHasher>,
    idle: Mutex<Vec<Recent<R::Position>>>,
}

/// Components as they lately arose, before symmetry, with their values. Small components arise all
/// the time, and threads that looked them up in the shared table would fight over its locks.
struct Recent<P> {
    slots: Vec<Option<(P, Game)>>,
    searched: u64,
}

impl<R: Ruleset> Solver<R> {
    /// A solver that knows nothing yet.
    pub fn new(rules: R) -> Solver<R> {
        Solver {
            rules,
            values: DashMap::with_hasher_and_shard_amount(FxBuildHasher, 256),
            idle: Mutex::default(),
        }
    }

    /// The value of `position`, found on all threads of the current rayon pool.
    pub fn value(&self, position: &R::Position, budget: &Budget) -> Result<Game, Interrupted> {
        budget.begin("positions", None);
        let forks = if rayon::current_num_threads() > 1 { FORK_DEPTH } else { 0 };
        let value = self.task(position.clone(), forks, budget);
        tracing::debug!(positions = self.values.len(), "searched");
        value
    }

    /// One thread's share of the search, with a cache that no other is using.
    fn task(&self, position: R::Position, forks: u32, budget: &Budget) -> Attempt<Game> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = idle().pop();
        let mut recent = reused.unwrap_or_else(|| Recent { slots: vec![None; RECENT], searched: 0 });
        let value = self.sum_of_components(position, forks, &mut recent, budget);
        idle().push(recent);
        value
    }

    #[inline(always)]
    fn sum_of_components(
        &self,
        position: R::Position,
        forks: u32,
        recent: &mut Recent<R::Position>,
        budget: &Budget,
    ) -> Attempt<Game> {
        let mut total = Ok(Game::ZERO);
        self.rules.components(position, |component| {
            total = total.and_then(|total| {
                total.try_add(self.component_value(component, forks, recent, budget)?, budget)
            });
        });
        total
    }

    #[inline(always)]
    fn component_value(
        &self,
        component: R::Position,
        forks: u32,
        recent: &mut Recent<R::Position>,
        budget: &Budget,
    ) -> Attempt<Game> {
        let slot = FxBuildHasher.hash_one(&component) as usize % RECENT;
        if let Some((known, value)) = &recent.slots[slot]
            && *known == component
        {
            return Ok(*value);
        }
        let (representative, negated) = match self.rules.representative(component.clone()) {
            Representative::Equal(position) => (position, false),
            Representative::Negative(position) => (position, true),
        };
        let known = self.values.get(&representative).map(|value| *value);
        let value = known.map_or_else(|| deep(|| self.search(representative, forks, recent, budget)), Ok)?;
        let value = if negated { value.try_neg(budget)? } else { value };
        recent.slots[slot] = Some((component, value));
        Ok(value)
    }

    #[inline(never)]
    fn search(
        &self,
        component: R::Position,
        forks: u32,
        recent: &mut Recent<R::Position>,
        budget: &Budget,
    ) -> Attempt<Game> {
        let mut moves = SmallVec::<[R::Position; 40]>::new();
        self.rules.options(&component, Player::Left, |option| moves.push(option));
        let bar = moves.len();
        self.rules.options(&component, Player::Right, |option| moves.push(option));
        if moves.spilled() {
            budget.poll()?;
        } else {
            budget.check()?;
        }

        let (mut left, mut right) = (Options::new(), Options::new());
        let mut add =
            |i: usize, value: Game| if i < bar { &mut left } else { &mut right }.push(value.bounded());
        if forks > 0 {
            let values =
                moves.par_iter().with_max_len(1).map(|option| self.task(option.clone(), forks - 1, budget));
            values
                .collect::<Attempt<Vec<Game>>>()?
                .into_iter()
                .enumerate()
                .for_each(|(i, value)| add(i, value));
        } else {
            for (i, option) in moves.iter().enumerate() {
                add(i, self.sum_of_components(option.clone(), 0, recent, budget)?);
            }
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

//! The search that asks only who wins.
//!
//! A state is some large components and one value, which stands for all the small ones. It is
//! always seen from the mover's side, so a state and its negative share an entry in the table.

use std::hash::{BuildHasher, Hash};
use std::time::Duration;

use dicotic_base::{Budget, Interrupted, Outcome, Player, deep};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use tracing::field::Empty;
use tracing::{Span, debug_span, record_all};

use super::values::{Recent, share};
use super::{FEW_OPTIONS, LARGE_OPTION, Representative, Ruleset, Solver, Trail, each_option};
use crate::Game;
use crate::engine::Attempt;

/// The table grows up to this size, or a quarter of the memory limit. Then entries replace each other.
const TABLE_BYTES: u64 = 1 << 30;

/// A component, and the player that the mover is in it.
type Side<P> = (P, Player);

/// The mover is Left in `rest`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State<P> {
    rest: Game,
    parts: SmallVec<[Side<P>; 2]>,
}

/// A state, whether the mover wins it, and the logarithm of the work that showed that.
type Entry<P> = Option<(State<P>, bool, u8)>;

/// Two entries to a bucket: the costlier, and the latest.
struct Table<P> {
    buckets: Vec<[Entry<P>; 2]>,
    /// How many states have been searched.
    stored: usize,
    lookups: u64,
    hits: u64,
}

impl<P: Clone + Eq + Hash> Table<P> {
    fn new() -> Table<P> {
        Table { buckets: vec![[None, None]; 1 << 8], stored: 0, lookups: 0, hits: 0 }
    }

    fn bucket(&self, state: &State<P>) -> usize {
        FxBuildHasher.hash_one(state) as usize & (self.buckets.len() - 1)
    }

    fn get(&mut self, state: &State<P>) -> Option<bool> {
        let entry = self.buckets[self.bucket(state)].iter().flatten().find(|entry| entry.0 == *state);
        self.lookups += 1;
        self.hits += u64::from(entry.is_some());
        entry.map(|entry| entry.1)
    }

    /// Gives its figures to the span of the search.
    fn report(&self, span: &Span) {
        if !span.is_disabled() {
            let entries = self.buckets.iter().flatten().flatten().count() as u64;
            let fill = share(entries, 2 * self.buckets.len() as u64);
            let table_mib = size_of_val(&self.buckets[..]) >> 20;
            record_all!(span, nodes = self.stored, table_mib, table_fill = %fill, table_hits = %share(self.hits, self.lookups));
        }
    }

    fn put(&mut self, entry: (State<P>, bool, u8)) {
        let place = self.bucket(&entry.0);
        let [costly, latest] = &mut self.buckets[place];
        *latest = if costly.as_ref().is_none_or(|old| old.2 <= entry.2) {
            costly.replace(entry)
        } else {
            Some(entry)
        };
    }

    fn insert(&mut self, entry: (State<P>, bool, u8), budget: &Budget) {
        self.put(entry);
        self.stored += 1;
        let bytes = 4 * size_of_val(&self.buckets[..]) as u64;
        if self.stored == self.buckets.len()
            && bytes <= budget.memory_limit().map_or(TABLE_BYTES, |limit| TABLE_BYTES.min(limit / 4))
        {
            let larger = vec![[None, None]; 4 * self.buckets.len()];
            std::mem::replace(&mut self.buckets, larger)
                .into_iter()
                .flatten()
                .flatten()
                .for_each(|entry| self.put(entry));
        }
    }
}

/// Each key with its place, from the least key up, with ties in the order given.
///
/// A sort of the positions themselves would be compiled anew for every ruleset, at great length.
fn ascending(keys: impl Iterator<Item = i64>) -> SmallVec<[(i64, usize); 32]> {
    let mut order: SmallVec<[(i64, usize); 32]> = keys.zip(0..).collect();
    order.sort_unstable();
    order
}

impl<P: Hash> State<P> {
    /// Puts the parts in their standard order, by insertion, since they are few or nearly in order.
    fn arrange(&mut self) {
        for next in 1..self.parts.len() {
            let digest = FxBuildHasher.hash_one(&self.parts[next]);
            let mut place = next;
            while place > 0 && FxBuildHasher.hash_one(&self.parts[place - 1]) > digest {
                self.parts.swap(place - 1, place);
                place -= 1;
            }
        }
    }
}

struct Search<'a, R: Ruleset> {
    solver: &'a Solver<R>,
    recent: &'a mut Recent<R::Position>,
    table: &'a mut Table<R::Position>,
    visited: u64,
    budget: &'a Budget,
}

impl<R: Ruleset> Search<'_, R> {
    /// Adds a position to a state. A component and its negative cancel.
    fn add(&mut self, state: &mut State<R::Position>, position: R::Position, side: Player) -> Attempt<()> {
        let (rules, mut result) = (&self.solver.rules, Ok(()));
        rules.components(position, |component| {
            if rules.is_small(&component) {
                let value = result.and_then(|()| {
                    self.solver.component_value(component, 0, Trail::START, self.recent, self.budget)
                });
                result = value
                    .and_then(|value| state.rest.try_add(value.signed(side, self.budget)?, self.budget))
                    .map(|sum| state.rest = sum);
                return;
            }
            let (part, side) = match rules.representative(component) {
                Representative::Equal(part) => (part, side),
                Representative::Negative(part) => (part, side.opponent()),
            };
            match state.parts.iter().position(|other| other.0 == part && other.1 != side) {
                Some(negative) => drop(state.parts.remove(negative)),
                None => state.parts.push((part, side)),
            }
        });
        state.arrange();
        result
    }

    /// Whether the mover wins, if that needs no search.
    fn known(&mut self, state: &State<R::Position>) -> Attempt<Option<bool>> {
        let bounds = state.parts.iter().try_fold((0, 0), |(low, high): (i64, i64), (part, side)| {
            let (least, most) = self.solver.rules.bounds(part)?;
            let (least, most) = side.orient(least, most);
            Some((low + side.signed(i64::from(least)), high + side.signed(i64::from(most))))
        });
        if let Some((low, high)) = bounds {
            let is_at_most = |n: i64| {
                if state.rest == Game::ZERO { Ok(0 <= n) } else { state.rest.try_leq(n.into(), self.budget) }
            };
            if is_at_most(-high)? {
                return Ok(Some(false));
            } else if !is_at_most(-low)? {
                return Ok(Some(true));
            }
        }
        Ok(self.table.get(state))
    }

    fn mover_wins(&mut self, state: State<R::Position>, trail: Trail<State<R::Position>>) -> Attempt<bool> {
        if let Some(wins) = self.known(&state)? {
            return Ok(wins);
        }
        self.budget.check()?;
        let before = self.visited;
        self.visited += 1;
        if self.visited.is_multiple_of(256) {
            self.budget.advance(256);
        }
        let wins = deep(|| self.has_winning_move(&state, trail.through(&state)?))?;
        self.table.insert((state, wins, (self.visited - before).ilog2() as u8), self.budget);
        Ok(wins)
    }

    fn has_winning_move(
        &mut self,
        state: &State<R::Position>,
        trail: Trail<State<R::Position>>,
    ) -> Attempt<bool> {
        let (rules, budget) = (&self.solver.rules, self.budget);
        let mut moves = SmallVec::<[(i32, usize, R::Position); 32]>::new();
        for (i, (part, side)) in
            state.parts.iter().enumerate().filter(|&(i, part)| i == 0 || state.parts[i - 1] != *part)
        {
            let before = rules.appeal(part);
            each_option(rules, part, *side, budget, |option| {
                moves.push((side.signed(before - rules.appeal(&option)), i, option));
            })?;
        }
        let mut turned = State {
            rest: state.rest.try_neg(budget)?,
            parts: state.parts.iter().map(|(part, side)| (part.clone(), side.opponent())).collect(),
        };
        // With no advice on the order, the options that are known already are looked for first.
        let is_ordered = moves.windows(2).any(|pair| pair[0].0 != pair[1].0);
        let mut waiting = Vec::new();
        let is_large = moves.len() > FEW_OPTIONS;
        for (_, place) in ascending(moves.iter().map(|&(loss, ..)| loss.into())) {
            let (_, i, option) = moves[place].clone();
            if is_large {
                budget.spend(LARGE_OPTION + turned.parts.len() as u64)?;
            }
            let mut next = turned.clone();
            let (_, side) = next.parts.remove(i);
            self.add(&mut next, option, side)?;
            match if is_ordered { Some(self.mover_wins(next.clone(), trail)?) } else { self.known(&next)? } {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => waiting.push(next),
            }
        }
        // First those with the fewest parts, and among them those whose rest is worst for the opponent.
        let promise = |next: &State<R::Position>| {
            let outcome = next.rest.outcome();
            4 * next.parts.len() as i64
                + 2 * i64::from(outcome.wins_first(Player::Left))
                + i64::from(outcome != Outcome::Right)
        };
        for (_, place) in ascending(waiting.iter().map(promise)) {
            let next = State { rest: waiting[place].rest, parts: std::mem::take(&mut waiting[place].parts) };
            if !self.mover_wins(next, trail)? {
                return Ok(true);
            }
        }
        turned.arrange();
        for rest in turned.rest.try_options(Player::Right, budget)? {
            if !self.mover_wins(State { rest, parts: turned.parts.clone() }, trail)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<R: Ruleset> Solver<R> {
    /// As [`super::winners`], for parts of this ruleset.
    ///
    /// The search takes turns with the computation of the value, which is quicker in rulesets that
    /// fall apart readily. Each keeps what it has learnt.
    pub(super) fn winners(
        &self,
        parts: &[Side<R::Position>],
        rest: Game,
        starters: &[Player],
        budget: &Budget,
    ) -> Attempt<[bool; 2]> {
        let (mut table, mut time) = (Table::new(), Duration::from_millis(1));
        let by_value = |budget: &Budget| {
            let sum = parts.iter().try_fold(rest, |sum, (part, side)| {
                sum.try_add(self.value_on_this_thread(part, budget)?.signed(*side, budget)?, budget)
            });
            sum.map(|sum| Player::BOTH.map(|starter| sum.outcome().wins_first(starter)))
        };
        let span =
            debug_span!("winner", nodes = Empty, table_mib = Empty, table_fill = Empty, table_hits = Empty)
                .entered();
        let result = loop {
            // The search might cancel a cycle against its negative, which would be wrong.
            let by_search = |stop| match stop {
                Interrupted::Cycle => Err(stop),
                _ => self.search_winners(parts, rest, starters, &mut table, &budget.share(6 * time)),
            };
            match by_value(&budget.share(time)).or_else(by_search) {
                Err(Interrupted::Timeout(_)) if let Err(stop) = budget.poll() => break Err(stop),
                Err(Interrupted::Timeout(_)) => time = (2 * time).min(Duration::from_secs(3600)),
                result => break result,
            }
        };
        table.report(&span);
        result
    }

    fn search_winners(
        &self,
        parts: &[Side<R::Position>],
        rest: Game,
        starters: &[Player],
        table: &mut Table<R::Position>,
        budget: &Budget,
    ) -> Attempt<[bool; 2]> {
        budget.begin("positions", None);
        self.with_recent(|recent| {
            let (mut search, mut wins) =
                (Search { solver: self, recent, table, visited: 0, budget }, [false; 2]);
            for &starter in starters {
                let mut state = State { rest: rest.signed(starter, budget)?, parts: SmallVec::new() };
                parts.iter().try_for_each(|(part, side)| {
                    search.add(&mut state, part.clone(), starter.pick(*side, side.opponent()))
                })?;
                wins[starter as usize] = search.mover_wins(state, Trail::START)?;
            }
            Ok(wins)
        })
    }

    /// Who wins `position`. That is often within reach when its value is not.
    pub fn outcome(&self, position: &R::Position, budget: &Budget) -> Result<Outcome, Interrupted> {
        let [left, right] =
            self.winners(&[(position.clone(), Player::Left)], Game::ZERO, &Player::BOTH, budget)?;
        Ok(Outcome::from_first_moves(left, right))
    }

    /// Whether `player` wins `position` moving first.
    pub fn wins_first(
        &self,
        position: &R::Position,
        player: Player,
        budget: &Budget,
    ) -> Result<bool, Interrupted> {
        Ok(self.winners(&[(position.clone(), Player::Left)], Game::ZERO, &[player], budget)?[player as usize])
    }

    /// Who wins the sum of `positions` and `rest`, by the search alone.
    pub fn search_outcome(
        &self,
        positions: &[R::Position],
        rest: Game,
        budget: &Budget,
    ) -> Result<Outcome, Interrupted> {
        let (parts, mut table): (Vec<_>, _) =
            (positions.iter().map(|part| (part.clone(), Player::Left)).collect(), Table::new());
        let [left, right] = self.search_winners(&parts, rest, &Player::BOTH, &mut table, budget)?;
        Ok(Outcome::from_first_moves(left, right))
    }
}

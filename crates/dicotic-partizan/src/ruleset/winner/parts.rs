//! A sum of large parts and of values, and how a position joins one.

use std::hash::{BuildHasher, Hash};

use dicotic_base::{Budget, Player, memory_in_use};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::table::memory_limit;
use super::{Shortcut, Spelling};
use crate::engine::Attempt;
use crate::ruleset::Trail;
use crate::ruleset::values::Recent;
use crate::{Game, Representative, Ruleset, Solver};

/// Memory is looked at after so many ticks of the search.
const TICKS_TO_A_SURVEY: u32 = 16;

/// Each part comes with the player that the mover is in it. In the values the mover is Left.
#[derive(PartialEq, Eq, Hash)]
pub(in crate::ruleset) struct Sum<P> {
    /// In the order of their hashes.
    pub(super) parts: SmallVec<[(P, Player); 2]>,
    /// In the order of their handles. None is 0.
    pub(super) values: SmallVec<[Game; 4]>,
}

impl<P> Default for Sum<P> {
    fn default() -> Self {
        Sum { parts: SmallVec::new(), values: SmallVec::new() }
    }
}

/// Twice as fast as the derived one, and every option begins with a copy.
impl<P: Clone> Clone for Sum<P> {
    #[inline(always)]
    fn clone(&self) -> Self {
        let mut copy = Sum::default();
        self.parts.iter().for_each(|part| copy.parts.push(part.clone()));
        self.values.iter().for_each(|&value| copy.values.push(value));
        copy
    }
}

impl<P: Hash> Sum<P> {
    /// Puts the parts in order, by insertion, since they are few or nearly in order.
    #[inline]
    pub(super) fn arrange(&mut self) {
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

/// What becomes of a component.
pub(super) enum Piece<P> {
    Value(Game),
    Part(P, Player),
}

/// One thread's means of taking positions apart.
pub(super) struct Splitter<'a, R: Ruleset> {
    pub solver: &'a Solver<R>,
    recent: Option<Recent<R::Position>>,
    /// Whether memory is so short that no new value may be stored.
    pub is_frugal: bool,
    ticks: u32,
    pub budget: &'a Budget,
}

impl<'a, R: Ruleset> Splitter<'a, R> {
    pub(super) fn new(solver: &'a Solver<R>, budget: &'a Budget) -> Self {
        Splitter { solver, recent: Some(solver.take_recent()), is_frugal: false, ticks: 0, budget }
    }

    #[inline(always)]
    pub(super) fn has(&self, shortcut: Shortcut) -> bool {
        self.solver.shortcuts.has(shortcut)
    }

    pub(super) fn tick(&mut self) {
        if self.ticks.is_multiple_of(TICKS_TO_A_SURVEY) {
            self.is_frugal = memory_in_use() > memory_limit(self.budget) / 5 * 4;
        }
        self.ticks += 1;
    }

    /// Visits the pieces of a position, as the mover sees them, who is `side` in it.
    #[inline(always)]
    pub(super) fn split(
        &mut self,
        position: R::Position,
        side: Player,
        mut visit: impl FnMut(&Self, Piece<R::Position>) -> Attempt<()>,
    ) -> Attempt<()> {
        if !self.has(Shortcut::Splitting) {
            return visit(self, Piece::Part(position, side));
        }
        let mut result = Ok(());
        self.solver.rules.components(position, |component| {
            result = result.and_then(|()| {
                let piece = self.piece(component, side)?;
                visit(self, piece)
            });
        });
        result
    }

    #[inline(always)]
    fn piece(&mut self, component: R::Position, side: Player) -> Attempt<Piece<R::Position>> {
        let Splitter { solver, budget, .. } = *self;
        let rules = &solver.rules;
        if self.has(Shortcut::Values)
            && rules.is_small(&component)
            && (!self.is_frugal || solver.knows(&component))
            && let Some(recent) = &mut self.recent
        {
            let value = solver.component_value(component, 0, Trail::START, recent, budget)?;
            return Ok(Piece::Value(if R::IS_IMPARTIAL { value } else { value.signed(side, budget)? }));
        }
        if !self.has(Shortcut::Symmetry) {
            return Ok(Piece::Part(component, side));
        }
        let (part, side) = match rules.representative(component) {
            Representative::Equal(part) => (part, side),
            Representative::Negative(part) => (part, side.opponent()),
        };
        let side = if self.is_own_negative(&part) { Player::Left } else { side };
        Ok(Piece::Part(part, side))
    }

    #[inline(always)]
    pub(super) fn is_own_negative(&self, part: &R::Position) -> bool {
        self.has(Shortcut::Symmetry) && (R::IS_IMPARTIAL || self.solver.rules.is_own_negative(part))
    }

    /// Adds a part to a sum, unless it cancels one that is there.
    #[inline(always)]
    pub(super) fn add_part(&self, sum: &mut Sum<R::Position>, part: R::Position, side: Player) {
        let cancels = |(other, other_side): &(R::Position, Player)| {
            *other == part
                && self.has(Shortcut::Symmetry)
                && (*other_side != side || self.is_own_negative(&part))
        };
        match sum.parts.iter().position(cancels) {
            Some(negative) => drop(sum.parts.remove(negative)),
            None => sum.parts.push((part, side)),
        }
    }

    /// A 1 comes before each part, and a 0 before the values.
    #[inline(always)]
    pub(super) fn spell(&self, sum: &Sum<R::Position>, spelling: &mut Spelling) -> bool {
        for (part, side) in &sum.parts {
            spelling.push(1, 1);
            if !self.solver.rules.spell(part, *side, spelling) {
                return false;
            }
        }
        spelling.push(0, 1);
        sum.values.iter().for_each(|value| spelling.push_positive(value.0));
        true
    }
}

impl<R: Ruleset> Drop for Splitter<'_, R> {
    fn drop(&mut self) {
        self.recent.take().into_iter().for_each(|recent| self.solver.return_recent(recent));
    }
}

//! Solvers that are kept from one question to the next.

use std::any::Any;

use dicotic_base::{Budget, Interrupted};

use super::{Ruleset, Shortcuts, Solver};
use crate::engine::Attempt;

trait Kept: Any + Send + Sync {
    fn forget(&self);
}

impl<R: Ruleset + Send + 'static> Kept for Solver<R> {
    fn forget(&self) {
        Solver::forget(self);
    }
}

/// A solver for each ruleset that has been met. Threads look them up without a lock, and two that race
/// to add one only waste a little room.
#[derive(Default)]
pub(crate) struct Solvers {
    kept: boxcar::Vec<Box<dyn Kept>>,
    pub(crate) shortcuts: Shortcuts,
}

impl Solvers {
    pub(crate) fn new(shortcuts: Shortcuts) -> Solvers {
        Solvers { kept: boxcar::Vec::new(), shortcuts }
    }

    pub(super) fn of<R: Ruleset + Clone + PartialEq + Send + 'static>(&self, rules: &R) -> &Solver<R> {
        self.find(rules).unwrap_or_else(|| {
            self.kept.push(Box::new(Solver::with_shortcuts(rules.clone(), self.shortcuts)));
            self.find(rules).expect("it has just been added")
        })
    }

    /// Passes an answer on. If memory ran out instead, what the solvers know is dropped.
    pub(crate) fn relieved<T>(&self, answer: Attempt<T>) -> Attempt<T> {
        if let Err(Interrupted::Memory(_)) = answer {
            self.forget();
        }
        answer
    }

    fn find<R: Ruleset + PartialEq + 'static>(&self, rules: &R) -> Option<&Solver<R>> {
        let mut solvers = self.kept.iter().filter_map(|(_, kept)| (&**kept as &dyn Any).downcast_ref());
        solvers.find(|solver: &&Solver<R>| solver.rules == *rules)
    }

    /// Call this between questions, and never within one.
    pub(super) fn make_room(&self, budget: &Budget) {
        if budget.is_memory_scarce() {
            self.forget();
        }
    }

    pub(super) fn forget(&self) {
        self.kept.iter().for_each(|(_, solver)| solver.forget());
    }
}

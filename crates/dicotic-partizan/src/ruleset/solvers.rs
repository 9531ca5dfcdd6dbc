//! Solvers that are kept from one question to the next.

use std::any::Any;

use dicotic_base::{Budget, Interrupted};

use super::{Ruleset, Solver};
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
pub(crate) struct Solvers(boxcar::Vec<Box<dyn Kept>>);

impl Solvers {
    /// Puts a question to the solver for `rules`. What the solvers know is dropped when memory is scarce.
    pub(super) fn ask<R: Ruleset + Clone + PartialEq + Send + 'static, T>(
        &self,
        rules: &R,
        question: impl FnOnce(&Solver<R>) -> Attempt<T>,
    ) -> Attempt<T> {
        let solver = self.find(rules).unwrap_or_else(|| {
            self.0.push(Box::new(Solver::new(rules.clone())));
            self.find(rules).expect("it has just been added")
        });
        question(solver).inspect_err(|reason| {
            if let Interrupted::Memory(_) = reason {
                self.forget();
            }
        })
    }

    fn find<R: Ruleset + PartialEq + 'static>(&self, rules: &R) -> Option<&Solver<R>> {
        let mut solvers = self.0.iter().filter_map(|(_, kept)| (&**kept as &dyn Any).downcast_ref());
        solvers.find(|solver: &&Solver<R>| solver.rules == *rules)
    }

    /// Call this between questions, and never within one.
    pub(super) fn make_room(&self, budget: &Budget) {
        if budget.is_memory_scarce() {
            self.forget();
        }
    }

    fn forget(&self) {
        self.0.iter().for_each(|(_, solver)| solver.forget());
    }
}

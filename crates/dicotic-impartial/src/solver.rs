//! The Sprague-Grundy theorem: a position's nimber is the mex of those of its options, and a sum's
//! is the nim sum of those of its parts.

use std::hash::Hash;

use dicotic_base::{Budget, Error, Result, deep};
use rustc_hash::FxHashMap;

use crate::Nimber;

/// A position of an impartial game: both players have the same moves, and play must end.
///
/// ```
/// use dicotic_base::Budget;
/// use dicotic_impartial::{Impartial, Solver};
///
/// /// Take a square number of beans.
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// struct Squares(u32);
///
/// impl Impartial for Squares {
///     fn options(&self) -> impl Iterator<Item = Squares> {
///         (1..=self.0.isqrt()).map(|root| Squares(self.0 - root * root))
///     }
/// }
///
/// let (mut solver, budget) = (Solver::new(), Budget::new());
/// assert_eq!(solver.value(&Squares(25), &budget)?.to_string(), "*3");
/// assert_eq!(solver.winning_moves(&Squares(25), &budget)?, [Squares(0)]);
/// # Ok::<(), dicotic_base::Error>(())
/// ```
pub trait Impartial: Clone + Eq + Hash {
    /// The positions that one move can reach.
    fn options(&self) -> impl Iterator<Item = Self>;

    /// Positions whose sum this is. They are not split again. The default is the position alone.
    fn parts(&self) -> impl Iterator<Item = Self> {
        std::iter::once(self.clone())
    }
}

/// A number for each position, found from the numbers of its options. `None` marks one in progress.
pub(crate) struct Memo<G>(FxHashMap<G, Option<u64>>);

impl<G: Impartial> Memo<G> {
    /// `rule` of the numbers that `of_option` gives.
    pub(crate) fn number(
        &mut self,
        position: &G,
        budget: &Budget,
        of_option: impl Fn(&mut Self, &G) -> Result<u64>,
        rule: impl FnOnce(Vec<u64>) -> u64,
    ) -> Result<u64> {
        budget.check()?;
        if let Some(known) = self.0.get(position) {
            return known.ok_or_else(|| {
                Error::domain("play can return to an earlier position, so the game need not end")
            });
        }
        if self.0.len() == self.0.capacity() {
            budget.reserve((2 * self.0.len() * size_of::<(G, Option<u64>)>()) as u64)?;
        }
        self.0.insert(position.clone(), None);
        let number =
            deep(|| position.options().map(|option| of_option(self, &option)).collect::<Result<_>>())
                .map(rule);
        match number {
            Ok(number) => self.0.insert(position.clone(), Some(number)),
            Err(_) => self.0.remove(position),
        };
        budget.advance(1);
        number
    }

    fn value(&mut self, position: &G, budget: &Budget) -> Result<u64> {
        let mex = |mut values: Vec<u64>| dicotic_base::mex(&mut values);
        position.parts().try_fold(0, |sum, part| {
            Ok(sum ^ self.number(&part, budget, |memo, option| memo.value(option, budget), mex)?)
        })
    }
}

/// Solves the positions of one game, at any depth, and remembers them.
///
/// Its methods fail if the budget runs out, or if play can repeat a position.
pub struct Solver<G> {
    values: Memo<G>,
    /// Remoteness and suspense, each in normal and in misère play.
    pub(crate) timings: [[Memo<G>; 2]; 2],
}

impl<G: Impartial> Default for Solver<G> {
    fn default() -> Solver<G> {
        Solver::new()
    }
}

impl<G: Impartial> Solver<G> {
    /// A solver that knows nothing yet.
    pub fn new() -> Solver<G> {
        let memo = || Memo(FxHashMap::default());
        Solver { values: memo(), timings: [[memo(), memo()], [memo(), memo()]] }
    }

    /// The Grundy value. It is 0 exactly when the previous player wins.
    pub fn value(&mut self, position: &G, budget: &Budget) -> Result<Nimber> {
        self.values.value(position, budget).map(Nimber::from)
    }

    /// The options of value 0, in the order in which the position gives them.
    pub fn winning_moves(&mut self, position: &G, budget: &Budget) -> Result<Vec<G>> {
        let winner = |option: G| {
            self.values.value(&option, budget).map(|value| (value == 0).then_some(option)).transpose()
        };
        position.options().filter_map(winner).collect()
    }
}

impl<G> std::fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

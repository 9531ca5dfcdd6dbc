//! Rulesets, and the searches for the values and the winners of their positions.
//!
//! A game is defined by a [`Rulebook`], which knows every legal move. The searches of normal play work on a
//! [`Ruleset`], which may cut corners. A rulebook gives one of those, or names a faster one.

mod about;
mod entry;
mod impartial;
mod in_play;
mod mixed;
mod pieces;
mod rulebook;
mod solvers;
mod trail;
mod values;
mod winner;

use std::hash::Hash;
use std::ops::RangeInclusive;

pub use about::{About, Family, Setup, Takes, Verb};
use dicotic_base::{Budget, Interrupted, Player};
pub use entry::Entry;
pub use in_play::InPlay;
pub use mixed::Part;
pub(crate) use mixed::contest;
pub use rulebook::{Options, Rulebook};
pub(crate) use solvers::Solvers;
pub(crate) use trail::Trail;
pub use values::Solver;
pub(crate) use values::Threads;
pub(crate) use winner::{Contest, Outline, Shortcuts};
pub use winner::{Shortcut, Spelling};

/// A game as a [`Solver`] searches it, **in normal play alone**: its options may leave out moves, and see only
/// components. To define a game, implement [`Rulebook`]; this is for the encodings that make one faster.
///
/// Every play must end. A search that meets a cycle fails with [`Interrupted::Cycle`].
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
///     fn options(&self, heap: &u32, player: Player, mut visit: impl FnMut(u32)) {
///         if let Some(rest) = heap.checked_sub(player.pick(1, 2)) {
///             visit(rest);
///         }
///     }
/// }
///
/// assert_eq!(Solver::new(Beans).value(&2, &Budget::new())?.to_string(), "{1|0}");
/// # Ok::<(), dicotic_base::Interrupted>(())
/// ```
pub trait Ruleset: Sync {
    /// A position, with no record of whose turn it is.
    type Position: Clone + Eq + Hash + Send + Sync;

    /// Whether both players always have the same options. Then values and winners are found by nimber couples.
    const IS_IMPARTIAL: bool = false;

    /// Whether the search for the winner should leave a lone position unsplit. It then relies on
    /// [`verdict`](Ruleset::verdict) and [`ranked_options`](Ruleset::ranked_options), and gives them any position.
    const STAYS_WHOLE: bool = false;

    /// Visits each position that `player` can move to from a component. Dominated ones may be left out.
    fn options(&self, position: &Self::Position, player: Player, visit: impl FnMut(Self::Position));

    /// Visits parts whose disjunctive sum equals `position`. Parts worth 0 may be left out.
    fn components(&self, position: Self::Position, mut visit: impl FnMut(Self::Position)) {
        visit(position);
    }

    /// Visits positions of which this one is the sum move for move, and so under any convention of play. Those
    /// in which nobody can move may be left out.
    fn summands(&self, position: Self::Position, mut visit: impl FnMut(Self::Position)) {
        visit(position);
    }

    /// The one component that stands for all those that are symmetric to this one.
    fn representative(&self, component: Self::Position) -> Representative<Self::Position> {
        Representative::Equal(component)
    }

    /// Whether a search for the winner should replace this component by its value.
    fn is_small(&self, _component: &Self::Position) -> bool {
        false
    }

    /// Two integers between which the value is proved to lie, both included.
    fn bounds(&self, _component: &Self::Position) -> Option<(i32, i32)> {
        None
    }

    /// A guess at how good a position is for Left, in which a move counts 4096, and an atomic weight 64.
    /// A search for the winner tries the mover's best options first.
    fn appeal(&self, _position: &Self::Position) -> i32 {
        0
    }

    /// How much of that appeal a player should give up to be rid of a large component, for the work that it takes.
    fn bulk(&self, _component: &Self::Position) -> i32 {
        4096
    }

    /// Whether a [`representative`](Ruleset::representative) is surely its own negative.
    fn is_own_negative(&self, _component: &Self::Position) -> bool {
        false
    }

    /// Writes a component as `mover` sees it, and says whether it could. That gives the search a far faster and
    /// smaller table. Components may share a spelling only if they are equal for their movers, and no spelling may
    /// begin with another.
    fn spell(&self, _component: &Self::Position, _mover: Player, _spelling: &mut Spelling) -> bool {
        false
    }

    /// The same position, split or not, in an encoding that is made for finding its winner alone.
    fn for_winner(&self, _position: &Self::Position) -> Option<Part> {
        None
    }

    /// A static test: whether `mover` wins, if that is proved for the sum with every game that is worth between
    /// these numbers of `spare` moves to the mover. They are cut off at 2^24.
    fn verdict(
        &self,
        _position: &Self::Position,
        _mover: Player,
        _spare: RangeInclusive<i32>,
    ) -> Option<bool> {
        None
    }

    /// The [`options`](Ruleset::options), each with a rank. The highest is tried first.
    fn ranked_options(
        &self,
        position: &Self::Position,
        player: Player,
        mut visit: impl FnMut(Self::Position, i32),
    ) {
        self.options(position, player, |option| {
            let rank = player.signed(self.appeal(&option));
            visit(option, rank);
        });
    }
}

/// Up to so many options are listed with no look at the budget. Small boards have no more.
pub(crate) const FEW_OPTIONS: usize = 40;
/// What each further option counts against the budget. Only a large board has so many, and there one may
/// take a kilobyte and a millisecond.
pub(crate) const LARGE_OPTION: u64 = 8;

/// Visits `player`'s options until the budget runs out.
#[inline(always)]
pub(crate) fn each_option<R: Ruleset>(
    rules: &R,
    position: &R::Position,
    player: Player,
    budget: &Budget,
    mut visit: impl FnMut(R::Position),
) -> Result<(), Interrupted> {
    let (mut count, mut result) = (0, Ok(()));
    rules.options(position, player, |option| {
        count += 1;
        if count > FEW_OPTIONS {
            result = result.and_then(|()| budget.spend(LARGE_OPTION));
            if result.is_err() {
                return;
            }
        }
        visit(option);
    });
    result
}

/// A position that stands for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Representative<P> {
    /// It has the same value.
    Equal(P),
    /// It has the negative value, as when a symmetry swaps the players.
    Negative(P),
}

impl<P> Representative<P> {
    #[inline]
    fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Representative<Q> {
        match self {
            Representative::Equal(position) => Representative::Equal(convert(position)),
            Representative::Negative(position) => Representative::Negative(convert(position)),
        }
    }
}

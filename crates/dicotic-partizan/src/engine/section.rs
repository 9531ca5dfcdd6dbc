//! Stops, kept as Conway's sections, and the comparisons that they decide at once.
//!
//! The left section L(G) is the cut just below the numbers that are ≥ G, and the right section R(G)
//! the cut just above those that are ≤ G. A number x has L(x) just below it and R(x) just above.
//! Any other game has L(G) = max R(G^L) and R(G) = min L(G^R).

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use dicotic_base::Player;
use dicotic_surreal::Dyadic;

use crate::Game;

/// The cut just below or just above a number, packed beside the number's handle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Section(u32);

impl Section {
    pub(super) fn new(number: Game, above: bool) -> Section {
        Section(number.0 << 1 | u32::from(above))
    }

    pub(super) fn bits(self) -> u32 {
        self.0
    }

    pub(crate) fn is_above(self) -> bool {
        self.0 & 1 == 1
    }

    /// The stop, as a game.
    pub(crate) fn stop(self) -> Game {
        Game(self.0 >> 1)
    }

    pub(crate) fn number(self) -> &'static Dyadic {
        &self.stop().leaf().expect("a stop is a number").number
    }

    pub(super) fn compare(self, other: Section) -> Ordering {
        self.number().cmp(other.number()).then(self.is_above().cmp(&other.is_above()))
    }
}

/// A section rounded into 32 bits. The rounding is monotone, so unequal ranks are ordered as their
/// sections are. An odd rank stands for one section alone, and an even one for a range of them.
pub(super) type Rank = i32;

const FRACTION_BITS: u32 = 16;

pub(super) fn rank(number: &Dyadic, above: bool) -> Rank {
    const FAR: Rank = Rank::MAX - 1;
    match number.to_fixed_point(FRACTION_BITS).filter(|point| point.unsigned_abs() < 1 << 28) {
        Some(point) if number.exponent() > FRACTION_BITS.into() => 4 * point as Rank + 2,
        Some(point) => 4 * point as Rank + if above { 1 } else { -1 },
        None if number.sign().is_gt() => FAR,
        None => -FAR,
    }
}

/// The ranks of a game's left and right sections.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(super) left: Rank,
    pub(super) right: Rank,
}

impl Bounds {
    /// Whether G ≤ H, if the sections tell.
    #[inline(always)]
    pub(super) fn leq(self, other: Bounds) -> Option<bool> {
        if self.left > other.left || self.right > other.right {
            Some(false)
        } else if self.left < other.right {
            Some(true)
        } else {
            None
        }
    }

    #[inline(always)]
    pub(super) fn of(self, player: Player) -> Rank {
        player.orient(self.left, self.right).0
    }
}

/// A game with its bounds. Lists of options hold these, so most comparisons touch no other node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounded {
    pub(crate) game: Game,
    pub(super) bounds: Bounds,
}

impl Bounded {
    /// Whether the stops allow the game to be its own negative.
    pub(crate) fn is_balanced(self) -> bool {
        self.bounds.left == -self.bounds.right
    }

    /// Sorts games with higher stops first, the same way in every run.
    pub(crate) fn stop_order(self) -> impl Ord {
        (-self.bounds.left, -self.bounds.right)
    }
}

impl PartialEq for Bounded {
    fn eq(&self, other: &Bounded) -> bool {
        self.game == other.game
    }
}

impl Eq for Bounded {}

impl Hash for Bounded {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.game.hash(state);
    }
}

//! The process-wide, append-only store of canonical forms. Each value is stored once, so equality
//! is identity of handles.
//!
//! A handle is an index shifted over two tag bits: 0 for a number, 1 for any other number-up-star,
//! and 2 for a branch, whose options are stored. Indices depend on scheduling, so nothing that a
//! user can see may depend on their order.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{LazyLock, OnceLock};

use dashmap::DashMap;
use dicotic_base::{Budget, Interrupted, Player};
use dicotic_impartial::Nimber;
use dicotic_surreal::Dyadic;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::section::{Bounded, Bounds, Section, rank};
use super::{Attempt, Options};
use crate::{Game, NumberUpStar};

/// Handles have 31 bits, so that two of them and an answer fit one word of the cache.
/// The unit tests fill a small store.
const CAPACITY: usize = if cfg!(test) { 1 << 14 } else { 1 << 29 };
/// Leaves cannot fail to be stored, so branches stop short of the end.
const HEADROOM: usize = CAPACITY / 32;
/// A nimber with more options than this never keeps them.
const FEW_STARS: u64 = 32;

struct Store {
    nodes: boxcar::Vec<Node>,
    leaves: DashMap<&'static NumberUpStar, Bounded, FxBuildHasher>,
    /// Keyed by Left's options, [`BAR`] and Right's options, each side in order of handle.
    branches: DashMap<&'static [Bounded], Bounded, FxBuildHasher>,
}

pub(crate) struct Node {
    /// Empty for a leaf.
    options: Sides,
    pub(super) bounds: Bounds,
    pub(super) sections: [Section; 2],
    /// The longest way down to a leaf.
    pub(crate) height: u32,
    /// A hash of the structure, the same in every run and on every processor.
    pub(crate) digest: u32,
    /// The handle of the negative, or 0 while that is unknown.
    negative: AtomicU32,
    leaf: Option<&'static Leaf>,
}

struct Leaf {
    value: NumberUpStar,
    options: OnceLock<Sides>,
}

/// Left's options, [`BAR`], and Right's options.
#[derive(Clone, Copy)]
struct Sides {
    all: &'static [Bounded],
    bar: u32,
}

const BAR: Bounded = Bounded { game: Game(3), bounds: Bounds { left: 0, right: 0 } };

impl Sides {
    #[inline(always)]
    fn of(self, player: Player) -> &'static [Bounded] {
        match player {
            Player::Left => &self.all[..self.bar as usize],
            Player::Right => &self.all[self.bar as usize + 1..],
        }
    }
}

static STORE: LazyLock<Store> = LazyLock::new(|| {
    let store = Store { nodes: boxcar::Vec::new(), leaves: DashMap::default(), branches: DashMap::default() };
    // The constants of `Game` rely on this order.
    for (number, ups, star) in [(0, 0, 0), (1, 0, 0), (0, 0, 1), (0, 1, 0), (0, -1, 0)] {
        store.leaf(NumberUpStar { number: Dyadic::from(number), ups: ups.into(), star: Nimber::from(star) });
    }
    store
});

impl Store {
    fn leaf(&self, value: NumberUpStar) -> Bounded {
        if let Some(known) = self.leaves.get(&value) {
            return *known;
        }
        let number = (!value.is_number()).then(|| self.leaf(value.number.clone().into()).game);
        // A section lies above the stop where Left would gain by play reaching it.
        let to_number = value.compare(&value.number.clone().into()).outcome();
        let above = [to_number.wins_first(Player::Left), !to_number.wins_first(Player::Right)];
        let bounds = Bounds { left: rank(&value.number, above[0]), right: rank(&value.number, above[1]) };
        let digest = dicotic_base::digest(&value) as u32;
        let leaf: &'static Leaf = Box::leak(Box::new(Leaf { value, options: OnceLock::new() }));
        *self.leaves.entry(&leaf.value).or_insert_with(|| {
            let handle = |index: usize| Game((index as u32) << 2 | u32::from(number.is_some()));
            let index = self.nodes.push_with(|index| Node {
                options: Sides { all: &[BAR], bar: 0 },
                bounds,
                sections: above.map(|above| Section::new(number.unwrap_or(handle(index)), above)),
                height: 0,
                digest,
                negative: AtomicU32::new(0),
                leaf: Some(leaf),
            });
            assert!(index < CAPACITY, "the value store is full");
            Bounded { game: handle(index), bounds }
        })
    }
}

/// The game that is this number-up-star.
pub(crate) fn leaf(value: NumberUpStar) -> Bounded {
    STORE.leaf(value)
}

pub(crate) fn stored_values() -> usize {
    STORE.nodes.count()
}

fn key(left: &[Bounded], right: &[Bounded]) -> SmallVec<[Bounded; 24]> {
    let mut key = SmallVec::<[Bounded; 24]>::from_slice(left);
    key.sort_unstable_by_key(|option| option.game.0);
    key.push(BAR);
    key.extend_from_slice(right);
    key[left.len() + 1..].sort_unstable_by_key(|option| option.game.0);
    key
}

/// The stored game with exactly these options, which are then known to be canonical.
pub(super) fn find_branch(left: &[Bounded], right: &[Bounded]) -> Option<Bounded> {
    STORE.branches.get(&key(left, right)[..]).map(|known| *known)
}

/// The game with these options, which must be those of a canonical form that is no leaf.
pub(super) fn branch(left: &[Bounded], right: &[Bounded]) -> Attempt<Bounded> {
    let key = key(left, right);
    if let Some(known) = STORE.branches.get(&key[..]) {
        return Ok(*known);
    }
    // Threads may pass this together, which the headroom allows for.
    if STORE.nodes.count() >= CAPACITY - HEADROOM {
        return Err(Interrupted::Full("the value store is full"));
    }
    let [(left_rank, left_section), (right_rank, right_section)] =
        [(Player::Left, left), (Player::Right, right)].map(|(player, options)| {
            best_section(player, options).expect("a game that is no number has options for both players")
        });
    let bounds = Bounds { left: left_rank, right: right_rank };
    let fold = |options: &[Bounded]| {
        options.iter().map(|option| option.game.node()).fold((0, 0u32), |(height, digest), node| {
            (height.max(node.height), digest.wrapping_add(node.digest))
        })
    };
    let ((left_height, left_digest), (right_height, right_digest)) = (fold(left), fold(right));
    let all: &'static [Bounded] = Box::leak(key[..].into());
    let entry = STORE.branches.entry(all).or_insert_with(|| {
        let index = STORE.nodes.push(Node {
            options: Sides { all, bar: left.len() as u32 },
            bounds,
            sections: [left_section, right_section],
            height: left_height.max(right_height) + 1,
            digest: dicotic_base::digest((left_digest, right_digest, 1)) as u32,
            negative: AtomicU32::new(0),
            leaf: None,
        });
        Bounded { game: Game((index as u32) << 2 | 2), bounds }
    });
    Ok(*entry)
}

/// The best section that `player` can reach by moving to one of `options`, with its rank.
pub(super) fn best_section(player: Player, options: &[Bounded]) -> Option<(i32, Section)> {
    let reply = player.opponent();
    let best = player.signed(options.iter().map(|option| player.signed(option.bounds.of(reply))).max()?);
    let mut tied = options
        .iter()
        .filter(|option| option.bounds.of(reply) == best)
        .map(|option| option.game.section(reply));
    let exact = best & 1 == 1;
    let section = if exact {
        tied.next()
    } else {
        tied.max_by(|&a, &b| {
            let (a, b) = player.orient(a, b);
            a.compare(b)
        })
    };
    Some((best, section?))
}

impl Game {
    #[inline(always)]
    pub(crate) fn node(self) -> &'static Node {
        &STORE.nodes[self.0 as usize >> 2]
    }

    #[inline(always)]
    pub(crate) fn is_leaf(self) -> bool {
        self.0 & 2 == 0
    }

    #[inline]
    pub(crate) fn leaf(self) -> Option<&'static NumberUpStar> {
        self.is_leaf().then(|| self.node().leaf).flatten().map(|leaf| &leaf.value)
    }

    #[inline(always)]
    pub(crate) fn bounded(self) -> Bounded {
        Bounded { game: self, bounds: self.node().bounds }
    }

    pub(crate) fn section(self, player: Player) -> Section {
        self.node().sections[player as usize]
    }

    /// A thread that reads a handle goes on to read its node, so the handle is released and acquired.
    pub(super) fn link_negatives(self, other: Game) {
        self.node().negative.store(other.0, Release);
        other.node().negative.store(self.0, Release);
    }

    /// The negative if it has been linked, and otherwise 0.
    #[inline(always)]
    pub(super) fn linked_negative(self) -> Game {
        Game(self.node().negative.load(Acquire))
    }

    /// `player`'s options, in no fixed order, unless this is a number plus a large nimber.
    #[inline(always)]
    pub(crate) fn stored_options(self, player: Player) -> Option<&'static [Bounded]> {
        let node = self.node();
        match node.leaf {
            None => Some(node.options.of(player)),
            Some(leaf) => leaf.options.get().copied().or_else(|| leaf.expand()).map(|sides| sides.of(player)),
        }
    }

    /// All of `player`'s options, in no fixed order.
    pub(crate) fn all_options(self, player: Player, budget: &Budget) -> Attempt<Options> {
        // A recursion down a long chain of ups may meet no other check.
        budget.check()?;
        if let Some(options) = self.stored_options(player) {
            return Ok(Options::from_slice(options));
        }
        let value = self.leaf().expect("a branch stores its options");
        let count = value.star.to_u64().filter(|&count| count < HEADROOM as u64);
        budget.reserve(
            count.ok_or(Interrupted::Full("the options of a nimber from *16777216 up cannot be listed"))?
                * 256,
        )?;
        value.options(player).map(|option| budget.check().map(|()| leaf(option))).collect()
    }
}

impl Leaf {
    #[cold]
    fn expand(&self) -> Option<Sides> {
        if self.value.leader().is_none() && self.value.star > Nimber::from(FEW_STARS) {
            return None;
        }
        let [left, right] =
            Player::BOTH.map(|player| self.value.options(player).map(leaf).collect::<Vec<_>>());
        let sides = || Sides { bar: left.len() as u32, all: [&left[..], &[BAR], &right].concat().leak() };
        Some(*self.options.get_or_init(sides))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_store_refuses_new_branches_and_keeps_all_else() {
        let budget = Budget::new();
        let numbers: Vec<Game> = (0..200).map(Game::from).collect();
        let switch = |a: usize, b: usize| Game::try_from_options([numbers[a]], [numbers[b]], &budget);
        let switches: Vec<_> = (0..200).flat_map(|a| (0..a).map(move |b| switch(a, b))).collect();
        let refused = switches.iter().skip_while(|switch| switch.is_ok());
        assert!(refused.clone().count() > 2 * HEADROOM);
        assert!(refused.clone().all(|switch| *switch == Err(Interrupted::Full("the value store is full"))));
        // Refusals take no room, so numbers can still be stored.
        assert_eq!(STORE.nodes.count(), CAPACITY - HEADROOM);
        assert_eq!((Game::from(1000) + Game::STAR).to_string(), "1000*");
        assert_eq!(switch(2, 1).map(|game| game.to_string()).as_deref(), Ok("{2|1}"));
    }
}

//! The canonical form of {left | right}: delete dominated options and bypass reversible ones until
//! none are left.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Bound;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;

use dicotic_base::{Budget, Player, deep};
use dicotic_impartial::{Nimber, mex};
use dicotic_surreal::Dyadic;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cache::Cache;
use super::large_leaves::telling_stars;
use super::order::leq_for;
use super::section::{Bounds, Rank, Section};
use super::store::{best_section, branch, find_branch};
use super::{Attempt, Bounded, leaf};
use crate::{Game, NumberUpStar};

/// One player's options.
pub(crate) type Options = SmallVec<[Bounded; 20]>;

static SIMPLEST: LazyLock<Cache<[AtomicU64; 2]>> = LazyLock::new(|| Cache::new(16));

/// The value of {left | right}. Both lists are used as scratch space.
pub(crate) fn canonical_form(left: &mut Options, right: &mut Options, budget: &Budget) -> Attempt<Bounded> {
    simplify(left, right, true, budget)
}

/// The value of {left | right}, where no option is dominated.
pub(super) fn canonical_form_of_undominated(
    left: &mut Options,
    right: &mut Options,
    budget: &Budget,
) -> Attempt<Bounded> {
    simplify(left, right, false, budget)
}

fn simplify(left: &mut Options, right: &mut Options, dominated: bool, budget: &Budget) -> Attempt<Bounded> {
    budget.check()?;
    let bounds = Bounds {
        left: left.iter().map(|option| option.bounds.right).max().unwrap_or(Rank::MIN),
        right: right.iter().map(|option| option.bounds.left).min().unwrap_or(Rank::MAX),
    };
    let tied_inexactly = bounds.left == bounds.right && bounds.left & 1 == 0;
    if (bounds.left < bounds.right || tied_inexactly)
        && let Some(number) = simplest_number(left, right, budget)
    {
        return Ok(number);
    }
    if let Some(nimber) = by_mex(left, right) {
        return Ok(nimber);
    }
    if dominated {
        delete_dominated(Player::Left, left, bounds.left, budget)?;
        delete_dominated(Player::Right, right, bounds.right, budget)?;
    }
    if let Some(known) = find_branch(left, right) {
        return Ok(known);
    }
    let options = left.iter().chain(right.iter()).copied().collect();
    let mut game = Unfinished {
        options,
        bar: left.len(),
        bounds,
        memo: FxHashMap::default(),
        stars: OnceCell::new(),
        budget,
    };
    game.bypass_reversible(Player::Left, left)?;
    game.bypass_reversible(Player::Right, right)?;
    as_leaf(left, right).map_or_else(|| branch(left, right), Ok)
}

/// The simplicity rule: if some number lies between the options, the game is the simplest such.
fn simplest_number(left: &[Bounded], right: &[Bounded], budget: &Budget) -> Option<Bounded> {
    let low = best_section(Player::Left, left).map(|(_, section)| section);
    let high = best_section(Player::Right, right).map(|(_, section)| section);
    let bits = |section: Option<Section>| u64::from(section.map_or(u32::MAX, Section::bits));
    let key = bits(low) << 32 | bits(high);
    if key != 0
        && let Some(handle) = SIMPLEST.get(key)
    {
        return Some(Game(handle).bounded());
    }
    let end = |section: Option<Section>, excludes_if_above: bool| match section {
        None => Bound::Unbounded,
        Some(section) if section.is_above() == excludes_if_above => Bound::Excluded(section.number()),
        Some(section) => Bound::Included(section.number()),
    };
    let number = leaf(Dyadic::simplest_in(end(low, true), end(high, false))?.into());
    SIMPLEST.insert(key, number.game.0, budget);
    Some(number)
}

/// The mex rule: if every option is x plus a nimber, and both players first miss *n, the game is x + *n.
#[inline]
fn by_mex(left: &[Bounded], right: &[Bounded]) -> Option<Bounded> {
    if left.len() < 3 || !left.iter().chain(right).all(|option| option.game.is_leaf()) {
        return None;
    }
    let first = left[0].game.leaf()?;
    let least_missing = |options: &[Bounded]| {
        let star = |option: &Bounded| {
            option
                .game
                .leaf()
                .filter(|leaf| leaf.leader().is_none() && leaf.number == first.number)
                .map(|leaf| leaf.star.clone())
        };
        options.iter().map(star).collect::<Option<SmallVec<[_; 20]>>>().map(mex)
    };
    let star = least_missing(left)?;
    (least_missing(right)? == star).then(|| leaf(first.with(0, star)))
}

/// Keeps the options that no other is at least as good as. `stop` is the rank of the game's section.
#[inline(always)]
fn delete_dominated(player: Player, options: &mut Options, stop: Rank, budget: &Budget) -> Attempt<()> {
    if options.len() == 1 {
        return Ok(());
    }
    // An option that is worse with the move than the best is without it is dominated by the best.
    let (mine, theirs) = (player, player.opponent());
    let hopeless = |option: &Bounded| {
        player.signed(option.bounds.of(mine)) < player.signed(stop) && option.bounds.of(theirs) != stop
    };
    options.retain(|option| !hopeless(option));
    // Higher stops come first, so an option is seldom beaten by a later one.
    options.sort_unstable_by_key(|option| {
        -player.signed(i64::from(option.bounds.left) + i64::from(option.bounds.right))
    });
    let options_slice = &mut options[..];
    let mut kept = 0;
    'candidates: for next in 0..options_slice.len() {
        let candidate = options_slice[next];
        if kept > 64 {
            budget.poll()?;
        }
        for &rival in &options_slice[..kept] {
            if leq_for(player, candidate, rival, budget)? {
                continue 'candidates;
            }
        }
        let mut survivors = 0;
        for i in 0..kept {
            if !leq_for(player, options_slice[i], candidate, budget)? {
                options_slice[survivors] = options_slice[i];
                survivors += 1;
            }
        }
        options_slice[survivors] = candidate;
        kept = survivors + 1;
    }
    options.truncate(kept);
    Ok(())
}

/// Those of `games` that no other exceeds, each once.
pub(crate) fn maximal(mut games: Options, budget: &Budget) -> Attempt<Options> {
    delete_dominated(Player::Left, &mut games, -Rank::MAX, budget).map(|()| games)
}

/// Deletes the dominated options, given that none before `bar` dominates another, nor any after it.
#[inline(always)]
pub(super) fn merge_antichains(
    player: Player,
    options: &mut Options,
    mut bar: usize,
    budget: &Budget,
) -> Attempt<()> {
    let mut next = bar;
    'candidates: while let Some(&candidate) = options.get(next) {
        for i in (0..bar).rev() {
            if leq_for(player, candidate, options[i], budget)? {
                options.swap_remove(next);
                continue 'candidates;
            }
            if leq_for(player, options[i], candidate, budget)? {
                options.remove(i);
                (bar, next) = (bar - 1, next - 1);
            }
        }
        next += 1;
    }
    Ok(())
}

/// A game G that is not a number and not yet in the store, but that stored games can be compared with.
struct Unfinished<'a> {
    options: Options,
    bar: usize,
    bounds: Bounds,
    memo: FxHashMap<(Game, Player), bool>,
    stars: OnceCell<Vec<Nimber>>,
    budget: &'a Budget,
}

impl Unfinished<'_> {
    /// An option reverses through a reply that is no better for `player` than G was. It gives way
    /// to that reply's options.
    fn bypass_reversible(&mut self, player: Player, options: &mut Options) -> Attempt<()> {
        let mut unchecked = std::mem::take(options);
        let mut grew = false;
        let mut seen = FxHashMap::default();
        while let Some(option) = unchecked.pop() {
            match self.reversing_reply(player, option)? {
                None => options.push(option),
                // Another option is at least this number, and so dominates the number's options.
                Some(reply) if reply.is_number() => {}
                Some(reply) => {
                    let replacements = reply.all_options(player, self.budget)?;
                    unchecked.extend(
                        replacements.into_iter().filter(|option| seen.insert(option.game, ()).is_none()),
                    );
                    grew = true;
                }
            }
        }
        if grew { delete_dominated(player, options, self.bounds.of(player), self.budget) } else { Ok(()) }
    }

    #[inline(always)]
    fn options_of(&self, h: Game, player: Player) -> Cow<'static, [Bounded]> {
        h.options_against(player, || self.stars.get_or_init(|| telling_stars(&self.options)))
    }

    fn reversing_reply(&mut self, player: Player, option: Bounded) -> Attempt<Option<Game>> {
        // A number that reverses is also dominated, so it shows no replies here.
        for &reply in self.options_of(option.game, player.opponent()).iter() {
            if self.is_at_least(player, reply)? {
                return Ok(Some(reply.game));
            }
        }
        Ok(None)
    }

    /// Whether `player` likes G at least as well as H.
    #[inline(always)]
    fn is_at_least(&mut self, player: Player, h: Bounded) -> Attempt<bool> {
        let (worse, better) = player.orient(h.bounds, self.bounds);
        worse.leq(better).map_or_else(|| self.is_at_least_by_options(player, h), Ok)
    }

    fn is_at_least_by_options(&mut self, player: Player, h: Bounded) -> Attempt<bool> {
        if let Some(&answer) = self.memo.get(&(h.game, player)) {
            return Ok(answer);
        }
        self.budget.check()?;
        let answer = deep(|| {
            let (left, right) = self.options.split_at(self.bar);
            for &threat in player.orient(right, left).0 {
                if leq_for(player, threat, h, self.budget)? {
                    return Ok(false);
                }
            }
            for &option in self.options_of(h.game, player).iter() {
                if self.is_at_least(player.opponent(), option)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        self.memo.insert((h.game, player), answer);
        Ok(answer)
    }
}

fn as_leaf(left: &[Bounded], right: &[Bounded]) -> Option<Bounded> {
    if !left.iter().chain(right).all(|option| option.game.is_leaf()) {
        return None;
    }
    let leaves = |options: &[Bounded]| {
        options.iter().filter_map(|option| option.game.leaf()).collect::<SmallVec<[_; 8]>>()
    };
    NumberUpStar::recognise(&leaves(left), &leaves(right)).map(leaf)
}

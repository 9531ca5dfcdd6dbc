//! The order of games: G ≤ H unless some G^L ≥ H or some H^R ≤ G.

use std::borrow::Cow;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;

use dicotic_base::{Budget, Player, deep};
use dicotic_impartial::Nimber;

use super::cache::Cache;
use super::large_leaves::telling_stars;
use super::{Attempt, Bounded, leaf};
use crate::Game;

static COMPARISONS: LazyLock<Cache<AtomicU64>> = LazyLock::new(|| Cache::new(26));

/// Whether G ≤ H.
#[inline(always)]
pub(crate) fn leq(g: Bounded, h: Bounded, budget: &Budget) -> Attempt<bool> {
    match g.bounds.leq(h.bounds) {
        Some(answer) => Ok(answer),
        None if g == h => Ok(true),
        None => leq_close(g, h, budget),
    }
}

/// Whether `player` likes H at least as well as G.
#[inline(always)]
pub(super) fn leq_for(player: Player, g: Bounded, h: Bounded, budget: &Budget) -> Attempt<bool> {
    let (g, h) = player.orient(g, h);
    leq(g, h, budget)
}

#[inline]
fn leq_close(g: Bounded, h: Bounded, budget: &Budget) -> Attempt<bool> {
    let key = u64::from(g.game.0) << 31 | u64::from(h.game.0);
    match COMPARISONS.get(key) {
        Some(answer) => Ok(answer),
        None => leq_by_options(g, h, key, budget),
    }
}

#[inline(never)]
fn leq_by_options(g: Bounded, h: Bounded, key: u64, budget: &Budget) -> Attempt<bool> {
    budget.check()?;
    let answer = match (g.game.leaf(), h.game.leaf()) {
        (Some(g), Some(h)) => !g.compare(h).outcome().wins_first(Player::Left),
        _ => deep(|| {
            for &option in g.game.options_against(Player::Left, || telling_stars(&[h])).iter() {
                if leq(h, option, budget)? {
                    return Ok(false);
                }
            }
            for &option in h.game.options_against(Player::Right, || telling_stars(&[g])).iter() {
                if leq(option, g, budget)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?,
    };
    COMPARISONS.insert(key, answer, budget);
    Ok(answer)
}

impl Game {
    /// Those of `player`'s options that can matter in a comparison with a game that is no number,
    /// and that can tell only these `stars` apart.
    #[inline(always)]
    pub(super) fn options_against<S: AsRef<[Nimber]>>(
        self,
        player: Player,
        stars: impl FnOnce() -> S,
    ) -> Cow<'static, [Bounded]> {
        if self.is_number() {
            // Number avoidance: a win that moves in the number can also move in the other game.
            return Cow::Borrowed(&[]);
        }
        self.stored_options(player)
            .map_or_else(|| Cow::Owned(self.with_smaller_stars(stars().as_ref())), Cow::Borrowed)
    }

    #[cold]
    fn with_smaller_stars(self, stars: &[Nimber]) -> Vec<Bounded> {
        let value = self.leaf().expect("a branch stores its options");
        stars
            .iter()
            .filter(|&star| *star < value.star)
            .map(|star| leaf(value.with(0, star.clone())))
            .collect()
    }
}

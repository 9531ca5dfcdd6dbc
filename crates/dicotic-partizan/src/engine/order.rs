//! The order of games: G ≤ H unless some G^L ≥ H or some H^R ≤ G.

use std::borrow::Cow;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;

use dicotic_base::{Budget, Player, deep};

use super::cache::Cache;
use super::{Attempt, Bounded};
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
            for &option in g.game.options_against(Player::Left, &[h]).iter() {
                if leq(h, option, budget)? {
                    return Ok(false);
                }
            }
            for &option in h.game.options_against(Player::Right, &[g]).iter() {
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
    /// and whose other subpositions are those of `rivals`.
    #[inline(always)]
    pub(super) fn options_against(self, player: Player, rivals: &[Bounded]) -> Cow<'static, [Bounded]> {
        if self.is_number() {
            // Number avoidance: a win that moves in the number can also move in the other game.
            return Cow::Borrowed(&[]);
        }
        self.stored_options(player).map_or_else(|| Cow::Owned(self.telling_stars(rivals)), Cow::Borrowed)
    }
}

//! Comparing with `*1000000`, and adding it or `^1000000` to a hot game, without a million steps.

use dicotic_base::{Budget, Player};
use dicotic_impartial::{Nimber, mex};
use rustc_hash::FxHashSet;

use super::order::leq_for;
use super::{Attempt, Bounded, Options, leaf, sum};
use crate::Game;

/// The nimbers, smallest first, that `games` can tell apart. All stars that are remote for a game
/// compare with it alike, so the least of them speaks for the rest.
#[cold]
pub(super) fn telling_stars(games: &[Bounded]) -> Vec<Nimber> {
    let (mut stars, remote) = near_and_remote_stars(games);
    stars.insert(stars.partition_point(|star| *star < remote), remote);
    stars
}

/// The nimbers that occur in the leaves of `games`, with or without a further star, and the least other one.
fn near_and_remote_stars(games: &[Bounded]) -> (Vec<Nimber>, Nimber) {
    let mut stars = vec![Nimber::ZERO, Nimber::STAR];
    let mut seen = FxHashSet::default();
    let mut unseen: Vec<Game> = games.iter().map(|game| game.game).collect();
    while let Some(game) = unseen.pop() {
        if let Some(leaf) = game.leaf() {
            stars.extend([leaf.star.clone(), &leaf.star + &Nimber::STAR]);
        } else if seen.insert(game) {
            let options = Player::BOTH.into_iter().filter_map(|player| game.stored_options(player));
            unseen.extend(options.flatten().map(|option| option.game));
        }
    }
    stars.sort();
    stars.dedup();
    let remote = mex(stars.iter().cloned());
    (stars, remote)
}

/// K = {G^L + H | G^R + H}, if that can be shown to equal G + H without counting down H's ups.
///
/// By the gift horse principle it does if no move in H leads to a game as good as K for the mover.
#[cold]
pub(super) fn translate_by_ups(g: Game, h: Game, budget: &Budget) -> Attempt<Option<Bounded>> {
    let translate = g.map_options(budget, |_, option| sum(option, h, budget))?.bounded();
    for player in Player::BOTH {
        for option in h.options(player) {
            let mut refuted = false;
            if option.is_number() {
                refuted = !leq_for(player, translate, sum(g, option, budget)?.bounded(), budget)?;
            } else if let Some(urgent) = UrgentMove::find(g, player, budget)? {
                refuted = urgent.dominates(option.try_sub(h, budget)?, budget)?;
            }
            for reply in g.options(player.opponent()) {
                refuted =
                    refuted || leq_for(player, sum(reply, option, budget)?.bounded(), translate, budget)?;
            }
            if !refuted {
                return Ok(None);
            }
        }
    }
    Ok(Some(translate))
}

/// The options of H = x + *n, less those that a move in G dominates in G + H.
///
/// Each move in H gains a nimber. If a remote one is dominated, all are, and few moves are left.
#[cold]
pub(super) fn worthwhile_moves(h: Game, g: Game, player: Player, budget: &Budget) -> Attempt<Options> {
    let value = h.leaf().expect("a branch stores its options");
    let Some(urgent) = UrgentMove::find(g, player, budget)? else { return h.all_options(player, budget) };
    let (near, remote) = near_and_remote_stars(&urgent.leads);
    if !urgent.dominates(remote.into(), budget)? {
        return h.all_options(player, budget);
    }
    let mut options = Options::new();
    for gain in near {
        let star = &value.star + &gain;
        if star < value.star && !urgent.dominates(gain.into(), budget)? {
            options.push(leaf(value.with(0, star)));
        }
    }
    Ok(options)
}

/// An option A of G, say Left's, whose stops show that for any infinitesimal ε neither A nor any
/// A^R is at most G + ε. Then A ≥ G + ε unless some G^L + ε ≥ A.
struct UrgentMove {
    player: Player,
    /// A − G^L, for each G^L.
    leads: Options,
}

impl UrgentMove {
    fn find(g: Game, player: Player, budget: &Budget) -> Attempt<Option<UrgentMove>> {
        let opponent = player.opponent();
        let improves =
            |game: Game, starter| player.signed(game.stop(starter)) > player.signed(g.stop(starter));
        let is_urgent = |&option: &Game| {
            let holds = |reply: Game| improves(reply, player) || improves(reply, opponent);
            improves(option, opponent) && (option.is_leaf() || option.options(opponent).all(holds))
        };
        let Some(best) =
            g.options(player).filter(is_urgent).max_by_key(|option| player.signed(option.stop(opponent)))
        else {
            return Ok(None);
        };
        let leads = g.options(player).map(|option| Ok(best.try_sub(option, budget)?.bounded()));
        Ok(Some(UrgentMove { player, leads: leads.collect::<Attempt<_>>()? }))
    }

    /// Whether the move is at least as good as one elsewhere that changes the value by the infinitesimal `gain`.
    fn dominates(&self, gain: Game, budget: &Budget) -> Attempt<bool> {
        self.leads
            .iter()
            .try_fold(true, |all, &lead| Ok(all && !leq_for(self.player, lead, gain.bounded(), budget)?))
    }
}

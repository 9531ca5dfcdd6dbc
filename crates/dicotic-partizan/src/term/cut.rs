//! Braces with options such as 1/3, which are numbers but not short games.

use std::ops::Bound;

use dicotic_base::{Budget, Player, Result};
use dicotic_surreal::{Dyadic, Rational};

use super::Term;

impl Term {
    /// The number that braces equal, if by the simplicity rule they equal one, where Left's and
    /// Right's options are some `fractions` and some `games`.
    pub(crate) fn cut(
        fractions: [Vec<Rational>; 2],
        games: [Vec<Term>; 2],
        budget: &Budget,
    ) -> Result<Option<Dyadic>> {
        // For each player, the furthest number that an option reaches, and whether it rules that number out.
        let limit = |player: Player| -> Result<Bound<Rational>> {
            let signed = |x: &Rational| if player == Player::Left { x.clone() } else { -x };
            let mut limits: Vec<_> = fractions[player as usize].iter().map(|x| (signed(x), true)).collect();
            for game in &games[player as usize] {
                let section = game.value(budget)?.section(player.opponent());
                limits
                    .push((signed(&section.number().into()), section.is_above() == (player == Player::Left)));
            }
            Ok(match limits.into_iter().max() {
                Some((x, true)) => Bound::Excluded(signed(&x)),
                Some((x, false)) => Bound::Included(signed(&x)),
                None => Bound::Unbounded,
            })
        };
        Ok(Rational::simplest_in(limit(Player::Left)?.as_ref(), limit(Player::Right)?.as_ref()))
    }
}

//! How a sum of games is won: the winning first moves, or an answer to every first move.

use dicotic_base::{Budget, Error, Outcome, Player, Result};
use serde::Serialize;

use crate::{Game, Term};

/// The most moves that one player may have in a game that is explained.
const MAX_MOVES: usize = 2_000;

/// The first moves of best play in a sum.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Strategy {
    /// The summands, each in canonical form.
    pub summands: Vec<Game>,
    /// Who wins.
    pub outcome: Outcome,
    /// If a player wins by starting, every winning move. If not, every move, with a winning reply.
    pub openings: Vec<Opening>,
}

/// A first move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// The move.
    pub first: Move,
    /// The opponent's winning reply, unless the move wins.
    pub reply: Option<Move>,
}

/// A move in one summand.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// Who moves.
    pub player: Player,
    /// The summand's place, from 0.
    pub summand: usize,
    /// The summand before the move.
    pub from: Game,
    /// The summand after it.
    pub to: Game,
    /// The value of the whole sum after it.
    pub leaves: Game,
}

impl Move {
    fn wins(&self) -> bool {
        !self.leaves.outcome().wins_first(self.player.opponent())
    }
}

impl Strategy {
    pub(super) fn of(term: &Term, budget: &Budget) -> Result<Strategy> {
        let (summands, total) = (term.summand_values(budget)?, term.value(budget)?);
        let mut openings = Vec::new();
        for player in Player::BOTH {
            let wins = total.outcome().wins_first(player);
            for first in
                moves(&summands, total, player, budget)?.into_iter().filter(|first| first.wins() == wins)
            {
                let mut after = summands.clone();
                after[first.summand] = first.to;
                let replies =
                    if wins { Vec::new() } else { moves(&after, first.leaves, player.opponent(), budget)? };
                // A reply that leaves 0 is the easiest to believe.
                let reply =
                    replies.into_iter().filter(Move::wins).min_by_key(|reply| reply.leaves != Game::ZERO);
                openings.push(Opening { first, reply });
            }
        }
        Ok(Strategy { summands, outcome: total.outcome(), openings })
    }
}

fn moves(summands: &[Game], total: Game, player: Player, budget: &Budget) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for (summand, &from) in summands.iter().enumerate() {
        let others = total.try_sub(from, budget)?;
        for to in from.options(player) {
            if moves.len() == MAX_MOVES {
                return Err(Error::limit(format!(
                    "{player} has more than {MAX_MOVES} moves, which is too many to explain"
                )));
            }
            budget.check()?;
            moves.push(Move { player, summand, from, to, leaves: others.try_add(to, budget)? });
        }
    }
    Ok(moves)
}

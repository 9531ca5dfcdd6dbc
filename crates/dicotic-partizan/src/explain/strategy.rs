//! How a sum of games is won: the winning first moves, or an answer to every first move.

use dicotic_base::{Budget, Error, Outcome, Player, Result};
use dicotic_notation::working::{Formula, Step, ToFormula, Working};
use serde::Serialize;

use super::subject::{Subject, Summand, sum_of};
use crate::term::Addend;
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
    #[serde(skip)]
    pub(super) working: Working,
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

/// A move with its values, and as it is written.
pub(super) struct Play {
    pub values: Move,
    name: Option<String>,
    from: Summand,
    to: Summand,
}

impl Play {
    fn wins(&self) -> bool {
        !self.values.leaves.outcome().wins_first(self.values.player.opponent())
    }

    fn made_in(&self, summands: &[Summand]) -> Vec<Summand> {
        let mut after = summands.to_vec();
        after[self.values.summand] = self.to.clone();
        after
    }

    /// The words for the move, with two places, and what goes in them.
    pub(super) fn told(&self, summands: &[Summand]) -> (String, [Formula; 2]) {
        let place = match summands {
            [_] => String::new(),
            _ => format!(" in summand {}", self.values.summand + 1),
        };
        match &self.name {
            Some(name) => (
                format!("#{place} (to a position worth #)"),
                [Formula::words(self.from.addend.term.move_in_words(name)), self.values.to.to_formula()],
            ),
            None => (format!("# to #{place}"), [self.from.to_formula(), self.to.to_formula()]),
        }
    }

    /// That the sum after the move has its value.
    pub(super) fn result(&self, summands: &[Summand]) -> Formula {
        Formula::equal(&sum_of(&self.made_in(summands)), &self.values.leaves)
    }

    /// That what a winning move leaves is 0, or in the mover's favour.
    fn verdict(&self, summands: &[Summand]) -> Formula {
        let leaves = self.values.leaves;
        let is_plain = summands.len() == 1 && self.to.addend.term.is_plainly_canonical();
        let left = if is_plain { leaves.to_formula() } else { self.result(summands) };
        match leaves {
            Game::ZERO if is_plain => Formula::new("#", &[&leaves]),
            Game::ZERO => left,
            _ => Formula::related(&left, leaves.outcome().into(), &0),
        }
    }

    /// That the move is legal, where the language can say so.
    fn legality(&self) -> Option<Formula> {
        let is_canonical = self.name.is_none() && self.from.addend.term.is_plainly_canonical();
        is_canonical.then(|| super::is_option(&self.to, self.values.player, &self.from))
    }
}

/// All of `player`'s moves in a sum whose value is `total`.
pub(super) fn plays(summands: &[Summand], total: Game, player: Player, budget: &Budget) -> Result<Vec<Play>> {
    let mut plays = Vec::new();
    for (place, summand) in summands.iter().enumerate() {
        let from = summand.addend.value(budget)?;
        let others = total.try_sub(from, budget)?;
        let Some(moves) = summand.addend.moves(player, MAX_MOVES - plays.len(), budget)? else {
            return Err(Error::limit(format!(
                "{player} has more than {MAX_MOVES} moves, which is too many to explain"
            )));
        };
        for reached in moves {
            budget.check()?;
            let to = reached.addend.value(budget)?;
            let values = Move { player, summand: place, from, to, leaves: others.try_add(to, budget)? };
            plays.push(Play { values, name: reached.name, from: summand.clone(), to: reached.addend.into() });
        }
    }
    Ok(plays)
}

/// If `player` wins by starting, every winning move. If not, every move, with a winning reply.
fn openings(
    summands: &[Summand],
    total: Game,
    player: Player,
    budget: &Budget,
) -> Result<Vec<(Play, Option<Play>)>> {
    let wins = total.outcome().wins_first(player);
    let mut openings = Vec::new();
    for first in plays(summands, total, player, budget)?.into_iter().filter(|first| first.wins() == wins) {
        let replies = match wins {
            true => Vec::new(),
            false => plays(&first.made_in(summands), first.values.leaves, player.opponent(), budget)?,
        };
        // A reply that leaves 0 is the easiest to believe.
        let reply =
            replies.into_iter().filter(Play::wins).min_by_key(|reply| reply.values.leaves != Game::ZERO);
        openings.push((first, reply));
    }
    Ok(openings)
}

impl Strategy {
    /// In the canonical forms of the summands of `term`.
    pub(super) fn of(term: &Term, working: Working, budget: &Budget) -> Result<Strategy> {
        let summands = term.summand_values(budget)?;
        let total = term.value(budget)?;
        let canonical: Vec<Summand> =
            summands.iter().map(|&game| Addend { sign: Player::Left, term: game.into() }.into()).collect();
        let mut all = Vec::new();
        for player in Player::BOTH {
            for (first, reply) in openings(&canonical, total, player, budget)? {
                all.push(Opening { first: first.values, reply: reply.map(|reply| reply.values) });
            }
        }
        Ok(Strategy { summands, outcome: total.outcome(), openings: all, working })
    }
}

fn opening(summands: &[Summand], first: &Play, reply: Option<&Play>) -> Step {
    let (words, [from, to]) = first.told(summands);
    let after = first.made_in(summands);
    let (last, before) = reply.map_or((first, summands), |reply| (reply, &after));
    let verdict = last.verdict(before);
    let is_bare_zero =
        last.values.leaves == Game::ZERO && before.len() == 1 && last.to.addend.term.is_plainly_canonical();
    let leaving = if is_bare_zero { "leaving #." } else { "leaving !." };
    let step = match reply {
        None => Step::new("winning move", &format!("{words}, {leaving}"), &[&from, &to, &verdict]),
        Some(reply) => {
            let (answer, [reply_from, reply_to]) = reply.told(summands);
            let sentence = format!("{words} is answered by {answer}, {leaving}");
            Step::new("winning reply", &sentence, &[&from, &to, &reply_from, &reply_to, &verdict])
        }
    };
    step.resting_on([Some(first), reply].into_iter().flatten().filter_map(Play::legality))
}

impl Subject {
    /// A step for each player, on what comes of moving first in the game as it is written.
    pub(super) fn play(&self, steps: &mut Vec<Step>, budget: &Budget) -> Result<()> {
        let total = self.term.value(budget)?;
        let summands = self.playable(steps, budget)?;
        for player in Player::BOTH {
            let openings = openings(&summands, total, player, budget)?;
            let wins = total.outcome().wins_first(player);
            let lead = match (wins, openings.len()) {
                (true, 1) => format!("Moving first, {player} has one winning move:"),
                (true, _) => format!("Moving first, {player} wins by any of these moves:"),
                (false, 0) => format!("Moving first, {player} has no move, and loses."),
                (false, _) => format!(
                    "Moving first, {player} loses, since {} has a winning reply to each move:",
                    player.opponent()
                ),
            };
            let sign = if wins { player.pick("# |> 0", "# <| 0") } else { player.pick("# <= 0", "# >= 0") };
            let details = openings.iter().map(|(first, reply)| opening(&summands, first, reply.as_ref()));
            steps.push(
                Step::new("outcome", &lead, &[])
                    .resting_on([Formula::new(sign, &[&self.formula])])
                    .in_detail(details),
            );
        }
        Ok(())
    }
}

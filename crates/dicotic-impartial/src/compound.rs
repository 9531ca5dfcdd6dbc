//! Ways to play several games at once, other than their sum (Conway, *On Numbers and Games*, chapter 14).

use dicotic_base::{Budget, Outcome, Result};

use crate::solver::Memo;
use crate::{Impartial, Nimber, Solver};

/// The options among which an immediate win is looked for.
const QUICK_LOOK: usize = 8;

/// Whether the last move wins or loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Play {
    /// Whoever moves last wins.
    Normal,
    /// Whoever moves last loses.
    Misere,
}

impl Play {
    /// Whether the previous player wins a game that has so many moves left.
    fn is_good(self, moves: u64) -> bool {
        moves % 2 == u64::from(self == Play::Misere)
    }
}

pub(crate) fn outcome(previous_wins: bool) -> Outcome {
    if previous_wins { Outcome::Previous } else { Outcome::Next }
}

/// Which parts a move is made in, and when play stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Compound {
    /// Move in every part, until any ends
    Conjunctive,
    /// Move in every part that has not ended, until all have
    ContinuedConjunctive,
    /// Move in one or more parts, until all have ended
    Selective,
    /// Move in one or more parts, until any ends
    ShortenedSelective,
}

/// How long play lasts if the winner hurries and the loser delays, or the other way round.
fn timing<G: Impartial>(
    memo: &mut Memo<G>,
    position: &G,
    play: Play,
    hurries: bool,
    budget: &Budget,
) -> Result<u64> {
    // Nothing is quicker than to win at once.
    if hurries
        && play == Play::Normal
        && position.options().take(QUICK_LOOK).any(|option| option.options().next().is_none())
    {
        return Ok(1);
    }
    let rule = |options: Vec<u64>| {
        let (all, good) = (options.iter(), options.iter().filter(|&&moves| play.is_good(moves)));
        let chosen = if hurries { good.min().or(all.max()) } else { good.max().or(all.min()) };
        chosen.map_or(0, |moves| moves + 1)
    };
    memo.number(position, budget, |memo, option| timing(memo, option, play, hurries, budget), rule)
}

impl<G: Impartial> Solver<G> {
    /// Steinhaus's remoteness: the moves that are left if the winner hurries and the loser delays.
    pub fn remoteness(&mut self, position: &G, play: Play, budget: &Budget) -> Result<u64> {
        timing(&mut self.timings[0][play as usize], position, play, true, budget)
    }

    /// The suspense number: the moves that are left if the winner delays and the loser hurries.
    pub fn suspense(&mut self, position: &G, play: Play, budget: &Budget) -> Result<u64> {
        timing(&mut self.timings[1][play as usize], position, play, false, budget)
    }

    /// Who wins a compound of `parts`.
    pub fn compound_outcome(
        &mut self,
        parts: &[G],
        compound: Compound,
        play: Play,
        budget: &Budget,
    ) -> Result<Outcome> {
        let live: Vec<&G> = parts.iter().filter(|part| part.options().next().is_some()).collect();
        let stops_early = matches!(compound, Compound::Conjunctive | Compound::ShortenedSelective);
        if live.is_empty() || stops_early && live.len() < parts.len() {
            return Ok(outcome(play.is_good(0)));
        }
        // While two parts are live, the winner of a misère selective compound plays as in normal play.
        let play = if compound == Compound::Selective && live.len() > 1 { Play::Normal } else { play };
        let number = |part: &G| match (compound, play) {
            (Compound::ContinuedConjunctive, _) => self.suspense(part, play, budget),
            (Compound::Conjunctive, _) | (_, Play::Misere) => self.remoteness(part, play, budget),
            // Only its parity counts, and the value tells that far sooner.
            _ => Ok(u64::from(self.value(part, budget)? != Nimber::ZERO)),
        };
        let mut numbers = live.into_iter().map(number).collect::<Result<Vec<u64>>>()?.into_iter();
        Ok(outcome(match compound {
            Compound::Conjunctive => numbers.min().is_some_and(|moves| play.is_good(moves)),
            Compound::ContinuedConjunctive => numbers.max().is_some_and(|moves| play.is_good(moves)),
            Compound::Selective | Compound::ShortenedSelective => numbers.all(|moves| play.is_good(moves)),
        }))
    }
}

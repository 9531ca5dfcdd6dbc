//! How long play can last, if the players move in any order until neither can. Lengths add over a sum.

use dicotic_base::{Budget, Interrupted, Player, Result, deep};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Term;
use crate::played::{Id, Played};
use crate::ruleset::Trail;

#[derive(Clone, Copy, Default)]
struct Lengths {
    shortest: u64,
    longest: u64,
}

struct Survey<'a> {
    played: Played<'a>,
    known: FxHashMap<Id, Lengths>,
    budget: &'a Budget,
}

impl Survey<'_> {
    fn options(&mut self, game: Id) -> Result<Vec<Id>> {
        let mut options = self.played.options(game, Player::Left)?;
        options.extend(self.played.options(game, Player::Right)?);
        Ok(options)
    }

    fn of_sum(&mut self, game: Id, trail: Trail<Id>) -> Result<Lengths> {
        let mut total = Lengths::default();
        for summand in self.played.summands(game)? {
            let own = deep(|| self.of_summand(summand, trail))?;
            total.shortest = add(total.shortest, own.shortest)?;
            total.longest = add(total.longest, own.longest)?;
        }
        Ok(total)
    }

    fn of_summand(&mut self, game: Id, trail: Trail<Id>) -> Result<Lengths> {
        if let Some(&known) = self.known.get(&game) {
            return Ok(known);
        }
        let trail = trail.through(&game)?;
        let options = self.options(game)?;
        let mut lengths = Lengths { shortest: if options.is_empty() { 0 } else { u64::MAX }, longest: 0 };
        for option in options {
            let after = self.of_sum(option, trail)?;
            lengths.shortest = lengths.shortest.min(add(after.shortest, 1)?);
            lengths.longest = lengths.longest.max(add(after.longest, 1)?);
        }
        self.budget.advance(1);
        self.known.insert(game, lengths);
        Ok(lengths)
    }

    /// By a search in breadth, which cycles do not trouble.
    fn nearest_end(&mut self, game: Id) -> Result<Option<u64>> {
        let mut seen = FxHashSet::from_iter([game]);
        let mut level = vec![game];
        let mut moves = 0;
        while !level.is_empty() {
            for game in std::mem::take(&mut level) {
                let options = self.options(game)?;
                if options.is_empty() {
                    return Ok(Some(moves));
                }
                level.extend(options.into_iter().filter(|&option| seen.insert(option)));
                self.budget.advance(1);
            }
            moves += 1;
        }
        Ok(None)
    }
}

fn add(moves: u64, more: u64) -> Result<u64, Interrupted> {
    moves.checked_add(more).ok_or(Interrupted::Full("a play may have 2^64 moves"))
}

/// `None` if play can go round a cycle.
fn unless_loopy(lengths: Result<Lengths>) -> Result<Option<Lengths>> {
    match lengths {
        Err(error) if error.interruption() == Some(Interrupted::Cycle) => Ok(None),
        lengths => lengths.map(Some),
    }
}

impl Term {
    fn survey<'a>(&self, budget: &'a Budget) -> Result<(Survey<'a>, Id)> {
        let mut played = Played::new(budget);
        let start = played.read(self)?;
        Ok((Survey { played, known: FxHashMap::default(), budget }, start))
    }

    /// The fewest moves, by either player in any order, until nobody can move; or `None` if no play ends.
    ///
    /// # Errors
    /// A domain error if only the value of some part is known.
    pub fn shortest_play(&self, budget: &Budget) -> Result<Option<u64>> {
        let (mut survey, start) = self.survey(budget)?;
        match unless_loopy(survey.of_sum(start, Trail::START))? {
            Some(lengths) => Ok(Some(lengths.shortest)),
            None => survey.nearest_end(start),
        }
    }

    /// The most such moves, or `None` if play can go round a cycle.
    pub fn longest_play(&self, budget: &Budget) -> Result<Option<u64>> {
        let (mut survey, start) = self.survey(budget)?;
        Ok(unless_loopy(survey.of_sum(start, Trail::START))?.map(|lengths| lengths.longest))
    }
}

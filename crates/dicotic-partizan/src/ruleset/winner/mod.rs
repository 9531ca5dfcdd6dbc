//! Who wins, without the value. That needs one good move of the winner's, where a value needs every move of both.
//!
//! One [search] serves every ruleset. It plays in one of three arenas: [sums] of parts and values, [couples]
//! of an impartial position and a Nim heap, or a [whole] board that a static test judges.

mod appraisal;
mod buckets;
mod couples;
mod knowledge;
mod parts;
mod search;
mod shortcuts;
mod spelling;
mod sums;
mod table;
mod team;
mod whole;

use std::time::Duration;

use couples::{Couples, heap_of};
use dicotic_base::{Budget, Interrupted, Outcome, Player};
use dicotic_impartial::Nimber;
pub use shortcuts::Shortcut;
pub(crate) use shortcuts::Shortcuts;
pub use spelling::Spelling;
use sums::Sums;
pub(super) use team::Memory;
use team::Task;
use whole::Whole;

use super::values::Threads;
use super::{Ruleset, Solver};
use crate::Game;
use crate::engine::Attempt;

/// The first turn of the value. Turns double, and the shortest stay on one thread.
const FIRST_TURN: Duration = Duration::from_millis(1);
/// The search has so many times as long as the value, or the second figure in a ruleset that is tuned for it.
const SEARCH_SHARES: [u32; 2] = [6, 24];
/// Beside a larger Nim heap, the smaller ones are tried first.
const SMALL_HEAP: u32 = 3;

/// A position as the search sees it, for putting named moves in the search's order.
pub(crate) struct Outline {
    /// Which table it is kept in, its spelling and its heap. Positions with one key have one winner.
    pub key: Option<(usize, spelling::Words, u32)>,
    /// This proves nothing.
    pub digest: u64,
    /// The digest and the rank of each option.
    pub options: Vec<(u64, i32)>,
}

/// A sum of positions of one ruleset, with its solver.
pub(crate) trait Contest {
    fn value(&self, threads: Threads, budget: &Budget) -> Attempt<Game>;

    /// Whether `starter` wins the sum and `rest`, by the search alone.
    fn search(&self, rest: Game, starter: Player, threads: Threads, budget: &Budget) -> Attempt<bool>;

    fn outline(&self, rest: Game, starter: Player, budget: &Budget) -> Attempt<Outline>;

    /// How many times as long as the value the search should have, unless it is to have all the time.
    fn share(&self) -> Option<u32>;
}

impl dyn Contest + '_ {
    /// Whether `starter` wins the sum and `rest`.
    ///
    /// The search takes turns with the computation of the value, which is quicker in rulesets that fall apart
    /// readily. Each keeps what it has learnt. The value goes first, since it finds every short cycle, where
    /// the search might cancel one against its negative.
    pub(crate) fn wins_first(
        &self,
        rest: Game,
        starter: Player,
        threads: Threads,
        budget: &Budget,
    ) -> Attempt<bool> {
        let Some(share) = self.share() else { return self.search(rest, starter, threads, budget) };
        let mut turn = FIRST_TURN;
        loop {
            let threads = if turn == FIRST_TURN { Threads::This } else { threads };
            // Values are never freed, so they must leave room for the table.
            if turn == FIRST_TURN || !budget.is_memory_scarce() {
                let limits = budget.share(turn);
                let by_value = self.value(threads, &limits).and_then(|value| {
                    let negative = rest.try_neg(&limits)?;
                    let (own, other) = starter.orient(value, negative);
                    Ok(!own.try_leq(other, &limits)?)
                });
                if !matches!(by_value, Err(Interrupted::Timeout(_))) {
                    return by_value;
                }
            }
            match self.search(rest, starter, threads, &budget.share(turn.saturating_mul(share))) {
                Err(Interrupted::Timeout(_)) => budget.poll()?,
                result => return result,
            }
            turn = turn.saturating_mul(2);
        }
    }
}

/// Each part comes with the player that Left is in it.
pub(super) struct InOneRuleset<'a, R: Ruleset> {
    pub solver: &'a Solver<R>,
    pub parts: Vec<(R::Position, Player)>,
}

impl<R: Ruleset> InOneRuleset<'_, R> {
    /// The sum in an encoding that is made for the search, if all but one of its parts are small. With it comes
    /// `rest` and the value of those.
    fn specialist(&self, mut rest: Game, budget: &Budget) -> Attempt<Option<(Box<dyn Contest + '_>, Game)>> {
        let Solver { rules, shortcuts, memory, .. } = self.solver;
        let is_small = |part: &R::Position| shortcuts.has(Shortcut::Values) && rules.is_small(part);
        let mut large = self.parts.iter().filter(|(part, _)| !is_small(part));
        let (Some((part, side)), None) = (large.next(), large.next()) else { return Ok(None) };
        let Some(special) = rules.for_winner(part) else { return Ok(None) };
        for (part, side) in self.parts.iter().filter(|(part, _)| is_small(part)) {
            rest =
                rest.try_add(self.solver.value_on_this_thread(part, budget)?.signed(*side, budget)?, budget)?;
        }
        Ok(Some((super::contest(&[(special, *side)], &memory.specialists), rest)))
    }

    fn seen_by(&self, starter: Player) -> Vec<(R::Position, Player)> {
        self.parts.iter().map(|(part, side)| (part.clone(), starter.pick(*side, side.opponent()))).collect()
    }

    fn search_beside(&self, rest: Game, starter: Player, threads: Threads, budget: &Budget) -> Attempt<bool> {
        if let Some((specialist, rest)) = self.specialist(rest, budget)? {
            return specialist.search(rest, starter, threads, budget);
        }
        let solver = self.solver;
        let parts = &self.seen_by(starter);
        let task =
            Task { parts, rest: rest.signed(starter, budget)?, threads, shortcuts: solver.shortcuts, budget };
        if R::STAYS_WHOLE && parts.len() == 1 {
            task.run(&solver.memory.boards, || Whole::new(solver, budget))
        } else if R::IS_IMPARTIAL && self.has_couples(rest) {
            task.run(&solver.memory.sums, || Couples::new(solver, budget))
        } else {
            task.run(&solver.memory.sums, || Sums::new(solver, budget))
        }
    }

    fn has_couples(&self, rest: Game) -> bool {
        self.solver.shortcuts.has(Shortcut::Couples) && heap_of(rest).is_some()
    }
}

impl<R: Ruleset> Contest for InOneRuleset<'_, R> {
    fn value(&self, threads: Threads, budget: &Budget) -> Attempt<Game> {
        self.parts.iter().try_fold(Game::ZERO, |sum, (part, side)| {
            sum.try_add(self.solver.value_by_options(part, threads, budget)?.signed(*side, budget)?, budget)
        })
    }

    fn search(&self, rest: Game, starter: Player, threads: Threads, budget: &Budget) -> Attempt<bool> {
        // A sum loses beside just one heap, which is seldom large, and small heaps are far quicker to search beside.
        let large_heap =
            heap_of(rest).filter(|&heap| heap > SMALL_HEAP && R::IS_IMPARTIAL && self.has_couples(rest));
        for smaller in 0..large_heap.unwrap_or(0) {
            if !self.search_beside(Nimber::from(u64::from(smaller)).into(), starter, threads, budget)? {
                return Ok(true);
            }
        }
        self.search_beside(rest, starter, threads, budget)
    }

    fn outline(&self, rest: Game, starter: Player, budget: &Budget) -> Attempt<Outline> {
        // An outline only shortens a proof, and its code would be a twentieth of a download.
        if cfg!(target_family = "wasm") {
            return Ok(Outline { key: None, digest: 0, options: Vec::new() });
        }
        if let Some((specialist, rest)) = self.specialist(rest, budget)? {
            return specialist.outline(rest, starter, budget);
        }
        let solver = self.solver;
        let parts = &self.seen_by(starter);
        let rest = rest.signed(starter, budget)?;
        let task = Task { parts, rest, threads: Threads::This, shortcuts: solver.shortcuts, budget };
        if R::STAYS_WHOLE && parts.len() == 1 {
            task.outline(&solver.memory.boards, Whole::new(solver, budget))
        } else if R::IS_IMPARTIAL && self.has_couples(rest) {
            task.outline(&solver.memory.sums, Couples::new(solver, budget))
        } else {
            task.outline(&solver.memory.sums, Sums::new(solver, budget))
        }
    }

    fn share(&self) -> Option<u32> {
        let Solver { rules, shortcuts, .. } = self.solver;
        let is_tuned = self.parts.iter().all(|(part, side)| {
            rules.spell(part, *side, &mut Spelling::default()) || rules.for_winner(part).is_some()
        });
        shortcuts.has(Shortcut::Turns).then_some(SEARCH_SHARES[usize::from(is_tuned)])
    }
}

impl<R: Ruleset> Solver<R> {
    fn contest(&self, positions: &[R::Position]) -> InOneRuleset<'_, R> {
        InOneRuleset {
            solver: self,
            parts: positions.iter().map(|part| (part.clone(), Player::Left)).collect(),
        }
    }

    /// The value of a component of an impartial game: the one heap beside which it is a loss.
    pub(super) fn nimber(&self, component: R::Position, threads: Threads, budget: &Budget) -> Attempt<Game> {
        let contest = self.contest(&[component]);
        let mut size = 0;
        loop {
            let heap = Nimber::from(size).into();
            if !contest.search_beside(heap, Player::Left, threads, budget)? {
                return Ok(heap);
            }
            size += 1;
        }
    }

    /// Who wins `position`. That is often within reach when its value is not.
    pub fn outcome(&self, position: &R::Position, budget: &Budget) -> Result<Outcome, Interrupted> {
        let wins_first = |player| self.wins_first(position, player, budget);
        Ok(Outcome::from_first_moves(wins_first(Player::Left)?, wins_first(Player::Right)?))
    }

    /// Whether `player` wins `position` moving first.
    pub fn wins_first(
        &self,
        position: &R::Position,
        player: Player,
        budget: &Budget,
    ) -> Result<bool, Interrupted> {
        let contest: &dyn Contest = &self.contest(std::slice::from_ref(position));
        contest.wins_first(Game::ZERO, player, Threads::All, budget)
    }

    /// Who wins the sum of `positions` and `rest`, by the search alone.
    pub fn search_outcome(
        &self,
        positions: &[R::Position],
        rest: Game,
        budget: &Budget,
    ) -> Result<Outcome, Interrupted> {
        let contest = self.contest(positions);
        let wins_first = |player| contest.search(rest, player, Threads::All, budget);
        Ok(Outcome::from_first_moves(wins_first(Player::Left)?, wins_first(Player::Right)?))
    }
}

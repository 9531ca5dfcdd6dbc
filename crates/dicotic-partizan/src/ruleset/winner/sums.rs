//! Sums of partizan games. Small parts become values, and values are added up while the sum stays simple.
//!
//! Adding two values compares the incentives of all their moves, and leaves only the undominated ones. It also
//! makes lines of play meet that differ in how an equal sum came about.

use dicotic_base::{Budget, Player};
use smallvec::SmallVec;

use super::appraisal::{Appraiser, PLACES};
use super::parts::{Piece, Splitter, Sum};
use super::search::{Arena, Couple, Stop};
use super::{Shortcut, Spelling};
use crate::engine::Attempt;
use crate::ruleset::{FEW_OPTIONS, LARGE_OPTION};
use crate::{Game, Ruleset, Solver};

/// Two values are added if the product of their sizes is at most this. From 50 to 200 does about as well in
/// Clobber. Much more makes sums that cost more to find than to search.
const SIMPLE: u64 = 64;
/// What a guess at a position counts for a move, and for each doubling of the size of a value.
const MOVE_BITS: u32 = 12;
const SIZE_PENALTY: i32 = 4;

pub(super) struct Sums<'a, R: Ruleset> {
    splitter: Splitter<'a, R>,
    ledger: Ledger<'a>,
}

/// Keeps the values of a sum.
struct Ledger<'a> {
    appraiser: Appraiser<'a>,
    budget: &'a Budget,
}

type Values = SmallVec<[Game; 4]>;

impl Ledger<'_> {
    fn add(&mut self, values: &mut Values, mut value: Game, is_frugal: bool) -> Attempt<()> {
        while value != Game::ZERO {
            let Some((place, sum)) = self.simpler_sum(values, value, is_frugal)? else {
                values.push(value);
                values.sort_unstable_by_key(|value| value.0);
                break;
            };
            values.remove(place);
            value = sum;
        }
        Ok(())
    }

    /// One of `values` that `value` is better added to than kept beside, and their sum.
    fn simpler_sum(
        &mut self,
        values: &[Game],
        value: Game,
        is_frugal: bool,
    ) -> Attempt<Option<(usize, Game)>> {
        if values.is_empty() {
            return Ok(None);
        }
        let negative = self.appraiser.appraisal(value)?.negative;
        if let Some(place) = values.iter().position(|&other| other == negative) {
            return Ok(Some((place, Game::ZERO)));
        }
        let size = u64::from(self.appraiser.anatomy(value)?.size);
        for (place, &other) in values.iter().enumerate() {
            let other_size = u64::from(self.appraiser.anatomy(other)?.size);
            if value.is_leaf() && other.is_leaf() || !is_frugal && size * other_size <= SIMPLE {
                return Ok(Some((place, value.try_add(other, self.budget)?)));
            }
        }
        Ok(None)
    }

    /// Whether Left wins the values and a game between two integers, moving first, if their stops tell.
    fn verdict_by_stops(&mut self, values: &[Game], [low, high]: [i64; 2]) -> Attempt<Option<bool>> {
        // A sum's left stop is at least one left stop and the other right stops, and at most all the left stops.
        let (mut least, mut most, mut widest) = (low << PLACES, high << PLACES, 0);
        for &value in values {
            let Some(stops) = self.appraiser.appraisal(value)?.stops else { return Ok(None) };
            let [right, left] = stops.map(i64::from);
            least += right;
            most += left;
            // The left stop was rounded up.
            widest = widest.max(left - 1 - right);
        }
        Ok(if least + widest > 0 { Some(true) } else { (most < 0).then_some(false) })
    }

    /// The same for all-small values alone: a weight that is not at most 0 wins moving first, and two ahead wins.
    fn verdict_by_weights(&mut self, values: &[Game]) -> Attempt<Option<bool>> {
        let mut total = Game::ZERO;
        for &value in values {
            let Some(weight) = self.appraiser.anatomy(value)?.weight else { return Ok(None) };
            total = total.try_add(weight, self.budget)?;
        }
        let total = self.appraiser.appraisal(total)?;
        Ok(if total.left_wins_first { Some(true) } else { (total.integers[1] <= -2).then_some(false) })
    }

    /// A guess at how good the values are for Left, on the scale of [`Ruleset::appeal`], and at their bulk.
    fn drawback(&mut self, values: &[Game]) -> Attempt<i32> {
        let mut drawback = 0i32;
        for &value in values {
            let [right, left] = self.appraiser.appraisal(value)?.stops.unwrap_or_default();
            let anatomy = self.appraiser.anatomy(value)?;
            let mean = (right / 2 + left / 2) >> (PLACES - MOVE_BITS);
            drawback =
                drawback.saturating_add(mean + anatomy.appeal + SIZE_PENALTY * anatomy.size.ilog2() as i32);
        }
        Ok(drawback)
    }
}

impl<'a, R: Ruleset> Sums<'a, R> {
    pub(super) fn new(solver: &'a Solver<R>, budget: &'a Budget) -> Self {
        let ledger = Ledger { appraiser: Appraiser::new(solver.memory.anatomies(), budget), budget };
        Sums { splitter: Splitter::new(solver, budget), ledger }
    }

    #[inline]
    fn add(&mut self, sum: &mut Sum<R::Position>, position: R::Position, side: Player) -> Attempt<()> {
        self.splitter.split(position, side, |splitter, piece| match piece {
            Piece::Value(value) => self.ledger.add(&mut sum.values, value, splitter.is_frugal),
            Piece::Part(part, side) => {
                splitter.add_part(sum, part, side);
                Ok(())
            }
        })?;
        sum.arrange();
        Ok(())
    }

    /// The same sum, with the other player to move.
    fn turned(&mut self, sum: &Sum<R::Position>) -> Attempt<Sum<R::Position>> {
        let mut turned = sum.clone();
        for (part, side) in &mut turned.parts {
            if !self.splitter.is_own_negative(part) {
                *side = side.opponent();
            }
        }
        for value in &mut turned.values {
            *value = self.ledger.appraiser.appraisal(*value)?.negative;
        }
        turned.values.sort_unstable_by_key(|value| value.0);
        Ok(turned)
    }

    /// An option is good if it is bad for the other player, and leaves little to search.
    fn rank(&mut self, option: &Sum<R::Position>) -> Attempt<i32> {
        let rules = &self.splitter.solver.rules;
        let mut drawback = self.ledger.drawback(&option.values)?;
        for (part, side) in &option.parts {
            drawback =
                drawback.saturating_add(side.signed(rules.appeal(part))).saturating_add(rules.bulk(part));
        }
        Ok(drawback.saturating_neg())
    }
}

impl<R: Ruleset> Arena for Sums<'_, R> {
    type Position = R::Position;
    type State = Sum<R::Position>;

    fn start(&mut self, parts: &[(R::Position, Player)], rest: Game) -> Attempt<Couple<Self::State>> {
        let mut state = Sum::default();
        self.ledger.add(&mut state.values, rest, false)?;
        parts.iter().try_for_each(|(part, side)| self.add(&mut state, part.clone(), *side))?;
        Ok(Couple { state, heap: 0 })
    }

    #[inline]
    fn verdict(&mut self, Couple { state, .. }: &Couple<Self::State>) -> Attempt<Option<bool>> {
        let Ledger { appraiser, budget } = &mut self.ledger;
        match state.values[..] {
            _ if !state.parts.is_empty() => {}
            [] => return Ok(Some(false)),
            [only] => return Ok(Some(appraiser.appraisal(only)?.left_wins_first)),
            [g, h] => return Ok(Some(!g.try_leq(appraiser.appraisal(h)?.negative, budget)?)),
            _ => {}
        }
        if !self.splitter.has(Shortcut::Bounds) {
            return Ok(None);
        }
        let [mut low, mut high] = [0, 0];
        for (part, side) in &state.parts {
            let Some((least, most)) = self.splitter.solver.rules.bounds(part) else { return Ok(None) };
            let (least, most) = side.orient(i64::from(least), i64::from(most));
            low += side.signed(least);
            high += side.signed(most);
        }
        Ok(match state.values[..] {
            [] => (low > 0 || high <= 0).then_some(low > 0),
            [only] if only.try_leq((-high).into(), budget)? => Some(false),
            [only] => (!only.try_leq((-low).into(), budget)?).then_some(true),
            _ if state.parts.is_empty()
                && let Some(wins) = self.ledger.verdict_by_weights(&state.values)? =>
            {
                Some(wins)
            }
            _ => self.ledger.verdict_by_stops(&state.values, [low, high])?,
        })
    }

    #[inline(always)]
    fn spell(&self, state: &Self::State, spelling: &mut Spelling) -> bool {
        self.splitter.spell(state, spelling)
    }

    fn options(
        &mut self,
        Couple { state, .. }: &Couple<Self::State>,
        mut visit: impl FnMut(&mut Self, Couple<Self::State>, i32) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Splitter { solver, budget, .. } = self.splitter;
        let turned = self.turned(state)?;
        let mut count = 0;
        let mut offer = |arena: &mut Self, state: Self::State| {
            count += 1;
            if count > FEW_OPTIONS {
                budget.spend(LARGE_OPTION + state.parts.len() as u64)?;
            }
            let rank = arena.rank(&state)?;
            visit(arena, Couple { state, heap: 0 }, rank)
        };

        // Number avoidance: a move in a number is no better than one in a value that is none.
        let avoids_numbers = turned.values.iter().any(|value| !value.is_number());
        for (place, &value) in turned.values.iter().enumerate() {
            if value.is_number() && avoids_numbers || turned.values[..place].contains(&value) {
                continue;
            }
            for option in value.all_options(Player::Right, budget)? {
                let mut next = turned.clone();
                next.values.remove(place);
                self.ledger.add(&mut next.values, option.game, self.splitter.is_frugal)?;
                next.arrange();
                offer(self, next)?;
            }
        }

        for (place, (part, side)) in state.parts.iter().enumerate() {
            if place > 0 && state.parts[place - 1] == state.parts[place] {
                continue;
            }
            let mut others = turned.clone();
            others.parts.remove(place);
            let mut result = Ok(());
            solver.rules.options(part, *side, |option| {
                if result.is_ok() {
                    let mut next = others.clone();
                    let added = self.add(&mut next, option, side.opponent());
                    result = added.map_err(Stop::from).and_then(|()| offer(self, next));
                }
            });
            result?;
        }
        Ok(())
    }

    fn tick(&mut self) {
        self.splitter.tick();
    }
}

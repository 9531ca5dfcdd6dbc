//! One board that is never split, beside a value. It suits a ruleset whose static test ends most lines of
//! play before the board falls apart.

use dicotic_base::{Budget, Player};

use super::appraisal::Appraiser;
use super::search::{Arena, Couple, Stop};
use super::{Shortcut, Shortcuts, Spelling};
use crate::engine::Attempt;
use crate::{Game, Ruleset, Solver};

/// The mover is `mover` on the board, and Left in `rest`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::ruleset) struct Board<P> {
    position: P,
    mover: Player,
    rest: Game,
}

pub(super) struct Whole<'a, R: Ruleset> {
    rules: &'a R,
    shortcuts: Shortcuts,
    appraiser: Appraiser<'a>,
    budget: &'a Budget,
}

impl<'a, R: Ruleset> Whole<'a, R> {
    pub(super) fn new(solver: &'a Solver<R>, budget: &'a Budget) -> Self {
        let appraiser = Appraiser::new(solver.memory.anatomies(), budget);
        Whole { rules: &solver.rules, shortcuts: solver.shortcuts, appraiser, budget }
    }
}

impl<R: Ruleset> Arena for Whole<'_, R> {
    type Position = R::Position;
    type State = Board<R::Position>;

    const TRUSTS_RANKS: bool = true;

    fn start(&mut self, parts: &[(R::Position, Player)], rest: Game) -> Attempt<Couple<Self::State>> {
        let (position, mover) = parts[0].clone();
        Ok(Couple { state: Board { position, mover, rest }, heap: 0 })
    }

    #[inline(always)]
    fn verdict(&mut self, Couple { state, .. }: &Couple<Self::State>) -> Attempt<Option<bool>> {
        if !self.shortcuts.has(Shortcut::Bounds) {
            return Ok(None);
        }
        let [least, most] =
            if state.rest == Game::ZERO { [0, 0] } else { self.appraiser.appraisal(state.rest)?.integers };
        Ok(self.rules.verdict(&state.position, state.mover, least..=most))
    }

    #[inline(always)]
    fn spell(&self, state: &Self::State, spelling: &mut Spelling) -> bool {
        spelling.push(state.rest.0.into(), 32);
        self.shortcuts.has(Shortcut::Symmetry) && self.rules.spell(&state.position, state.mover, spelling)
    }

    #[inline(always)]
    fn options(
        &mut self,
        Couple { state, .. }: &Couple<Self::State>,
        mut visit: impl FnMut(&mut Self, Couple<Self::State>, i32) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let option = |position, rest| Couple {
            state: Board { position, mover: state.mover.opponent(), rest },
            heap: 0,
        };
        let rest = if state.rest == Game::ZERO { Game::ZERO } else { state.rest.try_neg(self.budget)? };
        let mut result = Ok(());
        self.rules.ranked_options(&state.position, state.mover, |position, rank| {
            if result.is_ok() {
                result = visit(self, option(position, rest), rank);
            }
        });
        result?;
        if rest != Game::ZERO {
            // A move in a hot game is likely to be better than any on the board, and another to be worse.
            let is_hot =
                self.appraiser.appraisal(rest)?.stops.is_none_or(|[low, high]| high / 2 - low / 2 > 1 << 16);
            for after in rest.all_options(Player::Right, self.budget)? {
                visit(
                    self,
                    option(state.position.clone(), after.game),
                    if is_hot { i32::MAX } else { i32::MIN },
                )?;
            }
        }
        Ok(())
    }
}

//! The working for who wins a position of Sylver Coinage.

use dicotic_base::{Budget, Result};
use dicotic_notation::working::{Formula, Step, ToFormula, Working};
use num_bigint::{BigInt, BigUint};

use crate::{Position, Reason, Solver, Verdict};

/// The moves of a position with more gaps than this are not gone through.
const MOST_LISTED: u32 = 60;

impl ToFormula for Position {
    fn to_formula(&self) -> Formula {
        Formula::new("[#]", &[&Formula::list(self.generators())])
    }
}

impl Position {
    /// Who wins, and why: by strategy stealing in an ender, and otherwise by a winning move or a reply to each move.
    pub fn explain(&self, budget: &Budget) -> Result<Working> {
        let mut solver = Solver::new(budget);
        let is_small = self.longest_play().is_some_and(|genus| genus <= MOST_LISTED.into());
        let has_outcome = |outcome: &str| Formula::new(&format!("sylver_outcome(#) == {outcome}"), &[self]);
        let mut steps = Vec::new();
        if self.is_ender() && self.reduced().conductor() > 2u8.into() {
            steps.extend(self.as_ender(is_small, budget)?);
            steps.push(Step::new("conclusion", "So the first player wins: !.", &[&has_outcome("N")]));
            if is_small && let Verdict::N(winner, _) = solver.solve(self)? {
                let step = Step::new(
                    "search",
                    "The argument names no move. A search finds that # wins.",
                    &[&winner],
                );
                steps.push(step.resting_on([self.loses_after(&[winner], budget)?]));
            }
            return Ok(steps.into());
        }
        match solver.solve(self)? {
            Verdict::N(winner, reason) => {
                let sentence = format!("Naming # wins, since !. That is proved by {reason}.");
                steps.push(Step::new("winning move", &sentence, &[&winner, &self.loses_after(&[winner], budget)?]));
                steps.push(Step::new("conclusion", "So the first player wins: !.", &[&has_outcome("N")]));
            }
            Verdict::P(reason) => {
                steps.push(match reason {
                    Reason::Search if is_small => self.replies(&mut solver, budget)?,
                    _ => Step::new("theorem", &format!("Every move has a winning reply. That is proved by {reason}."), &[]),
                });
                steps.push(Step::new("conclusion", "So the second player wins: !.", &[&has_outcome("P")]));
            }
            Verdict::Unknown { .. } => steps.push(Step::new(
                "unknown",
                "The numbers named have the common factor #, so the moves are endless in number. No winning move was \
                 found, and no proof that there is none: the outcome is unknown.",
                &[self.gcd()],
            )),
        }
        Ok(steps.into())
    }

    fn after(&self, moves: &[u64], budget: &Budget) -> Result<Position> {
        Position::new(self.generators().into_iter().chain(moves.iter().map(|&n| BigUint::from(n))), budget)
    }

    fn loses_after(&self, moves: &[u64], budget: &Budget) -> Result<Formula> {
        Ok(Formula::new("sylver_outcome(#) == P", &[&self.after(moves, budget)?]))
    }

    /// The legal moves but 1, which loses at once.
    fn moves(&self) -> Result<Vec<u64>> {
        Ok(self.reduced().gaps()?.split_off(1))
    }

    fn as_ender(&self, is_small: bool, budget: &Budget) -> Result<Vec<Step>> {
        let semigroup = self.reduced();
        let top = semigroup.frobenius();
        let counts = [
            Formula::new("frobenius(#) == #", &[self, &top]),
            Formula::new("genus(#) == # == floor(#/2) + 1", &[self, &semigroup.genus(), &top]),
        ];
        let mut details = Vec::new();
        for other in if is_small { self.moves()? } else { Vec::new() } {
            let rest = &top - other;
            if rest != BigInt::ZERO {
                let sum = Formula::new("# + # == #", &[&other, &rest, &top]);
                let is_named = Formula::new("contains(#, #)", &[&self.after(&[other], budget)?, &rest]);
                details.push(
                    Step::new("ender", "After #, it is ruled out as !.", &[&other, &sum])
                        .resting_on([is_named]),
                );
            }
        }
        let ender = Step::new(
            "ender",
            "The greatest number that may be named is !. The legal moves are as few as they can be for that, since !. So \
             for any other move x, either #, or # is a sum of the numbers named. Every other move rules out the greatest, and \
             the position is an ender.",
            &[&counts[0], &counts[1], &Formula::new("x + x == #", &[&top]), &Formula::new("# - x", &[&top])],
        );
        let stealing = Step::new(
            "strategy stealing",
            "Suppose that naming # loses, to some reply. That reply rules # out anyway. So the first player can name it at \
             once, and reach the very same position. Either way the first player has a winning move.",
            &[&top, &top],
        );
        Ok(vec![ender.in_detail(details), stealing])
    }

    /// For a position with gcd 1 that the second player wins.
    fn replies(&self, solver: &mut Solver, budget: &Budget) -> Result<Step> {
        let mut details = Vec::new();
        for first in self.moves()? {
            if let Verdict::N(reply, _) = solver.solve(&self.after(&[first], budget)?)? {
                let lost = self.loses_after(&[first, reply], budget)?;
                details.push(Step::new(
                    "winning reply",
                    "# is answered by #, and !.",
                    &[&first, &reply, &lost],
                ));
            }
        }
        let lead = match details.is_empty() {
            true => "Only 1 is left, and whoever names it loses.",
            false => "Whoever names 1 loses, and a search finds a winning reply to each other move:",
        };
        Ok(Step::new("search", lead, &[]).in_detail(details))
    }
}

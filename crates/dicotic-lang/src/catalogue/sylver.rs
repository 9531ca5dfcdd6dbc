//! Sylver Coinage, in which there may be endlessly many numbers to name.

use dicotic_base::{Budget, Error, Player, Result, Truth};
use dicotic_draw::Drawing;
use dicotic_partizan::{About, Entry, Game, Term, Unlisted, Verb};
use dicotic_sylver::{Grid, Position, Solver, Verdict};
use num_bigint::{BigInt, BigUint};

use super::{from_text, number};

const ABOUT: About = About::new("Sylver")
    .also_called(&["sylver coinage"])
    .rules("Name a number that is not a sum of numbers already named. Whoever must name 1 loses.")
    .opening_at("7 10")
    .with_presets(&[("Nothing named", "")])
    .moves_as("a number above 1 that is no sum of those named, as 8")
    .except(&[
        (
            Verb::Evaluate,
            "with a gcd above 1 it is no short game; ask sylver_outcome({5,7}) or sylver_moves({5,7})",
        ),
        (Verb::Search, "its positions are listed by genus, with dicotic sylver list"),
    ]);
/// The least prime that Hutchings's theorem shows to win.
const FIRST_MOVE: &str = "5";

pub(super) fn entry() -> Entry {
    from_text(ABOUT, |text, _, _| {
        Ok(Term::position(Coinage((!text.trim().is_empty()).then(|| text.parse()).transpose()?)))
    })
}

/// `None` before the first move. The move 1 is left out, so whoever is left with it has no move.
pub(crate) struct Coinage(pub Option<Position>);

impl Coinage {
    fn is_legal(&self, n: &BigUint) -> bool {
        n.bits() > 1 && !self.0.as_ref().is_some_and(|position| position.contains(n))
    }

    fn grid(&self) -> Option<Grid> {
        self.0
            .as_ref()
            .filter(|position| position.longest_play().is_some())
            .and_then(|position| Grid::new(position.reduced(), &[]).ok())
    }
}

impl dicotic_partizan::Position for Coinage {
    fn value(&self, _: &Budget) -> Result<Game> {
        Err(ABOUT.refusal(Verb::Evaluate))
    }

    fn drawing(&self, _: &Budget) -> Result<Option<Drawing>> {
        Ok(self.grid().map(|grid| grid.to_drawing()))
    }

    fn diagram(&self) -> Option<String> {
        let named = self.0.as_ref().map_or("nothing yet".to_owned(), Position::to_string);
        let grid = self.grid().map(|grid| format!("\n{}", grid.to_text()));
        Some(format!("named: {named}{}", grid.unwrap_or_default()))
    }

    fn unlisted(&self) -> Option<&dyn Unlisted> {
        Some(self)
    }
}

impl Unlisted for Coinage {
    fn has_move(&self, _: Player, _: &Budget) -> Result<bool> {
        Ok([2u8, 3].iter().any(|&n| self.is_legal(&n.into())))
    }

    fn after(&self, _: Player, name: &str, budget: &Budget) -> Result<Term> {
        let n: BigUint = number(name)?;
        if !self.is_legal(&n) {
            return Err(Error::domain(if n.bits() == 1 {
                "naming 1 loses at once".to_owned()
            } else {
                format!("{n} is a sum of numbers that have been named")
            }));
        }
        let named = self.0.iter().flat_map(Position::generators).chain([n]).map(BigInt::from);
        Ok(Term::position(Coinage(Some(Position::new(named, budget)?))))
    }

    fn advise(&self, player: Player, budget: &Budget) -> Result<Option<(String, Truth)>> {
        let Some(position) = &self.0 else {
            return Ok(Some((FIRST_MOVE.to_owned(), Truth::True)));
        };
        let verdict = Solver::new(budget).solve(position)?;
        if let Verdict::N(winner, _) = verdict {
            return Ok(Some((winner.to_string(), Truth::True)));
        }
        let wins = if let Verdict::P(_) = verdict { Truth::False } else { Truth::Unknown };
        Ok(self.quick_move(player, budget)?.map(|name| (name, wins)))
    }

    /// With no win in sight, a high move keeps the game long.
    fn quick_move(&self, _: Player, _: &Budget) -> Result<Option<String>> {
        let Some(position) = &self.0 else { return Ok(Some(FIRST_MOVE.to_owned())) };
        let high = if position.longest_play().is_some() {
            position.reduced().conductor()
        } else {
            position.reduced().multiplicity() * position.gcd() * 2u8 + 2u8
        };
        let mut downward = std::iter::successors(Some(high), |n| (n.bits() > 1).then(|| n - 1u8));
        Ok(downward.find(|n| self.is_legal(n)).map(|n| n.to_string()))
    }
}

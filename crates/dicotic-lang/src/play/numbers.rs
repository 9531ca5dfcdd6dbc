//! Contorted Fractions, Sylver Coinage and the hydra, whose moves are too many to list.

use std::sync::Arc;

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_draw::Drawing;
use dicotic_hydra::{Hydra, Strategy};
use dicotic_surreal::{Contorted, Rational};
use dicotic_sylver::{Grid, Position, Solver, Verdict};
use num_bigint::{BigInt, BigUint};

use super::{Advice, Playable, Scene, State, number, words};

pub(super) fn start(game: &str, position: &str, budget: &Budget) -> Option<Result<State>> {
    Some(match game {
        "contorted" | "contortedfractions" => words(position)
            .map(fraction)
            .collect::<Result<_>>()
            .map(|fractions| Arc::new(Contorted(fractions)) as State),
        "sylver" | "sylvercoinage" => (!position.trim().is_empty())
            .then(|| position.parse())
            .transpose()
            .map(|named| Arc::new(Coinage(named)) as State),
        "hydra" => Hydra::read(position, budget).map(|hydra| Arc::new(Battle(hydra, 1)) as State),
        _ => return None,
    })
}

fn fraction(word: &str) -> Result<Rational> {
    word.parse().map_err(|error: Error| error.unplaced().within(word))
}

impl Playable for Contorted {
    fn scene(&self, _: Player, _: &Budget) -> Result<Scene> {
        Ok(Scene::Fractions(self.clone()))
    }

    fn show(&self) -> String {
        self.0.iter().fold("fractions:".to_owned(), |line, fraction| format!("{line} {fraction}"))
    }

    fn move_format(&self) -> &'static str {
        "a fraction and a simpler one, lower for Left and higher for Right, as 2/5 to 1/3"
    }

    fn has_move(&self, player: Player, budget: &Budget) -> Result<bool> {
        Ok(self.best_move(player, budget)?.is_some())
    }

    fn play(&self, player: Player, name: &str, _: &Budget) -> Result<State> {
        let [from, to] = &words(name).map(fraction).collect::<Result<Vec<_>>>()?[..] else {
            return Err(Error::syntax(format!("expected {}", self.move_format())));
        };
        let place = self
            .0
            .iter()
            .position(|known| known == from)
            .ok_or_else(|| Error::domain(format!("{from} is not among the fractions")))?;
        if !Contorted::allows(player, from, to) {
            let help = format!(
                "{player} must {} it, to a smaller denominator or to an integer nearer 0",
                player.orient("lower", "raise").0
            );
            return Err(Error::domain(format!("{from} to {to} is not a move for {player}")).with_help(help));
        }
        let mut next = self.clone();
        next.0[place] = to.clone();
        Ok(Arc::new(next))
    }

    fn advise(&self, player: Player, budget: &Budget) -> Result<Option<Advice>> {
        let wins = Some(player.signed(self.value(budget)?).sign().is_gt());
        Ok(self
            .best_move(player, budget)?
            .map(|(place, to)| Advice { name: format!("{} to {to}", self.0[place]), wins }))
    }
}

/// `None` before the first move. The move 1 is left out, so whoever is left with it has no move.
struct Coinage(Option<Position>);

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

impl Playable for Coinage {
    fn scene(&self, _: Player, _: &Budget) -> Result<Scene> {
        Ok(Scene::Coinage(self.0.clone()))
    }

    fn show(&self) -> String {
        let named = self.0.as_ref().map_or("nothing yet".to_owned(), Position::to_string);
        self.grid()
            .into_iter()
            .fold(format!("named: {named}"), |text, grid| format!("{text}\n{}", grid.to_text()))
    }

    fn move_format(&self) -> &'static str {
        "a number above 1 that is no sum of those named, as 8"
    }

    fn has_move(&self, _: Player, _: &Budget) -> Result<bool> {
        Ok([2u8, 3].iter().any(|&n| self.is_legal(&n.into())))
    }

    fn play(&self, _: Player, name: &str, budget: &Budget) -> Result<State> {
        let n: BigUint = number(name)?;
        if !self.is_legal(&n) {
            return Err(Error::domain(if n.bits() == 1 {
                "naming 1 loses at once".to_owned()
            } else {
                format!("{n} is a sum of numbers that have been named")
            }));
        }
        let named = self.0.iter().flat_map(Position::generators).chain([n]).map(BigInt::from);
        Ok(Arc::new(Coinage(Some(Position::new(named, budget)?))))
    }

    fn advise(&self, _: Player, budget: &Budget) -> Result<Option<Advice>> {
        // The least prime that Hutchings's theorem shows to win.
        let Some(position) = &self.0 else {
            return Ok(Some(Advice { name: "5".to_owned(), wins: Some(true) }));
        };
        let verdict = Solver::new(budget).solve(position)?;
        if let Verdict::N(winner, _) = verdict {
            return Ok(Some(Advice { name: winner.to_string(), wins: Some(true) }));
        }
        // With no win in sight, a high move keeps the game long.
        let high = if position.longest_play().is_some() {
            position.reduced().conductor()
        } else {
            position.reduced().multiplicity() * position.gcd() * 2u8 + 2u8
        };
        let stall =
            std::iter::successors(Some(high), |n| (n.bits() > 1).then(|| n - 1u8)).find(|n| self.is_legal(n));
        Ok(stall
            .map(|n| Advice { name: n.to_string(), wins: matches!(verdict, Verdict::P(_)).then_some(false) }))
    }

    fn drawing(&self, _: &Budget) -> Result<Option<Drawing>> {
        Ok(self.grid().map(|grid| grid.to_drawing()))
    }
}

/// A hydra, and the number of the next move.
struct Battle(Hydra, u64);

impl Playable for Battle {
    fn scene(&self, _: Player, _: &Budget) -> Result<Scene> {
        Ok(Scene::Hydra(self.0.clone()))
    }

    fn show(&self) -> String {
        format!(
            "move {}, ordinal {}\n{}",
            self.1,
            self.0.ordinal(),
            self.0.to_outline().unwrap_or_else(|error| error.to_string())
        )
    }

    fn move_format(&self) -> &'static str {
        "the number of the head to chop, as 1"
    }

    fn has_move(&self, _: Player, _: &Budget) -> Result<bool> {
        Ok(!self.0.is_dead())
    }

    fn play(&self, _: Player, name: &str, budget: &Budget) -> Result<State> {
        Ok(Arc::new(Battle(self.0.chop(&self.0.head(number(name)?)?, &self.1.into(), budget)?, self.1 + 1)))
    }

    /// Every chop wins in the end.
    fn advise(&self, _: Player, _: &Budget) -> Result<Option<Advice>> {
        let chosen = Strategy::default().head(&self.0);
        Ok(self
            .0
            .heads()
            .iter()
            .position(|head| *head == chosen)
            .map(|place| Advice { name: (place + 1).to_string(), wins: Some(true) }))
    }

    fn drawing(&self, _: &Budget) -> Result<Option<Drawing>> {
        self.0.to_drawing().map(Some)
    }
}

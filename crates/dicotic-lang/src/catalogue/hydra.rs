//! The fight against the hydra.

use dicotic_base::{Budget, Player, Result, Truth};
use dicotic_draw::Drawing;
use dicotic_hydra::{Hydra, Strategy};
use dicotic_partizan::{About, Entry, Game, Position, Term, Unlisted, Verb};

use super::{from_text, number};

const ABOUT: About =
    About::new("Hydra")
        .rules(
            "Chop a head. On move n, the branch that it grew from sprouts n more copies, unless that is the root. \
             However the tree grows, its ordinal falls, so you cannot lose.",
        )
        .opening_at("((())(())(()))")
        .with_presets(&[
            ("A long fight", "(((())))"),
            ("Monstrous", "(((()())())(()))"),
            ("Beyond counting", "(((((())))))"),
        ])
        .moves_as("the number of the head to chop, as 1").solitaire().except(&[
        (Verb::Evaluate, "it is a game for one player; ask hydra_ordinal or hydra_length"),
        (Verb::Search, "it is a game for one player, who always wins"),
    ]);

pub(crate) struct Battle {
    pub hydra: Hydra,
    /// The number of the next move.
    turn: u64,
}

pub(super) fn entry() -> Entry {
    from_text(ABOUT, |text, _, budget| {
        Ok(Term::position(Battle { hydra: Hydra::read(text, budget)?, turn: 1 }))
    })
}

impl Position for Battle {
    fn value(&self, _: &Budget) -> Result<Game> {
        Err(ABOUT.refusal(Verb::Evaluate))
    }

    fn drawing(&self, _: &Budget) -> Result<Option<Drawing>> {
        self.hydra.to_drawing().map(Some)
    }

    fn diagram(&self) -> Option<String> {
        let outline = self.hydra.to_outline().unwrap_or_else(|error| error.to_string());
        Some(format!("move {}, ordinal {}\n{outline}", self.turn, self.hydra.ordinal()))
    }

    fn unlisted(&self) -> Option<&dyn Unlisted> {
        Some(self)
    }
}

impl Unlisted for Battle {
    fn has_move(&self, _: Player, _: &Budget) -> Result<bool> {
        Ok(!self.hydra.is_dead())
    }

    fn after(&self, _: Player, name: &str, budget: &Budget) -> Result<Term> {
        let hydra = self.hydra.chop(&self.hydra.head(number(name)?)?, &self.turn.into(), budget)?;
        Ok(Term::position(Battle { hydra, turn: self.turn + 1 }))
    }

    /// Every chop wins in the end.
    fn advise(&self, _: Player, _: &Budget) -> Result<Option<(String, Truth)>> {
        let chosen = Strategy::default().head(&self.hydra);
        let place = self.hydra.heads().iter().position(|head| *head == chosen);
        Ok(place.map(|place| ((place + 1).to_string(), Truth::True)))
    }
}

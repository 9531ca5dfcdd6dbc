//! Contorted Fractions as a position, so that a move in it is named by its fractions.

use dicotic_base::{Budget, Player, Result};
use dicotic_partizan::{Game, Position, Term};
use dicotic_surreal::{Contorted, Dyadic};

pub(super) struct Fractions {
    position: Contorted,
    value: Dyadic,
}

impl Fractions {
    pub(super) fn term(position: Contorted, budget: &Budget) -> Result<Term> {
        Ok(Term::position(Fractions { value: position.value(budget)?, position }))
    }
}

impl Position for Fractions {
    fn value(&self, _: &Budget) -> Result<Game> {
        Ok(self.value.clone().into())
    }

    /// A fraction has endlessly many options, so they are tried from the best until one loses.
    fn moves_that_win(
        &self,
        player: Player,
        wins: &mut dyn FnMut(Term) -> Result<bool>,
        budget: &Budget,
    ) -> Result<Option<Vec<String>>> {
        let mut names = Vec::new();
        for (place, from) in self.position.0.iter().enumerate() {
            if self.position.0[..place].contains(from) {
                continue;
            }
            for to in Contorted::options(from, player, budget)? {
                let mut option = self.position.clone();
                option.0[place] = to.clone();
                if !wins(Fractions::term(option, budget)?)? {
                    break;
                }
                budget.poll()?;
                names.push(format!("{from} to {to}"));
            }
        }
        Ok(Some(names))
    }
}

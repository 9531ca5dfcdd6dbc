//! Contorted Fractions, in which a fraction has endlessly many moves.

use dicotic_base::{Budget, Error, Player, Result, Truth};
use dicotic_partizan::{About, Entry, Game, Part, Position, Term, Unlisted, Verb};
use dicotic_surreal::{Contorted, Rational};

use super::{InRow, from_text, words};

const ABOUT: About = About::new("Contorted")
    .also_called(&["contorted fractions"])
    .rules(
        "Replace a fraction by one with a smaller denominator, or an integer by one nearer 0. Left must lower it, and \
         Right must raise it.",
    )
    .opening_at("2/5 -1/3 3/8 -2/7")
    .moves_as("a fraction and a simpler one, lower for Left and higher for Right, as 2/5 to 1/3")
    .except(&[
        (Verb::Misere, "a fraction has endlessly many moves"),
        (Verb::Search, "its positions are fractions, which have no rows and columns"),
        (Verb::Draw, "its positions are only fractions"),
    ]);

pub(crate) struct Fractions(pub Contorted);

pub(super) fn entry() -> Entry {
    from_text(ABOUT, |text, _, _| Ok(Term::position(Fractions(Contorted(fractions(text)?)))))
}

fn fractions(text: &str) -> Result<Vec<Rational>> {
    words(text).map(|word| word.parse().map_err(|error: Error| error.unplaced().within(word))).collect()
}

impl Position for Fractions {
    fn value(&self, budget: &Budget) -> Result<Game> {
        Ok(self.0.value(budget)?.into())
    }

    fn as_played(&self) -> Result<Part> {
        Err(ABOUT.refusal(Verb::Misere))
    }

    fn drawing(&self, _: &Budget) -> Result<Option<dicotic_draw::Drawing>> {
        Err(ABOUT.refusal(Verb::Draw))
    }

    /// A fraction has endlessly many options, so they are tried from the best until one loses.
    fn moves_that_win(
        &self,
        player: Player,
        wins: &mut dyn FnMut(Term) -> Result<bool>,
        budget: &Budget,
    ) -> Result<Option<Vec<String>>> {
        let mut names = Vec::new();
        for (place, from) in self.0.0.iter().enumerate() {
            if self.0.0[..place].contains(from) {
                continue;
            }
            for to in Contorted::options(from, player, budget)? {
                let mut option = self.0.clone();
                option.0[place] = to.clone();
                if !wins(Term::position(Fractions(option)))? {
                    break;
                }
                budget.poll()?;
                names.push(format!("{from} to {to}"));
            }
        }
        Ok(Some(names))
    }

    fn diagram(&self) -> Option<String> {
        Some(self.0.0.iter().fold("fractions:".to_owned(), |line, fraction| format!("{line} {fraction}")))
    }

    fn unlisted(&self) -> Option<&dyn Unlisted> {
        Some(self)
    }
}

impl Unlisted for Fractions {
    fn has_move(&self, player: Player, budget: &Budget) -> Result<bool> {
        Ok(self.0.best_move(player, budget)?.is_some())
    }

    fn after(&self, player: Player, name: &str, _: &Budget) -> Result<Term> {
        let typed = InRow::read(name)?;
        let [from, to] = &fractions(typed.name)?[..] else {
            return Err(Error::syntax(format!("expected {}", ABOUT.move_format)));
        };
        let place = typed
            .place(&self.0.0, from)?
            .ok_or_else(|| Error::domain(format!("{from} is not among the fractions")))?;
        if !Contorted::allows(player, from, to) {
            let help = format!(
                "{player} must {} it, to a smaller denominator or to an integer nearer 0",
                player.pick("lower", "raise")
            );
            return Err(Error::domain(format!("{from} to {to} is not a move for {player}")).with_help(help));
        }
        let mut next = self.0.clone();
        next.0[place] = to.clone();
        Ok(Term::position(Fractions(next)))
    }

    fn advise(&self, player: Player, budget: &Budget) -> Result<Option<(String, Truth)>> {
        let wins = Truth::from(player.signed(self.0.value(budget)?).sign().is_gt());
        Ok(self
            .0
            .best_move(player, budget)?
            .map(|(place, to)| (format!("{} to {to}", self.0.0[place]), wins)))
    }
}

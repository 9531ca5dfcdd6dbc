//! The impartial version of a game: either player may make either's moves, throughout.

use std::sync::Arc;

use dicotic_base::{Budget, Outcome, Player, Result, deep};
use dicotic_draw::Drawing;
use rustc_hash::{FxHashMap, FxHashSet};

use super::mixed::Mixed;
use super::{Part, Ruleset, Solvers, Threads, contest};
use crate::term::Shape;
use crate::{Form, Game, Position, Term};

/// Its positions list every legal move.
#[derive(Clone, PartialEq)]
struct EitherMoves;

impl Ruleset for EitherMoves {
    type Position = Part;

    const IS_IMPARTIAL: bool = true;

    fn options(&self, part: &Part, _: Player, mut visit: impl FnMut(Part)) {
        for player in Player::BOTH {
            Mixed.options(part, player, &mut visit);
        }
    }

    fn components(&self, part: Part, visit: impl FnMut(Part)) {
        part.summands(visit);
    }

    fn summands(&self, part: Part, visit: impl FnMut(Part)) {
        part.summands(visit);
    }
}

struct Impartially {
    /// It is one position.
    partizan: Term,
    solvers: Arc<Solvers>,
}

impl Position for Impartially {
    fn value(&self, budget: &Budget) -> Result<Game> {
        Ok(self.as_played()?.value(&self.solvers, Threads::All, budget)?)
    }

    fn outcome(&self, budget: &Budget) -> Result<Outcome> {
        let parts = [(self.as_played()?, Player::Left)];
        let wins = contest(&parts, &self.solvers).wins_first(Game::ZERO, Player::Left, Threads::All, budget);
        let wins = self.solvers.relieved(wins)?;
        Ok(Outcome::from_first_moves(wins, wins))
    }

    fn parts(&self) -> Result<Option<Vec<Part>>> {
        Ok(Some(vec![self.as_played()?]))
    }

    fn as_played(&self) -> Result<Part> {
        Ok(Part::new(EitherMoves, self.partizan.as_played()?))
    }

    fn is_loopy(&self, budget: &Budget) -> Result<bool> {
        self.partizan.as_position().map_or(Ok(false), |position| position.is_loopy(budget))
    }

    /// A move that both players have is listed once. If their moves of one name differ, Right's says so.
    fn named_options(&self, _: Player, budget: &Budget) -> Result<Option<Vec<(String, Term)>>> {
        let mut moves = Vec::new();
        let mut seen = FxHashSet::default();
        let mut names = FxHashSet::default();
        for player in Player::BOTH {
            let Some(options) = self.partizan.named_options(player, budget)? else { return Ok(None) };
            for (name, partizan) in options {
                if seen.insert((name.clone(), partizan.as_played()?)) {
                    let name = if names.insert(name.clone()) { name } else { format!("{name} as {player}") };
                    moves.push((
                        name,
                        Term::position(Impartially { partizan, solvers: self.solvers.clone() }),
                    ));
                }
            }
        }
        Ok(Some(moves))
    }

    fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
        self.partizan.drawing(budget)
    }

    fn notation(&self) -> Option<String> {
        self.partizan.as_position()?.notation()
    }

    fn diagram(&self) -> Option<String> {
        self.partizan.as_position()?.diagram()
    }
}

fn of_form(form: Form, known: &mut FxHashMap<Form, Form>, budget: &Budget) -> Result<Form> {
    if let Some(&impartial) = known.get(&form) {
        return Ok(impartial);
    }
    let mut options = Vec::new();
    for player in Player::BOTH {
        for option in form.options(player, budget)? {
            budget.check()?;
            options.push(deep(|| of_form(option, known, budget))?);
        }
    }
    let impartial = Form::new(options.clone(), options, budget)?;
    known.insert(form, impartial);
    Ok(impartial)
}

impl Term {
    /// The game in which either player may make either's moves of this one, throughout. That of Domineering is Cram.
    ///
    /// # Errors
    /// A domain error if only the value of some part is known.
    pub fn impartial(&self, budget: &Budget) -> Result<Term> {
        budget.check()?;
        let of = |term: &Term| deep(|| term.impartial(budget));
        match self.shape() {
            Shape::Position(position) => {
                position.as_played()?;
                Ok(Term::position(Impartially { partizan: self.clone(), solvers: Arc::default() }))
            }
            Shape::Negative(game) => of(game),
            Shape::Sum(g, h) => Ok(of(g)? + of(h)?),
            _ => {
                Term::from_form(of_form(self.game_tree(budget)?, &mut FxHashMap::default(), budget)?, budget)
            }
        }
    }
}

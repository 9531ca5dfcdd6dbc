//! A run of expressions that share variables.

use std::collections::HashMap;

use dicotic_base::{Budget, Error, Player, Result, deep};
use dicotic_loopy::Loopy;
use dicotic_notation::{Expr, Note, Style, parse_within};
use dicotic_partizan::explain::Explanation;
use dicotic_partizan::{Game, Term};
use dicotic_surreal::Surreal;
use dicotic_sylver::Semigroup;

use crate::evaluator::Evaluator;
use crate::value::Value;

/// The variables of a REPL or a batch, with the last result as `_`.
#[derive(Default)]
pub struct Session {
    pub(crate) variables: HashMap<String, Value>,
}

/// The value of an expression.
#[derive(Clone)]
pub struct Evaluated(pub(crate) Value);

impl Session {
    /// A session with no variables.
    pub fn new() -> Session {
        Session::default()
    }

    /// Evaluates an expression or an assignment, and adds to `notes` how ambiguous spellings were
    /// read. If it fails, the variables are as they were.
    pub fn evaluate(&mut self, text: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Evaluated> {
        budget.admit()?;
        let parsed = parse_within(text, budget)?;
        notes.extend(parsed.notes);
        if let Some((name, span)) = &parsed.target
            && ["true", "false", "none", "unknown", "omega"].contains(&name.as_str())
        {
            return Err(
                Error::domain(format!("{name} is a constant, and cannot be assigned")).at(span.clone())
            );
        }
        let value = Evaluator::new(&self.variables, notes, budget).value(&parsed.expr)?;
        force(&value, budget)?;
        let answer = value.settled(budget)?;
        if let Value::Loopy(game) = &answer {
            let doubts = Player::BOTH.into_iter().filter_map(|player| game.side(player, budget).err());
            notes.extend(doubts.map(|doubt| {
                Note::new(format!("{doubt}, so this form is not canonical"), parsed.expr.span.clone())
            }));
        }
        for name in parsed.target.map(|(name, _)| name).into_iter().chain(["_".to_owned()]) {
            self.variables.insert(name, value.clone());
        }
        Ok(Evaluated(answer))
    }

    /// Evaluates an expression as far as its shape needs, and assigns nothing. A game keeps its form,
    /// and a position is not searched until its value is asked for.
    pub fn read(&self, text: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Evaluated> {
        budget.admit()?;
        let parsed = parse_within(text, budget)?;
        notes.extend(parsed.notes);
        Evaluator::new(&self.variables, notes, budget).value(&parsed.expr).map(Evaluated)
    }

    /// Why a form simplifies as it does, or how a comparison or `outcome(G)` is won.
    pub fn explain(&self, text: &str, budget: &Budget) -> Result<Explanation> {
        Explanation::of_expression(
            &parse_within(text, budget)?.expr,
            |expr| self.term(expr, budget, &mut Vec::new()),
            budget,
        )
    }

    pub(crate) fn term(&self, expr: &Expr, budget: &Budget, notes: &mut Vec<Note>) -> Result<Term> {
        let value = Evaluator::new(&self.variables, notes, budget).value(expr)?;
        value.term().map_err(|error| error.at(expr.span.clone()))
    }

    /// Gives a variable a value.
    pub fn assign(&mut self, name: &str, value: Evaluated) {
        self.variables.insert(name.to_owned(), value.0);
    }
}

/// Finds the values that evaluation put off, so that an expression that fails assigns nothing.
fn force(value: &Value, budget: &Budget) -> Result<()> {
    budget.check()?;
    match value {
        Value::Game(term) => term.evaluate(budget),
        Value::List(items) => items.iter().try_for_each(|item| deep(|| force(item, budget))),
        _ => Ok(()),
    }
}

impl Evaluated {
    /// A plain word for the type: `game`, `loopy`, `surreal`, `list`, `outcome`, `relation`, `bool`, `string`, ….
    pub fn kind(&self) -> &'static str {
        self.0.kind()
    }

    /// The value as `style` writes it. The text reads back as the same value.
    pub fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        self.0.to_text(style, budget)
    }

    /// The value as a short game.
    ///
    /// # Errors
    /// A domain error unless it equals one.
    pub fn to_game(&self, budget: &Budget) -> Result<Game> {
        self.0.settled(budget)?.term()?.value(budget)
    }

    /// The value as a loopy game, or a domain error if it is no game.
    pub fn to_loopy(&self, budget: &Budget) -> Result<Loopy> {
        self.0.loopy(budget)
    }

    /// The value as a short game that keeps its form, or a domain error.
    pub fn to_term(&self) -> Result<Term> {
        self.0.term()
    }

    /// The number that the value equals, or a domain error.
    pub fn to_surreal(&self, budget: &Budget) -> Result<Surreal> {
        self.0.surreal(budget)
    }

    /// The elements, if the value is a list.
    pub fn items(&self) -> Option<impl Iterator<Item = Evaluated>> {
        Some(self.0.list().ok()?.iter().cloned().map(Evaluated))
    }

    /// The characters, if the value is a string.
    pub fn as_str(&self) -> Option<&str> {
        self.0.text().ok()
    }
}

macro_rules! evaluated_from {
    ($($type:ty),*) => {$(
        impl From<$type> for Evaluated {
            fn from(value: $type) -> Evaluated {
                Evaluated(value.into())
            }
        }
    )*};
}

evaluated_from!(Game, Term, Loopy, Surreal, &Semigroup, String, bool);

impl FromIterator<Evaluated> for Evaluated {
    fn from_iter<I: IntoIterator<Item = Evaluated>>(items: I) -> Evaluated {
        Evaluated(items.into_iter().map(|item| item.0).collect::<Vec<_>>().into())
    }
}

//! A value of the language, as programs see it.

use dicotic_base::{Answer, Budget, Outcome, Result, Truth};
use dicotic_draw::Drawing;
use dicotic_loopy::Loopy;
use dicotic_notation::{Comparison, Operator, Style};
use dicotic_partizan::{Game, Term};
use dicotic_surreal::{Rational, Surreal};
use dicotic_sylver::Semigroup;

use crate::evaluator::Callable;
use crate::registry::BuiltIn;
use crate::value::Value;
use crate::{Function, operators};

/// The value of an expression.
#[derive(Clone, Debug)]
pub struct Evaluated(pub(crate) Value);

impl Evaluated {
    /// A plain word for the type: `game`, `loopy`, `surreal`, `list`, `outcome`, `relation`, `bool`, `string`, ….
    pub fn kind(&self) -> &'static str {
        self.0.kind()
    }

    /// The value as `style` writes it. The text reads back as the same value.
    pub fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        self.0.to_text(style, budget)
    }

    /// The answer that `eval` gives, with the further fields of JSON if it is `for_json`.
    pub fn to_answer(&self, style: Style, for_json: bool, budget: &Budget) -> Result<Answer> {
        match self.kind() {
            "game" => self.0.term()?.to_answer(style, for_json, budget),
            kind => Ok(Answer::new(kind, self.to_text(style, budget)?)),
        }
    }

    /// The value as a short game.
    ///
    /// # Errors
    /// A domain error unless it equals one.
    pub fn to_game(&self, budget: &Budget) -> Result<Game> {
        self.0.settled(budget)?.game(budget)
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
        Some(self.0.items()?.iter().cloned().map(Evaluated))
    }

    /// The characters, if the value is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let Value::Text(text) = &self.0 { Some(text) } else { None }
    }

    /// The fraction, if the value was given as a number. A game that equals one was not.
    pub fn as_fraction(&self) -> Option<Rational> {
        self.0.as_fraction().map(std::borrow::Cow::into_owned)
    }

    /// The truth, if the value is `true`, `false` or `unknown`.
    pub fn as_truth(&self) -> Option<Truth> {
        if let Value::Truth(truth) = self.0 { Some(truth) } else { None }
    }

    /// The position of a ruleset that the value is, whether short or loopy.
    pub fn as_position(&self) -> Option<&Term> {
        self.0.as_position()
    }

    /// The figure of anything that has one, as the function `draw` gives it.
    pub fn to_drawing(&self, budget: &Budget) -> Result<Drawing> {
        self.0.figure(budget)
    }

    /// The picture that goes with a figure, a position, a sum of positions, a thermograph or a semigroup.
    pub fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
        self.0.drawing(budget)
    }

    /// What the prefix `-` gives.
    pub fn negative(&self) -> Result<Evaluated> {
        operators::negative(&self.0).map(Evaluated)
    }

    /// What a binary operator gives.
    pub fn operate(&self, operator: Operator, other: &Evaluated, budget: &Budget) -> Result<Evaluated> {
        operators::binary(operator, &self.0, &other.0, budget).map(Evaluated)
    }

    /// Whether a comparison holds.
    pub fn is(&self, comparison: Comparison, other: &Evaluated, budget: &Budget) -> Result<Truth> {
        operators::comparison(comparison, &self.0, &other.0, budget)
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

evaluated_from!(Game, Term, Loopy, Surreal, Rational, Semigroup, String, bool, Truth, Outcome, Drawing);

impl From<&'static Function> for Evaluated {
    fn from(function: &'static Function) -> Evaluated {
        Evaluated(Callable::BuiltIn(BuiltIn::Standard(function)).into())
    }
}

impl From<&Semigroup> for Evaluated {
    fn from(semigroup: &Semigroup) -> Evaluated {
        semigroup.clone().into()
    }
}

impl FromIterator<Evaluated> for Evaluated {
    fn from_iter<I: IntoIterator<Item = Evaluated>>(items: I) -> Evaluated {
        Evaluated(items.into_iter().map(|item| item.0).collect::<Vec<_>>().into())
    }
}

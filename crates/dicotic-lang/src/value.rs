//! The values of the language.

use std::ops::Deref;
use std::sync::Arc;

use dicotic_base::{Budget, Error, Outcome, Relation, Result, Span, deep, integer};
use dicotic_loopy::Loopy;
use dicotic_notation::{MAX_TEXT, Note, Style};
use dicotic_partizan::{Game, Term};
use dicotic_surreal::{Dyadic, Ordinal, Rational, Surreal};
use dicotic_sylver::Semigroup;
use num_bigint::{BigInt, BigUint};

#[derive(Clone)]
pub(crate) enum Value {
    /// A number in canonical form. It enters the value store only when it is used as a game.
    Number(Rational),
    /// A number that is not rational.
    Surreal(Surreal),
    Game(Term),
    /// A game that was written with cycles. It may still equal a short one.
    Loopy(Loopy),
    List(List),
    Text(Arc<str>),
    Bool(bool),
    Outcome(Outcome),
    Relation(Relation),
    None,
    /// Neither proved nor refuted.
    Unknown,
}

#[derive(Clone)]
pub(crate) struct List {
    items: Arc<Vec<Value>>,
    /// Whether the list stands for the semigroup that it generates.
    is_semigroup: bool,
}

impl Deref for List {
    type Target = [Value];
    fn deref(&self) -> &[Value] {
        &self.items
    }
}

impl Drop for List {
    fn drop(&mut self) {
        if let Some(items) = Arc::get_mut(&mut self.items) {
            deep(|| items.clear());
        }
    }
}

/// The words that name values, so that every answer reads back.
pub(crate) const CONSTANTS: [(&str, Value); 12] = [
    ("true", Value::Bool(true)),
    ("false", Value::Bool(false)),
    ("none", Value::None),
    ("unknown", Value::Unknown),
    ("L", Value::Outcome(Outcome::Left)),
    ("R", Value::Outcome(Outcome::Right)),
    ("N", Value::Outcome(Outcome::Next)),
    ("P", Value::Outcome(Outcome::Previous)),
    ("<", Value::Relation(Relation::Less)),
    ("=", Value::Relation(Relation::Equal)),
    (">", Value::Relation(Relation::Greater)),
    ("||", Value::Relation(Relation::Confused)),
];

impl Value {
    /// The plain word for the value's type.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Value::Number(x) if x.to_dyadic().is_none() => "surreal",
            Value::Surreal(_) => "surreal",
            Value::Number(_) | Value::Game(_) => "game",
            Value::Loopy(_) => "loopy",
            Value::List(_) => "list",
            Value::Text(_) => "string",
            Value::Bool(_) => "bool",
            Value::Outcome(_) => "outcome",
            Value::Relation(_) => "relation",
            Value::None => "none",
            Value::Unknown => "unknown",
        }
    }

    /// The error for finding this value where `wanted` should be.
    pub(crate) fn is_not(&self, wanted: &str) -> Error {
        let found = match self {
            Value::Number(_) | Value::Surreal(_) => "another number",
            Value::Game(_) => "another game",
            Value::Loopy(_) => "a loopy game",
            Value::List(_) => "a list",
            Value::Text(_) => "a string",
            Value::Bool(_) | Value::Unknown => "a truth value",
            Value::Outcome(_) => "an outcome",
            Value::Relation(_) => "a relation",
            Value::None => "none",
        };
        let shown = match self {
            Value::Number(x) => Surreal::from(x.clone()).to_brief_text(),
            Value::Surreal(x) => x.to_brief_text(),
            Value::Game(_) => Some("a game that is not one".to_owned()),
            _ => None,
        };
        Error::domain(format!("expected {wanted}, but found {}", shown.as_deref().unwrap_or(found)))
    }

    pub(crate) fn term(&self) -> Result<Term> {
        match self {
            Value::Number(x) => Ok(Game::from(Dyadic::try_from(x)?).into()),
            Value::Game(term) => Ok(term.clone()),
            Value::Surreal(_) | Value::Loopy(_) => Err(self.is_not("a short game")),
            _ => Err(self.is_not("a game")),
        }
    }

    pub(crate) fn note_on_form(&self, span: Span) -> Option<Note> {
        if let Value::Game(term) = self { term.note_on_form(span) } else { None }
    }

    pub(crate) fn is_loopy(&self) -> bool {
        matches!(self, Value::Loopy(_))
    }

    pub(crate) fn loopy(&self, budget: &Budget) -> Result<Loopy> {
        if let Value::Loopy(game) = self {
            Ok(game.clone())
        } else {
            Loopy::of_game(self.term()?.value(budget)?, budget)
        }
    }

    /// The same value, as a short game if it is a loopy one that equals one. Its form is lost.
    pub(crate) fn settled(&self, budget: &Budget) -> Result<Value> {
        let short = if let Value::Loopy(game) = self { game.to_game(budget)? } else { None };
        Ok(short.map_or_else(|| self.clone(), Value::from))
    }

    /// The number that the value equals, if any.
    pub(crate) fn to_number(&self, budget: &Budget) -> Result<Option<Rational>> {
        Ok(match self {
            Value::Number(x) => Some(x.clone()),
            Value::Game(term) => term.to_number(budget)?.as_ref().map(Rational::from),
            Value::Loopy(game) => {
                game.to_game(budget)?.and_then(Game::to_number).as_ref().map(Rational::from)
            }
            _ => None,
        })
    }

    pub(crate) fn number(&self, budget: &Budget) -> Result<Rational> {
        self.to_number(budget)?
            .ok_or_else(|| self.is_not(if self.is_transfinite() { "a fraction" } else { "a number" }))
    }

    pub(crate) fn is_transfinite(&self) -> bool {
        matches!(self, Value::Surreal(_))
    }

    pub(crate) fn surreal(&self, budget: &Budget) -> Result<Surreal> {
        if let Value::Surreal(x) = self { Ok(x.clone()) } else { self.number(budget).map(Surreal::from) }
    }

    pub(crate) fn integer(&self, budget: &Budget) -> Result<BigInt> {
        let number = self.to_number(budget)?.ok_or_else(|| self.is_not("an integer"))?;
        integer::charge(number.numerator().bits(), budget)?;
        number.to_integer().cloned().ok_or_else(|| Value::Number(number).is_not("an integer"))
    }

    /// An integer of a machine type.
    pub(crate) fn small<T: TryFrom<BigInt>>(&self, budget: &Budget) -> Result<T> {
        let n = self.integer(budget)?;
        T::try_from(n.clone()).map_err(|_| {
            if n < BigInt::ZERO && T::try_from((-1).into()).is_err() {
                Value::from(n).is_not("an integer that is not negative")
            } else {
                Error::limit("this number is too large here")
            }
        })
    }

    pub(crate) fn text(&self) -> Result<&str> {
        if let Value::Text(text) = self { Ok(text) } else { Err(self.is_not("a string")) }
    }

    /// A string of `length` bytes, unless that is too long.
    pub(crate) fn long_text(length: Option<usize>, text: impl FnOnce() -> String) -> Result<Value> {
        let error = || Error::limit(format!("a string may have at most {} MiB", MAX_TEXT >> 20));
        length.filter(|&length| length <= MAX_TEXT).map(|_| text().into()).ok_or_else(error)
    }

    pub(crate) fn list(&self) -> Result<&[Value]> {
        if let Value::List(items) = self { Ok(items) } else { Err(self.is_not("a list")) }
    }

    /// The list as `<a,b>` gives it: a semigroup if it holds whole numbers from 0 up, and otherwise as it is.
    pub(crate) fn into_generators(mut self, budget: &Budget) -> Result<Value> {
        if let Value::List(list) = &mut self {
            list.is_semigroup = true;
            for item in list.items.iter() {
                let number = item.to_number(budget)?;
                list.is_semigroup &= number.is_some_and(|n| n.to_integer().is_some() && n.sign().is_ge());
            }
        }
        Ok(self)
    }

    pub(crate) fn is_semigroup(&self) -> bool {
        matches!(self, Value::List(list) if list.is_semigroup)
    }

    /// The number, if the value is one that is not a short game.
    pub(crate) fn non_dyadic(&self) -> Option<Surreal> {
        match self {
            Value::Number(x) if x.to_dyadic().is_none() => Some(x.clone().into()),
            Value::Surreal(x) => Some(x.clone()),
            _ => None,
        }
    }

    pub(crate) fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        let mut out = String::new();
        self.write(style, budget, &mut out).map(|()| out)
    }

    fn write(&self, style: Style, budget: &Budget, out: &mut String) -> Result<()> {
        budget.check()?;
        let text = match self {
            Value::Number(x) => {
                integer::charge(x.numerator().bits() + x.denominator().bits(), budget)?;
                x.to_text(style)
            }
            Value::Surreal(x) => x.try_to_text(style, budget)?,
            Value::Game(term) => term.to_text(style, budget)?,
            Value::Loopy(game) => game.to_text(style, budget)?,
            Value::List(items) => {
                out.push('[');
                for (i, item) in items.iter().enumerate() {
                    *out += if i == 0 { "" } else { "," };
                    deep(|| item.write(style, budget, out))?;
                }
                "]".to_owned()
            }
            Value::Text(text) => {
                // It is copied as it is escaped, and once more into the answer.
                budget.reserve(2 * text.len() as u64)?;
                style.string(text)
            }
            Value::Bool(truth) => style.word(&truth.to_string()),
            Value::Outcome(outcome) => style.word(&outcome.to_string()),
            Value::Relation(relation) => style.relation(*relation).to_owned(),
            Value::None | Value::Unknown => style.word(self.kind()),
        };
        if matches!(self, Value::Number(_) | Value::Surreal(_)) {
            dicotic_notation::check_numbers(&text)?;
        }
        *out += &text;
        if out.len() > MAX_TEXT {
            return Err(Error::limit(format!("this answer takes more than {} MiB to write", MAX_TEXT >> 20)));
        }
        Ok(())
    }
}

macro_rules! conversions {
    ($($type:ty => $convert:expr),* $(,)?) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Value {
                $convert(value)
            }
        }
    )*};
}

conversions! {
    Rational => Value::Number,
    Surreal => |x: Surreal| x.to_rational().map_or(Value::Surreal(x), Value::Number),
    Ordinal => |x| Surreal::from(x).into(),
    Term => Value::Game,
    Loopy => Value::Loopy,
    bool => Value::Bool,
    Option<bool> => |truth: Option<bool>| truth.map_or(Value::Unknown, Value::Bool),
    Outcome => Value::Outcome,
    Relation => Value::Relation,
    Game => |game: Game| Value::Game(game.into()),
    Dyadic => |x| Value::Number(Rational::from(&x)),
    BigInt => |n: BigInt| Value::Number(n.into()),
    BigUint => |n| BigInt::from(n).into(),
    u64 => |n| BigInt::from(n).into(),
    &Semigroup => |semigroup: &Semigroup| {
        let items = semigroup.minimal_generators().iter().cloned().map(Value::from).collect();
        Value::List(List { items: Arc::new(items), is_semigroup: true })
    },
    String => |text: String| Value::Text(text.into()),
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::List(List { items: Arc::new(items.into_iter().map(T::into).collect()), is_semigroup: false })
    }
}

//! The values of the language.

use std::sync::{Arc, OnceLock};

use dicotic_base::{Budget, Error, Outcome, Player, Relation, Result, Span, Truth, deep, integer};
use dicotic_draw::Drawing;
use dicotic_loopy::Loopy;
use dicotic_notation::{MAX_TEXT, Note, Style};
use dicotic_partizan::{Game, Term, draw_thermographs};
use dicotic_surreal::{Dyadic, Ordinal, Rational, Surreal};
use dicotic_sylver::{Grid, Semigroup};
use num_bigint::{BigInt, BigUint};

/// Public only because the conversions of parameters mention it. No other crate can name it.
#[derive(Clone, Debug)]
pub enum Value {
    /// A number in canonical form. It enters the value store only when it is used as a game.
    Number(Rational),
    /// A number that is not rational.
    Surreal(Surreal),
    Game(Term),
    /// A game with cycles, which may still equal a short one; and the position of a ruleset that it is, if any.
    Loopy(Loopy, Option<Term>),
    List(Arc<Items>),
    Semigroup(Arc<Generated>),
    Thermograph(Arc<Walls>),
    Text(Arc<str>),
    /// `unknown` also stands for an outcome that is not proved.
    Truth(Truth),
    Outcome(Outcome),
    Relation(Relation),
    None,
}

#[derive(Debug)]
pub struct Items(Vec<Value>);

impl Drop for Items {
    fn drop(&mut self) {
        deep(|| self.0.clear());
    }
}

/// The sums of some whole numbers. It is written as their list, and may have a gcd above 1.
#[derive(Debug)]
pub struct Generated {
    generators: Vec<Value>,
    /// Its Apéry set is costly, so it is found once.
    numerical: OnceLock<Arc<Semigroup>>,
}

/// A thermograph. It is written as the corners [t,x] of its left wall and of its right.
#[derive(Debug)]
pub struct Walls {
    game: Game,
    corners: [Value; 2],
}

impl Walls {
    pub(crate) fn of(game: Game, budget: &Budget) -> Result<Walls> {
        let thermograph = game.thermograph(budget)?;
        let wall = |player| {
            Vec::from_iter(thermograph.corners(player).iter().map(|(t, x)| vec![t.clone(), x.clone()])).into()
        };
        Ok(Walls { game, corners: Player::BOTH.map(wall) })
    }
}

/// The words that name values, so that every answer reads back.
pub(crate) const CONSTANTS: [(&str, Value); 12] = [
    ("true", Value::Truth(Truth::True)),
    ("false", Value::Truth(Truth::False)),
    ("none", Value::None),
    ("unknown", Value::Truth(Truth::Unknown)),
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
            Value::Loopy(..) => "loopy",
            Value::List(_) | Value::Semigroup(_) | Value::Thermograph(_) => "list",
            Value::Text(_) => "string",
            Value::Truth(Truth::Unknown) => "unknown",
            Value::Truth(_) => "bool",
            Value::Outcome(_) => "outcome",
            Value::Relation(_) => "relation",
            Value::None => "none",
        }
    }

    /// The error for finding this value where `wanted` should be.
    pub(crate) fn is_not(&self, wanted: &str) -> Error {
        let found = match self {
            Value::Number(_) | Value::Surreal(_) => "another number",
            Value::Game(_) => "another game",
            Value::Loopy(..) => "a loopy game",
            Value::List(_) => "a list",
            Value::Semigroup(_) => "a semigroup",
            Value::Thermograph(_) => "a thermograph",
            Value::Text(_) => "a string",
            Value::Truth(_) => "a truth value",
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
            Value::Surreal(_) | Value::Loopy(..) => Err(self.is_not("a short game")),
            _ => Err(self.is_not("a game")),
        }
    }

    pub(crate) fn note_on_form(&self, span: Span) -> Option<Note> {
        if let Value::Game(term) = self { term.note_on_form(span) } else { None }
    }

    pub(crate) fn is_loopy(&self) -> bool {
        matches!(self, Value::Loopy(..))
    }

    pub(crate) fn loopy(&self, budget: &Budget) -> Result<Loopy> {
        if let Value::Loopy(game, _) = self {
            Ok(game.clone())
        } else {
            Loopy::of_game(self.term()?.value(budget)?, budget)
        }
    }

    /// The same value, as a short game if it is a loopy one that equals one. Its form is lost.
    pub(crate) fn settled(&self, budget: &Budget) -> Result<Value> {
        let short = if let Value::Loopy(game, _) = self { game.to_game(budget)? } else { None };
        Ok(short.map_or_else(|| self.clone(), Value::from))
    }

    /// The number that the value equals, if any.
    pub(crate) fn to_number(&self, budget: &Budget) -> Result<Option<Rational>> {
        Ok(match self {
            Value::Number(x) => Some(x.clone()),
            Value::Game(term) => term.to_number(budget)?.as_ref().map(Rational::from),
            Value::Loopy(game, _) => {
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

    pub(crate) fn text(&self) -> Result<&Arc<str>> {
        if let Value::Text(text) = self { Ok(text) } else { Err(self.is_not("a string")) }
    }

    /// Refuses a string of so many bytes, if that is too long or has overflowed.
    pub(crate) fn check_length(length: Option<usize>) -> Result<()> {
        match length {
            Some(..=MAX_TEXT) => Ok(()),
            _ => Err(Error::limit(format!("a string may have at most {} MiB", MAX_TEXT >> 20))),
        }
    }

    /// The items, if the value is written as a list.
    pub(crate) fn items(&self) -> Option<&[Value]> {
        match self {
            Value::List(items) => Some(&items.0),
            Value::Semigroup(semigroup) => Some(&semigroup.generators),
            Value::Thermograph(walls) => Some(&walls.corners),
            _ => None,
        }
    }

    pub(crate) fn list(&self) -> Result<&[Value]> {
        self.items().ok_or_else(|| self.is_not("a list"))
    }

    /// What `<a,b>` gives: a semigroup if these are whole numbers from 0 up, and otherwise their list.
    pub(crate) fn generated_by(generators: Vec<Value>, budget: &Budget) -> Result<Value> {
        for item in &generators {
            if !item.to_number(budget)?.is_some_and(|n| n.to_integer().is_some() && n.sign().is_ge()) {
                return Ok(generators.into());
            }
        }
        Ok(Value::Semigroup(Arc::new(Generated { generators, numerical: OnceLock::new() })))
    }

    pub(crate) fn is_semigroup(&self) -> bool {
        matches!(self, Value::Semigroup(_))
    }

    /// The numerical semigroup that a list generates.
    pub(crate) fn semigroup(&self, budget: &Budget) -> Result<Arc<Semigroup>> {
        let unkept = OnceLock::new();
        let kept = if let Value::Semigroup(semigroup) = self { &semigroup.numerical } else { &unkept };
        if let Some(known) = kept.get() {
            return Ok(known.clone());
        }
        let generators = self.list()?.iter().map(|n| n.integer(budget)).collect::<Result<Vec<_>>>()?;
        let semigroup = Semigroup::new(generators, budget)?;
        Ok(kept.get_or_init(|| Arc::new(semigroup)).clone())
    }

    /// Whether the value is a number that is not a short game.
    pub(crate) fn is_non_dyadic(&self) -> bool {
        match self {
            Value::Number(x) => x.denominator().magnitude().count_ones() > 1,
            _ => self.is_transfinite(),
        }
    }

    /// That number.
    pub(crate) fn non_dyadic(&self) -> Option<Surreal> {
        match self {
            Value::Number(x) if self.is_non_dyadic() => Some(x.clone().into()),
            Value::Surreal(x) => Some(x.clone()),
            _ => None,
        }
    }

    pub(crate) fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
        match self {
            Value::Game(position) | Value::Loopy(_, Some(position)) => position.drawing(budget),
            Value::Semigroup(_) => Ok(Some(Grid::new(&*self.semigroup(budget)?, &[])?.to_drawing())),
            Value::Thermograph(walls) => Ok(Some(draw_thermographs(&[walls.game], budget)?)),
            _ => Ok(None),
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
            Value::Loopy(game, _) => game.to_text(style, budget)?,
            Value::List(_) | Value::Semigroup(_) | Value::Thermograph(_) => {
                out.push('[');
                for (i, item) in self.list()?.iter().enumerate() {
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
            Value::Truth(truth) => style.word(&truth.to_string()),
            Value::Outcome(outcome) => style.word(&outcome.to_string()),
            Value::Relation(relation) => style.relation(*relation).to_owned(),
            Value::None => style.word(self.kind()),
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
    Loopy => |game| Value::Loopy(game, None),
    Truth => Value::Truth,
    bool => |holds: bool| Value::Truth(holds.into()),
    Outcome => Value::Outcome,
    Relation => Value::Relation,
    Game => |game: Game| Value::Game(game.into()),
    Dyadic => |x| Value::Number(Rational::from(&x)),
    BigInt => |n: BigInt| Value::Number(n.into()),
    BigUint => |n| BigInt::from(n).into(),
    i64 => |n| BigInt::from(n).into(),
    u32 => |n| BigInt::from(n).into(),
    u64 => |n| BigInt::from(n).into(),
    usize => |n| BigInt::from(n).into(),
    Semigroup => |semigroup: Semigroup| {
        let generators = semigroup.minimal_generators().iter().cloned().map(Value::from).collect();
        Value::Semigroup(Arc::new(Generated { generators, numerical: Arc::new(semigroup).into() }))
    },
    Walls => |walls| Value::Thermograph(Arc::new(walls)),
    crate::Evaluated => |value: crate::Evaluated| value.0,
    String => |text: String| Value::Text(text.into()),
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::List(Arc::new(Items(items.into_iter().map(T::into).collect())))
    }
}

//! The values of the language.

mod equality;
mod listing;
mod text;
mod whole;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use dicotic_base::{Budget, Error, Outcome, Player, Relation, Result, Span, Truth, deep, integer};
use dicotic_draw::Drawing;
use dicotic_loopy::Loopy;
use dicotic_notation::{MAX_TEXT, Note};
use dicotic_partizan::{Game, GeneralThermograph, Term};
use dicotic_surreal::{Dyadic, Ordinal, Rational, Surreal};
use dicotic_sylver::Semigroup;
pub(crate) use equality::{Arguments, Classes, Literal};
pub(crate) use listing::{Listing, admit_list};
use num_bigint::{BigInt, BigUint};
pub(crate) use text::shortened;
pub(crate) use whole::Whole;

use crate::Function;
use crate::evaluator::Callable;
use crate::own_rules::OwnRules;

/// Public only because the conversions of parameters mention it. No other crate can name it.
#[derive(Clone, Debug)]
pub enum Value {
    Integer(Whole),
    /// A rational in canonical form that is no such integer. It enters the value store only when it is used as a game.
    Number(Arc<Rational>),
    /// A number that is not rational.
    Surreal(Arc<Surreal>),
    /// A short game in canonical form.
    Canonical(Game),
    /// A short game as it was written, or a position.
    Game(Term),
    Loopy(Arc<WithCycles>),
    List(Arc<Items>),
    Semigroup(Arc<Generated>),
    Thermograph(Arc<Walls>),
    Record(Arc<Record>),
    /// It is written as its title, which is a string.
    Figure(Arc<Drawing>),
    Function(Arc<Callable>),
    Text(Arc<str>),
    /// `unknown` also stands for an outcome that is not proved.
    Truth(Truth),
    Outcome(Outcome),
    Relation(Relation),
    None,
}

/// A game with cycles, which may still equal a short one; and the position of a ruleset that it is, if any.
#[derive(Debug)]
pub struct WithCycles {
    pub(crate) game: Loopy,
    pub(crate) position: Option<Term>,
}

#[derive(Debug)]
pub struct Items {
    values: Vec<Value>,
    weight: u64,
    has_functions: bool,
}

impl Items {
    pub(crate) fn shared(values: Vec<Value>) -> Arc<Items> {
        let weight = values.iter().map(Value::weight).fold(1, u64::saturating_add);
        Arc::new(Items { weight, has_functions: values.iter().any(Value::has_functions), values })
    }
}

impl std::ops::Deref for Items {
    type Target = [Value];
    fn deref(&self) -> &[Value] {
        &self.values
    }
}

impl Drop for Items {
    fn drop(&mut self) {
        deep(|| self.values.clear());
    }
}

/// The sums of some whole numbers. It may have a gcd above 1.
#[derive(Debug)]
pub struct Generated {
    generators: Vec<Value>,
    /// Whether it is written between angle brackets. What was released as a list of generators stays one.
    is_angled: bool,
    /// Its Apéry set is costly, so it is found once.
    numerical: OnceLock<Arc<Semigroup>>,
}

impl Generated {
    fn of(semigroup: Semigroup, is_angled: bool) -> Value {
        let value = |n: &BigUint| i64::try_from(n).map_or_else(|_| n.clone().into(), Value::from);
        let generators = semigroup.minimal_generators().iter().map(value).collect();
        Value::Semigroup(Arc::new(Generated { generators, is_angled, numerical: Arc::new(semigroup).into() }))
    }
}

/// A semigroup that is written as <3,5,7>.
pub(crate) struct Angled(pub Semigroup);

/// A thermograph. It is written as the corners [t,x] of its left wall and of its right.
#[derive(Debug)]
pub struct Walls {
    pub(crate) thermograph: GeneralThermograph,
    /// Absent if it is that of a game with cycles.
    pub(crate) game: Option<Game>,
    corners: [Value; 2],
}

/// Values that stand together, and mean more than their list.
#[derive(Debug)]
pub enum Record {
    /// The positions that an option falls apart into.
    Parts(Arc<Items>),
    /// The preperiod and the period of a heap game. It is written as their list.
    Periodicity([Value; 2]),
}

impl Walls {
    pub(crate) fn new(thermograph: GeneralThermograph, game: Option<Game>) -> Walls {
        let wall = |player| {
            Vec::from_iter(thermograph.corners(player).iter().map(|(t, x)| vec![t.clone(), x.clone()])).into()
        };
        Walls { corners: Player::BOTH.map(wall), thermograph, game }
    }
}

impl Value {
    /// What a word names unless it is a variable. With these every answer reads back.
    pub(crate) fn named(word: &str) -> Option<Value> {
        Some(match word {
            "true" => true.into(),
            "false" => false.into(),
            "unknown" => Truth::Unknown.into(),
            "none" | "Nothing" => Value::None,
            "L" => Outcome::Left.into(),
            "R" => Outcome::Right.into(),
            "N" => Outcome::Next.into(),
            "P" => Outcome::Previous.into(),
            "<" => Relation::Less.into(),
            "=" => Relation::Equal.into(),
            ">" => Relation::Greater.into(),
            "||" => Relation::Confused.into(),
            "Left" | "Right" => word.to_owned().into(),
            "omega" | "w" => Surreal::omega().into(),
            "epsilon" | "ε" | "ϵ" => (Surreal::from(1) / Surreal::omega()).into(),
            _ => Loopy::named(word)?.into(),
        })
    }

    /// About how many steps it takes to read the value through.
    pub(crate) fn weight(&self) -> u64 {
        match self {
            Value::Number(x) => 1 + x.numerator().bits() / 1024,
            Value::List(items) => items.weight,
            Value::Record(record) if let Record::Parts(items) = &**record => items.weight,
            Value::Text(text) => 1 + text.len() as u64 / 128,
            _ => 1,
        }
    }

    pub(crate) fn has_functions(&self) -> bool {
        matches!(self, Value::Function(_)) || matches!(self, Value::List(items) if items.has_functions)
    }

    /// Whether it is a game or a number.
    pub(crate) fn is_operand(&self) -> bool {
        use Value::*;
        matches!(self, Integer(_) | Number(_) | Surreal(_) | Canonical(_) | Game(_) | Loopy(_))
    }

    /// The fraction, if the value was given as a number.
    pub(crate) fn as_fraction(&self) -> Option<Cow<'_, Rational>> {
        match self {
            Value::Integer(n) => Some(Cow::Owned(BigInt::from(n.value).into())),
            Value::Number(x) => Some(Cow::Borrowed(x)),
            _ => None,
        }
    }

    /// The position of a ruleset that the value is, whether short or loopy.
    pub(crate) fn as_position(&self) -> Option<&Term> {
        let term = match self {
            Value::Game(term) => term,
            Value::Loopy(loopy) => loopy.position.as_ref()?,
            _ => return None,
        };
        term.as_position().map(|_| term)
    }

    /// The built-in function, or the ruleset, that the value is.
    pub(crate) fn as_built_in(&self) -> Option<&Function> {
        match self {
            Value::Function(function) if let Callable::BuiltIn(function) = &**function => Some(function),
            _ => None,
        }
    }

    /// The rules, if the value is a ruleset of the user's.
    pub(crate) fn as_ruleset(&self) -> Option<&OwnRules> {
        self.as_built_in()?.rules()
    }

    /// The pieces, if the value is what `parts` gives.
    pub(crate) fn as_parts(&self) -> Option<&[Value]> {
        match self {
            Value::Record(record) if let Record::Parts(items) = &**record => Some(items),
            _ => None,
        }
    }

    /// The list that braces with no bar stand for where one is wanted.
    pub(crate) fn as_set(&self, budget: &Budget) -> Result<Option<Value>> {
        let Some(options) = (if let Value::Game(term) = self { term.as_set() } else { None }) else {
            return Ok(None);
        };
        let element = |option: &Term| match option.as_canonical(budget)?.and_then(Game::to_number) {
            Some(number) => Ok(Value::from(number)),
            None => Ok(option.clone().into()),
        };
        Ok(Some(Classes::distinct(&options.iter().map(element).collect::<Result<Vec<_>>>()?, budget)?.into()))
    }

    pub(crate) fn truth(&self) -> Result<Truth> {
        if let Value::Truth(truth) = self { Ok(*truth) } else { Err(self.is_not("true, false or unknown")) }
    }

    /// Whether a condition holds. Nothing is guessed of one that is unknown.
    #[inline]
    pub(crate) fn holds(&self) -> Result<bool> {
        match self {
            Value::Truth(Truth::Unknown) => Err(Error::domain("this condition is unknown")
                .with_help("is_unknown(c) tests for that; and, or, all and any can work with it")),
            Value::Truth(truth) => Ok(*truth == Truth::True),
            _ => Err(self.is_not("a condition that is true or false")),
        }
    }

    /// The value of a short game.
    pub(crate) fn game(&self, budget: &Budget) -> Result<Game> {
        match self {
            Value::Integer(n) => Ok(n.value.into()),
            Value::Canonical(game) => Ok(*game),
            Value::Game(term) => term.value(budget),
            _ => self.term()?.value(budget),
        }
    }

    /// The plain word for the value's type.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Value::Number(x) if x.to_dyadic().is_none() => "surreal",
            Value::Surreal(_) => "surreal",
            Value::Integer(_) | Value::Number(_) | Value::Canonical(_) | Value::Game(_) => "game",
            _ if self.as_ruleset().is_some() => "ruleset",
            Value::Function(_) => "function",
            Value::Loopy(..) => "loopy",
            Value::List(_) | Value::Semigroup(_) | Value::Thermograph(_) | Value::Record(_) => "list",
            Value::Figure(_) => "figure",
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
            Value::Integer(_) | Value::Number(_) | Value::Surreal(_) => "another number",
            Value::Canonical(_) | Value::Game(_) => "another game",
            _ if self.as_parts().is_some() => "the parts of a position",
            Value::Record(_) => "a periodicity",
            Value::Function(_) => "a function",
            Value::Loopy(..) => "a loopy game",
            Value::List(_) => "a list",
            Value::Semigroup(_) => "a semigroup",
            Value::Thermograph(_) => "a thermograph",
            Value::Figure(_) => "a figure",
            Value::Text(_) => "a string",
            Value::Truth(_) => "a truth value",
            Value::Outcome(_) => "an outcome",
            Value::Relation(_) => "a relation",
            Value::None => "none",
        };
        let shown = match self {
            _ if let Some(x) = self.as_fraction() => Surreal::from(x.into_owned()).to_brief_text(),
            Value::Surreal(x) => x.to_brief_text(),
            _ if self.as_ruleset().is_some() => Some("a ruleset, with no position".to_owned()),
            Value::Function(function) => Some(format!("the function {}", function.name())),
            Value::Canonical(_) | Value::Game(_) => Some("a game that is not one".to_owned()),
            _ => None,
        };
        Error::domain(format!("expected {wanted}, but found {}", shown.as_deref().unwrap_or(found)))
    }

    pub(crate) fn term(&self) -> Result<Term> {
        match self {
            Value::Integer(n) => n.term(),
            Value::Number(x) => Ok(Game::from(Dyadic::try_from(&**x)?).into()),
            Value::Canonical(game) => Ok((*game).into()),
            Value::Game(term) => Ok(term.clone()),
            Value::Surreal(_) | Value::Loopy(..) => Err(self.is_not("a short game")),
            _ => Err(self.is_not("a game")),
        }
    }

    pub(crate) fn note_on_form(&self, span: Span) -> Option<Note> {
        self.term().ok()?.note_on_form(span)
    }

    pub(crate) fn is_loopy(&self) -> bool {
        matches!(self, Value::Loopy(..))
    }

    pub(crate) fn loopy(&self, budget: &Budget) -> Result<Loopy> {
        if let Value::Loopy(loopy) = self {
            Ok(loopy.game.clone())
        } else {
            Loopy::of_game(self.game(budget)?, budget)
        }
    }

    /// The same value, as a short game if it is a loopy one that equals one. Its form is lost.
    pub(crate) fn settled(&self, budget: &Budget) -> Result<Value> {
        let short = if let Value::Loopy(loopy) = self { loopy.game.to_game(budget)? } else { None };
        Ok(short.map_or_else(|| self.clone(), Value::from))
    }

    /// The number that the value equals, if any.
    pub(crate) fn to_number(&self, budget: &Budget) -> Result<Option<Rational>> {
        Ok(match self {
            Value::Canonical(game) => game.to_number().as_ref().map(Rational::from),
            Value::Game(term) => term.to_number(budget)?.as_ref().map(Rational::from),
            Value::Loopy(loopy) => {
                loopy.game.to_game(budget)?.and_then(Game::to_number).as_ref().map(Rational::from)
            }
            _ => self.as_fraction().map(Cow::into_owned),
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
        if let Value::Surreal(x) = self {
            Ok(Surreal::clone(x))
        } else {
            self.number(budget).map(Surreal::from)
        }
    }

    pub(crate) fn integer(&self, budget: &Budget) -> Result<BigInt> {
        if let Value::Integer(n) = self {
            return Ok(n.value.into());
        }
        let number = self.to_number(budget)?.ok_or_else(|| self.is_not("an integer"))?;
        integer::charge(number.numerator().bits(), budget)?;
        number.to_integer().cloned().ok_or_else(|| Value::from(number).is_not("an integer"))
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

    /// A bare `L` or `R` is read as an outcome, and means the player here.
    pub(crate) fn player(&self) -> Result<Player> {
        if let Value::Outcome(outcome) = self { outcome.to_string().parse() } else { self.text()?.parse() }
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
            Value::List(items) => Some(items),
            Value::Semigroup(semigroup) => Some(&semigroup.generators),
            Value::Thermograph(walls) => Some(&walls.corners),
            Value::Record(record) => Some(match &**record {
                Record::Parts(items) => items,
                Record::Periodicity(numbers) => numbers,
            }),
            _ => None,
        }
    }

    pub(crate) fn list(&self) -> Result<&[Value]> {
        self.items().ok_or_else(|| self.is_not("a list"))
    }

    pub(crate) fn shared_items(&self) -> Result<Arc<Items>> {
        if let Value::List(items) = self {
            Ok(items.clone())
        } else {
            Ok(Items::shared(self.list()?.to_vec()))
        }
    }

    pub(crate) fn function(&self) -> Result<Arc<Callable>> {
        if let Value::Function(function) = self {
            Ok(function.clone())
        } else {
            Err(self.is_not("a function"))
        }
    }

    /// What `<a,b>` gives: a semigroup if these are whole numbers from 0 up, and otherwise their list.
    pub(crate) fn generated_by(generators: Vec<Value>, budget: &Budget) -> Result<Value> {
        for item in &generators {
            if !item.to_number(budget)?.is_some_and(|n| n.to_integer().is_some() && n.sign().is_ge()) {
                return Ok(generators.into());
            }
        }
        Ok(Value::Semigroup(Arc::new(Generated { generators, is_angled: false, numerical: OnceLock::new() })))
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
            Value::Number(x) if self.is_non_dyadic() => Some(Rational::clone(x).into()),
            Value::Surreal(x) => Some(Surreal::clone(x)),
            _ => None,
        }
    }
}

macro_rules! conversions {
    ($($type:ty => $convert:expr),* $(,)?) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from(value: $type) -> Value {
                $convert(value)
            }
        }
    )*};
}

conversions! {
    Rational => |x: Rational| {
        x.to_integer().and_then(|n| i64::try_from(n).ok()).map_or_else(|| Value::Number(Arc::new(x)), Value::from)
    },
    Surreal => |x: Surreal| x.to_rational().map_or_else(|| Value::Surreal(Arc::new(x)), Value::from),
    Ordinal => |x| Surreal::from(x).into(),
    Term => Value::Game,
    Loopy => |game| WithCycles { game, position: None }.into(),
    WithCycles => |loopy| Value::Loopy(Arc::new(loopy)),
    Callable => |function| Value::Function(Arc::new(function)),
    Truth => Value::Truth,
    bool => |holds: bool| Value::Truth(holds.into()),
    Outcome => Value::Outcome,
    Relation => Value::Relation,
    Game => Value::Canonical,
    Dyadic => |x| Rational::from(&x).into(),
    BigInt => |n: BigInt| i64::try_from(&n).map_or_else(|_| Rational::from(n).into(), Value::from),
    BigUint => |n| BigInt::from(n).into(),
    i64 => |n| Value::Integer(Whole::new(n)),
    u32 => |n| i64::from(n).into(),
    u64 => |n| i64::try_from(n).map_or_else(|_| BigInt::from(n).into(), Value::from),
    usize => |n| (n as u64).into(),
    Semigroup => |semigroup| Generated::of(semigroup, false),
    Angled => |Angled(semigroup)| Generated::of(semigroup, true),
    Record => |record| Value::Record(Arc::new(record)),
    Drawing => |drawing| Value::Figure(Arc::new(drawing)),
    Walls => |walls| Value::Thermograph(Arc::new(walls)),
    crate::Evaluated => |value: crate::Evaluated| value.0,
    String => |text: String| Value::Text(text.into()),
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::List(Items::shared(items.into_iter().map(T::into).collect()))
    }
}

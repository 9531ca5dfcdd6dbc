//! The types of parameters and answers, and the conversions between them and values.

use std::marker::PhantomData;
use std::sync::Arc;

use dicotic_base::{Error, Outcome, Player, Relation, Result, Truth};
use dicotic_loopy::Loopy;
use dicotic_partizan::{Form, Game, Term};
use dicotic_surreal::{Dyadic, Ordinal, Rational, Surreal};
use dicotic_sylver::Semigroup;
use num_bigint::{BigInt, BigUint};

use super::Call;
use crate::Evaluated;
use crate::evaluator::Callable;
use crate::value::{Items, Listing, Value};

/// What a function takes or gives, as help and other front ends see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// Any value.
    Any,
    /// Any game or number.
    Operand,
    /// A short game.
    Game,
    /// A short game as it is written.
    Form,
    /// A position of a ruleset, whose value is not found until it is asked for.
    Position,
    /// A loopy game.
    Loopy,
    /// An integer.
    Integer,
    /// A rational number.
    Fraction,
    /// A surreal number, or an ordinal.
    Surreal,
    /// A string.
    Text,
    /// True or false.
    Bool,
    /// True, false or unknown.
    Truth,
    /// The word `unknown`.
    Unknown,
    /// Left or Right.
    Player,
    /// L, R, N or P.
    Outcome,
    /// How two games compare.
    Relation,
    /// The sums of some generators.
    Semigroup,
    /// The walls of a game.
    Thermograph,
    /// A list whose items have one type.
    List(&'static Type),
    /// One of several types.
    Either(&'static [Type]),
    /// An argument that may be left out, or an answer that may be `none`.
    Optional(&'static Type),
    /// A function.
    Function,
    /// Any number of arguments, of any types.
    Rest,
    /// A game of the user's own, which is called to give a position.
    Ruleset,
    /// The preperiod and the period of a heap game.
    Periodicity,
    /// A drawing.
    Figure,
}

impl Type {
    /// Whether a value has just this type. A short game is no loopy one here, nor a dyadic number a surreal one.
    pub(crate) fn is_of(self, value: &Value) -> bool {
        match self {
            Type::Any | Type::Rest => true,
            Type::Function => matches!(value, Value::Function(_)),
            Type::Operand => Type::Either(&[Type::Game, Type::Loopy, Type::Surreal]).is_of(value),
            Type::Game | Type::Form | Type::Position => {
                value.is_operand() && !value.is_loopy() && !value.is_non_dyadic()
            }
            Type::Loopy => value.is_loopy(),
            Type::Integer => {
                matches!(value, Value::Integer(_))
                    || matches!(value, Value::Number(x) if x.to_integer().is_some())
            }
            Type::Fraction => matches!(value, Value::Integer(_) | Value::Number(_)),
            Type::Surreal => value.is_non_dyadic(),
            Type::Text | Type::Player => matches!(value, Value::Text(_)),
            Type::Bool | Type::Truth | Type::Unknown => matches!(value, Value::Truth(_)),
            Type::Outcome => matches!(value, Value::Outcome(_)),
            Type::Relation => matches!(value, Value::Relation(_)),
            Type::Semigroup => matches!(value, Value::Semigroup(_)),
            Type::Thermograph => matches!(value, Value::Thermograph(_)),
            Type::Figure => matches!(value, Value::Figure(_)),
            Type::Ruleset => matches!(value, Value::Function(_)),
            Type::Periodicity => matches!(value, Value::Record(_)) && value.as_parts().is_none(),
            Type::List(_) => value.items().is_some(),
            Type::Either(types) => types.iter().any(|one| one.is_of(value)),
            Type::Optional(inner) => inner.is_of(value),
        }
    }

    /// Whether it, or one of its alternatives, passes a test.
    fn may_be(self, test: fn(Type) -> bool) -> bool {
        match self {
            Type::Either(types) => types.iter().any(|one| one.may_be(test)),
            Type::Optional(inner) => inner.may_be(test),
            _ => test(self),
        }
    }

    pub(crate) fn takes_text(self) -> bool {
        self.may_be(|one| one == Type::Text)
    }

    pub(crate) fn takes_list(self) -> bool {
        self.may_be(|one| matches!(one, Type::List(_) | Type::Semigroup))
    }

    pub(crate) fn takes_number(self) -> bool {
        use Type::*;
        self.may_be(|one| {
            matches!(
                one,
                Any | Rest | Operand | Game | Form | Position | Loopy | Integer | Fraction | Surreal
            )
        })
    }

    pub(super) fn takes_list_of_numbers(self) -> bool {
        self.may_be(|one| {
            matches!(one, Type::Semigroup | Type::List(Type::Operand | Type::Integer | Type::Fraction))
        })
    }
}

/// A Rust type that a function of the language can take. An `Option` may be left out.
pub trait Parameter: Sized {
    /// What it is in the language.
    const TYPE: Type;
    #[doc(hidden)]
    fn read(value: &Value, call: &Call) -> Result<Self>;
    #[doc(hidden)]
    fn absent() -> Option<Self> {
        None
    }
}

/// One [`Parameter`], or a tuple of `N`.
pub trait Parameters<const N: usize>: Sized {
    #[doc(hidden)]
    const TYPES: [Type; N];
    #[doc(hidden)]
    fn read(call: &Call) -> Result<Self>;
}

/// A Rust type that a function of the language can give.
pub trait Returned {
    /// What it is in the language.
    const TYPE: Type;
    #[doc(hidden)]
    fn into_value(self, call: &Call) -> Result<Value>;
}

impl<A: Parameter> Parameters<1> for A {
    const TYPES: [Type; 1] = [A::TYPE];
    fn read(call: &Call) -> Result<A> {
        call.argument(0)
    }
}

impl<A: Parameter, B: Parameter> Parameters<2> for (A, B) {
    const TYPES: [Type; 2] = [A::TYPE, B::TYPE];
    fn read(call: &Call) -> Result<Self> {
        Ok((call.argument(0)?, call.argument(1)?))
    }
}

impl<A: Parameter, B: Parameter, C: Parameter> Parameters<3> for (A, B, C) {
    const TYPES: [Type; 3] = [A::TYPE, B::TYPE, C::TYPE];
    fn read(call: &Call) -> Result<Self> {
        Ok((call.argument(0)?, call.argument(1)?, call.argument(2)?))
    }
}

/// Any game or number, as it is.
pub(crate) struct Operand(pub Value);

/// A short game as it was written or reached, whose value no front end should find unasked.
pub(crate) struct Unevaluated(pub Term);

/// A list of games or numbers, as it is.
pub(crate) struct Operands(pub Arc<Items>);

/// All the arguments of a call.
pub(crate) struct Rest(pub Vec<Value>);

impl Parameter for Rest {
    const TYPE: Type = Type::Rest;
    fn read(_: &Value, call: &Call) -> Result<Rest> {
        Ok(Rest(call.arguments.to_vec()))
    }
    fn absent() -> Option<Rest> {
        Some(Rest(Vec::new()))
    }
}

/// A list that is built only if it is not for a loop.
pub(crate) struct Unbuilt<T>(Listing, PhantomData<T>);

impl<T> From<Listing> for Unbuilt<T> {
    fn from(listing: Listing) -> Unbuilt<T> {
        Unbuilt(listing, PhantomData)
    }
}

impl<T: Returned> Returned for Unbuilt<T> {
    const TYPE: Type = Type::List(&T::TYPE);
    fn into_value(self, call: &Call) -> Result<Value> {
        if call.is_looped_over {
            call.listing.set(Some(self.0));
            return Ok(Value::None);
        }
        self.0.into_list(call.budget)
    }
}

/// A list that has been made already, item by item.
pub(crate) struct List<T>(Value, PhantomData<T>);

impl Call<'_> {
    /// The list that is the answer, made within the budget.
    #[inline(never)]
    pub(crate) fn list<T: Returned>(&self, items: impl IntoIterator<Item = T>) -> Result<List<T>> {
        let mut values = Vec::new();
        for item in items {
            let value = item.into_value(self)?;
            self.budget.spend(value.weight())?;
            values.push(value);
        }
        Ok(List(values.into(), PhantomData))
    }
}

/// Implements `Parameter` for each type, with a function of the value and the call.
macro_rules! parameters {
    ($($rust:ty: $type:expr => $read:expr;)*) => {$(
        impl $crate::registry::Parameter for $rust {
            const TYPE: $crate::registry::Type = $type;
            fn read(value: &$crate::value::Value, call: &$crate::Call) -> dicotic_base::Result<Self> {
                let read: fn(&$crate::value::Value, &$crate::Call) -> dicotic_base::Result<Self> = $read;
                read(value, call)
            }
        }
    )*};
}
pub(crate) use parameters;

parameters! {
    Value: Type::Any => |value, _| Ok(value.clone());
    Evaluated: Type::Any => |value, _| Ok(Evaluated(value.clone()));
    Operand: Type::Operand => |value, _| Ok(Operand(value.clone()));
    Term: Type::Game => |value, call| value.settled(call.budget)?.term();
    Unevaluated: Type::Form => |value, _| value.term().map(Unevaluated);
    Game: Type::Game => |value, call| value.settled(call.budget)?.game(call.budget);
    Form: Type::Form => form;
    Loopy: Type::Loopy => |value, call| value.loopy(call.budget);
    BigInt: Type::Integer => |value, call| value.integer(call.budget);
    BigUint: Type::Integer => |value, call| value.small(call.budget);
    i64: Type::Integer => |value, call| value.small(call.budget);
    u32: Type::Integer => |value, call| value.small(call.budget);
    u64: Type::Integer => |value, call| value.small(call.budget);
    usize: Type::Integer => |value, call| value.small(call.budget);
    Rational: Type::Fraction => |value, call| value.number(call.budget);
    Dyadic: Type::Fraction => |value, call| Dyadic::try_from(&value.number(call.budget)?);
    Surreal: Type::Surreal => |value, call| value.surreal(call.budget);
    Ordinal: Type::Surreal => |value, call| Ordinal::try_from(&value.surreal(call.budget)?);
    Arc<str>: Type::Text => |value, _| value.text().cloned();
    String: Type::Text => |value, _| value.text().map(|text| text.to_string());
    Player: Type::Player => |value, _| value.player();
    Arc<Items>: Type::List(&Type::Any) => |value, _| value.shared_items();
    Operands: Type::List(&Type::Operand) => |value, _| value.shared_items().map(Operands);
    Arc<Callable>: Type::Function => |value, _| value.function();
    Arc<Semigroup>: Type::Semigroup => |value, call| value.semigroup(call.budget);
}

fn form(value: &Value, call: &Call) -> Result<Form> {
    call.note_on_form(call.reading.get(), value);
    value.term()?.form(call.budget)
}

impl<T: Parameter> Parameter for Vec<T> {
    const TYPE: Type = Type::List(&T::TYPE);
    fn read(value: &Value, call: &Call) -> Result<Vec<T>> {
        value
            .list()?
            .iter()
            .map(|item| call.budget.check().map_err(Error::from).and_then(|()| call.read(item)))
            .collect()
    }
}

impl<T: Parameter> Parameter for Option<T> {
    const TYPE: Type = Type::Optional(&T::TYPE);
    fn read(value: &Value, call: &Call) -> Result<Option<T>> {
        call.read(value).map(Some)
    }
    fn absent() -> Option<Option<T>> {
        Some(None)
    }
}

/// Implements `Returned` for types that convert with `into`.
macro_rules! returned {
    ($($type:expr => $($rust:ty),+;)*) => {$($(
        impl Returned for $rust {
            const TYPE: Type = $type;
            fn into_value(self, _: &Call) -> Result<Value> {
                Ok(self.into())
            }
        }
    )+)*};
}

returned! {
    Type::Any => Value, Evaluated;
    Type::Operand => Operand;
    Type::Game => Game, Term;
    Type::Position => Unevaluated;
    Type::Integer => BigInt, BigUint, i64, u32, u64, usize;
    Type::Fraction => Dyadic, Rational;
    Type::Surreal => Surreal, Ordinal;
    Type::Text => String;
    Type::Bool => bool;
    Type::Truth => Truth;
    Type::Outcome => Outcome;
    Type::Relation => Relation;
    Type::Semigroup => Semigroup, crate::value::Angled;
    Type::Figure => dicotic_draw::Drawing;
    Type::Thermograph => crate::value::Walls;
}

impl From<Operand> for Value {
    fn from(operand: Operand) -> Value {
        operand.0
    }
}

impl From<Unevaluated> for Value {
    fn from(position: Unevaluated) -> Value {
        position.0.into()
    }
}

impl Returned for Form {
    const TYPE: Type = Type::Form;
    fn into_value(self, call: &Call) -> Result<Value> {
        Term::from_form(self, call.budget).map(Value::from)
    }
}

/// One that equals a short game is given as that.
impl Returned for Loopy {
    const TYPE: Type = Type::Loopy;
    fn into_value(self, call: &Call) -> Result<Value> {
        Value::from(self).settled(call.budget)
    }
}

impl<T: Returned> Returned for List<T> {
    const TYPE: Type = Type::List(&T::TYPE);
    fn into_value(self, _: &Call) -> Result<Value> {
        Ok(self.0)
    }
}

impl<T: Returned> Returned for Vec<T> {
    const TYPE: Type = Type::List(&T::TYPE);
    fn into_value(self, call: &Call) -> Result<Value> {
        call.list(self)?.into_value(call)
    }
}

impl<T: Returned> Returned for Option<T> {
    const TYPE: Type = Type::Optional(&T::TYPE);
    fn into_value(self, call: &Call) -> Result<Value> {
        self.map_or(Ok(Value::None), |answer| answer.into_value(call))
    }
}

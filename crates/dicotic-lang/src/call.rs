//! The arguments of one call. Each accessor's error points at its argument.

use std::cell::RefCell;

use dicotic_base::{Budget, Result, integer};
use dicotic_loopy::Loopy;
use dicotic_notation::{Expr, Note};
use dicotic_partizan::{Form, Game, Term};
use dicotic_surreal::{Dyadic, Ordinal, Surreal};
use num_bigint::BigInt;

use crate::value::Value;

pub(crate) struct Call<'a> {
    pub values: Vec<Value>,
    exprs: &'a [Expr],
    pub budget: &'a Budget,
    /// How the arguments were read, where that could surprise.
    pub notes: RefCell<Vec<Note>>,
}

impl<'a> Call<'a> {
    pub(crate) fn new(values: Vec<Value>, exprs: &'a [Expr], budget: &'a Budget) -> Call<'a> {
        Call { values, exprs, budget, notes: RefCell::default() }
    }

    /// Argument `i`, as `convert` reads it.
    pub(crate) fn read<'s, T>(&'s self, i: usize, convert: impl FnOnce(&'s Value) -> Result<T>) -> Result<T> {
        convert(&self.values[i]).map_err(|error| error.at(self.exprs[i].span.clone()))
    }

    pub(crate) fn term(&self, i: usize) -> Result<Term> {
        self.read(i, |value| value.settled(self.budget)?.term())
    }

    pub(crate) fn game(&self, i: usize) -> Result<Game> {
        self.term(i).and_then(|term| self.read(i, |_| term.value(self.budget)))
    }

    pub(crate) fn loopy(&self, i: usize) -> Result<Loopy> {
        self.read(i, |value| value.loopy(self.budget))
    }

    pub(crate) fn form(&self, i: usize) -> Result<Form> {
        self.note_form(i);
        self.read(i, |value| value.term()?.form(self.budget))
    }

    /// Says how argument `i` was read.
    pub(crate) fn note(&self, i: usize, reading: String) {
        self.notes.borrow_mut().push(Note::new(reading, self.exprs[i].span.clone()));
    }

    /// Notes it if a canonical form stands in for the own form of argument `i`.
    pub(crate) fn note_form(&self, i: usize) {
        self.notes.borrow_mut().extend(self.values[i].note_on_form(self.exprs[i].span.clone()));
    }

    pub(crate) fn dyadic(&self, i: usize) -> Result<Dyadic> {
        self.read(i, |value| Dyadic::try_from(&value.number(self.budget)?))
    }

    pub(crate) fn surreal(&self, i: usize) -> Result<Surreal> {
        self.read(i, |value| value.surreal(self.budget))
    }

    pub(crate) fn ordinal(&self, i: usize) -> Result<Ordinal> {
        self.read(i, |value| Ordinal::try_from(&value.surreal(self.budget)?))
    }

    /// The list that is the answer. A value takes some ten times the room of a machine's integer.
    pub(crate) fn list(&self, items: impl IntoIterator<Item: Into<Value>>) -> Result<Value> {
        let convert = |item| {
            let value: Value = Into::into(item);
            let bits = if let Value::Number(x) = &value { x.numerator().bits() } else { 0 };
            integer::charge(bits, self.budget).map(|()| value)
        };
        Ok(items.into_iter().map(convert).collect::<Result<Vec<Value>, _>>()?.into())
    }

    /// A list of integers of some type.
    pub(crate) fn each<T: TryFrom<BigInt>>(&self, i: usize) -> Result<Vec<T>> {
        self.read(i, |list| list.list()?.iter().map(|n| n.small(self.budget)).collect())
    }

    /// An integer of some type.
    pub(crate) fn small<T: TryFrom<BigInt>>(&self, i: usize) -> Result<T> {
        self.read(i, |n| n.small(self.budget))
    }

    /// A string, as `parse` reads it.
    pub(crate) fn parsed<T>(&self, i: usize, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.read(i, |value| match value {
            // A place inside the string is not a place in the expression.
            Value::Text(text) => parse(text).map_err(dicotic_base::Error::unplaced),
            _ => Err(value.is_not("a string")),
        })
    }
}

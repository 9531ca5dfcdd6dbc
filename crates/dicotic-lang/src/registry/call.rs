//! One call of a function.

use std::cell::{Cell, RefCell};
use std::fmt;

use dicotic_base::{Budget, Result, Span};
use dicotic_notation::{Expr, Note};

use super::Parameter;
use crate::Session;
use crate::value::Value;

/// What the body of a function knows besides its arguments.
pub struct Call<'a> {
    /// The limits on the work.
    pub budget: &'a Budget,
    pub(crate) session: &'a Session,
    pub(super) arguments: &'a [Value],
    /// The arguments as they were written, or none if a program gave them.
    written: &'a [Expr],
    /// The argument that is being converted.
    pub(super) reading: Cell<usize>,
    pub(crate) notes: RefCell<Vec<Note>>,
}

impl<'a> Call<'a> {
    pub(crate) fn new(
        session: &'a Session,
        arguments: &'a [Value],
        written: &'a [Expr],
        budget: &'a Budget,
    ) -> Self {
        Call { budget, session, arguments, written, reading: Cell::new(0), notes: RefCell::default() }
    }

    fn span(&self, argument: usize) -> Option<Span> {
        self.written.get(argument).map(|expr| expr.span.clone())
    }

    /// Tells the user how an argument, counted from 0, was read.
    pub fn note(&self, argument: usize, message: impl Into<String>) {
        self.notes.borrow_mut().push(Note::new(message, self.span(argument).unwrap_or(0..0)));
    }

    /// Lays the blame for an error on an argument, counted from 0, rather than on the whole call.
    pub fn at<T>(&self, argument: usize, result: Result<T>) -> Result<T> {
        // A place inside a string is no place in the expression.
        result
            .map_err(|error| self.span(argument).into_iter().fold(error.unplaced(), dicotic_base::Error::at))
    }

    /// Notes it if a canonical form stands in for the own form of an argument.
    pub(crate) fn note_on_form(&self, argument: usize, value: &Value) {
        self.notes.borrow_mut().extend(value.note_on_form(self.span(argument).unwrap_or(0..0)));
    }

    /// Compiled once for each type, and not into every function that takes one.
    #[inline(never)]
    pub(super) fn argument<T: Parameter>(&self, place: usize) -> Result<T> {
        self.reading.set(place);
        match self.arguments.get(place) {
            Some(value) => self.at(place, T::read(value, self)),
            None => Ok(T::absent().expect("the arity was checked")),
        }
    }

    /// Converts a value that a body took as it was, or an item of one.
    pub(crate) fn read<T: Parameter>(&self, value: &Value) -> Result<T> {
        T::read(value, self)
    }
}

impl fmt::Debug for Call<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call").field("budget", self.budget).finish_non_exhaustive()
    }
}

//! One call of a function.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::sync::Arc;

use dicotic_base::{Budget, Result, Span};
use dicotic_notation::Note;

use super::Parameter;
use crate::Session;
use crate::evaluator::{Callable, Evaluator, Fold, Role};
use crate::value::{Listing, Value};

/// What the body of a function knows besides its arguments.
pub struct Call<'a> {
    /// The limits on the work.
    pub budget: &'a Budget,
    pub(crate) session: &'a Session,
    pub(crate) caller: &'a dyn Caller,
    pub(crate) arguments: &'a [Value],
    /// Where the arguments were written, or nowhere if a program gave them.
    spans: &'a [Span],
    /// The argument that is being converted.
    pub(super) reading: Cell<usize>,
    notes: RefCell<Vec<Note>>,
    /// Whether the answer is for a loop, which takes it from `listing` if it is left unbuilt there.
    pub(super) is_looped_over: bool,
    pub(super) listing: Cell<Option<Listing>>,
}

/// What a built-in function can ask of the evaluator that called it.
pub(crate) trait Caller {
    fn map(&self, fold: Fold, role: Role, function: &Arc<Callable>, elements: &[Value]) -> Result<Value>;
    fn print(&self, line: String);
    /// With all that the input has assigned so far.
    fn session(&self) -> Session;
}

impl Caller for RefCell<&mut Evaluator<'_>> {
    fn map(&self, fold: Fold, role: Role, function: &Arc<Callable>, elements: &[Value]) -> Result<Value> {
        self.borrow_mut().map(fold, role, function, elements)
    }

    fn print(&self, line: String) {
        self.borrow_mut().print(line);
    }

    fn session(&self) -> Session {
        self.borrow().session()
    }
}

impl<'a> Call<'a> {
    pub(crate) fn new(
        session: &'a Session,
        caller: &'a dyn Caller,
        arguments: &'a [Value],
        spans: &'a [Span],
        is_looped_over: bool,
        budget: &'a Budget,
    ) -> Self {
        Call {
            budget,
            session,
            caller,
            arguments,
            spans,
            reading: Cell::new(0),
            notes: RefCell::default(),
            is_looped_over,
            listing: Cell::new(None),
        }
    }

    pub(crate) fn into_parts(self) -> (Vec<Note>, Option<Listing>) {
        (self.notes.into_inner(), self.listing.into_inner())
    }

    fn span(&self, argument: usize) -> Option<Span> {
        self.spans.get(argument).cloned()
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

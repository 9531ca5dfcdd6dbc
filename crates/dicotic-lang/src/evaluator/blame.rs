//! Where an error arose: in which call, at which element, and at which words.

use dicotic_base::Error;

use super::Evaluator;
use super::code::Routine;
use crate::value::shortened;

/// An error names so many of the calls and elements nearest to it, besides those outside all functions.
const NAMED: usize = 4;

/// What is known of the error that is on its way out.
#[derive(Clone, Copy, Default)]
pub(super) struct Blame {
    named: usize,
    /// Whether some calls have gone unnamed since the last that was named.
    has_gap: bool,
    place: Place,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    /// It has left no function yet.
    #[default]
    Innermost,
    InThisInput,
    /// It is in the text of an earlier input, and its words have been quoted.
    Quoted,
}

impl Blame {
    /// For an error that names its calls itself.
    pub(super) const COMPLETE: Blame = Blame { named: NAMED, has_gap: false, place: Place::Quoted };
}

impl Evaluator<'_> {
    /// Adds to an error the call or the element that it has come out of.
    #[cold]
    pub(super) fn within(&mut self, error: Error, place: impl FnOnce() -> String) -> Error {
        self.blame.named += 1;
        if self.blame.named <= NAMED {
            return error.within(place());
        } else if self.calls.depth() > 0 {
            self.blame.has_gap = true;
            return error;
        }
        let gap = if std::mem::take(&mut self.blame.has_gap) { ": ..." } else { "" };
        error.within(place() + gap)
    }

    /// Takes an error out of a function, whose spans may be those of another text.
    #[cold]
    pub(super) fn out_of(&mut self, error: Error, routine: &Routine) -> Error {
        if routine.origin == self.origin || self.blame.place == Place::InThisInput {
            self.blame.place = Place::InThisInput;
            return error;
        }
        let words = error
            .span()
            .and_then(|span| routine.source.get(span))
            .filter(|_| self.blame.place == Place::Innermost);
        self.blame.place = Place::Quoted;
        words
            .into_iter()
            .fold(error.unplaced(), |error, words| error.within(format!("at `{}`", shortened(words))))
    }
}

//! Games as text. Whatever is written reads back as the same value, and a form as the same form.

mod read;
mod spelling;
mod write;

use std::fmt;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Result};
use dicotic_notation::{MAX_TEXT, Style, check_numbers, parse};

use crate::{Form, Game, Term};
use write::Writer;

fn readable(text: String) -> Result<String> {
    check_numbers(&text).map(|()| text)
}

impl Game {
    /// The value as `style` writes it. A long one names its shared parts: `let g1 = … in …`.
    ///
    /// # Errors
    /// A limit error if the budget runs out, or the text would be too long to read back.
    pub fn to_text(self, style: Style, budget: &Budget) -> Result<String> {
        readable(Writer::new(self.into(), style, false, budget)?.with_names(MAX_TEXT)?)
    }

    /// The canonical form as nested braces with no named parts, unless that is longer than `limit`.
    pub fn to_braces(self, limit: usize, budget: &Budget) -> Result<Option<String>> {
        Writer::new(self.into(), Style::Braces, false, budget)?.as_tree(limit)
    }
}

impl Form {
    /// The form as `style` writes it, with no simplification.
    pub fn to_text(self, style: Style, budget: &Budget) -> Result<String> {
        readable(Writer::new(self, style, true, budget)?.with_names(MAX_TEXT)?)
    }
}

impl Term {
    /// The value as `style` writes it. A large uptimal is written with no tree built.
    pub fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        match self.large_uptimal().filter(|_| style != Style::Braces) {
            Some(uptimal) => readable(uptimal.to_sum(style)),
            None => self.value(budget)?.to_text(style, budget),
        }
    }
}

/// Reads the notation of short games: numbers, named values, braces, sums, multiples and colons.
impl FromStr for Term {
    type Err = Error;
    fn from_str(text: &str) -> Result<Term> {
        Term::read(&parse(text)?.expr, &Budget::new())
    }
}

macro_rules! as_text {
    ($type:ty, $from_term:path, $literal:expr) => {
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let budget = Budget::default();
                let writer = Writer::new((*self).into(), Style::Ascii, $literal, &budget);
                f.pad(&writer.and_then(|writer| writer.with_names(usize::MAX)).map_err(|_| fmt::Error)?)
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        /// Reads what a [`Term`] reads.
        impl FromStr for $type {
            type Err = Error;
            fn from_str(text: &str) -> Result<$type> {
                $from_term(&text.parse()?, &Budget::new())
            }
        }

        impl TryFrom<String> for $type {
            type Error = Error;
            fn try_from(text: String) -> Result<$type> {
                text.parse()
            }
        }

        impl From<$type> for String {
            fn from(value: $type) -> String {
                value.to_string()
            }
        }
    };
}
as_text!(Game, Term::value, false);
as_text!(Form, Term::form, true);

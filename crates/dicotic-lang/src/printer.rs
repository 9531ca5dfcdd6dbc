//! Where `print` writes.

use std::fmt;
use std::io::Write;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, Mutex, PoisonError};

use dicotic_notation::Style;

use crate::Session;

type Lines = dyn Fn(&str) + Send + Sync + RefUnwindSafe;

/// That is standard output, unless something else is given.
#[derive(Clone, Default)]
pub(crate) struct Printer {
    pub style: Style,
    lines: Option<Arc<Lines>>,
}

/// Keeps the lines that a session prints. Its clones share them.
#[derive(Clone, Debug, Default)]
pub struct Transcript(Arc<Mutex<Vec<String>>>);

impl Printer {
    pub(crate) fn new(style: Style, lines: impl Fn(&str) + Send + Sync + RefUnwindSafe + 'static) -> Printer {
        Printer { style, lines: Some(Arc::new(lines)) }
    }

    pub(crate) fn print(&self, line: &str) {
        match &self.lines {
            Some(lines) => lines(line),
            None => drop(writeln!(std::io::stdout(), "{line}")),
        }
    }
}

impl Transcript {
    /// Has `print` write here in this session, and not to standard output.
    pub fn attach(&self, session: &mut Session) {
        let lines = self.0.clone();
        session.printer = Printer::new(Style::Ascii, move |line| {
            lines.lock().unwrap_or_else(PoisonError::into_inner).push(line.to_owned());
        });
    }

    /// Gives the lines so far, and forgets them.
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl fmt::Debug for Printer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Printer").finish_non_exhaustive()
    }
}

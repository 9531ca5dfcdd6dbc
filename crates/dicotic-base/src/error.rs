//! The refusal that any layer can give: its kind, its cause and its place.

use std::fmt;

use crate::Interrupted;

/// A range of bytes in the text that was read.
pub type Span = std::ops::Range<usize>;

/// A result whose error is dicotic's [`Error`] unless another is named.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of refusal an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not well formed.
    Syntax,
    /// The question has no answer for this input.
    Domain,
    /// An answer exists, but a limit on time, memory or size was reached first.
    Limit,
    /// The work was cancelled.
    Cancelled,
    /// A file could not be read or written, or failed a check.
    File,
}

/// A refusal, with its cause, and where known its place in the input and a way forward.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    span: Option<Span>,
    help: Option<String>,
    interruption: Option<Interrupted>,
}

impl Error {
    /// An error of any kind. The message starts in lower case and has no full stop.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error(Box::new(Details { kind, message: message.into(), span: None, help: None, interruption: None }))
    }

    /// An error of kind [`ErrorKind::Syntax`].
    pub fn syntax(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Syntax, message)
    }

    /// An error of kind [`ErrorKind::Domain`].
    pub fn domain(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Domain, message)
    }

    /// An error of kind [`ErrorKind::Limit`].
    pub fn limit(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Limit, message)
    }

    /// Places the error. One that has a place keeps it, since the innermost is the most exact.
    #[must_use]
    pub fn at(mut self, span: Span) -> Error {
        self.0.span.get_or_insert(span);
        self
    }

    /// Adds advice on what to do instead.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Error {
        self.0.help = Some(help.into());
        self
    }

    /// Forgets the place, for an error that leaves the text in which it was found.
    #[must_use]
    pub fn unplaced(mut self) -> Error {
        self.0.span = None;
        self
    }

    /// Puts `context`, such as a file name or a line number, before the message.
    #[must_use]
    pub fn within(mut self, context: impl fmt::Display) -> Error {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// The sort of refusal.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Why the work stopped, if it was interrupted rather than refused.
    ///
    /// ```
    /// # use dicotic_base::{Error, Interrupted};
    /// assert_eq!(Error::from(Interrupted::Cancelled).within("row 3").interruption(), Some(Interrupted::Cancelled));
    /// assert_eq!(Error::limit("a graph may have 255 vertices").interruption(), None);
    /// ```
    pub fn interruption(&self) -> Option<Interrupted> {
        self.0.interruption
    }

    /// The bytes of the input that are at fault.
    pub fn span(&self) -> Option<Span> {
        self.0.span.clone()
    }

    /// Advice on what to do instead.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<Interrupted> for Error {
    fn from(reason: Interrupted) -> Error {
        let kind = match reason {
            Interrupted::Cancelled => ErrorKind::Cancelled,
            Interrupted::Cycle => ErrorKind::Domain,
            _ => ErrorKind::Limit,
        };
        let mut error = Error::new(kind, reason.to_string());
        error.0.interruption = Some(reason);
        error
    }
}

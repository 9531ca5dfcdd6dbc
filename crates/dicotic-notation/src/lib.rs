//! The notation of combinatorial games, as text and as a syntax tree.
//!
//! [`parse`] reads what people paste from books, papers and other programs, in ASCII, Unicode or
//! LaTeX. It knows no mathematics: the layers above give the tree its meaning. [`Style`] holds the
//! spellings in which they write their answers, and [`working`] the steps in which they explain them.
//!
//! ```
//! use dicotic_notation::{ExprKind, parse};
//!
//! let parsed = parse(r"\{0 \parallel 0 \mid -2\}")?;
//! assert!(matches!(parsed.expr.kind, ExprKind::Braces { .. }));
//!
//! let ambiguous = parse("2*3")?;
//! assert!(ambiguous.notes[0].message.contains("2 * 3"));
//! # Ok::<(), dicotic_base::Error>(())
//! ```

mod lexer;
mod names;
mod parser;
mod spelling;
mod style;
mod syntax;
pub mod working;

pub use lexer::check_numbers;
pub use parser::{is_blank, is_unfinished, parse, parse_script, parse_within};
pub use style::Style;
pub use syntax::{Clause, Comparison, Expr, ExprKind, Note, Operator, Parsed, Routine, Written};

/// The longest text that is read or written, in bytes.
pub const MAX_TEXT: usize = 32 << 20;

/// The deepest nesting of brackets and prefix operators that is read.
pub const MAX_NESTING: usize = 50_000;

/// The most binary digits that one number in an expression may have.
pub const MAX_BITS: u64 = 1 << 21;

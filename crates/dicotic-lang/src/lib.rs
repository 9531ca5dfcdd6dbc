//! The expression language of `dicotic eval`, over all the layers.
//!
//! ```
//! use dicotic_base::Budget;
//! use dicotic_lang::Session;
//! use dicotic_notation::Style;
//!
//! let (mut session, budget, mut notes) = (Session::new(), Budget::new(), Vec::new());
//! session.evaluate("zero = * + *", &budget, &mut notes)?;
//! let answer = session.evaluate("[zero:1, outcome(domineering(2,2))]", &budget, &mut notes)?;
//! assert_eq!(answer.to_text(Style::Ascii, &budget)?, "[^,N]");
//! # Ok::<(), dicotic_base::Error>(())
//! ```

mod call;
#[cfg(feature = "cli")]
pub mod cli;
mod evaluator;
mod functions;
mod operators;
mod play;
mod registry;
mod search;
mod session;
mod value;

pub use play::{Advice, Match, Scene};
pub use registry::Function;
pub use search::Search;
pub use session::{Evaluated, Session};

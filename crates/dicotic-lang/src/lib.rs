//! The expression language of `dicotic eval`, over all the layers.
//!
//! ```
//! use dicotic_lang::{Budget, Session, Style};
//!
//! let (mut session, budget, mut notes) = (Session::new(), Budget::new(), Vec::new());
//! session.evaluate("zero = * + *", &budget, &mut notes)?;
//! let answer = session.evaluate("[zero:1, outcome(domineering(2,2))]", &budget, &mut notes)?;
//! assert_eq!(answer.to_text(Style::Ascii, &budget)?, "[^,N]");
//! # Ok::<(), dicotic_lang::Error>(())
//! ```

mod catalogue;
#[cfg(feature = "cli")]
pub mod cli;
mod evaluated;
mod evaluator;
mod explain;
mod figure;
mod functions;
mod hunt;
mod lists;
mod operators;
mod own_rules;
mod play;
mod printer;
mod registry;
mod search;
mod session;
mod value;

pub use dicotic_base::{Shard, Stored};
pub use dicotic_draw::{Drawing, Look};
pub use dicotic_notation::{Comparison, Note, Operator};
pub use dicotic_partizan::{
    About, Budget, Dyadic, Entry, Error, ErrorKind, Family, Game, Interrupted, Options, Outcome, Player,
    Proof, Prover, Result, Rulebook, Setup, Shortcut, Style, Takes, Term, Truth, Verb,
};
pub use evaluated::Evaluated;
pub use hunt::{Hunt, Quarry, Trophy};
pub use play::{Advice, Match, Scene};
pub use printer::Transcript;
pub use registry::{Call, Function, Overload, Parameter, Parameters, Returned, Type};
pub use search::Search;
pub use session::Session;

//! Rulesets as values of the language. One is a function that gives positions, and knows its entry.

mod functional;
mod survey;

use std::sync::Arc;

use dicotic_base::{Budget, Result};
use dicotic_impartial::HeapGame;
use dicotic_partizan::Entry;
pub(crate) use functional::Functional;

use crate::evaluator::Callable;
use crate::registry::{BuiltIn, Returned, Type};
use crate::value::Value;
use crate::{Call, Function};

type Text = dyn Fn(&Budget) -> Result<String> + Send + Sync;

pub(crate) struct OwnRules {
    pub entry: Entry,
    /// If it is an impartial game on heaps.
    pub heaps: Option<HeapGame>,
    text: Box<Text>,
}

impl OwnRules {
    /// `text` is an expression that defines it, and needs no variable.
    pub(crate) fn new(entry: Entry, text: String) -> OwnRules {
        OwnRules { entry, heaps: None, text: Box::new(move |_| Ok(text.clone())) }
    }

    pub(crate) fn of_functions(rules: &Arc<Functional>) -> OwnRules {
        let own = rules.clone();
        OwnRules { entry: rules.entry(), heaps: None, text: Box::new(move |budget| own.to_text(budget)) }
    }

    pub(crate) fn to_text(&self, budget: &Budget) -> Result<String> {
        (self.text)(budget)
    }

    /// The ruleset, which has still to be told what it [takes](Function::takes).
    pub(crate) fn into_function(self) -> Function {
        Function::new("ruleset", "A position of this ruleset.").playing_by(self)
    }
}

/// What a function that defines a ruleset gives.
pub(crate) struct Ruleset(pub Function);

impl Returned for Ruleset {
    const TYPE: Type = Type::Ruleset;
    fn into_value(self, _: &Call) -> Result<Value> {
        Ok(Callable::BuiltIn(BuiltIn::Added(Arc::new(self.0))).into())
    }
}

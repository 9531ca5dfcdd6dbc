//! A run of expressions that share variables.

use std::collections::HashMap;

use dicotic_base::{Budget, Error, Result, deep};
use dicotic_notation::{Note, Style, parse};
use dicotic_partizan::Game;

use crate::evaluator::Evaluator;
use crate::value::Value;

/// The variables of a REPL or a batch, with the last result as `_`.
#[derive(Default)]
pub struct Session {
    pub(crate) variables: HashMap<String, Value>,
}

/// The value of an expression.
pub struct Evaluated(pub(crate) Value);

impl Session {
    /// A session with no variables.
    pub fn new() -> Session {
        Session::default()
    }

    /// Evaluates an expression or an assignment, and adds to `notes` how ambiguous spellings were
    /// read. If it fails, the variables are as they were.
    pub fn evaluate(&mut self, text: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Evaluated> {
        let parsed = parse(text)?;
        notes.extend(parsed.notes);
        if let Some((name, span)) = &parsed.target
            && ["true", "false", "none", "unknown", "omega"].contains(&name.as_str())
        {
            return Err(
                Error::domain(format!("{name} is a constant, and cannot be assigned")).at(span.clone())
            );
        }
        let value = Evaluator::new(&self.variables, notes, budget).value(&parsed.expr)?;
        force(&value, budget)?;
        for name in parsed.target.map(|(name, _)| name).into_iter().chain(["_".to_owned()]) {
            self.variables.insert(name, value.clone());
        }
        Ok(Evaluated(value))
    }
}

/// Finds the values that evaluation put off, so that an expression that fails assigns nothing.
fn force(value: &Value, budget: &Budget) -> Result<()> {
    budget.check()?;
    match value {
        Value::Game(term) => term.evaluate(budget),
        Value::List(items) => items.iter().try_for_each(|item| deep(|| force(item, budget))),
        _ => Ok(()),
    }
}

impl Evaluated {
    /// A plain word for the type: `game`, `surreal`, `list`, `outcome`, `relation`, `bool`, `string`, ….
    pub fn kind(&self) -> &'static str {
        self.0.kind()
    }

    /// The value as `style` writes it. The text reads back as the same value.
    pub fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        self.0.to_text(style, budget)
    }

    /// The value as a short game.
    ///
    /// # Errors
    /// A domain error unless the [`kind`](Evaluated::kind) is `game`.
    pub fn to_game(&self, budget: &Budget) -> Result<Game> {
        self.0.term()?.value(budget)
    }
}

//! A run of expressions that share variables.

use std::collections::HashMap;
use std::sync::Arc;

use dicotic_base::{Budget, Error, Player, Result, deep};
use dicotic_notation::{Expr, Note, parse_within};
use dicotic_partizan::explain::Explanation;
use dicotic_partizan::{Entry, Rulebook, Term, Verb};

use crate::catalogue::Catalogue;
use crate::evaluator::Evaluator;
use crate::registry::{folded, suggest};
use crate::value::Value;
use crate::{Call, Evaluated, Function, functions};

/// The variables of a REPL or a batch, with the last result as `_`; and the functions and rulesets that it knows.
///
/// It keeps each ruleset's solvers until memory is scarce, so related questions share their work. A clone has
/// variables of its own, and the same solvers.
#[derive(Clone, Debug, Default)]
pub struct Session {
    pub(crate) variables: HashMap<String, Value>,
    added: Vec<Arc<Function>>,
    pub(crate) catalogue: Catalogue,
}

impl Session {
    /// A session with no variables.
    pub fn new() -> Session {
        Session::default()
    }

    /// Adds a function.
    ///
    /// # Errors
    /// If one of its names is taken.
    pub fn add_function(&mut self, function: Function) -> Result<()> {
        if let Some(name) = function.names().find(|name| self.function(name).is_some()) {
            return Err(Error::domain(format!("there is a function called {name} already")));
        }
        self.added.push(Arc::new(function));
        Ok(())
    }

    /// Adds a game. It gets a function that gives its positions, and can be searched, played and drawn.
    ///
    /// # Errors
    /// If one of its names is taken.
    pub fn add_ruleset(&mut self, rules: impl Rulebook) -> Result<()> {
        let entry = Entry::new(rules);
        let names = [&[entry.about().title], entry.about().aliases].concat();
        if let Some(name) = names.into_iter().find(|name| self.ruleset(name).is_ok()) {
            return Err(Error::domain(format!("there is a game called {name} already")));
        }
        if let Some(function) = functions::rulesets::function(*entry.about()) {
            self.add_function(function)?;
        }
        self.catalogue.add(entry);
        Ok(())
    }

    /// Every function, area by area.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        Function::all()
            .map(|function| -> &Function { function })
            .chain(self.added.iter().map(|added| &**added))
    }

    /// The function called `name`, ignoring case and underscores.
    pub fn function(&self, name: &str) -> Option<&Function> {
        let is_called = |function: &&Function| function.names().any(|known| folded(known) == folded(name));
        Function::find(name).or_else(|| self.added.iter().map(|added| &**added).find(is_called))
    }

    /// The same, or an error that says why not, or suggests the nearest.
    pub(crate) fn named(&self, name: &str) -> Result<&Function> {
        if let Some(function) = self.function(name) {
            return Ok(function);
        } else if let Ok(game) = self.ruleset(name) {
            game.about().allow(Verb::Evaluate)?;
        }
        Err(suggest(
            Error::domain(format!("unknown function {name}")),
            name,
            self.functions().map(Function::name),
        ))
    }

    /// The catalogue of games.
    pub fn rulesets(&self) -> impl Iterator<Item = &Entry> {
        self.catalogue.entries()
    }

    /// The game called `name`, in any case and with any separators. A heap game may be given by its code.
    pub fn ruleset(&self, name: &str) -> Result<Entry> {
        self.catalogue.find(name)
    }

    /// Calls a function with values, as an expression would, and adds to `notes` how they were read.
    pub fn call(
        &self,
        function: &Function,
        arguments: impl IntoIterator<Item = Evaluated>,
        budget: &Budget,
        notes: &mut Vec<Note>,
    ) -> Result<Evaluated> {
        let arguments: Vec<Value> = arguments.into_iter().map(Value::from).collect();
        let call = Call::new(self, &arguments, &[], budget);
        let result = function.apply(&call);
        notes.extend(call.notes.into_inner());
        result.map(Evaluated)
    }

    /// Evaluates an expression or an assignment, and adds to `notes` how ambiguous spellings were
    /// read. If it fails, the variables are as they were.
    pub fn evaluate(&mut self, text: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Evaluated> {
        budget.admit()?;
        let parsed = parse_within(text, budget)?;
        notes.extend(parsed.notes.iter().cloned());
        if let Some((name, span)) = &parsed.target
            && ["true", "false", "none", "unknown", "omega"].contains(&name.as_str())
        {
            return Err(
                Error::domain(format!("{name} is a constant, and cannot be assigned")).at(span.clone())
            );
        }
        let value = Evaluator::new(self, notes, budget).value(&parsed.expr)?;
        force(&value, budget)?;
        let answer = value.settled(budget)?;
        if let Value::Loopy(game, _) = &answer {
            let doubts = Player::BOTH.into_iter().filter_map(|player| game.side(player, budget).err());
            notes.extend(doubts.map(|doubt| {
                Note::new(format!("{doubt}, so this form is not canonical"), parsed.expr.span.clone())
            }));
        }
        for name in parsed.assigns() {
            self.variables.insert(name.to_owned(), value.clone());
        }
        Ok(Evaluated(answer))
    }

    /// Evaluates an expression as far as its shape needs, and assigns nothing. A game keeps its form,
    /// and a position is not searched until its value is asked for.
    pub fn read(&self, text: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Evaluated> {
        budget.admit()?;
        let parsed = parse_within(text, budget)?;
        notes.extend(parsed.notes);
        Evaluator::new(self, notes, budget).value(&parsed.expr).map(Evaluated)
    }

    /// Why a form simplifies as it does, or how a comparison or `outcome(G)` is won.
    pub fn explain(&self, text: &str, budget: &Budget) -> Result<Explanation> {
        Explanation::of_expression(
            &parse_within(text, budget)?.expr,
            |expr| self.term(expr, budget, &mut Vec::new()),
            budget,
        )
    }

    pub(crate) fn term(&self, expr: &Expr, budget: &Budget, notes: &mut Vec<Note>) -> Result<Term> {
        let value = Evaluator::new(self, notes, budget).value(expr)?;
        value.term().map_err(|error| error.at(expr.span.clone()))
    }

    /// Gives a variable a value.
    pub fn assign(&mut self, name: &str, value: Evaluated) {
        self.variables.insert(name.to_owned(), value.0);
    }
}

/// Finds the values that evaluation put off, so that an expression that fails assigns nothing.
fn force(value: &Value, budget: &Budget) -> Result<()> {
    budget.check()?;
    match value {
        Value::Game(term) => term.evaluate(budget),
        Value::List(_) => value.list()?.iter().try_for_each(|item| deep(|| force(item, budget))),
        _ => Ok(()),
    }
}

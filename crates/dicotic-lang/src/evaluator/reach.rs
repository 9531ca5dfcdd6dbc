//! All that a function depends on: the names that it reads, and those of the functions that they hold.

use std::collections::BTreeMap;
use std::sync::Arc;

use dicotic_base::{Budget, Error, Result};
use dicotic_notation::Style;
use rustc_hash::FxHashSet;

use super::callable::{Closure, Definition, Sealed};
use super::{Callable, Symbol, Variables};
use crate::value::Value;

#[derive(Default)]
pub(super) struct Reach<'a> {
    pub names: Vec<Symbol>,
    /// The function itself is among them only if it can call itself.
    pub functions: Vec<&'a Arc<Callable>>,
}

fn closures(function: &Callable) -> Vec<&Closure> {
    match function {
        Callable::Lambda(closure) => vec![closure],
        Callable::Defined(definition) => definition.cases.iter().map(|case| &case.closure).collect(),
        Callable::BuiltIn(_) | Callable::Sealed(..) => Vec::new(),
    }
}

impl<'a> Reach<'a> {
    pub(super) fn of(function: &'a Callable, variable: impl Fn(Symbol) -> Option<&'a Value>) -> Reach<'a> {
        let mut reach = Reach::default();
        let mut names = FxHashSet::default();
        let mut seen = FxHashSet::default();
        let mut pending = closures(function);
        let mut values: Vec<&Value> = Vec::new();
        while !pending.is_empty() || !values.is_empty() {
            if let Some(closure) = pending.pop() {
                values.extend(closure.captured.iter());
                for &name in closure.routine.reads.iter().filter(|&&name| names.insert(name)) {
                    reach.names.push(name);
                    values.extend(variable(name));
                }
            }
            match values.pop().filter(|value| value.has_functions()) {
                Some(Value::List(items)) if seen.insert(Arc::as_ptr(items).addr()) => {
                    values.extend(items.iter());
                }
                Some(Value::Function(other)) if seen.insert(Arc::as_ptr(other).addr()) => {
                    reach.functions.push(other);
                    pending.extend(closures(other));
                }
                _ => {}
            }
        }
        reach
    }
}

/// The cases of each function, and the value of each variable, as text.
#[derive(Default)]
pub(crate) struct Preamble {
    definitions: BTreeMap<Arc<str>, String>,
    assignments: BTreeMap<Arc<str>, String>,
    has_functions: bool,
}

fn unwritable(name: &str) -> Error {
    Error::domain(format!("this ruleset cannot be written out, since {name} cannot be"))
}

fn enter(statements: &mut BTreeMap<Arc<str>, String>, name: Arc<str>, text: String) -> Result<()> {
    match statements.insert(name.clone(), text) {
        Some(earlier) if earlier != statements[&name] => Err(unwritable(&name)),
        _ => Ok(()),
    }
}

impl Preamble {
    fn define(&mut self, Definition { name, cases, .. }: &Definition) -> Result<()> {
        let mut text = String::new();
        for Closure { routine, captured } in cases.iter().map(|case| &case.closure) {
            if !captured.is_empty() {
                return Err(unwritable(&name.name()));
            }
            text += routine.source[routine.span.clone()].trim();
            text += "; ";
        }
        enter(&mut self.definitions, name.name(), text)
    }

    /// Adds all that a function needs.
    pub(crate) fn add(
        &mut self,
        function: &Arc<Callable>,
        variables: &Variables,
        budget: &Budget,
    ) -> Result<()> {
        let reach = Reach::of(function, |name| variables.get(name));
        for met in reach.functions.into_iter().chain([function]) {
            match &**met {
                Callable::Defined(definition) => self.define(definition)?,
                Callable::Sealed(inner, Sealed(own)) => self.add(inner, own, budget)?,
                _ => {}
            }
        }
        for (name, value) in reach.names.iter().filter_map(|&name| Some((name.name(), variables.get(name)?)))
        {
            let text = value.to_text(Style::Ascii, budget)?;
            if value.as_ruleset().is_some() && text.contains("; ruleset(") {
                return Err(unwritable(&name));
            } else if text != *name {
                enter(&mut self.assignments, name.clone(), format!("{name} = {text}"))?;
                self.has_functions |= value.has_functions();
            }
        }
        Ok(())
    }

    /// The expression with all that it needs. Functions may call each other, so they need statements of their own.
    pub(crate) fn before(self, expression: String) -> String {
        let assignments = Vec::from_iter(self.assignments.into_values());
        if self.has_functions || !self.definitions.is_empty() {
            let assignments = assignments.into_iter().map(|assignment| assignment + "; ");
            self.definitions.into_values().chain(assignments).chain([expression]).collect()
        } else if assignments.is_empty() {
            expression
        } else {
            format!("let {} in {expression}", assignments.join(", "))
        }
    }
}

impl Variables {
    /// Only those that these functions depend on.
    pub(crate) fn read_by(&self, functions: &[Arc<Callable>]) -> Variables {
        self.among(functions.iter().flat_map(|function| Reach::of(function, |name| self.get(name)).names))
    }
}

//! Functions as values: built-in ones, lambdas, and definitions by cases.

use std::fmt;
use std::sync::Arc;

use dicotic_base::{Budget, Error, Result, Span, Truth, deep};
use dicotic_notation::{Note, Style};

use super::code::{Blueprint, Node, Routine};
use super::memory::Memory;
use super::{Evaluator, Symbol, Variables};
use crate::operators::equal;
use crate::registry::BuiltIn;
use crate::value::{Items, Value, shortened};

#[derive(Debug)]
pub enum Callable {
    BuiltIn(BuiltIn),
    Lambda(Closure),
    Defined(Definition),
    /// A function that has left its session, with the variables that it had there.
    Sealed(Arc<Callable>, Sealed),
}

#[derive(Debug)]
pub struct Sealed(pub(super) Variables);

pub struct Closure {
    pub(super) routine: Arc<Routine>,
    pub(super) captured: Arc<Items>,
}

pub struct Definition {
    pub(super) name: Symbol,
    /// Those with more values among their parameters come first.
    pub(super) cases: Vec<Arc<Case>>,
    pub(super) memory: Memory,
}

pub(super) struct Case {
    /// The value that each argument must have, if it must.
    patterns: Vec<Option<Value>>,
    pub closure: Closure,
}

impl Case {
    fn values(&self) -> usize {
        self.patterns.iter().flatten().count()
    }

    fn fits(&self, arguments: &[Value], budget: &Budget) -> Result<bool> {
        let mut fits = self.patterns.len() == arguments.len();
        for (pattern, argument) in self.patterns.iter().zip(arguments) {
            fits = fits && pattern.as_ref().map_or(Ok(true), |pattern| matches(pattern, argument, budget))?;
        }
        Ok(fits)
    }

    fn takes_place_of(&self, old: &Case, budget: &Budget) -> Result<bool> {
        let mut is_alike = self.patterns.len() == old.patterns.len();
        for patterns in self.patterns.iter().zip(&old.patterns) {
            is_alike = is_alike
                && match patterns {
                    (Some(own), Some(other)) => matches(own, other, budget)?,
                    (own, other) => own.is_none() && other.is_none(),
                };
        }
        Ok(is_alike)
    }
}

fn matches(pattern: &Value, argument: &Value, budget: &Budget) -> Result<bool> {
    Ok(match (pattern, argument) {
        (Value::Integer(a), Value::Integer(b)) => a.value == b.value,
        (Value::Truth(a), Value::Truth(b)) => a == b,
        _ => !argument.has_functions() && equal(pattern, argument, budget)? == Truth::True,
    })
}

impl Definition {
    pub(super) fn case_for(&self, arguments: &[Value], budget: &Budget) -> Result<&Closure> {
        for case in &self.cases {
            if case.fits(arguments, budget)? {
                return Ok(&case.closure);
            }
        }
        Err(match self.cases.iter().all(|case| case.patterns.len() != arguments.len()) {
            true => wrong_count(&self.name.name(), self.cases[0].patterns.len(), arguments.len()),
            false => Error::domain(format!("no case of {} fits these arguments", self.name.name()))
                .with_help("a word that names a game, such as over or v, is no parameter"),
        })
    }
}

/// Source text, fit to stand in a formula.
fn as_code(style: Style, text: &str) -> String {
    if style == Style::Latex { format!(r"\texttt{{{}}}", style.verbatim(text)) } else { text.to_owned() }
}

fn wrong_count(name: &str, wanted: usize, given: usize) -> Error {
    Error::domain(format!(
        "{name} takes {wanted} argument{}, not {given}",
        if wanted == 1 { "" } else { "s" }
    ))
}

impl Callable {
    /// What a message calls it.
    pub(crate) fn name(&self) -> String {
        match self {
            Callable::BuiltIn(function) => function.name().to_owned(),
            Callable::Lambda(closure) => format!("{closure:?}"),
            Callable::Defined(definition) => definition.name.name().to_string(),
            Callable::Sealed(function, _) => function.name(),
        }
    }

    pub(crate) fn takes(&self, count: usize) -> bool {
        match self {
            Callable::BuiltIn(function) => function.takes_so_many(count),
            Callable::Lambda(closure) => closure.routine.parameters == count,
            Callable::Defined(definition) => definition.cases.iter().any(|case| case.patterns.len() == count),
            Callable::Sealed(function, _) => function.takes(count),
        }
    }

    /// A lambda is written as it was typed, after the values that it took along. Any other function has its name.
    pub(crate) fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        let Callable::Lambda(Closure { routine, captured }) = self else {
            let name = self.name();
            return Ok(match self {
                Callable::Sealed(function, _) => function.to_text(style, budget)?,
                Callable::BuiltIn(function) if let Some(rules) = function.rules() => {
                    as_code(style, &deep(|| rules.to_text(budget))?)
                }
                _ if name.chars().all(|letter| letter.is_ascii_alphanumeric()) => style.word(&name),
                _ => as_code(style, &name),
            });
        };
        let binding = |(&(name, _), value): (&(Symbol, usize), &Value)| {
            deep(|| value.to_text(Style::Ascii, budget)).map(|value| format!("{} = {value}", name.name()))
        };
        let bindings =
            routine.captured.iter().zip(captured.iter()).map(binding).collect::<Result<Vec<_>>>()?;
        let source = routine.source[routine.span.clone()].trim();
        let text = if bindings.is_empty() {
            source.to_owned()
        } else {
            format!("let {} in {source}", bindings.join(", "))
        };
        Value::check_length(Some(text.len())).map(|()| as_code(style, &text))
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name.name())
    }
}

impl fmt::Debug for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shortened(&self.routine.source[self.routine.span.clone()]))
    }
}

impl Evaluator<'_> {
    /// The value, with each function in it given the variables as they are now.
    pub(crate) fn sealed(&self, value: Value) -> Result<Value> {
        self.budget.check()?;
        Ok(match &value {
            Value::Function(function) if matches!(**function, Callable::Lambda(_) | Callable::Defined(_)) => {
                Callable::Sealed(function.clone(), Sealed(self.session().variables)).into()
            }
            Value::List(items) if value.has_functions() => items
                .iter()
                .map(|item| deep(|| self.sealed(item.clone())))
                .collect::<Result<Vec<_>>>()?
                .into(),
            _ => value,
        })
    }

    pub(super) fn closure(&mut self, Blueprint { routine, captures }: &Blueprint) -> Result<Closure> {
        let value = |(slot, (name, _)): (&usize, &(Symbol, usize))| {
            self.stack[self.base + slot]
                .clone()
                .ok_or_else(|| Error::domain(format!("{} has no value yet", name.name())))
        };
        let captured = captures.iter().zip(&routine.captured).map(value).collect::<Result<_>>()?;
        Ok(Closure { routine: routine.clone(), captured: Items::shared(captured) })
    }

    pub(super) fn note_if_hiding(&mut self, name: Symbol, span: &Span) {
        let name = name.name();
        if let Some(hidden) = self.session.function(&name) {
            let message = format!("this {name} hides the built-in function {}", hidden.signature());
            self.note([Note::new(message, span.clone())]);
        }
    }

    /// Adds a case to a function, in the place of any that has the same values among its parameters.
    pub(super) fn define(
        &mut self,
        name: Symbol,
        patterns: &[Option<Node>],
        blueprint: &Blueprint,
        span: &Span,
    ) -> Result<Value> {
        let pattern = |node: &Option<Node>| {
            node.as_ref()
                .map(|node| self.value(node))
                .transpose()
                .map_err(|error| error.with_help("a parameter is a name, or a value such as 0"))
        };
        let new = Case {
            patterns: patterns.iter().map(pattern).collect::<Result<_>>()?,
            closure: self.closure(blueprint)?,
        };
        let mut cases = Vec::new();
        if let Some((Value::Function(function), _)) = self.stamped(name)
            && let Callable::Defined(old) = &**function
            && old.name == name
        {
            for case in &old.cases {
                self.budget.check()?;
                cases.extend((!new.takes_place_of(case, self.budget)?).then(|| case.clone()));
            }
        }
        cases.insert(cases.partition_point(|case| case.values() >= new.values()), Arc::new(new));
        let function = Value::from(Callable::Defined(Definition { name, cases, memory: Memory::default() }));
        self.note_if_hiding(name, span);
        self.assign(name, function.clone());
        Ok(function)
    }

    pub(crate) fn apply(&mut self, function: &Arc<Callable>, arguments: Vec<Value>) -> Result<Value> {
        match &**function {
            Callable::BuiltIn(function) => self.apply_built_in(function, &arguments, &[]),
            Callable::Lambda(closure) if !function.takes(arguments.len()) => {
                Err(wrong_count(&function.name(), closure.routine.parameters, arguments.len()))
            }
            Callable::Lambda(closure) => self.enter_closure(closure, &arguments),
            Callable::Defined(definition) => self.recall(function, definition, arguments),
            Callable::Sealed(function, Sealed(variables)) => self.apply_among(variables, function, arguments),
        }
    }

    #[inline(never)]
    fn apply_among(
        &mut self,
        variables: &Variables,
        function: &Arc<Callable>,
        arguments: Vec<Value>,
    ) -> Result<Value> {
        let own = std::mem::replace(self.assigned.to_mut(), variables.clone());
        self.calls.unlink();
        let result = self.apply(function, arguments);
        *self.assigned.to_mut() = own;
        self.calls.unlink();
        result
    }

    #[inline(never)]
    pub(super) fn enter_closure(
        &mut self,
        Closure { routine, captured }: &Closure,
        arguments: &[Value],
    ) -> Result<Value> {
        let base = self.base;
        let noted = self.notes.len();
        self.base = self.stack.len();
        self.stack.extend(arguments.iter().cloned().map(Some));
        self.stack.resize(self.base + routine.slots, None);
        for (&(_, slot), value) in routine.captured.iter().zip(captured.iter()) {
            self.stack[self.base + slot] = Some(value.clone());
        }
        let result = self.slow_value(&routine.body);
        self.stack.truncate(self.base);
        self.base = base;
        if routine.origin != self.origin {
            self.notes[noted..].iter_mut().for_each(|note| note.span = 0..0);
        }
        result.map_err(|error| self.out_of(error, routine))
    }
}

//! Walks a syntax tree.

use std::collections::HashMap;

use dicotic_base::{Budget, Error, Result, Span, deep};
use dicotic_impartial::Nimber;
use dicotic_loopy::Loopy;
use dicotic_notation::{Expr, ExprKind, Note, Operator};
use dicotic_partizan::{Game, Term};
use dicotic_surreal::Surreal;

use crate::value::{CONSTANTS, Value};
use crate::{Call, Function, Session, operators, registry};

pub(crate) struct Evaluator<'a> {
    session: &'a Session,
    /// The names bound by `let`, each with its values from the outermost in.
    locals: HashMap<&'a str, Vec<Value>>,
    notes: &'a mut Vec<Note>,
    noted_impartial: bool,
    budget: &'a Budget,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(session: &'a Session, notes: &'a mut Vec<Note>, budget: &'a Budget) -> Self {
        Evaluator { session, locals: HashMap::new(), notes, noted_impartial: false, budget }
    }

    pub(crate) fn value(&mut self, expr: &'a Expr) -> Result<Value> {
        self.budget.check()?;
        deep(|| self.meaning(expr)).map_err(|error| error.at(expr.span.clone()))
    }

    fn values(&mut self, exprs: &'a [Expr]) -> Result<Vec<Value>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    /// Keeps each note, unless it has been given already.
    fn note(&mut self, notes: impl IntoIterator<Item = Note>) {
        for note in notes {
            if self.notes.iter().all(|earlier| earlier.message != note.message) {
                self.notes.push(note);
            }
        }
    }

    fn meaning(&mut self, expr: &'a Expr) -> Result<Value> {
        let budget = self.budget;
        Ok(match &expr.kind {
            _ if Loopy::is_cycle(expr) => {
                let other = |option: &'a Expr| {
                    self.value(option)?.loopy(budget).map_err(|error| error.at(option.span.clone()))
                };
                Loopy::read_braces(expr, other, budget)?.into()
            }
            ExprKind::Integer(n) => n.clone().into(),
            ExprKind::Ups(n) => Game::ups(n.clone()).into(),
            ExprKind::Nimber(size) => {
                Game::from(Nimber::try_from(&self.value(size)?.number(budget)?)?).into()
            }
            ExprKind::Text(text) => text.clone().into(),
            ExprKind::Name(name) => self.variable(name)?,
            ExprKind::List(items) if expr.is_generators => Value::generated_by(self.values(items)?, budget)?,
            ExprKind::List(items) => self.values(items)?.into(),
            ExprKind::Braces { left, right } => self.braces(left, right)?,
            ExprKind::Impartial(options) => self.impartial(options, expr.span.clone())?,
            ExprKind::Switch(options) => self.switch(options)?,
            ExprKind::Negative(operand) => operators::negative(&self.value(operand)?)?,
            ExprKind::Binary(operator, a, b) => {
                let (first, second) = (self.value(a)?, self.value(b)?);
                if *operator == Operator::OrdinalSum {
                    self.note(first.note_on_form(a.span.clone()));
                }
                operators::binary(*operator, &first, &second, budget)?
            }
            ExprKind::Compare(comparison, a, b) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                if a.items().is_some() && b.items().is_some() && a.is_semigroup() != b.is_semigroup() {
                    let message = "one side is a plain list, so this compares place by place; \
                                   to compare semigroups, write both as <a,b>";
                    self.note([Note::new(message, expr.span.clone())]);
                }
                operators::comparison(*comparison, &a, &b, budget)?.into()
            }
            ExprKind::Call { name, name_span, arguments } => {
                let function = self.function(name).map_err(|error| error.at(name_span.clone()))?;
                // Before the arguments, which may be long in coming.
                _ = function.of_arity(arguments.len())?;
                let values = match arguments.split_first() {
                    Some((Expr { kind: ExprKind::Impartial(generators), .. }, rest))
                        if function.takes_generators() =>
                    {
                        [vec![self.values(generators)?.into()], self.values(rest)?].concat()
                    }
                    _ => self.values(arguments)?,
                };
                let call = Call::new(self.session, &values, arguments, budget);
                let result = function.apply(&call);
                self.note(call.notes.into_inner());
                result?
            }
            ExprKind::Let { bindings, body } => {
                for (name, definition) in bindings {
                    let value = self.value(definition)?;
                    self.locals.entry(name).or_default().push(value);
                }
                let value = self.value(body)?;
                for (name, _) in bindings {
                    self.locals.entry(name).or_default().pop();
                }
                value
            }
            _ => return Err(Error::domain("this notation has no meaning here")),
        })
    }

    fn lookup(&self, name: &str) -> Option<Value> {
        let local = self.locals.get(name).and_then(|values| values.last());
        let constant = || CONSTANTS.into_iter().find(|(word, _)| *word == name).map(|(_, value)| value);
        local
            .or_else(|| self.session.variables.get(name))
            .cloned()
            .or_else(constant)
            .or_else(|| (name == "omega").then(|| Surreal::omega().into()))
            .or_else(|| Loopy::named(name).map(Value::from))
    }

    fn variable(&self, name: &str) -> Result<Value> {
        self.lookup(name).ok_or_else(|| {
            if name == "_" {
                return Error::domain("_ is the last result, and there is none yet");
            } else if name == "pass" {
                return Error::domain("pass can only be a whole option of plain braces, as in {0|pass}");
            }
            let error = Error::domain(format!("unknown name {name}"));
            if let Some(function) = self.session.function(name) {
                return error.with_help(format!("it is a function: write {}, or after a whole number a method with a capital, as in 2.Tiny", function.signature()));
            }
            let names = self.session.variables.keys().map(String::as_str).chain(self.locals.keys().copied());
            registry::suggest(error, name, names.chain(self.session.functions().map(|function| function.name())))
        })
    }

    fn function(&self, name: &str) -> Result<&'a Function> {
        match self.lookup(name) {
            Some(_) if self.session.function(name).is_none() => {
                Err(Error::domain(format!("{name} is a value, not a function"))
                    .with_help(format!("for a multiple, write 3·{name} or 3 * {name}")))
            }
            _ => self.session.named(name),
        }
    }

    fn braces(&mut self, left: &'a [Expr], right: &'a [Expr]) -> Result<Value> {
        let (left_values, right_values) = (self.values(left)?, self.values(right)?);
        if left_values.iter().chain(&right_values).any(Value::is_loopy) {
            return operators::loopy::braces(&left_values, &right_values, self.budget);
        }
        if left_values.iter().chain(&right_values).any(Value::is_non_dyadic)
            && let Some(number) = operators::cut(&left_values, &right_values, self.budget)?
        {
            return Ok(number);
        }
        Ok(Term::braces(as_terms(&left_values, left)?, as_terms(&right_values, right)?).into())
    }

    fn switch(&mut self, options: &'a [Expr]) -> Result<Value> {
        let values = self.values(options)?;
        if values.iter().any(Value::is_loopy) {
            let negatives = values.iter().map(operators::negative).collect::<Result<Vec<_>>>()?;
            return operators::loopy::braces(&values, &negatives, self.budget);
        }
        Ok(Term::switch(as_terms(&values, options)?).into())
    }

    fn impartial(&mut self, options: &'a [Expr], span: Span) -> Result<Value> {
        let values = self.values(options)?;
        if values.iter().any(Value::is_loopy) {
            return operators::loopy::braces(&values, &values, self.budget);
        }
        let options = as_terms(&values, options)?;
        for option in &options {
            if !self.noted_impartial && option.value(self.budget)?.to_nimber().is_none() {
                self.noted_impartial = true;
                let message = "braces with no bar give both players the same options; \
                               for Left's alone write {a,b|}, and for a list [a,b] or <a,b>";
                self.notes.push(Note::new(message, span.clone()));
            }
        }
        Ok(Term::braces(options.clone(), options).into())
    }
}

fn as_terms(values: &[Value], exprs: &[Expr]) -> Result<Vec<Term>> {
    values
        .iter()
        .zip(exprs)
        .map(|(value, expr)| value.term().map_err(|error| error.at(expr.span.clone())))
        .collect()
}

//! Calls: which function is meant, and how its arguments are read.

use std::sync::Arc;

use dicotic_base::{Error, Result, Span, deep};
use dicotic_notation::{Note, Operator};
use dicotic_partizan::Verb;
use dicotic_surreal::ContinuedFraction;

use super::code::{Invocation, Node, Op};
use super::{Callable, Evaluator};
use crate::registry::Type;
use crate::value::{Listing, Value};
use crate::{Call, Function, operators};

impl Evaluator<'_> {
    /// The user's function that a call names, if it names one.
    #[inline(always)]
    fn callee(&mut self, invocation: &Invocation) -> Result<Option<Arc<Callable>>> {
        let Some(callee) = &invocation.callee else { return Ok(None) };
        if invocation.name.is_none() {
            return self.function(callee).map(Some);
        }
        Ok(if let Some(Value::Function(function)) = self.ready(callee) {
            Some(function.clone())
        } else {
            None
        })
    }

    #[inline(never)]
    fn function(&mut self, node: &Node) -> Result<Arc<Callable>> {
        self.slow_value(node)?.function().map_err(|error| error.at(node.span.clone()))
    }

    #[inline(never)]
    pub(super) fn invoke(&mut self, invocation: &Invocation) -> Result<Value> {
        let function = self.callee(invocation)?;
        let Invocation { arguments, spans, is_method, .. } = invocation;
        let takes = |count: usize| match (&function, &invocation.built_in) {
            (Some(function), _) => function.takes(count),
            (None, function) => function.as_ref().is_some_and(|function| function.takes_so_many(count)),
        };
        // `k.f(x)` is a multiple if f has no room for k.
        let skipped = usize::from(
            *is_method
                && arguments.len() > 1
                && !takes(arguments.len())
                && takes(arguments.len() - 1)
                && self.could_be_multiple(invocation),
        );
        let (arguments, spans) = (&arguments[skipped..], &spans[skipped..]);
        let value =
            match (function.as_ref().map(|function| (function, &**function)), invocation.built_in.as_deref())
            {
                (Some((_, Callable::BuiltIn(function))), _) => {
                    self.invoke_built_in(function, arguments, spans)
                }
                (Some((function, _)), _) => {
                    self.values(arguments).and_then(|arguments| self.apply(function, arguments))
                }
                (None, Some(function)) => self.invoke_built_in(function, arguments, spans),
                (None, None) => return self.invoke_value(invocation),
            };
        if skipped == 0 { value } else { self.multiple(&invocation.arguments[0], &value?) }
    }

    /// CGSuite's methods start with a capital.
    #[cold]
    fn could_be_multiple(&self, invocation: &Invocation) -> bool {
        let is_integer = matches!(self.ready(&invocation.arguments[0]), Some(Value::Integer(_)));
        is_integer && invocation.name.is_some_and(|name| name.name().starts_with(char::is_lowercase))
    }

    #[inline(never)]
    fn multiple(&mut self, copies: &Node, unit: &Value) -> Result<Value> {
        operators::binary(Operator::Multiply, &self.value(copies)?, unit, self.budget)
    }

    /// A call of a name that is no function, which is an error unless it is a multiple such as `k.G`.
    #[inline(never)]
    fn invoke_value(&mut self, invocation: &Invocation) -> Result<Value> {
        let (Some(callee), Some(name)) = (&invocation.callee, invocation.name) else {
            return Err(Error::domain("this is no function"));
        };
        let name = name.name();
        let error = match (self.value(callee), &invocation.arguments[..]) {
            (Ok(unit), [copies]) if invocation.is_method => return self.multiple(copies, &unit),
            (Ok(value), _) if value.items().is_some() => {
                Error::domain(format!("{name} is a list, not a function"))
                    .with_help(format!("for an element, write {name}[1]"))
            }
            (Ok(_), _) => Error::domain(format!("{name} is a value, not a function"))
                .with_help(format!("for a multiple, write 3·{name} or 3 * {name}")),
            (Err(_), _) => match self.session.ruleset(&name).map(|game| game.about().allow(Verb::Evaluate)) {
                Ok(Err(refusal)) => refusal,
                _ => {
                    let error = Error::domain(format!("unknown function {name}"));
                    self.suggest(error.with_help(format!("to define it, write {name}(x) := ...")), &name)
                }
            },
        };
        Err(error.at(callee.span.clone()))
    }

    /// The list that `node` is, unbuilt, if it is a call that can leave it so.
    pub(super) fn unbuilt(&mut self, node: &Node) -> Result<Option<Listing>> {
        let Op::Call(invocation) = &node.op else { return Ok(None) };
        let can_be = invocation.built_in.as_deref().is_some_and(Function::gives_listing);
        if !can_be || invocation.name.is_none() || self.callee(invocation)?.is_some() {
            return Ok(None);
        }
        let listing = self.listing(node)?;
        listing.check_whole().map_err(|error| error.at(node.span.clone())).map(|()| Some(listing))
    }

    /// The list that a call gives, unbuilt if the function can leave it so.
    pub(super) fn invoke_for_listing(&mut self, invocation: &Invocation) -> Result<Listing> {
        let budget = self.budget;
        match (self.callee(invocation)?, invocation.built_in.as_deref()) {
            (None, Some(function))
                if function.of_arity(invocation.arguments.len()).is_ok() && function.gives_listing() =>
            {
                let arguments = self.arguments(function, &invocation.arguments)?;
                let (value, listing) = self.call(function, &arguments, &invocation.spans, true)?;
                listing.map_or_else(|| Listing::of(&value, budget), Ok)
            }
            _ => Listing::of(&self.invoke(invocation)?, budget),
        }
    }

    #[inline(never)]
    fn invoke_built_in(&mut self, function: &Function, nodes: &[Node], spans: &[Span]) -> Result<Value> {
        match (function.folding(), nodes) {
            (Some(fold), [Node { op: Op::Comprehension(comprehension), .. }]) => {
                return self.fold(fold, comprehension);
            }
            (Some(fold), [list @ Node { op: Op::Range(_) | Op::Call(_), .. }]) => {
                return self.fold_listing(fold, list);
            }
            (None, [list])
                if function.is_counting()
                    && let Some(listing) = self.unbuilt(list)? =>
            {
                return Ok(listing.count.into());
            }
            _ => {}
        }
        if !function.gathers(nodes.len()) {
            // Before the arguments, which may be long in coming.
            _ = function.of_arity(nodes.len())?;
        }
        let arguments = match (self.arguments(function, nodes), function.for_surds(), nodes) {
            (Err(error), Some(of_surd), [surd]) if error.interruption().is_none() => {
                let text = self.surd(surd).map_err(|_| error)?;
                let surd = ContinuedFraction::read(&text, self.budget)
                    .map_err(|error| error.unplaced().at(surd.span.clone()))?;
                return of_surd(&surd, self.budget).map(Value::from);
            }
            (arguments, ..) => arguments?,
        };
        if function.gathers(nodes.len()) && arguments.iter().all(Value::is_operand) {
            let span = spans[0].start..spans[spans.len() - 1].end;
            return self.apply_built_in(function, &[arguments.into()], &[span]);
        } else if function.wants_swapped(&arguments) {
            let spans = [spans[1].clone(), spans[0].clone()];
            return self.apply_built_in(function, &[arguments[1].clone(), arguments[0].clone()], &spans);
        }
        self.apply_built_in(function, &arguments, spans)
    }

    /// Reads each argument as its parameter wants it: braces may be a set, and a decimal may be a code.
    fn arguments(&mut self, function: &Function, nodes: &[Node]) -> Result<Vec<Value>> {
        let mut arguments = Vec::with_capacity(nodes.len());
        for (place, node) in nodes.iter().enumerate() {
            let wanted = || function.wanted(nodes.len(), place);
            let wants_list = || wanted().any(Type::takes_list) && !wanted().any(Type::takes_number);
            arguments.push(match &node.op {
                Op::Impartial(elements)
                    if wants_list() || wanted().any(|wanted| wanted == Type::Semigroup) =>
                {
                    let elements = self.elements(elements)?;
                    let are_numbers = elements.iter().all(|element| element.as_fraction().is_some());
                    if wants_list() || are_numbers {
                        self.set(&elements, &node.span)?
                    } else {
                        self.value(node)?
                    }
                }
                Op::Decimal(digits, _)
                    if wanted().any(Type::takes_text) && !wanted().any(Type::takes_number) =>
                {
                    self.note([Note::new(format!("{digits} is read as \"{digits}\""), node.span.clone())]);
                    Value::Text(digits.clone())
                }
                _ => match self.value(node)? {
                    braces @ Value::Game(_) if wants_list() => braces.as_set(self.budget)?.unwrap_or(braces),
                    value => value,
                },
            });
        }
        Ok(arguments)
    }

    /// Arithmetic on fractions and their square roots, as text, with the value of every other part put in.
    fn surd(&mut self, node: &Node) -> Result<String> {
        let mut part = |node| deep(|| self.surd(node));
        Ok(match &node.op {
            Op::Negative(operand) => format!("-({})", part(operand)?),
            Op::Binary(operator, operands) if let Some(sign) = sign(*operator) => {
                format!("({}) {sign} ({})", part(&operands[0])?, part(&operands[1])?)
            }
            Op::Call(call)
                if let [radicand] = &call.arguments[..]
                    && call.built_in.as_ref().is_some_and(|function| function.name() == "sqrt") =>
            {
                format!("sqrt({})", self.value(radicand)?.number(self.budget)?)
            }
            _ => self.value(node)?.number(self.budget)?.to_string(),
        })
    }

    pub(crate) fn apply_built_in(
        &mut self,
        function: &Function,
        arguments: &[Value],
        spans: &[Span],
    ) -> Result<Value> {
        self.call(function, arguments, spans, false).map(|(value, _)| value)
    }

    #[inline(never)]
    fn call(
        &mut self,
        function: &Function,
        arguments: &[Value],
        spans: &[Span],
        is_looped_over: bool,
    ) -> Result<(Value, Option<Listing>)> {
        let (session, budget) = (self.session, self.budget);
        let evaluator = std::cell::RefCell::new(&mut *self);
        let call = Call::new(session, &evaluator, arguments, spans, is_looped_over, budget);
        let result = function.apply(&call);
        let (notes, listing) = call.into_parts();
        self.note(notes);
        Ok((result?, listing))
    }
}

fn sign(operator: Operator) -> Option<char> {
    let signs =
        [(Operator::Add, '+'), (Operator::Subtract, '-'), (Operator::Multiply, '·'), (Operator::Divide, '/')];
    signs.into_iter().find(|sign| sign.0 == operator).map(|sign| sign.1)
}

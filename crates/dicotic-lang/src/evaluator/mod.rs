//! Runs an input. Its tree is first [compiled](compile) to [code], in which names are slots and numbers.

mod blame;
mod braces;
mod callable;
mod calls;
mod code;
mod compile;
mod fold;
mod indexing;
mod loops;
mod memory;
mod reach;
mod threads;
mod variables;

use std::borrow::Cow;

use blame::Blame;
pub(crate) use callable::Callable;
use code::{Global, Node, Op};
pub(crate) use code::{Origin, Program};
use dicotic_base::{Budget, Error, Result, Span, Truth, deep};
use dicotic_impartial::Nimber;
use dicotic_notation::{Comparison, Note, Operator};
use dicotic_partizan::Game;
pub(crate) use fold::Fold;
pub(crate) use indexing::slice;
pub(crate) use loops::Role;
use memory::Calls;
pub(crate) use reach::Preamble;
use variables::Stamp;
pub(crate) use variables::{Symbol, Variables};

use crate::operators::{self, quick};
use crate::value::Value;
use crate::{Session, registry};

/// A loop could make a different note at every turn.
const MOST_NOTES: usize = 16;

/// One thread's state. What it assigns is kept apart from the session's variables until the input has succeeded.
pub(crate) struct Evaluator<'a> {
    session: &'a Session,
    pub(crate) assigned: Cow<'a, Variables>,
    budget: &'a Budget,
    /// The frames of the calls in progress. The last starts at `base`.
    stack: Vec<Option<Value>>,
    base: usize,
    calls: Calls,
    /// Of the input.
    origin: Origin,
    pub(crate) notes: Vec<Note>,
    /// The lines that wait for their turn to be printed, if other threads share the loop; and how many there were.
    held_lines: Option<Vec<String>>,
    printed: usize,
    blame: Blame,
    /// Whether loops must stay on this thread.
    is_one_of_many: bool,
    /// Whether the last function that was mapped over a list was too quick to be worth threads.
    was_map_light: bool,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(session: &'a Session, budget: &'a Budget) -> Self {
        Evaluator {
            session,
            assigned: Cow::default(),
            budget,
            stack: Vec::new(),
            base: 0,
            calls: Calls::default(),
            origin: Origin(u64::MAX),
            notes: Vec::new(),
            held_lines: None,
            printed: 0,
            blame: Blame::default(),
            is_one_of_many: false,
            was_map_light: false,
        }
    }

    /// One whose loops stay on this thread.
    pub(crate) fn one_of_many(session: &'a Session, budget: &'a Budget) -> Self {
        Evaluator { is_one_of_many: true, ..Evaluator::new(session, budget) }
    }

    pub(crate) fn run(&mut self, program: &Program) -> Result<Value> {
        self.stack = vec![None; program.slots];
        self.origin = program.origin;
        self.value(&program.body)
    }

    /// The elements of the list that a program gives, or else its one value. A range is not built.
    #[cfg(feature = "cli")]
    pub(crate) fn run_for_listing(&mut self, program: &Program) -> Result<crate::value::Listing> {
        if let Op::Range(_) = program.body.op {
            self.stack = vec![None; program.slots];
            return self.listing(&program.body);
        }
        let value = self.run(program)?;
        let list = value.as_set(self.budget)?.unwrap_or_else(|| {
            if let Value::List(_) = value { value.clone() } else { vec![value.clone()].into() }
        });
        crate::value::Listing::of(&list, self.budget)
    }

    /// What a condition or a quantity says of a board. It may call the board `G` or `g`, or be a function of it.
    pub(crate) fn of_board(
        session: &Session,
        program: &Program,
        board: Value,
        budget: &Budget,
    ) -> Result<Value> {
        let mut evaluator = Evaluator::one_of_many(session, budget);
        for name in ["G", "g"] {
            evaluator.assign(Symbol::of(name), board.clone());
        }
        match evaluator.run(program)? {
            Value::Function(function) => evaluator.apply(&function, vec![board]),
            value => Ok(value),
        }
    }

    /// The session as it would be if the input ended now.
    pub(crate) fn session(&self) -> Session {
        let mut session = self.session.clone();
        session.variables.extend(self.assigned.clone().into_owned());
        session
    }

    #[inline]
    fn stamped(&self, name: Symbol) -> Option<&(Value, Stamp)> {
        self.assigned.stamped(name).or_else(|| self.session.variables.stamped(name))
    }

    fn assign(&mut self, name: Symbol, value: Value) {
        self.assigned.to_mut().assign(name, value);
        self.calls.unlink();
    }

    /// Keeps each note, unless it has been given already.
    fn note(&mut self, notes: impl IntoIterator<Item = Note>) {
        for note in notes {
            if self.notes.len() < MOST_NOTES
                && self.notes.iter().all(|earlier| earlier.message != note.message)
            {
                self.notes.push(note);
            }
        }
    }

    pub(crate) fn print(&mut self, line: String) {
        self.printed += 1;
        match &mut self.held_lines {
            Some(held) => held.push(line),
            None => self.session.printer.print(&line),
        }
    }

    /// The value of a node that has it at hand.
    #[inline(always)]
    fn ready<'n>(&'n self, node: &'n Node) -> Option<&'n Value> {
        match &node.op {
            Op::Local(slot) => self.stack[self.base + slot].as_ref(),
            Op::Constant(value) => Some(value),
            Op::Global(global) => self.stamped(global.name).map(|variable| &variable.0),
            _ => None,
        }
    }

    #[inline(always)]
    fn value(&mut self, node: &Node) -> Result<Value> {
        match &node.op {
            Op::Binary(operator, operands)
                if let Some((a, b)) = self.ready(&operands[0]).zip(self.ready(&operands[1]))
                    && let Some(result) = quick::binary(*operator, a, b)
                    && !differs_elsewhere(*operator, a, b) =>
            {
                Ok(Value::Integer(result))
            }
            _ => self.slow_value(node),
        }
    }

    fn slow_value(&mut self, node: &Node) -> Result<Value> {
        match &node.op {
            Op::Compare(comparison, operands)
                if let Some((a, b)) = self.ready(&operands[0]).zip(self.ready(&operands[1]))
                    && (*comparison != Comparison::Confused || !matches!(a, Value::Integer(_)))
                    && let Some(Ok(holds)) = quick::comparison(*comparison, a, b, self.budget) =>
            {
                Ok(holds.into())
            }
            _ if let Some(value) = self.ready(node) => Ok(value.clone()),
            _ => deep(|| self.meaning(node)).map_err(|error| error.at(node.span.clone())),
        }
    }

    fn values(&mut self, nodes: &[Node]) -> Result<Vec<Value>> {
        nodes.iter().map(|node| self.slow_value(node)).collect()
    }

    /// Recursion passes through here, so each arm is a call, which keeps the frame small.
    #[inline(always)]
    fn meaning(&mut self, node: &Node) -> Result<Value> {
        self.budget.check()?;
        match &node.op {
            Op::Binary(operator, operands) => self.binary(*operator, operands, &node.span),
            Op::Compare(comparison, operands) => self.comparison(*comparison, operands, &node.span),
            Op::And(operands) => self.logic(operands, Truth::False),
            Op::Or(operands) => self.logic(operands, Truth::True),
            Op::If(branches, last) => self.conditional(branches, last),
            Op::Call(invocation) => self.invoke(invocation),
            Op::Comprehension(comprehension) => self.fold(Fold::List, comprehension),
            Op::Braces(sides) => self.braces(sides),
            Op::Block(statements) => {
                statements.iter().try_fold(Value::None, |_, statement| self.slow_value(statement))
            }
            Op::SetLocal(..) | Op::SetGlobal(..) => self.assignment(node),
            _ => self.other_meaning(node),
        }
    }

    #[inline(never)]
    fn other_meaning(&mut self, node: &Node) -> Result<Value> {
        let budget = self.budget;
        Ok(match &node.op {
            Op::Local(_) => {
                let error = Error::domain("this name has no value yet");
                return Err(
                    error.with_help("a function that assigns a name has a variable of its own by that name")
                );
            }
            Op::Global(global) => self.unassigned(global, &node.span)?,
            Op::Nimber(size) => Game::from(Nimber::try_from(&self.value(size)?.number(budget)?)?).into(),
            Op::Negative(operand) => operators::negative(&self.value(operand)?)?,
            Op::Chain(first, links) => self.chain(first, links, &node.span)?.into(),
            Op::Not(operand) => (!self.truth(operand)?).into(),
            Op::List(items) => self.elements(items)?.into(),
            Op::Generators(items) => Value::generated_by(self.elements(items)?, budget)?,
            Op::Range(_) => self.listing(node)?.into_list(budget)?,
            Op::Index(operands) => self.index(&operands[0], &operands[1])?,
            Op::Impartial(options) => self.impartial(options, &node.span)?,
            Op::Switch(options) => self.switch(options)?,
            Op::Cycles(cycles, parts) => self.cycles(cycles, parts)?,
            Op::Decimal(_, number) => self.value(number)?,
            Op::Refused(error) => return Err(error.clone()),
            Op::Lambda(blueprint) => Callable::Lambda(self.closure(blueprint)?).into(),
            Op::Define(name, patterns, blueprint) => self.define(*name, patterns, blueprint, &node.span)?,
            Op::For(head) => self.for_loop(&head.clauses, &head.body).map(|()| Value::None)?,
            Op::While(parts) => self.while_loop(&parts[0], &parts[1]).map(|()| Value::None)?,
            Op::Dots => {
                return Err(Error::syntax(
                    "dots can continue only the options of braces with a bar, as in {0,1,2,...|}",
                ));
            }
            _ => return Err(Error::domain("this notation has no meaning here")),
        })
    }

    #[inline(never)]
    fn assignment(&mut self, node: &Node) -> Result<Value> {
        let (Op::SetLocal(_, source) | Op::SetGlobal(_, source)) = &node.op else { return Ok(Value::None) };
        let value = self.value(source)?;
        match node.op {
            Op::SetLocal(slot, _) => self.stack[self.base + slot] = Some(value.clone()),
            Op::SetGlobal(name, _) => {
                if let Value::Function(_) = value {
                    self.note_if_hiding(name, &node.span);
                }
                self.assign(name, value.clone());
            }
            _ => {}
        }
        Ok(value)
    }

    /// What a name means that is no variable.
    fn unassigned(&mut self, global: &Global, span: &Span) -> Result<Value> {
        if let Some((value, _)) = global.alias.and_then(|alias| self.stamped(alias)) {
            return Ok(value.clone());
        } else if let Some(value) = &global.otherwise {
            self.note(global.note.map(|note| Note::new(note, span.clone())));
            return Ok(value.clone());
        }
        Err(match &*global.name.name() {
            name @ ("_" | "last") => {
                Error::domain(format!("{name} is the last result, and there is none yet"))
            }
            "pass" => Error::domain("pass can only be a whole option of plain braces, as in {0|pass}"),
            name @ ("fi" | "od") => {
                Error::syntax(format!("unknown name {name}")).with_help("every block ends with end")
            }
            name @ ("return" | "break") => Error::syntax(format!("there is no {name}"))
                .with_help("a function gives its last statement, and first ends a loop early"),
            name if let Some(index) = name.strip_prefix('_') => Error::domain(format!("unknown name {name}"))
                .with_help(format!("a subscript needs braces: _{{{index}}}")),
            name => self.suggest(Error::domain(format!("unknown name {name}")), name),
        })
    }

    fn suggest(&self, error: Error, name: &str) -> Error {
        let variables: Vec<_> = self.session.variables.names().chain(self.assigned.names()).collect();
        // A letter or two is like too many names.
        let functions = self.session.functions().map(|function| function.name()).filter(|_| name.len() > 2);
        registry::suggest(error, name, variables.iter().map(|name| &**name).chain(functions))
    }

    #[inline(never)]
    fn binary(&mut self, operator: Operator, [a, b]: &[Node; 2], span: &Span) -> Result<Value> {
        let (first, second) = (self.value(a)?, self.value(b)?);
        if operator == Operator::OrdinalSum {
            self.note(first.note_on_form(a.span.clone()));
        }
        let result = operators::binary(operator, &first, &second, self.budget)?;
        if differs_elsewhere(operator, &first, &second)
            && !matches!(result, Value::Integer(n) if n.value == 0)
        {
            let message =
                "this remainder has the sign of the divisor, where CGSuite's has that of the dividend";
            self.note([Note::new(message, span.clone())]);
        }
        Ok(result)
    }

    #[inline(never)]
    fn comparison(&mut self, comparison: Comparison, [a, b]: &[Node; 2], span: &Span) -> Result<Value> {
        let (a, b) = (self.value(a)?, self.value(b)?);
        self.compare(comparison, &a, &b, span).map(Value::from)
    }

    fn compare(&mut self, comparison: Comparison, a: &Value, b: &Value, span: &Span) -> Result<Truth> {
        if a.items().is_some() && b.items().is_some() && a.is_semigroup() != b.is_semigroup() {
            let is_equation = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
            let message = match is_equation {
                true => "one side is a plain list, which equals the semigroup that it generates",
                false => {
                    "one side is a plain list, so this compares place by place; to compare semigroups, write both as <a,b>"
                }
            };
            self.note([Note::new(message, span.clone())]);
        } else if [(a, b), (b, a)]
            .into_iter()
            .any(|pair| matches!(pair, (Value::List(_), Value::Game(game)) if game.as_set().is_some()))
        {
            let message =
                "braces are a game here, which no list equals; to compare sets, write to_set(a) == to_set(b)";
            self.note([Note::new(message, span.clone())]);
        } else if comparison == Comparison::Confused
            && a.as_fraction().zip(b.as_fraction()).is_some_and(|(a, b)| a != b)
        {
            let message =
                "this asks whether they are confused, which numbers never are; for unequal, write !=";
            self.note([Note::new(message, span.clone())]);
        }
        operators::comparison(comparison, a, b, self.budget)
    }

    fn chain(&mut self, first: &Node, links: &[(Comparison, Node)], span: &Span) -> Result<Truth> {
        let mut before = self.value(first)?;
        let mut verdict = Truth::True;
        for (comparison, next) in links {
            let next = self.value(next)?;
            verdict = verdict & self.compare(*comparison, &before, &next, span)?;
            if verdict == Truth::False {
                break;
            }
            before = next;
        }
        Ok(verdict)
    }

    fn truth(&mut self, node: &Node) -> Result<Truth> {
        self.slow_value(node)?.truth().map_err(|error| error.at(node.span.clone()))
    }

    fn holds(&mut self, condition: &Node) -> Result<bool> {
        self.slow_value(condition)?.holds().map_err(|error| error.at(condition.span.clone()))
    }

    /// `and` if false is `decisive`, and `or` if true is. This is Kleene's logic.
    #[inline(never)]
    fn logic(&mut self, [a, b]: &[Node; 2], decisive: Truth) -> Result<Value> {
        let first = self.truth(a)?;
        let second = if first == decisive { first } else { self.truth(b)? };
        Ok(if decisive == Truth::True { first | second } else { first & second }.into())
    }

    #[inline(never)]
    fn conditional(&mut self, branches: &[[Node; 2]], last: &Node) -> Result<Value> {
        for [condition, branch] in branches {
            if self.holds(condition)? {
                return self.slow_value(branch);
            }
        }
        self.slow_value(last)
    }
}

/// Whether CGSuite could give another remainder.
#[inline(always)]
fn differs_elsewhere(operator: Operator, a: &Value, b: &Value) -> bool {
    operator == Operator::Remainder
        && matches!((a, b), (Value::Integer(a), Value::Integer(b)) if (a.value < 0) != (b.value < 0))
}

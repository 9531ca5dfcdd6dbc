//! Resolves the names of a syntax tree, once, before it runs.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use dicotic_base::{Budget, Error, Result, Span, deep};
use dicotic_loopy::{Cycles, Loopy};
use dicotic_notation::{self as syntax, Expr, ExprKind, Parsed, Written};
use dicotic_partizan::Game;

use super::code::{
    Binder, Blueprint, Clause, Global, Invocation, Loop, Node, Op, Origin, Program, Routine, Slot,
};
use super::{Callable, Symbol};
use crate::Session;
use crate::value::Value;

/// The words that cannot be assigned.
const FIXED: [&str; 5] = ["true", "false", "none", "unknown", "omega"];

/// What is known so far of a function, or of the input itself.
#[derive(Default)]
struct Frame<'a> {
    slots: usize,
    /// Each name that is taken from the enclosing frame, with its slot there and its slot here.
    captures: Vec<(&'a str, Slot, Slot)>,
    reads: HashSet<Symbol>,
}

struct Compiler<'a> {
    session: &'a Session,
    budget: &'a Budget,
    origin: Origin,
    frames: Vec<Frame<'a>>,
    /// The bindings of each local name from the outermost in, as the number of a frame and a slot.
    scopes: HashMap<&'a str, Vec<(usize, Slot)>>,
}

impl Origin {
    pub(crate) fn fresh() -> Origin {
        static TEXTS: AtomicU64 = AtomicU64::new(0);
        Origin(TEXTS.fetch_add(1, Relaxed))
    }
}

impl Program {
    pub(crate) fn new(expr: &Expr, origin: Origin, session: &Session, budget: &Budget) -> Result<Program> {
        let mut compiler =
            Compiler { session, budget, origin, frames: vec![Frame::default()], scopes: HashMap::new() };
        Ok(Program { body: compiler.node(expr)?, slots: compiler.frames[0].slots, origin })
    }

    /// The program for a question that is asked of many boards. A target is not assigned.
    pub(crate) fn of_question(parsed: &Parsed, session: &Session, budget: &Budget) -> Result<Program> {
        Program::new(&parsed.expr, Origin::fresh(), session, budget)
    }

    pub(crate) fn span(&self) -> Span {
        self.body.span.clone()
    }

    /// The program that also assigns the input's target, and `_` after each of its statements.
    pub(crate) fn of_input(parsed: &Parsed, session: &Session, budget: &Budget) -> Result<Program> {
        let mut program = Program::of_question(parsed, session, budget)?;
        if let (ExprKind::Block(_), Op::Block(statements)) = (&parsed.expr.kind, &mut program.body.op) {
            *statements =
                statements.drain(..).map(|statement| assignment(Symbol::of("_"), statement)).collect();
        }
        if let Some((name, span)) = &parsed.target {
            let name = assignable(name).map_err(|error| error.at(span.clone()))?;
            program.body = assignment(name, program.body);
        }
        Ok(program)
    }
}

fn assignment(name: Symbol, value: Node) -> Node {
    Node { span: value.span.clone(), op: Op::SetGlobal(name, Box::new(value)) }
}

fn assignable(name: &str) -> Result<Symbol> {
    if FIXED.contains(&name) {
        return Err(Error::domain(format!("{name} is a constant, and cannot be assigned")));
    }
    Ok(Symbol::of(name))
}

/// The name of a parameter, unless it is a value that the argument must have.
fn parameter_name(parameter: &Expr) -> Option<&str> {
    let ExprKind::Name(name) = &parameter.kind else { return None };
    let is_value =
        FIXED.contains(&&**name) || ["Left", "Right"].contains(&&**name) || Loopy::named(name).is_some();
    (!is_value).then_some(name)
}

/// The names that the statements of a function's body assign.
fn assigned<'a>(expr: &'a Expr, names: &mut Vec<&'a str>) {
    match &expr.kind {
        ExprKind::Lambda(_) | ExprKind::Define(..) => return,
        ExprKind::Assign(name, _) => names.push(name),
        _ => {}
    }
    expr.children().into_iter().for_each(|child| deep(|| assigned(child, names)));
}

impl<'a> Compiler<'a> {
    fn frame(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("the input has a frame")
    }

    fn bind_in(&mut self, level: usize, name: &'a str) -> Slot {
        let slot = self.frames[level].slots;
        self.frames[level].slots += 1;
        self.scopes.entry(name).or_default().push((level, slot));
        slot
    }

    fn bind(&mut self, name: &'a str) -> Slot {
        self.bind_in(self.frames.len() - 1, name)
    }

    fn unbind(&mut self, name: &'a str) {
        self.scopes.entry(name).or_default().pop();
    }

    /// The slot of a local name. One of an enclosing function is handed down through those between.
    fn local(&mut self, name: &'a str) -> Result<Option<Slot>> {
        let Some(&(level, mut slot)) = self.scopes.get(name).and_then(|bindings| bindings.last()) else {
            return Ok(None);
        };
        for inner in level + 1..self.frames.len() {
            self.budget.check()?;
            let own = self.bind_in(inner, name);
            self.frames[inner].captures.push((name, slot, own));
            slot = own;
        }
        Ok(Some(slot))
    }

    /// A name, which may also stand for a built-in function unless it is called.
    fn name(&mut self, word: &'a str, is_called: bool) -> Result<Op> {
        if let Some(slot) = self.local(word)? {
            return Ok(Op::Local(slot));
        }
        let function = || {
            self.session
                .built_in(word)
                .filter(|_| !is_called)
                .map(|function| Callable::BuiltIn(function).into())
        };
        let global = Global {
            name: Symbol::of(word),
            alias: (word == "last").then(|| Symbol::of("_")),
            otherwise: Value::named(word).or_else(function),
            note: (word == "w").then_some("w is read as omega, since it names nothing else"),
        };
        self.frame().reads.extend([global.name].into_iter().chain(global.alias));
        Ok(Op::Global(Box::new(global)))
    }

    fn node(&mut self, expr: &'a Expr) -> Result<Node> {
        self.budget.check()?;
        let span = &expr.span;
        let mut op = deep(|| self.op(expr)).map_err(|error| error.at(span.clone()))?;
        if let Written::AsDecimal(digits) = &expr.written {
            op = Op::Decimal(Arc::from(&**digits), Box::new(Node { op, span: span.clone() }));
        }
        Ok(Node { op, span: span.clone() })
    }

    fn boxed(&mut self, expr: &'a Expr) -> Result<Box<Node>> {
        self.node(expr).map(Box::new)
    }

    fn pair(&mut self, a: &'a Expr, b: &'a Expr) -> Result<Box<[Node; 2]>> {
        Ok(Box::new([self.node(a)?, self.node(b)?]))
    }

    fn nodes(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Result<Vec<Node>> {
        exprs.into_iter().map(|expr| self.node(expr)).collect()
    }

    fn or_constant(&mut self, expr: Option<&'a Expr>, value: Value, span: &Span) -> Result<Node> {
        expr.map_or_else(|| Ok(Node { op: Op::Constant(value), span: span.clone() }), |expr| self.node(expr))
    }

    fn op(&mut self, expr: &'a Expr) -> Result<Op> {
        Ok(match &expr.kind {
            _ if Loopy::is_cycle(expr) => {
                let (cycles, parts) = Cycles::read(expr, self.budget)?;
                Op::Cycles(Box::new(cycles), self.nodes(parts)?)
            }
            ExprKind::Integer(n) => Op::Constant(n.clone().into()),
            ExprKind::Ups(n) => Op::Constant(Game::ups(n.clone()).into()),
            ExprKind::Text(text) => Op::Constant(text.clone().into()),
            ExprKind::Name(name) => self.name(name, false)?,
            ExprKind::Nimber(size) => Op::Nimber(self.boxed(size)?),
            ExprKind::Negative(operand) => Op::Negative(self.boxed(operand)?),
            ExprKind::Binary(operator, a, b) => Op::Binary(*operator, self.pair(a, b)?),
            ExprKind::Compare(comparison, a, b) => Op::Compare(*comparison, self.pair(a, b)?),
            ExprKind::Chain(first, links) => {
                let first = self.boxed(first)?;
                Op::Chain(
                    first,
                    links.iter().map(|(sign, next)| Ok((*sign, self.node(next)?))).collect::<Result<_>>()?,
                )
            }
            ExprKind::Not(operand) => Op::Not(self.boxed(operand)?),
            ExprKind::And(a, b) => Op::And(self.pair(a, b)?),
            ExprKind::Or(a, b) => Op::Or(self.pair(a, b)?),
            ExprKind::If(branches, last) => {
                let branches = branches.iter().map(|(condition, branch)| Ok(*self.pair(condition, branch)?));
                Op::If(
                    branches.collect::<Result<_>>()?,
                    Box::new(self.or_constant(last.as_deref(), Value::None, &expr.span)?),
                )
            }
            ExprKind::List(items) if expr.is_generators => Op::Generators(self.nodes(items)?),
            ExprKind::List(items) => Op::List(self.nodes(items)?),
            ExprKind::Range(first, last, step) => Op::Range(Box::new([
                self.node(first)?,
                self.node(last)?,
                self.or_constant(step.as_deref(), 1_i64.into(), &expr.span)?,
            ])),
            ExprKind::Comprehension(element, clauses) => Op::Comprehension(self.looped(clauses, element)?),
            ExprKind::Spread(list) => Op::Spread(self.boxed(list)?),
            ExprKind::Index(list, index) => Op::Index(self.pair(list, index)?),
            ExprKind::Braces { left, right } => Op::Braces(Box::new([self.nodes(left)?, self.nodes(right)?])),
            ExprKind::Impartial(options) => Op::Impartial(self.nodes(options)?),
            ExprKind::Switch(options) => Op::Switch(self.nodes(options)?),
            ExprKind::Dots => Op::Dots,
            ExprKind::Refused(error) => Op::Refused(error.clone()),
            ExprKind::Call { name, name_span, arguments } => {
                self.call(name, name_span, arguments, &expr.written)?
            }
            ExprKind::Apply(function, arguments) => {
                let callee = Some(self.node(function)?);
                Op::Call(Box::new(Invocation { callee, ..self.invocation(arguments)? }))
            }
            ExprKind::Let { bindings, body } => self.bindings(bindings, body)?,
            ExprKind::Lambda(routine) => {
                if let Some(value) =
                    routine.parameters.iter().find(|parameter| parameter_name(parameter).is_none())
                {
                    return Err(Error::syntax("expected the name of a parameter").at(value.span.clone()));
                }
                Op::Lambda(self.blueprint(routine, &expr.span)?)
            }
            ExprKind::Define(name, routine) => self.definition(name, routine, &expr.span)?,
            ExprKind::Assign(name, value) => match self.local(name)? {
                Some(slot) => Op::SetLocal(slot, self.boxed(value)?),
                None => Op::SetGlobal(assignable(name)?, self.boxed(value)?),
            },
            ExprKind::Block(statements) => Op::Block(self.nodes(statements)?),
            ExprKind::For(clauses, body) => Op::For(self.looped(clauses, body)?),
            ExprKind::While(condition, body) => Op::While(self.pair(condition, body)?),
            _ => return Err(Error::domain("this notation has no meaning here")),
        })
    }

    fn invocation(&mut self, arguments: &'a [Expr]) -> Result<Invocation> {
        Ok(Invocation {
            callee: None,
            built_in: None,
            name: None,
            arguments: self.nodes(arguments)?,
            spans: arguments.iter().map(|argument| argument.span.clone()).collect(),
            is_method: false,
        })
    }

    fn call(&mut self, name: &'a str, span: &Span, arguments: &'a [Expr], written: &Written) -> Result<Op> {
        let callee = (*written != Written::AsSign).then(|| self.name(name, true)).transpose()?;
        Ok(Op::Call(Box::new(Invocation {
            callee: callee.map(|op| Node { op, span: span.clone() }),
            built_in: self.session.built_in(name),
            name: Some(Symbol::of(name)),
            is_method: *written == Written::AsMethod,
            ..self.invocation(arguments)?
        })))
    }

    fn bindings(&mut self, bindings: &'a [(String, Expr)], body: &'a Expr) -> Result<Op> {
        let mut steps = Vec::new();
        for (name, definition) in bindings {
            let value = self.boxed(definition)?;
            steps.push(Node { op: Op::SetLocal(self.bind(name), value), span: definition.span.clone() });
        }
        steps.push(self.node(body)?);
        bindings.iter().for_each(|(name, _)| self.unbind(name));
        Ok(Op::Block(steps))
    }

    fn looped(&mut self, written: &'a [syntax::Clause], body: &'a Expr) -> Result<Box<Loop>> {
        let (mut clauses, mut names) = (Vec::new(), Vec::new());
        for clause in written {
            let node = self.node(clause.expr())?;
            clauses.push(if let syntax::Clause::For(name, _) = clause {
                names.push(name);
                Clause::For(Binder {
                    name: assignable(name)?,
                    slot: self.bind(name),
                    list: node,
                    is_light: AtomicBool::new(false),
                })
            } else {
                Clause::Where(node)
            });
        }
        let body = self.node(body)?;
        names.into_iter().for_each(|name| self.unbind(name));
        Ok(Box::new(Loop { clauses, body }))
    }

    fn definition(&mut self, name: &'a str, routine: &'a syntax::Routine, span: &Span) -> Result<Op> {
        if self.frames.len() > 1 {
            let error = Error::syntax("a function cannot be defined inside another");
            return Err(error.with_help(format!("define it before, or write {name} = x -> ...")));
        }
        let pattern = |parameter: &'a Expr| {
            parameter_name(parameter).is_none().then(|| self.node(parameter)).transpose()
        };
        let patterns = routine.parameters.iter().map(pattern).collect::<Result<_>>()?;
        Ok(Op::Define(assignable(name)?, patterns, self.blueprint(routine, span)?))
    }

    fn blueprint(&mut self, routine: &'a syntax::Routine, span: &Span) -> Result<Box<Blueprint>> {
        self.frames.push(Frame::default());
        let mut own = HashSet::new();
        for parameter in &routine.parameters {
            match parameter_name(parameter) {
                Some(name) if !own.insert(name) => {
                    return Err(
                        Error::syntax(format!("two parameters are called {name}")).at(parameter.span.clone())
                    );
                }
                Some(name) => drop(self.bind(name)),
                None => self.frame().slots += 1,
            }
        }
        let mut names = Vec::new();
        assigned(&routine.body, &mut names);
        for name in names {
            if own.insert(name) {
                assignable(name)?;
                self.bind(name);
            }
        }
        let body = self.node(&routine.body)?;
        let Frame { slots, captures, reads } = self.frames.pop().unwrap_or_default();
        own.into_iter().chain(captures.iter().map(|capture| capture.0)).for_each(|name| self.unbind(name));
        self.budget.spend(reads.len() as u64)?;
        self.frame().reads.extend(&reads);
        let routine = Routine {
            parameters: routine.parameters.len(),
            slots,
            captured: captures.iter().map(|&(name, _, slot)| (Symbol::of(name), slot)).collect(),
            body,
            reads: reads.into_iter().collect(),
            origin: self.origin,
            source: routine.source.clone(),
            span: span.clone(),
        };
        Ok(Box::new(Blueprint {
            routine: Arc::new(routine),
            captures: captures.iter().map(|capture| capture.1).collect(),
        }))
    }
}

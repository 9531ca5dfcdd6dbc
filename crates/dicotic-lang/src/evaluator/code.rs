//! A syntax tree with its names resolved.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use dicotic_base::{Error, Span, deep};
use dicotic_loopy::Cycles;
use dicotic_notation::{Comparison, Operator};

use super::Symbol;
use crate::registry::BuiltIn;
use crate::value::Value;

/// The place of a parameter, or of another local name, in the frame of its function.
pub(super) type Slot = usize;

/// Tells the text that some code came from, and so the text that its spans refer to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Origin(pub(super) u64);

pub(super) struct Node {
    pub op: Op,
    pub span: Span,
}

pub(super) enum Op {
    Constant(Value),
    Local(Slot),
    Global(Box<Global>),
    Nimber(Box<Node>),
    Negative(Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
    Compare(Comparison, Box<[Node; 2]>),
    Chain(Box<Node>, Vec<(Comparison, Node)>),
    Not(Box<Node>),
    And(Box<[Node; 2]>),
    Or(Box<[Node; 2]>),
    If(Vec<[Node; 2]>, Box<Node>),
    List(Vec<Node>),
    Generators(Vec<Node>),
    /// The first, the last and the step.
    Range(Box<[Node; 3]>),
    Comprehension(Box<Loop>),
    Spread(Box<Node>),
    Index(Box<[Node; 2]>),
    Braces(Box<[Vec<Node>; 2]>),
    Impartial(Vec<Node>),
    Switch(Vec<Node>),
    Cycles(Box<Cycles>, Vec<Node>),
    Dots,
    /// The digits of a decimal, which may be a heap game's code, and its meaning as a number.
    Decimal(Arc<str>, Box<Node>),
    Refused(Error),
    Call(Box<Invocation>),
    Lambda(Box<Blueprint>),
    /// A case of a function, with the value that each argument must have, if it must.
    Define(Symbol, Vec<Option<Node>>, Box<Blueprint>),
    SetLocal(Slot, Box<Node>),
    SetGlobal(Symbol, Box<Node>),
    Block(Vec<Node>),
    For(Box<Loop>),
    While(Box<[Node; 2]>),
}

impl Drop for Node {
    fn drop(&mut self) {
        let op = std::mem::replace(&mut self.op, Op::Dots);
        deep(|| drop(op));
    }
}

/// A variable of the session.
pub(super) struct Global {
    pub name: Symbol,
    /// What the name means if there is no such variable: another variable, a constant or a built-in function.
    pub alias: Option<Symbol>,
    pub otherwise: Option<Value>,
    /// The note for that meaning.
    pub note: Option<&'static str>,
}

pub(super) struct Loop {
    pub clauses: Vec<Clause>,
    pub body: Node,
}

pub(super) enum Clause {
    For(Binder),
    Where(Node),
}

pub(super) struct Binder {
    pub name: Symbol,
    pub slot: Slot,
    pub list: Node,
    /// Whether the loop was too quick to be worth threads when it last ran.
    pub is_light: AtomicBool,
}

pub(super) struct Invocation {
    /// What gives a user's function, which comes before the built-in one.
    pub callee: Option<Node>,
    pub built_in: Option<BuiltIn>,
    pub name: Option<Symbol>,
    pub arguments: Vec<Node>,
    pub spans: Vec<Span>,
    pub is_method: bool,
}

/// A function as it is written, and the slots whose values it takes along from where that is.
pub(super) struct Blueprint {
    pub routine: Arc<Routine>,
    pub captures: Vec<Slot>,
}

pub(super) struct Routine {
    /// They have the first slots.
    pub parameters: usize,
    pub slots: usize,
    /// The name and the slot of each value that is taken along.
    pub captured: Vec<(Symbol, Slot)>,
    pub body: Node,
    /// The variables of the session that it may read.
    pub reads: Vec<Symbol>,
    pub origin: Origin,
    pub source: Arc<str>,
    pub span: Span,
}

/// An input that is ready to run, in any session that has the same built-in functions.
pub(crate) struct Program {
    pub(super) body: Node,
    pub(super) slots: usize,
    pub(super) origin: Origin,
}

//! The syntax tree.

use std::sync::Arc;

use dicotic_base::{Error, Relation, Span, deep};
use num_bigint::BigInt;

/// One input: an expression, and the variable that it is assigned to, if any. Several statements are a
/// [`Block`](ExprKind::Block).
#[derive(Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The `name` of `name = expr`.
    pub target: Option<(String, Span)>,
    /// The expression.
    pub expr: Expr,
    /// How each ambiguous spelling was read.
    pub notes: Vec<Note>,
}

/// Says which reading of an ambiguous spelling was taken, and how to write the other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The explanation.
    pub message: String,
    /// The spelling in question.
    pub span: Span,
}

impl Note {
    /// A note about the text at `span`.
    pub fn new(message: impl Into<String>, span: Span) -> Note {
        Note { message: message.into(), span }
    }
}

/// An expression and its place in the text.
#[derive(Debug)]
#[non_exhaustive]
pub struct Expr {
    /// What the expression is.
    pub kind: ExprKind,
    /// The bytes that spell it.
    pub span: Span,
    /// Whether it is a list in angle brackets, `<5,7>`, which also stands for the semigroup that it generates.
    pub is_generators: bool,
    /// What its shape does not tell of its spelling.
    pub written: Written,
}

/// How an expression was spelt, where that bears on its meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Written {
    /// Just as its shape suggests.
    Plainly,
    /// A call that a sign stands for, as in `√2`. No user's function can take its place.
    AsSign,
    /// `x.F` or `x.F(a)`, which may also be a multiple such as `k.G`.
    AsMethod,
    /// A first argument with these digits and a point, which may be the code of a heap game.
    AsDecimal(Box<str>),
}

/// The shapes of expression.
///
/// Many spellings share a shape. `x.F(a)` is the call `F(x,a)`, `⧾2` is `tiny(2)`, `↑²` is
/// `uppow(2)`, `0.75` is `75/100`, and the literal `-1^*` is `canonical(-1 + ^ + *)`.
#[derive(Debug)]
#[non_exhaustive]
pub enum ExprKind {
    /// A whole number.
    Integer(BigInt),
    /// So many copies of up, or of down if negative.
    Ups(BigInt),
    /// The nimber `*n`.
    Nimber(Box<Expr>),
    /// A variable or a constant.
    Name(String),
    /// A string.
    Text(String),
    /// `[a, b]`, or the generators `<a, b>`.
    List(Vec<Expr>),
    /// `{left | right}`.
    Braces {
        /// Left's options.
        left: Vec<Expr>,
        /// Right's options.
        right: Vec<Expr>,
    },
    /// `{a, b}`: the same options for both players.
    Impartial(Vec<Expr>),
    /// `a{0|a}`: braces with a name, to which the options within them may lead back.
    Labelled(String, Box<Expr>),
    /// `±(a, b)`, which is `{a, b | -a, -b}`.
    Switch(Vec<Expr>),
    /// `-a`.
    Negative(Box<Expr>),
    /// `a + b` and the like.
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// `a < b` and the like.
    Compare(Comparison, Box<Expr>, Box<Expr>),
    /// A function applied to arguments.
    Call {
        /// The function's name, as typed.
        name: String,
        /// Where the name stands.
        name_span: Span,
        /// The arguments, starting with the receiver of a method.
        arguments: Vec<Expr>,
    },
    /// `let a = …, b = … in body`. Each binding sees those before it.
    Let {
        /// The names and their definitions.
        bindings: Vec<(String, Expr)>,
        /// The expression that uses them.
        body: Box<Expr>,
    },
    /// `a < b <= c`, with two links or more.
    Chain(Box<Expr>, Vec<(Comparison, Expr)>),
    /// `not a`.
    Not(Box<Expr>),
    /// `a and b`.
    And(Box<Expr>, Box<Expr>),
    /// `a or b`.
    Or(Box<Expr>, Box<Expr>),
    /// `if a then b elseif c then d else e`: each condition with its branch, and the last branch.
    If(Vec<(Expr, Expr)>, Option<Box<Expr>>),
    /// `first..last by step`.
    Range(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    /// `e for x in list where c`.
    Comprehension(Box<Expr>, Vec<Clause>),
    /// A range or a comprehension among options or elements, to which it adds its own.
    Spread(Box<Expr>),
    /// The `...` among a player's options.
    Dots,
    /// `list[index]`.
    Index(Box<Expr>, Box<Expr>),
    /// `f(a)(b)`: a call of a function that has no name.
    Apply(Box<Expr>, Vec<Expr>),
    /// `x -> body`.
    Lambda(Box<Routine>),
    /// `f(x) := body`, or `def f(x) body end`.
    Define(String, Box<Routine>),
    /// `name = value`, as one of several statements.
    Assign(String, Box<Expr>),
    /// Statements, whose value is that of the last.
    Block(Vec<Expr>),
    /// `for x in list do body end`.
    For(Vec<Clause>, Box<Expr>),
    /// `while condition do body end`.
    While(Box<Expr>, Box<Expr>),
    /// A [decimal](Written::AsDecimal) that is no number, with the reason.
    Refused(Error),
}

/// A part of the head of a loop.
#[derive(Debug)]
#[non_exhaustive]
pub enum Clause {
    /// `for name in list`.
    For(String, Expr),
    /// `where condition`.
    Where(Expr),
}

impl Clause {
    /// Its list or its condition.
    pub fn expr(&self) -> &Expr {
        let (Clause::For(_, expr) | Clause::Where(expr)) = self;
        expr
    }
}

/// The parameters and the body of a function.
#[derive(Debug)]
#[non_exhaustive]
pub struct Routine {
    /// Names; and in a definition by cases, the values that the arguments must have.
    pub parameters: Vec<Expr>,
    /// What it gives.
    pub body: Expr,
    /// The whole text that its spans refer to, since a function outlives the line that made it.
    pub source: Arc<str>,
}

/// An arithmetic operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operator {
    /// `+`.
    Add,
    /// `-`.
    Subtract,
    /// `·`, or the dot of `3.^`.
    Multiply,
    /// `/`.
    Divide,
    /// `**`.
    Power,
    /// `:`.
    OrdinalSum,
    /// `&`, between an onside and an offside.
    Sides,
    /// `%`: the remainder, with the sign of the divisor.
    Remainder,
    /// `mod`: the remainder that is not negative.
    Modulo,
}

/// A comparison operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Comparison {
    /// `==`.
    Equal,
    /// `!=`.
    NotEqual,
    /// `<`.
    Less,
    /// `<=`.
    AtMost,
    /// `>`.
    Greater,
    /// `>=`.
    AtLeast,
    /// `<>`.
    Confused,
    /// `<|`.
    LessOrConfused,
    /// `|>`.
    GreaterOrConfused,
    /// `<<`: every multiple of the first is less than the second.
    FarBelow,
    /// `>>`: the mirror image of `<<`.
    FarAbove,
}

impl Comparison {
    /// Whether the statement is true of games in this relation. No relation is enough for `<<` or `>>`.
    pub fn accepts(self, relation: Relation) -> bool {
        use Comparison::*;
        match relation {
            Relation::Less => matches!(self, Less | AtMost | NotEqual | LessOrConfused),
            Relation::Equal => matches!(self, Equal | AtMost | AtLeast),
            Relation::Greater => matches!(self, Greater | AtLeast | NotEqual | GreaterOrConfused),
            Relation::Confused => matches!(self, Confused | NotEqual | LessOrConfused | GreaterOrConfused),
        }
    }
}

impl Expr {
    pub(crate) fn new(kind: ExprKind, span: Span) -> Expr {
        Expr { kind, span, is_generators: false, written: Written::Plainly }
    }

    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Integer(_) | ExprKind::Ups(_) | ExprKind::Name(_) | ExprKind::Text(_) => Vec::new(),
            ExprKind::Dots | ExprKind::Refused(_) => Vec::new(),
            ExprKind::Nimber(only) | ExprKind::Negative(only) | ExprKind::Labelled(_, only) => vec![only],
            ExprKind::Not(only) | ExprKind::Spread(only) | ExprKind::Assign(_, only) => vec![only],
            ExprKind::List(all)
            | ExprKind::Block(all)
            | ExprKind::Impartial(all)
            | ExprKind::Switch(all)
            | ExprKind::Call { arguments: all, .. } => all.iter().collect(),
            ExprKind::Braces { left, right } => left.iter().chain(right).collect(),
            ExprKind::Binary(_, a, b) | ExprKind::Compare(_, a, b) => vec![a, b],
            ExprKind::And(a, b) | ExprKind::Or(a, b) | ExprKind::Index(a, b) | ExprKind::While(a, b) => {
                vec![a, b]
            }
            ExprKind::Chain(first, links) => {
                [&**first].into_iter().chain(links.iter().map(|link| &link.1)).collect()
            }
            ExprKind::If(branches, last) => branches
                .iter()
                .flat_map(|(condition, branch)| [condition, branch])
                .chain(last.as_deref())
                .collect(),
            ExprKind::Range(first, last, step) => {
                [&**first, last].into_iter().chain(step.as_deref()).collect()
            }
            ExprKind::Comprehension(body, clauses) | ExprKind::For(clauses, body) => {
                clauses.iter().map(Clause::expr).chain([&**body]).collect()
            }
            ExprKind::Apply(function, arguments) => [&**function].into_iter().chain(arguments).collect(),
            ExprKind::Lambda(routine) | ExprKind::Define(_, routine) => {
                routine.parameters.iter().chain([&routine.body]).collect()
            }
            ExprKind::Let { bindings, body } => {
                bindings.iter().map(|(_, definition)| definition).chain([&**body]).collect()
            }
        }
    }

    /// Takes the expression apart. A pattern cannot, because it has a destructor.
    pub(crate) fn take_kind(&mut self) -> ExprKind {
        std::mem::replace(&mut self.kind, ExprKind::List(Vec::new()))
    }
}

impl Drop for Expr {
    fn drop(&mut self) {
        let kind = self.take_kind();
        deep(|| drop(kind));
    }
}

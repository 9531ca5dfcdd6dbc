//! The syntax tree.

use std::collections::{BTreeSet, HashMap};

use dicotic_base::{Span, deep};
use num_bigint::BigInt;

/// One line of input: an expression, and the variable that it is assigned to, if any.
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

impl Parsed {
    /// The variables that the line gives a value: its target if it has one, and `_`.
    pub fn assigns(&self) -> impl Iterator<Item = &str> {
        self.target.iter().map(|(name, _)| name.as_str()).chain(["_"])
    }

    /// The names whose values the line may read: all that no `let` or label in it binds. Constants are among them.
    ///
    /// ```
    /// let line = dicotic_notation::parse(r#"G = let t = H in temperature(t + K_{1} + _) == "x""#)?;
    /// assert_eq!(Vec::from_iter(line.reads()), ["H", "K_1", "_"]);
    /// assert_eq!(Vec::from_iter(line.assigns()), ["G", "_"]);
    /// # Ok::<(), dicotic_base::Error>(())
    /// ```
    pub fn reads(&self) -> BTreeSet<&str> {
        let mut free = BTreeSet::new();
        self.expr.free_names(&mut HashMap::new(), &mut free);
        free
    }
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

impl Expr {
    pub(crate) fn new(kind: ExprKind, span: Span) -> Expr {
        Expr { kind, span, is_generators: false }
    }

    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Integer(_) | ExprKind::Ups(_) | ExprKind::Name(_) | ExprKind::Text(_) => Vec::new(),
            ExprKind::Nimber(only) | ExprKind::Negative(only) | ExprKind::Labelled(_, only) => vec![only],
            ExprKind::List(all)
            | ExprKind::Impartial(all)
            | ExprKind::Switch(all)
            | ExprKind::Call { arguments: all, .. } => all.iter().collect(),
            ExprKind::Braces { left, right } => left.iter().chain(right).collect(),
            ExprKind::Binary(_, a, b) | ExprKind::Compare(_, a, b) => vec![a, b],
            ExprKind::Let { bindings, body } => {
                bindings.iter().map(|(_, definition)| definition).chain([&**body]).collect()
            }
        }
    }

    /// `bound` counts the bindings of each name that enclose this expression.
    fn free_names<'a>(&'a self, bound: &mut HashMap<&'a str, usize>, free: &mut BTreeSet<&'a str>) {
        let (bindings, parts) = match &self.kind {
            ExprKind::Name(name) if bound.get(name.as_str()).is_none_or(|&count| count == 0) => {
                free.insert(name);
                return;
            }
            ExprKind::Let { bindings, body } => {
                (bindings.iter().map(|(name, definition)| (name, Some(definition))).collect(), vec![&**body])
            }
            ExprKind::Labelled(label, braces) => (vec![(label, None)], vec![&**braces]),
            _ => (Vec::new(), self.children()),
        };
        deep(|| {
            for &(name, definition) in &bindings {
                definition.into_iter().for_each(|definition| definition.free_names(bound, free));
                *bound.entry(name).or_default() += 1;
            }
            parts.into_iter().for_each(|part| part.free_names(bound, free));
            for (name, _) in bindings {
                *bound.entry(name).or_default() -= 1;
            }
        });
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

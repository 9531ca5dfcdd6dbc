//! Lists, ranges, comprehensions, indices and the arguments of calls.

use dicotic_base::{Error, Result};

use super::{Parser, Within};
use crate::lexer::not_dyadic;
use crate::spelling::{Bracket, Token};
use crate::{Clause, Expr, ExprKind, Written};

pub(super) fn stray_dots() -> Error {
    Error::syntax("dots can continue only a player's options, as in {0,1,2,...|}")
        .with_help("a range has two dots, as in [1..10]")
}

fn spread(list: Expr) -> Expr {
    let span = list.span.clone();
    Expr::new(ExprKind::Spread(Box::new(list)), span)
}

impl Parser<'_> {
    /// `a..b by c`, or any tighter expression.
    pub(super) fn range(&mut self) -> Result<Expr> {
        let first = self.infix()?;
        if self.eat(&Token::Through) { self.rest_of_range(first) } else { Ok(first) }
    }

    fn rest_of_range(&mut self, first: Expr) -> Result<Expr> {
        let last = Box::new(self.infix()?);
        let step = self.eat_word("by").then(|| self.infix().map(Box::new)).transpose()?;
        Ok(self.node(first.span.start, ExprKind::Range(Box::new(first), last, step)))
    }

    /// The `for` and `where` clauses that come next.
    pub(super) fn clauses(&mut self) -> Result<Vec<Clause>> {
        let mut clauses = Vec::new();
        loop {
            if self.eat_word("for") {
                clauses.push(self.nested(Self::for_clause)?);
            } else if self.eat_word("where") || self.eat_word("if") {
                clauses.push(Clause::Where(self.nested(Self::expression)?));
            } else {
                return Ok(clauses);
            }
        }
    }

    fn for_clause(&mut self) -> Result<Clause> {
        let Token::Name(name) = self.peek().clone() else {
            let error = self.expected("a name");
            let is_game = matches!(self.peek(), Token::Arrows(_) | Token::Star);
            return Err(if is_game {
                error.with_help("that is a game, so choose another name")
            } else {
                error
            });
        };
        self.at += 1;
        if self.eat(&Token::In) {
            return Ok(Clause::For(name, self.range()?));
        } else if !self.eat_word("from") {
            return Err(self.expected("the word in or the word from"));
        }
        let first = self.infix()?;
        if !self.eat_word("to") {
            return Err(self.expected("the word to"));
        }
        Ok(Clause::For(name, self.rest_of_range(first)?))
    }

    /// The comprehension of `element`, if clauses follow it.
    pub(super) fn comprehension(&mut self, element: Expr) -> Result<Expr> {
        if !self.is_word(0, "for") {
            return Ok(element);
        }
        let clauses = self.clauses()?;
        if *self.peek() == Token::Comma && *self.peek_at(2) == Token::In {
            return Err(Error::syntax("each variable needs a for of its own")
                .with_help("write for i in xs for j in ys")
                .at(self.span()));
        }
        Ok(self.node(element.span.start, ExprKind::Comprehension(Box::new(element), clauses)))
    }

    /// What `item` reads, or the elements of a range or a comprehension that has no brackets of its own.
    pub(super) fn element(&mut self, item: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let element = item(self)?;
        let is_bare_range =
            matches!(&element.kind, ExprKind::Range(first, ..) if first.span.start == element.span.start);
        if is_bare_range || self.is_word(0, "for") {
            self.comprehension(element).map(spread)
        } else {
            Ok(element)
        }
    }

    pub(super) fn list(&mut self) -> Result<Expr> {
        let start = self.span().start;
        let mut items = self.enclosed(Bracket::Square, Within::Items, |parser| match parser.peek() {
            Token::Close(_) => Ok(Vec::new()),
            _ => parser.separated(|parser| parser.element(Self::expression)),
        })?;
        let kind = match &mut items[..] {
            [Expr { kind: ExprKind::Spread(only), .. }] => only.take_kind(),
            [first, Expr { kind: ExprKind::Spread(second), .. }]
                if matches!(second.kind, ExprKind::Range(_, _, None))
                    && !matches!(first.kind, ExprKind::Spread(_)) =>
            {
                let reading =
                    "one element and then a range; for GAP's range with a step, write [first..last by step]";
                self.note(self.since(start), reading);
                ExprKind::List(items)
            }
            _ => ExprKind::List(items),
        };
        Ok(self.node(start, kind))
    }

    /// Expressions with commas between them, in brackets.
    pub(super) fn items(&mut self, bracket: Bracket) -> Result<Vec<Expr>> {
        self.enclosed(bracket, Within::Items, |parser| match parser.peek() {
            Token::Close(_) => Ok(Vec::new()),
            _ => parser.separated(Self::item),
        })
    }

    fn item(&mut self) -> Result<Expr> {
        let is_first = *self.previous() == Token::Open(Bracket::Round);
        let length = match (self.peek(), self.touching(1)) {
            (Token::Decimal(..) | Token::Digits, _) => 1,
            (Token::Dot | Token::Times, Some(Token::Integer(_))) => 2,
            _ => 0,
        };
        if is_first && length > 0 && matches!(self.peek_at(length), Token::Comma | Token::Close(_)) {
            return self.decimal(length);
        }
        let element = self.expression()?;
        self.comprehension(element)
    }

    /// A decimal of so many tokens, or the books' `·77`, which only the function can tell from a code.
    fn decimal(&mut self, length: usize) -> Result<Expr> {
        let last = self.lexeme(length - 1).span.clone();
        let digits = format!("{}{}", if length == 2 { "0." } else { "" }, &self.text[last]);
        let mut decimal = if let Token::Decimal(..) = self.peek() {
            self.expression()?
        } else {
            let start = self.span().start;
            self.at += length;
            let refusal = if length == 2 {
                Error::syntax("a decimal needs a digit before its point")
            } else {
                not_dyadic(&digits)
            };
            self.node(start, ExprKind::Refused(refusal))
        };
        decimal.written = Written::AsDecimal(digits.into());
        Ok(decimal)
    }

    /// The arguments of a call. CGSuite gives a size as one pair, `((rows, columns))`.
    pub(super) fn arguments(&mut self) -> Result<Vec<Expr>> {
        const OPEN: Token = Token::Open(Bracket::Round);
        const CLOSE: Token = Token::Close(Bracket::Round);
        let is_plain = |ahead: &usize| {
            !matches!(self.peek_at(*ahead), Token::Open(_) | Token::Close(_) | Token::Bars(_) | Token::End)
        };
        let length = (2..).take_while(is_plain).take(16).count();
        let is_pair = *self.peek_at(1) == OPEN
            && (2..2 + length).any(|ahead| *self.peek_at(ahead) == Token::Comma)
            && [2, 3].iter().all(|after| *self.peek_at(length + after) == CLOSE);
        if is_pair {
            self.enclosed(Bracket::Round, Within::Items, |parser| parser.items(Bracket::Round))
        } else {
            self.items(Bracket::Round)
        }
    }

    /// The indices and the further arguments that touch a value.
    pub(super) fn subscripts(&mut self, mut value: Expr) -> Result<Expr> {
        loop {
            let start = value.span.start;
            let can_be_list = matches!(
                self.previous(),
                Token::Name(_) | Token::Text(_) | Token::Underscore | Token::Close(_)
            );
            let can_be_function = matches!(
                value.kind,
                ExprKind::Call { .. }
                    | ExprKind::Apply(..)
                    | ExprKind::Index(..)
                    | ExprKind::Lambda(_)
                    | ExprKind::Let { .. }
                    | ExprKind::If(..)
            );
            let kind = match self.touching(0) {
                Some(Token::Open(Bracket::Square)) if can_be_list => {
                    let index = self.enclosed(Bracket::Square, Within::Items, Self::expression)?;
                    ExprKind::Index(Box::new(value), Box::new(index))
                }
                Some(Token::Open(Bracket::Round)) if can_be_function && value.written != Written::AsSign => {
                    ExprKind::Apply(Box::new(value), self.arguments()?)
                }
                _ => return Ok(value),
            };
            value = self.node(start, kind);
        }
    }
}

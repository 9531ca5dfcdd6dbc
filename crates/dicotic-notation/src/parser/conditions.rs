//! The loosest expressions: `let`, functions as values, logic and comparisons.

use dicotic_base::Result;

use super::{Parser, Within};
use crate::spelling::{Bracket, Token};
use crate::{Comparison, Expr, ExprKind};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        if *self.peek() == Token::Let {
            self.nested(Self::bindings)
        } else if self.is_lambda() {
            self.nested(Self::lambda)
        } else {
            self.joined("or", ExprKind::Or, |parser| parser.joined("and", ExprKind::And, Self::negation))
        }
    }

    fn bindings(&mut self) -> Result<Expr> {
        let start = self.span().start;
        self.at += 1;
        let outer = (self.within, self.is_binding);
        self.is_binding = true;
        self.within = Within::Items;
        let mut bindings = Vec::new();
        while bindings.is_empty() || self.eat(&Token::Comma) {
            let (Token::Name(name), Token::Assign) = (self.peek().clone(), self.peek_at(1)) else {
                return Err(self.expected("a name and an equals sign"));
            };
            self.at += 2;
            bindings.push((name, self.expression()?));
        }
        (self.within, self.is_binding) = outer;
        self.eat(&Token::Newline);
        if !self.eat(&Token::In) {
            return Err(self.expected("a comma or the word in"));
        }
        let body = Box::new(self.expression()?);
        Ok(self.node(start, ExprKind::Let { bindings, body }))
    }

    /// Whether `x ->` or `(a, b) ->` comes next.
    fn is_lambda(&self) -> bool {
        let is_listed = |ahead: &usize| matches!(self.peek_at(*ahead), Token::Name(_) | Token::Comma);
        let last = match self.peek() {
            Token::Name(_) => Some(0),
            Token::Open(Bracket::Round) => (1..)
                .find(|ahead| !is_listed(ahead))
                .filter(|&last| *self.peek_at(last) == Token::Close(Bracket::Round)),
            _ => None,
        };
        last.is_some_and(|last| *self.peek_at(last + 1) == Token::MapsTo)
    }

    fn lambda(&mut self) -> Result<Expr> {
        let start = self.span().start;
        let parameters = match self.peek() {
            Token::Open(_) => self.items(Bracket::Round)?,
            _ => vec![self.atom(true)?],
        };
        self.at += 1;
        let body = self.expression()?;
        let routine = self.routine(parameters, body);
        Ok(self.node(start, ExprKind::Lambda(routine)))
    }

    fn joined(
        &mut self,
        word: &str,
        kind: fn(Box<Expr>, Box<Expr>) -> ExprKind,
        operand: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let mut first = operand(self)?;
        while self.eat_word(word) {
            self.eat(&Token::Newline);
            let (start, second) = (first.span.start, operand(self)?);
            first = self.node(start, kind(Box::new(first), Box::new(second)));
        }
        Ok(first)
    }

    fn negation(&mut self) -> Result<Expr> {
        if !self.is_word(0, "not") || !self.has_operand() {
            return self.comparison();
        }
        let start = self.span().start;
        self.at += 1;
        let operand = Box::new(self.nested(Self::negation)?);
        Ok(self.node(start, ExprKind::Not(operand)))
    }

    /// Whether the word that comes next is followed by a value, and not by an operator.
    pub(super) fn has_operand(&self) -> bool {
        let (next, after) = (self.lexeme(1), self.lexeme(2));
        match next.token {
            Token::Minus | Token::PlusMinus => next.spaced && !after.spaced,
            Token::Asterisk | Token::Caret => next.spaced && !(after.spaced && after.token.starts_operand()),
            Token::Text(_) => true,
            Token::Name(_) if next.token.is_keyword() => {
                matches!(next.token.word(), Some("not" | "if")) || !self.is_connective(1)
            }
            _ => next.token.starts_operand(),
        }
    }

    fn comparison(&mut self) -> Result<Expr> {
        let first = self.bare_game()?;
        let start = first.span.start;
        let is_negated = self.is_word(0, "not");
        if !self.is_binding && *self.peek_at(is_negated.into()) == Token::In {
            self.at += 1 + usize::from(is_negated);
            let arguments = vec![first, self.range()?];
            let member = self.call(start, "member", arguments);
            return Ok(if is_negated { self.node(start, ExprKind::Not(Box::new(member))) } else { member });
        }
        let mut links = Vec::new();
        loop {
            let comparison = match self.peek() {
                Token::Compare(comparison) => *comparison,
                Token::Assign => Comparison::Equal,
                _ => break,
            };
            self.at += 1;
            links.push((comparison, self.bare_game()?));
        }
        if links.len() > 1 {
            return Ok(self.node(start, ExprKind::Chain(Box::new(first), links)));
        }
        Ok(match links.pop() {
            Some((comparison, second)) => {
                self.node(start, ExprKind::Compare(comparison, Box::new(first), Box::new(second)))
            }
            None => first,
        })
    }
}

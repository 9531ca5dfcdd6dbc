//! Tokens to a syntax tree, by recursive descent. This file holds the operators, loosest first.

mod brackets;
mod literal;

use dicotic_base::{Budget, Error, Result, Span, deep};

use crate::lexer::{Lexeme, lex};
use crate::spelling::{Bracket, Token};
use crate::{Comparison, Expr, ExprKind, MAX_NESTING, MAX_TEXT, Note, Operator, Parsed};

/// A long input repeats its habits, and a note for each would bury the answer.
const MAX_NOTES: usize = 8;

/// Reads one line of input: an expression, or `name = expression`.
///
/// # Errors
/// A syntax error with its place, or a limit error past [`MAX_TEXT`], [`MAX_NESTING`] or
/// [`MAX_BITS`](crate::MAX_BITS).
pub fn parse(text: &str) -> Result<Parsed> {
    parse_within(text, &Budget::default())
}

/// The same, within a budget. The tree of an expression takes some two hundred bytes for each sign.
pub fn parse_within(text: &str, budget: &Budget) -> Result<Parsed> {
    if text.len() > MAX_TEXT {
        return Err(Error::limit(format!("an expression may be at most {} MiB long", MAX_TEXT >> 20)));
    }
    let mut parser = Parser { text, budget, lexemes: lex(text, budget)?, at: 0, depth: 0, notes: Vec::new() };
    let target = match (parser.peek(), parser.peek_at(1)) {
        (Token::Name(name), Token::Assign) => Some((name.clone(), parser.span())),
        (Token::Arrows(_) | Token::Star, Token::Assign)
            if text[parser.span()].starts_with(char::is_alphabetic) =>
        {
            let message = format!("{} is a game, and cannot be assigned", &text[parser.span()]);
            return Err(Error::syntax(message)
                .with_help("choose another name, or compare with ==")
                .at(parser.span()));
        }
        _ => None,
    };
    parser.at += if target.is_some() { 2 } else { 0 };
    let expr = parser.expression(Commas::JoinOptions)?;
    if *parser.peek() != Token::End {
        return Err(parser.leftover());
    }
    Ok(Parsed { target, expr, notes: parser.notes })
}

struct Parser<'a> {
    text: &'a str,
    budget: &'a Budget,
    lexemes: Vec<Lexeme>,
    at: usize,
    depth: usize,
    notes: Vec<Note>,
}

/// What a comma does outside braces: `0,*|0` is one game, but `f(0,*|0)` has two arguments.
#[derive(Clone, Copy, PartialEq)]
enum Commas {
    JoinOptions,
    Separate,
}

fn binary(operator: Operator, first: Expr, second: Expr) -> Expr {
    let span = first.span.start.min(second.span.start)..second.span.end;
    Expr::new(ExprKind::Binary(operator, Box::new(first), Box::new(second)), span)
}

impl Parser<'_> {
    fn lexeme(&self, ahead: usize) -> &Lexeme {
        &self.lexemes[(self.at + ahead).min(self.lexemes.len() - 1)]
    }

    fn peek(&self) -> &Token {
        self.peek_at(0)
    }

    fn peek_at(&self, ahead: usize) -> &Token {
        &self.lexeme(ahead).token
    }

    /// The token so far ahead, if no space stands before it.
    fn touching(&self, ahead: usize) -> Option<&Token> {
        let lexeme = self.lexeme(ahead);
        (!lexeme.spaced).then_some(&lexeme.token)
    }

    fn span(&self) -> Span {
        self.lexeme(0).span.clone()
    }

    /// From `start` to the end of the last token taken.
    fn since(&self, start: usize) -> Span {
        start..self.lexemes[self.at.saturating_sub(1)].span.end.max(start)
    }

    fn node(&self, start: usize, kind: ExprKind) -> Expr {
        Expr::new(kind, self.since(start))
    }

    fn call(&self, start: usize, name: &str, arguments: Vec<Expr>) -> Expr {
        self.node(start, ExprKind::Call { name: name.to_owned(), name_span: self.since(start), arguments })
    }

    fn eat(&mut self, token: &Token) -> bool {
        let found = self.peek() == token;
        self.at += usize::from(found);
        found
    }

    /// The text of `span`, cut short if it is too long to quote.
    fn quote(&self, span: Span) -> String {
        let text = &self.text[span];
        text.char_indices().nth(30).map_or_else(|| text.to_owned(), |(cut, _)| format!("{}...", &text[..cut]))
    }

    fn note(&mut self, span: Span, reading: &str) {
        if self.notes.len() < MAX_NOTES {
            self.notes
                .push(Note { message: format!("{} is read as {reading}", self.quote(span.clone())), span });
        }
    }

    fn expected(&self, what: &str) -> Error {
        let found = match self.peek() {
            Token::End => "the input ends".to_owned(),
            _ => format!("found {}", self.quote(self.span())),
        };
        Error::syntax(format!("expected {what}, but {found}")).at(self.span())
    }

    /// The error for a token that follows a complete value.
    fn leftover(&self) -> Error {
        let found = self.quote(self.span());
        let after_integer = self.at > 0 && matches!(self.lexemes[self.at - 1].token, Token::Integer(_));
        let error = match (self.peek(), self.peek_at(1)) {
            (Token::Close(_), _) => Error::syntax(format!("this {found} closes nothing")),
            (Token::Integer(_), Token::Slash) if after_integer => {
                Error::syntax("a mixed number needs a plus sign").with_help("write 1+1/2, 3/2 or 1½")
            }
            (Token::Assign | Token::Compare(_), _) => {
                Error::syntax("comparisons cannot be chained").with_help("list them, as in [a < b, b < c]")
            }
            _ => Error::syntax(format!("unexpected {found} after a complete value"))
                .with_help("join two values with an operator such as + or ·"),
        };
        error.at(self.span())
    }

    /// Runs one level of nesting.
    fn nested<T>(&mut self, level: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            return Err(
                Error::limit(format!("an expression may nest at most {MAX_NESTING} deep")).at(self.span())
            );
        }
        self.budget.check()?;
        self.depth += 1;
        let result = deep(|| level(self));
        self.depth -= 1;
        result
    }

    fn expression(&mut self, commas: Commas) -> Result<Expr> {
        if *self.peek() == Token::Let {
            return self.nested(|parser| parser.bindings(commas));
        }
        let first = self.bare_game(commas)?;
        let comparison = match self.peek() {
            Token::Compare(comparison) => *comparison,
            Token::Assign => Comparison::Equal,
            _ => return Ok(first),
        };
        self.at += 1;
        let (start, second) = (first.span.start, self.bare_game(commas)?);
        Ok(self.node(start, ExprKind::Compare(comparison, Box::new(first), Box::new(second))))
    }

    fn bindings(&mut self, commas: Commas) -> Result<Expr> {
        let start = self.span().start;
        self.at += 1;
        let mut bindings = Vec::new();
        while bindings.is_empty() || self.eat(&Token::Comma) {
            let (Token::Name(name), Token::Assign) = (self.peek().clone(), self.peek_at(1)) else {
                return Err(self.expected("a name and an equals sign"));
            };
            self.at += 2;
            bindings.push((name, self.expression(Commas::Separate)?));
        }
        if !self.eat(&Token::In) {
            return Err(self.expected("a comma or the word in"));
        }
        let body = Box::new(self.expression(commas)?);
        Ok(self.node(start, ExprKind::Let { bindings, body }))
    }

    fn sides(&mut self) -> Result<Expr> {
        let onside = self.sum()?;
        Ok(if self.eat(&Token::Ampersand) { binary(Operator::Sides, onside, self.sum()?) } else { onside })
    }

    fn sum(&mut self) -> Result<Expr> {
        let mut sum = self.ordinal_sum()?;
        loop {
            let sign = self.span();
            // A switch or a tiny brings its own sign, and the star of `{1|0}*` needs none.
            let (operator, switch) = match self.peek() {
                Token::Plus | Token::Minus => {
                    let operator =
                        if *self.peek() == Token::Plus { Operator::Add } else { Operator::Subtract };
                    self.at += 1;
                    (operator, false)
                }
                Token::PlusMinus => (Operator::Add, &self.text[sign.clone()] == "+-"),
                Token::Tiny(_) => (Operator::Add, false),
                Token::Asterisk | Token::Star
                    if matches!(self.lexemes[self.at - 1].token, Token::Close(_)) =>
                {
                    (Operator::Add, false)
                }
                Token::Asterisk | Token::Star if matches!(&self.lexemes[self.at - 1].token, Token::Name(name) if ["on", "off", "over", "under", "upon"].contains(&&**name)) => {
                    (Operator::Add, false)
                }
                _ => return Ok(sum),
            };
            let term = self.ordinal_sum()?;
            if switch {
                let amount = self.quote(sign.end..term.span.end);
                let reading =
                    format!("adding the switch ±{}; to add the negative, write + -{0}", amount.trim());
                self.note(sum.span.start..term.span.end, &reading);
            }
            sum = binary(operator, sum, term);
        }
    }

    fn ordinal_sum(&mut self) -> Result<Expr> {
        let base = self.product()?;
        if !self.eat(&Token::Colon) {
            return Ok(base);
        }
        // The ordinal sum is associative, and from the right only the values of the tops matter.
        Ok(binary(Operator::OrdinalSum, base, self.nested(Self::ordinal_sum)?))
    }

    fn product(&mut self) -> Result<Expr> {
        let mut product = self.unary(true)?;
        loop {
            let operator = match (self.peek(), self.peek_at(1)) {
                (
                    Token::Asterisk,
                    Token::End | Token::Close(_) | Token::Comma | Token::Bars(_) | Token::Compare(_),
                ) => return Ok(product),
                (Token::Times | Token::Asterisk, _) => Operator::Multiply,
                (Token::Slash, _) => Operator::Divide,
                // The books write 2ω and ω2 with no sign.
                _ if self.is_beside_omega(&product) => {
                    product = binary(Operator::Multiply, product, self.unary(false)?);
                    continue;
                }
                _ => return Ok(product),
            };
            self.at += 1;
            // In `x/2/3` the `2/3` is no fraction.
            product = binary(operator, product, self.unary(operator != Operator::Divide)?);
        }
    }

    /// Whether a numeral and ω touch here. After a quotient, as in `1/2ω`, that would be ambiguous.
    fn is_beside_omega(&self, before: &Expr) -> bool {
        let is_omega = |token: &Token| matches!(token, Token::Name(name) if name == "omega");
        let Some(next) = self.touching(0) else { return false };
        before.is_numeral() && is_omega(next)
            || matches!(&before.kind, ExprKind::Name(name) if name == "omega")
                && matches!(next, Token::Integer(_))
    }

    /// A signed operand. Unless `literals`, a number stands alone, without a denominator or a star.
    fn unary(&mut self, literals: bool) -> Result<Expr> {
        self.nested(|parser| {
            let start = parser.span().start;
            let signed_literal =
                literals && *parser.peek() == Token::Minus && parser.starts_literal_number(1);
            if !signed_literal && parser.eat(&Token::Minus) {
                let operand = Box::new(parser.unary(literals)?);
                return Ok(parser.node(start, ExprKind::Negative(operand)));
            }
            if parser.eat(&Token::Plus) {
                return parser.unary(literals);
            }
            if parser.eat(&Token::PlusMinus) {
                return parser.switch(start);
            }
            let operand = parser.power(literals)?;
            if parser.eat(&Token::Dot) {
                return Ok(binary(Operator::Multiply, operand, parser.unary(true)?));
            }
            Ok(operand)
        })
    }

    fn power(&mut self, literals: bool) -> Result<Expr> {
        let base = self.methods(literals)?;
        if let Token::Superscript(n) = self.peek().clone() {
            let start = self.span().start;
            self.at += 1;
            return Ok(binary(Operator::Power, base, self.node(start, ExprKind::Integer(n))));
        }
        let carets_first = matches!(
            self.lexemes[self.at - 1].token,
            Token::Name(_) | Token::Underscore | Token::Integer(_) | Token::Close(Bracket::Round)
        );
        let caret = carets_first && self.eat(&Token::Caret);
        if !caret && !self.eat(&Token::Power) {
            return Ok(base);
        }
        let numerals =
            matches!((&base.kind, self.touching(0)), (ExprKind::Integer(_), Some(Token::Integer(_))));
        let exponent = match self.peek() {
            Token::Open(Bracket::Curly) => self.group()?,
            _ => self.unary(false)?,
        };
        if caret && numerals {
            let (a, b) = (self.quote(base.span.clone()), self.quote(exponent.span.clone()));
            self.note(
                base.span.start..exponent.span.end,
                &format!("a power; for {a} plus {b} ups, write {a}+^{b}"),
            );
        }
        Ok(binary(Operator::Power, base, exponent))
    }

    fn methods(&mut self, literals: bool) -> Result<Expr> {
        let mut receiver = self.atom(literals)?;
        while let (Token::Dot, Token::Name(name)) = (self.peek(), self.peek_at(1)) {
            // `3.tiny(1)` is a multiple, and `3.Tiny` a method.
            let after_numeral = matches!(self.lexemes[self.at - 1].token, Token::Integer(_));
            if after_numeral && receiver.is_numeral() && !name.starts_with(char::is_uppercase) {
                break;
            }
            let (name, name_span, start) = (name.clone(), self.lexeme(1).span.clone(), receiver.span.start);
            self.at += 2;
            let mut arguments = vec![receiver];
            if *self.peek() == Token::Open(Bracket::Round) {
                arguments.extend(self.items(Bracket::Round)?);
            }
            receiver = self.node(start, ExprKind::Call { name, name_span, arguments });
        }
        Ok(receiver)
    }

    fn atom(&mut self, literals: bool) -> Result<Expr> {
        let span = self.span();
        let kind = match self.peek().clone() {
            Token::Open(Bracket::Round) => return self.parenthesised(),
            Token::Open(Bracket::Curly) => return self.braces(),
            Token::Open(Bracket::Square) => ExprKind::List(self.items(Bracket::Square)?),
            Token::Open(Bracket::Angle) | Token::Compare(Comparison::Less) => return self.generators(),
            Token::Root => {
                self.at += 1;
                let is_group = *self.peek() == Token::Open(Bracket::Curly);
                let radicand =
                    self.nested(|parser| if is_group { parser.group() } else { parser.atom(false) })?;
                return Ok(self.call(span.start, "sqrt", vec![radicand]));
            }
            Token::Game => {
                self.at += 1;
                ExprKind::Braces { left: self.argument_options()?, right: self.argument_options()? }
            }
            Token::ImpartialGame => {
                self.at += 1;
                ExprKind::Impartial(self.argument_options()?)
            }
            Token::Text(text) => {
                self.at += 1;
                ExprKind::Text(text)
            }
            Token::Underscore => {
                self.at += 1;
                ExprKind::Name("_".to_owned())
            }
            Token::Name(name) if self.tiny_ahead().is_none() => {
                self.at += 1;
                if *self.peek() == Token::Open(Bracket::Curly) {
                    let braces = Box::new(self.braces()?);
                    return Ok(self.node(span.start, ExprKind::Labelled(name, braces)));
                } else if *self.peek() != Token::Open(Bracket::Round) {
                    return Ok(self.node(span.start, ExprKind::Name(name)));
                }
                ExprKind::Call { name, name_span: span.clone(), arguments: self.items(Bracket::Round)? }
            }
            _ => return self.literal(literals),
        };
        Ok(self.node(span.start, kind))
    }
}

impl Expr {
    /// Whether this is a whole number written in digits, perhaps with a minus sign.
    fn is_numeral(&self) -> bool {
        match &self.kind {
            ExprKind::Negative(operand) => matches!(operand.kind, ExprKind::Integer(_)),
            kind => matches!(kind, ExprKind::Integer(_)),
        }
    }
}

//! The operators on games and numbers, loosest first.

use dicotic_base::Result;

use super::{Parser, binary, lists};
use crate::spelling::{Bracket, Token};
use crate::{Comparison, Expr, ExprKind, Operator, Written};

impl Parser<'_> {
    /// `G Heat 2`: any function of two arguments, between them.
    pub(super) fn infix(&mut self) -> Result<Expr> {
        let mut first = self.sides()?;
        while let Some(name) = self.infix_ahead().map(str::to_owned) {
            let (start, name_span) = (first.span.start, self.span());
            self.at += 1;
            let arguments = vec![first, self.sides()?];
            first = self.node(start, ExprKind::Call { name, name_span, arguments });
        }
        Ok(first)
    }

    fn infix_ahead(&self) -> Option<&str> {
        let (name, next) = (self.peek().word()?, self.lexeme(1));
        let has_operand = next.token.starts_operand() && !next.token.is_keyword()
            || matches!(next.token, Token::Minus | Token::PlusMinus | Token::Text(_));
        let stands_between = self.lexeme(0).spaced && next.spaced && !self.starts_line();
        (has_operand && stands_between && !self.peek().is_keyword()).then_some(name)
    }

    fn sides(&mut self) -> Result<Expr> {
        let onside = self.sum()?;
        Ok(if self.eat(&Token::Ampersand) {
            if *self.peek() == Token::Ampersand {
                return Err(self
                    .expected("a value")
                    .with_help("join conditions with the words and, or and not"));
            }
            binary(Operator::Sides, onside, self.sum()?)
        } else {
            onside
        })
    }

    pub(super) fn sum(&mut self) -> Result<Expr> {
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
                Token::NimPlus => {
                    self.at += 1;
                    let (start, terms) = (sum.span.start, vec![sum, self.ordinal_sum()?]);
                    sum = self.call(start, "nim_add", terms);
                    continue;
                }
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
                (Token::Asterisk, Token::Bars(_) | Token::Compare(_)) => return Ok(product),
                (Token::Asterisk, _) if self.is_last_sign(0) => return Ok(product),
                (Token::Asterisk, Token::Name(name))
                    if matches!(self.previous(), Token::Caret | Token::Arrows(_))
                        && self.touching(0).and(self.touching(1)).is_some() =>
                {
                    let reading = format!("a product; to add the nimber, write + *{name}");
                    self.note(product.span.start..self.lexeme(1).span.end, &reading);
                    Operator::Multiply
                }
                (Token::Times | Token::Asterisk, _) => Operator::Multiply,
                (Token::Slash, _) => Operator::Divide,
                (Token::Percent, _) => Operator::Remainder,
                (Token::Name(word), _) if word == "mod" => Operator::Modulo,
                (Token::NimTimes, _) => {
                    self.at += 1;
                    let (start, factors) = (product.span.start, vec![product, self.unary(true)?]);
                    product = self.call(start, "nim_mul", factors);
                    continue;
                }
                _ if self.is_beside_omega(&product) => {
                    product = self.beside_omega(product)?;
                    continue;
                }
                _ => return Ok(product),
            };
            self.at += 1;
            // In `x/2/3` the `2/3` is no fraction.
            product = binary(operator, product, self.unary(operator != Operator::Divide)?);
        }
    }

    /// Whether a value ends with the sign so far ahead, as in `{1|0}*` or in `if c then 1* else 0`.
    pub(super) fn is_last_sign(&self, ahead: usize) -> bool {
        let is_word = matches!(self.peek_at(ahead + 1), Token::Name(_));
        self.ends_value(ahead + 1) && !(is_word && self.lexeme(ahead).spaced)
    }

    /// Whether a number touches ω or ε here. The books write 2ω and ω2 with no sign.
    fn is_beside_omega(&self, before: &Expr) -> bool {
        let Some(next) = self.touching(0) else { return false };
        let is_number = before.is_numeral() || matches!(before.kind, ExprKind::Binary(Operator::Divide, ..));
        is_number && matches!(next.word(), Some("omega" | "w" | "epsilon" | "ε"))
            || matches!(&before.kind, ExprKind::Name(name) if name == "omega")
                && matches!(next, Token::Integer(_))
    }

    fn beside_omega(&mut self, mut before: Expr) -> Result<Expr> {
        let is_under_slash = self.at > 1 && self.lexemes[self.at - 2].token == Token::Slash;
        let factor = self.unary(false)?;
        if is_under_slash && let ExprKind::Binary(_, numerator, denominator) = before.take_kind() {
            let [a, b, c] = [&*numerator, &denominator, &factor].map(|part| self.quote(part.span.clone()));
            let reading = format!("{a}/({b}·{c}); for the other reading, write ({a}/{b})·{c}");
            self.note(self.since(before.span.start), &reading);
            return Ok(binary(
                Operator::Divide,
                *numerator,
                binary(Operator::Multiply, *denominator, factor),
            ));
        }
        Ok(binary(Operator::Multiply, before, factor))
    }

    /// A signed operand. Unless `literals`, a number stands alone, without a denominator or a star.
    pub(super) fn unary(&mut self, literals: bool) -> Result<Expr> {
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
            Token::Name(_)
                | Token::Underscore
                | Token::Integer(_)
                | Token::Close(Bracket::Round | Bracket::Square)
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
        let first = self.at;
        let mut receiver = self.subscripted(literals)?;
        while let (Token::Dot, Token::Name(name)) = (self.peek(), self.peek_at(1)) {
            // `3.tiny(1)` is a multiple, and `3.Tiny` a method.
            let after_numeral = matches!(self.lexemes[self.at - 1].token, Token::Integer(_));
            if after_numeral && receiver.is_numeral() && !name.starts_with(char::is_uppercase) {
                break;
            }
            let (name, name_span, start) = (name.clone(), self.lexeme(1).span.clone(), receiver.span.start);
            let is_signed = matches!(self.lexemes[first].token, Token::Minus);
            if after_numeral
                && (is_signed || self.at == first + 3 && self.lexemes[first + 1].token == Token::Slash)
            {
                let reading = format!(
                    "({}).{name}, where CGSuite takes only the last integer",
                    self.quote(receiver.span.clone())
                );
                self.note(start..name_span.end, &reading);
            }
            if self.text[receiver.span.clone()].ends_with('\'')
                && ["Options", "Followers", "Birthday"].iter().any(|word| name.ends_with(word))
            {
                self.note(start..name_span.end, "a question about the canonical form");
            }
            self.at += 2;
            let mut arguments = vec![receiver];
            if *self.peek() == Token::Open(Bracket::Round) {
                arguments.extend(self.arguments()?);
            }
            let mut call = self.node(start, ExprKind::Call { name, name_span, arguments });
            call.written = Written::AsMethod;
            receiver = self.subscripts(call)?;
        }
        Ok(receiver)
    }

    pub(super) fn subscripted(&mut self, literals: bool) -> Result<Expr> {
        let atom = self.atom(literals)?;
        self.subscripts(atom)
    }

    pub(super) fn atom(&mut self, literals: bool) -> Result<Expr> {
        let span = self.span();
        let kind = match self.peek().clone() {
            Token::Open(Bracket::Round) => return self.parenthesised(),
            Token::Open(Bracket::Curly) => return self.braces(),
            Token::Open(Bracket::Square) => return self.list(),
            Token::Dots => return Err(lists::stray_dots().at(span)),
            Token::Name(_) if self.opens_conditional() => return self.nested(Self::conditional),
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
                ExprKind::Call { name, name_span: span.clone(), arguments: self.arguments()? }
            }
            _ => return self.literal(literals),
        };
        Ok(self.node(span.start, kind))
    }
}

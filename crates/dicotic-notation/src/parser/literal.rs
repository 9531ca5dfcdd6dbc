//! Literals: a signed number with its ups, tinies and star, such as `-3/4v[3]*`.
//!
//! `^` and `*` are also operators, so this is where the ambiguous spellings are settled.

use dicotic_base::{Error, Player, Result, deep};
use num_bigint::BigInt;

use super::{Parser, binary};
use crate::lexer::not_dyadic;
use crate::spelling::{Bracket, Token};
use crate::{Comparison, Expr, ExprKind, Operator};

impl Parser<'_> {
    /// Whether a number starts so far ahead, and no power breaks it off its literal.
    pub(super) fn starts_literal_number(&self, ahead: usize) -> bool {
        match self.peek_at(ahead) {
            Token::Integer(_) | Token::Decimal(..) => !self.is_raised(ahead),
            token => matches!(token, Token::Glyph(..) | Token::Frac),
        }
    }

    /// Whether the numeral so far ahead is the base of a power.
    fn is_raised(&self, ahead: usize) -> bool {
        match (self.peek_at(ahead), self.peek_at(ahead + 1), self.peek_at(ahead + 2)) {
            (_, Token::Power | Token::Superscript(_), _) => true,
            (Token::Integer(base), Token::Caret, Token::Integer(_)) => {
                let starred = matches!(self.touching(ahead + 3), Some(Token::Asterisk | Token::Star));
                self.lexeme(ahead + 2).spaced || !starred && [2, 10].map(BigInt::from).contains(base)
            }
            (
                Token::Integer(_),
                Token::Caret,
                Token::Name(_) | Token::Open(Bracket::Round | Bracket::Curly),
            ) => !self.is_last_sign(ahead + 1),
            _ => false,
        }
    }

    /// A literal, or unless `whole` only its first numeral.
    pub(super) fn literal(&mut self, whole: bool) -> Result<Expr> {
        let start = self.span().start;
        let negative = self.eat(&Token::Minus);
        let alone = !whole || self.is_raised(0);
        let mut parts = Vec::new();
        if let Some(number) = self.number(alone)? {
            if alone {
                return Ok(number);
            }
            parts.push(if negative {
                self.node(start, ExprKind::Negative(Box::new(number)))
            } else {
                number
            });
        }
        let number = parts.first().map(|number| self.quote(number.span.clone()));

        let (ups_start, ups_token) = (self.span().start, self.at);
        parts.extend(self.ups()?);
        if let Some(number) = &number {
            self.note_ups(start, number, ups_start, ups_token);
        }
        if let Some(player) = self.tiny_ahead().or_else(|| self.touching_tiny().filter(|_| number.is_some()))
        {
            parts.push(self.tiny(player)?);
        }

        // CGSuite writes 1over.
        if number.is_some()
            && matches!(self.touching(0), Some(Token::Name(name)) if name == "over" || name == "under")
        {
            parts.push(self.atom(true)?);
        }

        let (star_start, only_number) = (self.span().start, number.filter(|_| parts.len() == 1));
        if self.star_ahead(parts.is_empty()) {
            let digits = matches!(self.peek_at(1), Token::Integer(_));
            parts.push(self.nimber()?);
            if let Some(a) = only_number.filter(|_| digits) {
                let b = self.quote(self.lexemes[self.at - 1].span.clone());
                let star = self.quote(self.since(star_start));
                self.note(
                    self.since(start),
                    &format!("{a} plus {star}; for the product, write {a} * {b} or {a}·{b}"),
                );
            }
        }

        let several = parts.len() > 1;
        let sum = parts.into_iter().reduce(|sum, part| binary(Operator::Add, sum, part));
        let sum = sum.ok_or_else(|| self.expected("a value"))?;
        Ok(if several { self.call(start, "canonical", vec![sum]) } else { sum })
    }

    fn integer(&mut self) -> Option<Expr> {
        let Token::Integer(n) = self.peek().clone() else { return None };
        let span = self.span();
        self.at += 1;
        Some(Expr::new(ExprKind::Integer(n), span))
    }

    fn number(&mut self, alone: bool) -> Result<Option<Expr>> {
        let start = self.span().start;
        let Some(integer) = self.integer() else { return self.fraction() };
        Ok(Some(match (self.peek(), self.peek_at(1)) {
            (Token::Slash, Token::Integer(_)) if !alone && !self.is_raised(1) => {
                self.at += 1;
                let denominator = self.integer().ok_or_else(|| self.expected("a denominator"))?;
                binary(Operator::Divide, integer, denominator)
            }
            _ if alone || matches!(self.peek(), Token::Decimal(..)) => integer,
            _ => match self.fraction()? {
                Some(fraction) => {
                    self.call(start, "canonical", vec![binary(Operator::Add, integer, fraction)])
                }
                None => integer,
            },
        }))
    }

    /// A fraction that is spelt without a slash.
    fn fraction(&mut self) -> Result<Option<Expr>> {
        let span = self.span();
        let integer = |n: BigInt| Expr::new(ExprKind::Integer(n), span.clone());
        let (numerator, denominator) = match self.peek().clone() {
            Token::Decimal(numerator, denominator) => (integer(numerator), integer(denominator)),
            Token::Glyph(numerator, denominator) => (integer(numerator.into()), integer(denominator.into())),
            Token::Digits => return Err(not_dyadic(&self.text[span.clone()]).at(span)),
            Token::Frac => {
                self.at += 1;
                let mut quotient = binary(Operator::Divide, self.latex_argument()?, self.latex_argument()?);
                quotient.span.start = span.start;
                return Ok(Some(quotient));
            }
            _ => return Ok(None),
        };
        self.at += 1;
        Ok(Some(binary(Operator::Divide, numerator, denominator)))
    }

    fn latex_argument(&mut self) -> Result<Expr> {
        match self.peek() {
            Token::Open(Bracket::Curly) => self.group(),
            Token::Open(Bracket::Round) => self.parenthesised(),
            Token::Name(_) if *self.previous() == Token::Underscore => {
                self.nested(|parser| parser.atom(true))
            }
            _ => self.integer().ok_or_else(|| self.expected("a number, or a value in braces")),
        }
    }

    /// The script that starts here, as in `₂`, `_2` or `_{2}`.
    fn subscript(&mut self) -> Result<Option<Expr>> {
        let start = self.span().start;
        if let Token::Subscript(n) = self.peek().clone() {
            self.at += 1;
            return Ok(Some(self.node(start, ExprKind::Integer(n))));
        }
        if self.touching(0) == Some(&Token::Underscore) {
            self.at += 1;
            return self.latex_argument().map(Some);
        }
        Ok(None)
    }

    /// A run of arrows, a counted arrow, or a power or sum of powers of up.
    fn ups(&mut self) -> Result<Option<Expr>> {
        let (start, ascii) = (self.span().start, *self.peek() == Token::Caret);
        let mut count = match *self.peek() {
            Token::Caret => 1,
            Token::Arrows(count) => i64::from(count),
            _ => return Ok(None),
        };
        self.at += 1;
        if count.abs() == 1 {
            if let Some(Token::Integer(copies)) = self.touching(0) {
                let ups = ExprKind::Ups(copies * count);
                self.at += 1;
                return Ok(Some(self.node(start, ups)));
            }
            if let Some((function, exponent)) = self.arrow_script(ascii)? {
                let power = self.call(start, function, vec![exponent]);
                return Ok(Some(if count < 0 {
                    self.node(start, ExprKind::Negative(Box::new(power)))
                } else {
                    power
                }));
            }
        }
        loop {
            count += match *self.peek() {
                Token::Caret if ascii && self.touching(0).is_some() => 1,
                Token::Arrows(more) if (more > 0) == (count > 0) && !ascii => i64::from(more),
                _ => return Ok(Some(self.node(start, ExprKind::Ups(count.into())))),
            };
            self.at += 1;
        }
    }

    /// What makes a single arrow `uppow(n)` or `upsum(n)`, if it follows.
    fn arrow_script(&mut self, after_caret: bool) -> Result<Option<(&'static str, Expr)>> {
        const CURLY: Token = Token::Open(Bracket::Curly);
        const SQUARE: Token = Token::Open(Bracket::Square);
        let start = self.span().start;
        let scripted = match (self.touching(0), self.peek_at(1), self.peek_at(2)) {
            (Some(Token::Superscript(n) | Token::Subscript(n)), ..)
            | (Some(Token::Compare(Comparison::Less)), Token::Integer(n), Token::Close(Bracket::Angle)) => {
                let n = ExprKind::Integer(n.clone());
                self.at += if matches!(self.peek(), Token::Compare(_)) { 3 } else { 1 };
                return Ok(Some(("uppow", self.node(start, n))));
            }
            (Some(Token::Compare(Comparison::Less)), Token::Name(name), Token::Close(Bracket::Angle)) => {
                let name = ExprKind::Name(name.clone());
                self.at += 3;
                return Ok(Some(("uppow", self.node(start, name))));
            }
            (Some(&SQUARE), ..) => false,
            (Some(Token::Caret), ..) if after_caret => return Ok(None),
            (Some(Token::Caret | Token::Underscore), Token::Integer(_) | Token::Open(_), _)
            | (Some(Token::Underscore), Token::Name(_), _) => true,
            (Some(Token::Caret), Token::Name(_), _) => {
                self.at += 1;
                return Ok(Some(("uppow", self.atom(true)?)));
            }
            _ => return Ok(None),
        };
        self.at += usize::from(scripted);
        let mut exponent = match *self.peek() {
            SQUARE => self.atom(true)?,
            CURLY => self.group()?,
            _ => self.latex_argument()?,
        };
        Ok(Some(match &mut exponent.kind {
            ExprKind::List(items) if items.len() == 1 => ("upsum", items.remove(0)),
            _ => ("uppow", exponent),
        }))
    }

    /// Notes `1^3` and `2^-3`, which could have been powers, and `2\uparrow`, which could have been a multiple.
    fn note_ups(&mut self, start: usize, number: &str, ups_start: usize, ups_token: usize) {
        let ups = self.quote(self.since(ups_start));
        match (&self.lexemes[ups_token..self.at], self.touching(0), self.touching(1)) {
            ([caret, count], ..)
                if caret.token == Token::Caret && matches!(count.token, Token::Integer(_)) =>
            {
                let reading = format!("{number} plus {ups}; for the power, write {number}**{}", &ups[1..]);
                self.note(self.since(start), &reading);
            }
            ([caret], Some(Token::Minus), Some(Token::Integer(_) | Token::Name(_)))
                if caret.token == Token::Caret =>
            {
                let exponent = self.quote(self.span().start..self.lexeme(1).span.end);
                let reading = format!("{number} plus up; for the power, write {number}**{exponent}");
                self.note(self.since(start), &reading);
            }
            // We print an arrow in braces.
            ([arrow], ..)
                if ups.starts_with('\\')
                    && !self.text[..arrow.span.start].ends_with('{')
                    && number.parse::<i64>().is_ok_and(|n| n.unsigned_abs() > 1) =>
            {
                self.note(
                    self.since(start),
                    &format!("{number} plus {ups}; for so many copies, write {number}.{ups}"),
                );
            }
            _ => {}
        }
    }

    /// Whether a tiny or miny starts here that is not spelt as a call.
    pub(super) fn tiny_ahead(&self) -> Option<Player> {
        match self.peek() {
            Token::Tiny(player) => Some(*player),
            _ => self
                .tiny_word()
                .filter(|_| matches!(self.touching(1), Some(Token::Minus | Token::Subscript(_)))),
        }
    }

    /// The `Tiny` of `1Tiny(2)`.
    fn touching_tiny(&self) -> Option<Player> {
        self.touching(0).and(self.tiny_word())
    }

    fn tiny_word(&self) -> Option<Player> {
        match self.peek() {
            Token::Name(name) if name.eq_ignore_ascii_case("tiny") => Some(Player::Left),
            Token::Name(name) if name.eq_ignore_ascii_case("miny") => Some(Player::Right),
            _ => None,
        }
    }

    fn tiny(&mut self, player: Player) -> Result<Expr> {
        let (start, spelt_out) = (self.span().start, self.tiny_word().is_some());
        self.at += 1;
        if spelt_out {
            self.eat(&Token::Minus);
        }
        let subscript = match (self.subscript()?, self.peek()) {
            (Some(subscript), _) => subscript,
            (None, Token::Open(Bracket::Curly)) => self.group()?,
            (None, _) => self.nested(|parser| parser.atom(true))?,
        };
        Ok(self.call(start, player.orient("tiny", "miny").0, vec![subscript]))
    }

    /// Whether a nimber comes next. After a value, an asterisk may be a product instead.
    fn star_ahead(&self, first: bool) -> bool {
        let (star, next) = (self.lexeme(0), self.lexeme(1));
        match (&star.token, &next.token) {
            (Token::Star, _) => true,
            (Token::Asterisk, _) if first => true,
            (Token::Asterisk, Token::Integer(_)) => !next.spaced && !self.is_raised(1),
            (Token::Asterisk, Token::Minus | Token::Plus | Token::PlusMinus) => {
                !(star.spaced && next.spaced) || self.lexeme(2).spaced
            }
            (Token::Asterisk, next) => !next.starts_operand() || self.is_last_sign(0),
            _ => false,
        }
    }

    fn nimber(&mut self) -> Result<Expr> {
        let (span, asterisk) = (self.span(), *self.peek() == Token::Asterisk);
        self.at += 1;
        if self.touching(0) == Some(&Token::Open(Bracket::Square)) {
            let mut list = self.list()?;
            let mut form = match &mut list.kind {
                ExprKind::List(entries) if entries.len() == 1 => impartial_form(entries.remove(0))?,
                _ => impartial_form(list)?,
            };
            form.span = self.since(span.start);
            return Ok(form);
        }
        let attached = !asterisk || self.touching(0).is_some();
        let index = match (self.subscript()?, self.peek()) {
            (Some(index), _) => index,
            (None, Token::Integer(_) | Token::Open(Bracket::Round | Bracket::Curly)) if attached => {
                self.latex_argument()?
            }
            (None, Token::Name(_)) if self.touching(0).is_some() || attached && !self.is_connective(0) => {
                self.nested(|parser| parser.subscripted(true))?
            }
            (None, _) => Expr::new(ExprKind::Integer(1.into()), span.clone()),
        };
        Ok(self.node(span.start, ExprKind::Nimber(Box::new(index))))
    }
}

/// CGSuite's `*[4,[2],0]`, in which a number is a nimber and a list is the game with those options.
fn impartial_form(mut entry: Expr) -> Result<Expr> {
    let span = entry.span.clone();
    let kind = match entry.kind {
        ExprKind::List(ref mut entries) => ExprKind::Impartial(
            entries.drain(..).map(|entry| deep(|| impartial_form(entry))).collect::<Result<_>>()?,
        ),
        ExprKind::Spread(_) | ExprKind::Range(..) | ExprKind::Comprehension(..) => {
            return Err(
                Error::syntax("the entries of this form are whole numbers, and lists of entries").at(span)
            );
        }
        _ => ExprKind::Nimber(Box::new(entry)),
    };
    Ok(Expr::new(kind, span))
}

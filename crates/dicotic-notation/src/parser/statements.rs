//! Statements: assignments, definitions, loops and conditionals.

use dicotic_base::{Error, Result, Span};

use super::Parser;
use crate::spelling::{Bracket, Token};
use crate::{Expr, ExprKind, Routine};

/// The statements as one expression, if there are any.
pub(super) fn block(mut statements: Vec<Expr>) -> Option<Expr> {
    let span = statements.first()?.span.start..statements.last()?.span.end;
    if statements.len() == 1 { statements.pop() } else { Some(Expr::new(ExprKind::Block(statements), span)) }
}

impl Parser<'_> {
    pub(super) fn whole_text(&mut self) -> Result<Vec<Expr>> {
        let statements = self.statements(&[])?;
        if *self.peek() == Token::End { Ok(statements) } else { Err(self.leftover()) }
    }

    /// Passes over semicolons and ends of lines, and says whether there were any.
    fn separators(&mut self) -> bool {
        let start = self.at;
        while self.eat(&Token::Semicolon) || self.eat(&Token::Newline) {}
        self.at > start
    }

    /// Statements, up to one of the `closers` or to whatever else cannot follow one.
    fn statements(&mut self, closers: &[&str]) -> Result<Vec<Expr>> {
        let mut statements = Vec::new();
        while self.separators() || statements.is_empty() {
            let closes =
                closers.iter().any(|word| self.is_word(0, word)) && *self.peek_at(1) != Token::Assign;
            if closes || *self.peek() == Token::End {
                break;
            }
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    fn body(&mut self, closers: &[&str]) -> Result<Expr> {
        let statements = self.nested(|parser| parser.statements(closers))?;
        Ok(block(statements).unwrap_or_else(|| Expr::new(ExprKind::Block(Vec::new()), self.span())))
    }

    /// Takes the `end` of the block whose first word is at `opener`.
    fn end(&mut self, opener: Span) -> Result<()> {
        if self.eat_word("end") {
            Ok(())
        } else if *self.peek() == Token::End {
            Err(Error::syntax(format!("this {} has no end", self.quote(opener.clone())))
                .with_help("every block ends with the word end")
                .at(opener))
        } else {
            Err(self.leftover())
        }
    }

    fn statement(&mut self) -> Result<Expr> {
        if self.is_word(0, "var") && matches!(self.peek_at(2), Token::Assign) {
            self.at += 1;
        }
        self.statement_at = self.at;
        let span = self.span();
        let is_named = self.peek_at(1).word().is_some();
        let kind = match (self.peek().clone(), self.peek_at(1)) {
            (Token::Name(name), Token::Assign) => {
                self.at += 2;
                ExprKind::Assign(name, Box::new(self.expression()?))
            }
            (Token::Arrows(_) | Token::Star, Token::Assign)
                if self.text[span.clone()].starts_with(char::is_alphabetic) =>
            {
                let message = format!("{} is a game, and cannot be assigned", &self.text[span.clone()]);
                return Err(Error::syntax(message)
                    .with_help("choose another name, or compare with ==")
                    .at(span));
            }
            (Token::Name(name), Token::Open(Bracket::Round)) if self.is_definition() => {
                self.at += 1;
                let parameters = self.items(Bracket::Round)?;
                self.at += 1;
                let body = self.expression()?;
                ExprKind::Define(name, self.routine(parameters, body))
            }
            (_, Token::Name(name))
                if self.is_word(0, "def") && *self.peek_at(2) == Token::Open(Bracket::Round) =>
            {
                let name = name.clone();
                self.at += 2;
                let parameters = self.items(Bracket::Round)?;
                if *self.peek() == Token::Assign {
                    return Err(self
                        .expected("a statement")
                        .with_help("write f(n) := body, or def f(n) body end"));
                }
                let body = self.body(&["end"])?;
                self.end(span.clone())?;
                ExprKind::Define(name, self.routine(parameters, body))
            }
            _ if self.is_word(0, "for")
                && (is_named && !self.peek_at(1).is_keyword()
                    || *self.peek_at(2) == Token::In
                    || self.is_word(2, "from")) =>
            {
                ExprKind::For(self.clauses()?, self.loop_body(span.clone())?)
            }
            _ if self.is_word(0, "while")
                && (self.blocks.openers.contains(&self.at) || is_named && self.has_operand()) =>
            {
                self.at += 1;
                ExprKind::While(Box::new(self.expression()?), self.loop_body(span.clone())?)
            }
            _ => return self.expression().inspect(|expr| self.note_if_meant_as_assignment(expr)),
        };
        Ok(self.node(span.start, kind))
    }

    /// `xs[1] := 5` compares, and so does `f(0) = 1`, which is pointless if a semicolon throws the answer away.
    fn note_if_meant_as_assignment(&mut self, statement: &Expr) {
        let ExprKind::Compare(_, first, second) = &statement.kind else { return };
        let is_discarded =
            *self.peek() == Token::Semicolon && !matches!(self.peek_at(1), Token::Newline | Token::End);
        let sign = self.text.get(first.span.end..second.span.start).unwrap_or_default().trim();
        if sign == ":=" || sign == "=" && is_discarded {
            let reading = "a comparison; only a name can be assigned, and a function is defined with :=";
            self.note(statement.span.clone(), reading);
        }
    }

    /// Whether `f(…) :=` comes next. With a plain `=` that is a comparison.
    fn is_definition(&self) -> bool {
        let mut open = 0;
        let closes = |ahead: &usize| {
            match self.peek_at(*ahead) {
                Token::Open(Bracket::Round) => open += 1,
                Token::Close(Bracket::Round) => open -= 1,
                Token::End => open = 0,
                _ => {}
            }
            open == 0
        };
        (1..).find(closes).is_some_and(|last| &self.text[self.lexeme(last + 1).span.clone()] == ":=")
    }

    pub(super) fn routine(&mut self, parameters: Vec<Expr>, body: Expr) -> Box<Routine> {
        for parameter in &parameters {
            let is_game = matches!(parameter.kind, ExprKind::Ups(_) | ExprKind::Nimber(_));
            if is_game && self.text[parameter.span.clone()].starts_with(char::is_alphabetic) {
                self.note(parameter.span.clone(), "a game, and not as the name of a parameter");
            }
        }
        Box::new(Routine { parameters, body, source: self.source.get_or_init(|| self.text.into()).clone() })
    }

    fn loop_body(&mut self, opener: Span) -> Result<Box<Expr>> {
        self.eat(&Token::Newline);
        if !self.eat_word("do") {
            return Err(self.expected("the word do"));
        }
        let body = self.body(&["end"])?;
        self.end(opener).map(|()| Box::new(body))
    }

    /// Whether an `if` comes next that is no variable.
    pub(super) fn opens_conditional(&self) -> bool {
        let has_condition =
            || matches!(self.peek_at(1), Token::Name(_) | Token::Integer(_)) && self.has_operand();
        self.is_word(0, "if") && (self.blocks.openers.contains(&self.at) || has_condition())
    }

    pub(super) fn conditional(&mut self) -> Result<Expr> {
        let (opener, span) = (self.at, self.span());
        let has_end = self.blocks.with_end.contains(&opener);
        let mut has_statements = opener == self.statement_at;
        let branch = |parser: &mut Self, has_statements| match (has_statements, has_end) {
            (true, true) => parser.body(&["elseif", "else", "end"]),
            (true, false) => parser.statement(),
            (false, _) => parser.expression(),
        };
        let mut branches = Vec::new();
        self.at += 1;
        while branches.is_empty() || self.goes_on_with("elseif", opener) {
            let condition = self.expression()?;
            self.eat(&Token::Newline);
            if !self.eat_word("then") {
                return Err(self.expected("the word then"));
            }
            has_statements |= self.eat(&Token::Newline) && has_end;
            branches.push((condition, branch(self, has_statements)?));
        }
        let mut otherwise = None;
        if self.goes_on_with("else", opener) {
            self.eat(&Token::Newline);
            otherwise = Some(Box::new(branch(self, has_statements)?));
        }
        if has_end {
            self.separators();
            self.end(span.clone())?;
        }
        Ok(self.node(span.start, ExprKind::If(branches, otherwise)))
    }

    /// Takes `word`, if it is next and belongs to the `if` at `opener`.
    fn goes_on_with(&mut self, word: &str, opener: usize) -> bool {
        let is_separator = |ahead: &usize| matches!(self.peek_at(*ahead), Token::Semicolon | Token::Newline);
        let ahead = (0..).take_while(is_separator).count();
        let found = self.is_word(ahead, word) && self.blocks.owners.get(&(self.at + ahead)) == Some(&opener);
        self.at += if found { ahead + 1 } else { 0 };
        found
    }
}

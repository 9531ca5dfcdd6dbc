//! Tokens to a syntax tree, by recursive descent. This file holds what all its parts use.

mod blocks;
mod brackets;
mod conditions;
mod lists;
mod literal;
mod operators;
mod statements;

use std::cell::OnceCell;
use std::sync::Arc;

use blocks::Blocks;
use dicotic_base::{Budget, Error, Result, Span, deep};

use crate::lexer::{Lexed, Lexeme, Lines, lex, not_dyadic};
use crate::spelling::{KEYWORDS, Token};
use crate::{Expr, ExprKind, MAX_NESTING, MAX_TEXT, Note, Operator, Parsed, Written};

/// A long input repeats its habits, and a note for each would bury the answer.
const MAX_NOTES: usize = 8;

/// Reads one input: an expression, `name = expression`, or statements. One expression may run over several lines.
///
/// # Errors
/// A syntax error with its place, or a limit error past [`MAX_TEXT`], [`MAX_NESTING`] or
/// [`MAX_BITS`](crate::MAX_BITS).
pub fn parse(text: &str) -> Result<Parsed> {
    parse_within(text, &Budget::default())
}

/// The same, within a budget. The tree of an expression takes some two hundred bytes for each sign.
pub fn parse_within(text: &str, budget: &Budget) -> Result<Parsed> {
    let as_one_line = read(text, Lines::AreSpaces, budget);
    let is_expression = as_one_line.as_ref().is_ok_and(|parsed| !parsed.expr.holds_statements());
    let mut parsed = if is_expression || !text.trim_end().contains('\n') {
        as_one_line?
    } else {
        read(text, Lines::EndStatements, budget)?
    };
    if let ExprKind::Assign(..) = parsed.expr.kind
        && let ExprKind::Assign(name, value) = parsed.expr.take_kind()
    {
        let before = &text[parsed.expr.span.start..value.span.start];
        let length = before.find([' ', ':', '=']).unwrap_or(before.len());
        parsed.target = Some((name, parsed.expr.span.start..parsed.expr.span.start + length));
        parsed.expr = *value;
    }
    Ok(parsed)
}

/// Reads a script, in which a statement ends with its line unless a bracket or a block is open. The tree is
/// always a [`Block`](ExprKind::Block), which may be empty.
pub fn parse_script(text: &str, budget: &Budget) -> Result<Parsed> {
    let mut parser = Parser::new(text, Lines::EndStatements, budget)?;
    let statements = parser.whole_text()?;
    Ok(Parsed {
        target: None,
        expr: Expr::new(ExprKind::Block(statements), 0..text.len()),
        notes: parser.notes,
    })
}

/// Whether a bracket or a block is open at the end of `text`, so that a REPL should ask for another line.
pub fn is_unfinished(text: &str) -> bool {
    lex(text, Lines::EndStatements, &Budget::default())
        .is_ok_and(|lexed| lexed.has_open_bracket || Blocks::of(&lexed.lexemes, text).is_unclosed)
}

/// Whether `text` holds only space and comments.
pub fn is_blank(text: &str) -> bool {
    let text = text.trim_start();
    let could_be = text.is_empty() || text.starts_with(['#', '/']) || text.starts_with("gap>");
    could_be && lex(text, Lines::AreSpaces, &Budget::default()).is_ok_and(|lexed| lexed.lexemes.len() == 1)
}

fn read(text: &str, lines: Lines, budget: &Budget) -> Result<Parsed> {
    let mut parser = Parser::new(text, lines, budget)?;
    let statements = parser.whole_text()?;
    let expr = statements::block(statements).ok_or_else(|| parser.expected("a value"))?;
    Ok(Parsed { target: None, expr, notes: parser.notes })
}

struct Parser<'a> {
    text: &'a str,
    /// A copy of the text, once a function needs one.
    source: OnceCell<Arc<str>>,
    budget: &'a Budget,
    lexemes: Vec<Lexeme>,
    blocks: Blocks,
    has_open_bracket: bool,
    at: usize,
    depth: usize,
    /// Where the statement in hand starts.
    statement_at: usize,
    within: Within,
    /// Whether `in` would end the bindings of a `let`.
    is_binding: bool,
    notes: Vec<Note>,
}

/// What encloses an expression, which says what its commas and bars do.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    /// Nothing, or parentheses: `0,*|0` is one game.
    Group,
    /// A list or a call: `f(0,*|0)` has two arguments.
    Items,
    /// Braces, which both belong to.
    Braces,
}

fn binary(operator: Operator, first: Expr, second: Expr) -> Expr {
    let span = first.span.start.min(second.span.start)..second.span.end;
    Expr::new(ExprKind::Binary(operator, Box::new(first), Box::new(second)), span)
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, lines: Lines, budget: &'a Budget) -> Result<Parser<'a>> {
        if text.len() > MAX_TEXT {
            return Err(Error::limit(format!("an expression may be at most {} MiB long", MAX_TEXT >> 20)));
        }
        let Lexed { lexemes, notes, has_open_bracket } = lex(text, lines, budget)?;
        Ok(Parser {
            text,
            source: OnceCell::new(),
            budget,
            blocks: Blocks::of(&lexemes, text),
            has_open_bracket,
            lexemes,
            at: 0,
            depth: 0,
            statement_at: 0,
            within: Within::Group,
            is_binding: false,
            notes,
        })
    }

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

    /// The call that a sign stands for.
    fn call(&self, start: usize, name: &str, arguments: Vec<Expr>) -> Expr {
        let mut call = self
            .node(start, ExprKind::Call { name: name.to_owned(), name_span: self.since(start), arguments });
        call.written = Written::AsSign;
        call
    }

    /// The last token taken.
    fn previous(&self) -> &Token {
        &self.lexemes[self.at.saturating_sub(1)].token
    }

    /// Whether the next token is on a later line than the last.
    fn starts_line(&self) -> bool {
        self.text.get(self.since(0).end..self.span().start).is_some_and(|gap| gap.contains('\n'))
    }

    fn is_word(&self, ahead: usize, word: &str) -> bool {
        self.peek_at(ahead).word() == Some(word)
    }

    fn eat_word(&mut self, word: &str) -> bool {
        let found = self.is_word(0, word);
        self.at += usize::from(found);
        found
    }

    /// Whether the name so far ahead is no operand, but a keyword or a function between its arguments.
    fn is_connective(&self, ahead: usize) -> bool {
        let (Token::Name(_), next) = (self.peek_at(ahead), self.lexeme(ahead + 1)) else { return false };
        let is_keyword = self.peek_at(ahead).is_keyword();
        let opens = matches!(next.token, Token::Open(_) | Token::Caret | Token::Asterisk | Token::Tiny(_));
        let has_operand =
            next.spaced && next.token.starts_operand() && (is_keyword || !opens && !next.token.is_keyword());
        self.lexeme(ahead).spaced && (has_operand || is_keyword && self.blocks.are_any)
    }

    /// Whether a value must end before the token so far ahead.
    fn ends_value(&self, ahead: usize) -> bool {
        use Token::*;
        matches!(self.peek_at(ahead), End | Newline | Semicolon | Comma | Close(_))
            || self.is_connective(ahead)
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
            Token::Newline => "the line ends".to_owned(),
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
            (Token::Digits, _) => not_dyadic(&self.text[self.span()]),
            (Token::Dots, _) => lists::stray_dots(),
            (word, _) if word.is_keyword() => Error::syntax(format!("{found} cannot stand here")),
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
}

impl Token {
    fn word(&self) -> Option<&str> {
        if let Token::Name(name) = self { Some(name) } else { None }
    }

    fn is_keyword(&self) -> bool {
        self.word().is_some_and(|word| KEYWORDS.contains(&word))
    }

    /// Whether a value without a sign can start here.
    fn starts_operand(&self) -> bool {
        use Token::*;
        matches!(
            self,
            Integer(_) | Decimal(..) | Digits | Glyph(..) | Frac | Root | Name(_) | Underscore | Open(_)
        ) || matches!(self, Caret | Arrows(_) | Star | Asterisk | Tiny(_) | Game | ImpartialGame)
    }
}

impl Expr {
    /// Whether this has statements in it, which the end of a line would part.
    fn holds_statements(&self) -> bool {
        match &self.kind {
            ExprKind::Assign(_, value) => value.holds_statements(),
            ExprKind::Block(_) | ExprKind::Define(..) | ExprKind::Lambda(_) => true,
            kind => matches!(kind, ExprKind::If(..) | ExprKind::For(..) | ExprKind::While(..)),
        }
    }

    /// Whether this is a whole number written in digits, perhaps with a minus sign.
    fn is_numeral(&self) -> bool {
        match &self.kind {
            ExprKind::Negative(operand) => matches!(operand.kind, ExprKind::Integer(_)),
            kind => matches!(kind, ExprKind::Integer(_)),
        }
    }
}

//! Pairs the words of blocks before parsing, since any of them may be a variable, and an `if` needs no `end`.
//!
//! A loop, a `def`, and an `if` whose line ends with `then` must have an `end`. Any other `if` takes the next
//! `end` only if enough are left for the blocks around it.

use std::collections::{HashMap, HashSet};

use crate::lexer::Lexeme;
use crate::spelling::{Bracket, Token};

/// What the parser needs to know, by the numbers of lexemes.
#[derive(Default)]
pub(super) struct Blocks {
    /// Each `if` that has a `then`, and each `while` or `for` that has a `do`.
    pub openers: HashSet<usize>,
    /// Each `if` that has an `end`.
    pub with_end: HashSet<usize>,
    /// The `if` of each `else` and `elseif`.
    pub owners: HashMap<usize, usize>,
    /// Whether the text has a block, a loop or a range at all.
    pub are_any: bool,
    /// Whether a block lacks its `end`.
    pub is_unclosed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Open,
    Close,
    /// It must have an `end`.
    Block {
        is_if: bool,
    },
    If,
    Else,
    End,
    Semicolon,
    Newline,
}

/// Of the `end`s after some place, how many no later block needs, and how many no later block could take.
#[derive(Clone, Copy, Default)]
struct Spare {
    unneeded: usize,
    unclaimed: usize,
    /// Of the latter, those that an `if` on one line could take.
    in_line: usize,
}

struct Unclosed {
    at: usize,
    mark: Mark,
    /// How many blocks that must have an `end` enclose it within its brackets, counting itself.
    needs: usize,
    /// Of its line.
    indentation: usize,
    has_else: bool,
    spans_lines: bool,
}

struct Text<'a> {
    lexemes: &'a [Lexeme],
    text: &'a str,
}

impl Text<'_> {
    fn token(&self, at: usize) -> &Token {
        self.lexemes.get(at).map_or(&Token::End, |lexeme| &lexeme.token)
    }

    fn before(&self, at: usize) -> &Token {
        self.token(at.wrapping_sub(1))
    }

    fn starts_line(&self, at: usize) -> bool {
        *self.before(at) == Token::Newline
    }

    fn starts_statement(&self, at: usize) -> bool {
        matches!(
            self.before(at),
            Token::End | Token::Newline | Token::Semicolon | Token::Close(Bracket::Round)
        ) || matches!(self.before(at).word(), Some("do" | "then" | "else"))
    }

    fn indentation(&self, at: usize) -> usize {
        let line = self.text[..self.lexemes[at].span.start].rsplit('\n').next().unwrap_or_default();
        line.len() - line.trim_start().len()
    }

    /// Whether the word here can only be a variable.
    fn is_variable(&self, at: usize) -> bool {
        use Token::*;
        let is_product = *self.before(at) == Asterisk
            && matches!(self.before(at - 1), Name(_) | Integer(_) | Close(_))
            && !self.before(at - 1).is_keyword()
            && self.lexemes[at - 1].spaced == self.lexemes[at].spaced;
        is_product
            || *self.token(at + 1) == Assign
            || matches!(
                self.before(at),
                Plus | Minus | Times | Slash | Percent | Power | Colon | Comma | Dot | Through
            )
            || matches!(self.before(at), Assign | In | Open(_) | MapsTo)
            || matches!(self.before(at), Compare(_)) && !matches!(self.before(at - 1), Compare(_))
            || matches!(
                self.before(at).word(),
                Some("from" | "to" | "by" | "if" | "while" | "and" | "or" | "not")
            )
    }
}

impl Blocks {
    pub(super) fn of(lexemes: &[Lexeme], text: &str) -> Blocks {
        let text = Text { lexemes, text };
        let is_sign = |at: usize| match text.token(at).word() {
            Some("then" | "do") => !text.is_variable(at),
            Some("for" | "def") => text.token(at + 1).word().is_some(),
            _ => *text.token(at) == Token::Through,
        };
        let mut blocks = Blocks { are_any: (0..lexemes.len()).any(is_sign), ..Blocks::default() };
        if blocks.are_any {
            let marks = blocks.marks(&text);
            blocks.pair(&marks, &text);
        }
        blocks
    }

    fn marks(&mut self, text: &Text) -> Vec<(usize, Mark)> {
        let mut marks = Vec::new();
        // The words that wait for a `then`, and those that wait for a `do`.
        let (mut conditions, mut loops) = (Vec::new(), Vec::new());
        let mut brackets = Vec::new();
        for (at, lexeme) in text.lexemes.iter().enumerate() {
            match (&lexeme.token, lexeme.token.word()) {
                (Token::Open(bracket), _) if *bracket != Bracket::Angle => {
                    brackets.push(at);
                    marks.push((at, Mark::Open));
                }
                (Token::Close(bracket), _) if *bracket != Bracket::Angle => {
                    let opened = brackets.pop().unwrap_or_default();
                    conditions.truncate(conditions.partition_point(|&word| word < opened));
                    marks.push((at, Mark::Close));
                }
                (Token::Semicolon, _) => marks.push((at, Mark::Semicolon)),
                (Token::Newline, _) => marks.push((at, Mark::Newline)),
                (_, Some("if" | "elseif")) => conditions.push(at),
                (_, Some("while" | "for")) if brackets.is_empty() && text.starts_statement(at) => {
                    loops.push(at);
                }
                (_, Some("def")) if text.starts_statement(at) && text.token(at + 1).word().is_some() => {
                    marks.push((at, Mark::Block { is_if: false }));
                }
                (_, Some(_)) if text.is_variable(at) => {}
                (_, Some("then")) if let Some(opener) = conditions.pop() => {
                    self.openers.insert(opener);
                    let mark = match (text.token(opener).word(), text.token(at + 1)) {
                        (Some("elseif"), _) => Mark::Else,
                        (_, Token::Newline) => Mark::Block { is_if: true },
                        _ => Mark::If,
                    };
                    marks.push((opener, mark));
                }
                (_, Some("do")) if let Some(opener) = loops.pop() => {
                    self.openers.insert(opener);
                    marks.push((opener, Mark::Block { is_if: false }));
                }
                (_, Some("else")) => marks.push((at, Mark::Else)),
                (_, Some("end")) => marks.push((at, Mark::End)),
                _ => {}
            }
        }
        marks.sort_by_key(|&(at, _)| at);
        marks
    }

    fn pair(&mut self, marks: &[(usize, Mark)], text: &Text) {
        let mut open: Vec<Unclosed> = Vec::new();
        let mut indentation = text.indentation(0);
        for (&(at, mark), spare) in marks.iter().zip(spare_ends(marks, text)) {
            if mark == Mark::Newline {
                indentation = text.indentation(at + 1);
            }
            let needs = open.last().map_or(0, |last| last.needs);
            let opened =
                |needs| Unclosed { at, mark, needs, indentation, has_else: false, spans_lines: false };
            match mark {
                Mark::Open => open.push(opened(0)),
                Mark::If => open.push(opened(needs)),
                Mark::Block { is_if } => {
                    self.with_end.extend(is_if.then_some(at));
                    open.push(opened(needs + 1));
                }
                Mark::Close => while open.pop().is_some_and(|last| last.mark != Mark::Open) {},
                Mark::Semicolon | Mark::Newline => {
                    let is_over = |last: &mut Unclosed| match text.token(at + 1).word() {
                        _ if last.mark != Mark::If => false,
                        Some("else" | "elseif" | "then") => false,
                        _ if matches!(text.before(at).word(), Some("else" | "and" | "or")) => false,
                        Some("end") => mark == Mark::Newline && !last.spans_lines,
                        _ => mark == Mark::Newline || !text.starts_statement(last.at),
                    };
                    while open.pop_if(is_over).is_some() {}
                }
                Mark::Else => {
                    let is_outdented =
                        |last: &Unclosed| text.starts_line(at) && indentation < last.indentation;
                    while open
                        .pop_if(|last| last.mark == Mark::If && (last.has_else || is_outdented(last)))
                        .is_some()
                    {}
                    if let Some(last) = open.last_mut() {
                        self.owners.insert(at, last.at);
                        last.has_else = text.token(at).word() == Some("else");
                        last.spans_lines |= text.starts_line(at) || *text.token(at + 1) == Token::Newline;
                    }
                }
                Mark::End => {
                    let can_spare = |last: &Unclosed| {
                        needs <= if last.has_else { spare.unclaimed } else { spare.unneeded }
                    };
                    while open.pop_if(|last| last.mark == Mark::If && !can_spare(last)).is_some() {}
                    self.with_end.extend(open.pop_if(|last| last.mark != Mark::Open).map(|last| last.at));
                }
            }
        }
        self.is_unclosed = open.iter().any(|last| matches!(last.mark, Mark::Block { .. }));
    }
}

/// What is spare after each mark.
fn spare_ends(marks: &[(usize, Mark)], text: &Text) -> Vec<Spare> {
    let mut all = Vec::new();
    let mut spare = Spare::default();
    let mut outside = Vec::new();
    let mut spans_lines = false;
    for &(at, mark) in marks.iter().rev() {
        all.push(spare);
        match mark {
            Mark::Close => outside.push(std::mem::take(&mut spare)),
            Mark::Open => spare = outside.pop().unwrap_or_default(),
            Mark::End => {
                spare.unneeded += 1;
                spare.unclaimed += 1;
                spare.in_line += 1;
            }
            Mark::Newline => spare.in_line = 0,
            Mark::Else => spans_lines |= text.starts_line(at),
            Mark::Semicolon => {}
            Mark::If | Mark::Block { .. } => {
                if mark != Mark::If || spans_lines || spare.in_line > 0 {
                    spare.unclaimed = spare.unclaimed.saturating_sub(1);
                    spare.in_line = spare.in_line.saturating_sub(1);
                }
                spare.unneeded = spare.unneeded.saturating_sub((mark != Mark::If).into());
                spans_lines = false;
            }
        }
    }
    all.reverse();
    all
}

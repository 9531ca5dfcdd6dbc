//! Text to tokens. LaTeX dressing and comments end here; the spacing survives, because it tells
//! `2*3` from `2 * 3`.

use dicotic_base::{Budget, Error, Player, Result, Span, latex};
use num_bigint::BigInt;

use crate::spelling::{self, Bracket, DIGRAPHS, PACKAGES, QUALIFIED, SUBSCRIPTS, SUPERSCRIPTS, Token};
use crate::{Comparison, MAX_BITS, Note};

pub(crate) struct Lexeme {
    pub token: Token,
    pub span: Span,
    /// Whether white space stands before it.
    pub spaced: bool,
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    lexemes: Vec<Lexeme>,
    /// For each open plain brace: where it stands, and whether it is only a LaTeX group.
    braces: Vec<(usize, bool)>,
    /// For each open first argument of `\frac` or `\game`, how many braces were open before it.
    first_arguments: Vec<usize>,
    /// How many lexemes there were when the last such argument closed.
    first_argument_end: usize,
    /// Whether the text writes `\{` anywhere.
    escapes_braces: bool,
    /// How many brackets are open, and whether one of them is CGSuite's quote around a literal form.
    open: usize,
    is_quoting: bool,
    /// Where the last `*/` stands.
    last_comment_end: Option<usize>,
    notes: Vec<Note>,
}

/// What the end of a line means outside brackets.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lines {
    AreSpaces,
    EndStatements,
}

pub(crate) struct Lexed {
    /// The last is [`Token::End`].
    pub lexemes: Vec<Lexeme>,
    pub notes: Vec<Note>,
    pub has_open_bracket: bool,
}

pub(crate) fn lex(text: &str, lines: Lines, budget: &Budget) -> Result<Lexed> {
    let mut lexer = Lexer {
        text,
        at: 0,
        lexemes: Vec::new(),
        braces: Vec::new(),
        first_arguments: Vec::new(),
        first_argument_end: 0,
        escapes_braces: text.contains(r"\{"),
        open: 0,
        is_quoting: false,
        last_comment_end: text.rfind("*/"),
        notes: Vec::new(),
    };
    let mut spaced = false;
    while let Some(c) = lexer.rest().chars().next() {
        let start = lexer.at;
        if lexer.skip_comment()? {
            spaced = true;
        } else if c == '\n' && lines == Lines::EndStatements && lexer.can_end_statement() {
            lexer.at += 1;
            lexer.lexemes.push(Lexeme { token: Token::Newline, span: start..start, spaced: true });
            spaced = true;
        } else if c.is_whitespace() || matches!(c, '$' | '~' | '\u{feff}' | '\u{200b}' | '\u{2060}') {
            lexer.at += c.len_utf8();
            spaced = true;
        } else if let Some(token) = lexer.token(c).map_err(|error| error.at(start..lexer.at))? {
            lexer.push(Lexeme { token, span: start..lexer.at, spaced });
            spaced = false;
            // A long token, such as a vast number, is slow to convert.
            budget.spend((lexer.at - start) as u64)?;
        }
    }
    if let Some(&(start, _)) = lexer.braces.iter().find(|(_, group)| *group) {
        return Err(Error::syntax("this brace is never closed").at(start..start + 1));
    }
    lexer.lexemes.pop_if(|last| last.token == Token::Newline);
    // The full stop of a pasted sentence.
    lexer.lexemes.pop_if(|last| last.token == Token::Dot && !last.spaced);
    let end = lexer.lexemes.last().map_or(0, |last| last.span.end);
    lexer.lexemes.push(Lexeme { token: Token::End, span: end..end, spaced: true });
    Ok(Lexed { lexemes: lexer.lexemes, notes: lexer.notes, has_open_bracket: lexer.open > 0 })
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Passes over a comment, or over GAP's prompt.
    fn skip_comment(&mut self) -> Result<bool> {
        let start = self.at;
        // Without its closing sign, `/*` divides by a nimber.
        if self.rest().starts_with("/*") && self.last_comment_end >= Some(start + 2) {
            self.at += 2;
            self.at += self.rest().find("*/").map_or(0, |length| length + 2);
        } else if self.rest().starts_with("/* ") {
            return Err(Error::syntax("this comment is never closed").at(start..start + 2));
        } else if self.eat("//") {
            let comment = self.take_while(|c| c != '\n').trim();
            let could_divide =
                comment.starts_with(|c: char| c.is_ascii_digit()) || comment.chars().count() == 1;
            if could_divide && self.can_end_statement() && self.notes.is_empty() {
                let message = "// starts a comment; for a whole quotient, write floor(a/b)";
                self.notes.push(Note::new(message, start..start + 2));
            }
        } else if self.eat("#") {
            self.take_while(|c| c != '\n');
        } else if start == 0 || self.text.as_bytes()[start - 1] == b'\n' {
            self.eat("gap> ");
        }
        Ok(self.at > start)
    }

    /// Whether no bracket is open, and the last token needs nothing after it.
    fn can_end_statement(&self) -> bool {
        use Token::*;
        let goes_on = |token: &Token| {
            matches!(token, Plus | Minus | Times | Slash | Percent | Power | Colon | Ampersand | Comma)
                || matches!(token, Assign | MapsTo | In | Newline | Compare(Comparison::Equal))
        };
        self.open == 0 && self.lexemes.last().is_some_and(|last| !goes_on(&last.token))
    }

    /// Adds a lexeme, joining it to the last where the two spell one sign, as in `\mid\mid>`.
    fn push(&mut self, next: Lexeme) {
        let is_parted =
            matches!(self.lexemes.last(), Some(Lexeme { token: Token::Semicolon | Token::Newline, .. }));
        match next.token {
            Token::Semicolon if is_parted => return,
            Token::Open(Bracket::Angle) | Token::Close(Bracket::Angle) => {}
            Token::Open(_) => self.open += 1,
            Token::Close(_) => self.open = self.open.saturating_sub(1),
            _ => {}
        }
        if let Some(last) = self.lexemes.last_mut() {
            let is_command = |span: &Span| self.text[span.clone()].starts_with('\\');
            let touching = !next.spaced || is_command(&last.span) && is_command(&next.span);
            let joined = match (&last.token, &next.token) {
                (Token::Bars(a), Token::Bars(b)) => Some(Token::Bars(a + b)),
                (Token::Bars(1 | 2), Token::Compare(Comparison::Greater)) => {
                    Some(Token::Compare(Comparison::GreaterOrConfused))
                }
                (Token::Compare(Comparison::Less | Comparison::LessOrConfused), Token::Bars(1 | 2)) => {
                    Some(Token::Compare(Comparison::LessOrConfused))
                }
                _ => None,
            };
            if let Some(token) = joined.filter(|_| touching) {
                (last.token, last.span.end) = (token, next.span.end);
                return;
            }
        }
        self.lexemes.push(next);
    }

    /// The token that starts with `c`, or `None` for dressing.
    fn token(&mut self, c: char) -> Result<Option<Token>> {
        if let Some(token) = self.subscripted_sign(c) {
            return Ok(Some(token));
        }
        // The `>` that closes `^<2>` stays apart from a comparison after it.
        let closes_power = matches!(
            &self.lexemes[..],
            [
                ..,
                Lexeme { token: Token::Caret | Token::Arrows(_), .. },
                Lexeme { token: Token::Compare(Comparison::Less), spaced: false, .. },
                Lexeme { token: Token::Integer(_) | Token::Name(_), .. }
            ]
        );
        if closes_power && self.eat(">") {
            return Ok(Some(Token::Close(Bracket::Angle)));
        }
        if let Some((_, token)) = DIGRAPHS.iter().find(|(spelling, _)| self.eat(spelling)) {
            return Ok(Some(token.clone()));
        }
        Ok(Some(match c {
            '0'..='9' => self.number()?,
            '\\' => return self.command(),
            '"' | '“' | '”' => self.string(c)?,
            '\'' if self.is_quoting || self.rest()[1..].starts_with(['{', '*', '(']) => {
                self.at += 1;
                self.is_quoting = !self.is_quoting;
                if self.is_quoting { Token::Open(Bracket::Round) } else { Token::Close(Bracket::Round) }
            }
            '{' | '}' => return Ok(self.brace(c)),
            '_' if self.follows_command()
                || !self.rest()[1..].starts_with(|c: char| c.is_alphabetic() || c == '_') =>
            {
                self.at += 1;
                Token::Underscore
            }
            _ if SUPERSCRIPTS.contains(&c) => Token::Superscript(self.script(&SUPERSCRIPTS)?),
            _ if SUBSCRIPTS.contains(&c) => Token::Subscript(self.script(&SUBSCRIPTS)?),
            _ if (c.is_alphabetic() || c == '_') && spelling::symbol(c).is_none() => self.word(),
            _ => {
                self.at += c.len_utf8();
                spelling::symbol(c).ok_or_else(|| stray(c))?
            }
        }))
    }

    /// Whether a LaTeX star, arrow or tiny ends just here, so that `_n` is its subscript.
    fn follows_command(&self) -> bool {
        self.lexemes.last().is_some_and(|last| {
            matches!(last.token, Token::Star | Token::Arrows(_) | Token::Tiny(_))
                && last.span.end == self.at
                && self.text[last.span.clone()].starts_with('\\')
        })
    }

    /// The sign of `+_2` or `-₂`.
    fn subscripted_sign(&mut self, c: char) -> Option<Token> {
        let player = match spelling::symbol(c)? {
            Token::Plus => Player::Left,
            Token::Minus => Player::Right,
            _ => return None,
        };
        let after = &self.rest()[c.len_utf8()..];
        let subscript = |c: char| c.is_ascii_digit() || matches!(c, '{' | '(' | '\\');
        let found = after.starts_with(SUBSCRIPTS)
            || after.strip_prefix('_').is_some_and(|s| s.starts_with(subscript));
        found.then(|| {
            self.at += c.len_utf8();
            Token::Tiny(player)
        })
    }

    fn number(&mut self) -> Result<Token> {
        // LaTeX takes one digit as an argument, so `\frac12` is a half.
        let first_of_two = matches!(&self.lexemes[..], [.., Lexeme { token: Token::Frac, .. }]);
        let second_of_two = matches!(
            &self.lexemes[..],
            [.., Lexeme { token: Token::Frac, .. }, Lexeme { token: Token::Integer(_), .. }]
        );
        if first_of_two || second_of_two {
            self.at += 1;
            return integer(&self.text[self.at - 1..self.at]).map(Token::Integer);
        }
        let whole = self.take_while(|c| c.is_ascii_digit());
        if !self.rest().strip_prefix('.').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
            return integer(whole).map(Token::Integer);
        }
        self.at += 1;
        let fraction = self.take_while(|c| c.is_ascii_digit());
        let numerator = integer(&format!("{whole}{fraction}"))?;
        let fives = BigInt::from(5).pow(fraction.len() as u32);
        if &numerator % &fives != BigInt::ZERO {
            return Ok(Token::Digits);
        }
        Ok(Token::Decimal(numerator / fives, BigInt::from(1) << fraction.len()))
    }

    fn script(&mut self, digits: &[char; 10]) -> Result<BigInt> {
        let value = |c: char| char::from_digit(digits.iter().position(|&digit| digit == c)? as u32, 10);
        integer(&self.take_while(|c| digits.contains(&c)).chars().filter_map(value).collect::<String>())
    }

    fn word(&mut self) -> Token {
        let goes_on = |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        let mut packaged = PACKAGES.iter().filter_map(|package| self.rest().strip_prefix(package));
        if let Some(name) = packaged.find(|name| name.starts_with(char::is_alphabetic)) {
            self.at = self.text.len() - name.len();
        }
        for (theirs, ours) in QUALIFIED {
            if self.rest().strip_prefix(theirs).is_some_and(|rest| !goes_on(rest)) {
                self.at += theirs.len();
                return Token::Name(ours.to_owned());
            }
        }
        let start = self.at;
        let word = self.take_while(|c| c.is_alphabetic() || c.is_ascii_digit() || c == '_');
        // `vv`, `v3` and `star2` are values, so the digits are left for the next token.
        let letters = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
        let value = match letters.trim_start_matches('v') {
            "" if !letters.is_empty() => Some(Token::Arrows(-(letters.len() as i32))),
            "star" if letters == "star" => Some(Token::Star),
            _ => None,
        };
        if let Some(token) = value {
            self.at = start + letters.len();
            return token;
        }
        // LaTeX's `g_{12}` is the name `g_12`.
        if word.ends_with('_') && self.eat("{") {
            let index = self.take_while(|c| c.is_ascii_digit());
            if self.eat("}") {
                return Token::Name(format!("{word}{index}"));
            }
            self.at = start + word.len();
        }
        spelling::word(word).unwrap_or_else(|| Token::Name(word.to_owned()))
    }

    fn string(&mut self, quote: char) -> Result<Token> {
        let start = self.at;
        let body = &self.rest()[quote.len_utf8()..];
        let (text, length) = string_body(body, quote).ok_or_else(|| {
            Error::syntax("this string is never closed").at(start..start + quote.len_utf8())
        })?;
        self.at += quote.len_utf8() + length;
        Ok(Token::Text(text))
    }

    fn brace(&mut self, c: char) -> Option<Token> {
        self.at += 1;
        if c == '}' {
            let closes_group = self.braces.pop().is_some_and(|(_, group)| group);
            if self.first_arguments.pop_if(|open| *open == self.braces.len()).is_some() {
                self.first_argument_end = self.lexemes.len() + 1;
            }
            return (!closes_group).then_some(Token::Close(Bracket::Curly));
        }
        if self.lexemes.last().is_some_and(|last| matches!(last.token, Token::Frac | Token::Game)) {
            self.first_arguments.push(self.braces.len());
        }
        let group = !self.awaits_argument() && self.opens_group();
        self.braces.push((self.at - 1, group));
        (!group).then_some(Token::Open(Bracket::Curly))
    }

    /// Whether a LaTeX command or script takes what comes next.
    fn awaits_argument(&self) -> bool {
        let takes_one = |token: &Token| {
            matches!(
                token,
                Token::Game | Token::ImpartialGame | Token::Frac | Token::Tiny(_) | Token::Underscore
            )
        };
        match &self.lexemes[..] {
            [.., before, _]
                if before.token == Token::Frac || self.first_argument_end == self.lexemes.len() =>
            {
                true
            }
            [.., last] => takes_one(&last.token) || last.token == Token::Caret,
            [] => false,
        }
    }

    /// Whether the brace just taken only groups, as in `{\ast}`, or as `{-1}` does where games have `\{`.
    fn opens_group(&self) -> bool {
        let mut depth = 1;
        let closes = |&(_, c): &(usize, char)| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        };
        let Some((end, _)) = self.rest().char_indices().take(100).find(closes) else { return false };
        let inside = &self.rest()[..end];
        let symbol = inside.strip_prefix('\\').and_then(spelling::command);
        matches!(symbol, Some(Token::Star | Token::Arrows(_) | Token::PlusMinus))
            || self.escapes_braces
                && !["|", "∣", "‖", ",", "mid", "ert", "parallel"].iter().any(|bar| inside.contains(bar))
    }

    fn command(&mut self) -> Result<Option<Token>> {
        self.at += 1;
        let name = self.take_while(|c| c.is_ascii_alphabetic());
        if name.is_empty() && self.eat("&") {
            return Ok(Some(Token::Ampersand));
        } else if name.is_empty() {
            let spacing =
                [",", ";", ":", ">", "!", " ", "(", ")", "[", "]"].iter().any(|sign| self.eat(sign));
            return if spacing { Ok(None) } else { Err(stray('\\')) };
        }
        if name == "texttt" {
            return self.typewriter_string().map(Some);
        }
        let end = self.at;
        // TeX skips the spaces after a command.
        self.take_while(|c| c == ' ');
        if spelling::is_wrapper(name) {
            if self.eat("{") {
                self.braces.push((self.at - 1, true));
            }
            return Ok(None);
        }
        if spelling::is_dressing(name) {
            return Ok(None);
        }
        self.at = end;
        spelling::command(name)
            .map(Some)
            .ok_or_else(|| Error::syntax(format!("unknown LaTeX command \\{name}")))
    }

    /// `\texttt{"…"}`, which is how LaTeX output writes a string.
    fn typewriter_string(&mut self) -> Result<Token> {
        let malformed = || Error::syntax(r#"\texttt must hold a string, as in \texttt{"text"}"#);
        if !self.eat("{\"") {
            return Err(malformed());
        }
        let mut plain = String::new();
        while !self.eat("}") {
            let (c, rest) = latex::next_character(self.rest()).ok_or_else(malformed)?;
            self.at = self.text.len() - rest.len();
            plain.push(c);
        }
        let body = string_body(&plain, '"').filter(|&(_, length)| length == plain.len());
        body.map(|(text, _)| Token::Text(text)).ok_or_else(malformed)
    }
}

/// The string that `body` starts with, and its length in bytes with the closing quote.
fn string_body(body: &str, quote: char) -> Option<(String, usize)> {
    let mut text = String::new();
    let mut chars = body.char_indices();
    loop {
        match chars.next()? {
            (at, c) if c == '"' || c == '”' && quote != '"' => return Some((text, at + c.len_utf8())),
            (_, '\\') => match chars.next()?.1 {
                'n' => text.push('\n'),
                c @ ('"' | '\\') => text.push(c),
                c => text.extend(['\\', c]),
            },
            (_, c) => text.push(c),
        }
    }
}

/// Fails if the answer `text` holds a number that is too long to be read back.
pub fn check_numbers(text: &str) -> Result<()> {
    let runs = text.as_bytes().split(|byte| !byte.is_ascii_digit());
    for digits in runs.filter(|digits| digits.len() as f64 > MAX_BITS as f64 * std::f64::consts::LOG10_2) {
        integer(&String::from_utf8_lossy(digits))
            .map_err(|error| error.within("this answer could not be read back"))?;
    }
    Ok(())
}

fn integer(digits: &str) -> Result<BigInt> {
    // The first test keeps a hopeless string from being converted: a digit is over three bits.
    let value = (digits.len() as u64 * 3 <= MAX_BITS).then(|| digits.parse::<BigInt>().ok()).flatten();
    value
        .filter(|value| value.bits() <= MAX_BITS)
        .ok_or_else(|| Error::limit(format!("a number may have at most {MAX_BITS} binary digits")))
}

/// Why a decimal such as `0.1` is no number here.
pub(crate) fn not_dyadic(decimal: &str) -> Error {
    let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
    let help = format!(
        "write {}/1{} for the fraction, or uptimal(\"{decimal}\") for the uptimal",
        format!("{whole}{fraction}").trim_start_matches('0'),
        "0".repeat(fraction.len())
    );
    Error::syntax("this decimal is not a dyadic rational").with_help(help)
}

fn stray(c: char) -> Error {
    let error = Error::syntax(format!("unexpected character {c:?}"));
    match c {
        '\'' | '‘' => error.with_help("strings take double quotes"),
        '!' => error.with_help("write not c for a negation, and product(1..n) for a factorial"),
        _ => error,
    }
}

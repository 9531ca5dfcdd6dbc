//! Brackets of every kind, and the bars that split options between the players.

use dicotic_base::{Error, Relation, Result, Span};

use super::{Parser, Within};
use crate::spelling::{Bracket, Token};
use crate::{Comparison, Expr, ExprKind};

/// Lists of options with a run of bars between each two: `a,b || c | d`.
struct Slashes {
    lists: Vec<Vec<Expr>>,
    bars: Vec<(usize, Span)>,
}

impl Parser<'_> {
    /// Takes the bracket that closes the one at `open`.
    fn close(&mut self, bracket: Bracket, open: Span) -> Result<()> {
        if self.eat(&Token::Close(bracket)) {
            return Ok(());
        }
        let name = match bracket {
            Bracket::Round => "parenthesis",
            Bracket::Curly => "brace",
            Bracket::Square | Bracket::Angle => "bracket",
        };
        Err(match self.peek() {
            next if *next == Token::End || self.has_open_bracket && self.starts_line() => {
                Error::syntax(format!("this {name} is never closed")).at(open)
            }
            Token::Close(_) | Token::Compare(_) | Token::Assign => {
                self.expected(&format!("a closing {name}"))
            }
            _ => self.leftover(),
        })
    }

    /// What `inside` reads between the opening bracket that comes next and its partner.
    pub(super) fn enclosed<T>(
        &mut self,
        bracket: Bracket,
        within: Within,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let open = self.span();
        self.at += 1;
        if *self.peek() == Token::End {
            self.close(bracket, open.clone())?;
        }
        let outer = (self.within, self.is_binding);
        (self.within, self.is_binding) = (within, false);
        let content = inside(self)?;
        (self.within, self.is_binding) = outer;
        self.close(bracket, open)?;
        Ok(content)
    }

    pub(super) fn separated(&mut self, item: impl Fn(&mut Self) -> Result<Expr>) -> Result<Vec<Expr>> {
        let mut items = vec![item(self)?];
        while self.eat(&Token::Comma) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// `<5,7>` or `⟨5,7⟩`.
    pub(super) fn generators(&mut self) -> Result<Expr> {
        let start = self.span().start;
        let items = if self.eat(&Token::Compare(Comparison::Less)) {
            let items = self.separated(Self::sum)?;
            if !self.eat(&Token::Compare(Comparison::Greater)) {
                return Err(self.expected("a closing >"));
            }
            items
        } else {
            self.items(Bracket::Angle)?
        };
        let mut list = self.node(start, ExprKind::List(items));
        list.is_generators = true;
        Ok(list)
    }

    pub(super) fn parenthesised(&mut self) -> Result<Expr> {
        let start = self.span().start;
        let mut inner = self.enclosed(Bracket::Round, Within::Group, |parser| {
            let inner = parser.expression()?;
            parser.comprehension(inner)
        })?;
        inner.span = self.since(start);
        Ok(inner)
    }

    pub(super) fn braces(&mut self) -> Result<Expr> {
        let start = self.span().start;
        let mut slashes = self.enclosed(Bracket::Curly, Within::Braces, Self::slashes)?;
        if slashes.bars.is_empty() {
            return Ok(self.node(start, ExprKind::Impartial(slashes.lists.remove(0))));
        }
        self.split(&mut slashes.lists, &slashes.bars, self.since(start))
    }

    /// Braces that may be only a LaTeX group around one value.
    pub(super) fn group(&mut self) -> Result<Expr> {
        let mut braces = self.braces()?;
        if let ExprKind::Impartial(options) = &mut braces.kind
            && options.len() == 1
        {
            return Ok(Expr::new(options[0].take_kind(), braces.span.clone()));
        }
        Ok(braces)
    }

    /// One argument of `\game` or `\impgame`.
    pub(super) fn argument_options(&mut self) -> Result<Vec<Expr>> {
        match self.peek() {
            Token::Open(Bracket::Curly) => self.enclosed(Bracket::Curly, Within::Braces, Self::options),
            // The lexer drops the braces of `{\ast}`.
            Token::Star | Token::Arrows(_) => Ok(vec![self.literal(true)?]),
            _ => Err(self.expected("options in braces")),
        }
    }

    /// What follows `±`.
    pub(super) fn switch(&mut self, start: usize) -> Result<Expr> {
        let options = match self.peek() {
            Token::Open(Bracket::Round) => self.items(Bracket::Round)?,
            Token::Open(Bracket::Curly) => {
                let mut braces = self.braces()?;
                if let ExprKind::Impartial(options) = &mut braces.kind {
                    std::mem::take(options)
                } else {
                    vec![braces]
                }
            }
            _ => vec![self.unary(true)?],
        };
        Ok(self.node(start, ExprKind::Switch(options)))
    }

    /// A sum, or a game without its outer braces.
    pub(super) fn bare_game(&mut self) -> Result<Expr> {
        let (start, first) = (self.span().start, self.at);
        if let Some(relation) = self.lone_relation() {
            self.at += 1;
            return Ok(self.node(start, ExprKind::Name(relation.to_string())));
        } else if self.within == Within::Braces {
            return self.range();
        }
        let mut slashes = self.slashes()?;
        match (&mut slashes.lists[..], &slashes.bars[..]) {
            ([list], []) if list.len() == 1 => Ok(list.remove(0)),
            ([list], []) if list.is_empty() => {
                self.at = first;
                Err(self.expected("a value"))
            }
            ([_], []) => Err(Error::syntax("these values are separated by commas, but nothing holds them")
                .with_help("write [a,b] for a list, or {a,b} for an impartial game")
                .at(self.since(start))),
            ([left, right], [(2, _)]) if left.len() == 1 && right.len() == 1 => {
                let (left, right) = (Box::new(left.remove(0)), Box::new(right.remove(0)));
                Ok(self.node(start, ExprKind::Compare(Comparison::Confused, left, right)))
            }
            ([_, _], [(2, bars)]) => {
                Err(Error::syntax("outside braces, || needs one value on each side").at(bars.clone()))
            }
            (lists, bars) => self.split(lists, bars, self.since(start)),
        }
    }

    /// A relation with nothing to compare is the answer of `compare`, and reads back as a constant.
    fn lone_relation(&self) -> Option<Relation> {
        let relation = match self.peek() {
            Token::Compare(Comparison::Less) => Relation::Less,
            Token::Compare(Comparison::Greater) => Relation::Greater,
            Token::Assign => Relation::Equal,
            Token::Bars(2) => Relation::Confused,
            _ => return None,
        };
        (self.ends_value(1) && (self.peek_at(1).word().is_none() || self.peek_at(1).is_keyword()))
            .then_some(relation)
    }

    fn slashes(&mut self) -> Result<Slashes> {
        let mut slashes = Slashes { lists: vec![self.options()?], bars: Vec::new() };
        while let Token::Bars(count) = *self.peek() {
            slashes.bars.push((count, self.span()));
            self.at += 1;
            slashes.lists.push(self.options()?);
        }
        Ok(slashes)
    }

    /// One player's options, which may be none.
    fn options(&mut self) -> Result<Vec<Expr>> {
        match (self.peek(), self.within) {
            (Token::Nothing | Token::Dot | Token::Times, _) => self.at += 1,
            (Token::Bars(_) | Token::Close(_) | Token::Semicolon | Token::Newline | Token::End, _) => {}
            (_, Within::Items) => return Ok(vec![self.range()?]),
            (_, Within::Group) => return self.separated(Self::range),
            (_, Within::Braces) => return self.options_in_braces(),
        }
        Ok(Vec::new())
    }

    /// These may have comprehensions among them, and dots, which need no comma before them.
    fn options_in_braces(&mut self) -> Result<Vec<Expr>> {
        let mut options = Vec::new();
        while options.is_empty() || *self.peek() == Token::Dots || self.eat(&Token::Comma) {
            let start = self.span().start;
            options.push(if self.eat(&Token::Dots) {
                self.node(start, ExprKind::Dots)
            } else {
                self.element(Self::range)?
            });
        }
        Ok(options)
    }

    /// The game whose two sides are parted by the longest of `bars`, of which there is at least one.
    fn split(&mut self, lists: &mut [Vec<Expr>], bars: &[(usize, Span)], span: Span) -> Result<Expr> {
        let longest = (0..bars.len()).max_by_key(|&i| bars[i].0).unwrap_or_default();
        if bars.iter().filter(|bar| bar.0 == bars[longest].0).count() > 1 {
            return Err(Error::syntax(
                "two runs of bars tie for the longest, so the game could split at either",
            )
            .with_help("lengthen one, as in {1||2|3}, or add braces")
            .at(bars[longest].1.clone()));
        }
        let mut side = |lists: &mut [Vec<Expr>], bars: &[(usize, Span)], span| match bars {
            [] => Ok(std::mem::take(&mut lists[0])),
            _ => self.nested(|parser| Ok(vec![parser.split(lists, bars, span)?])),
        };
        let (before, after) = lists.split_at_mut(longest + 1);
        let left = side(before, &bars[..longest], span.start..bars[longest].1.start)?;
        let right = side(after, &bars[longest + 1..], bars[longest].1.end..span.end)?;
        Ok(Expr::new(ExprKind::Braces { left, right }, span))
    }
}

//! The spellings in which answers are written. The parser reads all of them back.

use std::fmt::Display;

use dicotic_base::{Player, Relation, latex};

/// A way to write values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// As the books write them, in ASCII: `^[2]*`, `{3||2|1}`.
    #[default]
    Ascii,
    /// As the books write them, with their symbols: `↑∗`, `±1`.
    Unicode,
    /// For LaTeX's math mode, with no packages.
    Latex,
    /// Nested braces in ASCII, with only numbers, ups and stars as leaves.
    Braces,
}

impl Style {
    /// The spelling that suits this style.
    pub fn pick<T>(self, ascii: T, unicode: T, latex: T) -> T {
        match self {
            Style::Ascii | Style::Braces => ascii,
            Style::Unicode => unicode,
            Style::Latex => latex,
        }
    }

    /// The minus sign.
    pub fn minus(self) -> &'static str {
        self.pick("-", "−", "-")
    }

    /// The fraction with this sign, numerator and denominator, or an integer if there is no denominator.
    pub fn fraction(
        self,
        negative: bool,
        numerator: impl Display,
        denominator: Option<impl Display>,
    ) -> String {
        let sign = if negative { self.minus() } else { "" };
        match denominator {
            None => format!("{sign}{numerator}"),
            Some(denominator) if self == Style::Latex => {
                format!(r"{sign}\frac{{{numerator}}}{{{denominator}}}")
            }
            Some(denominator) => format!("{sign}{numerator}/{denominator}"),
        }
    }

    /// The sign of a nimber.
    pub fn star(self) -> &'static str {
        self.pick("*", "∗", r"{\ast}")
    }

    /// Up for Left, down for Right.
    pub fn arrow(self, player: Player) -> &'static str {
        player.orient(self.pick("^", "↑", r"{\uparrow}"), self.pick("v", "↓", r"{\downarrow}")).0
    }

    /// Double-up for Left, double-down for Right.
    pub fn double_arrow(self, player: Player) -> &'static str {
        player.orient(self.pick("^^", "⇑", r"{\Uparrow}"), self.pick("vv", "⇓", r"{\Downarrow}")).0
    }

    /// Up-nth for Left, down-nth for Right.
    pub fn arrow_power(self, player: Player, n: impl Display) -> String {
        let (arrow, n) = (self.arrow(player), n.to_string());
        match self {
            Style::Ascii | Style::Braces => format!("{arrow}<{n}>"),
            Style::Unicode => {
                let digits = player.orient(crate::spelling::SUPERSCRIPTS, crate::spelling::SUBSCRIPTS).0;
                arrow
                    .chars()
                    .chain(n.chars().filter_map(|c| Some(digits[c.to_digit(10)? as usize])))
                    .collect()
            }
            Style::Latex => format!("{arrow}{}{{{n}}}", player.orient('^', '_').0),
        }
    }

    /// The sum of the first n powers of up for Left, of down for Right.
    pub fn arrow_sum(self, player: Player, n: impl Display) -> String {
        match self {
            Style::Latex => format!("{}{}{{[{n}]}}", self.arrow(player), player.orient('^', '_').0),
            _ => format!("{}[{n}]", self.arrow(player)),
        }
    }

    /// The sign of a relation.
    pub fn relation(self, relation: Relation) -> &'static str {
        match relation {
            Relation::Less => "<",
            Relation::Equal => "=",
            Relation::Greater => ">",
            Relation::Confused => self.pick("||", "‖", r"\parallel"),
        }
    }

    /// `text` as a string literal. In LaTeX it is typeset as text, whatever characters it holds.
    pub fn string(self, text: &str) -> String {
        let quoted = text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
        let quoted = format!("\"{quoted}\"");
        if self == Style::Latex { latex::typewriter(&quoted) } else { quoted }
    }

    /// A formula, fit to stand in a sentence.
    pub fn inline(self, formula: &str) -> String {
        if self == Style::Latex { format!("${formula}$") } else { formula.to_owned() }
    }

    /// A word of the language, such as `true`.
    pub fn word(self, word: &str) -> String {
        if self == Style::Latex { format!(r"\mathrm{{{word}}}") } else { word.to_owned() }
    }

    /// A user's text, fit to stand in a sentence.
    pub fn verbatim(self, text: &str) -> String {
        if self == Style::Latex { latex::text(text) } else { text.to_owned() }
    }
}

//! Formulas that can be written in any style, and as expressions of the language.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use dicotic_base::{Budget, Relation, Result, latex};
use num_bigint::{BigInt, BigUint};

use crate::Style;

type Writer = dyn Fn(Style, &Budget) -> Result<String> + Send + Sync;

/// A value, or a pattern of signs around other formulas.
///
/// ```
/// # use dicotic_base::Budget;
/// # use dicotic_notation::{Style, working::Formula};
/// let x = Formula::new("@ + @", &[&1, &-2]).named("x");
/// let claim = Formula::new("# <= 0", &[&x]);
/// assert_eq!(claim.to_text(Style::Unicode, &Budget::new())?, "x ≤ 0");
/// assert_eq!(claim.to_expression(&Budget::new())?, "(1 + (-2)) <= 0");
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone)]
pub struct Formula(Arc<Node>);

enum Node {
    Value(AssertUnwindSafe<Box<Writer>>),
    Typed(String),
    Words(String),
    Pattern(String, Vec<Formula>),
    Name(&'static str, Formula),
}

/// What can stand in a formula or in a sentence.
pub trait ToFormula {
    /// The formula that is this value.
    fn to_formula(&self) -> Formula;
}

#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Shown(Style),
    Expression,
}

/// Each sign of a pattern as it is shown in ASCII, Unicode and LaTeX. One that begins another comes after it.
const SIGNS: [(&str, [&str; 3]); 15] = [
    ("<=", ["<=", "≤", r"\le"]),
    (">=", [">=", "≥", r"\ge"]),
    ("<>", ["||", "‖", r"\parallel"]),
    ("<|", ["<|", "⧏", r"\mathrel{\triangleleft}"]),
    ("|>", ["|>", "⧐", r"\mathrel{\triangleright}"]),
    ("<<", ["<<", "≪", r"\ll"]),
    (">>", [">>", "≫", r"\gg"]),
    ("==", ["=", "=", "="]),
    ("-", ["-", "−", "-"]),
    ("·", ["·", "·", r"\cdot "]),
    ("⊕", ["⊕", "⊕", r"\oplus"]),
    ("⊗", ["⊗", "⊗", r"\otimes"]),
    ("{", ["{", "{", r"\{"]),
    ("}", ["}", "}", r"\}"]),
    ("|", ["|", "|", r"\mid"]),
];

impl Formula {
    /// A `pattern` in the notation of the language, in which each `#` or `@` stands for the next of `parts`.
    /// `@` is for an operand: it gets parentheses if it has an operator of its own.
    ///
    /// # Panics
    /// If the parts are not as many as their places.
    pub fn new(pattern: &str, parts: &[&dyn ToFormula]) -> Formula {
        Formula::of_pattern(pattern.to_owned(), parts.iter().map(|part| part.to_formula()).collect())
    }

    fn of_pattern(pattern: String, parts: Vec<Formula>) -> Formula {
        assert_eq!(pattern.matches(['#', '@']).count(), parts.len(), "the places of {pattern}");
        Formula(Arc::new(Node::Pattern(pattern, parts)))
    }

    /// A value, which is written only when a style is asked for.
    pub fn value(write: impl Fn(Style, &Budget) -> Result<String> + Send + Sync + 'static) -> Formula {
        Formula(Arc::new(Node::Value(AssertUnwindSafe(Box::new(write)))))
    }

    /// An expression as a user typed it. It is the same in every style, and stays text in LaTeX.
    pub fn typed(text: impl Into<String>) -> Formula {
        Formula(Arc::new(Node::Typed(text.into())))
    }

    /// Words for a sentence, such as a user's name for a vertex. As an expression they are a string.
    pub fn words(text: impl Into<String>) -> Formula {
        Formula(Arc::new(Node::Words(text.into())))
    }

    /// The formula under a letter. As an expression it is still written out.
    #[must_use]
    pub fn named(&self, letter: &'static str) -> Formula {
        Formula(Arc::new(Node::Name(letter, self.clone())))
    }

    /// The parts with commas between them.
    pub fn list(parts: impl IntoIterator<Item: ToFormula>) -> Formula {
        let parts: Vec<Formula> = parts.into_iter().map(|part| part.to_formula()).collect();
        Formula::of_pattern(vec!["#"; parts.len()].join(", "), parts)
    }

    /// The operands with `operator` between them, or 0 if there are none.
    pub fn joined(operator: &str, operands: impl IntoIterator<Item: ToFormula>) -> Formula {
        let parts: Vec<Formula> = operands.into_iter().map(|part| part.to_formula()).collect();
        match &parts[..] {
            [] => 0.to_formula(),
            [only] => only.clone(),
            _ => Formula::of_pattern(vec!["@"; parts.len()].join(&format!(" {operator} ")), parts),
        }
    }

    /// The sum of the terms, each of which is subtracted if it comes with `true`.
    pub fn sum(terms: impl IntoIterator<Item = (bool, Formula)>) -> Formula {
        let mut pattern = String::new();
        let mut parts = Vec::new();
        for (is_subtracted, term) in terms {
            pattern += match (is_subtracted, parts.is_empty()) {
                (false, true) => "@",
                (true, true) => "-@",
                (false, false) => " + @",
                (true, false) => " - @",
            };
            parts.push(term);
        }
        if parts.is_empty() || pattern == "@" {
            return Formula::joined("+", parts);
        }
        Formula::of_pattern(pattern, parts)
    }

    /// {left | right}.
    pub fn braces<T: ToFormula>([left, right]: &[Vec<T>; 2]) -> Formula {
        let side = |options: &[T]| vec!["#"; options.len()].join(", ");
        let pattern = format!("{{{}}}", [side(left), side(right)].join(" | ").trim());
        Formula::of_pattern(pattern, left.iter().chain(right).map(T::to_formula).collect())
    }

    /// That `a` stands to `b` in this relation.
    pub fn related(a: &dyn ToFormula, relation: Relation, b: &dyn ToFormula) -> Formula {
        let pattern = match relation {
            Relation::Less => "# < #",
            Relation::Equal => "# == #",
            Relation::Greater => "# > #",
            Relation::Confused => "# <> #",
        };
        Formula::new(pattern, &[a, b])
    }

    /// That `a` equals `b`.
    pub fn equal(a: &dyn ToFormula, b: &dyn ToFormula) -> Formula {
        Formula::related(a, Relation::Equal, b)
    }

    /// The formula as `style` shows it. In LaTeX that is for math mode.
    pub fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        self.spell(Spelling::Shown(style), budget)
    }

    /// The formula as an expression that needs none of its letters.
    pub fn to_expression(&self, budget: &Budget) -> Result<String> {
        self.spell(Spelling::Expression, budget)
    }

    /// The formula as it stands in a sentence.
    pub(super) fn to_prose(&self, style: Style, budget: &Budget) -> Result<String> {
        match &*self.0 {
            Node::Words(words) => Ok(style.verbatim(words)),
            _ => Ok(style.inline(&self.to_text(style, budget)?)),
        }
    }

    fn spell(&self, spelling: Spelling, budget: &Budget) -> Result<String> {
        let style = if let Spelling::Shown(style) = spelling { style } else { Style::Ascii };
        let text = match &*self.0 {
            Node::Value(write) => {
                // A long value names its parts, and its `let` would take in all that follows.
                let text = write(style, budget)?;
                if text.contains(" = ") { format!("({text})") } else { text }
            }
            Node::Typed(text) if style == Style::Latex => latex::typewriter(text),
            Node::Typed(text) => text.clone(),
            Node::Words(words) => style.string(words),
            Node::Name(_, meaning) if spelling == Spelling::Expression => {
                meaning.as_operand(spelling, false, budget)?
            }
            Node::Name(letter, _) => (*letter).to_owned(),
            Node::Pattern(pattern, parts) => fill(pattern, parts, spelling, budget)?,
        };
        budget.spend(text.len() as u64)?;
        super::admit(text.len())?;
        Ok(text)
    }

    /// With parentheses if it has an operator. The sign before the first term of a sum is none.
    fn as_operand(&self, spelling: Spelling, opens_sum: bool, budget: &Budget) -> Result<String> {
        let text = self.spell(spelling, budget)?;
        let ascii = match spelling {
            Spelling::Shown(Style::Unicode | Style::Latex) => &self.to_text(Style::Ascii, budget)?,
            _ => &text,
        };
        let unsigned = if opens_sum { ascii.trim_start_matches(['+', '-']) } else { ascii };
        Ok(if has_operator(unsigned) { format!("({text})") } else { text })
    }
}

fn fill(pattern: &str, parts: &[Formula], spelling: Spelling, budget: &Budget) -> Result<String> {
    let mut parts = parts.iter();
    let mut rest = pattern;
    let mut text = String::new();
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        match (first, spelling) {
            ('#', _) => text += &parts.next().expect("each place has a part").spell(spelling, budget)?,
            ('@', _) => {
                let opens_sum = text.is_empty() && (rest.starts_with("@ +") || rest.starts_with("@ -"));
                text +=
                    &parts.next().expect("each place has a part").as_operand(spelling, opens_sum, budget)?;
            }
            (_, Spelling::Shown(style)) if let Some((sign, [ascii, unicode, latex])) = sign_at(rest) => {
                length = sign.len();
                text += style.pick(ascii, unicode, latex);
            }
            ('a'..='z', Spelling::Shown(style)) => {
                length = rest.find(|c: char| !c.is_ascii_lowercase() && c != '_').unwrap_or(rest.len());
                let word = &rest[..length];
                text += &if length == 1 { word.to_owned() } else { style.word(&style.verbatim(word)) };
            }
            _ => text.push(first),
        }
        super::admit(text.len())?;
        rest = &rest[length..];
    }
    Ok(text)
}

fn sign_at(text: &str) -> Option<(&'static str, [&'static str; 3])> {
    SIGNS.into_iter().find(|(sign, _)| text.starts_with(sign))
}

/// Whether ASCII text has an operator outside all its brackets and strings.
fn has_operator(text: &str) -> bool {
    let mut depth = 0;
    for c in text.split('"').step_by(2).flat_map(str::chars) {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ' ' | '+' | '-' | ':' | '.' | '·' | '&' if depth == 0 => return true,
            _ => {}
        }
    }
    false
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(Style::Ascii, &Budget::new()).unwrap_or_else(|error| error.to_string()))
    }
}

impl ToFormula for Formula {
    fn to_formula(&self) -> Formula {
        self.clone()
    }
}

impl<T: ToFormula + ?Sized> ToFormula for &T {
    fn to_formula(&self) -> Formula {
        (**self).to_formula()
    }
}

impl ToFormula for BigInt {
    fn to_formula(&self) -> Formula {
        let n = self.clone();
        Formula::value(move |style, budget| {
            dicotic_base::integer::charge(n.bits(), budget)?;
            Ok(style.fraction(n < BigInt::ZERO, n.magnitude(), None::<u8>))
        })
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl ToFormula for $type {
            fn to_formula(&self) -> Formula {
                BigInt::from(self.clone()).to_formula()
            }
        }
    )*};
}

integers!(BigUint, i32, i64, u32, u64, usize);

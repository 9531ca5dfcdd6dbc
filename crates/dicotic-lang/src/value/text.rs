//! Values as text.

use std::time::Duration;

use dicotic_base::{Budget, Error, Result, deep, integer};
use dicotic_notation::{MAX_TEXT, Style};
use dicotic_partizan::Term;

use super::Value;

/// A message quotes so many characters of a value, and spends so long on finding them.
const BRIEF: usize = 40;
const BRIEF_TIME: Duration = Duration::from_millis(100);

/// The start of a text, if it is too long for a message.
pub(crate) fn shortened(text: &str) -> String {
    text.char_indices().nth(BRIEF).map_or_else(|| text.to_owned(), |(cut, _)| format!("{}...", &text[..cut]))
}

impl Value {
    /// The value as a message names it. A position is named by its board.
    pub(crate) fn to_brief_text(&self) -> String {
        let position = if let Value::Game(term) = self { term.as_position() } else { None };
        let text = position.and_then(|position| position.notation());
        let written = || self.to_text(Style::Ascii, &Budget::new().with_timeout(BRIEF_TIME)).ok();
        shortened(&text.or_else(written).unwrap_or_else(|| "...".to_owned()))
    }

    /// The same as `to_text`, except that a string stands for itself.
    pub(crate) fn to_plain_text(&self, style: Style, budget: &Budget) -> Result<String> {
        if let Value::Text(text) = self {
            Ok(style.verbatim(text))
        } else {
            self.settled(budget)?.to_text(style, budget)
        }
    }

    pub(crate) fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        let mut out = String::new();
        self.write(style, budget, &mut out).map(|()| out)
    }

    fn write(&self, style: Style, budget: &Budget, out: &mut String) -> Result<()> {
        budget.check()?;
        let text = match self {
            Value::Integer(n) => style.fraction(n.value < 0, n.value.unsigned_abs(), None::<u64>),
            Value::Number(x) => {
                integer::charge(x.numerator().bits() + x.denominator().bits(), budget)?;
                x.to_text(style)
            }
            Value::Surreal(x) => x.try_to_text(style, budget)?,
            Value::Game(term) => term.to_text(style, budget)?,
            Value::Canonical(game) => Term::from(*game).to_text(style, budget)?,
            Value::Loopy(loopy) => loopy.game.to_text(style, budget)?,
            Value::Function(function) => function.to_text(style, budget)?,
            Value::List(_) | Value::Semigroup(_) | Value::Thermograph(_) | Value::Record(_) => {
                let (open, close) = match self {
                    _ if self.as_parts().is_some() => (&*(style.word("parts") + "("), ")"),
                    Value::Semigroup(semigroup) if semigroup.is_angled => {
                        style.pick(("<", ">"), ("⟨", "⟩"), (r"\langle ", r"\rangle"))
                    }
                    _ => ("[", "]"),
                };
                *out += open;
                for (i, item) in self.list()?.iter().enumerate() {
                    *out += if i == 0 { "" } else { "," };
                    deep(|| item.write(style, budget, out))?;
                }
                close.to_owned()
            }
            Value::Text(text) => {
                // It is copied as it is escaped, and once more into the answer.
                budget.reserve(2 * text.len() as u64)?;
                style.string(text)
            }
            Value::Figure(drawing) => style.string(drawing.title()),
            Value::Truth(truth) => style.word(&truth.to_string()),
            Value::Outcome(outcome) => style.word(&outcome.to_string()),
            Value::Relation(relation) => style.relation(*relation).to_owned(),
            Value::None => style.word(self.kind()),
        };
        if matches!(self, Value::Number(_) | Value::Surreal(_)) {
            dicotic_notation::check_numbers(&text)?;
        }
        *out += &text;
        if out.len() > MAX_TEXT {
            return Err(Error::limit(format!("this answer takes more than {} MiB to write", MAX_TEXT >> 20)));
        }
        Ok(())
    }
}

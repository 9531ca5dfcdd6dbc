//! Reading and writing surreal numbers.

use std::fmt;
use std::ops::Bound;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Interrupted, Result, deep};
use dicotic_notation::{Expr, ExprKind, Operator, Style, parse};

use super::Surreal;
use crate::Rational;
use crate::normal_form::NormalForm;

impl Surreal {
    /// The number as `style` writes it. The text reads back.
    pub fn to_text(&self, style: Style) -> String {
        Budget::unlimited(|budget| self.try_to_text(style, budget))
    }

    /// The same, within a budget. Each vast coefficient takes a part of a second.
    pub fn try_to_text(&self, style: Style, budget: &Budget) -> Result<String, Interrupted> {
        let top = self.numerator.try_to_text(style, budget)?;
        let bottom = self.denominator.try_to_text(style, budget)?;
        Ok(match style {
            _ if self.has_finite_form() => top,
            Style::Latex => format!(r"\frac{{{top}}}{{{bottom}}}"),
            _ if self.numerator.terms().len() > 1 => format!("({top})/({bottom})"),
            _ => format!("{top}/({bottom})"),
        })
    }

    /// The number's text, if that is short enough for a message.
    pub fn to_brief_text(&self) -> Option<String> {
        let is_brief = self.numerator.is_brief() && self.denominator.is_brief();
        is_brief.then(|| self.to_string()).filter(|text| text.len() <= 60)
    }

    pub(crate) fn name(&self) -> String {
        self.to_brief_text().unwrap_or_else(|| "this number".to_owned())
    }

    pub(crate) fn finite_form(&self, wanted: &str) -> Result<&NormalForm> {
        self.normal_form().ok_or_else(|| {
            Error::domain(format!(
                "{} has an endless normal form, and no method is known for {wanted} of such a quotient",
                self.name()
            ))
        })
    }

    /// The value of an expression in numerals, `omega`, arithmetic, `sqrt` and braces.
    pub fn evaluate(expr: &Expr, budget: &Budget) -> Result<Surreal> {
        let value = |expr: &Expr| Surreal::evaluate(expr, budget);
        let extreme = |options: &[Expr], wanted| {
            options.iter().try_fold(None::<Surreal>, |best, option| match (best, value(option)?) {
                (Some(best), x) if best.try_cmp(&x, budget)? == wanted => Ok::<_, Error>(Some(best)),
                (_, x) => Ok(Some(x)),
            })
        };
        let meaning = || match &expr.kind {
            ExprKind::Integer(n) => Ok(Rational::from(n.clone()).into()),
            ExprKind::Name(name) if name == "omega" => Ok(Surreal::omega()),
            ExprKind::Negative(x) => Ok(-value(x)?),
            ExprKind::Call { name, arguments, .. } if name == "canonical" && arguments.len() == 1 => {
                value(&arguments[0])
            }
            ExprKind::Call { name, arguments, .. }
                if name.eq_ignore_ascii_case("sqrt") && arguments.len() == 1 =>
            {
                value(&arguments[0])?.sqrt(budget)
            }
            ExprKind::Binary(operator, x, y) => value(x)?.operate(*operator, &value(y)?, budget),
            ExprKind::Braces { left, right } => {
                let (low, high) =
                    (extreme(left, std::cmp::Ordering::Greater)?, extreme(right, std::cmp::Ordering::Less)?);
                let [low, high] =
                    [&low, &high].map(|bound| bound.as_ref().map_or(Bound::Unbounded, Bound::Excluded));
                Surreal::simplest_in(low, high, budget)?
                    .ok_or_else(|| Error::domain("this is no number: a left option is not below a right one"))
            }
            _ => Err(Error::domain("expected a number")),
        };
        budget.check()?;
        deep(meaning).map_err(|error| error.at(expr.span.clone()))
    }

    /// Applies one of the notation's arithmetic operators.
    pub fn operate(&self, operator: Operator, other: &Surreal, budget: &Budget) -> Result<Surreal> {
        match operator {
            Operator::Add => self.try_add(other, budget),
            Operator::Subtract => self.try_add(&-other, budget),
            Operator::Multiply => self.try_mul(other, budget),
            Operator::Divide => self.try_div(other, budget),
            Operator::Power => self.try_pow(other, budget),
            _ => Err(Error::domain("this operator is for short games only")),
        }
    }
}

impl fmt::Display for Surreal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(Style::Ascii))
    }
}

impl fmt::Debug for Surreal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Surreal {
    type Err = Error;
    fn from_str(text: &str) -> Result<Surreal> {
        Surreal::evaluate(&parse(text)?.expr, &Budget::new())
    }
}

//! Normal forms as the books write them: `omega^2*3-omega/2+1/omega`.

use dicotic_base::{Budget, Interrupted, integer};
use dicotic_notation::Style;
use num_traits::{One, Signed};

use super::NormalForm;
use crate::Rational;

/// ω^e, for a positive e.
fn power(exponent: &NormalForm, style: Style, budget: &Budget) -> Result<String, Interrupted> {
    let omega = style.pick("omega", "ω", r"\omega");
    let rational = exponent.to_rational();
    Ok(match &rational {
        _ if exponent.is_one() => omega.to_owned(),
        Some(r) if r.numerator().is_one() && *r.denominator() == 2.into() => {
            style.pick("sqrt(omega)", "√ω", r"\sqrt{\omega}").to_owned()
        }
        _ if style == Style::Latex => format!("{omega}^{{{}}}", exponent.try_to_text(style, budget)?),
        _ if rational.as_ref().is_some_and(|r| r.to_integer().is_some())
            || *exponent == NormalForm::omega() =>
        {
            format!("{omega}^{}", exponent.try_to_text(style, budget)?)
        }
        _ => format!("{omega}^({})", exponent.try_to_text(style, budget)?),
    })
}

/// The size of a term.
fn term(exponent: &NormalForm, r: &Rational, style: Style, budget: &Budget) -> Result<String, Interrupted> {
    let (p, q) = (r.numerator().abs(), r.denominator());
    integer::charge(p.bits() + q.bits(), budget)?;
    let times = |power: String, n: &num_bigint::BigInt| {
        if n.is_one() { power } else { format!("{power}{}{n}", style.pick("*", "·", r"\cdot ")) }
    };
    let (top, bottom) = match exponent.sign() {
        std::cmp::Ordering::Equal => return Ok(style.fraction(false, p, (!q.is_one()).then_some(q))),
        std::cmp::Ordering::Greater => (times(power(exponent, style, budget)?, &p), q.to_string()),
        std::cmp::Ordering::Less => (p.to_string(), times(power(&exponent.negative(), style, budget)?, q)),
    };
    Ok(match style {
        _ if bottom == "1" => top,
        Style::Latex => format!(r"\frac{{{top}}}{{{bottom}}}"),
        _ if exponent.sign().is_lt() && !q.is_one() => format!("{top}/({bottom})"),
        _ => format!("{top}/{bottom}"),
    })
}

impl NormalForm {
    pub(crate) fn to_text(&self, style: Style) -> String {
        Budget::unlimited(|budget| self.try_to_text(style, budget))
    }

    /// Whether the form is small enough for its text to be worth trying in a message.
    pub(crate) fn is_brief(&self) -> bool {
        self.size < 64
    }

    pub(crate) fn try_to_text(&self, style: Style, budget: &Budget) -> Result<String, Interrupted> {
        let mut text = String::new();
        for (exponent, r) in self.terms() {
            text += if r.sign().is_lt() {
                style.minus()
            } else if text.is_empty() {
                ""
            } else {
                "+"
            };
            text += &term(exponent, r, style, budget)?;
        }
        Ok(if text.is_empty() { "0".to_owned() } else { text })
    }
}

//! Quadratic irrationals a + b√d, to and from continued fractions.

use std::collections::HashMap;

use dicotic_base::{Budget, Error, Result, deep};
use dicotic_notation::{Expr, ExprKind, Operator, Style, parse_within};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::continued_fraction::{ContinuedFraction, convergents};
use crate::Rational;

const MAX_TERMS: usize = 100_000;

/// (a + b√d) / c, for the one d of an expression.
type Surd = [BigInt; 3];

fn evaluate(expr: &Expr, d: &mut BigInt, budget: &Budget) -> Result<Surd> {
    let refusal = || {
        Error::domain("expected a fraction, or a quadratic irrational such as (1+sqrt(5))/2")
            .at(expr.span.clone())
    };
    let rational = |expr: &Expr| Rational::evaluate(expr, budget);
    Ok(match &expr.kind {
        ExprKind::Call { name, arguments, .. }
            if name.eq_ignore_ascii_case("sqrt") && arguments.len() == 1 =>
        {
            let r = rational(&arguments[0])?.filter(|r| r.sign().is_ge()).ok_or_else(refusal)?;
            let square = r.numerator() * r.denominator();
            let exact = |n: BigInt| Some(n.sqrt()).filter(|root| root * root == n);
            if let Some(root) = exact(square.clone()) {
                return Ok([root, BigInt::ZERO, r.denominator().clone()]);
            } else if d.is_zero() {
                *d = square.clone();
            }
            [BigInt::ZERO, exact(square * &*d).ok_or_else(refusal)?, r.denominator() * &*d]
        }
        ExprKind::Negative(x) => deep(|| evaluate(x, d, budget)).map(|[a, b, c]| [-a, -b, c])?,
        ExprKind::Binary(operator, x, y) if *operator != Operator::Power => {
            let ([a, b, c], [e, f, g]) =
                deep(|| Ok::<_, Error>((evaluate(x, d, budget)?, evaluate(y, d, budget)?)))?;
            budget.poll()?;
            match operator {
                Operator::Add => [a * &g + e * &c, b * &g + f * &c, c * g],
                Operator::Subtract => [a * &g - e * &c, b * &g - f * &c, c * g],
                Operator::Multiply => [&a * &e + &b * &f * &*d, a * f + b * e, c * g],
                Operator::Divide if e.is_zero() && f.is_zero() => {
                    return Err(Error::domain("division by zero").at(expr.span.clone()));
                }
                Operator::Divide => {
                    [(&a * &e - &b * &f * &*d) * &g, (b * &e - a * &f) * g, c * (&e * &e - &f * &f * &*d)]
                }
                _ => return Err(refusal()),
            }
        }
        _ => rational(expr)?
            .map(|r| [r.numerator().clone(), BigInt::ZERO, r.denominator().clone()])
            .ok_or_else(refusal)?,
    })
}

pub(super) fn read(text: &str, budget: &Budget) -> Result<ContinuedFraction> {
    let mut d = BigInt::ZERO;
    let [a, b, c] = evaluate(&parse_within(text, budget)?.expr, &mut d, budget)?;
    if b.is_zero() {
        return ContinuedFraction::of(&Rational::reduced(a, c, budget)?, budget);
    }
    // Lagrange's form (p + √d) / q, in which q divides d − p².
    let scale = c.abs() * b.signum();
    let (mut p, mut q, d) = (a * &scale, &c * &scale, d * &b * &b * &c * &c);
    let (root, mut terms, mut seen) = (d.sqrt(), Vec::new(), HashMap::new());
    loop {
        budget.check()?;
        if let Some(start) = seen.insert((p.clone(), q.clone()), terms.len()) {
            let repeating = terms.split_off(start);
            return ContinuedFraction::new(terms, repeating);
        } else if terms.len() > MAX_TERMS {
            return Err(Error::limit(format!(
                "this continued fraction does not repeat within {MAX_TERMS} terms"
            )));
        }
        let term = (&p + &root + u8::from(q.is_negative())).div_floor(&q);
        p = &term * &q - p;
        q = (&d - &p * &p) / q;
        terms.push(term);
    }
}

impl ContinuedFraction {
    /// The number in closed form, such as `7/5` or `(1+sqrt(5))/2`.
    pub fn to_closed_form(&self, style: Style, budget: &Budget) -> Result<String> {
        if let Some(r) = self.to_rational(budget)? {
            return Ok(r.to_text(style));
        }
        // The repeating tail y solves y = (py + r) / (qy + s), so it is (u + √d) / v.
        let [[p, q], [r, s]] = convergents(self.repeating(), budget)?;
        let common = (&p - &s).gcd(&q).gcd(&r);
        let (u, v, r) = ((p - s) / &common, q * 2 / &common, r / common);
        let mut d: BigInt = &u * &u + r * &v * 2;
        let [[p, q], [r, s]] = convergents(self.terms(), budget)?;
        let (top, bottom): (BigInt, BigInt) = (&p * &u + r * &v, &q * u + s * v);
        let (a, mut b, c) =
            (&top * &bottom - &p * &q * &d, p * &bottom - top * &q, &bottom * &bottom - &q * &q * &d);
        for factor in 2..1000u32 {
            while (&d % (factor * factor)).is_zero() {
                (d, b) = (d / (factor * factor), b * factor);
            }
        }
        let common = a.gcd(&b).gcd(&c) * c.signum();
        let [a, b, c] = [a, b, c].map(|n| n / &common);
        let root = style.pick(format!("sqrt({d})"), format!("√{d}"), format!(r"\sqrt{{{d}}}"));
        let root = if b.magnitude().is_one() {
            root
        } else {
            format!("{root}{}{}", style.pick("*", "·", r"\cdot "), b.magnitude())
        };
        let sum = match (a.is_zero(), b.is_negative()) {
            (true, is_negative) => format!("{}{root}", if is_negative { "-" } else { "" }),
            (false, is_negative) => format!("{a}{}{root}", if is_negative { '-' } else { '+' }),
        };
        Ok(if c.is_one() {
            sum
        } else if a.is_zero() {
            format!("{sum}/{c}")
        } else {
            format!("({sum})/{c}")
        })
    }
}

//! The operators on small integers and canonical games, which are most of the work of a loop.

use dicotic_base::{Budget, Interrupted};
use dicotic_notation::{Comparison, Operator};
use dicotic_partizan::Game;

use crate::value::{Value, Whole};

/// The result, if both operands and the result are small integers.
#[inline(always)]
pub(crate) fn binary(operator: Operator, a: &Value, b: &Value) -> Option<Whole> {
    let (&Value::Integer(a), &Value::Integer(b)) = (a, b) else { return None };
    let (x, y) = (a.value, b.value);
    let value = match operator {
        Operator::Add => return a.plus(b),
        Operator::Subtract => return a.plus(b.negative()?),
        Operator::Multiply => return a.times(b),
        Operator::Divide => x.checked_div(y).filter(|quotient| quotient * y == x)?,
        Operator::Power => x.checked_pow(y.try_into().ok()?)?,
        Operator::Modulo => x.checked_rem_euclid(y)?,
        Operator::Remainder => {
            x.checked_rem_euclid(y).map(|rest| if y < 0 && rest > 0 { rest + y } else { rest })?
        }
        _ => return None,
    };
    Some(Whole::new(value))
}

#[inline(always)]
fn game(value: &Value) -> Option<Game> {
    match value {
        Value::Canonical(game) => Some(*game),
        Value::Integer(n) => Some(n.value.into()),
        _ => None,
    }
}

/// Whether it holds, if both operands are small integers or canonical games.
#[inline(always)]
pub(crate) fn comparison(
    comparison: Comparison,
    a: &Value,
    b: &Value,
    budget: &Budget,
) -> Option<Result<bool, Interrupted>> {
    if let (Value::Integer(a), Value::Integer(b)) = (a, b) {
        return by_order(comparison, a.value, b.value, |x, y| Ok(x <= y));
    }
    by_order(comparison, game(a)?, game(b)?, |g, h| g.try_leq(h, budget))
}

#[inline(always)]
fn by_order<T: Copy + Eq>(
    comparison: Comparison,
    a: T,
    b: T,
    leq: impl Fn(T, T) -> Result<bool, Interrupted>,
) -> Option<Result<bool, Interrupted>> {
    let not = |holds: bool| !holds;
    Some(match comparison {
        Comparison::Equal => Ok(a == b),
        Comparison::NotEqual => Ok(a != b),
        Comparison::Less | Comparison::Greater if a == b => Ok(false),
        Comparison::Less | Comparison::AtMost => leq(a, b),
        Comparison::Greater | Comparison::AtLeast => leq(b, a),
        Comparison::LessOrConfused => leq(b, a).map(not),
        Comparison::GreaterOrConfused => leq(a, b).map(not),
        Comparison::Confused => {
            leq(a, b).and_then(|is_below| if is_below { Ok(false) } else { leq(b, a).map(not) })
        }
        _ => return None,
    })
}

//! The operators of the language. Numbers that are not short games take part wherever the answer
//! is still exact.

use dicotic_base::{Budget, Error, Player, Relation, Result, deep};
use dicotic_notation::{Comparison, Operator};
use dicotic_partizan::{Game, Term, Verdict};
use dicotic_surreal::Rational;

use crate::value::Value;

pub(crate) fn negative(value: &Value) -> Result<Value> {
    Ok(match value {
        Value::Number(x) => (-x).into(),
        _ => (-value.term()?).into(),
    })
}

pub(crate) fn binary(operator: Operator, a: &Value, b: &Value, budget: &Budget) -> Result<Value> {
    let non_dyadic = a.non_dyadic().or(b.non_dyadic()).is_some();
    let numbers = || Ok::<_, Error>(a.to_number(budget)?.zip(b.to_number(budget)?));
    Ok(match operator {
        // A sum of dyadics stays a sum of games, because `(1-1):1` is not `0:1`.
        Operator::Add => match non_dyadic.then(numbers).transpose()?.flatten() {
            Some((x, y)) => x.try_add(&y, budget)?.into(),
            None => (a.term()? + b.term()?).into(),
        },
        Operator::Subtract => binary(Operator::Add, a, &negative(b)?, budget)?,
        Operator::Multiply => match (a, b) {
            (Value::Number(x), Value::Number(y)) => x.try_mul(y, budget)?.into(),
            _ => match non_dyadic.then(numbers).transpose()?.flatten() {
                Some((x, y)) => x.try_mul(&y, budget)?.into(),
                None => a.term()?.times(&b.term()?, budget)?.into(),
            },
        },
        Operator::Divide => a.number(budget)?.try_div(&b.number(budget)?, budget)?.into(),
        Operator::Power => a.number(budget)?.try_pow(&b.number(budget)?, budget)?.into(),
        Operator::OrdinalSum => a.term()?.ordinal_sum(b.term()?).into(),
        _ => return Err(Error::domain("this operator is not defined for these values")),
    })
}

/// The number that {left | right} equals, if it equals one.
pub(crate) fn cut(left: &[Value], right: &[Value], budget: &Budget) -> Result<Option<Value>> {
    let fractions = [left, right].map(|side| side.iter().filter_map(Value::non_dyadic).cloned().collect());
    let games = |side: &[Value]| {
        side.iter().filter(|value| value.non_dyadic().is_none()).map(Value::term).collect::<Result<_>>()
    };
    Ok(Term::cut(fractions, [games(left)?, games(right)?], budget)?.map(Value::from))
}

/// How one game or number stands to another.
pub(crate) fn relation(a: &Value, b: &Value, budget: &Budget) -> Result<Relation> {
    // A number that is no short game is no stop either, so the stops decide.
    let against = |game: Term, x: &Rational| {
        let game: Game = game.value(budget)?;
        Ok((Rational::from(&game.stop(Player::Left)) < *x, Rational::from(&game.stop(Player::Right)) > *x))
    };
    match (a, b, a.non_dyadic(), b.non_dyadic()) {
        (Value::Number(x), Value::Number(y), ..) => Ok(x.cmp(y).into()),
        (.., Some(x)) => against(a.term()?, x).map(|(below, above)| Relation::from_order(below, above)),
        (.., Some(x), _) => against(b.term()?, x).map(|(below, above)| Relation::from_order(above, below)),
        _ => a.term()?.compare(&b.term()?, budget),
    }
}

pub(crate) fn comparison(comparison: Comparison, a: &Value, b: &Value, budget: &Budget) -> Result<Value> {
    use Relation::{Confused, Equal, Greater, Less};
    let accepted: &[Relation] = match comparison {
        Comparison::Equal => return Ok(equal(a, b, budget)?.into()),
        Comparison::NotEqual => return Ok((!equal(a, b, budget)?).into()),
        Comparison::Less => &[Less],
        Comparison::AtMost => &[Less, Equal],
        Comparison::Greater => &[Greater],
        Comparison::AtLeast => &[Greater, Equal],
        Comparison::Confused => &[Confused],
        Comparison::LessOrConfused => &[Less, Confused],
        Comparison::GreaterOrConfused => &[Greater, Confused],
        Comparison::FarBelow => return far_below(a, b, budget),
        Comparison::FarAbove => return far_below(b, a, budget),
        _ => return Err(Error::domain("this comparison is not defined for these values")),
    };
    Ok(holds(accepted, a, b, budget)?.into())
}

fn far_below(a: &Value, b: &Value, budget: &Budget) -> Result<Value> {
    Ok(match a.term()?.far_below(&b.term()?, budget)? {
        Verdict::Proved(_) => true.into(),
        Verdict::Refuted(_) => false.into(),
        Verdict::Undecided => Value::Unknown,
    })
}

/// Whether the relation is among `accepted`: for lists, between every two elements in the same place.
fn holds(accepted: &[Relation], a: &Value, b: &Value, budget: &Budget) -> Result<bool> {
    match (a, b) {
        (Value::List(a), Value::List(b)) if a.len() != b.len() => {
            Err(Error::domain(format!("lists of {} and {} elements cannot be ordered", a.len(), b.len())))
        }
        (Value::List(a), Value::List(b)) => all_pairs(a, b, budget, |a, b| holds(accepted, a, b, budget)),
        _ => Ok(accepted.contains(&relation(a, b, budget)?)),
    }
}

fn equal(a: &Value, b: &Value, budget: &Budget) -> Result<bool> {
    Ok(match (a, b) {
        (Value::Number(_) | Value::Game(_), Value::Number(_) | Value::Game(_)) => {
            relation(a, b, budget)? == Relation::Equal
        }
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && all_pairs(a, b, budget, |a, b| equal(a, b, budget))?
        }
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Outcome(a), Value::Outcome(b)) => a == b,
        (Value::Relation(a), Value::Relation(b)) => a == b,
        (Value::Outcome(_) | Value::Relation(_), Value::Text(text)) => {
            **text == a.to_text(Default::default(), budget)?
        }
        (Value::Text(_), Value::Outcome(_) | Value::Relation(_)) => equal(b, a, budget)?,
        _ => matches!((a, b), (Value::None, Value::None) | (Value::Unknown, Value::Unknown)),
    })
}

fn all_pairs(
    a: &[Value],
    b: &[Value],
    budget: &Budget,
    test: impl Fn(&Value, &Value) -> Result<bool>,
) -> Result<bool> {
    for (a, b) in a.iter().zip(b) {
        budget.check()?;
        if !deep(|| test(a, b))? {
            return Ok(false);
        }
    }
    Ok(true)
}

//! The operators of the language. Numbers that are not short games take part wherever the answer
//! is still exact.

pub(crate) mod loopy;
pub(crate) mod quick;
mod semigroups;

use std::ops::Bound;

use dicotic_base::{Budget, Error, Player, Relation, Result, Truth, deep};
use dicotic_notation::{Comparison, MAX_BITS, Operator};
use dicotic_partizan::{Game, Term, Verdict};
use dicotic_surreal::{Rational, Surreal};
use num_traits::Euclid;

use crate::value::Value;

pub(crate) fn negative(value: &Value) -> Result<Value> {
    Ok(match value {
        Value::Integer(n) if let Some(negative) = n.negative() => Value::Integer(negative),
        Value::Number(x) => (-&**x).into(),
        Value::Surreal(x) => (-&**x).into(),
        Value::Loopy(loopy) => loopy.game.negative().into(),
        _ => (-value.term()?).into(),
    })
}

pub(crate) fn binary(operator: Operator, a: &Value, b: &Value, budget: &Budget) -> Result<Value> {
    if let Some(result) = quick::binary(operator, a, b) {
        return Ok(Value::Integer(result));
    } else if let Operator::Remainder | Operator::Modulo = operator {
        let divisor = b.number(budget)?;
        let is_turned = operator == Operator::Modulo && divisor.sign().is_lt();
        return remainder(&a.number(budget)?, &if is_turned { -&divisor } else { divisor }, budget)
            .map(Value::from);
    }
    if let (Operator::Add, Value::Text(a), Value::Text(b)) = (operator, a, b) {
        return Value::check_length(Some(a.len() + b.len())).map(|()| format!("{a}{b}").into());
    }
    if a.is_loopy() || b.is_loopy() || operator == Operator::Sides {
        return loopy::binary(operator, a, b, budget);
    }
    let non_dyadic = a.is_non_dyadic() || b.is_non_dyadic();
    let is_number = |x: &Value| Ok::<_, Error>(x.is_transfinite() || x.to_number(budget)?.is_some());
    let canonical = |x: &Value| match x {
        Value::Integer(n) if !n.is_canonical() => None,
        _ => x.as_fraction().map(std::borrow::Cow::into_owned),
    };
    let in_the_field = match operator {
        Operator::OrdinalSum => false,
        Operator::Divide | Operator::Power => true,
        // An integer times a dyadic fraction stays a multiple, because misère play needs the copies.
        Operator::Multiply if let Some((x, y)) = canonical(a).zip(canonical(b)) => {
            non_dyadic || x.to_integer().is_some() == y.to_integer().is_some()
        }
        // Nothing cancels in a sum of integers of one sign, so its form is canonical.
        Operator::Add
            if let Some((x, y)) = canonical(a).zip(canonical(b))
                && x.to_integer().and(y.to_integer()).is_some() =>
        {
            x.sign() != y.sign().reverse() && x.numerator().bits().max(y.numerator().bits()) < MAX_BITS
        }
        // A sum of dyadics stays a sum of games, because `(1-1):1` is not `0:1`.
        _ => non_dyadic && is_number(a)? && is_number(b)?,
    };
    Ok(match operator {
        _ if in_the_field => a.surreal(budget)?.operate(operator, &b.surreal(budget)?, budget)?.into(),
        Operator::Add => (a.term()? + b.term()?).into(),
        Operator::Subtract => (a.term()? + negative(b)?.term()?).into(),
        Operator::Multiply
            if !is_number(a)?
                && !is_number(b)?
                && let Some((g, h)) = a.game(budget)?.to_nimber().zip(b.game(budget)?.to_nimber()) =>
        {
            Game::from(g.try_mul(&h, budget)?).into()
        }
        Operator::Multiply => a.term()?.times(&b.term()?, budget)?.into(),
        Operator::OrdinalSum => a.term()?.ordinal_sum(b.term()?).into(),
        _ => return Err(Error::domain("this operator is not defined for these values")),
    })
}

pub(crate) fn floor(x: &Rational) -> num_bigint::BigInt {
    x.numerator().div_euclid(x.denominator())
}

/// It has the sign of the divisor.
fn remainder(x: &Rational, divisor: &Rational, budget: &Budget) -> Result<Rational> {
    if let Some((x, divisor)) = x.to_integer().zip(divisor.to_integer().filter(|divisor| divisor.bits() > 0))
    {
        dicotic_base::integer::charge(x.bits(), budget)?;
        let rest = x.rem_euclid(divisor);
        return Ok(if rest.bits() > 0 && divisor.sign() == num_bigint::Sign::Minus {
            rest + divisor
        } else {
            rest
        }
        .into());
    }
    x.try_add(&divisor.try_mul(&(-floor(&x.try_div(divisor, budget)?)).into(), budget)?, budget)
}

/// The bound on the numbers that `player` could not beat by moving to this option.
fn bound(option: &Value, player: Player, budget: &Budget) -> Result<(Surreal, bool)> {
    if let Some(x) = option.non_dyadic() {
        return Ok((x, true));
    }
    let stop = option.term()?.value(budget)?.stop(player.opponent());
    let beaten = [Relation::Equal, if player == Player::Left { Relation::Greater } else { Relation::Less }];
    Ok((Surreal::from(&stop), beaten.contains(&relation(option, &stop.into(), budget)?)))
}

/// The number that {left | right} equals, if it equals one.
pub(crate) fn cut(left: &[Value], right: &[Value], budget: &Budget) -> Result<Option<Value>> {
    let tightest = |options: &[Value], player: Player| {
        let mut tightest: Option<(Surreal, bool)> = None;
        for option in options {
            let (x, is_strict) = bound(option, player, budget)?;
            let order = tightest.as_ref().map(|(old, _)| x.try_cmp(old, budget)).transpose()?;
            if order.is_none_or(|order| {
                if order.is_eq() { is_strict } else { order.is_gt() == (player == Player::Left) }
            }) {
                tightest = Some((x, is_strict));
            }
        }
        Ok::<_, Error>(tightest.map_or(Bound::Unbounded, |(x, is_strict)| {
            if is_strict { Bound::Excluded(x) } else { Bound::Included(x) }
        }))
    };
    let (low, high) = (tightest(left, Player::Left)?, tightest(right, Player::Right)?);
    let value = |number: Surreal| match number.to_rational().and_then(|x| x.to_dyadic()) {
        Some(short) => Term::without_form(short.into()).into(),
        None => Value::from(number),
    };
    Ok(Surreal::simplest_in(low.as_ref(), high.as_ref(), budget)?.map(value))
}

/// How one game or number stands to another, or one semigroup to another by inclusion.
pub(crate) fn relation(a: &Value, b: &Value, budget: &Budget) -> Result<Relation> {
    // A number that is no short game is no stop either, so the stops decide.
    let against = |game: Term, x: &Surreal| {
        let game: Game = game.value(budget)?;
        let stop = |player| Surreal::from(&game.stop(player)).try_cmp(x, budget);
        Ok((stop(Player::Left)?.is_lt(), stop(Player::Right)?.is_gt()))
    };
    match (a, b, a.non_dyadic(), b.non_dyadic()) {
        (Value::Canonical(g), Value::Canonical(h), ..) => Ok(g.try_compare(*h, budget)?),
        _ if a.is_semigroup() && b.is_semigroup() => semigroups::inclusion(a, b, budget),
        _ if a.is_loopy() || b.is_loopy() => a.loopy(budget)?.compare(&b.loopy(budget)?, budget),
        _ if let Some((x, y)) = a.as_fraction().zip(b.as_fraction()) => Ok(x.cmp(&y).into()),
        (.., Some(x), Some(y)) => Ok(x.try_cmp(&y, budget)?.into()),
        (.., Some(x)) => against(a.term()?, &x).map(|(below, above)| Relation::from_order(below, above)),
        (.., Some(x), _) => against(b.term()?, &x).map(|(below, above)| Relation::from_order(above, below)),
        _ => a.term()?.compare(&b.term()?, budget),
    }
}

pub(crate) fn comparison(comparison: Comparison, a: &Value, b: &Value, budget: &Budget) -> Result<Truth> {
    if let Some(holds) = quick::comparison(comparison, a, b, budget) {
        return Ok(holds?.into());
    }
    match comparison {
        Comparison::Equal => equal(a, b, budget),
        Comparison::NotEqual => Ok(!equal(a, b, budget)?),
        Comparison::FarBelow => far_below(a, b, budget),
        Comparison::FarAbove => far_below(b, a, budget),
        _ => holds(comparison, a, b, budget),
    }
}

fn far_below(a: &Value, b: &Value, budget: &Budget) -> Result<Truth> {
    if a.is_non_dyadic() || b.is_non_dyadic() {
        let (a, b) = (a.surreal(budget)?, b.surreal(budget)?);
        let is_below = a.try_cmp(&b, budget)?.is_lt();
        return Ok((is_below && (a.sign().is_le() || a.try_div(&b, budget)?.is_infinitesimal())).into());
    }
    Ok(match a.term()?.far_below(&b.term()?, budget)? {
        Verdict::Proved(_) => Truth::True,
        Verdict::Refuted(_) => Truth::False,
        Verdict::Undecided => Truth::Unknown,
    })
}

/// The items of two lists that are compared place by place, as all are but two semigroups.
fn in_places<'a>(a: &'a Value, b: &'a Value) -> Option<(&'a [Value], &'a [Value])> {
    a.items().zip(b.items()).filter(|_| !(a.is_semigroup() && b.is_semigroup()))
}

/// Whether an order holds: for lists, between every two elements in the same place.
fn holds(order: Comparison, a: &Value, b: &Value, budget: &Budget) -> Result<Truth> {
    match in_places(a, b) {
        Some((a, b)) if a.len() != b.len() => {
            Err(Error::domain(format!("lists of {} and {} elements cannot be ordered", a.len(), b.len())))
        }
        Some((a, b)) => all_pairs(a, b, budget, |a, b| holds(order, a, b, budget)),
        None => Ok(order.accepts(relation(a, b, budget)?).into()),
    }
}

pub(crate) fn equal(a: &Value, b: &Value, budget: &Budget) -> Result<Truth> {
    Ok(Truth::from(match (a, b) {
        _ if let Some(holds) = quick::comparison(Comparison::Equal, a, b, budget) => holds?,
        (Value::Truth(Truth::Unknown), _) | (_, Value::Truth(Truth::Unknown)) => return Ok(Truth::Unknown),
        _ if let Some((a, b)) = in_places(a, b)
            && a.len() == b.len() =>
        {
            return all_pairs(a, b, budget, |a, b| equal(a, b, budget));
        }
        _ if a.is_loopy() != b.is_loopy() => {
            let (a, b) = (a.settled(budget)?, b.settled(budget)?);
            return if a.is_loopy() || b.is_loopy() { Ok(Truth::False) } else { equal(&a, &b, budget) };
        }
        _ if semigroups::is_beside_generators(a, b) || semigroups::is_beside_generators(b, a) => {
            semigroups::inclusion(a, b, budget)? == Relation::Equal
        }
        _ if a.is_operand() && b.is_operand() || a.is_semigroup() && b.is_semigroup() => {
            relation(a, b, budget)? == Relation::Equal
        }
        (odd @ (Value::Function(_) | Value::Figure(_)), _)
        | (_, odd @ (Value::Function(_) | Value::Figure(_))) => {
            return Err(odd.is_not("a value that can be compared"));
        }
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::Truth(a), Value::Truth(b)) => a == b,
        (Value::Outcome(a), Value::Outcome(b)) => a == b,
        (Value::Relation(a), Value::Relation(b)) => a == b,
        (word @ (Value::Outcome(_) | Value::Relation(_)), Value::Text(text))
        | (Value::Text(text), word @ (Value::Outcome(_) | Value::Relation(_))) => {
            **text == word.to_text(Default::default(), budget)?
        }
        _ => matches!((a, b), (Value::None, Value::None)),
    }))
}

/// One pair that fails decides, whatever is unknown of the others.
fn all_pairs(
    a: &[Value],
    b: &[Value],
    budget: &Budget,
    test: impl Fn(&Value, &Value) -> Result<Truth>,
) -> Result<Truth> {
    let mut verdict = Truth::True;
    for (a, b) in a.iter().zip(b) {
        budget.check()?;
        verdict = verdict & deep(|| test(a, b))?;
        if verdict == Truth::False {
            break;
        }
    }
    Ok(verdict)
}

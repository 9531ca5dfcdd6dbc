//! The operators where a loopy game takes part.

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_loopy::Loopy;
use dicotic_notation::Operator;
use dicotic_partizan::Game;
use num_bigint::BigInt;

use crate::value::Value;

fn each(values: &[Value], budget: &Budget) -> Result<Vec<Loopy>> {
    values.iter().map(|value| value.loopy(budget)).collect()
}

pub(crate) fn braces(left: &[Value], right: &[Value], budget: &Budget) -> Result<Value> {
    Ok(Loopy::braces(&each(left, budget)?, &each(right, budget)?, budget)?.into())
}

fn multiple(n: &BigInt, game: Loopy, budget: &Budget) -> Result<Loopy> {
    let unit = if *n < BigInt::ZERO { game.negative() } else { game };
    (0..n.bits()).rev().try_fold(Loopy::of_game(Game::ZERO, budget)?, |total, bit| {
        let doubled = total.try_add(&total, budget)?;
        if n.magnitude().bit(bit) { doubled.try_add(&unit, budget) } else { Ok(doubled) }
    })
}

pub(super) fn binary(operator: Operator, a: &Value, b: &Value, budget: &Budget) -> Result<Value> {
    let games = || Ok::<_, Error>((a.loopy(budget)?, b.loopy(budget)?));
    Ok(match operator {
        Operator::Add => games().and_then(|(g, h)| g.try_add(&h, budget))?,
        Operator::Subtract => games().and_then(|(g, h)| g.try_add(&h.negative(), budget))?,
        Operator::Sides => games().and_then(|(on, off)| on.with_offside(&off, budget))?,
        Operator::Multiply => {
            let (n, game) = if a.is_loopy() { (b, a) } else { (a, b) };
            multiple(&n.integer(budget)?, game.loopy(budget)?, budget)?
        }
        Operator::OrdinalSum if !a.is_loopy() => {
            let options = |player| -> Result<Vec<Value>> {
                Ok(a.term()?.options(player, budget)?.into_iter().map(Value::from).collect())
            };
            b.loopy(budget)?.above(
                &each(&options(Player::Left)?, budget)?,
                &each(&options(Player::Right)?, budget)?,
                budget,
            )?
        }
        Operator::OrdinalSum => {
            return Err(Error::domain("the top of an ordinal sum may be loopy, but not its base"));
        }
        _ => return Err(Error::domain("this operator is not defined for loopy games")),
    }
    .into())
}

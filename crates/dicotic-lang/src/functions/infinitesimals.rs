//! Infinitesimals.

use dicotic_partizan::Game;

use crate::Function;
use crate::call::Call;
use crate::value::Value;
use dicotic_base::{Budget, Error, Result};
use dicotic_surreal::Dyadic;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "is_infinitesimal(G)",
        aliases: &[],
        summary: "Whether G lies between every negative and every positive number.",
        example: ("is_infinitesimal(tiny(1))", "true"),
        body: |call| Ok((call.values[0].non_dyadic().is_none() && call.game(0)?.is_infinitesimal()).into()),
    },
    Function {
        signature: "tiny(G)",
        aliases: &[],
        summary: "{0||0|-G}.",
        example: ("tiny(^)", "^"),
        body: |call| Ok(call.game(0)?.tiny(call.budget)?.into()),
    },
    Function {
        signature: "miny(G)",
        aliases: &[],
        summary: "{G|0||0}, the negative of tiny(G).",
        example: ("miny(0)", "v"),
        body: |call| Ok(call.game(0)?.miny(call.budget)?.into()),
    },
    Function {
        signature: "uppow(n)",
        aliases: &[],
        summary: "Up-nth, for a number n >= 1. Each whole power is infinitesimal beside the one before.",
        example: ("uppow(2)", "^<2>"),
        body: |call| Ok(Game::uppow(&call.dyadic(0)?, call.budget)?.into()),
    },
    Function {
        signature: "upsum(n)",
        aliases: &[],
        summary: "(*:n) - *, which for a whole number n is uppow(1) + ... + uppow(n).",
        example: ("upsum(2) + *", "^[2]*"),
        body: |call| Ok(Game::upsum(&call.dyadic(0)?, call.budget)?.into()),
    },
    Function {
        signature: "pow_to(arrow, n)",
        aliases: &[],
        summary: "upsum(n) for ^, and its negative for v.",
        example: ("v.PowTo(2)", "v[2]"),
        body: |call| {
            arrow_power(call, Game::upsum)?.ok_or_else(|| Error::domain("the first argument must be ^ or v"))
        },
    },
];

/// `power` of the second argument if the first is up, and its negative if the first is down.
pub(super) fn arrow_power(call: &Call, power: fn(&Dyadic, &Budget) -> Result<Game>) -> Result<Option<Value>> {
    let Value::Game(arrow) = &call.values[0] else { return Ok(None) };
    Ok(match arrow.value(call.budget)? {
        Game::UP => Some(power(&call.dyadic(1)?, call.budget)?.into()),
        Game::DOWN => Some(power(&call.dyadic(1)?, call.budget)?.try_neg(call.budget)?.into()),
        _ => None,
    })
}

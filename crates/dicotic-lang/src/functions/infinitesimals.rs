//! Infinitesimals.

use dicotic_partizan::{Game, Term, Uptimal};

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
        body: |call| match call.values[0].non_dyadic() {
            Some(x) => Ok(x.is_infinitesimal().into()),
            None => Ok(call.game(0)?.is_infinitesimal().into()),
        },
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
        body: |call| Ok(Term::uppow(&call.dyadic(0)?, call.budget)?.into()),
    },
    Function {
        signature: "upsum(n)",
        aliases: &[],
        summary: "(*:n) - *, which for a whole number n is uppow(1) + ... + uppow(n).",
        example: ("upsum(2) + *", "^[2]*"),
        body: |call| Ok(Term::upsum(&call.dyadic(0)?, call.budget)?.into()),
    },
    Function {
        signature: "pow_to(arrow, n)",
        aliases: &[],
        summary: "upsum(n) for ^, and its negative for v.",
        example: ("v.PowTo(2)", "v[2]"),
        body: |call| {
            arrow_power(call, Term::upsum)?.ok_or_else(|| Error::domain("the first argument must be ^ or v"))
        },
    },
    Function {
        signature: "is_dicotic(G)",
        aliases: &["is_all_small"],
        summary: "Whether at every subposition of the canonical form both players can move, or neither can.",
        example: ("is_dicotic(tiny(1))", "false"),
        body: |call| Ok(call.game(0)?.is_dicotic().into()),
    },
    Function {
        signature: "uptimal(digits)",
        aliases: &[],
        summary: "The uptimal with these coefficients of ^, ^<2>, .... A - after a digit negates it.",
        example: (r#"uptimal("0.101-*")"#, "^*+v<3>"),
        body: |call| Ok(Term::from(call.parsed(0, |text| Uptimal::read(text, call.budget))?).into()),
    },
    Function {
        signature: "uptimal_expansion(G)",
        aliases: &[],
        summary: "The digits of an uptimal: a number plus a nimber plus multiples of the powers of up.",
        example: ("uptimal_expansion(*:3)", r#""0.111*""#),
        body: |call| Ok(call.term(0)?.uptimal_expansion(call.budget)?.into()),
    },
    Function {
        signature: "is_uptimal(G)",
        aliases: &[],
        summary: "Whether G has an uptimal expansion.",
        example: ("is_uptimal({^^|v})", "false"),
        body: |call| Ok(call.term(0)?.to_uptimal(call.budget)?.is_some().into()),
    },
    Function {
        signature: "atomic_weight(G)",
        aliases: &[],
        summary: "The number of ups that an infinitesimal G acts like beside a remote star. It may be any game.",
        example: ("atomic_weight({^3|v})", "1*"),
        body: |call| Ok(call.term(0)?.atomic_weight(call.budget)?.into()),
    },
    Function {
        signature: "companion(G)",
        aliases: &[],
        summary: "The companions of G's options, with 0 added for Left if G >= 0 and for Right if G <= 0.",
        example: ("companion(^)", "^*"),
        body: |call| Ok(call.game(0)?.companion(call.budget)?.into()),
    },
    Function {
        signature: "norton(G, U)",
        aliases: &["norton_product", "norton_multiply"],
        summary: "The Norton product: G copies of a unit U > 0, for any game G.",
        example: ("norton(1/2, ^)", "{^^*|v*}"),
        body: |call| Ok(call.game(0)?.norton_product(call.game(1)?, call.budget)?.into()),
    },
    Function {
        signature: "reduced(G)",
        aliases: &["reduced_canonical_form", "rcf"],
        summary: "The simplest game that differs from G by an infinitesimal.",
        example: ("reduced({2*|v})", "{2|0}"),
        body: |call| Ok(call.game(0)?.reduced(call.budget)?.into()),
    },
];

/// `power` of the second argument if the first is up, and its negative if the first is down.
pub(super) fn arrow_power(call: &Call, power: fn(&Dyadic, &Budget) -> Result<Term>) -> Result<Option<Value>> {
    let Value::Game(arrow) = &call.values[0] else { return Ok(None) };
    Ok(match arrow.value(call.budget)? {
        Game::UP => Some(power(&call.dyadic(1)?, call.budget)?.into()),
        Game::DOWN => Some((-power(&call.dyadic(1)?, call.budget)?).into()),
        _ => None,
    })
}

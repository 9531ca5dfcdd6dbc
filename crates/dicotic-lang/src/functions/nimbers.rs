//! The nimber field. Numbers in give a number out, and nimbers a nimber.

use dicotic_base::{Budget, Interrupted, Result};
use dicotic_impartial::{Nimber, Transfinite, mex};
use dicotic_partizan::Game;

use crate::Function;
use crate::call::Call;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "nim_add(a, b)",
        aliases: &["nim_sum"],
        summary: "The nim sum of whole numbers, nimbers or ordinals.",
        example: ("nim_add(5, 6)", "3"),
        body: |call| either(call, |a, b, _| Ok(a + b), Transfinite::try_add),
    },
    Function {
        signature: "nim_mul(a, b)",
        aliases: &["nim_product"],
        summary: "The nim product, for ordinals below omega^(omega^omega) too.",
        example: ("nim_mul(8, 8)", "13"),
        body: |call| either(call, Nimber::try_mul, Transfinite::try_mul),
    },
    Function {
        signature: "nim_div(a, b)",
        aliases: &[],
        summary: "The nim quotient.",
        example: ("nim_div(*13, *8)", "*8"),
        body: |call| {
            apply(call, &call.values, |x| Ok(x[0].try_mul(&x[1].try_inverse(call.budget)?, call.budget)?))
        },
    },
    Function {
        signature: "nim_inv(a)",
        aliases: &["nim_inverse"],
        summary: "The nim inverse.",
        example: ("nim_inv(5)", "12"),
        body: |call| apply(call, &call.values, |x| x[0].try_inverse(call.budget)),
    },
    Function {
        signature: "nim_pow(a, n)",
        aliases: &[],
        summary: "The nim power, for an integer n.",
        example: ("nim_pow(4, 5)", "2"),
        body: |call| match call.values[0] {
            Value::Surreal(_) => {
                Ok(Transfinite(call.ordinal(0)?).try_pow(&call.small(1)?, call.budget)?.0.into())
            }
            _ => apply(call, &call.values[..1], |x| x[0].try_pow(&call.small(1)?, call.budget)),
        },
    },
    Function {
        signature: "nim_sqrt(a)",
        aliases: &[],
        summary: "The nim square root.",
        example: ("nim_sqrt(13)", "8"),
        body: |call| apply(call, &call.values, |x| Ok(x[0].try_sqrt(call.budget)?)),
    },
    Function {
        signature: "mex(list)",
        aliases: &[],
        summary: "The least whole number that is not in the list, or the least nimber if the list holds nimbers.",
        example: ("mex([0,1,3])", "2"),
        body: |call| apply(call, call.read(0, Value::list)?, |x| Ok(mex(x))),
    },
];

fn apply(
    call: &Call,
    operands: &[Value],
    operation: impl FnOnce(Vec<Nimber>) -> Result<Nimber>,
) -> Result<Value> {
    let mut is_starred = false;
    let mut read = |item: &Value| match item.to_number(call.budget)? {
        Some(size) => {
            Nimber::try_from(&size).map_err(|_| Value::from(size).is_not("a whole number or a nimber"))
        }
        None => {
            is_starred = true;
            item.term()
                .map_err(|_| item.is_not("a finite whole number or a nimber"))?
                .value(call.budget)?
                .to_nimber()
                .ok_or_else(|| item.is_not("a whole number or a nimber"))
        }
    };
    let result = operation(operands.iter().map(&mut read).collect::<Result<_>>()?)?;
    Ok(if is_starred { Game::from(result).into() } else { result.size().into() })
}

/// An operation that transfinite ordinals have too.
fn either(
    call: &Call,
    finite: fn(&Nimber, &Nimber, &Budget) -> Result<Nimber, Interrupted>,
    transfinite: fn(&Transfinite, &Transfinite, &Budget) -> Result<Transfinite>,
) -> Result<Value> {
    if call.values.iter().any(Value::is_transfinite) {
        return Ok(transfinite(&Transfinite(call.ordinal(0)?), &Transfinite(call.ordinal(1)?), call.budget)?
            .0
            .into());
    }
    apply(call, &call.values, |x| Ok(finite(&x[0], &x[1], call.budget)?))
}

//! Arithmetic, and lists.

use dicotic_base::Result;
use dicotic_impartial::{Nimber, mex};
use dicotic_notation::Operator;
use dicotic_partizan::{Game, Term};
use num_bigint::BigInt;

use super::infinitesimals::arrow_power;
use crate::call::Call;
use crate::value::Value;
use crate::{Function, operators};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "mul(x, y)",
        aliases: &[],
        summary: "The product of two numbers, or of an integer and a game.",
        example: ("mul(3, ^)", "^3"),
        body: |call| operate(Operator::Multiply, call),
    },
    Function {
        signature: "div(x, y)",
        aliases: &[],
        summary: "The quotient of two numbers.",
        example: ("div(2, 6)", "1/3"),
        body: |call| operate(Operator::Divide, call),
    },
    Function {
        signature: "pow(x, n)",
        aliases: &[],
        summary: "A number to an integer power. For ^ it is uppow(n), and for v the negative of that.",
        example: ("pow(2, -3)", "1/8"),
        body: |call| arrow_power(call, Term::uppow)?.map_or_else(|| operate(Operator::Power, call), Ok),
    },
    Function {
        signature: "mex(list)",
        aliases: &[],
        summary: "The least whole number that is not in the list, or the least nimber if the list holds nimbers.",
        example: ("mex([0,1,3])", "2"),
        body: least_excluded,
    },
    Function {
        signature: "sum(list)",
        aliases: &[],
        summary: "The sum of a list of games.",
        example: ("sum([^, ^, *])", "^^*"),
        body: |call| {
            call.read(0, Value::list)?.iter().try_fold(Game::ZERO.into(), |sum, item| {
                operators::binary(Operator::Add, &sum, item, call.budget)
            })
        },
    },
    Function {
        signature: "length(list)",
        aliases: &["size"],
        summary: "The number of elements of a list.",
        example: ("length(left_options(*5))", "5"),
        body: |call| Ok(BigInt::from(call.read(0, Value::list)?.len()).into()),
    },
];

fn operate(operator: Operator, call: &Call) -> Result<Value> {
    operators::binary(operator, &call.values[0], &call.values[1], call.budget)
}

fn least_excluded(call: &Call) -> Result<Value> {
    let mut starred = false;
    let mut heap = |item: &Value| match item.to_number(call.budget)? {
        Some(size) => {
            Nimber::try_from(&size).map_err(|_| Value::from(size).is_not("a whole number or a nimber"))
        }
        None => {
            starred = true;
            item.term()?
                .value(call.budget)?
                .to_nimber()
                .ok_or_else(|| item.is_not("a whole number or a nimber"))
        }
    };
    let least = mex(call.read(0, |list| list.list()?.iter().map(&mut heap).collect::<Result<Vec<_>>>())?);
    Ok(if starred { Game::from(least).into() } else { least.size().into() })
}

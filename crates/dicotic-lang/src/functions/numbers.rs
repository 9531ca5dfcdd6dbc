//! Arithmetic, and lists.

use dicotic_base::Result;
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
        summary: "A number to a rational power, or omega to any. For ^ it is uppow(n), and for v the negative of that.",
        example: ("pow(2, -3)", "1/8"),
        body: |call| arrow_power(call, Term::uppow)?.map_or_else(|| operate(Operator::Power, call), Ok),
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
    Function {
        signature: "is_unknown(x)",
        aliases: &[],
        summary: "Whether x is the answer unknown. A comparison with unknown is itself unknown.",
        example: ("[unknown == P, is_unknown(unknown == P)]", "[unknown,true]"),
        body: |call| Ok(matches!(call.values[0], Value::Unknown).into()),
    },
    Function {
        signature: "repeat(text, n)",
        aliases: &[],
        summary: "A string, n times over. Strings are joined by +.",
        example: (r#"repeat("xo", 2) + "x""#, r#""xoxox""#),
        body: |call| {
            let (text, times) = (call.read(0, Value::text)?, call.small(1)?);
            Value::long_text(text.len().checked_mul(times), || text.repeat(times))
        },
    },
];

fn operate(operator: Operator, call: &Call) -> Result<Value> {
    operators::binary(operator, &call.values[0], &call.values[1], call.budget)
}

//! Arithmetic, and lists.

use std::sync::Arc;

use dicotic_base::{Result, Truth};
use dicotic_notation::Operator;
use dicotic_partizan::Game;

use super::infinitesimals::UPPOW;
use crate::registry::Operand;
use crate::value::Value;
use crate::{Call, Function, operators};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("mul", "The product of two numbers, or of an integer and a game.")
            .for_example("mul(3, ^)", "^3")
            .takes(["x", "y"], |call, (Operand(x), Operand(y))| operate(Operator::Multiply, &x, &y, call)),
        Function::new("div", "The quotient of two numbers.")
            .for_example("div(2, 6)", "1/3")
            .takes(["x", "y"], |call, (Operand(x), Operand(y))| operate(Operator::Divide, &x, &y, call)),
        Function::new(
            "pow",
            "A number to a rational power, or omega to any. For ^ it is uppow(n), and for v the \
             negative of that.",
        )
        .for_example("pow(2, -3)", "1/8")
        .takes(["x", "n"], |call, (Operand(x), Operand(n))| {
            UPPOW.signed(&x, &n, call)?.map_or_else(|| operate(Operator::Power, &x, &n, call), Ok)
        }),
        Function::new("sum", "The sum of a list of games.").for_example("sum([^, ^, *])", "^^*").takes(
            ["list"],
            |call, terms: Vec<Operand>| {
                terms.iter().try_fold(Operand(Game::ZERO.into()), |sum, term| {
                    operate(Operator::Add, &sum.0, &term.0, call)
                })
            },
        ),
        Function::new("length", "The number of elements of a list.")
            .also_called(&["size"])
            .for_example("length(left_options(*5))", "5")
            .takes(["list"], |_, items: Vec<Value>| Ok(items.len())),
        Function::new(
            "is_unknown",
            "Whether x is the answer unknown. A comparison with unknown is itself unknown.",
        )
        .for_example("[unknown == P, is_unknown(unknown == P)]", "[unknown,true]")
        .takes(["x"], |_, x| Ok(matches!(x, Value::Truth(Truth::Unknown)))),
        Function::new("repeat", "A string, n times over. Strings are joined by +.")
            .for_example(r#"repeat("xo", 2) + "x""#, r#""xoxox""#)
            .takes(["text", "n"], |_, (text, times): (Arc<str>, usize)| {
                Value::check_length(text.len().checked_mul(times)).map(|()| text.repeat(times))
            }),
    ]
}

fn operate(operator: Operator, x: &Value, y: &Value, call: &Call) -> Result<Operand> {
    operators::binary(operator, x, y, call.budget).map(Operand)
}

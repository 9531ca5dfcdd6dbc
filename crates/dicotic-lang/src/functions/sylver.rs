//! Sylver Coinage. A position is the list of the numbers named.

use dicotic_base::{Error, Result};
use dicotic_sylver::{Position, Solver};
use num_bigint::BigInt;

use crate::Function;
use crate::call::Call;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "sylver_outcome(generators)",
        aliases: &[],
        summary: "Who wins: P, N, or with a gcd above 2 perhaps unknown.",
        example: ("sylver_outcome({4,6})", "P"),
        body: |call| {
            Ok(Solver::new(call.budget).outcome(&position(call)?)?.map_or(Value::Unknown, Value::from))
        },
    },
    Function {
        signature: "sylver_moves(generators)",
        aliases: &[],
        summary: "All winning moves, with gcd 1.",
        example: ("sylver_moves({6,7})", "[16]"),
        body: |call| Ok(Solver::new(call.budget).winning_moves(&position(call)?)?.into()),
    },
    Function {
        signature: "sylver_grundy(generators)",
        aliases: &[],
        summary: "The Grundy value when 1 may not be named, with gcd 1.",
        example: ("sylver_grundy({4,11})", "9"),
        body: |call| Ok(u64::from(Solver::new(call.budget).grundy_value(&position(call)?)?).into()),
    },
    Function {
        signature: "sylver_length(generators)",
        aliases: &[],
        summary: "The length of the longest play, counting the last move 1.",
        example: ("sylver_length({5,7})", "12"),
        body: |call| {
            let unbounded =
                || Error::domain("with a gcd above 1 every play ends, but there is no bound on its length");
            Ok(position(call)?.longest_play().ok_or_else(unbounded)?.into())
        },
    },
    Function {
        signature: "sylver_odd_winner(generators)",
        aliases: &[],
        summary: "The least odd winning move, or none, with gcd 1 or 2.",
        example: ("sylver_odd_winner({6,16})", "7"),
        body: |call| {
            Ok(Solver::new(call.budget).least_odd_winner(&position(call)?)?.map_or(Value::None, Value::from))
        },
    },
];

fn position(call: &Call) -> Result<Position> {
    call.read(0, |_| Position::new(call.each::<BigInt>(0)?, call.budget))
}

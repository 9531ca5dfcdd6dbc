//! Sylver Coinage. A position is the list of the numbers named.

use dicotic_base::{Error, Outcome, Result, Truth};
use dicotic_sylver::{Position, Solver};
use num_bigint::BigInt;

use crate::registry::{Returned, Type, parameters};
use crate::value::Value;
use crate::{Call, Function};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("sylver_outcome", "Who wins: P, N, or with a gcd above 2 perhaps unknown.")
            .for_example("sylver_outcome({4,6})", "P")
            .explained_by(|asked| {
                let named =
                    asked.elements()?.iter().map(|n| n.integer(asked.budget)).collect::<Result<Vec<_>>>()?;
                Ok(Some(Position::new(named, asked.budget)?.explain(asked.budget)?.into()))
            })
            .takes(["generators"], |call, named: Position| {
                Solver::new(call.budget).outcome(&named).map(IfProved)
            }),
        Function::new("sylver_moves", "All winning moves, with gcd 1.")
            .for_example("sylver_moves({6,7})", "[16]")
            .takes(["generators"], |call, named: Position| Solver::new(call.budget).winning_moves(&named)),
        Function::new("sylver_grundy", "The Grundy value when 1 may not be named, with gcd 1.")
            .for_example("sylver_grundy({4,11})", "9")
            .takes(["generators"], |call, named: Position| Solver::new(call.budget).grundy_value(&named)),
        Function::new("sylver_length", "The length of the longest play, counting the last move 1.")
            .for_example("sylver_length({5,7})", "12")
            .takes(["generators"], |_, named: Position| {
                let unbounded = "with a gcd above 1 every play ends, but there is no bound on its length";
                named.longest_play().ok_or_else(|| Error::domain(unbounded))
            }),
        Function::new("sylver_odd_winner", "The least odd winning move, or none, with gcd 1 or 2.")
            .for_example("sylver_odd_winner({6,16})", "7")
            .takes(["generators"], |call, named: Position| Solver::new(call.budget).least_odd_winner(&named)),
    ]
}

parameters! {
    Position: Type::Semigroup => |named, call| Position::new(call.read::<Vec<BigInt>>(named)?, call.budget);
}

struct IfProved(Option<Outcome>);

impl Returned for IfProved {
    const TYPE: Type = Type::Either(&[Type::Outcome, Type::Unknown]);
    fn into_value(self, _: &Call) -> Result<Value> {
        Ok(self.0.map_or(Truth::Unknown.into(), Value::from))
    }
}

//! Heap games, each given by a code, a name or a subtraction set.

use dicotic_base::{Error, Result};
use dicotic_impartial::{HeapGame, HeapMove, Sequence};
use dicotic_notation::MAX_TEXT;
use num_bigint::BigUint;

use crate::Function;
use crate::call::Call;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "nim_values(code, n)",
        aliases: &["grundy_values"],
        summary: r#"The nim values of heaps 0 to n-1. The code is "0.77", a name such as "grundy", or a subtraction set [1,3,4]."#,
        example: (r#"nim_values("kayles", 6)"#, "[0,1,2,3,1,4]"),
        body: |call| values(call),
    },
    Function {
        signature: "nim_value(code, heap)",
        aliases: &["grundy_value"],
        summary: "The nim value of one heap, of any size once a period is proved.",
        example: (r#"nim_value("0.77", 10**30)"#, "1"),
        body: |call| Ok(sequence(call)?.value(&call.small(1)?, call.budget)?.size().into()),
    },
    Function {
        signature: "period(code, heaps?)",
        aliases: &[],
        summary: "The proved [preperiod, period] of a heap game, looking at so many heaps at most.",
        example: (r#"period("0.77")"#, "[71,12]"),
        body: |call| period(call),
    },
    Function {
        signature: "heap_moves(code, heaps)",
        aliases: &[],
        summary: "The first thousand positions to which a winning move leads.",
        example: (r#"heap_moves("nim", [3,4,5])"#, "[[1,4,5]]"),
        body: |call| moves(call),
    },
];

fn sequence(call: &Call) -> Result<Sequence> {
    game(call).map(Sequence::new)
}

pub(super) fn game(call: &Call) -> Result<HeapGame> {
    Ok(match call.values[0] {
        Value::List(_) => call.read(0, |_| HeapGame::subtraction(call.each(0)?))?,
        Value::Text(_) => call.parsed(0, str::parse)?,
        _ => call.read(0, |code| Err(code.is_not(r#"a code in quotes, such as "0.77""#)))?,
    })
}

fn values(call: &Call) -> Result<Value> {
    let count: usize = call.small(1)?;
    if count > MAX_TEXT / 2 {
        return Err(Error::limit("this list is too long to write").with_help("use dicotic impartial values"));
    }
    call.budget.reserve(128 * count as u64)?;
    call.list(sequence(call)?.values(count, call.budget)?.map(u64::from))
}

fn period(call: &Call) -> Result<Value> {
    let mut sequence = sequence(call)?;
    match sequence.find_period((call.values.len() > 1).then(|| call.small(1)).transpose()?, call.budget)? {
        Some(period) if period.is_proved => Ok(vec![period.preperiod as u64, period.length as u64].into()),
        _ => Err(Error::limit(format!("no period is proved in the first {} heaps", sequence.computed()))
            .with_help("a second argument says how many heaps to look at")),
    }
}

fn moves(call: &Call) -> Result<Value> {
    let heaps: Vec<BigUint> = call.each(1)?;
    after(&heaps, &sequence(call)?.winning_moves(&heaps, 1000, call.budget)?, call)
}

/// The heaps that each move leaves.
pub(super) fn after(heaps: &[BigUint], moves: &[HeapMove], call: &Call) -> Result<Value> {
    let leaves = |winner: &HeapMove| {
        call.list(heaps[..winner.heap].iter().chain(&winner.leaves).chain(&heaps[winner.heap + 1..]).cloned())
    };
    Ok(moves.iter().map(leaves).collect::<Result<Vec<_>>>()?.into())
}

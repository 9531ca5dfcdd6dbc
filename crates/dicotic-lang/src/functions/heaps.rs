//! Heap games, each given by a code, a name or a subtraction set.

use dicotic_base::{Error, Result};
use dicotic_impartial::{HeapGame, HeapMove, Sequence};
use dicotic_notation::MAX_TEXT;
use dicotic_partizan::Game;
use num_bigint::BigUint;

use crate::registry::{List, Type, parameters};
use crate::value::Value;
use crate::{Call, Function};

/// The most winning moves that are listed.
pub(super) const LISTED: usize = 1000;

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new(
            "nim_values",
            "The nim values of heaps 0 to n-1. The code is \"0.77\", a name such as \"grundy\", or a \
             subtraction set [1,3,4].",
        )
        .also_called(&["grundy_values"])
        .for_example(r#"nim_values("kayles", 6)"#, "[0,1,2,3,1,4]")
        .takes(["code", "n"], values),
        Function::new("nim_value", "The nim value of one heap, of any size once a period is proved; or the k for which a game equals *k.")
            .also_called(&["grundy_value"])
            .for_example(r#"nim_value("0.77", 10**30)"#, "1")
            .takes(["code", "heap"], |call, (game, heap)| {
                Ok(Sequence::new(game).value(&heap, call.budget)?.size())
            })
            .takes(["G"], |_, g: Game| Ok(g.to_nimber().ok_or_else(|| Error::domain("this game is no nimber"))?.size())),
        Function::new(
            "period",
            "The proved [preperiod, period] of a heap game, looking at so many heaps at most.",
        )
        .for_example(r#"period("0.77")"#, "[71,12]")
        .takes(["code", "heaps"], period),
        Function::new("heap_moves", "The first thousand positions to which a winning move leads.")
            .for_example(r#"heap_moves("nim", [3,4,5])"#, "[[1,4,5]]")
            .takes(["code", "heaps"], |call, (game, heaps): (HeapGame, Vec<BigUint>)| {
                after(&heaps, &Sequence::new(game).winning_moves(&heaps, LISTED, call.budget)?, call)
            }),
    ]
}

parameters! {
    HeapGame: Type::Either(&[Type::Text, Type::List(&Type::Integer)]) => game;
}

fn game(code: &Value, call: &Call) -> Result<HeapGame> {
    match code {
        Value::Text(code) => code.parse(),
        _ if code.items().is_some() => HeapGame::subtraction(call.read::<Vec<_>>(code)?),
        _ => Err(code.is_not(r#"a code in quotes, such as "0.77""#)),
    }
}

fn values(call: &Call, (game, count): (HeapGame, usize)) -> Result<List<u64>> {
    if count > MAX_TEXT / 2 {
        return Err(Error::limit("this list is too long to write").with_help("use dicotic impartial values"));
    }
    call.budget.reserve(128 * count as u64)?;
    call.list(Sequence::new(game).values(count, call.budget)?.map(u64::from))
}

fn period(call: &Call, (game, heaps): (HeapGame, Option<usize>)) -> Result<Vec<usize>> {
    let mut sequence = Sequence::new(game);
    match sequence.find_period(heaps, call.budget)? {
        Some(period) if period.is_proved => Ok(vec![period.preperiod, period.length]),
        _ => Err(Error::limit(format!("no period is proved in the first {} heaps", sequence.computed()))
            .with_help("a second argument says how many heaps to look at")),
    }
}

/// The heaps that each move leaves.
pub(super) fn after(heaps: &[BigUint], moves: &[HeapMove], call: &Call) -> Result<Vec<List<BigUint>>> {
    let leaves = |winner: &HeapMove| {
        call.list(heaps[..winner.heap].iter().chain(&winner.leaves).chain(&heaps[winner.heap + 1..]).cloned())
    };
    moves.iter().map(leaves).collect()
}

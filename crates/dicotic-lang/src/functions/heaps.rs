//! Heap games, each given by a code, a name or a subtraction set.

use std::ops::Range;

use dicotic_base::{Budget, Error, Result};
use dicotic_impartial::{HeapGame, HeapMove, Sequence};
use dicotic_notation::MAX_TEXT;
use dicotic_notation::working::Formula;
use dicotic_partizan::Game;
use dicotic_partizan::explain::Explanation;
use num_bigint::BigUint;

use crate::explain::Question;
use crate::registry::{List, Returned, Type, parameters};
use crate::value::{Record, Value};
use crate::{Call, Function};

/// The most winning moves that are listed.
pub(super) const LISTED: usize = 1000;

pub(super) fn functions() -> Vec<Function> {
    let questions = [
        Function::new(
            "nim_values",
            "The nim values of heaps 0 to n-1. The code is \"0.77\", a name such as \"grundy\", or a \
             subtraction set [1,3,4].",
        )
        .also_called(&["grundy_values"])
        .for_example(r#"nim_values("kayles", 6)"#, "[0,1,2,3,1,4]")
        .takes(["code", "n"], |call, (game, count)| values(call, game, 0..count)),
        Function::new("nim_value", "The nim value of one heap, of any size once a period is proved; or the k for which a game equals *k.")
            .also_called(&["grundy_value"])
            .for_example(r#"nim_value("0.77", 10**30)"#, "1")
            .explained_by(explain_value)
            .takes(["code", "heap"], |call, (game, heap)| {
                Ok(Sequence::new(game).value(&heap, call.budget)?.size())
            })
            .takes(["G"], |_, g: Game| Ok(g.to_nimber().ok_or_else(|| Error::domain("this game is no nimber"))?.size())),
        Function::new(
            "period",
            "The proved [preperiod, period] of a heap game, looking at so many heaps at most.",
        )
        .for_example(r#"period("0.77")"#, "[71,12]")
        .takes(["code"], |_, own: Periodicity| Ok(own.period))
        .takes(["code", "heaps"], period),
        Function::new("heap_moves", "The first thousand positions to which a winning move leads.")
            .for_example(r#"heap_moves("nim", [3,4,5])"#, "[[1,4,5]]")
            .takes(["code", "heaps"], |call, (game, heaps): (HeapGame, Vec<BigUint>)| {
                after(&heaps, &Sequence::new(game).winning_moves(&heaps, LISTED, call.budget)?, call)
            }),
        Function::new("nim_value_sequence", "The nim values of heaps 1 to n.")
            .for_example("Kayles.NimValueSequence(5)", "[1,2,3,1,4]")
            .takes(["code", "n"], |call, (game, last): (HeapGame, usize)| values(call, game, 1..last.saturating_add(1))),
        Function::new("check_periodicity", "The [preperiod, period] that so many heaps prove, or none.")
            .for_example("Kayles.CheckPeriodicity(200).Period", "12")
            .takes(["code", "heaps"], |call, (game, heaps): (HeapGame, usize)| {
                if !game.has_periodicity_theorem() {
                    return Ok(None);
                }
                let period = Sequence::new(game).find_period(Some(heaps), call.budget)?;
                let proved = period.filter(|period| period.is_proved);
                Ok(proved.map(|period| Periodicity { preperiod: period.preperiod, period: period.length }))
            }),
        Function::new("preperiod", "The first heap of the periodic part, from check_periodicity.")
            .for_example("Kayles.CheckPeriodicity(200).Preperiod", "71")
            .takes(["periodicity"], |_, own: Periodicity| Ok(own.preperiod)),
        Function::new("saltus", "What each period adds to the values, which is 0 where a period is proved.")
            .for_example("Kayles.CheckPeriodicity(200).Saltus", "0")
            .takes(["periodicity"], |_, _: Periodicity| Ok(0u32)),
    ];
    super::heap_positions::functions().into_iter().chain(questions).collect()
}

struct Periodicity {
    preperiod: usize,
    period: usize,
}

impl Returned for Periodicity {
    const TYPE: Type = Type::Periodicity;
    fn into_value(self, _: &Call) -> Result<Value> {
        Ok(Record::Periodicity([self.preperiod.into(), self.period.into()]).into())
    }
}

parameters! {
    HeapGame: Type::Either(&[Type::Text, Type::List(&Type::Integer), Type::Ruleset]) => |code, call| game(code, call.budget);
    Periodicity: Type::Periodicity => |value, call| match value.items() {
        Some([preperiod, period]) => Ok(Periodicity { preperiod: call.read(preperiod)?, period: call.read(period)? }),
        _ => Err(value.is_not("a preperiod and a period")),
    };
}

fn explain_value(asked: &Question) -> Result<Option<Explanation>> {
    let [code, heap] = &asked.values()?[..] else {
        return asked.concluding(asked.working_of_argument(0)?).map(Some);
    };
    let (game, heap) = (game(code, asked.budget)?, heap.small(asked.budget)?);
    let name = Formula::new("heap(#, #)", &[&Value::from(game.to_string()), &heap]);
    asked.concluding(Sequence::new(game).explain(&[heap], &name, asked.budget)?).map(Some)
}

fn game(code: &Value, budget: &Budget) -> Result<HeapGame> {
    match code {
        Value::Text(code) => code.parse(),
        _ if let Some(game) = code.as_ruleset().and_then(|rules| rules.heaps.clone()) => Ok(game),
        _ if let Some(Ok(game)) = code.as_built_in().map(|function| function.name().parse()) => Ok(game),
        _ if let Some(amounts) = code.items() => HeapGame::subtraction(
            amounts.iter().map(|amount| amount.small(budget)).collect::<Result<Vec<_>>>()?,
        ),
        _ => Err(code.is_not(r#"a code in quotes, such as "0.77""#)),
    }
}

fn values(call: &Call, game: HeapGame, heaps: Range<usize>) -> Result<List<u64>> {
    let count = heaps.end;
    if count > MAX_TEXT / 2 {
        return Err(Error::limit("this list is too long to write").with_help("use dicotic impartial values"));
    }
    call.budget.reserve(128 * count as u64)?;
    call.list(Sequence::new(game).values(count, call.budget)?.skip(heaps.start).map(u64::from))
}

fn period(call: &Call, (game, heaps): (HeapGame, Option<usize>)) -> Result<Vec<usize>> {
    let is_provable = game.has_periodicity_theorem();
    let mut sequence = Sequence::new(game);
    match sequence.find_period(if is_provable { heaps } else { Some(0) }, call.budget)? {
        _ if !is_provable => {
            Err(Error::limit("no period of this game can be proved, since no theorem covers it")
                .with_help("dicotic impartial period reports one as a conjecture"))
        }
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

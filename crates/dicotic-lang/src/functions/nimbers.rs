//! The nimber field. Numbers in give a number out, and nimbers a nimber.

use dicotic_base::{Budget, Interrupted, Result};
use dicotic_impartial::{Nimber, Transfinite, mex};
use dicotic_notation::working::Working;
use dicotic_partizan::Game;
use dicotic_partizan::explain::Explanation;
use dicotic_surreal::Ordinal;
use num_bigint::{BigInt, BigUint};

use crate::explain::Question;
use crate::registry::Operand;
use crate::value::Value;
use crate::{Call, Function};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("nim_add", "The nim sum of whole numbers, nimbers or ordinals.")
            .also_called(&["nim_sum"])
            .for_example("nim_add(5, 6)", "3")
            .explained_by(|asked| explain(asked, |heaps| Ok(Some(Nimber::explain_sum(heaps)))))
            .takes(["a", "b"], |call, both| either(call, both, |a, b, _| Ok(a + b), Transfinite::try_add)),
        Function::new("nim_mul", "The nim product, for ordinals below omega^(omega^omega) too.")
            .also_called(&["nim_product"])
            .for_example("nim_mul(8, 8)", "13")
            .explained_by(|asked| explain(asked, |heaps| heaps[0].explain_product(&heaps[1], asked.budget)))
            .takes(["a", "b"], |call, both| either(call, both, Nimber::try_mul, Transfinite::try_mul)),
        Function::new("nim_div", "The nim quotient.").for_example("nim_div(*13, *8)", "*8").takes(
            ["a", "b"],
            |call, (a, b)| {
                apply(call, [a, b], |x| Ok(x[0].try_mul(&x[1].try_inverse(call.budget)?, call.budget)?))
            },
        ),
        Function::new("nim_inv", "The nim inverse.")
            .also_called(&["nim_inverse"])
            .for_example("nim_inv(5)", "12")
            .takes(["a"], |call, a| apply(call, [a], |x| x[0].try_inverse(call.budget))),
        Function::new("nim_pow", "The nim power, for an integer n.")
            .also_called(&["nim_exp"])
            .for_example("nim_pow(4, 5)", "2")
            .takes(["a", "n"], |call, (a, n): (Ordinal, BigUint)| {
                Ok(Transfinite(a).try_pow(&n, call.budget)?.0)
            })
            .takes(["a", "n"], |call, (a, n): (Operand, BigInt)| {
                apply(call, [a], |x| x[0].try_pow(&n, call.budget))
            }),
        Function::new("nim_sqrt", "The nim square root.")
            .for_example("nim_sqrt(13)", "8")
            .takes(["a"], |call, a| apply(call, [a], |x| Ok(x[0].try_sqrt(call.budget)?))),
        Function::new(
            "mex",
            "The least whole number that is not in the list, or the least nimber if the list holds \
             nimbers.",
        )
        .for_example("mex([0,1,3])", "2")
        .explained_by(|asked| explain(asked, |heaps| Ok(Some(Nimber::explain_mex(heaps)))))
        .takes(["list"], |call, list: Vec<Operand>| apply(call, list, |x| Ok(mex(x)))),
    ]
}

/// A whole number or a nimber, and whether it was the second.
fn heap(item: &Value, budget: &Budget) -> Result<(Nimber, bool)> {
    if let Some(size) = item.to_number(budget)? {
        let heap =
            Nimber::try_from(&size).map_err(|_| Value::from(size).is_not("a whole number or a nimber"))?;
        return Ok((heap, false));
    }
    let game = item.term().map_err(|_| item.is_not("a finite whole number or a nimber"))?.value(budget)?;
    Ok((game.to_nimber().ok_or_else(|| item.is_not("a whole number or a nimber"))?, true))
}

fn heaps(items: impl IntoIterator<Item = Value>, budget: &Budget) -> Result<(Vec<Nimber>, bool)> {
    let (heaps, stars): (Vec<_>, Vec<_>) =
        items.into_iter().map(|item| heap(&item, budget)).collect::<Result<_>>()?;
    Ok((heaps, stars.contains(&true)))
}

fn apply(
    call: &Call,
    operands: impl IntoIterator<Item = Operand>,
    operation: impl FnOnce(Vec<Nimber>) -> Result<Nimber>,
) -> Result<Operand> {
    let (heaps, is_starred) = heaps(operands.into_iter().map(Value::from), call.budget)?;
    let result = operation(heaps)?;
    Ok(Operand(if is_starred { Game::from(result).into() } else { result.size().into() }))
}

/// The working is done on sizes, so for nimbers a last step puts the star back.
fn explain(
    asked: &Question,
    work: impl FnOnce(&[Nimber]) -> Result<Option<Working>>,
) -> Result<Option<Explanation>> {
    let (heaps, is_starred) = heaps(asked.elements()?, asked.budget)?;
    work(&heaps)?
        .map(|working| if is_starred { asked.concluding(working) } else { Ok(working.into()) })
        .transpose()
}

/// An operation that transfinite ordinals have too.
fn either(
    call: &Call,
    (a, b): (Operand, Operand),
    finite: fn(&Nimber, &Nimber, &Budget) -> Result<Nimber, Interrupted>,
    transfinite: fn(&Transfinite, &Transfinite, &Budget) -> Result<Transfinite>,
) -> Result<Operand> {
    if a.0.is_transfinite() || b.0.is_transfinite() {
        let ordinal = |place, operand: &Operand| call.at(place, call.read(&operand.0)).map(Transfinite);
        return Ok(Operand(transfinite(&ordinal(0, &a)?, &ordinal(1, &b)?, call.budget)?.0.into()));
    }
    apply(call, [a, b], |x| Ok(finite(&x[0], &x[1], call.budget)?))
}

//! What the nimbers, the ordinals, Sylver Coinage and the hydra offer beyond the functions of the language.

use std::time::Duration;

use dicotic_base::{Budget, Error, Result, deep};
use dicotic_hydra::Hydra;
use dicotic_impartial::{Nimber, Nimber64};
use dicotic_lang::{Evaluated, Game};
use dicotic_notation::{Expr, ExprKind, Operator, parse};
use dicotic_surreal::{Ordinal, Surreal};
use dicotic_sylver::{Position, Semigroup, Solver, Verdict};
use num_bigint::{BigInt, BigUint};
use pyo3::prelude::*;

use crate::value::Value;
use crate::work::run;

#[pyfunction]
pub(crate) fn nimber(size: BigUint) -> Value {
    Game::from(Nimber::new(size)).into()
}

#[pyfunction]
pub(crate) fn nim_sum(a: BigUint, b: BigUint) -> BigUint {
    (Nimber::new(a) + Nimber::new(b)).size()
}

/// Of nimbers that fit a word. The language multiplies larger ones, under a budget.
#[pyfunction]
pub(crate) fn nim_product(a: u64, b: u64) -> u64 {
    (Nimber64(a) * Nimber64(b)).0
}

/// Reads sums, products and powers as Cantor does, where the language would follow Conway.
#[pyfunction]
pub(crate) fn ordinal(py: Python, text: String) -> PyResult<Value> {
    fn read(expr: &Expr, budget: &Budget) -> Result<Ordinal> {
        let (operate, a, b): (fn(&Ordinal, &Ordinal, &Budget) -> _, _, _) = match &expr.kind {
            ExprKind::Binary(Operator::Add, a, b) => (Ordinal::ordinal_add, a, b),
            ExprKind::Binary(Operator::Multiply, a, b) => (Ordinal::ordinal_mul, a, b),
            ExprKind::Binary(Operator::Power, a, b) => (Ordinal::ordinal_pow, a, b),
            _ => return Ordinal::try_from(&Surreal::evaluate(expr, budget)?),
        };
        deep(|| operate(&read(a, budget)?, &read(b, budget)?, budget))
    }
    run(py, None, move |budget| Ok(Evaluated::from(Surreal::from(read(&parse(&text)?.expr, budget)?)).into()))
}

#[pyfunction]
pub(crate) fn semigroup(py: Python, generators: Vec<BigInt>, timeout: Option<f64>) -> PyResult<Value> {
    run(py, timeout, move |budget| Ok(Evaluated::from(Semigroup::new(generators.clone(), budget)?).into()))
}

#[pyfunction]
pub(crate) fn sylver_generators(py: Python, named: Vec<BigInt>) -> PyResult<Vec<BigUint>> {
    run(py, None, move |budget| Ok(Position::new(named.clone(), budget)?.generators()))
}

#[pyfunction]
pub(crate) fn sylver_solve(
    py: Python,
    named: Vec<BigInt>,
    patience: f64,
    timeout: Option<f64>,
) -> PyResult<(&'static str, Option<u64>, String)> {
    run(py, timeout, move |budget| {
        let patience = Duration::try_from_secs_f64(patience)
            .map_err(|_| Error::domain("patience is a number of seconds"))?;
        Ok(
            match Solver::new(budget).with_patience(patience).solve(&Position::new(named.clone(), budget)?)? {
                Verdict::P(reason) => ("P", None, reason.to_string()),
                Verdict::N(winner, reason) => ("N", Some(winner), reason.to_string()),
                Verdict::Unknown { tried_below, open, .. } => {
                    let but =
                        if open.is_empty() { String::new() } else { format!(", except perhaps {open:?}") };
                    ("unknown", None, format!("every move below {tried_below} loses{but}"))
                }
            },
        )
    })
}

/// The tree in its one spelling.
#[pyfunction]
pub(crate) fn hydra(py: Python, text: String) -> PyResult<String> {
    run(py, None, move |budget| Ok(Hydra::read(&text, budget)?.to_string()))
}

#[pyfunction]
pub(crate) fn hydra_heads(py: Python, tree: String) -> PyResult<usize> {
    run(py, None, move |budget| Ok(Hydra::read(&tree, budget)?.heads().len()))
}

#[pyfunction]
pub(crate) fn hydra_chop(py: Python, tree: String, head: usize, turn: BigUint) -> PyResult<String> {
    run(py, None, move |budget| {
        let hydra = Hydra::read(&tree, budget)?;
        Ok(hydra.chop(&hydra.head(head)?, &turn, budget)?.to_string())
    })
}

#[pyfunction]
pub(crate) fn hydra_figure(py: Python, tree: String) -> PyResult<Value> {
    run(py, None, move |budget| Ok(Evaluated::from(Hydra::read(&tree, budget)?.to_drawing()?).into()))
}

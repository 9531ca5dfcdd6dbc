//! A misère quotient.

use std::sync::Arc;

use dicotic_base::Outcome;
use dicotic_impartial::misere;
use num_bigint::BigUint;
use pyo3::prelude::*;

use crate::work::{OrRaise, run};

#[pyclass(frozen, module = "dicotic._core")]
pub(crate) struct Quotient(Arc<misere::Quotient>);

#[pymethods]
impl Quotient {
    #[new]
    fn new(py: Python, code: String, last_heap: Option<usize>, timeout: Option<f64>) -> PyResult<Quotient> {
        run(py, timeout, move |budget| {
            Ok(Quotient(Arc::new(misere::Quotient::of(&code.parse()?, last_heap, budget)?)))
        })
    }

    fn last_heap(&self) -> usize {
        self.0.last_heap()
    }

    fn period(&self) -> Option<(usize, usize)> {
        self.0.period().map(|period| (period.preperiod, period.length))
    }

    fn growth(&self) -> Vec<(usize, usize)> {
        self.0.growth().iter().map(|stage| (stage.heap, stage.order)).collect()
    }

    fn presentation(&self) -> (Vec<String>, Vec<(String, String)>) {
        (self.0.monoid().generators(), self.0.monoid().relations())
    }

    fn p_portion(&self) -> Vec<String> {
        self.0.monoid().p_portion().into_iter().map(|element| self.0.monoid().name(element)).collect()
    }

    fn image(&self, py: Python, heap: BigUint) -> PyResult<String> {
        self.0.image(&heap).map(|image| self.0.monoid().name(image)).or_raise(py)
    }

    fn is_p(&self, py: Python, heaps: Vec<BigUint>) -> PyResult<bool> {
        Ok(self.0.outcome(&heaps).or_raise(py)? == Outcome::Previous)
    }

    fn winning_moves(
        &self,
        py: Python,
        heaps: Vec<BigUint>,
        most: usize,
    ) -> PyResult<Vec<(usize, Vec<BigUint>)>> {
        let quotient = self.0.clone();
        run(py, None, move |budget| {
            Ok(quotient
                .winning_moves(&heaps, most, budget)?
                .into_iter()
                .map(|winner| (winner.heap, winner.leaves))
                .collect())
        })
    }
}

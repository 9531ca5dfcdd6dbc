//! A literal game tree.

use dicotic_lang::Evaluated;
use dicotic_partizan::Term;
use pyo3::prelude::*;

use crate::convert::{self, player};
use crate::value::Value;
use crate::work::{OrRaise, run};

#[pyclass(frozen, eq, hash, from_py_object, module = "dicotic._core")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Form(pub dicotic_partizan::Form);

#[pymethods]
impl Form {
    #[staticmethod]
    fn braces(py: Python, left: Vec<Form>, right: Vec<Form>, timeout: Option<f64>) -> PyResult<Form> {
        run(py, timeout, move |budget| {
            let [left, right] = [&left, &right].map(|side| side.iter().map(|option| option.0));
            Ok(Form(dicotic_partizan::Form::new(left, right, budget)?))
        })
    }

    fn value(&self) -> Value {
        self.0.value().into()
    }

    /// The form as an argument of the language.
    fn literal(&self, py: Python) -> PyResult<Value> {
        let g = self.0;
        run(py, None, move |budget| Ok(Evaluated::from(Term::from_form(g, budget)?).into()))
    }

    fn is_canonical(&self) -> bool {
        self.0.is_canonical()
    }

    fn text(&self, py: Python, style: &str, timeout: Option<f64>) -> PyResult<String> {
        let (g, style) = (self.0, convert::style(style).or_raise(py)?);
        run(py, timeout, move |budget| g.to_text(style, budget))
    }

    fn options(&self, py: Python, is_left: bool) -> PyResult<Vec<Form>> {
        let g = self.0;
        run(py, None, move |budget| Ok(g.options(player(is_left), budget)?.into_iter().map(Form).collect()))
    }

    fn conjunctive_sum(&self, py: Python, other: Form, timeout: Option<f64>) -> PyResult<Form> {
        let g = self.0;
        run(py, timeout, move |budget| Ok(Form(g.conjunctive_sum(other.0, budget)?)))
    }

    fn selective_sum(&self, py: Python, other: Form, timeout: Option<f64>) -> PyResult<Form> {
        let g = self.0;
        run(py, timeout, move |budget| Ok(Form(g.selective_sum(other.0, budget)?)))
    }
}

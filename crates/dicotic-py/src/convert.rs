//! Python's objects as values of the language, and back.

use dicotic_base::{Budget, Error, ErrorKind, Player, Result};
use dicotic_lang::Evaluated;
use dicotic_notation::Style;
use dicotic_surreal::{Rational, Surreal};
use num_bigint::BigInt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

use crate::value::Value;
use crate::work::{OrRaise, step};

const MAX_DEPTH: usize = 100;

fn deeper(depth: usize) -> Result<usize> {
    (depth < MAX_DEPTH)
        .then_some(depth + 1)
        .ok_or_else(|| Error::limit(format!("lists may be nested {MAX_DEPTH} deep")))
}

pub(crate) fn player(is_left: bool) -> Player {
    if is_left { Player::Left } else { Player::Right }
}

pub(crate) fn style(name: &str) -> Result<Style> {
    let styles = [
        ("ascii", Style::Ascii),
        ("unicode", Style::Unicode),
        ("latex", Style::Latex),
        ("braces", Style::Braces),
    ];
    let known = styles.into_iter().find(|style| style.0 == name);
    Ok(known
        .ok_or_else(|| {
            Error::domain(format!("unknown style {name:?}: there are ascii, unicode, latex and braces"))
        })?
        .1)
}

pub(crate) fn argument(object: &Bound<PyAny>, depth: usize) -> PyResult<Evaluated> {
    let py = object.py();
    let number = |x: Rational| Ok(Surreal::from(x).into());
    if let Ok(value) = object.cast::<Value>() {
        Ok(value.get().evaluated())
    } else if object.is_instance_of::<PyBool>() {
        Ok(object.is_truthy()?.into())
    } else if object.is_instance_of::<PyString>() {
        Ok(object.extract::<String>()?.into())
    } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        let depth = deeper(depth).or_raise(py)?;
        object.try_iter()?.map(|item| argument(&item?, depth)).collect()
    } else if let Some(handle) = object.getattr_opt(intern!(py, "_handle"))? {
        argument(&handle, deeper(depth).or_raise(py)?)
    } else if let Ok(n) = object.extract::<BigInt>() {
        number(n.into())
    } else if let [Ok(p), Ok(q)] =
        ["numerator", "denominator"].map(|part| object.getattr(part)?.extract::<BigInt>())
    {
        number(step(py, None, move |budget| Rational::from(p.clone()).try_div(&q.clone().into(), budget))?)
    } else {
        let name = object.get_type().name()?;
        Err(PyTypeError::new_err(format!(
            "expected a value of dicotic, an int, a Fraction, a str or a list, not {name}"
        )))
    }
}

/// A result, with all its work done, so that only copying needs the GIL.
pub(crate) enum Output {
    Value(Value),
    Number(Rational),
    Text(String),
    List(Vec<Output>),
}

impl Output {
    /// Finds the value of each game. If `wants_numbers`, one that is rational becomes Python's own.
    pub(crate) fn new(
        value: Evaluated,
        wants_numbers: bool,
        depth: usize,
        budget: &Budget,
    ) -> Result<Output> {
        budget.check()?;
        if let Some(items) = value.items() {
            let depth = deeper(depth)?;
            return items
                .map(|item| Output::new(item, wants_numbers, depth, budget))
                .collect::<Result<_>>()
                .map(Output::List);
        }
        let number = match wants_numbers.then(|| value.to_surreal(budget)) {
            Some(Err(error)) if error.kind() != ErrorKind::Domain => return Err(error),
            number => number.and_then(|number| number.ok()?.to_rational()),
        };
        Ok(match (number, value.as_str()) {
            (Some(number), _) => Output::Number(number),
            (_, Some(text)) => Output::Text(text.to_owned()),
            _ if value.kind() == "game" => Output::Value(value.to_game(budget)?.into()),
            _ if value.kind() == "loopy"
                && let Some(game) = value.to_loopy(budget)?.to_game(budget)? =>
            {
                Output::Value(game.into())
            }
            _ => Output::Value(value.clone().into()),
        })
    }

    pub(crate) fn into_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        match self {
            Output::Value(value) => value.into_bound_py_any(py),
            Output::Text(text) => text.into_bound_py_any(py),
            Output::Number(x) => match x.to_integer() {
                Some(n) => n.into_bound_py_any(py),
                None => py.import("fractions")?.call_method1("Fraction", (x.numerator(), x.denominator())),
            },
            Output::List(items) => items
                .into_iter()
                .map(|item| item.into_python(py))
                .collect::<PyResult<Vec<_>>>()?
                .into_bound_py_any(py),
        }
    }
}

//! Python's objects as values of the language, and back.

use dicotic_base::{Budget, Error, Player, Result, Truth};
use dicotic_lang::Evaluated;
use dicotic_notation::Style;
use dicotic_surreal::Rational;
use num_bigint::BigInt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyString, PyTuple};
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

/// The Python function that makes objects of a `kind`. Each class enters its own in `_language.WRAPPERS`.
pub(crate) fn wrapper<'py>(py: Python<'py>, kind: &str) -> PyResult<Bound<'py, PyAny>> {
    static WRAPPERS: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    WRAPPERS.import(py, "dicotic._language", "WRAPPERS")?.as_any().get_item(kind)
}

/// What a `str` stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strings {
    Text,
    Notation,
}

pub(crate) fn argument(object: &Bound<PyAny>, strings: Strings, depth: usize) -> PyResult<Evaluated> {
    let py = object.py();
    let inner = |object: &Bound<PyAny>| argument(object, strings, deeper(depth).or_raise(py)?);
    if let Ok(value) = object.cast::<Value>() {
        Ok(value.get().evaluated())
    } else if object.is_instance_of::<PyBool>() {
        Ok(object.is_truthy()?.into())
    } else if object.is_instance_of::<PyInt>() {
        let n = object.extract::<i64>().map(BigInt::from).or_else(|_| object.extract())?;
        Ok(Rational::from(n).into())
    } else if object.is_instance_of::<PyString>() {
        match strings {
            Strings::Text => Ok(object.extract::<String>()?.into()),
            Strings::Notation => inner(&wrapper(py, "notation")?.call1((object,))?),
        }
    } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        object.try_iter()?.map(|item| inner(&item?)).collect()
    } else if let Ok(built_in) = object.cast::<crate::language::Function>() {
        Ok(built_in.get().function.into())
    } else if let Some(handle) = object.getattr_opt(intern!(py, "_handle"))? {
        inner(&handle)
    } else if let Ok(n) = object.extract::<BigInt>() {
        Ok(Rational::from(n).into())
    } else if let [Ok(p), Ok(q)] =
        ["numerator", "denominator"].map(|part| object.getattr(part)?.extract::<BigInt>())
    {
        step(py, None, move |budget| Ok(Rational::from(p.clone()).try_div(&q.clone().into(), budget)?.into()))
    } else if object.is(wrapper(py, "unknown")?.call1(("",))?) {
        Ok(Truth::Unknown.into())
    } else {
        let name = object.get_type().name()?;
        Err(PyTypeError::new_err(format!(
            "expected a value of dicotic, an int, a Fraction, a str or a list, not {name}"
        )))
    }
}

/// Which rational values become Python's own numbers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numbers {
    Never,
    /// Those that a function gave as numbers rather than as games.
    AsGiven,
    Always,
}

/// A result, with all its work done, so that only copying needs the GIL.
pub(crate) enum Output {
    /// With the kind of its wrapper.
    Wrapped(&'static str, Value),
    /// Unevaluated, with the function and the arguments that gave it.
    OfCall(&'static str, Evaluated, &'static str, Evaluated),
    Word(&'static str, String),
    Number(Rational),
    Bool(bool),
    Text(String),
    List(Vec<Output>),
}

impl Output {
    /// Finds the value of each game.
    pub(crate) fn new(value: Evaluated, numbers: Numbers, depth: usize, budget: &Budget) -> Result<Output> {
        budget.check()?;
        if let Some(items) = value.items() {
            let depth = deeper(depth)?;
            return items
                .map(|item| Output::new(item, numbers, depth, budget))
                .collect::<Result<_>>()
                .map(Output::List);
        } else if let Some(x) = value.as_fraction().filter(|_| numbers != Numbers::Never) {
            return Ok(Output::Number(x));
        }
        let short = match value.kind() {
            "game" => value.to_game(budget)?,
            // A position keeps its moves, which its value would lose.
            "loopy" if numbers == Numbers::AsGiven && value.as_position().is_some() => {
                return Ok(Output::Wrapped("loopy", value.into()));
            }
            "loopy" if let Some(game) = value.to_loopy(budget)?.to_game(budget)? => game,
            kind @ ("loopy" | "surreal" | "function" | "ruleset" | "figure") => {
                return Ok(Output::Wrapped(kind, value.into()));
            }
            "bool" => return Ok(Output::Bool(value.as_truth() == Some(Truth::True))),
            "string" => return Ok(Output::Text(value.as_str().unwrap_or_default().to_owned())),
            kind => return Ok(Output::Word(kind, value.to_text(Style::Ascii, budget)?)),
        };
        Ok(match (numbers == Numbers::Always).then(|| short.to_number()).flatten() {
            Some(x) => Output::Number(Rational::from(&x)),
            None => Output::Wrapped("game", short.into()),
        })
    }

    pub(crate) fn into_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        static FRACTION: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        match self {
            Output::Wrapped(kind, value) => wrapper(py, kind)?.call1((value,)),
            Output::OfCall(kind, answer, function, arguments) => {
                wrapper(py, kind)?.call1((Value::from(answer), function, Value::from(arguments)))
            }
            Output::Word(kind, word) => wrapper(py, kind)?.call1((word,)),
            Output::Bool(holds) => holds.into_bound_py_any(py),
            Output::Text(text) => text.into_bound_py_any(py),
            Output::Number(x) => match x.to_integer() {
                Some(n) if let Ok(small) = i64::try_from(n) => small.into_bound_py_any(py),
                Some(n) => n.into_bound_py_any(py),
                None => FRACTION.import(py, "fractions", "Fraction")?.call1((x.numerator(), x.denominator())),
            },
            Output::List(items) => items
                .into_iter()
                .map(|item| item.into_python(py))
                .collect::<PyResult<Vec<_>>>()?
                .into_bound_py_any(py),
        }
    }
}

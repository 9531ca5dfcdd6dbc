//! A value of the language, and the calls that evaluate.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use dicotic_base::{Budget, Error, Result};
use dicotic_lang::{Evaluated, Session};
use dicotic_notation::{ExprKind, parse};
use dicotic_partizan::{Game, draw_thermographs};
use dicotic_surreal::Rational;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Output, argument, player};
use crate::form::Form;
use crate::work::{OrRaise, run, step};

#[pyclass(frozen, module = "dicotic._core")]
pub(crate) struct Value(Content);

enum Content {
    /// Kept apart, so that arithmetic on values allocates nothing.
    Short(Game),
    Other(Evaluated),
}

impl From<Game> for Value {
    fn from(game: Game) -> Value {
        Value(Content::Short(game))
    }
}

impl From<Evaluated> for Value {
    fn from(value: Evaluated) -> Value {
        Value(Content::Other(value))
    }
}

impl Value {
    pub(crate) fn evaluated(&self) -> Evaluated {
        match &self.0 {
            Content::Short(game) => (*game).into(),
            Content::Other(value) => value.clone(),
        }
    }

    #[inline]
    pub(crate) fn game(&self, py: Python) -> PyResult<Game> {
        match self.0 {
            Content::Short(game) => Ok(game),
            _ => self.ask(py, None, Evaluated::to_game),
        }
    }

    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        timeout: Option<f64>,
        question: impl Fn(&Evaluated, &Budget) -> Result<T> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let value = self.evaluated();
        run(py, timeout, move |budget| question(&value, budget))
    }
}

#[pymethods]
impl Value {
    fn kind(&self) -> &'static str {
        self.evaluated().kind()
    }

    fn text(&self, py: Python, style: &str, timeout: Option<f64>) -> PyResult<String> {
        let style = convert::style(style).or_raise(py)?;
        self.ask(py, timeout, move |value, budget| value.to_text(style, budget))
    }

    fn add(&self, py: Python, other: &Value) -> PyResult<Value> {
        let (g, h) = (self.game(py)?, other.game(py)?);
        step(py, None, move |budget| Ok(g.try_add(h, budget)?.into()))
    }

    fn negative(&self, py: Python) -> PyResult<Value> {
        let g = self.game(py)?;
        step(py, None, move |budget| Ok(g.try_neg(budget)?.into()))
    }

    fn at_most(&self, py: Python, other: &Value) -> PyResult<bool> {
        let (g, h) = (self.game(py)?, other.game(py)?);
        step(py, None, move |budget| Ok(g.try_leq(h, budget)?))
    }

    fn equals(&self, py: Python, other: &Value) -> PyResult<bool> {
        Ok(self.game(py)? == other.game(py)?)
    }

    /// Something to hash, which for a number or a nimber is what Python or `Nimber` would hash.
    fn key<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let game = self.game(py)?;
        match (game.to_number(), game.to_nimber()) {
            (Some(x), _) => Output::Number(Rational::from(&x)).into_python(py),
            (_, Some(nimber)) => ("*", nimber.size()).into_bound_py_any(py),
            _ => BuildHasherDefault::<DefaultHasher>::new().hash_one(game).into_bound_py_any(py),
        }
    }

    fn form(&self, py: Python, timeout: Option<f64>) -> PyResult<(Form, Vec<String>)> {
        self.ask(py, timeout, |value, budget| {
            let term = value.to_term()?;
            Ok((
                Form(term.form(budget)?),
                term.note_on_form(0..0).into_iter().map(|note| note.message).collect(),
            ))
        })
    }

    fn svg(&self, py: Python) -> PyResult<Option<String>> {
        self.ask(py, None, |value, budget| {
            Ok(value.to_term()?.drawing(budget)?.map(|drawing| drawing.to_svg()))
        })
    }

    fn wins_first(&self, py: Python, is_left: bool, timeout: Option<f64>) -> PyResult<bool> {
        self.ask(py, timeout, move |value, budget| value.to_term()?.wins_first(player(is_left), budget))
    }

    fn moves(&self, py: Python, is_left: bool, timeout: Option<f64>) -> PyResult<Vec<(String, Value)>> {
        self.ask(py, timeout, move |value, budget| {
            let moves = value.to_term()?.named_options(player(is_left), budget)?;
            let moves =
                moves.ok_or_else(|| Error::domain("only one position of a ruleset has named moves"))?;
            Ok(moves.into_iter().map(|(name, option)| (name, Evaluated::from(option).into())).collect())
        })
    }
}

fn session(variables: &Bound<PyDict>) -> PyResult<Session> {
    let mut session = Session::new();
    for (name, value) in variables {
        let name: String = name.extract()?;
        if !parse(&name)
            .is_ok_and(|parsed| matches!(&parsed.expr.kind, ExprKind::Name(read) if *read == name))
        {
            return Err(Error::domain(format!("{name} cannot name a variable"))).or_raise(variables.py());
        }
        session.assign(&name, argument(&value, 0)?);
    }
    Ok(session)
}

fn games(py: Python, values: &[PyRef<Value>]) -> PyResult<Vec<Game>> {
    values.iter().map(|value| value.game(py)).collect()
}

#[pyfunction]
pub(crate) fn evaluate<'py>(
    text: String,
    variables: &Bound<'py, PyDict>,
    depth: String,
    timeout: Option<f64>,
) -> PyResult<(Bound<'py, PyAny>, Vec<String>)> {
    let (py, session) = (variables.py(), session(variables)?);
    let (output, notes) = run(py, timeout, move |budget| {
        let mut notes = Vec::new();
        let value = session.read(&text, budget, &mut notes)?;
        let output = if depth == "form" {
            Output::Value(value.into())
        } else {
            Output::new(value, depth == "number", 0, budget)?
        };
        Ok((output, notes.into_iter().map(|note| note.message).collect()))
    })?;
    Ok((output.into_python(py)?, notes))
}

#[pyfunction]
pub(crate) fn explain(text: String, variables: &Bound<PyDict>, timeout: Option<f64>) -> PyResult<String> {
    let session = session(variables)?;
    run(variables.py(), timeout, move |budget| {
        session.explain(&text, budget)?.to_text(Default::default(), budget)
    })
}

#[pyfunction]
pub(crate) fn braces(
    py: Python,
    left: Vec<PyRef<Value>>,
    right: Vec<PyRef<Value>>,
    timeout: Option<f64>,
) -> PyResult<Value> {
    let (left, right) = (games(py, &left)?, games(py, &right)?);
    run(py, timeout, move |budget| Ok(Game::try_from_options(left.clone(), right.clone(), budget)?.into()))
}

#[pyfunction]
pub(crate) fn thermographs(py: Python, values: Vec<PyRef<Value>>) -> PyResult<String> {
    let games = games(py, &values)?;
    run(py, None, move |budget| Ok(draw_thermographs(&games, budget)?.to_svg()))
}

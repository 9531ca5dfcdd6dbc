//! A value of the language.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use dicotic_base::{Budget, Error, Result};
use dicotic_lang::{Evaluated, Look};
use dicotic_partizan::Game;
use dicotic_surreal::Rational;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::convert::{self, Numbers, Output, player};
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

    /// The object that it stands for, with every game evaluated.
    #[pyo3(signature = (timeout = None, *, as_numbers = false))]
    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        timeout: Option<f64>,
        as_numbers: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let numbers = if as_numbers { Numbers::Always } else { Numbers::Never };
        self.ask(py, timeout, move |value, budget| Output::new(value.clone(), numbers, 0, budget))?
            .into_python(py)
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
        match &self.0 {
            &Content::Short(g) => step(py, None, move |budget| Ok(g.try_neg(budget)?.into())),
            Content::Other(value) => value.negative().map(Value::from).or_raise(py),
        }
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

    /// The number that it equals.
    fn surreal(&self, py: Python, timeout: Option<f64>) -> PyResult<Value> {
        self.ask(py, timeout, |value, budget| Ok(Evaluated::from(value.to_surreal(budget)?).into()))
    }

    /// The picture that goes with it unasked, as a figure.
    fn picture(&self, py: Python) -> PyResult<Option<Value>> {
        self.ask(py, None, |value, budget| {
            Ok(value.drawing(budget)?.map(|drawing| Evaluated::from(drawing).into()))
        })
    }

    fn svg(&self, py: Python, monochrome: bool, legend: bool) -> PyResult<String> {
        let look = Look::default().in_monochrome(monochrome).with_legend(legend);
        self.ask(py, None, move |value, budget| Ok(value.to_drawing(budget)?.to_svg_with(look)))
    }

    fn tikz(&self, py: Python, monochrome: bool, legend: bool, standalone: bool) -> PyResult<String> {
        let look = Look::default().in_monochrome(monochrome).with_legend(legend).standalone(standalone);
        self.ask(py, None, move |value, budget| Ok(value.to_drawing(budget)?.to_tikz_with(look)))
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

fn games(py: Python, values: &[PyRef<Value>]) -> PyResult<Vec<Game>> {
    values.iter().map(|value| value.game(py)).collect()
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

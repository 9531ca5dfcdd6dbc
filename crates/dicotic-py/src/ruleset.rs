//! The memoising search for a ruleset that is written in Python.
//!
//! It keeps its own stack, since the interpreter must not be called from a deep or a borrowed one.

use dicotic_base::{Budget, Interrupted, Result};
use dicotic_partizan::Game;
use pyo3::exceptions::{PyException, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use pyo3::{PyTraverseError, PyVisit};

use crate::form::Form;
use crate::loopy::loopy_game;
use crate::value::Value;
use crate::work::{Limits, exception, step};

const MAX_OPTIONS: usize = 1 << 22;

type Object<'py> = Bound<'py, PyAny>;

/// What the search makes of a position: its value, or its literal form.
trait Worth: Sized + Copy + Send + 'static {
    fn braces(left: &[Self], right: &[Self], budget: &Budget) -> Result<Self>;
    fn sum(parts: &[Self], budget: &Budget) -> Result<Self>;
    fn store(self, py: Python<'_>) -> PyResult<Object<'_>>;
    fn load(stored: &Object) -> PyResult<Self>;
}

impl Worth for Game {
    fn braces(left: &[Game], right: &[Game], budget: &Budget) -> Result<Game> {
        Ok(Game::try_from_options(left.iter().copied(), right.iter().copied(), budget)?)
    }

    fn sum(parts: &[Game], budget: &Budget) -> Result<Game> {
        Ok(parts.iter().try_fold(Game::ZERO, |sum, &part| sum.try_add(part, budget))?)
    }

    fn store(self, py: Python<'_>) -> PyResult<Object<'_>> {
        Ok(Bound::new(py, Value::from(self))?.into_any())
    }

    fn load(stored: &Object) -> PyResult<Game> {
        stored.cast::<Value>()?.get().game(stored.py())
    }
}

impl Worth for Form {
    fn braces(left: &[Form], right: &[Form], budget: &Budget) -> Result<Form> {
        let [left, right] = [left, right].map(|side| side.iter().map(|option| option.0));
        Ok(Form(dicotic_partizan::Form::new(left, right, budget)?))
    }

    fn sum(parts: &[Form], budget: &Budget) -> Result<Form> {
        Ok(Form(
            parts
                .iter()
                .try_fold(Game::ZERO.into(), |sum: dicotic_partizan::Form, part| sum.sum(part.0, budget))?,
        ))
    }

    fn store(self, py: Python<'_>) -> PyResult<Object<'_>> {
        Ok(Bound::new(py, self)?.into_any())
    }

    fn load(stored: &Object) -> PyResult<Form> {
        Ok(*stored.cast::<Form>()?.get())
    }
}

/// The finished positions of one ruleset.
#[pyclass(frozen, module = "dicotic._core")]
pub(crate) struct Memo {
    /// Positions before they are split.
    wholes: Py<PyDict>,
    parts: Py<PyDict>,
    forms: Py<PyDict>,
}

/// A position whose options, or components, are being evaluated.
struct Frame<'py, W> {
    position: Object<'py>,
    children: Vec<Object<'py>>,
    /// How many of the children are Left's options, or `None` if they are components.
    bar: Option<usize>,
    worths: Vec<W>,
}

struct Search<'py> {
    options: Object<'py>,
    components: Option<Object<'py>>,
    players: [Object<'py>; 2],
    budget: Budget,
    timeout: Option<f64>,
    wholes: Bound<'py, PyDict>,
    parts: Bound<'py, PyDict>,
    /// The components on the stack.
    open: Bound<'py, PyDict>,
}

fn obey(py: Python, budget: &Budget) -> PyResult<()> {
    py.check_signals()?;
    budget.poll().map_err(|stop| exception(py, &stop.into(), matches!(stop, Interrupted::Timeout(_))))
}

impl<'py> Search<'py> {
    /// An exception from `_errors`, which can shorten a position's `repr`.
    fn fault(&self, kind: &str, detail: &Object<'py>, position: &Object<'py>, function: &str) -> PyErr {
        let errors = position.py().import("dicotic._errors");
        errors
            .and_then(|errors| errors.call_method1("in_ruleset", (kind, detail, position, function)))
            .map_or_else(|failure| failure, PyErr::from_value)
    }

    /// Adds the positions that one of the user's functions gave.
    fn gather(
        &self,
        given: PyResult<Object<'py>>,
        position: &Object<'py>,
        function: &str,
        into: &mut Vec<Object<'py>>,
    ) -> PyResult<()> {
        let py = position.py();
        let raised = |error: PyErr| match error.is_instance_of::<PyException>(py) {
            true => self.fault("raised", error.into_value(py).bind(py), position, function),
            false => error,
        };
        let given = given.map_err(raised)?;
        let is_text = given.is_instance_of::<PyString>() || given.is_instance_of::<PyBytes>();
        let items = given
            .try_iter()
            .ok()
            .filter(|_| !is_text)
            .ok_or_else(|| self.fault("returned", &given, position, function))?;
        for item in items {
            let item = item.map_err(raised)?;
            if item.hash().is_err_and(|error| error.is_instance_of::<PyTypeError>(py)) {
                return Err(self.fault("unhashable", &item, position, function));
            }
            into.push(item);
            obey(py, &self.budget)?;
            // Otherwise a generator that never ends would fill the memory.
            if into.len() > MAX_OPTIONS {
                return Err(self.fault("endless", &given, position, function));
            }
        }
        Ok(())
    }

    fn frame<W>(&self, position: Object<'py>, is_whole: bool) -> PyResult<Frame<'py, W>> {
        let (mut children, mut bar) = (Vec::new(), None);
        if let Some(components) = self.components.as_ref().filter(|_| is_whole) {
            self.gather(components.call1((&position,)), &position, "components", &mut children)?;
        } else {
            if self.open.contains(&position)? {
                return Err(self.fault("cycle", &self.open, &position, "options"));
            }
            self.open.set_item(&position, true)?;
            for player in &self.players {
                bar = Some(children.len());
                self.gather(self.options.call1((&position, player)), &position, "options", &mut children)?;
            }
        }
        Ok(Frame { position, worths: Vec::with_capacity(children.len()), children, bar })
    }

    fn memo(&self, is_whole: bool) -> &Bound<'py, PyDict> {
        if is_whole && self.components.is_some() { &self.wholes } else { &self.parts }
    }

    fn run<W: Worth>(&self, position: Object<'py>) -> PyResult<W> {
        let py = position.py();
        if let Some(known) = self.memo(true).get_item(&position)? {
            return W::load(&known);
        }
        let (mut frame, mut stack) = (self.frame::<W>(position, true)?, Vec::new());
        loop {
            if let Some(child) = frame.children.get(frame.worths.len()) {
                let is_whole = frame.bar.is_some();
                match self.memo(is_whole).get_item(child)? {
                    Some(known) => frame.worths.push(W::load(&known)?),
                    None => {
                        obey(py, &self.budget)?;
                        let inner = self.frame(child.clone(), is_whole)?;
                        stack.push(std::mem::replace(&mut frame, inner));
                    }
                }
                continue;
            }
            let (worths, bar) = (frame.worths, frame.bar);
            let worth = step(py, self.timeout, move |budget| match bar {
                Some(bar) => W::braces(&worths[..bar], &worths[bar..], budget),
                None => W::sum(&worths, budget),
            })?;
            self.memo(bar.is_none()).set_item(&frame.position, worth.store(py)?)?;
            if bar.is_some() {
                self.open.del_item(&frame.position)?;
            }
            let Some(outer) = stack.pop() else { return Ok(worth) };
            frame = outer;
            frame.worths.push(worth);
        }
    }
}

impl Memo {
    fn search<'py>(
        &self,
        options: Object<'py>,
        components: Option<Object<'py>>,
        players: [Object<'py>; 2],
        parts: &Py<PyDict>,
        timeout: Option<f64>,
    ) -> PyResult<Search<'py>> {
        let py = options.py();
        let (budget, wholes, parts) =
            (Limits::of_call(py, timeout)?.budget(), self.wholes.bind(py).clone(), parts.bind(py).clone());
        Ok(Search { options, components, players, budget, timeout, wholes, parts, open: PyDict::new(py) })
    }
}

#[pymethods]
impl Memo {
    #[new]
    fn new(py: Python) -> Memo {
        let [wholes, parts, forms] = [(); 3].map(|()| PyDict::new(py).unbind());
        Memo { wholes, parts, forms }
    }

    fn value<'py>(
        &self,
        options: Object<'py>,
        components: Option<Object<'py>>,
        players: [Object<'py>; 2],
        position: Object<'py>,
        timeout: Option<f64>,
    ) -> PyResult<Value> {
        self.search(options, components, players, &self.parts, timeout)?
            .run::<Game>(position)
            .map(Value::from)
    }

    /// Components are not used, since they may leave out parts that are only worth 0.
    fn form<'py>(
        &self,
        options: Object<'py>,
        players: [Object<'py>; 2],
        position: Object<'py>,
        timeout: Option<f64>,
    ) -> PyResult<Form> {
        self.search(options, None, players, &self.forms, timeout)?.run(position)
    }

    fn loopy<'py>(
        &self,
        options: Object<'py>,
        players: [Object<'py>; 2],
        position: Object<'py>,
        timeout: Option<f64>,
    ) -> PyResult<Value> {
        let (py, search) = (position.py(), self.search(options, None, players, &self.parts, timeout)?);
        let numbers = PyDict::new(py);
        numbers.set_item(&position, 0)?;
        let (mut positions, mut moves, mut next) = (vec![position], Vec::new(), 0);
        while let Some(position) = positions.get(next).cloned() {
            obey(py, &search.budget)?;
            for (player, is_left) in search.players.iter().zip([true, false]) {
                let mut options = Vec::new();
                search.gather(
                    search.options.call1((&position, player)),
                    &position,
                    "options",
                    &mut options,
                )?;
                for option in options {
                    let number: u32 =
                        numbers.call_method1("setdefault", (&option, positions.len()))?.extract()?;
                    positions.extend((number as usize == positions.len()).then_some(option));
                    moves.push((next as u32, number, is_left));
                }
            }
            next += 1;
        }
        loopy_game(py, positions.len(), moves, 0)
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        [&self.wholes, &self.parts, &self.forms].into_iter().try_for_each(|table| visit.call(table))
    }
}

//! A ruleset that is written in Python, as a [`Rulebook`].
//!
//! Positions are numbered, and what the user's functions say of each is kept. Two things cannot happen inside a
//! search: an exception cannot pass through it, and the interpreter must not be called on a deep or a borrowed
//! stack. In either case the solvers are *spoilt*: they are told that no position has a move, and are thrown
//! away. After a deep stack, the positions below are listed from the top, and the question is asked again.

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use dicotic_base::{Budget, Interrupted, Player, Result};
use dicotic_lang::Evaluated;
use dicotic_loopy::Loopy;
use dicotic_partizan::{About, InPlay, Options, Rulebook, Term};
use pyo3::exceptions::{PyException, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString};
use pyo3::{PyTraverseError, PyVisit};

use crate::form::Form;
use crate::value::Value;
use crate::work::{Limits, OrRaise, guarded};

const MAX_OPTIONS: usize = 1 << 22;
/// The interpreter is called with at most so much more of the stack in use than when it called.
const STACK_BYTES: usize = 192 << 10;
/// The longest cycle that an error shows whole.
const SHOWN_CYCLE: usize = 64;

type Number = u32;

/// What is asked of a position: a player's options, or with none its components.
type Ask = Option<Player>;

struct Rules {
    is_spoilt: Arc<AtomicBool>,
}

impl Rules {
    /// The positions that the search on this thread gives, unless it is spoilt.
    fn answer(&self, position: Number, ask: Ask) -> Arc<[Number]> {
        let search = CURRENT.with_borrow(Clone::clone).filter(|_| !self.is_spoilt.load(Relaxed));
        search
            .and_then(|search| Python::attach(|py| search.answer_in_place(py, position, ask)))
            .unwrap_or_else(|| {
                self.is_spoilt.store(true, Relaxed);
                Arc::default()
            })
    }
}

impl Rulebook for Rules {
    type Position = Number;

    fn about(&self) -> About {
        About::new("A ruleset in Python")
    }

    fn moves(&self, &position: &Number, player: Player, options: &mut Options<Number>) {
        self.answer(position, Some(player)).iter().for_each(|&option| options.add(option));
    }

    fn components(&self, position: Number, visit: impl FnMut(Number)) {
        self.answer(position, None).iter().copied().for_each(visit);
    }
}

/// What is known of one ruleset.
#[pyclass(frozen, module = "dicotic._core")]
pub(crate) struct Memo {
    numbers: Py<PyDict>,
    positions: Py<PyList>,
    /// Never locked while Python runs.
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    /// For each position: Left's options, Right's, and its components.
    answers: Vec<[Option<Arc<[Number]>>; 3]>,
    solvers: Option<(InPlay<Rules>, Arc<AtomicBool>)>,
}

enum Failure {
    Raised(PyErr),
    TooDeep(Number, Ask),
}

/// One question, on the thread that asked it.
struct Search {
    memo: Py<Memo>,
    options: Py<PyAny>,
    components: Option<Py<PyAny>>,
    players: [Py<PyAny>; 2],
    budget: Budget,
    stack_start: usize,
    failure: RefCell<Option<Failure>>,
    /// The latest positions that were searched. In a cycle they go round it.
    latest: RefCell<VecDeque<Number>>,
}

thread_local!(static CURRENT: RefCell<Option<Rc<Search>>> = const { RefCell::new(None) });

fn stack_pointer() -> usize {
    std::ptr::from_ref(std::hint::black_box(&std::hint::black_box(0u8))).addr()
}

/// An exception from `_errors`, which can shorten a position's `repr`.
fn fault(kind: &str, detail: &Bound<PyAny>, position: &Bound<PyAny>, function: &str) -> PyErr {
    let errors = position.py().import("dicotic._errors");
    errors
        .and_then(|errors| errors.call_method1("in_ruleset", (kind, detail, position, function)))
        .map_or_else(|failure| failure, PyErr::from_value)
}

impl Memo {
    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn number(&self, position: &Bound<PyAny>) -> PyResult<Number> {
        let (numbers, positions) = (self.numbers.bind(position.py()), self.positions.bind(position.py()));
        if let Some(number) = numbers.get_item(position)? {
            return number.extract();
        }
        let number = positions.len() as Number;
        positions.append(position)?;
        numbers.set_item(position, number).map(|()| number)
    }

    /// A position with solvers that are not spoilt yet, and the flag that says when they are.
    fn in_play(&self, position: Number) -> (Term, Arc<AtomicBool>) {
        let mut known = self.known();
        known.solvers.take_if(|(_, is_spoilt)| is_spoilt.load(Relaxed));
        let (game, is_spoilt) = known.solvers.get_or_insert_with(|| {
            let is_spoilt = Arc::<AtomicBool>::default();
            (InPlay::new(Rules { is_spoilt: is_spoilt.clone() }, position).on_this_thread(), is_spoilt)
        });
        (Term::position(game.with(position)), is_spoilt.clone())
    }
}

impl Search {
    fn kept(&self, position: Number, ask: Ask) -> Option<Arc<[Number]>> {
        if ask.is_none() && self.components.is_none() {
            return Some(Arc::new([position]));
        }
        self.memo.get().known().answers.get(position as usize)?[ask.map_or(2, |player| player as usize)]
            .clone()
    }

    /// Calls one of the user's functions, and checks what it gives.
    fn call(&self, py: Python, number: Number, ask: Ask) -> PyResult<Arc<[Number]>> {
        let memo = self.memo.get();
        let position = &memo.positions.bind(py).get_item(number as usize)?;
        let (function, given) = match (ask, &self.components) {
            (None, Some(components)) => ("components", components.bind(py).call1((position,))),
            _ => (
                "options",
                self.options
                    .bind(py)
                    .call1((position, &self.players[ask.map_or(0, |player| player as usize)])),
            ),
        };
        let raised = |error: PyErr| match error.is_instance_of::<PyException>(py) {
            true => fault("raised", error.into_value(py).bind(py), position, function),
            false => error,
        };
        let given = given.map_err(raised)?;
        let is_text = given.is_instance_of::<PyString>() || given.is_instance_of::<PyBytes>();
        let items = given.try_iter().ok().filter(|_| !is_text);
        let obey = || py.check_signals().and_then(|()| self.budget.poll().map_err(Into::into).or_raise(py));
        let mut numbers = Vec::new();
        for item in items.ok_or_else(|| fault("returned", &given, position, function))? {
            let item = item.map_err(raised)?;
            numbers.push(memo.number(&item).map_err(
                |error| match error.is_instance_of::<PyTypeError>(py) {
                    true => fault("unhashable", &item, position, function),
                    false => error,
                },
            )?);
            obey()?;
            // Otherwise a generator that never ends would fill the memory.
            if numbers.len() > MAX_OPTIONS {
                return Err(fault("endless", &given, position, function));
            }
        }
        obey()?;
        let answers = &mut memo.known().answers;
        answers.resize(answers.len().max(number as usize + 1), Default::default());
        Ok(answers[number as usize][ask.map_or(2, |player| player as usize)].insert(numbers.into()).clone())
    }

    /// The answer inside a search, or `None` after noting why there is none.
    fn answer_in_place(&self, py: Python, position: Number, ask: Ask) -> Option<Arc<[Number]>> {
        if ask == Some(Player::Left) {
            let mut latest = self.latest.borrow_mut();
            latest.truncate(SHOWN_CYCLE);
            latest.push_front(position);
        }
        let failure = match self.kept(position, ask) {
            Some(known) => return Some(known),
            None if stack_pointer().abs_diff(self.stack_start) > STACK_BYTES => {
                Failure::TooDeep(position, ask)
            }
            None => match self.call(py, position, ask) {
                Ok(answer) => return Some(answer),
                Err(error) => Failure::Raised(error),
            },
        };
        self.failure.replace(Some(failure));
        None
    }

    /// Makes the next `count` calls that a search from `root` would, starting with `first`.
    fn look_ahead(&self, py: Python, root: Number, first: (Number, Ask), mut count: usize) -> PyResult<()> {
        let mut pending = vec![(root, None), first];
        let mut seen = HashSet::new();
        while count > 0
            && let Some((position, ask)) = pending.pop()
        {
            if !seen.insert((position, ask)) {
                continue;
            }
            let kept = self.kept(position, ask);
            count -= usize::from(kept.is_none());
            for &next in kept.map_or_else(|| self.call(py, position, ask), Ok)?.iter().rev() {
                match ask {
                    Some(_) => pending.push((next, None)),
                    None => pending.extend([(next, Some(Player::Right)), (next, Some(Player::Left))]),
                }
            }
        }
        Ok(())
    }

    fn cycle(&self, py: Python) -> PyResult<PyErr> {
        let latest = self.latest.borrow();
        let length = latest
            .iter()
            .skip(1)
            .position(|&position| position == latest[0])
            .map_or(latest.len(), |gap| gap + 1);
        let mut cycle: Vec<Number> = latest.iter().take(length).rev().copied().collect();
        if length < latest.len() {
            let earliest = (0..length).min_by_key(|&place| cycle[place]).unwrap_or(0);
            cycle.rotate_left(earliest);
        }
        let positions = self.memo.get().positions.bind(py);
        let steps = cycle
            .into_iter()
            .map(|number| positions.get_item(number as usize))
            .collect::<PyResult<Vec<_>>>()?;
        Ok(fault("cycle", PyList::new(py, &steps)?.as_any(), &steps[0], "options"))
    }

    fn ask<T>(
        self: Rc<Self>,
        position: &Bound<PyAny>,
        question: fn(&Term, &Budget) -> Result<T>,
    ) -> PyResult<T> {
        let py = position.py();
        let position = self.memo.get().number(position)?;
        let mut ahead = 1 << 8;
        loop {
            let (game, is_spoilt) = self.memo.get().in_play(position);
            let outer = CURRENT.replace(Some(self.clone()));
            let result = guarded(|| question(&game, &self.budget));
            CURRENT.set(outer);
            match (self.failure.take(), result) {
                (Some(Failure::Raised(error)), _) => return Err(error),
                (Some(Failure::TooDeep(deep, ask)), _) => {
                    self.look_ahead(py, position, (deep, ask), ahead)?;
                }
                // Another question, on another thread or inside this one, failed meanwhile.
                _ if is_spoilt.load(Relaxed) => {}
                (None, Err(error)) if error.interruption() == Some(Interrupted::Cycle) => {
                    return Err(self.cycle(py)?);
                }
                (None, result) => return result.or_raise(py),
            }
            ahead = ahead.saturating_mul(2);
        }
    }
}

/// The user's `options`, their `components` if those are to be used, and Python's two players.
type Functions = (Py<PyAny>, Option<Py<PyAny>>, [Py<PyAny>; 2]);

fn ask<T>(
    memo: &Bound<Memo>,
    (options, components, players): Functions,
    position: &Bound<PyAny>,
    timeout: Option<f64>,
    question: fn(&Term, &Budget) -> Result<T>,
) -> PyResult<T> {
    let is_interrupted = Arc::<AtomicBool>::default();
    let flag = is_interrupted.clone();
    // What a signal raises outranks the failure that it then causes.
    let signal = Arc::<OnceLock<PyErr>>::default();
    let raised = signal.clone();
    // Long arithmetic calls no Python, so other threads and Ctrl-C get their turn here.
    let take_turns = move |_| {
        Python::attach(|py| {
            py.detach(|| ());
            if let Err(error) = py.check_signals() {
                raised.get_or_init(|| error);
                flag.store(true, Relaxed);
            }
        });
    };
    let budget = Limits::of_call(memo.py(), timeout)?
        .budget()
        .with_cancel_flag(is_interrupted)
        .with_observer(take_turns);
    let memo = memo.clone().unbind();
    let (failure, latest) = Default::default();
    let answer = Rc::new(Search {
        memo,
        options,
        components,
        players,
        budget,
        stack_start: stack_pointer(),
        failure,
        latest,
    })
    .ask(position, question);
    signal.get().map_or(answer, |error| Err(error.clone_ref(position.py())))
}

#[pymethods]
impl Memo {
    #[new]
    fn new(py: Python) -> Memo {
        Memo {
            numbers: PyDict::new(py).unbind(),
            positions: PyList::empty(py).unbind(),
            known: Mutex::default(),
        }
    }

    fn value(
        memo: &Bound<Memo>,
        rules: Functions,
        position: &Bound<PyAny>,
        timeout: Option<f64>,
    ) -> PyResult<Value> {
        ask(memo, rules, position, timeout, |game, budget| game.value(budget).map(Value::from))
    }

    fn outcome(
        memo: &Bound<Memo>,
        rules: Functions,
        position: &Bound<PyAny>,
        timeout: Option<f64>,
    ) -> PyResult<String> {
        // If the search meets a cycle, the one for the value goes round it in order.
        let outcome = |game: &Term, budget: &Budget| match game.outcome(budget) {
            Err(error) if error.interruption() == Some(Interrupted::Cycle) => {
                Ok(game.value(budget)?.outcome())
            }
            outcome => outcome,
        };
        ask(memo, rules, position, timeout, outcome).map(|outcome| outcome.to_string())
    }

    fn form(
        memo: &Bound<Memo>,
        rules: Functions,
        position: &Bound<PyAny>,
        timeout: Option<f64>,
    ) -> PyResult<Form> {
        ask(memo, rules, position, timeout, |game, budget| game.game_tree(budget).map(Form))
    }

    fn loopy(
        memo: &Bound<Memo>,
        rules: Functions,
        position: &Bound<PyAny>,
        timeout: Option<f64>,
    ) -> PyResult<Value> {
        ask(memo, rules, position, timeout, |game, budget| {
            Ok(Evaluated::from(Loopy::of_position(game, budget)?).into())
        })
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.numbers).and_then(|()| visit.call(&self.positions))
    }
}

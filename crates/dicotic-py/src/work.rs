//! Runs work for Python: without the GIL, under limits, and with every failure an exception.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use dicotic_base::{Budget, Error, ErrorKind, Interrupted, Progress, Result};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::fork;

/// Work is first tried on the calling thread for this long, which spares small questions a thread.
const FIRST_TRY: Duration = Duration::from_millis(4);
/// The time between two looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(50);
/// Work that is this late in obeying its budget is left to end by itself.
const GRACE: Duration = Duration::from_millis(400);

/// How many blocks of `dicotic.limits` with a `max_memory` are open, on any thread.
static MEMORY_BLOCKS: AtomicIsize = AtomicIsize::new(0);

#[pyfunction]
pub(crate) fn count_memory_blocks(change: isize) {
    MEMORY_BLOCKS.fetch_add(change, Relaxed);
}

/// The settings of `dicotic.limits`, as they are for one call.
#[derive(FromPyObject)]
pub(crate) struct Limits {
    timeout: Option<f64>,
    max_memory: Option<u64>,
    threads: Option<usize>,
    progress: Option<Py<PyAny>>,
}

impl Limits {
    pub(crate) fn of_call(py: Python, timeout: Option<f64>) -> PyResult<Limits> {
        py.import("dicotic._limits")?.call_method1("of_call", (timeout,))?.extract()
    }

    pub(crate) fn timeout(&self) -> Option<Duration> {
        self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
    }

    pub(crate) fn budget(&self) -> Budget {
        let budget = self.timeout().into_iter().fold(Budget::new(), Budget::with_timeout);
        self.max_memory.into_iter().fold(budget, Budget::with_max_memory)
    }
}

/// The exception for `error`. Its place is given as an offset in bytes.
pub(crate) fn exception(py: Python, error: &Error, is_late: bool) -> PyErr {
    let class = match error.kind() {
        ErrorKind::Syntax => "ParseError",
        ErrorKind::Domain => "DomainError",
        _ if matches!(error.interruption(), Some(Interrupted::Timeout(_))) => "Timeout",
        ErrorKind::Limit if is_late => "Timeout",
        ErrorKind::Limit => "LimitError",
        ErrorKind::File => "FileError",
        _ => "Error",
    };
    let arguments = (class, error.to_string(), error.help(), error.span().map(|span| span.start));
    py.import("dicotic._errors")
        .and_then(|errors| errors.call_method1("build", arguments))
        .map_or_else(|failure| failure, PyErr::from_value)
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self, py: Python) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T> {
    fn or_raise(self, py: Python) -> PyResult<T> {
        self.map_err(|error| exception(py, &error, false))
    }
}

/// The operators of the libraries panic when the value store is full.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(match message.unwrap_or_default() {
            message if message.contains("store is full") => Error::limit(message),
            message => Error::new(ErrorKind::Cancelled, format!("a fault in dicotic: {message}")),
        })
    })
}

/// The budget for the first try, unless the process is too full for even that.
///
/// Asking Python for the limits costs several small calls, so it is done only while some block has a limit
/// on memory.
#[inline]
fn first_try(py: Python) -> PyResult<Budget> {
    let budget =
        if MEMORY_BLOCKS.load(Relaxed) > 0 { Limits::of_call(py, None)?.budget() } else { Budget::new() };
    budget.admit().map_err(Error::from).or_raise(py)?;
    Ok(budget.with_timeout(FIRST_TRY))
}

/// Runs a step of the value engine, which is usually too short to be worth releasing the GIL for.
#[inline]
pub(crate) fn step<T: Send + 'static>(
    py: Python,
    timeout: Option<f64>,
    work: impl Fn(&Budget) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let budget = first_try(py)?;
    guarded(|| work(&budget)).or_else(|_| watched(py, timeout, work))
}

/// Runs work that may be long. It may be started twice, so it must have no effects.
pub(crate) fn run<T: Send + 'static>(
    py: Python,
    timeout: Option<f64>,
    work: impl Fn(&Budget) -> Result<T> + Send + Sync + 'static,
) -> PyResult<T> {
    // Rayon's global pool would have no threads in a forked child, so it is never used.
    thread_local!(static ALONE: Option<ThreadPool> = ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok());
    if timeout.is_none_or(|seconds| seconds > FIRST_TRY.as_secs_f64()) && ALONE.with(Option::is_some) {
        let budget = first_try(py)?;
        let result = fork::detached(py, || guarded(|| work(&budget)));
        // A search that ran out of time may have settled for "unknown".
        if budget.poll().is_ok() {
            return result.or_raise(py);
        }
    }
    watched(py, timeout, work)
}

/// Runs work on threads of its own, while this one watches for Ctrl-C.
pub(crate) fn watched<T: Send + 'static>(
    py: Python,
    timeout: Option<f64>,
    work: impl FnOnce(&Budget) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let limits = Limits::of_call(py, timeout)?;
    let (cancel, progress) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(Progress::default())));
    let (latest, started) = (progress.clone(), Instant::now());
    let budget = limits.budget().with_cancel_flag(cancel.clone()).with_observer(move |now| {
        _ = latest.lock().map(|mut latest| *latest = now);
        fork::pause();
    });
    let pool = fork::pool(py, limits.threads.unwrap_or(0));
    let pool =
        pool.map_err(|error| Error::limit(format!("could not start threads: {error}"))).or_raise(py)?;
    let (sender, mut receiver) = mpsc::channel();
    pool.spawn(move || {
        _ = sender.send(guarded(|| budget.admit().map_err(Error::from).and_then(|()| work(&budget))));
    });

    let mut wait = |time| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time).ok())
    };
    let passed =
        |slack| limits.timeout().filter(|&timeout| started.elapsed().saturating_sub(slack) >= timeout);
    loop {
        let overdue = || passed(GRACE).map(|timeout| Err(Interrupted::Timeout(timeout).into()));
        if let Some(result) = wait(TICK).or_else(overdue) {
            return result.map_err(|error| exception(py, &error, passed(Duration::ZERO).is_some()));
        }
        let now = progress.lock().map(|now| *now).unwrap_or_default();
        let report = || {
            limits
                .progress
                .iter()
                .try_for_each(|report| report.call1(py, (now.unit, now.done, now.total)).map(drop))
        };
        if let Err(interruption) = py.check_signals().and_then(|()| report()) {
            cancel.store(true, Relaxed);
            wait(GRACE);
            return Err(interruption);
        }
    }
}

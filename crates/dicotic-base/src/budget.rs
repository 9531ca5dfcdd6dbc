//! Deadlines, memory caps, cancellation and progress for long work.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use crate::Instant;
use crate::memory::{self, SURVEY_MICROS};

/// Calls of [`Budget::check`] for each look at the clock.
const CHECKS_PER_POLL: u32 = 512;

// Only the sampling is per thread. The limits are always those of the budget that is checked.
thread_local!(static CHECKS: Cell<u32> = const { Cell::new(0) });

/// Why work stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interrupted {
    /// The time allowed has passed.
    Timeout(Duration),
    /// The process holds, or would need, more than this many bytes.
    Memory(u64),
    /// The cancellation flag was raised.
    Cancelled,
    /// A table has no room for more entries, however much memory there is. The text says which.
    Full(&'static str),
    /// A search that needs every play to end came back to an earlier position.
    Cycle,
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Interrupted::Timeout(limit) => {
                let milliseconds = (limit.as_secs_f64() * 1e3).round().max(1.0);
                write!(f, "stopped at the time limit of {} s", milliseconds / 1e3)
            }
            Interrupted::Memory(bytes) => write!(f, "stopped at the memory limit of {} MiB", bytes >> 20),
            Interrupted::Cancelled => f.write_str("interrupted"),
            Interrupted::Full(cause) => write!(f, "stopped because {cause}"),
            Interrupted::Cycle => {
                f.write_str("play can return to an earlier position, so this is no short game")
            }
        }
    }
}

impl std::error::Error for Interrupted {}

/// How far long work has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is counted, as a plural noun such as "positions"; empty if nothing is.
    pub unit: &'static str,
    /// How many are finished.
    pub done: u64,
    /// How many there will be, if that is known.
    pub total: Option<u64>,
}

type Observer = Arc<dyn Fn(Progress) + Send + Sync>;

/// The limits on one piece of work. All of its threads share it by reference.
///
/// The clock starts when the budget is made. Once a limit is reached, every later poll fails.
#[must_use]
pub struct Budget {
    started: Option<Instant>,
    timeout: Option<Duration>,
    max_memory: Option<u64>,
    cancel: Option<Arc<AtomicBool>>,
    /// Raised when the work of a [branch](Budget::branch) is no longer wanted.
    abandoned: Option<Arc<AtomicBool>>,
    observer: Option<Observer>,
    unit: Mutex<(&'static str, Option<u64>)>,
    done: AtomicU64,
    surveyed_at: AtomicU64,
    memory_at_first: OnceLock<u64>,
    stopped: OnceLock<Interrupted>,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget::new()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("timeout", &self.timeout)
            .field("max_memory", &self.max_memory)
            .field("stopped", &self.stopped.get())
            .finish_non_exhaustive()
    }
}

impl Budget {
    /// A budget with no deadline, which stops work before it exhausts the machine's memory.
    pub fn new() -> Budget {
        Budget::started_at(Some(Instant::now()))
    }

    /// With no start, the budget never looks at a limit.
    fn started_at(started: Option<Instant>) -> Budget {
        Budget {
            started,
            timeout: None,
            max_memory: None,
            cancel: None,
            abandoned: None,
            observer: None,
            unit: Mutex::default(),
            done: AtomicU64::new(0),
            surveyed_at: AtomicU64::new(0),
            memory_at_first: OnceLock::new(),
            stopped: OnceLock::new(),
        }
    }

    /// Runs `work` with no limits. The operators, which cannot return an error, are built on this.
    ///
    /// # Panics
    /// If `work` fails all the same, because a table is [`Interrupted::Full`].
    pub fn unlimited<T>(work: impl FnOnce(&Budget) -> Result<T, Interrupted>) -> T {
        work(&Budget::started_at(None)).unwrap_or_else(|reason| panic!("{reason}"))
    }

    /// Stops work once `timeout` has passed.
    pub fn with_timeout(self, timeout: Duration) -> Budget {
        Budget { timeout: Some(timeout), ..self }
    }

    /// Stops work once the whole process holds more than `bytes`.
    pub fn with_max_memory(self, bytes: u64) -> Budget {
        Budget { max_memory: Some(bytes), ..self }
    }

    /// Stops work once `flag` is raised.
    pub fn with_cancel_flag(self, flag: Arc<AtomicBool>) -> Budget {
        Budget { cancel: Some(flag), ..self }
    }

    /// Calls `observer` about a hundred times a second while work runs, from any of its threads.
    pub fn with_observer(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Budget {
        Budget { observer: Some(Arc::new(observer)), ..self }
    }

    /// A budget for a part of the work that may be given up: it has the same limits, and at most `time`.
    pub fn share(&self, time: Duration) -> Budget {
        let left = self
            .started
            .zip(self.timeout)
            .map(|(started, timeout)| timeout.saturating_sub(started.elapsed()));
        let timeout = Some(left.map_or(time, |left| left.min(time)));
        let memory_at_first = self.memory_at_first.clone();
        Budget {
            timeout,
            memory_at_first,
            max_memory: self.max_memory,
            cancel: self.cancel.clone(),
            abandoned: self.abandoned.clone(),
            observer: self.observer.clone(),
            ..Budget::new()
        }
    }

    /// The same limits, for a loop over `total` elements whose work may turn out not to be wanted. It is also
    /// cancelled by `abandoned`, and its progress is the number `done`, whatever the elements count for themselves.
    pub fn branch(&self, abandoned: Arc<AtomicBool>, done: Arc<AtomicU64>, total: u64) -> Budget {
        let of_loop = |observer: Observer| -> Observer {
            Arc::new(move |_| {
                observer(Progress { unit: "elements", done: done.load(Relaxed), total: Some(total) });
            })
        };
        Budget {
            timeout: self.timeout,
            max_memory: self.max_memory,
            memory_at_first: self.memory_at_first.clone(),
            surveyed_at: AtomicU64::new(self.surveyed_at.load(Relaxed)),
            cancel: self.cancel.clone(),
            abandoned: Some(abandoned),
            observer: self.observer.clone().map(of_loop),
            ..Budget::started_at(self.started)
        }
    }

    /// The check for inner loops, whose steps take microseconds or less. Most calls only count.
    #[inline]
    pub fn check(&self) -> Result<(), Interrupted> {
        let checks = CHECKS.get().wrapping_add(1);
        CHECKS.set(checks);
        if checks.is_multiple_of(CHECKS_PER_POLL) { self.poll() } else { Ok(()) }
    }

    /// The check for a step whose cost grows with its input: it counts as so many calls of
    /// [`check`](Budget::check).
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<(), Interrupted> {
        let checks = u64::from(CHECKS.get() % CHECKS_PER_POLL).saturating_add(steps);
        CHECKS.set(checks as u32);
        if checks >= u64::from(CHECKS_PER_POLL) { self.poll() } else { Ok(()) }
    }

    /// The check for slow steps: it looks at the limits now.
    #[cold]
    pub fn poll(&self) -> Result<(), Interrupted> {
        match self.stopped.get() {
            Some(&reason) => Err(reason),
            None => self.look().map_err(|reason| *self.stopped.get_or_init(|| reason)),
        }
    }

    fn look(&self) -> Result<(), Interrupted> {
        let Some(started) = self.started else { return Ok(()) };
        if self.cancel.iter().chain(&self.abandoned).any(|flag| flag.load(Relaxed)) {
            return Err(Interrupted::Cancelled);
        }
        let elapsed = started.elapsed();
        if let Some(timeout) = self.timeout.filter(|&timeout| elapsed >= timeout) {
            return Err(Interrupted::Timeout(timeout));
        }
        let now = elapsed.as_micros() as u64;
        if now < self.surveyed_at.load(Relaxed) + SURVEY_MICROS {
            return self.stay_under_ceiling(started + elapsed);
        }
        if let Some(observer) = &self.observer {
            observer(self.progress());
        }
        // Set last, so that an observer which holds one thread back is called by all the others too.
        self.surveyed_at.store(now, Relaxed);
        self.afford(0)
    }

    /// The only limit on memory for work that ends before its first survey.
    fn stay_under_ceiling(&self, now: Instant) -> Result<(), Interrupted> {
        let lately = memory::lately_in_use(now);
        let passed = (lately > 0).then(|| self.memory_limit()).flatten().filter(|&limit| lately > limit);
        let Some(limit) = passed else { return Ok(()) };
        let ceiling = memory::ceiling(limit, lately);
        // Much may have been freed since the last measurement.
        if lately > ceiling && memory::in_use() > ceiling { Err(Interrupted::Memory(limit)) } else { Ok(()) }
    }

    /// Fails if the process is too full for even the shortest work. Call it before each of many pieces
    /// of work, since one that is short may never check its budget.
    pub fn admit(&self) -> Result<(), Interrupted> {
        self.started.map_or(Ok(()), |started| self.stay_under_ceiling(started))
    }

    /// Fails unless `bytes` more would fit under the memory limit. Call it before one large allocation.
    pub fn reserve(&self, bytes: u64) -> Result<(), Interrupted> {
        if bytes < 1 << 20 { Ok(()) } else { self.afford(bytes) }
    }

    /// Fails if `table` is about to double, and that would not fit under the memory limit. A table holds
    /// both its old and its new slots while it grows, which no later check could undo.
    #[inline]
    pub fn reserve_growth<K, V, S>(&self, table: &HashMap<K, V, S>) -> Result<(), Interrupted> {
        // A step between two calls may add a few entries.
        let is_nearly_full = table.len() + 2 >= table.capacity();
        if is_nearly_full {
            self.reserve((table.capacity() * 16 / 7 * (size_of::<(K, V)>() + 1)) as u64)
        } else {
            Ok(())
        }
    }

    fn afford(&self, bytes: u64) -> Result<(), Interrupted> {
        let Some(limit) = self.memory_limit() else { return Ok(()) };
        let in_use = memory::in_use();
        // Stored values are never freed, so work that starts near the limit gets a little headroom.
        let at_first = *self.memory_at_first.get_or_init(|| in_use);
        let allowed = at_first.clamp(limit - limit / 16, limit).saturating_add(limit / 16);
        if in_use.saturating_add(bytes) > allowed { Err(Interrupted::Memory(limit)) } else { Ok(()) }
    }

    /// Whether the process holds over a quarter of its limit. Tables that are only kept in case they are
    /// wanted again should then be dropped.
    pub fn is_memory_scarce(&self) -> bool {
        let in_use = self.started.map_or(0, memory::lately_in_use);
        in_use > 0 && self.memory_limit().is_some_and(|limit| in_use > limit / 4)
    }

    /// The most memory that the process may hold, if there is a limit.
    pub fn memory_limit(&self) -> Option<u64> {
        self.started?;
        self.max_memory.into_iter().chain(*memory::SAFE_LIMIT).min()
    }

    /// How far the work has come.
    pub fn progress(&self) -> Progress {
        let (unit, total) = self.unit.lock().map(|unit| *unit).unwrap_or_default();
        Progress { unit, done: self.done.load(Relaxed), total }
    }

    /// Starts counting progress in a new `unit`, from zero towards `total`.
    pub fn begin(&self, unit: &'static str, total: Option<u64>) {
        if let Ok(mut current) = self.unit.lock() {
            *current = (unit, total);
        }
        self.done.store(0, Relaxed);
    }

    /// Counts `amount` more units as done. Threads share the counter, so report in batches.
    pub fn advance(&self, amount: u64) {
        self.done.fetch_add(amount, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_raised_flag_stops_work_for_good() {
        let flag = Arc::new(AtomicBool::new(false));
        let budget = Budget::new().with_cancel_flag(flag.clone());
        assert_eq!(budget.poll(), Ok(()));
        flag.store(true, Relaxed);
        assert_eq!(budget.poll(), Err(Interrupted::Cancelled));
        flag.store(false, Relaxed);
        assert_eq!(budget.poll(), Err(Interrupted::Cancelled));
    }

    #[test]
    fn an_allocation_past_the_limit_is_refused_beforehand() {
        let budget = Budget::new().with_max_memory(1 << 30);
        assert_eq!(budget.reserve(1 << 20), Ok(()));
        assert!(matches!(budget.reserve(2 << 30), Err(Interrupted::Memory(_))));
    }
}

//! Shares the elements of a loop among the threads.
//!
//! Each thread takes the next run of elements. What the runs give, print and note is put together in their order,
//! up to the first that fails or decides. So nothing depends on the threads, and later work is then abandoned.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::ControlFlow::Continue;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use dicotic_base::{Budget, Instant, Result};
use dicotic_notation::Note;

use super::fold::Flow;
use super::{Blame, Evaluator};
use crate::value::{Value, admit_list};

/// Waking the threads takes a tenth of this, so a loop that ends sooner stays on one. Runs grow to take as long.
const WORTH_SHARING: Duration = Duration::from_micros(200);
/// Each thread copies the chain of calls, so loops deep in a recursion are not shared.
const DEEPEST_SHARED: usize = 64;

/// Does the elements at some places.
pub(super) type Work<'w> = dyn Fn(&mut Evaluator, Range<u64>, &mut Vec<Value>) -> Result<Flow> + Sync + 'w;

/// What one run of elements gave.
struct Run {
    end: u64,
    kept: Vec<Value>,
    notes: Vec<Note>,
    lines: Vec<String>,
    flow: Result<Flow>,
    blame: Blame,
}

/// The runs so far as one, and those that wait for an earlier one.
struct Gathered {
    whole: Run,
    waiting: BTreeMap<u64, Run>,
    printed: usize,
}

/// Lets no thread start on the elements before all have come, and none join later. A thread that waits inside an
/// element takes up other jobs, and a late member could so bury the element that would decide.
#[derive(Default)]
struct Gate {
    /// How many helpers have come, and whether it is too late.
    state: Mutex<(u64, bool)>,
    changed: Condvar,
}

impl Gate {
    /// Waits for the start, unless that has been.
    fn admits(&self) -> bool {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let is_in_time = !state.1;
        state.0 += 1;
        self.changed.notify_all();
        drop(self.changed.wait_while(state, |state| !state.1));
        is_in_time
    }

    fn start(&self, helpers: u64) {
        /// Threads that take longer are busy with other work.
        const PATIENCE: Duration = Duration::from_millis(50);
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.changed.wait_timeout_while(state, PATIENCE, |state| state.0 < helpers);
        waited.unwrap_or_else(PoisonError::into_inner).0.1 = true;
        self.changed.notify_all();
    }
}

struct Team<'t> {
    leader: &'t Evaluator<'t>,
    work: &'t Work<'t>,
    budget: Budget,
    count: u64,
    next: AtomicU64,
    /// No run that starts here or later is wanted.
    stop: AtomicU64,
    done: Arc<AtomicU64>,
    abandoned: Arc<AtomicBool>,
    gathered: Mutex<Gathered>,
}

impl Team<'_> {
    fn member(&self) {
        let leader = self.leader;
        let mut evaluator = Evaluator {
            assigned: Cow::Borrowed(&*leader.assigned),
            stack: leader.stack[leader.base..].to_vec(),
            calls: leader.calls.clone(),
            origin: leader.origin,
            held_lines: Some(Vec::new()),
            is_one_of_many: true,
            ..Evaluator::new(leader.session, &self.budget)
        };
        // No run is so long that one thread could be left with much of the work.
        let longest = (self.count / (16 * rayon::current_num_threads() as u64)).max(1);
        let mut length = 1;
        loop {
            let start = self.next.fetch_add(length, Relaxed);
            if start >= self.stop.load(Relaxed) {
                return;
            }
            let (end, began) = (self.count.min(start + length), Instant::now());
            let mut kept = Vec::new();
            let flow = (self.work)(&mut evaluator, start..end, &mut kept);
            if !matches!(flow, Ok(Continue(()))) {
                self.stop.fetch_min(start, Relaxed);
            }
            length =
                if began.elapsed() < WORTH_SHARING { longest.min(2 * length) } else { length.div_ceil(2) };
            self.done.fetch_add(end - start, Relaxed);
            let (notes, lines) =
                (std::mem::take(&mut evaluator.notes), evaluator.held_lines.replace(Vec::new()));
            self.gather(
                start,
                Run { end, kept, notes, lines: lines.unwrap_or_default(), flow, blame: evaluator.blame },
            );
        }
    }

    fn gather(&self, start: u64, run: Run) {
        let Gathered { whole, waiting, printed } =
            &mut *self.gathered.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.insert(start, run);
        while matches!(whole.flow, Ok(Continue(())))
            && let Some(run) = waiting.remove(&whole.end)
        {
            *printed += run.lines.len();
            run.lines.iter().for_each(|line| self.leader.session.printer.print(line));
            let length = whole.kept.len() + run.kept.len();
            let room =
                if length > whole.kept.capacity() { admit_list(length as u64, &self.budget) } else { Ok(()) };
            whole.kept.extend(run.kept.into_iter().filter(|_| room.is_ok()));
            let is_new = |note: &Note| whole.notes.iter().all(|earlier| earlier.message != note.message);
            let notes: Vec<Note> = run.notes.into_iter().filter(is_new).collect();
            whole.notes.extend(notes);
            whole.notes.truncate(super::MOST_NOTES);
            whole.flow = room.and(run.flow);
            whole.blame = run.blame;
            whole.end = run.end;
        }
        if !matches!(whole.flow, Ok(Continue(()))) {
            self.stop.store(0, Relaxed);
            self.abandoned.store(true, Relaxed);
        }
    }
}

impl Evaluator<'_> {
    /// Does `count` elements, on all threads unless they prove quick, or did so when `is_light` was last set.
    pub(super) fn share(
        &mut self,
        count: u64,
        is_light: &AtomicBool,
        kept: &mut Vec<Value>,
        work: &Work,
    ) -> Result<Flow> {
        let has_threads = !cfg!(target_family = "wasm");
        if !has_threads || self.is_one_of_many || count < 2 || self.calls.depth() > DEEPEST_SHARED {
            return work(self, 0..count, kept);
        }
        let began = Instant::now();
        let mut start = 0;
        while is_light.load(Relaxed) && began.elapsed() < WORTH_SHARING {
            let end = count.min(2 * start + 1);
            let flow = work(self, start..end, kept)?;
            if flow.is_break() || end == count {
                is_light.store(began.elapsed() < WORTH_SHARING, Relaxed);
                return Ok(flow);
            }
            start = end;
        }
        let (flow, busy) = self.on_all_threads(start..count, kept, work);
        is_light.store(start == 0 && busy < WORTH_SHARING, Relaxed);
        flow
    }

    /// Also gives the time that this thread's share took.
    #[inline(never)]
    fn on_all_threads(
        &mut self,
        places: Range<u64>,
        kept: &mut Vec<Value>,
        work: &Work,
    ) -> (Result<Flow>, Duration) {
        let (done, abandoned) = (Arc::new(AtomicU64::new(places.start)), Arc::new(AtomicBool::new(false)));
        let whole = Run {
            end: places.start,
            kept: std::mem::take(kept),
            notes: Vec::new(),
            lines: Vec::new(),
            flow: Ok(Continue(())),
            blame: Blame::default(),
        };
        let team = Team {
            leader: self,
            work,
            budget: self.budget.branch(abandoned.clone(), done.clone(), places.end),
            count: places.end,
            next: AtomicU64::new(places.start),
            stop: AtomicU64::new(places.end),
            done,
            abandoned,
            gathered: Mutex::new(Gathered { whole, waiting: BTreeMap::new(), printed: 0 }),
        };
        let gate = Gate::default();
        let helpers = (rayon::current_num_threads() as u64).min(places.end - places.start) - 1;
        let busy = rayon::scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| {
                    if gate.admits() {
                        team.member();
                    }
                });
            }
            gate.start(helpers);
            let began = Instant::now();
            team.member();
            began.elapsed()
        });
        let Gathered { whole, printed, .. } =
            team.gathered.into_inner().unwrap_or_else(PoisonError::into_inner);
        *kept = whole.kept;
        self.note(whole.notes);
        self.printed += printed;
        self.blame = whole.blame;
        (whole.flow, busy)
    }
}

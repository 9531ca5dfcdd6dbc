//! Keeps all work out of the value store while the process forks.
//!
//! A child has only the thread that forked. A lock that another thread held at that moment would never be
//! released. So before a fork every working thread stops at a gate, where it holds none. The gate is made
//! of atomics for the same reason.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

const NAP: Duration = Duration::from_micros(200);
/// A thread that has not come to the gate by now is waiting for one that has, or is deep in arithmetic.
/// Either way it is not in the store.
const PATIENCE: Duration = Duration::from_secs(2);

/// The forks that are under way.
static FORKS: AtomicUsize = AtomicUsize::new(0);
/// The threads that may be in the store.
static INSIDE: AtomicUsize = AtomicUsize::new(0);
/// Locked only by the holder of the GIL, so never during a fork.
static POOLS: Mutex<Vec<Weak<ThreadPool>>> = Mutex::new(Vec::new());

fn enter() {
    INSIDE.fetch_add(1, SeqCst);
    pause();
}

fn leave() {
    INSIDE.fetch_sub(1, SeqCst);
}

/// Waits at the gate if a fork is under way. Only a thread that is inside may call this.
pub(crate) fn pause() {
    while FORKS.load(SeqCst) > 0 {
        leave();
        while FORKS.load(SeqCst) > 0 {
            std::thread::sleep(NAP);
        }
        INSIDE.fetch_add(1, SeqCst);
    }
}

/// Runs short work without the GIL. A fork waits for its end, so it must not panic.
pub(crate) fn detached<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> T {
    py.detach(|| {
        enter();
        let result = work();
        leave();
        result
    })
}

/// Threads for long work, whose budget must call [`pause`]. With 0 there is one for each core.
pub(crate) fn pool(_: Python, threads: usize) -> Result<Arc<ThreadPool>, ThreadPoolBuildError> {
    let builder =
        ThreadPoolBuilder::new().num_threads(threads).start_handler(|_| enter()).exit_handler(|_| leave());
    let pool = Arc::new(builder.build()?);
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    pools.retain(|pool| pool.strong_count() > 0);
    pools.push(Arc::downgrade(&pool));
    Ok(pool)
}

#[pyfunction]
pub(crate) fn before_fork(py: Python) {
    FORKS.fetch_add(1, SeqCst);
    // Idle threads check no budget, so they are sent to the gate.
    for pool in POOLS.lock().unwrap_or_else(PoisonError::into_inner).iter().filter_map(Weak::upgrade) {
        pool.spawn_broadcast(|_| pause());
    }
    py.detach(|| {
        let started = Instant::now();
        while INSIDE.load(SeqCst) > 0 && started.elapsed() < PATIENCE {
            std::thread::sleep(NAP);
        }
    });
}

#[pyfunction]
pub(crate) fn after_fork_in_parent() {
    FORKS.fetch_sub(1, SeqCst);
}

#[pyfunction]
pub(crate) fn after_fork_in_child() {
    FORKS.store(0, SeqCst);
    INSIDE.store(0, SeqCst);
    POOLS.lock().unwrap_or_else(PoisonError::into_inner).clear();
}

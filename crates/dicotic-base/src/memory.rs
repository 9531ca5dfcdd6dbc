//! How much memory the process holds, and how much the machine would let it hold.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Instant;

/// The time between two looks at memory.
pub(crate) const SURVEY_MICROS: u64 = 10_000;
/// The least room that short work has past a limit. The program's own code takes about as much.
const LEAST_RESERVE: u64 = 8 << 20;

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
/// The latest measurement, and its time since `EPOCH`. All budgets share it, so that work which comes
/// in many short pieces is measured as often as one long piece.
static LATEST: AtomicU64 = AtomicU64::new(0);
static MEASURED_AT: AtomicU64 = AtomicU64::new(0);
/// The limit that the process is past, or 0, and the least that it has held since it passed.
static PASSED_LIMIT: AtomicU64 = AtomicU64::new(0);
static PASSED_WITH: AtomicU64 = AtomicU64::new(0);

/// The resident bytes of the process, or 0 where the platform does not tell.
pub fn in_use() -> u64 {
    let bytes = measure();
    LATEST.store(bytes, Relaxed);
    MEASURED_AT.store(EPOCH.elapsed().as_micros() as u64, Relaxed);
    PASSED_WITH.fetch_min(bytes, Relaxed);
    if bytes <= PASSED_LIMIT.load(Relaxed) {
        PASSED_LIMIT.store(0, Relaxed);
    }
    bytes
}

#[cfg(not(target_arch = "wasm32"))]
fn measure() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// The size of the module's memory, which comes in pages of 64 KiB and never shrinks.
#[cfg(target_arch = "wasm32")]
fn measure() -> u64 {
    (std::arch::wasm32::memory_size::<0>() as u64) << 16
}

/// The same, as it was at most one survey before `now`; 0 until the first.
pub(crate) fn lately_in_use(now: Instant) -> u64 {
    let micros = now.saturating_duration_since(*EPOCH).as_micros() as u64;
    if micros < MEASURED_AT.load(Relaxed) + SURVEY_MICROS { LATEST.load(Relaxed) } else { in_use() }
}

/// The size at which even the shortest work is refused, for a process that holds `bytes`, past `limit`.
///
/// Stored values are never freed. So that the process can still answer small questions once some work has
/// filled it, they have a reserve of a fifth of the limit.
pub(crate) fn ceiling(limit: u64, bytes: u64) -> u64 {
    if PASSED_LIMIT.swap(limit, Relaxed) != limit {
        PASSED_WITH.store(bytes, Relaxed);
    }
    PASSED_WITH.load(Relaxed).saturating_add(LEAST_RESERVE.max(limit / 5))
}

/// The limit on work that was given none: what the machine can spare. Only Linux tells that.
pub(crate) static SAFE_LIMIT: LazyLock<Option<u64>> = LazyLock::new(safe_limit);

/// Three quarters of the machine's memory or of the control group's, or a third of the address
/// space that `ulimit -v` allows, whichever is least.
#[cfg(target_os = "linux")]
fn safe_limit() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

    let mut system = System::new().ok()?;
    let own = sysinfo::get_current_pid().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let no_details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, no_details);
    let group = system.process(own).and_then(|process| process.cgroup_limits());
    let group = group.or_else(|| system.cgroup_limits());
    let memory = group.map_or(system.total_memory(), |group| group.total_memory);

    let address_space = || {
        let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
        limits.split_once("Max address space")?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    let shares = [Some(memory / 4 * 3), address_space().map(|bytes| bytes / 3)];
    shares.into_iter().flatten().filter(|&bytes| bytes > 0).min()
}

#[cfg(not(target_os = "linux"))]
fn safe_limit() -> Option<u64> {
    None
}

//! How much memory the process holds, and how much the machine would let it hold.

use std::sync::LazyLock;

/// Resident bytes, or 0 where the platform does not tell.
pub(crate) fn in_use() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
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

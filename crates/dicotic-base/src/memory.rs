//! How much memory the process holds, and how much the machine would let it hold.

use std::fs::read_to_string;
use std::sync::LazyLock;

/// Resident bytes, or 0 where the platform does not tell.
pub(crate) fn in_use() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// Three quarters of the machine's memory or of the control group's, or a third of the address
/// space that `ulimit -v` allows, whichever is least. Only Linux tells these.
pub(crate) static SAFE_LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| {
    let number_after = |path: &str, label: &str| -> Option<u64> {
        read_to_string(path).ok()?.split_once(label)?.1.split_whitespace().next()?.parse().ok()
    };
    [
        number_after("/proc/meminfo", "MemTotal:").map(|kibibytes| kibibytes * 768),
        number_after("/sys/fs/cgroup/memory.max", "").map(|bytes| bytes / 4 * 3),
        number_after("/proc/self/limits", "Max address space").map(|bytes| bytes / 3),
    ]
    .into_iter()
    .flatten()
    .min()
});

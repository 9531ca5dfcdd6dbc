//! Where a run of the automaton stands. The parts and their shapes are always numbered alike, so this resumes it.

use dicotic_semigroups::apery::Apery;
use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
pub(in crate::solver) struct Rows {
    /// The next row.
    pub row: u64,
    /// The marks in that row and the following ones.
    pub window: Vec<u64>,
    /// The parts that can still hold P-positions.
    pub live: Vec<usize>,
    /// Those that have an odd winner, each with the row in which it ceases to matter.
    pub dying: Vec<(usize, u64)>,
    /// Brent's method: an earlier window, the rows since, and when to take a later one.
    pub earlier: Vec<u64>,
    pub since: u64,
    pub patience: u64,
}

/// By the root.
pub(in crate::solver) type Runs = FxHashMap<Apery, Rows>;

impl Rows {
    /// The lists of numbers that a checkpoint keeps.
    pub(in crate::solver) fn to_lists(&self) -> [Vec<u64>; 5] {
        [
            vec![self.row, self.since, self.patience],
            self.window.clone(),
            self.live.iter().map(|&part| part as u64).collect(),
            self.dying.iter().flat_map(|&(part, row)| [part as u64, row]).collect(),
            self.earlier.clone(),
        ]
    }

    pub(in crate::solver) fn from_lists(
        [counters, window, live, dying, earlier]: [Vec<u64>; 5],
    ) -> Option<Rows> {
        let [row, since, patience] = counters[..] else { return None };
        let live = live.into_iter().map(|part| part.try_into().ok()).collect::<Option<_>>()?;
        let dying = dying.as_chunks().0.iter().map(|&[part, row]| Some((part.try_into().ok()?, row)));
        Some(Rows { row, window, live, dying: dying.collect::<Option<_>>()?, earlier, since, patience })
    }
}

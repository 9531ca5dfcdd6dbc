//! Decides positions with gcd 1, in stints between which limits are checked and checkpoints saved.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use dicotic_base::{Budget, Instant, Interrupted, Result};

use super::automaton::Runs;
use super::checkpoint::Entry;
use super::unpacked::Unpacked;
use super::{checkpoint, packed};
use dicotic_semigroups::apery::Apery;

/// Work is counted in scans of one position's options, each some tens of nanoseconds.
pub(super) const FOREVER: u64 = u64::MAX;
/// Threads start afresh this often, and so learn that the position that they are in no longer matters.
const STINT: u64 = 200_000;
/// A search with no limit on its work calls in the other threads after this much. One with a limit
/// waits longer, so that what it finds seldom depends on their timing.
const SOLO: [u64; 2] = [20_000, 2_000_000];
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(super) struct Stint {
    pub scans: u64,
    pub in_parallel: bool,
    pub trusts_enders: bool,
}

/// A search, and the P-positions that it has found, for one modulus.
pub(super) trait Engine: Send {
    /// Whether the position is P, if this stint settles it; and the scans spent. Each stint makes progress.
    fn work(
        &mut self,
        position: &Apery,
        stint: Stint,
        budget: &Budget,
    ) -> Result<(Option<bool>, u64), Interrupted>;

    fn p_positions(&self) -> Box<dyn Iterator<Item = Apery> + '_>;

    /// Makes room for so many more P-positions.
    fn reserve(&mut self, count: usize, budget: &Budget) -> Result<(), Interrupted>;

    fn learn(&mut self, p_position: Apery, budget: &Budget) -> Result<(), Interrupted>;
}

pub(super) struct Finite<'a> {
    pub budget: &'a Budget,
    /// All the work so far.
    pub spent: u64,
    /// Whether to prove enders by their winning moves, as a certificate needs.
    pub is_certifying: bool,
    /// Whether to keep to one thread, so that the same P-positions are always found.
    pub is_alone: bool,
    /// The automaton's runs, which are kept here to be saved with the rest.
    pub runs: Runs,
    /// By modulus, and by whether they are packed.
    engines: BTreeMap<(u64, bool), Box<dyn Engine>>,
    /// The file, and when to save it next.
    checkpoint: Option<(PathBuf, Instant)>,
}

impl<'a> Finite<'a> {
    pub(super) fn new(budget: &'a Budget) -> Finite<'a> {
        Finite {
            budget,
            spent: 0,
            is_certifying: false,
            is_alone: false,
            runs: Runs::default(),
            engines: BTreeMap::new(),
            checkpoint: None,
        }
    }

    fn engine(&mut self, position: &Apery) -> &mut dyn Engine {
        let (modulus, fits) = (position.modulus(), packed::fits(position));
        let new = || if fits { packed::engine(modulus) } else { Box::new(Unpacked::default()) };
        self.engines.entry((modulus, fits)).or_insert_with(new).as_mut()
    }

    /// Whether the previous player wins, unless the work spent reaches `until` first.
    pub(super) fn is_p(&mut self, position: &Apery, until: u64) -> Result<Option<bool>> {
        if position.is_ender() && !self.is_certifying {
            return Ok(Some(false));
        }
        // Positions with one modulus share what is known, which is worth more than a shorter key.
        let position = if position.modulus() <= 32 && packed::fits(position) {
            position
        } else {
            &position.by_multiplicity()
        };
        let (budget, solo_until) = (self.budget, self.spent + SOLO[usize::from(until != FOREVER)]);
        while self.spent < until {
            let is_solo = self.spent < solo_until;
            let stint = Stint {
                scans: if is_solo { solo_until.min(until) } else { until }
                    .saturating_sub(self.spent)
                    .min(STINT),
                in_parallel: !is_solo && !self.is_alone && rayon::current_num_threads() > 1,
                trusts_enders: !self.is_certifying,
            };
            let (is_p, scans) = self.engine(position).work(position, stint, budget)?;
            self.spend(scans)?;
            if is_p.is_some() {
                return Ok(is_p);
            }
        }
        Ok(None)
    }

    /// Counts work, checks the limits, and saves the checkpoint if it is due.
    pub(super) fn spend(&mut self, scans: u64) -> Result<()> {
        self.spent += scans;
        self.budget.advance(scans);
        self.budget.poll()?;
        if self.checkpoint.as_ref().is_some_and(|(_, due)| Instant::now() > *due) {
            self.save()
        } else {
            Ok(())
        }
    }

    pub(super) fn p_positions(&self) -> impl Iterator<Item = Apery> {
        self.engines.values().flat_map(|engine| engine.p_positions())
    }

    pub(super) fn resume(&mut self, path: PathBuf) -> Result<()> {
        let (budget, exists) = (self.budget, path.exists());
        if exists {
            // The file is in the order of a hash, and would pile up at one end of a table that had to grow.
            let mut counts = BTreeMap::new();
            checkpoint::read(&path, |entry| {
                match entry {
                    Entry::P(position) => {
                        counts
                            .entry((position.modulus(), packed::fits(&position)))
                            .or_insert((position, 0))
                            .1 += 1;
                    }
                    Entry::Run(root, rows) => drop(self.runs.insert(root, rows)),
                }
                Ok(budget.check()?)
            })?;
            counts
                .into_values()
                .try_for_each(|(position, count)| self.engine(&position).reserve(count, budget))?;
            checkpoint::read(&path, |entry| {
                budget.check()?;
                if let Entry::P(position) = entry {
                    self.engine(&position).learn(position, budget)?;
                }
                Ok(())
            })?;
        }
        self.checkpoint = Some((path, Instant::now() + SAVE_INTERVAL));
        if exists { Ok(()) } else { self.save() }
    }

    /// The next save is put off so that saving takes a tenth of the time at most.
    pub(super) fn save(&mut self) -> Result<()> {
        let (Some((path, _)), started) = (self.checkpoint.clone(), Instant::now()) else { return Ok(()) };
        checkpoint::write(&path, self.p_positions(), &self.runs)?;
        self.checkpoint = Some((path, Instant::now() + SAVE_INTERVAL.max(9 * started.elapsed())));
        Ok(())
    }
}

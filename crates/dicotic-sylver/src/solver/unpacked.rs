//! The search for gcd 1 when a Kunz vector does not fit 64 bytes. It too stores only P-positions.

use dicotic_base::{Budget, Interrupted, deep};
use rustc_hash::FxHashSet;

use super::finite::{Engine, Stint};
use dicotic_semigroups::apery::Apery;

/// What an option costs here, in the fast search's scans.
const SCANS_PER_OPTION: u64 = 2;

#[derive(Default)]
pub(super) struct Unpacked {
    p_positions: FxHashSet<Apery>,
    scans: u64,
    /// The scans spent on finding the way back to where the last stint stopped.
    retraced: Option<u64>,
}

impl Unpacked {
    /// Whether the previous player wins, unless the stint ends first.
    fn is_p(&mut self, position: &Apery, stint: Stint, budget: &Budget) -> Result<Option<bool>, Interrupted> {
        if self.p_positions.contains(position) {
            return Ok(Some(true));
        }
        if stint.trusts_enders && position.is_ender() {
            return Ok(Some(false));
        }
        for x in position.moves() {
            budget.check()?;
            self.scans += SCANS_PER_OPTION;
            if self.p_positions.contains(&position.with(x)) {
                return Ok(Some(false));
            }
        }
        if self.retraced.is_some_and(|retraced| self.scans > stint.scans.max(8 * retraced)) {
            return Ok(None);
        }
        for x in position.moves() {
            match deep(|| self.is_p(&position.with(x), stint, budget))? {
                Some(false) => {}
                other => return Ok(other.map(|_| false)),
            }
        }
        self.retraced.get_or_insert(self.scans);
        self.learn(position.clone(), budget).map(|()| Some(true))
    }
}

impl Engine for Unpacked {
    fn work(
        &mut self,
        position: &Apery,
        stint: Stint,
        budget: &Budget,
    ) -> Result<(Option<bool>, u64), Interrupted> {
        (self.scans, self.retraced) = (1, None);
        Ok((self.is_p(position, stint, budget)?, self.scans))
    }

    fn p_positions(&self) -> Box<dyn Iterator<Item = Apery> + '_> {
        Box::new(self.p_positions.iter().cloned())
    }

    fn reserve(&mut self, count: usize, budget: &Budget) -> Result<(), Interrupted> {
        budget.reserve((2 * count * size_of::<Apery>()) as u64).map(|()| self.p_positions.reserve(count))
    }

    fn learn(&mut self, p_position: Apery, budget: &Budget) -> Result<(), Interrupted> {
        if self.p_positions.len() == self.p_positions.capacity() {
            budget.reserve((3 * self.p_positions.len() * size_of::<Apery>()) as u64)?;
        }
        self.p_positions.insert(p_position);
        Ok(())
    }
}

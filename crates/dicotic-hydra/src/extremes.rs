//! The shortest and the longest fight, over all play.

use dicotic_base::{Budget, Error, Result, deep};
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use crate::Hydra;

const MAX_POSITIONS: usize = 1_000_000;

fn too_many() -> Error {
    Error::limit(format!("the fights with this hydra pass through more than {MAX_POSITIONS} positions"))
}

fn search(
    hydra: &Hydra,
    chops: u64,
    memo: &mut FxHashMap<(Hydra, u64), (u64, u64)>,
    budget: &Budget,
) -> Result<(u64, u64)> {
    budget.check()?;
    if let Some(heads) = hydra.ordinal().to_finite() {
        return heads
            .to_u64()
            .and_then(|heads| heads.checked_add(chops))
            .map(|length| (length, length))
            .ok_or_else(too_many);
    } else if let Some(&known) = memo.get(&(hydra.clone(), chops)) {
        return Ok(known);
    } else if memo.len() + chops as usize > MAX_POSITIONS {
        return Err(too_many());
    }
    let mut extremes = (u64::MAX, 0);
    for head in hydra.heads() {
        let (shortest, longest) =
            deep(|| search(&hydra.chop(&head, &(chops + 1).into(), budget)?, chops + 1, memo, budget))?;
        extremes = (extremes.0.min(shortest), extremes.1.max(longest));
    }
    memo.insert((hydra.clone(), chops), extremes);
    budget.advance(1);
    Ok(extremes)
}

impl Hydra {
    /// The lengths of the shortest and of the longest fight, by trying every head on every move.
    ///
    /// # Errors
    /// A limit error past a million positions, which all but the smallest hydras reach.
    pub fn extremes(&self, budget: &Budget) -> Result<(u64, u64)> {
        budget.begin("positions", None);
        search(self, 0, &mut FxHashMap::default(), budget)
    }
}

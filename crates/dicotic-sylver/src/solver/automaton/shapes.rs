//! The shapes over one even part, and the moves between them.

use dicotic_base::{Budget, Interrupted};
use rustc_hash::FxHashMap;

use dicotic_semigroups::apery::Apery;

/// The shapes (H, I) for one H: the sets I that hold 0 and are closed under adding H.
pub(super) struct Shapes {
    /// Fewest gaps first, so that a shape comes after its options in its own row. The last is H.
    pub ideals: Vec<Apery>,
    numbers: FxHashMap<Apery, usize>,
}

impl Shapes {
    pub(super) fn over(even: &Apery, budget: &Budget) -> Result<Shapes, Interrupted> {
        let (mut ideals, mut next) = (vec![even.clone()], 0);
        let mut numbers = FxHashMap::from_iter([(even.clone(), 0)]);
        while let Some(ideal) = ideals.get(next).cloned() {
            budget.check()?;
            // Each is reached by steps that add the greatest gap of a class.
            for gap in ideal.0.iter().filter_map(|least| least.checked_sub(ideal.modulus())) {
                let larger = ideal.with_shifted(even, gap);
                if numbers.insert(larger.clone(), 0).is_none() {
                    ideals.push(larger);
                }
            }
            next += 1;
        }
        ideals.sort_by_cached_key(Apery::genus);
        numbers.extend(ideals.iter().cloned().zip(0..));
        Ok(Shapes { ideals, numbers })
    }

    pub(super) fn number(&self, ideal: &Apery) -> usize {
        self.numbers[ideal]
    }
}

/// The position with even part 2H and odd elements `row` + 2I.
pub(super) fn position(even: &Apery, ideal: &Apery, row: u64) -> Apery {
    let mut position = even.times(2);
    for least in ideal.0.iter().map(|least| row + 2 * least) {
        position.0[(least % (2 * even.modulus())) as usize] = least;
    }
    position
}

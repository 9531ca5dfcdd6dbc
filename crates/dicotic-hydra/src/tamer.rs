//! The lengths of fights against the hydras that grow less than that of Kirby and Paris.

use dicotic_base::{Budget, Result};
use dicotic_notation::MAX_BITS;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use crate::fight::{is_crowded, too_long};
use crate::{Hydra, Regrowth, Strategy, Tie};

fn checked(chops: BigUint) -> Result<BigUint> {
    if chops.bits() > MAX_BITS { Err(too_long()) } else { Ok(chops) }
}

/// An exponent, unless its power of `base` is too long.
fn exponent(count: &BigUint, base: u64) -> Result<u32> {
    count
        .to_u32()
        .filter(|&count| u64::from(count) * u64::from(base.ilog2()) <= MAX_BITS)
        .ok_or_else(too_long)
}

/// The place of the heads on the root among its branches, and their number.
fn heads_on(hydra: &Hydra) -> Option<(usize, BigUint)> {
    let (place, (branch, count)) = hydra.branches().enumerate().next_back()?;
    branch.is_dead().then(|| (place, count.clone()))
}

/// The chops that a hydra takes if so many copies always grow. The branches of the root never meet, and the copies
/// of one are all fought alike, so one copy of each is followed.
pub(crate) fn with_copies(
    hydra: &Hydra,
    copies: u32,
    strategy: Strategy,
    budget: &Budget,
) -> Result<BigUint> {
    if copies == 0 {
        return Ok(hydra.nodes() - 1u8);
    }
    let growth = u64::from(copies) + 1;
    let mut chops = BigUint::ZERO;
    for (mut branch, alike) in hydra.branches() {
        let mut alike = alike.clone();
        while !branch.is_dead() {
            budget.poll()?;
            // Each child of the branch will multiply its copies, and a crowded one has too many children to come.
            exponent(&branch.branches().map(|(_, count)| count).sum(), growth)?;
            if branch.branches().any(|(child, _)| is_crowded(&child)) {
                return Err(too_long());
            }
            let head = strategy.head(&branch);
            if let ([_], Some((place, heads))) = (&head[..], heads_on(&branch)) {
                let grown = checked(&alike * BigUint::from(growth).pow(exponent(&heads, growth)?))?;
                chops += (&grown - alike) / copies;
                alike = grown;
                branch = branch.exchange(place, &heads, None, budget)?;
            } else {
                chops += &alike;
                branch = Regrowth::Copies(copies).chop(&branch, &head, &BigUint::ZERO, budget)?;
            }
        }
        chops += alike;
    }
    checked(chops)
}

fn count_levels(hydra: &Hydra, alike: &BigUint, levels: &mut [BigUint]) {
    for (branch, count) in hydra.branches() {
        let alike = alike * count;
        count_levels(&branch, &alike, &mut levels[1..]);
        levels[0] += alike;
    }
}

/// The chops in all, if heads grow and the deepest go first. Then a whole level goes before any of the next.
pub(crate) fn with_heads_by_levels(hydra: &Hydra, mut chops: BigUint, budget: &Budget) -> Result<BigUint> {
    let mut levels = vec![BigUint::ZERO; hydra.height()];
    count_levels(hydra, &BigUint::one(), &mut levels);
    let mut grown = BigUint::ZERO;
    for level in levels.into_iter().rev() {
        budget.poll()?;
        let heads = checked(level + grown)?;
        grown = &heads * &chops + &heads * (&heads + 1u8) / 2u8;
        chops += heads;
    }
    checked(chops)
}

/// The hydra and the chops after a run of them, if heads grow and the shallowest go first. `place` is the branch
/// that is chosen.
pub(crate) fn leap_among_heads(
    hydra: &Hydra,
    place: usize,
    chops: &BigUint,
    tie: Tie,
    budget: &Budget,
) -> Result<Option<(Hydra, BigUint)>> {
    let Some((branch, alike)) = hydra.branches().nth(place) else { return Ok(None) };
    if branch.is_dead() {
        return Ok(Some((hydra.exchange(place, alike, None, budget)?, chops + alike)));
    }
    let Some((of_heads, heads)) = heads_on(&branch) else { return Ok(None) };
    // A chop and the heads that it grows on the root double the number of chops and 2.
    let doublings = exponent(&heads, 2)?;
    let is_alone =
        alike.is_one() && hydra.branches().filter(|(other, _)| heads_on(other).is_some()).count() == 1;
    // A chop makes its branch smaller, so then another may be the largest.
    if tie == Tie::Largest && !is_alone {
        return Ok(None);
    }
    let stump = branch.exchange(of_heads, &heads, None, budget)?;
    let one = BigUint::one();
    Ok(Some((
        hydra.exchange(place, &one, [(stump, one.clone())], budget)?,
        ((chops + 2u8) << doublings) - 2u8,
    )))
}

//! The lengths of factorisations, with no factorisation listed.
//!
//! Let a be the least generator, and call the amounts by which the others exceed it their *excesses*. Then n has a
//! factorisation of length k just when n − ka is a sum of at most k excesses. So one table serves every n: the fewest
//! excesses that add up to each number. Past some point it repeats, one higher, with the greatest excess as its period.

use std::collections::BTreeSet;

use dicotic_base::{Budget, Error, Result};
use num_bigint::BigUint;
use num_integer::Integer;

use super::{Semigroup, check_length};

/// For a number that is no sum of excesses.
const NO_SUM: u32 = u32::MAX;
const LONGEST_TABLE: u64 = 1 << 28;

pub(super) struct Lengths {
    least: u64,
    greatest: u64,
    /// The gcd of the excesses, or 0 if there are none. They and the table are in this unit.
    unit: u64,
    excesses: Vec<u64>,
    fewest: Vec<u32>,
    /// How many of the last entries repeat those a period before.
    repeated: u64,
}

impl Lengths {
    /// For ascending generators, with any gcd.
    pub(super) fn new(generators: &[u64]) -> Lengths {
        let least = generators[0];
        let unit = generators.iter().fold(0, |gcd, n| gcd.gcd(&(n - least)));
        let excesses = generators[1..].iter().map(|n| (n - least) / unit).collect();
        Lengths {
            least,
            greatest: generators[generators.len() - 1],
            unit,
            excesses,
            fewest: vec![0],
            repeated: 0,
        }
    }

    fn period(&self) -> u64 {
        self.excesses.last().copied().unwrap_or(0)
    }

    /// Extends the table to `last`, or until a whole period has repeated. Then all later ones do.
    fn extend(&mut self, last: u64, budget: &Budget) -> Result<()> {
        while self.repeated < self.period() && self.fewest.len() as u64 <= last {
            let next = self.fewest.len() as u64;
            if next == LONGEST_TABLE {
                return Err(Error::limit(
                    "the generators are too far apart for the lengths of so large an element",
                ));
            } else if next.is_power_of_two() {
                budget.reserve(4 * next)?;
            }
            budget.spend(self.excesses.len() as u64)?;
            let after = |excess: &u64| {
                next.checked_sub(*excess).map(|rest| self.fewest[rest as usize].saturating_add(1))
            };
            let fewest = self.excesses.iter().map_while(after).min().unwrap_or(NO_SUM);
            self.repeated = if after(&self.period()) == Some(fewest) { self.repeated + 1 } else { 0 };
            self.fewest.push(fewest);
        }
        Ok(())
    }

    /// The fewest excesses that make so many units, once the table has been extended that far.
    fn fewest(&self, units: u64) -> Option<u64> {
        let periods = match units.checked_sub(self.fewest.len() as u64) {
            Some(beyond) => beyond / self.period() + 1,
            None => 0,
        };
        let known = self.fewest[(units - periods * self.period()) as usize];
        (known != NO_SUM).then(|| u64::from(known) + periods)
    }

    /// The lengths of the factorisations of `n`, ascending.
    pub(super) fn of<'a>(
        &'a mut self,
        n: u64,
        budget: &'a Budget,
    ) -> Result<impl DoubleEndedIterator<Item = Result<u64>>> {
        let candidates = n.div_ceil(self.greatest)..=n / self.least;
        if self.unit > 0 && !candidates.is_empty() {
            self.extend((n - candidates.start() * self.least) / self.unit, budget)?;
        }
        let is_length = move |length: u64| match n - length * self.least {
            0 => true,
            excess => {
                excess.is_multiple_of(self.unit)
                    && self.fewest(excess / self.unit).is_some_and(|fewest| fewest <= length)
            }
        };
        let checked = move |length| Ok(budget.check().map(|()| is_length(length).then_some(length))?);
        Ok(candidates.filter_map(move |length| checked(length).transpose()))
    }

    /// The differences of consecutive lengths, over all elements. The generators must have gcd 1.
    ///
    /// As n grows by a, each length grows by 1 and new ones may appear: the sum x of excesses gives one from the *time*
    /// x + a · fewest(x) on. Two such x in one class modulo a give consecutive lengths at some time if all between
    /// them come later than both. The table repeats, so the pairs that start within its first period are all there are.
    fn differences(&mut self, budget: &Budget) -> Result<BTreeSet<u64>> {
        self.extend(u64::MAX, budget)?;
        let time = |units: u64| {
            let fewest = self.fewest(units)?;
            Some(u128::from(units) * u128::from(self.unit) + u128::from(fewest) * u128::from(self.least))
        };
        // The far end of a pair is no later than the first x after its start, and time grows at least so fast with x.
        let neighbours = self.fewest.len() as u64 + self.least;
        let mut latest = 0;
        for units in 0..neighbours {
            budget.check()?;
            latest = latest.max(time(units).unwrap_or(0));
        }
        let end = neighbours.max((latest * u128::from(self.period()) / u128::from(self.greatest)) as u64 + 1);

        let mut differences = BTreeSet::new();
        for class in 0..self.least {
            // Those that nothing since has come before, each with its place in the class.
            let mut in_view: Vec<(u128, u64)> = Vec::new();
            for (place, units) in (0..).zip((class..end).step_by(self.least as usize)) {
                budget.check()?;
                let Some(own) = time(units) else { continue };
                while let Some(&(other, earlier)) = in_view.last() {
                    differences.insert((place - earlier) * self.unit);
                    in_view.pop_if(|_| other >= own);
                    if other <= own {
                        break;
                    }
                }
                in_view.push((own, place));
            }
        }
        Ok(differences)
    }
}

impl Semigroup {
    /// The table for an element. Only the multiplicity matters to 0.
    fn lengths(&self, n: u64, budget: &Budget) -> Result<Lengths> {
        self.need_element(n, budget)?;
        Ok(Lengths::new(&if n == 0 { vec![1] } else { self.generators_up_to(n) }))
    }

    /// How many generators the factorisations of `n` have, ascending.
    ///
    /// # Errors
    /// A domain error unless `n` is an element, and a limit error past five million lengths.
    pub fn length_set(&self, n: u64, budget: &Budget) -> Result<Vec<u64>> {
        let mut lengths = self.lengths(n, budget)?;
        // All but a few of the lengths that the unit allows do occur.
        check_length(&((n / lengths.least - n / lengths.greatest) / lengths.unit.max(1)).into(), "lengths")?;
        lengths.of(n, budget)?.collect()
    }

    /// The differences of the consecutive lengths of the element `n`, ascending.
    pub fn delta_set_of(&self, n: u64, budget: &Budget) -> Result<Vec<u64>> {
        let lengths = self.length_set(n, budget)?;
        Ok(BTreeSet::from_iter(lengths.windows(2).map(|pair| pair[1] - pair[0])).into_iter().collect())
    }

    /// The union of the delta sets of all the elements, ascending.
    pub fn delta_set(&self, budget: &Budget) -> Result<Vec<BigUint>> {
        match &self.generators[..] {
            [_] => Ok(Vec::new()),
            [a, b] => Ok(vec![b - a]),
            _ => Ok(Lengths::new(&self.small_generators())
                .differences(budget)?
                .into_iter()
                .map(BigUint::from)
                .collect()),
        }
    }

    /// The greatest length of `n` and its least. Their ratio is its elasticity.
    ///
    /// # Errors
    /// A domain error unless `n` is a positive element.
    pub fn elasticity_of(&self, n: u64, budget: &Budget) -> Result<[u64; 2]> {
        let mut table = self.lengths(n, budget)?;
        let mut lengths = table.of(n, budget)?;
        let shortest = lengths.next().transpose()?.filter(|&length| length > 0);
        let shortest =
            shortest.ok_or_else(|| Error::domain("0 has no elasticity, since its only length is 0"))?;
        Ok([lengths.next_back().transpose()?.unwrap_or(shortest), shortest])
    }

    /// The greatest minimal generator and the least. Their ratio is the greatest elasticity of an element.
    pub fn elasticity(&self) -> [&BigUint; 2] {
        [&self.generators[self.generators.len() - 1], self.multiplicity()]
    }
}

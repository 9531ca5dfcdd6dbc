//! All the semigroups with one genus or one Frobenius number.

use dicotic_base::{Budget, Error, Result, deep};
use rayon::prelude::*;

use crate::Semigroup;
use crate::census::each_lower_half;

/// Past these a family has more than 2^26 members.
const MAX_GENUS: u32 = 35;
const MAX_FROBENIUS: u32 = 50;
const MAX_IRREDUCIBLE: u32 = 136;

/// A list of semigroups in the lexicographic order of their generators. It keeps a byte for each generator, and makes
/// each semigroup when it is wanted.
///
/// ```
/// # use dicotic_semigroups::{Budget, Family};
/// let family = Family::with_genus(2, &Budget::new())?;
/// assert_eq!(Vec::from_iter(family.iter().map(|s| s.to_string())), ["<2,5>", "<3,4,5>"]);
/// # Ok::<(), dicotic_semigroups::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Family {
    /// For each member, the number of its generators and then those.
    bytes: Vec<u8>,
    starts: Vec<u32>,
}

/// A set of numbers below 256.
#[derive(Clone, Copy, Default)]
struct Set([u128; 2]);

impl Set {
    fn has(self, n: u32) -> bool {
        self.0[n as usize / 128] >> (n % 128) & 1 == 1
    }

    /// Adds the members of `other`, each raised by `n`, which is from 1 to 127.
    fn add_shifted(&mut self, Set([low, high]): Set, n: u32) {
        self.0 = [self.0[0] | low << n, self.0[1] | high << n | low >> (128 - n)];
    }
}

fn bits(mut set: u128) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(least)
    })
}

fn admit(what: &str, n: u32, most: u32, instead: &str) -> Result<()> {
    if n > most {
        return Err(Error::limit(format!("past {what} {most} there are too many semigroups to keep"))
            .with_help(instead));
    }
    Ok(())
}

pub(crate) fn need_positive(frobenius: u32) -> Result<()> {
    if frobenius == 0 { Err(Error::domain("a Frobenius number must be positive here")) } else { Ok(()) }
}

impl Family {
    /// Those with so many gaps.
    ///
    /// # Errors
    /// A limit error past genus 35. [`Semigroup::all_of_genus`] goes further, in another order.
    pub fn with_genus(genus: u32, budget: &Budget) -> Result<Family> {
        admit(
            "genus",
            genus,
            MAX_GENUS,
            "count_semigroups counts them, and dicotic sylver list prints them as they come",
        )?;
        let mut family = Family::default();
        // The semigroup of all numbers from m on has those below 2m as generators. Any other comes from one of these.
        for multiplicity in 1..=genus + 1 {
            let generators = ((1 << multiplicity) - 1) << multiplicity;
            family.descend(
                u128::MAX << multiplicity,
                generators,
                multiplicity,
                genus + 1 - multiplicity,
                budget,
            )?;
        }
        family.sorted(budget)
    }

    /// Takes out `more` minimal generators in turn, each above the one taken `last`. The multiplicity stays.
    fn descend(
        &mut self,
        positive: u128,
        generators: u128,
        last: u32,
        more: u32,
        budget: &Budget,
    ) -> Result<()> {
        if more == 0 {
            return self.push(bits(generators), budget);
        }
        for taken in bits(generators & u128::MAX << (last + 1)) {
            let positive = positive ^ 1 << taken;
            // The only generator that can be new.
            let next = taken + positive.trailing_zeros();
            let is_sum = positive & positive.reverse_bits() >> (127 - next) != 0;
            self.descend(
                positive,
                generators ^ 1 << taken | u128::from(!is_sum) << next,
                taken,
                more - 1,
                budget,
            )?;
        }
        Ok(())
    }

    /// Those with this Frobenius number.
    ///
    /// # Errors
    /// A domain error for 0, and a limit error past 50.
    pub fn with_frobenius(frobenius: u32, budget: &Budget) -> Result<Family> {
        need_positive(frobenius)?;
        admit("the Frobenius number", frobenius, MAX_FROBENIUS, "count_semigroups_by_frobenius counts them")?;
        let mut family = Family::default();
        family.extend(1, 0, frobenius, budget)?;
        family.sorted(budget)
    }

    /// The semigroup with these `elements` below F, and those that also have generators above the `last`.
    fn extend(&mut self, elements: u128, last: u32, frobenius: u32, budget: &Budget) -> Result<()> {
        self.push_elements(Set([elements | u128::MAX << (frobenius + 1), u128::MAX]), frobenius, budget)?;
        for generator in (last + 1..frobenius).filter(|n| elements >> n & 1 == 0) {
            let larger = (0..frobenius / generator).fold(elements, |sums, _| sums | sums << generator);
            if larger >> frobenius & 1 == 0 {
                deep(|| self.extend(larger & ((1 << frobenius) - 1), generator, frobenius, budget))?;
            }
        }
        Ok(())
    }

    /// The irreducible ones with this Frobenius number.
    ///
    /// # Errors
    /// A domain error for 0, and a limit error past 136.
    pub fn irreducible(frobenius: u32, budget: &Budget) -> Result<Family> {
        need_positive(frobenius)?;
        admit(
            "the Frobenius number",
            frobenius,
            MAX_IRREDUCIBLE,
            "count_irreducible_semigroups counts them",
        )?;
        let mut family = Family::default();
        each_lower_half(frobenius, &mut |lower| {
            let is_element = |&n: &u32| match frobenius.checked_sub(n) {
                Some(mirror) if n < mirror => lower >> n & 1 == 1,
                Some(mirror) => mirror < n && lower >> mirror & 1 == 0,
                None => true,
            };
            let mut elements = Set::default();
            (0..256).filter(is_element).for_each(|n| elements.0[n as usize / 128] |= 1 << (n % 128));
            family.push_elements(elements, frobenius, budget)
        })?;
        family.sorted(budget)
    }

    fn push_elements(&mut self, elements: Set, frobenius: u32, budget: &Budget) -> Result<()> {
        let positive = Set([elements.0[0] & !1, elements.0[1]]);
        let last = frobenius + positive.0[0].trailing_zeros();
        let mut sums = Set::default();
        let is_generator = |&n: &u32| {
            let is_generator = positive.has(n) && !sums.has(n);
            if is_generator && 2 * n <= last {
                sums.add_shifted(positive, n);
            }
            is_generator
        };
        self.push((1..=last).filter(is_generator), budget)
    }

    fn push(&mut self, generators: impl Iterator<Item = u32>, budget: &Budget) -> Result<()> {
        budget.check()?;
        let start = self.bytes.len();
        if self.bytes.capacity() - start < 256 {
            budget.reserve(2 * start as u64)?;
            self.bytes.reserve(start + 256);
        }
        self.bytes.push(0);
        self.bytes.extend(generators.map(|generator| generator as u8));
        self.bytes[start] = (self.bytes.len() - start - 1) as u8;
        self.starts.push(start as u32);
        Ok(())
    }

    fn sorted(mut self, budget: &Budget) -> Result<Family> {
        /// So many members are sorted with no look at the budget.
        const FEW: usize = 1 << 14;
        fn sort(starts: &mut [u32], bytes: &[u8], budget: &Budget) -> Result<()> {
            budget.poll()?;
            let key = |&start: &u32| generators_at(bytes, start);
            if starts.len() <= FEW {
                starts.sort_unstable_by_key(key);
                return Ok(());
            }
            let (lower, _, upper) = starts.select_nth_unstable_by_key(starts.len() / 2, key);
            [lower, upper].into_par_iter().try_for_each(|half| sort(half, bytes, budget))
        }
        sort(&mut self.starts, &self.bytes, budget).map(|()| self)
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The semigroup at a place below the count, from 0.
    pub fn member(&self, place: usize) -> Semigroup {
        Semigroup::of_minimal(generators_at(&self.bytes, self.starts[place]))
    }

    /// Each in turn.
    pub fn iter(&self) -> impl Iterator<Item = Semigroup> {
        (0..self.count()).map(|place| self.member(place))
    }
}

fn generators_at(bytes: &[u8], start: u32) -> &[u8] {
    let start = start as usize;
    &bytes[start + 1..][..bytes[start].into()]
}

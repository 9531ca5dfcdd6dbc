//! A set of natural numbers that is closed under adding a modulus, given by its least element in
//! each residue class. For a semigroup that is its Apéry set.

use std::convert::Infallible;

use dicotic_base::{Budget, Interrupted};
use num_integer::Integer;
use smallvec::{SmallVec, smallvec};

/// A step of the round robin is a cache miss at worst.
const STEPS_PER_CHECK: usize = 1 << 10;

/// Marks an empty class. Elements stay below half of this, so adding one never overflows.
pub const EMPTY: u64 = 1 << 63;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Apery(pub SmallVec<[u64; 16]>);

impl Apery {
    /// The multiples of `modulus`.
    pub fn multiples(modulus: u64) -> Apery {
        let mut least = smallvec![EMPTY; modulus as usize];
        least[0] = 0;
        Apery(least)
    }

    /// From Kunz coordinates, which count the gaps in each class.
    pub fn from_kunz(kunz: impl ExactSizeIterator<Item = u64>) -> Apery {
        let modulus = kunz.len() as u64;
        Apery(kunz.zip(0..).map(|(gaps, residue)| gaps * modulus + residue).collect())
    }

    #[inline]
    pub fn kunz(&self) -> impl Iterator<Item = u64> {
        self.0.iter().map(|least| least / self.modulus())
    }

    #[inline]
    pub fn modulus(&self) -> u64 {
        self.0.len() as u64
    }

    #[inline]
    pub fn contains(&self, n: u64) -> bool {
        self.0[(n % self.modulus()) as usize] <= n
    }

    /// Closes the set under adding `n`, by the round robin of Böcker and Lipták.
    pub fn add(&mut self, n: u64) {
        let Ok(()) = self.go_round(n, || Ok::<_, Infallible>(()));
    }

    /// The same within a budget, since a modulus in the hundreds of millions takes seconds.
    pub fn try_add(&mut self, n: u64, budget: &Budget) -> Result<(), Interrupted> {
        self.go_round(n, || budget.check())
    }

    #[inline]
    fn go_round<E>(&mut self, n: u64, check: impl Fn() -> Result<(), E>) -> Result<(), E> {
        let least = &mut self.0[..];
        let (modulus, step) = (least.len(), (n % least.len() as u64) as usize);
        let cycles = modulus.gcd(&step);
        for cycle in 0..cycles {
            // One round suffices, from the cycle's least element. In the first cycle that is 0.
            let members = (cycle..if cycle == 0 { 1 } else { modulus }).step_by(cycles);
            let mut at = members.min_by_key(|&residue| least[residue]).unwrap_or(cycle);
            let mut reached = least[at];
            let length = modulus / cycles;
            for done in (1..length).step_by(STEPS_PER_CHECK) {
                check()?;
                for _ in done..length.min(done + STEPS_PER_CHECK) {
                    at = (at + step).min((at + step).wrapping_sub(modulus));
                    reached = (reached + n).min(least[at]);
                    least[at] = reached;
                }
            }
        }
        Ok(())
    }

    #[inline]
    #[must_use]
    pub fn with(&self, n: u64) -> Apery {
        let mut larger = Apery(SmallVec::from_slice(&self.0));
        larger.add(n);
        larger
    }

    /// The union of this set with `other` + `shift`.
    #[inline]
    #[must_use]
    pub fn with_shifted(&self, other: &Apery, shift: u64) -> Apery {
        let (low, high) = other.0.split_at((self.modulus() - shift % self.modulus()) as usize);
        let mut union = SmallVec::from_slice(&self.0);
        let (first, second) = union.split_at_mut(high.len());
        for (own, other) in [(first, high), (second, low)] {
            own.iter_mut().zip(other).for_each(|(own, least)| *own = (least + shift).min(*own));
        }
        Apery(union)
    }

    pub fn gcd(&self) -> u64 {
        (1..self.0.len()).find(|&residue| self.0[residue] != EMPTY).unwrap_or(self.0.len()) as u64
    }

    /// The monoid divided by its gcd.
    #[must_use]
    pub fn reduced(&self) -> Apery {
        let gcd = self.gcd();
        Apery(self.0.iter().step_by(gcd as usize).map(|least| least / gcd).collect())
    }

    #[must_use]
    pub fn times(&self, factor: u64) -> Apery {
        let mut multiple = Apery::multiples(self.modulus() * factor);
        multiple
            .0
            .iter_mut()
            .step_by(factor as usize)
            .zip(&self.0)
            .for_each(|(to, from)| *to = from * factor);
        multiple
    }

    /// One more than the greatest gap. This and what follows need gcd 1.
    #[inline]
    pub fn conductor(&self) -> u64 {
        self.0.iter().max().map_or(0, |greatest| greatest + 1 - self.modulus())
    }

    pub fn genus(&self) -> u64 {
        self.kunz().sum()
    }

    pub fn is_symmetric(&self) -> bool {
        2 * self.genus() == self.conductor()
    }

    /// Whether the semigroup is symmetric or pseudo-symmetric, and has a gap above 1.
    pub fn is_ender(&self) -> bool {
        self.conductor() > 2 && self.genus() == self.conductor().div_ceil(2)
    }

    pub fn gaps(&self) -> impl DoubleEndedIterator<Item = u64> {
        (1..self.conductor()).filter(|&n| !self.contains(n))
    }

    /// The gaps other than 1.
    pub fn moves(&self) -> impl Iterator<Item = u64> {
        self.gaps().skip(1)
    }

    /// The minimal generators of a monoid with any gcd.
    pub fn generators(&self) -> Vec<u64> {
        let mut candidates: Vec<u64> = self.0[1..].iter().copied().filter(|&n| n != EMPTY).collect();
        candidates.push(self.modulus());
        candidates.sort_unstable();
        let mut generators: Vec<u64> = Vec::new();
        for n in candidates {
            if !generators.iter().any(|smaller| self.contains(n - smaller)) {
                generators.push(n);
            }
        }
        generators
    }

    /// The same monoid, modulo its least positive element.
    #[must_use]
    pub fn by_multiplicity(&self) -> Apery {
        let generators = self.generators();
        generators[1..].iter().fold(Apery::multiples(generators[0]), |monoid, &n| monoid.with(n))
    }
}

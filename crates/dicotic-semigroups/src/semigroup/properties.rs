//! The classes of semigroups.

use dicotic_base::{Budget, Result};
use num_integer::Integer;

use super::{Apery, Semigroup};

/// Whether `n` is a sum of `generators`, which ascend.
fn is_sum(n: u64, generators: &[u64], budget: &Budget) -> Result<bool> {
    budget.reserve(8 * generators[0])?;
    let mut sums = Apery::multiples(generators[0]);
    generators[1..].iter().try_for_each(|&generator| sums.try_add(generator, budget))?;
    Ok(sums.contains(n))
}

fn gcd(numbers: &[u64]) -> u64 {
    numbers.iter().fold(0, |gcd, n| gcd.gcd(n))
}

/// The other generators over their gcd d, if the semigroup is glued from them and the one at `place`: that is, if
/// d > 1, and d times that one is a sum of the others.
fn unglued(generators: &[u64], place: usize, budget: &Budget) -> Result<Option<Vec<u64>>> {
    let mut others = generators.to_vec();
    let last = others.remove(place);
    let factor = gcd(&others);
    others.iter_mut().for_each(|generator| *generator /= factor);
    Ok((factor > 1 && is_sum(last, &others, budget)?).then_some(others))
}

/// Whether one generator after another comes off so. Only the greatest may, unless they come `in_any_order`.
fn comes_apart(generators: &[u64], in_any_order: bool, budget: &Budget) -> Result<bool> {
    if generators.len() <= 2 {
        return Ok(true);
    }
    for place in (0..generators.len()).rev().take(if in_any_order { usize::MAX } else { 1 }) {
        budget.poll()?;
        if let Some(others) = unglued(generators, place, budget)?
            && comes_apart(&others, in_any_order, budget)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Semigroup {
    /// Whether it is not the intersection of two larger semigroups: whether it is symmetric or pseudo-symmetric.
    pub fn is_irreducible(&self) -> bool {
        self.is_symmetric() || self.is_pseudo_symmetric()
    }

    /// Whether twice the genus is the Frobenius number plus the type.
    pub fn is_almost_symmetric(&self, budget: &Budget) -> Result<bool> {
        Ok(self.genus() * 2u8 + 1u8 == self.conductor() + self.pseudo_frobenius(budget)?.len())
    }

    /// Whether it has maximal embedding dimension: as many minimal generators as the least of them.
    pub fn is_med(&self) -> bool {
        *self.multiplicity() == self.generators.len().into()
    }

    /// Whether x + y − z is an element for all elements x ≥ y ≥ z.
    pub fn is_arf(&self, budget: &Budget) -> Result<bool> {
        Ok(self.is_med() && (self.generators.len() <= 2 || self.arf_closure(budget)? == *self))
    }

    /// Whether each positive element, plus the gcd of the elements up to it, is an element.
    pub fn is_saturated(&self, budget: &Budget) -> Result<bool> {
        if !self.is_med() || self.generators.len() <= 2 {
            return Ok(self.is_med());
        }
        let (apery, generators) = self.in_words(budget)?;
        let mut step = 0;
        // From where the gcd falls, all its multiples must be elements. One round of the residues shows that.
        for generator in generators {
            let before = step;
            step = step.gcd(&generator);
            if step != before
                && !(0..apery.modulus() / step).all(|count| apery.contains(generator + count * step))
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A complete intersection is symmetric, and its multiplicity is at least 2^(e − 1).
    fn may_be_complete_intersection(&self) -> bool {
        self.is_symmetric() && self.multiplicity().bits() >= self.generators.len() as u64
    }

    /// Whether each generator, times the factor by which it lowers the gcd of the smaller ones, is a sum of those.
    pub fn is_telescopic(&self, budget: &Budget) -> Result<bool> {
        Ok(self.may_be_complete_intersection() && comes_apart(&self.small_generators(), false, budget)?)
    }

    /// Whether the same holds for some order of the generators.
    pub fn is_free(&self, budget: &Budget) -> Result<bool> {
        Ok(self.may_be_complete_intersection() && comes_apart(&self.small_generators(), true, budget)?)
    }

    /// Whether a minimal presentation has one relation fewer than there are generators.
    pub fn is_complete_intersection(&self, budget: &Budget) -> Result<bool> {
        Ok(self.may_be_complete_intersection()
            && self.minimal_presentation(budget)?.len() + 1 == self.generators.len())
    }
}

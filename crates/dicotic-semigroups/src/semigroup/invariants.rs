//! Numbers and lists that describe a semigroup.

use dicotic_base::{Budget, Error, Result};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{Semigroup, check_length, round_robin};

impl Semigroup {
    /// The elements from 0 to the conductor, which is among them.
    ///
    /// # Errors
    /// A limit error if there are more than five million.
    pub fn small_elements(&self, budget: &Budget) -> Result<Vec<u64>> {
        check_length(&(self.conductor() - self.genus()), "small elements")?;
        let (apery, _) = self.in_words(budget)?;
        let conductor = apery.conductor();
        let mut elements =
            Vec::from_iter(apery.0.iter().flat_map(|&least| (least..=conductor).step_by(apery.0.len())));
        budget.poll()?;
        elements.sort_unstable();
        Ok(elements)
    }

    /// The least element in each residue class modulo `n`, in the order of the residues.
    ///
    /// # Errors
    /// A domain error unless `n` is a positive element, and a limit error past five million.
    pub fn apery_set_modulo(&self, n: &BigUint, budget: &Budget) -> Result<Vec<BigUint>> {
        if n.is_zero() || !self.try_contains(&n.clone().into(), budget)? {
            return Err(Error::domain("an Apéry set is taken modulo a positive element, and this is none"));
        } else if n == self.multiplicity() {
            return self.apery_set(budget);
        }
        check_length(n, "residues")?;
        let (apery, _) = round_robin(&[std::slice::from_ref(n), &self.generators].concat(), budget)?;
        Ok(apery.0.iter().map(|&least| least.into()).collect())
    }

    /// How many gaps there are in each class from 1 to n − 1, modulo the positive element `n`.
    pub fn kunz_coordinates(&self, n: &BigUint, budget: &Budget) -> Result<Vec<BigUint>> {
        let coordinate = |least: &BigUint| Ok(budget.spend(1 + least.bits() / 1024).map(|()| least / n)?);
        self.apery_set_modulo(n, budget)?[1..].iter().map(coordinate).collect()
    }

    /// The conductor over the multiplicity, rounded up.
    pub fn depth(&self) -> BigUint {
        self.conductor().div_ceil(self.multiplicity())
    }

    /// Eliahou's number, which is never above [Wilf's](Semigroup::wilf_number) and is very seldom negative.
    pub fn eliahou_number(&self) -> BigInt {
        let (conductor, multiplicity) = (self.conductor(), self.multiplicity());
        let [below, within_reach] = [conductor.clone(), &conductor + multiplicity]
            .map(|bound| self.generators.partition_point(|generator| *generator < bound));
        // With D = m − (the generators from c to c + m), the terms −qD + qm leave q for each of those.
        let gain = (&conductor - self.genus()) * below + self.depth() * (within_reach - below);
        BigInt::from(gain) - BigInt::from(conductor)
    }

    /// The gaps x for which 2x and 3x are elements, ascending. They determine the semigroup.
    pub fn fundamental_gaps(&self, budget: &Budget) -> Result<Vec<u64>> {
        let (mut gaps, (apery, _)) = (self.gaps()?, self.in_words(budget)?);
        gaps.retain(|gap| apery.contains(2 * gap) && apery.contains(3 * gap));
        Ok(gaps)
    }

    /// The gaps that can each be added alone to give a semigroup, ascending.
    pub fn special_gaps(&self, budget: &Budget) -> Result<Vec<BigInt>> {
        let mut gaps = self.pseudo_frobenius(budget)?;
        // Twice the Frobenius number is always an element, and that is the only one that may be vast.
        let frobenius = self.frobenius();
        gaps.retain(|gap| gap.is_positive() && (*gap == frobenius || self.contains(&(gap * 2))));
        Ok(gaps)
    }

    /// Refuses `n` unless it is an element.
    pub(super) fn need_element(&self, n: u64, budget: &Budget) -> Result<()> {
        match self.try_contains(&n.into(), budget)? {
            true => Ok(()),
            false => Err(Error::domain(format!("{n} is not an element, and so has no factorisation"))),
        }
    }

    /// The minimal generators that a factorisation of `n` may hold.
    pub(super) fn generators_up_to(&self, n: u64) -> Vec<u64> {
        self.generators.iter().map_while(|generator| generator.to_u64().filter(|&a| a <= n)).collect()
    }
}

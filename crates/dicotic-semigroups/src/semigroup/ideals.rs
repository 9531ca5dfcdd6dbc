//! Relative ideals. A list I of integers stands for I + S, and an answer is its minimal generators.

use dicotic_base::{Budget, Error, Result};
use num_bigint::BigInt;

use super::Semigroup;

/// The least member in each class modulo the multiplicity.
struct Ideal(Vec<i128>);

impl Ideal {
    /// The least member that is congruent to `n`.
    fn least(&self, n: i128) -> i128 {
        self.0[n.rem_euclid(self.0.len() as i128) as usize]
    }

    /// In each class, the `best` over the `shifts` of the least member of this ideal when it is so shifted.
    fn shifted(&self, shifts: &[i128], best: fn(i128, i128) -> i128, budget: &Budget) -> Result<Ideal> {
        let of_class = |residue: i128| {
            budget.spend(shifts.len() as u64)?;
            let members = shifts.iter().map(|shift| self.least(residue - shift) + shift);
            members.reduce(best).ok_or_else(|| Error::domain("an ideal needs at least one generator"))
        };
        budget.reserve(16 * self.0.len() as u64)?;
        (0..self.0.len() as i128).map(of_class).collect::<Result<_>>().map(Ideal)
    }
}

fn widened(generators: &[i64], sign: i128) -> Vec<i128> {
    generators.iter().map(|&generator| sign * i128::from(generator)).collect()
}

impl Semigroup {
    fn ideal(&self, generators: &[i64], budget: &Budget) -> Result<Ideal> {
        let (apery, _) = self.in_words(budget)?;
        budget.reserve(16 * apery.modulus())?;
        Ideal(apery.0.iter().map(|&least| least.into()).collect()).shifted(
            &widened(generators, 1),
            i128::min,
            budget,
        )
    }

    fn generators_of(&self, ideal: &Ideal, budget: &Budget) -> Result<Vec<BigInt>> {
        let steps = Vec::from_iter(self.small_generators().into_iter().map(i128::from));
        let reached = ideal.shifted(&steps, i128::min, budget)?;
        let mut generators =
            Vec::from_iter(ideal.0.iter().copied().filter(|&least| least < reached.least(least)));
        generators.sort_unstable();
        Ok(generators.into_iter().map(BigInt::from).collect())
    }

    /// The integers x for which F − x is not an element.
    pub fn canonical_ideal(&self, budget: &Budget) -> Result<Vec<BigInt>> {
        let frobenius = self.frobenius();
        Ok(self.pseudo_frobenius(budget)?.iter().rev().map(|gap| &frobenius - gap).collect())
    }

    /// All the sums of a member of one ideal and a member of another.
    ///
    /// # Errors
    /// A domain error if a list is empty.
    pub fn ideal_sum(&self, i: &[i64], j: &[i64], budget: &Budget) -> Result<Vec<BigInt>> {
        self.generators_of(&self.ideal(i, budget)?.shifted(&widened(j, 1), i128::min, budget)?, budget)
    }

    /// The integers x for which x + J lies within I.
    ///
    /// # Errors
    /// A domain error if a list is empty.
    pub fn ideal_difference(&self, i: &[i64], j: &[i64], budget: &Budget) -> Result<Vec<BigInt>> {
        self.generators_of(&self.ideal(i, budget)?.shifted(&widened(j, -1), i128::max, budget)?, budget)
    }
}

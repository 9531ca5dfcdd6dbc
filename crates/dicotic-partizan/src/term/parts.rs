//! The parts that a term was built from.

use std::sync::Arc;

use dicotic_base::{Budget, Player, Result};
use rustc_hash::FxHashSet;

use super::{Shape, Term};
use crate::Game;

/// Variables can double a sum again and again, so it is split into no more parts than this.
const MAX_SUMMANDS: usize = 1 << 12;

impl Term {
    /// The value, if the term was given in canonical form, and is no position or vast uptimal.
    pub fn as_canonical(&self, budget: &Budget) -> Result<Option<Game>> {
        match self.shape() {
            Shape::Game(game) => Ok(Some(*game)),
            Shape::Canonical(_) | Shape::Uptimal(_) if self.large_uptimal().is_none() => {
                self.value(budget).map(Some)
            }
            Shape::Negative(term) if let Shape::Game(game) = term.shape() => Ok(Some(game.try_neg(budget)?)),
            _ => Ok(None),
        }
    }

    /// Whether the term is a bare value: no position, and with no form but the canonical one.
    pub fn is_value(&self) -> bool {
        self.is_plainly_canonical() && self.as_position().is_none()
    }

    /// Whether the term only adds, subtracts and multiplies numbers.
    pub fn is_arithmetic(&self, budget: &Budget) -> Result<bool> {
        let is_plain = |term: &&Term| match term.shape() {
            Shape::Sum(..) | Shape::Negative(_) => true,
            Shape::Game(game) => game.is_number(),
            Shape::Multiple { unit, .. } => unit.uptimal().is_some_and(|unit| unit.to_number().is_some()),
            _ => false,
        };
        Ok(self.uptimal().is_some() && self.subterms(budget)?.iter().all(is_plain))
    }

    /// The options of braces that were written with no bar, which may stand for a set.
    pub fn as_set(&self) -> Option<&[Term]> {
        let Shape::Braces([left, right]) = self.shape() else { return None };
        left.iter().map(Term::address).eq(right.iter().map(Term::address)).then_some(left)
    }

    fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// A short key that two living terms share only if they are written alike. It tells how the top of the term was
    /// built, and names what lies below by its place in memory.
    pub fn fingerprint(&self) -> Vec<[usize; 2]> {
        const SPELT_OUT: usize = 16;
        let (mut key, mut parts) = (Vec::new(), vec![self]);
        while let Some(&term) = parts.get(key.len()) {
            let has_room = |more: usize| parts.len() + more <= SPELT_OUT;
            let (entry, inner) = match term.shape() {
                Shape::Game(game) => ([0, game.0 as usize], Vec::new()),
                Shape::Canonical(g) if has_room(1) => ([1, 0], vec![g]),
                Shape::Negative(g) if has_room(1) => ([1, 1], vec![g]),
                Shape::Sum(g, h) if has_room(2) => ([1, 2], vec![g, h]),
                Shape::OrdinalSum(g, h) if has_room(2) => ([1, 3], vec![g, h]),
                Shape::Braces([left, right]) if has_room(left.len() + right.len()) => {
                    ([3 + left.len(), right.len()], left.iter().chain(right).collect())
                }
                _ => ([2, term.address()], Vec::new()),
            };
            key.push(entry);
            parts.extend(inner);
        }
        key
    }

    /// The values of the games that the term adds up, in the order written. A board gives those of its regions.
    pub(crate) fn summand_values(&self, budget: &Budget) -> Result<Vec<Game>> {
        let mut values = Vec::new();
        for (sign, summand) in self.summands(budget)? {
            for region in summand.regions() {
                values.push(region.value(budget)?.signed(sign, budget)?);
            }
        }
        Ok(values)
    }

    /// The games that the term adds up, each with Right if it is subtracted.
    pub(crate) fn summands(&self, budget: &Budget) -> Result<Vec<(Player, &Term)>> {
        let (mut values, mut pending) = (Vec::new(), vec![(Player::Left, self)]);
        while let Some((sign, term)) = pending.pop() {
            budget.check()?;
            match term.shape() {
                Shape::Sum(g, h) if values.len() + pending.len() < MAX_SUMMANDS => {
                    pending.extend([(sign, h), (sign, g)]);
                }
                Shape::Negative(term) => pending.push((sign.opponent(), term)),
                _ => values.push((sign, term)),
            }
        }
        Ok(values)
    }

    /// The term and all that its form is made of, each once and after its own parts.
    pub(crate) fn subterms(&self, budget: &Budget) -> Result<Vec<&Term>> {
        let (mut seen, mut finished, mut pending) = (FxHashSet::default(), Vec::new(), vec![(self, false)]);
        while let Some((term, expanded)) = pending.pop() {
            budget.check()?;
            if expanded {
                finished.push(term);
            } else if seen.insert(Arc::as_ptr(&term.0)) {
                let parts = match term.shape() {
                    Shape::Braces(options) => options.iter().flatten().collect(),
                    Shape::Negative(term) => vec![term],
                    Shape::Sum(g, h) | Shape::OrdinalSum(g, h) => vec![g, h],
                    _ => Vec::new(),
                };
                pending.push((term, true));
                pending.extend(parts.into_iter().rev().map(|part| (part, false)));
            }
        }
        Ok(finished)
    }
}

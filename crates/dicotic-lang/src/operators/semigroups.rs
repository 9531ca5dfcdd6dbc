//! Semigroups are ordered by inclusion, whatever generators they are written with.

use std::collections::BTreeSet;

use dicotic_base::{Budget, Relation, Result};
use dicotic_sylver::Position;
use num_bigint::BigUint;
use num_traits::One;

use crate::value::Value;

fn generators(semigroup: &Value, budget: &Budget) -> Result<BTreeSet<BigUint>> {
    let mut generators: BTreeSet<BigUint> =
        semigroup.list()?.iter().map(|n| n.small(budget)).collect::<Result<_>>()?;
    generators.remove(&BigUint::ZERO);
    Ok(generators)
}

/// Whether each of `inner` is a sum of `outer`, whose gcd may be above 1.
fn are_sums(inner: &BTreeSet<BigUint>, outer: &BTreeSet<BigUint>, budget: &Budget) -> Result<bool> {
    if inner.is_subset(outer) || outer.first().is_some_and(BigUint::is_one) {
        return Ok(true);
    } else if outer.is_empty() {
        return Ok(false);
    }
    let sums = Position::new(outer.iter().cloned(), budget)?;
    for n in inner.difference(outer) {
        if !sums.try_contains(n, budget)? {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(super) fn inclusion(a: &Value, b: &Value, budget: &Budget) -> Result<Relation> {
    let (a, b) = (generators(a, budget)?, generators(b, budget)?);
    Ok(Relation::from_order(are_sums(&a, &b, budget)?, are_sums(&b, &a, budget)?))
}

/// A list of whole numbers equals the semigroup that it generates, which may be printed as just that list.
pub(super) fn is_beside_generators(semigroup: &Value, list: &Value) -> bool {
    let is_natural =
        |item: &Value| item.as_fraction().is_some_and(|n| n.to_integer().is_some() && n.sign().is_ge());
    semigroup.is_semigroup() && matches!(list, Value::List(items) if items.iter().all(is_natural))
}

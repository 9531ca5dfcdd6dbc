//! The numerical semigroups with one genus or one Frobenius number, listed or counted.

use dicotic_base::{Result, Shard};
use dicotic_sylver::{Census, Family, FrobeniusCensus};
use num_bigint::BigUint;

use crate::registry::Unbuilt;
use crate::value::{Angled, Listing};
use crate::{Call, Function};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new(
            "semigroups_with_genus",
            "The numerical semigroups with so many gaps, in the order of their generators.",
        )
        .also_called(&["numerical_semigroups_with_genus"])
        .for_example("semigroups_with_genus(2)", "[<2,5>,<3,4,5>]")
        .takes(["genus"], |call, genus| Family::with_genus(genus, call.budget).map(listed)),
        Function::new("semigroups_with_frobenius", "Those with a positive Frobenius number.")
            .also_called(&["numerical_semigroups_with_frobenius_number"])
            .for_example("semigroups_with_frobenius(3)", "[<2,5>,<4,5,6,7>]")
            .takes(["F"], |call, frobenius| Family::with_frobenius(frobenius, call.budget).map(listed)),
        Function::new("irreducible_semigroups", "The irreducible ones among those.")
            .also_called(&["irreducible_numerical_semigroups_with_frobenius_number"])
            .for_example("irreducible_semigroups(5)", "[<2,7>,<3,4>]")
            .takes(["F"], |call, frobenius| Family::irreducible(frobenius, call.budget).map(listed)),
        Function::new("count_semigroups", "The number of numerical semigroups with so many gaps.")
            .for_example("count_semigroups(10)", "204")
            .takes(["genus"], |call, genus| {
                let mut census = Census::new(genus, Shard::WHOLE)?;
                census.run(None, call.budget)?;
                Ok(BigUint::from(census.counts().and_then(<[_]>::last).copied().unwrap_or_default()))
            }),
        Function::new("count_semigroups_by_frobenius", "The number with a positive Frobenius number.")
            .for_example("count_semigroups_by_frobenius(23)", "4096")
            .takes(["F"], |call, frobenius| counted(frobenius, FrobeniusCensus::counts, call)),
        Function::new("count_irreducible_semigroups", "The number of irreducible ones among those.")
            .for_example("count_irreducible_semigroups(31)", "109")
            .takes(["F"], |call, frobenius| counted(frobenius, FrobeniusCensus::irreducible, call)),
    ]
}

fn listed(family: Family) -> Unbuilt<Angled> {
    Listing::new(family.count() as u64, move |place, _| Ok(Angled(family.member(place as usize)).into()))
        .into()
}

fn counted(frobenius: u32, counts: fn(&FrobeniusCensus) -> Option<&[u128]>, call: &Call) -> Result<BigUint> {
    let mut census = FrobeniusCensus::new(frobenius..=frobenius, Shard::WHOLE)?;
    census.run(None, call.budget)?;
    Ok(counts(&census).unwrap_or_default().iter().sum::<u128>().into())
}

//! The families, and the census by Frobenius number.

use dicotic_semigroups::{Budget, Family, FrobeniusCensus, Shard, Stored};

use crate::plain::{Plain, numbers};

fn census(range: std::ops::RangeInclusive<u32>, shard: Shard) -> FrobeniusCensus {
    let mut census = FrobeniusCensus::new(range, shard).unwrap();
    census.run(None, &Budget::new()).unwrap();
    census
}

#[test]
fn each_family_is_all_that_it_should_be_in_order() {
    let (budget, all) = (Budget::new(), Plain::all(14));
    let those = |test: &dyn Fn(&Plain) -> bool| {
        let mut members = Vec::from_iter(all.iter().filter(|s| test(s)).map(|s| s.generators.clone()));
        members.sort();
        members
    };
    let listed = |family: Family| Vec::from_iter(family.iter().map(|s| numbers(s.minimal_generators())));
    for n in 0..=14 {
        assert_eq!(listed(Family::with_genus(n, &budget).unwrap()), those(&|s| s.gaps.len() == n as usize));
    }
    for f in 1..=27 {
        let has_it = |s: &Plain| s.conductor == i64::from(f) + 1;
        let irreducible = those(&|s| has_it(s) && s.gaps.len() == f as usize / 2 + 1);
        assert_eq!(listed(Family::irreducible(f, &budget).unwrap()), irreducible);
        let (family, counted) = (Family::with_frobenius(f, &budget).unwrap(), census(f..=f, Shard::WHOLE));
        assert_eq!(counted.counts(), Some(&[family.count() as u128][..]));
        assert_eq!(counted.irreducible(), Some(&[irreducible.len() as u128][..]));
        if f <= 14 {
            assert_eq!(listed(family), those(&has_it));
        }
    }
    let large = Family::with_genus(20, &budget).unwrap();
    assert!(large.count() == 37_396 && listed(large).is_sorted());
    assert!(
        Family::irreducible(91, &budget)
            .unwrap()
            .iter()
            .step_by(97)
            .all(|s| s.is_symmetric() && s.frobenius() == 91.into())
    );
}

#[test]
fn shards_add_up_to_the_published_counts() {
    let shards = [1, 2, 3].map(|index| census(100..=100, Shard::new(index, 3).unwrap()));
    let whole = FrobeniusCensus::merge(
        &shards.each_ref().map(|shard| FrobeniusCensus::from_json(&shard.to_json().unwrap()).unwrap()),
    )
    .unwrap();
    // OEIS A124506 and A158206.
    assert_eq!(whole.counts(), Some(&[1_411_163_010_552_929][..]));
    assert_eq!(whole.irreducible(), Some(&[419_865][..]));
    assert!(shards[0].counts().is_none() && FrobeniusCensus::merge(&shards[..2]).is_err());
    let other = census(99..=99, Shard::new(3, 3).unwrap());
    assert!(FrobeniusCensus::merge(&[shards[0].clone(), shards[1].clone(), other]).is_err());
}

#[test]
fn a_shard_of_version_1_still_merges() {
    let first = FrobeniusCensus::from_json(include_str!("fixtures/frobenius-census-v1.json")).unwrap();
    let whole = FrobeniusCensus::merge(&[first, census(78..=81, Shard::new(2, 2).unwrap())]).unwrap();
    assert_eq!(whole, census(78..=81, Shard::WHOLE));
}

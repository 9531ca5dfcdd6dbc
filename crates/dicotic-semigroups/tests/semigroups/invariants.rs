//! Semigroups and their census, against the definitions.

use dicotic_base::{Budget, ErrorKind, Shard, Stored};
use dicotic_semigroups::{Census, Semigroup};
use num_bigint::{BigInt, BigUint};

use crate::plain::{self, numbers};

/// The least N for which steps of distance N link all the factorisations.
fn catenary(factorisations: &[Vec<u64>]) -> u64 {
    let excess = |a: &[u64], b: &[u64]| a.iter().zip(b).map(|(a, b)| a.saturating_sub(*b)).sum::<u64>();
    (0..).find(|&bound| is_linked(factorisations, |a, b| excess(a, b).max(excess(b, a)) <= bound)).unwrap()
}

fn is_linked(factorisations: &[Vec<u64>], joins: impl Fn(&[u64], &[u64]) -> bool) -> bool {
    let mut rest = factorisations.to_vec();
    let mut reached: Vec<_> = rest.pop().into_iter().collect();
    while let Some(a) = reached.pop() {
        reached.extend(rest.extract_if(.., |b| joins(&a, b)));
    }
    rest.is_empty()
}

#[test]
fn every_small_semigroup_has_the_invariants_of_the_definitions() {
    let budget = Budget::new();
    for (genus, level) in plain::by_genus(7).into_iter().enumerate() {
        let listed: Vec<Semigroup> = Semigroup::all_of_genus(genus as u32).unwrap().collect();
        assert_eq!(listed.len(), level.len());
        for (gaps, s) in level.into_iter().zip(listed) {
            assert_eq!(Semigroup::from_gaps(gaps.iter().copied(), &budget).as_ref(), Ok(&s));
            assert_eq!(s.to_string().parse().as_ref(), Ok(&s));
            assert_eq!(s.gaps().unwrap(), Vec::from_iter(gaps.iter().copied()));
            let has = |n: i64| n >= 0 && !gaps.contains(&(n as u64));
            let (f, m) = (gaps.last().map_or(-1, |&gap| gap as i64), (1..).find(|&n| has(n)).unwrap());
            assert_eq!((s.frobenius(), s.genus()), (f.into(), genus.into()));
            assert!((-3..40).all(|n| s.contains(&n.into()) == has(n)), "{s}");
            let minimal: Vec<i64> =
                (1..40).filter(|&n| has(n) && !(1..n).any(|a| has(a) && has(n - a))).collect();
            assert_eq!(numbers(s.minimal_generators()), minimal);
            let apery: Vec<i64> =
                (0..m).map(|r| (0..).map(|q| q * m + r).find(|&n| has(n)).unwrap()).collect();
            assert_eq!(numbers(&s.apery_set(&budget).unwrap()), apery);
            let pseudo: Vec<i64> =
                (-40..=f).filter(|&n| !has(n) && (1..80).all(|a| !has(a) || has(n + a))).collect();
            assert_eq!(numbers(&s.pseudo_frobenius(&budget).unwrap()), pseudo);
            let unpaired = (0..=f).filter(|&n| has(n) == has(f - n)).count();
            assert_eq!((s.is_symmetric(), s.is_pseudo_symmetric()), (unpaired == 0, unpaired == 1));

            let all: Vec<_> = (0..45).map(|n| s.factorisations(n, &budget).unwrap()).collect();
            let mut ways = [0; 45];
            ways[0] = 1;
            minimal.iter().for_each(|&a| (a as usize..45).for_each(|n| ways[n] += ways[n - a as usize]));
            assert_eq!(all.iter().map(Vec::len).collect::<Vec<_>>(), ways);
            let is_betti =
                |&n: &i64| !is_linked(&all[n as usize], |a, b| a.iter().zip(b).any(|(a, b)| a * b > 0));
            assert_eq!(
                numbers(&s.betti_elements(&budget).unwrap()),
                (0..45).filter(is_betti).collect::<Vec<_>>()
            );
            assert_eq!(
                s.catenary_degree(&budget),
                Ok(all.iter().map(|ways| catenary(ways)).max().unwrap().into())
            );
        }
    }
}

#[test]
fn two_generators_may_be_of_any_size() {
    let a = BigUint::from(10u8).pow(30);
    let s: Semigroup = "10**30, 10**30+1, 10**70".parse().unwrap();
    assert_eq!(s.frobenius(), BigInt::from(&a * &a - &a - 1u8));
    assert!(!s.contains(&s.frobenius()) && s.contains(&(s.frobenius() + 1)));
    assert_eq!(s.gaps().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn generators_are_read_as_people_type_them() {
    for text in ["5 7", "5,7", " 5, 7 ", "{5, 7}", "<5,7>", "⟨7,5⟩", "[5 7]", r"\{5,7\}", "5 7 12 5"] {
        assert_eq!(text.parse::<Semigroup>().unwrap().to_string(), "<5,7>", "{text}");
    }
    for text in ["", "{}", "0 3", "-5 7", "4 6"] {
        assert_eq!(text.parse::<Semigroup>().unwrap_err().kind(), ErrorKind::Domain, "{text}");
    }
    assert_eq!("5 7.5".parse::<Semigroup>().unwrap_err().span(), Some(2..5));
    assert!(Semigroup::from_gaps([1, 4], &Budget::new()).unwrap_err().to_string().starts_with("4 cannot"));
}

fn census(genus: u32, shard: Shard) -> Census {
    let mut census = Census::new(genus, shard).unwrap();
    census.run(None, &Budget::new()).unwrap();
    census
}

#[test]
fn the_census_agrees_with_the_tree_and_with_the_published_counts() {
    let sizes: Vec<u128> = plain::by_genus(17).iter().map(|level| level.len() as u128).collect();
    for genus in 0..=17 {
        assert_eq!(census(genus as u32, Shard::WHOLE).counts(), Some(&sizes[..=genus]));
    }
    // OEIS A007323.
    assert_eq!(census(40, Shard::WHOLE).counts().unwrap()[40], 774_614_284);
}

#[test]
fn shards_merge_only_when_each_is_there_once() {
    let shard = |genus, index| census(genus, Shard::new(index, 3).unwrap());
    let [a, b, c] = [1, 2, 3].map(|index| shard(20, index));
    assert_eq!(Census::merge(&[c.clone(), a.clone(), b.clone()]), Ok(census(20, Shard::WHOLE)));
    let fault =
        |last: &[Census]| Census::merge(&[&[a.clone(), b.clone()], last].concat()).unwrap_err().to_string();
    assert_eq!(fault(&[]), "shard 3/3 is missing");
    assert_eq!(fault(&[c, a.clone()]), "shard 1/3 is given twice");
    assert_eq!(fault(&[Census::new(20, Shard::new(3, 3).unwrap()).unwrap()]), "shard 3/3 is unfinished");
    assert!(fault(&[shard(19, 3)]).contains("does not match"));
}

#[test]
fn version_1_shards_still_merge_with_new_ones() {
    let text = include_str!("fixtures/census-v1.json");
    let shards = [Census::from_json(text).unwrap(), census(30, Shard::new(2, 2).unwrap())];
    assert_eq!(Census::merge(&shards).unwrap().counts().unwrap()[30], 5_646_773);
    let fault = |from, to| Census::from_json(&text.replace(from, to)).unwrap_err().to_string();
    assert!(fault(r#""version":1"#, r#""version":2"#).contains("version 2"));
    assert!(fault(r#""genus":30"#, r#""genus":31"#).contains("checksum"));
}

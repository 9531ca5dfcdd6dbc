//! The invariants of factorisations, against lists of all the factorisations.

use std::collections::BTreeSet;

use dicotic_semigroups::{Budget, Semigroup};
use num_bigint::BigUint;
use rayon::prelude::*;

use crate::plain::{Plain, numbers};

type Vector = Vec<i64>;

/// The factorisations of each number up to the `last`.
fn factorisations(generators: &[i64], last: i64) -> Vec<Vec<Vector>> {
    let mut all = vec![Vec::new(); last as usize + 1];
    all[0].push(vec![0; generators.len()]);
    for (place, &generator) in generators.iter().enumerate() {
        for n in generator..=last {
            let mut longer = all[(n - generator) as usize].clone();
            longer.iter_mut().for_each(|z| z[place] += 1);
            all[n as usize].extend(longer);
        }
    }
    all
}

fn distance(y: &Vector, z: &Vector) -> i64 {
    let shared: i64 = y.iter().zip(z).map(|(a, b)| a.min(b)).sum();
    y.iter().sum::<i64>().max(z.iter().sum()) - shared
}

fn components(all: &[Vector], are_joined: impl Fn(&Vector, &Vector) -> bool) -> usize {
    let (mut rest, mut count) = (Vec::from_iter(all), 0);
    while let Some(first) = rest.pop() {
        let mut reached = vec![first];
        while let Some(y) = reached.pop() {
            reached.extend(rest.extract_if(.., |z| are_joined(y, z)));
        }
        count += 1;
    }
    count
}

fn differences(lengths: &BTreeSet<i64>) -> BTreeSet<i64> {
    lengths.iter().zip(lengths.iter().skip(1)).map(|(a, b)| b - a).collect()
}

/// The union of the delta sets of the numbers up to the `last`.
fn delta_set(generators: &[i64], last: i64) -> Vec<i64> {
    let mut lengths = vec![BTreeSet::from([0])];
    for n in 1..=last {
        let shorter = generators.iter().filter(|&&a| a <= n).flat_map(|a| &lengths[(n - a) as usize]);
        lengths.push(shorter.map(|length| length + 1).collect());
    }
    BTreeSet::from_iter(lengths.iter().flat_map(differences)).into_iter().collect()
}

fn check(s: &Plain) {
    let (budget, fast, generators) = (Budget::new(), s.fast(), &s.generators);
    // Nothing that is minimal lies further out.
    let all = factorisations(generators, s.conductor + 2 * generators[generators.len() - 1]);
    let presentation = fast.minimal_presentation(&budget).unwrap();
    let relations = Vec::from_iter(presentation.iter().map(|pair| pair.each_ref().map(|z| numbers(z))));
    let (mut tamest, mut needed) = (0, 0);
    for (n, own) in (0u64..).zip(&all) {
        assert_eq!(fast.denumerant(&n.into(), &budget), Ok(own.len().into()));
        if own.is_empty() {
            assert!(fast.length_set(n, &budget).is_err() && fast.tame_degree_of(n, &budget).is_err());
            continue;
        }
        let lengths = BTreeSet::from_iter(own.iter().map(|z| z.iter().sum::<i64>()));
        assert_eq!(numbers(&fast.length_set(n, &budget).unwrap()), Vec::from_iter(lengths.clone()));
        assert_eq!(numbers(&fast.delta_set_of(n, &budget).unwrap()), Vec::from_iter(differences(&lengths)));
        let ends = [lengths.last(), lengths.first()].map(|end| *end.unwrap() as u64);
        assert_eq!(fast.elasticity_of(n, &budget).ok(), (n > 0).then_some(ends));
        let catenary = (0..).find(|&most| components(own, |y, z| distance(y, z) <= most) == 1).unwrap();
        assert_eq!(fast.catenary_degree_of(n, &budget), Ok(catenary as u64));
        let to_use = |y, place: usize| own.iter().filter(|z| z[place] > 0).map(|z| distance(y, z)).min();
        let tame = own
            .iter()
            .flat_map(|y| (0..y.len()).filter_map(move |place| to_use(y, place)))
            .max()
            .unwrap_or(0);
        assert_eq!(fast.tame_degree_of(n, &budget), Ok(tame as u64));
        tamest = tamest.max(tame);

        let share = |y: &Vector, z: &Vector| y.iter().zip(z).any(|(a, b)| a * b > 0);
        let are_related =
            |y: &Vector, z: &Vector| relations.iter().any(|[a, b]| (a, b) == (y, z) || (a, b) == (z, y));
        assert_eq!(components(own, |y, z| share(y, z) || are_related(y, z)), 1, "{fast} at {n}");
        needed += components(own, share) - 1;
    }
    assert_eq!(relations.len(), needed);
    assert_eq!(fast.is_complete_intersection(&budget), Ok(needed + 1 == generators.len()));
    assert_eq!(fast.tame_degree(&budget), Ok((tamest as u64).into()), "{fast}");

    let omega = |n: i64| {
        let is_minimal = |sum: i64, z: &Vector| {
            s.has(sum - n) && z.iter().zip(generators).all(|(count, a)| *count == 0 || !s.has(sum - a - n))
        };
        let minimal = (0..).zip(&all).flat_map(|(sum, own)| own.iter().filter(move |z| is_minimal(sum, z)));
        minimal.map(|z| z.iter().sum::<i64>() as u64).max().unwrap()
    };
    for n in s.elements(generators[generators.len() - 1]) {
        assert_eq!(fast.omega_primality_of(n as u64, &budget), Ok(omega(n)), "{fast} at {n}");
    }
    assert_eq!(fast.omega_primality(&budget).ok(), generators.iter().map(|&a| omega(a).into()).max());
    assert_eq!(numbers(&fast.delta_set(&budget).unwrap()), delta_set(generators, 300), "{fast}");
}

#[test]
fn every_semigroup_to_genus_12() {
    Plain::all(12).par_iter().for_each(check);
}

#[test]
fn delta_sets_of_larger_semigroups() {
    let (budget, mut rng) = (Budget::new(), fastrand::Rng::with_seed(22));
    for _ in 0..60 {
        let (least, step) = (rng.i64(8..30), rng.i64(1..3));
        let Ok(fast) = Semigroup::new((0..rng.usize(3..6)).map(|_| least + step * rng.i64(0..18)), &budget)
        else {
            continue;
        };
        assert_eq!(
            numbers(&fast.delta_set(&budget).unwrap()),
            delta_set(&numbers(fast.minimal_generators()), 2500),
            "{fast}"
        );
    }
}

#[test]
fn vast_elements() {
    let budget = Budget::new();
    let s = Semigroup::new([2, 3], &budget).unwrap();
    let sixth = BigUint::from(10u8).pow(40);
    assert_eq!(s.denumerant(&(&sixth * 6u8), &budget), Ok(sixth + 1u8));
    assert_eq!(s.elasticity_of(6 << 60 >> 1, &budget), Ok([3 << 59, 1 << 60]));
}

//! Invariants, properties, constructions and ideals, against the definitions on every semigroup to genus 12.

use dicotic_semigroups::{Budget, ErrorKind, Semigroup};
use num_bigint::{BigInt, BigUint};
use num_integer::gcd;

use crate::plain::{Gaps, Plain, numbers};

fn is_closed(gaps: &Gaps) -> bool {
    gaps.iter().all(|&gap| (1..gap).all(|part| gaps.contains(&part) || gaps.contains(&(gap - part))))
}

fn is_sum(n: i64, generators: &[i64]) -> bool {
    generators
        .split_first()
        .map_or(n == 0, |(first, rest)| (0..=n / first).any(|count| is_sum(n - count * first, rest)))
}

/// Whether the generators can be put after those `taken`, in their order or in any, so as to be telescopic.
fn telescopes(taken: &[i64], rest: &[i64], in_any_order: bool) -> bool {
    let before = taken.iter().fold(0, |d, &n| gcd(d, n));
    let goes_next = |place: usize| {
        let next = rest[place];
        (taken.is_empty() || is_sum(next * before / gcd(before, next), taken))
            && telescopes(
                &[taken, &[next]].concat(),
                &[&rest[..place], &rest[place + 1..]].concat(),
                in_any_order,
            )
    };
    rest.is_empty() || (0..if in_any_order { rest.len() } else { 1 }).any(goes_next)
}

/// What x + y − z gives that is not an element.
fn arf_lacks(s: &Plain) -> Vec<i64> {
    let small = s.elements(s.conductor);
    let triples = (0..small.len()).flat_map(|x| (0..=x).flat_map(move |y| (0..=y).map(move |z| [x, y, z])));
    triples.map(|[x, y, z]| small[x] + small[y] - small[z]).filter(|&n| !s.has(n)).collect()
}

#[test]
fn invariants_and_properties() {
    let budget = Budget::new();
    for s in Plain::all(12) {
        let (fast, c, m) = (s.fast(), s.conductor, s.generators[0]);
        let gaps = numbers(&Vec::from_iter(&s.gaps));
        assert_eq!(numbers(&fast.small_elements(&budget).unwrap()), s.elements(c));
        assert_eq!(
            Semigroup::from_small_elements(s.elements(c + 2).iter().map(|&n| n as u64), &budget).as_ref(),
            Ok(&fast)
        );
        for n in 0..c + 3 {
            let least = fast.apery_set_modulo(&BigUint::from(n as u64), &budget);
            assert_eq!(least.is_ok(), n > 0 && s.has(n));
            let Ok(least) = least else { continue };
            assert_eq!(
                numbers(&least),
                Vec::from_iter((0..n).map(|i| (0..).map(|k| i + k * n).find(|&x| s.has(x)).unwrap()))
            );
            let kunz = fast.kunz_coordinates(&(n as u64).into(), &budget).unwrap();
            assert_eq!(
                numbers(&kunz),
                Vec::from_iter((1..n).map(|i| gaps.iter().filter(|&gap| gap % n == i).count() as i64))
            );
            assert_eq!(Semigroup::from_apery_set(&least, &budget).as_ref(), Ok(&fast));
            assert_eq!(Semigroup::from_kunz_coordinates(&kunz, &budget).as_ref(), Ok(&fast));
        }
        let q = (c + m - 1) / m;
        let p = s.generators.iter().filter(|&&a| a < c).count() as i64;
        let d = (c..c + m).filter(|n| !s.generators.contains(n)).count() as i64;
        assert_eq!(fast.depth(), (q as u64).into());
        assert_eq!(fast.eliahou_number(), (p * s.elements(c - 1).len() as i64 - q * d + q * m - c).into());
        let those =
            |test: &dyn Fn(i64) -> bool| Vec::from_iter(gaps.iter().copied().filter(|&gap| test(gap)));
        assert_eq!(
            numbers(&fast.fundamental_gaps(&budget).unwrap()),
            those(&|x| s.has(2 * x) && s.has(3 * x))
        );
        let special = those(&|x| is_closed(&(&s.gaps - &Gaps::from([x as u64]))));
        assert_eq!(numbers(&fast.special_gaps(&budget).unwrap()), special);

        let kind = (-1..c).filter(|&x| !s.has(x) && s.generators.iter().all(|a| s.has(x + a))).count() as i64;
        let saturates = |&n: &i64| s.has(n + s.elements(n).into_iter().fold(0, gcd));
        assert_eq!(fast.is_irreducible(), special.len() <= 1);
        assert_eq!(fast.is_almost_symmetric(&budget), Ok(2 * gaps.len() as i64 == c - 1 + kind));
        assert_eq!(fast.is_med(), s.generators.len() as i64 == m);
        assert_eq!(fast.is_arf(&budget), Ok(arf_lacks(&s).is_empty()), "{fast}");
        assert_eq!(fast.is_saturated(&budget), Ok(s.elements(c).iter().all(saturates)), "{fast}");
        assert_eq!(fast.is_telescopic(&budget), Ok(telescopes(&[], &s.generators, false)), "{fast}");
        assert_eq!(fast.is_free(&budget), Ok(telescopes(&[], &s.generators, true)), "{fast}");
    }
}

#[test]
fn constructions() {
    let (budget, mut rng, all) = (Budget::new(), fastrand::Rng::with_seed(22), Plain::all(12));
    for s in &all {
        let fast = s.fast();
        let mut closure = Plain::new(s.gaps.clone());
        while let Some(&lacking) = arf_lacks(&closure).first() {
            closure = Plain::new(crate::plain::name(&closure.gaps, lacking as u64));
        }
        assert_eq!(fast.arf_closure(&budget), Ok(closure.fast()));
        let (t, n) = (&all[rng.usize(..all.len())], rng.i64(1..9));
        assert_eq!(fast.intersection(&t.fast(), &budget), Ok(Plain::new(&s.gaps | &t.gaps).fast()));
        assert_eq!(fast.quotient(&(n as u64).into(), &budget), Ok(Plain::of(|x| s.has(n * x)).fast()));
        for x in 1..2 * s.conductor + 2 {
            let gaps = &s.gaps ^ &Gaps::from([x as u64]);
            let changed = is_closed(&gaps).then(|| Plain::new(gaps).fast());
            assert_eq!(fast.add_special_gap(&x.into(), &budget).ok(), changed.clone().filter(|_| !s.has(x)));
            assert_eq!(fast.remove_generator(&x.into(), &budget).ok(), changed.filter(|_| s.has(x)));
        }
        let mut over =
            Vec::from_iter(all.iter().filter(|t| t.gaps.is_subset(&s.gaps)).map(|t| t.generators.clone()));
        over.sort();
        assert_eq!(
            Vec::from_iter(
                fast.oversemigroups(&budget).unwrap().iter().map(|t| numbers(t.minimal_generators()))
            ),
            over
        );
    }
    for _ in 0..500 {
        let ([p, r], [q, s]) = ([0; 2].map(|_| rng.i64(1..30)), [0; 2].map(|_| rng.i64(1..8)));
        let fast = Semigroup::from_interval([p, q].map(BigInt::from), [r, s].map(BigInt::from), &budget);
        let plain = || Plain::of(|x| (1..=7 * x).any(|k| k * p <= x * q && x * s <= k * r)).fast();
        assert_eq!(fast.ok(), (p * s < r * q).then(plain), "{p}/{q} {r}/{s}");
    }
    let vast = Semigroup::new([100, 101], &budget).unwrap().oversemigroups(&budget);
    assert_eq!(vast.unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn ideals() {
    let (budget, mut rng) = (Budget::new(), fastrand::Rng::with_seed(22));
    for s in Plain::all(12) {
        let [i, j] = [0; 2].map(|_| Vec::from_iter((0..rng.usize(1..4)).map(|_| rng.i64(-9..15))));
        let holds = |ideal: &[i64], x: i64| ideal.iter().any(|generator| s.has(x - generator));
        let minimal = |has: &dyn Fn(i64) -> bool| {
            Vec::from_iter((-50..90).filter(|&x| has(x) && s.generators.iter().all(|a| !has(x - a))))
        };
        let fast = s.fast();
        assert_eq!(
            numbers(&fast.canonical_ideal(&budget).unwrap()),
            minimal(&|x| !s.has(s.conductor - 1 - x))
        );
        assert_eq!(
            numbers(&fast.ideal_sum(&i, &j, &budget).unwrap()),
            minimal(&|x| j.iter().any(|y| holds(&i, x - y)))
        );
        let is_within = |x: i64| (-9..80).all(|y| !holds(&j, y) || holds(&i, x + y));
        assert_eq!(numbers(&fast.ideal_difference(&i, &j, &budget).unwrap()), minimal(&is_within));
        assert!(fast.ideal_sum(&i, &[], &budget).is_err());
    }
}

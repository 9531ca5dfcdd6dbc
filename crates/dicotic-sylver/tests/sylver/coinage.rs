//! The solver, against the definitions and published results.

use std::collections::HashMap;
use std::time::Duration;

use dicotic_base::{Budget, ErrorKind, Outcome, Stored};
use dicotic_sylver::{Certificate, Position, Reason, Semigroup, Solver, Verdict};
use num_integer::Integer;

use crate::plain;

fn at(named: &[u64]) -> Position {
    Position::new(named.iter().copied(), &Budget::new()).unwrap()
}

#[test]
fn moves_and_grundy_values_are_those_of_the_definition() {
    let (budget, mut memo) = (Budget::new(), HashMap::new());
    let mut solver = Solver::new(&budget);
    let larger = [&[7, 10][..], &[9, 11, 15], &[2, 601], &[3, 50]].map(plain::gaps);
    for gaps in plain::by_genus(9).into_iter().skip(1).flatten().chain(larger) {
        let semigroup = Semigroup::from_gaps(gaps.iter().copied(), &budget).unwrap();
        let position: Position = semigroup.to_string().parse().unwrap();
        let wins = |&n: &u64| plain::grundy(&plain::name(&gaps, n), &mut memo) == 0;
        let winners: Vec<u64> = gaps.iter().copied().skip(1).filter(wins).collect();
        assert_eq!(solver.winning_moves(&position).unwrap(), winners, "{position}");
        assert_eq!(solver.grundy_value(&position), Ok(plain::grundy(&gaps, &mut memo)));
        let outcome = if winners.is_empty() { Outcome::Previous } else { Outcome::Next };
        assert_eq!(solver.outcome(&position), Ok(Some(outcome)), "{position}");
        // A new solver has no table to help it.
        match Solver::new(&budget).solve(&position).unwrap() {
            Verdict::P(_) => assert_eq!(winners, [0u64; 0], "{position}"),
            Verdict::N(winner, _) => assert!(winners.contains(&winner), "{winner} in {position}"),
            unknown => panic!("{position} is {unknown:?}"),
        }
        let ends = |&n: &u64| plain::name(&gaps, n).last() != gaps.last();
        assert_eq!(position.is_ender(), gaps.iter().all(ends));
    }
}

#[test]
fn keys_too_wide_for_the_kernel_are_searched_too() {
    let budget = Budget::new();
    let mut solver = Solver::new(&budget);
    // A class of these has more than 254 gaps, and the gaps pair off.
    assert_eq!(solver.outcome(&at(&[4, 6, 1025, 1027])), Ok(Some(Outcome::Previous)));
    assert_eq!(solver.winning_moves(&at(&[4, 6, 1027, 1029])), Ok(vec![1025]));
}

#[test]
fn the_automaton_agrees_with_the_search_on_odd_moves() {
    let budget = Budget::new();
    let mut late_winners = 0;
    for gaps in plain::by_genus(8).into_iter().flatten() {
        let half = Semigroup::from_gaps(gaps.iter().copied(), &budget).unwrap();
        let even: Vec<u64> =
            half.minimal_generators().iter().map(|n| 2 * u64::try_from(n).unwrap()).collect();
        let mut search = Solver::new(&budget);
        let is_p = |&x: &u64| {
            search.outcome(&at(&[&even[..], &[x]].concat())).unwrap().unwrap() == Outcome::Previous
        };
        let expected = (3..140).step_by(2).find(is_p);
        let found = Solver::new(&budget).least_odd_winner(&at(&even)).unwrap();
        assert_eq!(found.filter(|&x| x < 140), expected, "{even:?}");
        late_winners += u32::from(expected.is_some_and(|x| x > 3 * gaps.last().unwrap_or(&9)));
    }
    assert!(late_winners > 0);
}

#[test]
fn known_results_with_a_gcd_above_1() {
    let budget = Budget::new();
    let mut solver = Solver::new(&budget);
    assert_eq!(solver.least_odd_winner(&at(&[8, 30, 34])), Ok(Some(49_337)));
    for (named, verdict) in [
        (&[2][..], Verdict::N(3, Reason::Search)),
        (&[3], Verdict::N(2, Reason::Search)),
        (&[4], Verdict::N(6, Reason::Short)),
        (&[1_000_003], Verdict::P(Reason::Hutchings)),
        (&[14, 21], Verdict::N(7, Reason::Hutchings)),
        (&[18, 24, 39], Verdict::N(10, Reason::Search)),
        (&[6, 9], Verdict::P(Reason::Short)),
        (&[8, 14], Verdict::P(Reason::Short)),
        (&[8, 10, 22], Verdict::P(Reason::Periodicity)),
        (&[8, 12], Verdict::P(Reason::Pairing)),
    ] {
        assert_eq!(solver.solve(&at(named)), Ok(verdict), "{named:?}");
    }
}

#[test]
fn the_opening_16_is_unknown() {
    let budget = Budget::new();
    let verdict = Solver::new(&budget).with_patience(Duration::ZERO).solve(&at(&[16])).unwrap();
    let Verdict::Unknown { replies, .. } = verdict else { panic!("{verdict:?}") };
    assert_eq!(replies[..2], [(2, 3), (4, 6)]);
}

#[test]
fn a_certificate_needs_every_member() {
    let budget = Budget::new();
    for a in 2..8 {
        for b in (a + 1..12).filter(|b| b.gcd(&a) == 1) {
            assert_eq!(Solver::new(&budget).certify(&at(&[a, b])).unwrap().verify(&budget), Ok(()));
        }
    }
    let certificate = Certificate::from_json(include_str!("fixtures/certificate-v1.json")).unwrap();
    assert_eq!((certificate.position(), certificate.winning_move()), (&[5, 7][..], Some(8)));
    assert_eq!(certificate.verify(&budget), Ok(()));
    let is_refused = |tamper: &dyn Fn(&mut serde_json::Value)| {
        let mut json = serde_json::to_value(&certificate).unwrap();
        tamper(&mut json);
        serde_json::from_value::<Certificate>(json).unwrap().verify(&budget).is_err()
    };
    assert!(
        (0..certificate.size())
            .all(|i| is_refused(&|json| drop(json["members"].as_array_mut().unwrap().remove(i))))
    );
    assert!(is_refused(&|json| json["winning_move"] = 9.into()));
    assert!(is_refused(&|json| json["winning_move"] = serde_json::Value::Null));
    for false_member in [vec![1], vec![2], vec![2, 5], vec![]] {
        assert!(is_refused(&|json| json["members"]
            .as_array_mut()
            .unwrap()
            .push(false_member.clone().into())));
    }
}

#[test]
fn a_version_1_checkpoint_opens_and_a_damaged_one_is_left_alone() {
    let (budget, directory) = (Budget::new(), tempfile::tempdir().unwrap());
    let (path, bytes) = (directory.path().join("saved"), include_bytes!("fixtures/checkpoint-v1.bin"));
    std::fs::write(&path, bytes).unwrap();
    // Saving after an unrelated search keeps all that was read.
    Solver::new(&budget).with_checkpoint(&path).unwrap().solve(&at(&[2, 3])).unwrap();
    assert_eq!(std::fs::read(&path).unwrap().len(), bytes.len());
    assert_eq!(Solver::new(&budget).with_checkpoint(&path).unwrap().winning_moves(&at(&[7, 8])), Ok(vec![5]));

    std::fs::write(&path, &bytes[..bytes.len() - 1]).unwrap();
    assert_eq!(
        Solver::new(&budget).with_checkpoint(&path).err().map(|error| error.kind()),
        Some(ErrorKind::File)
    );
    assert_eq!(std::fs::read(&path).unwrap(), bytes[..bytes.len() - 1]);
}

#[test]
fn a_checkpoint_larger_than_a_new_table_is_read_whole() {
    let (budget, directory) = (Budget::new(), tempfile::tempdir().unwrap());
    let path = directory.path().join("saved");
    let size_after = |named: &[u64]| {
        Solver::new(&budget).with_checkpoint(&path).unwrap().winning_moves(&at(named)).unwrap();
        std::fs::read(&path).unwrap().len()
    };
    let size = size_after(&[13, 16]);
    // Threads may have stored a few positions twice.
    assert!(size > 14 << 13 && (size * 9 / 10..=size).contains(&size_after(&[2, 3])), "{size}");
}

//! Streamed certificates, and checkpoints of the automaton.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dicotic_sylver::{Budget, Certificate, ErrorKind, Position, Solver};

fn at(named: &str) -> Position {
    named.parse().unwrap()
}

#[test]
fn a_streamed_certificate_proves_what_the_search_found() {
    let (budget, directory) = (Budget::new(), tempfile::tempdir().unwrap());
    let path = directory.path().join("proof");
    for (named, winner) in
        [("2 3", None), ("4 5", Some(11)), ("5 7 8", None), ("6 7", Some(16)), ("13 17", Some(15))]
    {
        Solver::new(&budget).certify_to(&at(named), &path).unwrap();
        assert_eq!(Certificate::verify_file(&path, &budget).unwrap().winning_move, winner);
    }
}

#[test]
fn a_streamed_certificate_needs_every_member_and_every_byte() {
    let (budget, directory) = (Budget::new(), tempfile::tempdir().unwrap());
    let (path, bytes) = (directory.path().join("proof"), include_bytes!("fixtures/certificate-v2.bin"));
    let verdict = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        Certificate::verify_file(&path, &budget).map_err(|error| error.kind())
    };
    let proved = verdict(bytes).unwrap();
    assert_eq!((&proved.position[..], proved.winning_move), (&[5, 7][..], Some(8)));
    let records = bytes[bytes.len() - 8 * proved.size as usize..].as_chunks::<8>().0;
    let file = |header: String, records: &[[u8; 8]]| [header.as_bytes(), records.as_flattened()].concat();
    let header = |claim: &str, size: u64| format!("dicotic-sylver-certificate 2\n5,7 {claim} {size}\n");
    assert!(verdict(&file(header("8", proved.size), records)).is_ok());
    for place in 0..records.len() {
        let fewer = [&records[..place], &records[place + 1..]].concat();
        assert_eq!(verdict(&file(header("8", proved.size - 1), &fewer)), Err(ErrorKind::File));
    }
    for claim in ["P", "9", "7", "x"] {
        assert_eq!(verdict(&file(header(claim, proved.size), records)), Err(ErrorKind::File));
    }
    for place in 0..bytes.len() {
        let mut changed = bytes.to_vec();
        changed[place] ^= 4;
        assert_eq!(
            [verdict(&bytes[..place]), verdict(&changed)],
            [Err(ErrorKind::File), Err(ErrorKind::File)]
        );
    }
}

/// The least odd winner in {8,30,34}, and the work that it took, from the checkpoint.
fn odd_winner(path: &std::path::Path, budget: &Budget) -> Option<(u64, u64)> {
    let winner =
        Solver::new(budget).with_checkpoint(path).unwrap().least_odd_winner(&at("8 30 34")).ok()??;
    Some((winner, budget.progress().done))
}

#[test]
fn a_search_for_an_odd_winner_resumes_from_its_rows() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("saved");
    let (winner, whole) = odd_winner(&path, &Budget::new()).unwrap();
    assert_eq!(winner, 49_337);
    for checkpoint in [std::fs::read(&path).unwrap(), include_bytes!("fixtures/checkpoint-v2.bin").to_vec()] {
        std::fs::write(&path, checkpoint).unwrap();
        let (again, rest) = odd_winner(&path, &Budget::new()).unwrap();
        assert!(again == winner && rest < whole / 2, "{rest} of {whole}");
    }
}

#[test]
fn a_search_that_is_stopped_again_and_again_finds_the_same_winner() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("saved");
    let attempt = |work: u64| {
        let flag = Arc::new(AtomicBool::new(false));
        let budget = Budget::new().with_cancel_flag(flag.clone());
        odd_winner(&path, &budget.with_observer(move |progress| flag.store(progress.done > work, Relaxed)))
    };
    assert_eq!((1..).find_map(|round| attempt(20_000 * round)).unwrap().0, 49_337);
}

//! Go endgames.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::{Result, ensure};
use dicotic_base::Budget;
use dicotic_go::{Go, Position};

use super::harness::Bench;

const SIDE: usize = 19;

/// A square of 5 by 5 with immortal stones around a hot region of up to 7 points, which has no ko. It keeps
/// the points that are `given`.
fn tile(seed: (usize, u32), given: &[Option<u8>]) -> Option<Vec<u8>> {
    let random = |at: usize| BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, at)) as usize;
    let letter = |at: usize| {
        let is_inside = (1..4).contains(&(at / 5)) && (1..4).contains(&(at % 5));
        let letters: &[u8] = if is_inside { b"......xoXO" } else { b"XO" };
        given[at].unwrap_or(letters[random(at) % letters.len()])
    };
    let letters = Vec::from_iter((0..25).map(letter));
    let go: Go = Vec::from_iter(letters.chunks(5).map(String::from_utf8_lossy)).join("|").parse().ok()?;
    let letters = go.to_string().replace('|', "").into_bytes();
    let points = letters.iter().filter(|letter| b".xo".contains(letter)).count();
    let is_hot = || go.value(&Budget::new()).is_ok_and(|value| value.left_stop() != value.right_stop());
    let is_one_region = go.regions().is_some_and(|regions| regions.len() == 1);
    ((5..=7).contains(&points) && is_one_region && is_hot()).then_some(letters)
}

/// 25 such tiles, where neighbours share a wall and the outer walls are the edge.
fn board(seed: u32) -> String {
    let mut points = vec![None; SIDE * SIDE];
    for number in 0..25 {
        let place = |at: usize| {
            let row = (4 * (number / 5) + at / 5).checked_sub(1).filter(|&row| row < SIDE)?;
            let column = (4 * (number % 5) + at % 5).checked_sub(1).filter(|&column| column < SIDE)?;
            Some(row * SIDE + column)
        };
        let given = Vec::from_iter((0..25).map(|at| place(at).map_or(Some(b'#'), |place| points[place])));
        let letters =
            (seed << 16..).find_map(|attempt| tile((number, attempt), &given)).expect("some tile fits");
        for (at, letter) in letters.into_iter().enumerate() {
            if let Some(place) = place(at) {
                points[place] = Some(letter);
            }
        }
    }
    let letters = Vec::from_iter(points.into_iter().flatten());
    Vec::from_iter(letters.chunks(SIDE).map(String::from_utf8_lossy)).join("|")
}

pub(super) fn rows(bench: &Bench) -> Result<()> {
    for (name, question, answer) in [
        ("Go: an open room of 8 points", r#"go("XXXXXX|X....O|X....O|OOOOOO")"#, "0"),
        ("Go: an open room of 12 points", r#"go("XXXXXX|X....O|X....O|X....O|OOOOOO")"#, "0"),
        (
            "Go: the mean of a corner of 12 points, with kos",
            r#"mean(go("....X|....X|....X|OOOOO"))"#,
            "-11/8",
        ),
    ] {
        bench.alone(name, &["eval", "--quiet", question], answer)?;
    }
    let name = "Go: the best move on a 19x19 board of 25 regions";
    if bench.wants(name) {
        let mut runs = Vec::new();
        for seed in 0..10 {
            let run = bench.capped(&["eval", &format!("best_moves(go({:?}), L)", board(seed))])?;
            ensure!(run.output.starts_with("[[1,"), "{name}: got {}", run.output);
            runs.push(run);
        }
        bench.print_spread(name, runs);
    }
    Ok(())
}

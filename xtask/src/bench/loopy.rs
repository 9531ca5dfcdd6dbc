//! Loopy games and misère play.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Instant;

use anyhow::{Result, ensure};
use dicotic_base::{Budget, Player};
use dicotic_loopy::{Fate, Graph};

use super::harness::{Bench, duration};

const POSITIONS: u32 = 1_000_000;

/// Moves are at random, so memory is read in no order. Building the graph from its edges is timed too.
fn random_graph(name: &str) -> Result<()> {
    let random = |seed: (u32, u8)| {
        (BuildHasherDefault::<DefaultHasher>::new().hash_one(seed) % u64::from(POSITIONS)) as u32
    };
    let edges: Vec<_> =
        (0..5 * POSITIONS).map(|i| (random((i, 0)), random((i, 1)), Player::BOTH[i as usize % 2])).collect();
    let mut times = Vec::new();
    for _ in 0..5 {
        let started = Instant::now();
        let graph = Graph::from_edges(POSITIONS as usize, &edges)?;
        let outcomes = graph.outcomes(&Budget::new())?;
        times.push(started.elapsed().as_secs_f64());
        let can_beat = |v| {
            graph
                .options(v, Player::Left)
                .iter()
                .any(|&option| outcomes.fate(option, Player::Right) == Fate::Loss)
        };
        ensure!(
            graph.vertices().all(|v| can_beat(v) == (outcomes.fate(v, Player::Left) == Fate::Win)),
            "{name}: wrong outcomes"
        );
    }
    times.sort_by(f64::total_cmp);
    println!("| {name} | {} | | | |", duration(times[2]));
    Ok(())
}

pub(super) fn rows(bench: &Bench) -> Result<()> {
    let dawson = ["eval", r#"misere_quotient_size("0.07", 33)"#];
    bench.alone("Misère quotient of Dawson's Kayles to heap 33", &dawson, "[638,109]")?;
    bench.alone(
        "Misère quotient of Kayles, proved",
        &["eval", r#"misere_quotient_size("0.77")"#],
        "[40,9]",
    )?;
    let name = "Loopy: outcomes of a random graph of 10^6 positions and 5·10^6 moves";
    if bench.wants(name) { random_graph(name) } else { Ok(()) }
}

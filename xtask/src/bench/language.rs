//! Rows for loops in the language.

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use dicotic_base::Budget;
use dicotic_partizan::Game;

use super::harness::Bench;

/// Each element is a search of its own that takes some milliseconds, with no threads in it.
const HEAVY: &str = "sum(catenary_degree(<n, n+7, n+31, n+100>) for n in [60001..60040])";

pub(super) fn rows(bench: &Bench) -> Result<()> {
    let name = "Language: `sum(n % 7 for n in [1..10**7])`";
    if bench.wants(name) {
        let started = Instant::now();
        let theirs = Command::new("python3")
            .args(["-c", "print(sum(n % 7 for n in range(1, 10**7 + 1)))"])
            .output()?;
        let seconds = started.elapsed().as_secs_f64();
        let ours = bench.repeated(&["eval", "sum(n % 7 for n in [1..10**7])"])?;
        ensure!(ours.output.as_bytes() == theirs.stdout.trim_ascii(), "{name}: the answers differ");
        bench.print(name, &ours, Some(("CPython", seconds)));
    }
    let name = "Language: comparing all pairs born by day 3, one thread";
    if bench.wants(name) {
        let budget = Budget::new();
        let games = Game::born_by(3, &budget)?;
        let started = Instant::now();
        let count: usize =
            games.iter().map(|&g| games.iter().filter(|&&h| g.try_leq(h, &budget) == Ok(true)).count()).sum();
        let seconds = started.elapsed().as_secs_f64();
        let pairs = "games = games_born_by(3); count(g <= h for g in games for h in games)";
        let ours = bench.repeated(&["eval", "--threads", "1", pairs])?;
        ensure!(ours.output == count.to_string(), "{name}: the answers differ");
        bench.print(name, &ours, Some(("the loop in Rust", seconds)));
    }
    bench.alone("Language: `length(games_born_by(3))`", &["eval", "length(games_born_by(3))"], "1474")?;
    bench.alone("Language: `length(dicots_born_by(4))`", &["eval", "length(dicots_born_by(4))"], "534483")?;
    let name = "Language: a comprehension of 40 catenary degrees";
    if bench.wants(name) {
        let [one, two] = ["1", "2"].map(|threads| bench.repeated(&["eval", "--threads", threads, HEAVY]));
        bench.print(name, &two?, Some(("one thread", one?.seconds)));
    }
    let deep = "f(0) := 0; f(n) := f(n-1) + 1; f(10**6)";
    bench.alone("Language: recursion a million deep", &["eval", deep], "1000000")
}

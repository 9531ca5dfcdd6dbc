//! The benchmark's rows.

mod harness;

use anyhow::Result;
use harness::Bench;

pub(crate) fn run(filter: String) -> Result<()> {
    let bench = Bench::build(filter)?;
    canonical_forms(&bench)
}

fn canonical_forms(bench: &Bench) -> Result<()> {
    bench.beside_cgt("Domineering 5x5", "domineering(5,5)", &["domineering", "5", "5"])?;
    bench.beside_cgt("Domineering 2x18", "domineering(2,18)", &["domineering", "2", "18"])?;
    let switches: Vec<String> = (1..=16).map(|n| format!("(+-{n})")).collect();
    bench.beside_cgt("Sum of ±1 to ±16", &switches.join("+"), &["switches", "16"])?;
    bench.alone("Domineering 5x6, one thread", &["eval", "--threads", "1", "domineering(5,6)"], "-3/2")?;
    bench.alone("Domineering 5x6, two threads", &["eval", "--threads", "2", "domineering(5,6)"], "-3/2")?;
    bench.alone("Start-up: `eval 1`", &["eval", "1"], "1")
}

//! The benchmark's rows.

mod go;
pub(crate) mod hackenbush;
mod harness;
mod impartial;
mod language;
mod loopy;
mod rulesets;
pub(crate) mod sylver;
mod workbench;

use anyhow::Result;
use harness::Bench;

use crate::python;
use crate::test::succeed;

const HOT_GAMES: [&str; 7] = [
    "{{9|4}|{-1|-7}}",
    "{{12|3}|{1|-5}}",
    "{{7|2}|{0|-11}}",
    "{{15|6}|{2|-3}}",
    "{{8|5}|{-2|-10}}",
    "{{13|1}|{-4|-6}}",
    "{{10|7}|{3|-8}}",
];

pub(crate) fn run(filter: String) -> Result<()> {
    // The baselines are part of this program, so it must be optimised too.
    if cfg!(debug_assertions) {
        let mut cargo = std::process::Command::new(env!("CARGO"));
        return succeed(cargo.args([
            "run",
            "--release",
            "--quiet",
            "--package",
            "xtask",
            "--",
            "bench",
            &filter,
        ]));
    }
    let bench = Bench::build(filter)?;
    canonical_forms(&bench)?;
    temperature(&bench)?;
    hackenbush::rows(&bench)?;
    transfinite(&bench)?;
    impartial::rows(&bench)?;
    rulesets::rows(&bench)?;
    language::rows(&bench)?;
    figures(&bench)?;
    sylver::rows(&bench)?;
    loopy::rows(&bench)?;
    go::rows(&bench)?;
    workbench::rows(&bench)?;
    if bench.wants("Python") {
        python::install(&crate::generated::root(), "wheel")?;
        succeed(python::program("python").arg("examples/benchmark.py"))?;
    }
    Ok(())
}

fn figures(bench: &Bench) -> Result<()> {
    for (name, figure, labels) in [
        ("Figure: the tree of `*7`, with 2,187 nodes", "*7", 2187),
        ("Figure: the Hasse diagram of the 1,474 games of day 3", "hasse(games_born_by(3))", 1474),
    ] {
        if bench.wants(name) {
            let ours = bench.repeated(&["draw", "--no-legend", figure])?;
            anyhow::ensure!(
                ours.output.matches("<text").count() == labels,
                "{name}: the labels are not {labels}"
            );
            bench.print(name, &ours, None);
        }
    }
    Ok(())
}

fn transfinite(bench: &Bench) -> Result<()> {
    let quotient = "(omega+1)^200 / (omega+1)^199";
    bench.alone(&format!("Surreal: `{quotient}`"), &["eval", quotient], "omega+1")?;
    let name = "Hydra: the fight of 13,597 digits";
    if bench.wants(name) {
        let ours = bench.repeated(&["hydra", "length", "((((()))))", "--tie", "largest"])?;
        anyhow::ensure!(ours.output.len() == 13_597, "{name}: got {} digits", ours.output.len());
        bench.print(name, &ours, None);
    }
    Ok(())
}

fn temperature(bench: &Bench) -> Result<()> {
    bench.beside_cgt("`heat(*12,1)`", "heat(*12,1)", &["heat", "12"])?;
    let games = HOT_GAMES.join("+");
    let peer = [&["temperature"], &HOT_GAMES[..]].concat();
    bench.beside_cgt("Temperature of a sum of 7 hot games", &format!("temperature({games})"), &peer)?;
    bench.beside_cgt(
        "Temperature of that sum's canonical form",
        &format!("temperature(canonical({games}))"),
        &peer,
    )?;
    let comparison = "compare(1000000.uppow(201), uppow(200))";
    bench.alone(&format!("Uptimals: `{comparison}`"), &["eval", comparison], "<")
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

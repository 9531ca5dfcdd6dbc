//! Rows for the classic rulesets.

use anyhow::{Result, ensure};

use super::harness::Bench;

pub(super) fn rows(bench: &Bench) -> Result<()> {
    for (name, function, peer, board) in [
        ("Amazons", "amazons", "amazons", "x.....|o....."),
        ("Toads and Frogs", "toads_and_frogs", "toads", "TTTTTT....FFFFFF"),
    ] {
        let name = format!("Rulesets: {name} `{}`", board.replace('|', r"\|"));
        bench.beside_cgt(&name, &format!(r#"{function}("{board}")"#), &[peer, board])?;
    }
    bench.beside_cgt(
        "Rulesets: Snort on a path of 16",
        r#"snort(repeat(".-", 15) + ".")"#,
        &["snort", "16"],
    )?;
    own_rules(bench)?;
    winners(bench)?;
    let value = ["eval", "--threads", "2", "birthday(domineering(6,6))"];
    bench.single("Long: canonical form of Domineering 6x6, two threads", &value, "18")
}

fn own_rules(bench: &Bench) -> Result<()> {
    for columns in [5, 6] {
        let name = format!("Own rules: Domineering 5x{columns} as a rule, one thread");
        if bench.wants(&name) {
            let time =
                |game: &str| bench.repeated(&["eval", "--threads", "1", &format!("{game}(5,{columns})")]);
            let built_in = time("domineering")?;
            let ours = time(r#"r = ruleset(".|. -> #|#", ".. -> ##"); r"#)?;
            ensure!(ours.output == built_in.output, "{name}: the answers differ");
            bench.print(&name, &ours, Some(("built in", built_in.seconds)));
        }
    }
    let board = r#"fox_and_geese("...f....|" + repeat("........|", 6) + "g.g.g.g.")"#;
    bench.single("Own rules: the value of Fox and Geese 8x8", &["eval", board], "2+over")
}

fn winners(bench: &Bench) -> Result<()> {
    let outcome = |game: &str| format!("outcome({game})");
    for (rows, columns, threads, answer) in [(8, 8, 1, "N"), (7, 9, 1, "R"), (6, 12, 1, "R"), (6, 12, 2, "R")]
    {
        let name =
            format!("Who wins: Domineering {rows}x{columns}, {}", ["one thread", "two threads"][threads - 1]);
        let game = outcome(&format!("domineering({rows},{columns})"));
        bench.alone(&name, &["eval", "--threads", &threads.to_string(), &game], answer)?;
    }
    for pairs in [36, 50] {
        let game = outcome(&format!(r#"clobber(repeat("xo", {pairs}))"#));
        bench.alone(&format!("Who wins: Clobber, `xo` {pairs} times"), &["eval", &game], "N")?;
    }
    for (columns, answer) in [(13, "N"), (15, "P")] {
        let row = |stones: &str| stones.chars().cycle().take(columns).collect::<String>();
        let game = outcome(&format!(r#"clobber("{}|{}")"#, row("xo"), row("ox")));
        bench.alone(&format!("Who wins: chequered Clobber 2x{columns}"), &["eval", &game], answer)?;
    }
    for (columns, nimber) in [(6, "*2"), (8, "*")] {
        let board = format!("cram(5,{columns})");
        bench.alone(&format!("Who wins: the nimber of Cram 5x{columns}"), &["eval", &board], nimber)?;
    }
    bench.single("Long: who wins Domineering 9x9", &["eval", &outcome("domineering(9,9)")], "N")
}

//! Rows for the classic rulesets.

use anyhow::Result;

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
    for side in [6, 7] {
        let name = format!("Rulesets: who wins Domineering {side}x{side}");
        bench.alone(&name, &["eval", &format!("outcome(domineering({side},{side}))")], "N")?;
    }
    bench.alone(
        "Rulesets: who wins Clobber, `xo` 16 times",
        &["eval", r#"outcome(clobber(repeat("xo", 16)))"#],
        "N",
    )?;
    for (name, expression, answer) in [
        ("Long: who wins Clobber, `xo` 25 times", r#"outcome(clobber(repeat("xo", 25)))"#, "N"),
        ("Long: who wins Domineering 8x8", "outcome(domineering(8,8))", "N"),
        ("Long: canonical form of Domineering 6x6, two threads", "birthday(domineering(6,6))", "18"),
    ] {
        bench.single(name, &["eval", "--threads", "2", expression], answer)?;
    }
    Ok(())
}

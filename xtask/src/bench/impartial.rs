//! Rows for nimbers and heap games.

use anyhow::{Result, ensure};

use super::harness::Bench;

pub(super) fn rows(bench: &Bench) -> Result<()> {
    for (name, ours, label, theirs) in [
        ("Nimbers: 64-bit product", "our-product", "`nimber`", "product"),
        ("Nimbers: 64-bit product", "our-product", "bare GF(2^64)", "bare-product"),
        ("Nimbers: 64-bit product, on slices", "our-slices", "`nimber`", "product"),
        ("Nimbers: 64-bit product, on slices", "our-slices", "bare GF(2^64)", "bare-product"),
        ("Nimbers: 64-bit inverse", "our-inverse", "`nimber`", "inverse"),
    ] {
        let is_bare = theirs == "bare-product";
        if bench.wants(name) && (cfg!(target_arch = "x86_64") || !is_bare) {
            let (ours, theirs) = (bench.peer(&[ours])?, bench.peer(&[theirs])?);
            ensure!(is_bare || ours.output == theirs.output, "{name}: the answers differ");
            bench.print(name, &ours, Some((label, theirs.seconds)));
        }
    }
    let name = "Heaps: Officers to heap 10^6";
    if bench.wants(name) {
        let (ours, theirs) =
            (bench.repeated(&["eval", r#"nim_value("0.6", 999999)"#])?, bench.peer(&["officers"])?);
        ensure!(ours.output == theirs.output, "{name}: the answers differ");
        bench.print(name, &ours, Some(("`ogs`", theirs.seconds)));
    }
    bench.alone("Heaps: proving the period of 0.354", &["eval", r#"period("0.354")"#], "[10061916,1180]")
}

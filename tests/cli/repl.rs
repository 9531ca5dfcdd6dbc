//! The REPL, through a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

#[test]
fn lines_may_be_typed_during_a_computation_or_go_on_in_the_next() {
    let (terminal, home) = (nix::pty::openpty(None, None).unwrap(), tempfile::tempdir().unwrap());
    let screen = || terminal.slave.try_clone().unwrap();
    let mut repl = Command::new(env!("CARGO_BIN_EXE_dicotic"))
        .args(["--timeout", "1"])
        .env("TERM", "xterm")
        .env("DICOTIC_HISTORY", home.path().join("history"))
        .stdin(screen())
        .stdout(screen())
        .stderr(screen())
        .spawn()
        .unwrap();
    let mut keyboard = File::from(terminal.master);
    let (sender, shown) = mpsc::channel();
    let output = std::io::BufReader::new(keyboard.try_clone().unwrap());
    std::thread::spawn(move || output.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte)));
    let shows = |wanted: &str| {
        let mut seen = Vec::new();
        std::iter::from_fn(|| shown.recv_timeout(Duration::from_secs(30)).ok()).any(|byte| {
            seen.push(byte);
            seen.ends_with(wanted.as_bytes())
        })
    };
    assert!(shows("> "));
    keyboard.write_all(b"domineering(9,9)\r").unwrap();
    assert!(shows("\n"));
    keyboard.write_all(b"100+11\r200+22\r300+33\r").unwrap();
    let answered = ["time limit", "111", "222", "333"].into_iter().all(shows);
    // An open block and an open bracket go on, and Tab completes the user's own name.
    keyboard.write_all(b"def quadruple(n)\r4 * n\rend\rsum([quadr\t(1000),\r444])\r").unwrap();
    let continued = shows("4444");
    repl.kill().and_then(|()| repl.wait()).unwrap();
    assert!(answered && continued);
}

//! The REPL, through a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

#[test]
fn lines_that_are_typed_during_a_computation_are_answered() {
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
    repl.kill().and_then(|()| repl.wait()).unwrap();
    assert!(answered);
}

//! The `dicotic` command, driven as a user would.

mod catalogue;
mod eval;
mod families;
mod figures;
mod formats;
mod go;
mod hackenbush;
mod partizan;
#[cfg(unix)]
mod repl;
mod scripts;
mod serve;
mod sylver;
mod winners;

use std::io::Write;
use std::process::{Child, Command, Stdio};

struct Output {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Output {
    fn json(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dicotic"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn finish(child: Child) -> Output {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn dicotic_reading(input: &[u8], arguments: &[&str]) -> Output {
    let mut child = start(arguments);
    child.stdin.take().unwrap().write_all(input).unwrap();
    finish(child)
}

fn dicotic(arguments: &[&str]) -> Output {
    dicotic_reading(b"", arguments)
}

//! Builds a release from its commit, and records what it answers and writes.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::commands::{self, Help};
use super::{Release, requests};
use crate::generated::root;
use crate::python;
use crate::server::Server;
use crate::test::{page_command, succeed};

/// The reference table that stands for its format.
pub(super) const TABLE: &str = "docs/tables/hydra.json";

/// Commands that write a file of each format. Those with a time limit are meant to be cut short.
const WRITERS: [&str; 11] = [
    "sylver count 20 --shard 1/2 --checkpoint census-1-of-2.json",
    "sylver count 20 --shard 2/2 --checkpoint census-2-of-2.json",
    "sylver count 59 --checkpoint census-unfinished.json --threads 1 --timeout 5",
    "sylver solve 7 9 --certificate certificate.json",
    "sylver solve 9 11 --all --checkpoint solver.checkpoint",
    "search clobber 2x2 --where G>0 --shard 1/2 --checkpoint search-1-of-2.json",
    "search clobber 2x2 --where G>0 --shard 2/2 --checkpoint search-2-of-2.json",
    "search domineering 4x5 --where 'temperature(G) > 3/2' --checkpoint search-unfinished.json --timeout 0.3",
    "prove domineering(6,6) --shard 1/2 --checkpoint proof-1-of-2.json",
    "prove domineering(6,6) --shard 2/2 --checkpoint proof-2-of-2.json",
    "hunt domineering --maximize temperature(G) --max-squares 6 --steps 500 --checkpoint hunt.json",
];

impl Release {
    /// The release's source tree, which is kept under `target`.
    pub(super) fn checkout(&self) -> Result<PathBuf> {
        let tree = root().join("target/released").join(&self.0);
        if !tree.join("Cargo.toml").exists() {
            std::fs::create_dir_all(&tree)?;
            let archive = tree.with_extension("tar");
            succeed(
                Command::new("git").args(["archive", &self.0, "--output"]).arg(&archive).current_dir(root()),
            )
            .context("this needs the repository's history")?;
            succeed(Command::new("tar").arg("-xf").arg(archive).current_dir(&tree))?;
        }
        Ok(tree)
    }
}

fn write_files(files: &Path, tree: &Path, binary: &Path, server: &Server) -> Result<()> {
    for line in WRITERS {
        let arguments = shlex::split(line).context("a quote is not closed")?;
        let code = Command::new(binary).args(arguments).current_dir(files).output()?.status.code();
        let wanted = if line.contains("--timeout") { 3 } else { 0 };
        ensure!(code == Some(wanted), "dicotic {line} ended with {code:?}");
    }
    let sketch =
        r#"{"edges": [[0, 1, "green"], [1, 2, "blue"], [1, 1, "red"], [0, 2, "blue"]], "ask": "json"}"#;
    let exported: Value = serde_json::from_str(&server.ask("POST", "/api/hackenbush", sketch)?.1)?;
    std::fs::write(files.join("picture.json"), exported["text"].as_str().context("no picture")?)?;
    std::fs::copy(tree.join(TABLE), files.join("table.json"))?;
    Ok(())
}

/// Makes the directory of the release `commit` in `tests/released`.
pub(crate) fn record(commit: String) -> Result<()> {
    let release = Release(commit);
    let directory = release.directory();
    ensure!(!directory.exists(), "{} is recorded already", release.0);
    let tree = release.checkout()?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--locked", "--package", "dicotic", "--target-dir", "target"]);
    succeed(cargo.current_dir(&tree))?;
    let binary = tree.join("target/debug/dicotic").with_extension(std::env::consts::EXE_EXTENSION);

    let files = directory.join("files");
    std::fs::create_dir_all(&files)?;
    let server = Server::start(&binary)?;
    write_files(&files, &tree, &binary, &server)?;
    let mut answers = commands::Record::of_questions("commands.txt", &binary, &directory)?;
    answers.extend(commands::Record::of_functions(&binary, &directory)?);
    release.save("commands.jsonl", &answers)?;
    release.save("files.jsonl", &commands::Record::of_questions("files.txt", &binary, &directory)?)?;
    release.save("flags.jsonl", &Help::all(&binary)?)?;
    release.save("requests.jsonl", &requests::Record::of_questions(&server)?)?;

    python::install(&tree, "dev")?;
    succeed(python::program("python").arg("tests/test_released.py").arg(&files))?;
    succeed(page_command("python", &binary)?.arg("tests/test_released.py").arg(&files))
}

//! The guard on what is released: it fails if a program written against a release would break.
//!
//! `tests/released` has a directory for each release, named by its commit, with what that build
//! answered and the files that it wrote.

mod api;
mod commands;
mod likeness;
mod record;
mod requests;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
pub(crate) use record::record;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::generated::root;
use crate::server::Server;
use crate::{python, test};
use likeness::Likeness;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Part {
    /// Commands, flags, exit codes, JSON fields, functions and routes
    Answers,
    /// Stored files, pickles, and the workbench's links and local storage
    Files,
    /// The signatures of the Python package, by griffe
    PythonApi,
    /// The signatures of every library crate, by cargo-semver-checks
    RustApi,
}

/// A commit that is released.
struct Release(String);

fn fixtures() -> PathBuf {
    root().join("tests/released")
}

impl Release {
    fn all() -> Result<Vec<Release>> {
        let mut releases = Vec::new();
        for entry in std::fs::read_dir(fixtures())? {
            let entry = entry?;
            if entry.path().join("commands.jsonl").exists() {
                releases.push(Release(entry.file_name().to_string_lossy().into_owned()));
            }
        }
        anyhow::ensure!(!releases.is_empty(), "no release is recorded in tests/released");
        Ok(releases)
    }

    fn directory(&self) -> PathBuf {
        fixtures().join(&self.0)
    }

    fn load<T: DeserializeOwned>(&self, name: &str) -> Result<Vec<T>> {
        let text = std::fs::read_to_string(self.directory().join(name)).context(name.to_owned())?;
        text.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
    }

    fn save<T: Serialize>(&self, name: &str, records: &[T]) -> Result<()> {
        let lines = records.iter().map(|record| Ok(serde_json::to_string(record)? + "\n"));
        Ok(std::fs::write(self.directory().join(name), lines.collect::<Result<String>>()?)?)
    }

    /// What differs when `binary` is given the commands that are recorded in the file `name`.
    fn replay(&self, name: &str, binary: &Path) -> Result<Vec<String>> {
        let mut breaks = Vec::new();
        for recorded in self.load::<commands::Record>(name)? {
            breaks.extend(recorded.replay(binary, &self.directory())?);
        }
        Ok(breaks)
    }

    fn check_answers(&self) -> Result<Vec<String>> {
        let binary = test::build_binary()?;
        let mut breaks = self.replay("commands.jsonl", &binary)?;
        for recorded in self.load::<commands::Help>("flags.jsonl")? {
            breaks.extend(recorded.replay(&binary)?);
        }
        let server = Server::start(&binary)?;
        for recorded in self.load::<requests::Record>("requests.jsonl")? {
            breaks.extend(recorded.replay(&server)?);
        }
        Ok(breaks)
    }

    fn check_files(&self) -> Result<Vec<String>> {
        let mut breaks = self.replay("files.jsonl", &test::build_binary()?)?;
        // Users' programs read the reference tables, so it is today's that must be like the old one.
        let read = |path: PathBuf| anyhow::Ok(serde_json::from_slice(&std::fs::read(path)?)?);
        let old = read(self.directory().join("files/table.json"))?;
        let new = read(root().join(record::TABLE))?;
        breaks.extend(Likeness::Fields.fault(&old, &new).map(|fault| format!("{}: {fault}", record::TABLE)));
        Ok(breaks)
    }
}

/// The tests that open pickles, saved answers, links and local storage, of every release.
fn test_front_ends() -> Result<()> {
    python::install(&root(), "wheel-test")?;
    test::succeed(python::program("pytest").args(["--quiet", "tests/test_released.py"]))?;
    test::test_page("tests/test_released.py", None)
}

fn check(part: Part) -> Result<()> {
    for release in Release::all()? {
        let breaks = match part {
            Part::Answers => release.check_answers()?,
            Part::Files => release.check_files()?,
            Part::PythonApi => api::check_python(&release.checkout()?).map(|()| Vec::new())?,
            Part::RustApi => api::check_rust(&release.checkout()?).map(|()| Vec::new())?,
        };
        if !breaks.is_empty() {
            bail!("these differ from release {}:\n  {}", release.0, breaks.join("\n  "));
        }
    }
    if matches!(part, Part::Files) { test_front_ends() } else { Ok(()) }
}

/// Checks `parts`, or all of them if none is named.
pub(crate) fn run(parts: &[Part]) -> Result<()> {
    let all = <Part as clap::ValueEnum>::value_variants();
    for &part in if parts.is_empty() { all } else { parts } {
        check(part)?;
        println!("{part:?}: nothing that is released has changed");
    }
    Ok(())
}

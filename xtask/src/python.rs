//! The Python package, installed as a wheel in a virtual environment under `target`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::generated::root;
use crate::test::succeed;

/// A command that runs a program of the environment, in the package's directory.
pub(crate) fn program(name: &str) -> Command {
    let mut command =
        Command::new(environment().join(if cfg!(windows) { "Scripts" } else { "bin" }).join(name));
    command.current_dir(root().join("crates/dicotic-py"));
    command
}

fn environment() -> PathBuf {
    root().join("target/venv")
}

/// Makes the environment if there is none, with the tools for tests and checks.
pub(crate) fn prepare() -> Result<()> {
    if !Path::new(program("pip").get_program()).exists() {
        succeed(
            Command::new(if cfg!(windows) { "python" } else { "python3" })
                .args(["-m", "venv"])
                .arg(environment()),
        )
        .context("the Python tests need Python 3.10 or later with its venv module")?;
    }
    succeed(program("pip").args(["install", "--quiet", "--requirement", "requirements-dev.txt"]))
}

/// Installs the package of the source `tree`, as Cargo's `profile` builds it.
pub(crate) fn install(tree: &Path, profile: &str) -> Result<()> {
    prepare()?;
    let wheels = tempfile::tempdir()?;
    let mut maturin = program("maturin");
    maturin.args(["build", "--strip", "--profile", profile, "--out"]).arg(wheels.path());
    succeed(maturin.current_dir(tree.join("crates/dicotic-py")))?;
    let wheel = std::fs::read_dir(&wheels)?.next().context("maturin built no wheel")??.path();
    succeed(program("pip").args(["install", "--quiet", "--force-reinstall", "--no-deps"]).arg(wheel))
}

//! Every test of the project, each with the tools that it needs.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::generated::root;
use crate::python;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Suite {
    Rust,
    Python,
}

pub(crate) fn succeed(command: &mut Command) -> Result<()> {
    let name = command.get_program().to_string_lossy().into_owned();
    let status = command.status().with_context(|| format!("could not start {name}"))?;
    ensure!(status.success(), "{name} failed");
    Ok(())
}

pub(crate) fn run(only: Option<Suite>) -> Result<()> {
    let wants = |suite| only.is_none_or(|only| only == suite);
    if wants(Suite::Rust) {
        succeed(Command::new(env!("CARGO")).args(["test", "--workspace"]).current_dir(root()))?;
    }
    if wants(Suite::Python) {
        python::install("dev")?;
        succeed(python::program("pytest").arg("--quiet"))?;
    }
    Ok(())
}

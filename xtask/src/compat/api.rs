//! The signatures of the libraries, against those in the source tree of a release.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::generated::root;
use crate::python;
use crate::test::succeed;

/// Private modules are loaded too, since the public names are defined in them.
const GRIFFE: &str = "
import sys, griffe
old, new = (griffe.load('dicotic', search_paths=[path], allow_inspection=False) for path in sys.argv[1:])
breaks = [fault.explain() for fault in griffe.find_breaking_changes(old, new)]
sys.exit('\\n'.join(breaks) or 0)
";

pub(super) fn check_python(release: &Path) -> Result<()> {
    python::prepare()?;
    let sources = [release, &root()].map(|tree| tree.join("crates/dicotic-py/python"));
    succeed(python::program("python").args(["-c", GRIFFE]).args(sources))
}

pub(super) fn check_rust(release: &Path) -> Result<()> {
    let cargo = || Command::new(env!("CARGO"));
    succeed(cargo().args(["semver-checks", "--version"]))
        .context("install it with `cargo install --locked cargo-semver-checks`")?;
    let mut check = cargo();
    // As a minor release, so that no version number can excuse a break.
    check.args(["semver-checks", "--release-type", "minor", "--baseline-root"]).arg(release);
    // Crates that came after the release have nothing to keep.
    for entry in std::fs::read_dir(release.join("crates"))? {
        let name = entry?.file_name();
        if name != "dicotic" && name != "dicotic-py" {
            check.arg("--package").arg(name);
        }
    }
    succeed(check.current_dir(root()))
}

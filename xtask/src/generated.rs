//! Files that are generated, and committed.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

/// The workspace's directory.
pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Writes the file. With `check`, fails instead if it differs, and names the `task` that writes it.
pub(crate) fn settle(path: &str, text: &str, check: bool, task: &str) -> Result<()> {
    if check {
        let committed = std::fs::read_to_string(root().join(path)).unwrap_or_default();
        ensure!(committed.replace('\r', "") == text, "{path} is out of date: run `cargo xtask {task}`");
        return Ok(());
    }
    Ok(std::fs::write(root().join(path), text)?)
}

/// A row of a Markdown table.
pub(crate) fn row(cells: impl IntoIterator<Item: AsRef<str>>) -> String {
    cells.into_iter().map(|cell| format!("| {} ", cell.as_ref().replace('|', r"\|"))).collect::<String>()
        + "|\n"
}

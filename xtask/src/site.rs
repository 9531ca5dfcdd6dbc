//! The workbench as a folder of static files, with the engine as WebAssembly.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use dicotic_workbench::Workbench;
use serde_json::json;

use crate::generated::root;
use crate::test::succeed;

const TARGET: &str = "wasm32-unknown-unknown";
/// The vectors that every browser has had since 2023; a stack for locals that outlasts the browser's own stack of
/// calls; and the most memory that phones grant.
const FLAGS: &str =
    "-Ctarget-feature=+simd128 -Clink-arg=-zstack-size=16777216 -Clink-arg=--max-memory=2147483648";

/// A program of the toolchain in the directory `SITE_TOOLCHAIN`, or else of the usual one.
fn tool(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("SITE_TOOLCHAIN").unwrap_or_default()).join(name)
}

/// Whether the standard library for WebAssembly is there, or rustup can fetch it.
pub(crate) fn has_target() -> bool {
    let asked = Command::new(tool("rustc")).args(["--print", "target-libdir", "--target", TARGET]).output();
    asked.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
        || succeed(Command::new("rustup").args(["target", "add", TARGET])).is_ok()
}

pub(crate) const NO_TARGET: &str = "there is no Rust for WebAssembly: run `rustup target add wasm32-unknown-unknown`, \
    or install conda-forge's rust and rust-std-wasm32-unknown-unknown, and name their bin directory in SITE_TOOLCHAIN";

fn engine() -> Result<Vec<u8>> {
    anyhow::ensure!(has_target(), NO_TARGET);
    // With a directory of its own, this build can run beside others.
    let mut cargo = Command::new(tool("cargo"));
    cargo.args(["rustc", "--package", "dicotic-wasm", "--crate-type", "cdylib", "--locked"]);
    cargo.args(["--target", TARGET, "--profile", "site", "--target-dir", "target/wasm"]);
    cargo.args(["--", "-Clink-arg=--strip-all"]);
    succeed(cargo.env("RUSTC", tool("rustc")).env("RUSTFLAGS", FLAGS).current_dir(root()))?;
    Ok(fs::read(root().join(format!("target/wasm/{TARGET}/site/dicotic_wasm.wasm")))?)
}

/// Each file under `directory`, by its path from there.
fn files_under(directory: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() {
            let inner = files_under(&entry.path())?.into_iter();
            files.extend(inner.map(|(path, content)| (format!("{name}/{path}"), content)));
        } else {
            files.push((name, fs::read(entry.path())?));
        }
    }
    Ok(files)
}

/// Writes the site, and gives its folder.
pub(crate) fn build(folder: Option<PathBuf>) -> Result<PathBuf> {
    let mut files = std::collections::BTreeMap::new();
    // The second folder replaces what talks to the server.
    for page in ["crates/dicotic-web/page", "crates/dicotic-web/site"] {
        files.extend(files_under(&root().join(page))?);
    }
    files.retain(|name, _| !name.ends_with(".ts"));
    files.insert("engine.wasm".to_owned(), engine()?);
    files.insert("api/functions".to_owned(), Workbench::default().functions().to_string().into_bytes());
    let index = String::from_utf8(files.remove("index.html").context("the page has no index")?)?;
    // The downloads start together, and not each after the script that asks for it.
    let scripts = files
        .keys()
        .filter(|name| name.ends_with(".js") && !["offline.js", "worker.js"].contains(&&name[..]));
    let early =
        scripts.map(|name| format!(r#"<link rel="modulepreload" href="{name}" />"#)).collect::<String>()
            + r#"<script type="module" async src="host.js"></script>"#;
    files.insert("index.html".to_owned(), index.replace("</head>", &(early + "</head>")).into_bytes());

    let mut edition = DefaultHasher::new();
    files.hash(&mut edition);
    let site = json!({ "edition": format!("{:x}", edition.finish()), "files": Vec::from_iter(files.keys()) });
    let offline = files.get_mut("offline.js").context("the page has no service worker")?;
    offline.extend(format!("\nkeep({site});\n").bytes());

    let folder = folder.unwrap_or_else(|| root().join("target/site"));
    for (name, content) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        fs::write(&path, content).with_context(|| format!("could not write {}", path.display()))?;
    }
    Ok(folder.canonicalize()?)
}

//! Every test of the project, each with the tools that it needs.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::generated::root;
use crate::{python, site};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Suite {
    Rust,
    Python,
    Browser,
}

pub(crate) fn succeed(command: &mut Command) -> Result<()> {
    let name = command.get_program().to_string_lossy().into_owned();
    let status = command.status().with_context(|| format!("could not start {name}"))?;
    ensure!(status.success(), "{name} failed");
    Ok(())
}

/// The browser that `CHROMIUM` names, or the first that is installed under a usual name.
fn browser() -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let names = [
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ];
    let mut known = names
        .into_iter()
        .flat_map(|name| std::env::split_paths(&path).map(move |directory| directory.join(name)));
    std::env::var_os("CHROMIUM").map(PathBuf::from).or_else(|| known.find(|program| program.is_file()))
}

const NO_BROWSER: &str =
    "The browser tests did NOT run: there is no Chromium. Install it, or set CHROMIUM to its path.";

/// Builds the command as the tests do, and gives its path.
pub(crate) fn build_binary() -> Result<PathBuf> {
    // With these targets, the features are those of the tests, and nothing is built again.
    succeed(
        Command::new(env!("CARGO")).args(["build", "--workspace", "--bins", "--tests"]).current_dir(root()),
    )?;
    Ok(std::env::current_exe()?.with_file_name(format!("dicotic{}", std::env::consts::EXE_SUFFIX)))
}

/// A program of the Python environment that is told where the browser and the command are.
pub(crate) fn page_command(program: &str, binary: &Path) -> Result<Command> {
    python::prepare()?;
    let mut command = python::program(program);
    command.current_dir(root().join("crates/dicotic-web"));
    command.env("DICOTIC", binary).env("CHROMIUM", browser().context(NO_BROWSER)?);
    Ok(command)
}

/// Runs the page's tests that are under the path `tests`, against the server and against any static `site`.
pub(crate) fn test_page(tests: &str, site: Option<PathBuf>) -> Result<()> {
    let mut pytest = page_command("pytest", &build_binary()?)?;
    pytest.envs(site.map(|folder| ("SITE", folder)));
    succeed(pytest.args(["--quiet", "-p", "no:cacheprovider", tests]))
}

fn test_both_hosts(must: bool) -> Result<()> {
    let web = root().join("crates/dicotic-web");
    if !web.join("node_modules/axe-core").is_dir() {
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        if succeed(Command::new(npm).args(["ci", "--silent"]).current_dir(&web)).is_err() {
            ensure!(!must, "the browser tests need npm, for axe");
            println!("Accessibility was NOT checked: npm could not install axe.");
        }
    }
    let site = if must || site::has_target() {
        Some(site::build(Some(root().join("target/tested-site")))?)
    } else {
        println!("The static site was NOT tested: {}.", site::NO_TARGET);
        None
    };
    test_page("tests", site)
}

pub(crate) fn run(only: Option<Suite>) -> Result<()> {
    let wants = |suite| only.is_none_or(|only| only == suite);
    if wants(Suite::Rust) {
        succeed(Command::new(env!("CARGO")).args(["test", "--workspace"]).current_dir(root()))?;
    }
    if wants(Suite::Python) {
        python::install(&root(), "wheel-test")?;
        succeed(python::program("pytest").arg("--quiet"))?;
    }
    if only.is_none() && browser().is_none() {
        println!("{NO_BROWSER}");
    } else if wants(Suite::Browser) {
        test_both_hosts(only.is_some())?;
    }
    Ok(())
}

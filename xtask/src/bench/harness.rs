//! Runs programs in fresh processes, times them, and prints the table.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// Quick work is repeated until it has taken about this many seconds in all.
const SAMPLING_SECONDS: f64 = 3.0;

const CAP_SECONDS: &str = "20";

pub(super) struct Bench {
    pub dicotic: PathBuf,
    peers: PathBuf,
    filter: String,
}

#[derive(Clone)]
pub(super) struct Run {
    pub seconds: f64,
    peak_bytes: u64,
    pub output: String,
}

fn run(program: &Path, arguments: &[&str]) -> Result<Run> {
    let started = Instant::now();
    let mut child =
        Command::new(program).args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut output = String::new();
    child.stdout.take().context("no pipe")?.read_to_string(&mut output)?;
    let usage = child.wait4()?;
    let seconds = started.elapsed().as_secs_f64();
    let capped = usage.status.code() == Some(3) && arguments.contains(&"--timeout");
    ensure!(usage.status.success() || capped, "{} {arguments:?} failed", program.display());
    Ok(Run { seconds, peak_bytes: usage.rusage.maxrss, output: output.trim().to_owned() })
}

pub(super) fn median(mut runs: Vec<Run>) -> Run {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
}

pub(super) fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.1} ns", seconds * 1e9),
        ..1e-3 => format!("{:.0} µs", seconds * 1e6),
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

impl Bench {
    /// Builds both sides, and prints the head of the table.
    pub(super) fn build(filter: String) -> Result<Bench> {
        let root = crate::generated::root();
        let build = |directory: &str, name: &str| {
            let directory = root.join(directory);
            let mut cargo = Command::new(env!("CARGO"));
            cargo.args(["build", "--release", "--quiet", "--target-dir", "target", "--package", name]);
            ensure!(cargo.current_dir(&directory).status()?.success(), "could not build {name}");
            Ok(directory.join("target/release").join(name))
        };
        let bench = Bench { dicotic: build(".", "dicotic")?, peers: build("xtask/peers", "peers")?, filter };
        println!("| Work | dicotic | Peak memory | Baseline | Ratio |\n|---|---|---|---|---|");
        Ok(bench)
    }

    pub(super) fn wants(&self, name: &str) -> bool {
        name.to_lowercase().contains(&self.filter.to_lowercase())
    }

    /// One run of dicotic.
    pub(super) fn once(&self, arguments: &[&str]) -> Result<Run> {
        run(&self.dicotic, arguments)
    }

    /// One run of dicotic that may stop at a time limit, and then has no output.
    pub(super) fn capped(&self, arguments: &[&str]) -> Result<Run> {
        self.once(&[arguments, &["--timeout", CAP_SECONDS]].concat())
    }

    /// One run of a plain program in this package.
    pub(super) fn baseline(&self, arguments: &[&str]) -> Result<Run> {
        run(&std::env::current_exe()?, &[&["baseline"], arguments].concat())
    }

    /// One run of the peers' program, with the time that it reports for the work alone.
    pub(super) fn peer(&self, arguments: &[&str]) -> Result<Run> {
        let whole = run(&self.peers, arguments)?;
        let (seconds, answer) = whole.output.split_once('\n').context("the peer gave no answer")?;
        Ok(Run { seconds: seconds.parse()?, output: answer.to_owned(), ..whole })
    }

    /// A row for several instances: their median, and the slowest.
    pub(super) fn print_spread(&self, name: &str, runs: Vec<Run>) {
        let slowest = match runs.iter().filter(|run| run.output.is_empty()).count() {
            0 => format!("slowest {}", duration(runs.iter().map(|run| run.seconds).fold(0.0, f64::max))),
            unfinished => format!("{unfinished} unfinished at {CAP_SECONDS} s"),
        };
        self.print(&format!("{name} ({slowest})"), &median(runs), None);
    }

    /// The median of three or more runs of dicotic.
    pub(super) fn repeated(&self, arguments: &[&str]) -> Result<Run> {
        let count = (SAMPLING_SECONDS / self.once(arguments)?.seconds).clamp(3.0, 101.0) as usize;
        Ok(median((0..count).map(|_| self.once(arguments)).collect::<Result<_>>()?))
    }

    /// Asks in another process, because a child's peak memory is never reported below its parent's.
    fn are_equal(&self, a: &str, b: &str) -> Result<bool> {
        let question = tempfile::NamedTempFile::new()?;
        std::fs::write(&question, format!("({a}) == ({b})"))?;
        Ok(self.once(&["eval", "--quiet", "--file", &question.path().to_string_lossy()])?.output == "true")
    }

    pub(super) fn print(&self, name: &str, ours: &Run, baseline: Option<(&str, f64)>) {
        let (baseline, ratio) = baseline.map_or_else(Default::default, |(label, seconds)| {
            let ratio = seconds / ours.seconds;
            (
                format!("{label}: {}", duration(seconds)),
                format!("{ratio:.*}x", if ratio < 10.0 { 2 } else { 0 }),
            )
        });
        println!(
            "| {name} | {} | {} MB | {baseline} | {ratio} |",
            duration(ours.seconds),
            ours.peak_bytes / 1_000_000
        );
    }

    /// A row with no baseline, whose answer is known.
    pub(super) fn alone(&self, name: &str, arguments: &[&str], answer: &str) -> Result<()> {
        self.known(name, answer, || self.repeated(arguments))
    }

    /// The same for work so long that it runs once.
    pub(super) fn single(&self, name: &str, arguments: &[&str], answer: &str) -> Result<()> {
        self.known(name, answer, || self.once(arguments))
    }

    fn known(&self, name: &str, answer: &str, measure: impl FnOnce() -> Result<Run>) -> Result<()> {
        if self.wants(name) {
            let ours = measure()?;
            ensure!(ours.output == answer, "{name}: got {}, not {answer}", ours.output);
            self.print(name, &ours, None);
        }
        Ok(())
    }

    /// A row that sets our whole process, on one thread, against the time that `cgt` spends computing.
    pub(super) fn beside_cgt(&self, name: &str, expression: &str, peer_arguments: &[&str]) -> Result<()> {
        if self.wants(name) {
            let theirs = self.peer(peer_arguments)?;
            let ours = self.repeated(&["eval", "--threads", "1", expression])?;
            ensure!(self.are_equal(&ours.output, &theirs.output)?, "{name}: the answers differ");
            self.print(name, &ours, Some(("`cgt`", theirs.seconds)));
        }
        Ok(())
    }
}

//! Runs questions under the global flags, and writes their answers, notes and errors.

use std::io::{self, IsTerminal, Write};
use std::process::{ExitCode, exit};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use dicotic_base::{Budget, Error, ErrorKind, Result};
use dicotic_draw::Look;
use dicotic_notation::{Note, Style};
use tracing::field::Empty;

use crate::flags::{Flags, Format};
use crate::{Answer, Formats, Job, Sheet, diagnostic, progress};

const INTERRUPTED: u8 = 130;

/// Whether a question is being worked on, and so will notice a cancellation.
static BUSY: AtomicBool = AtomicBool::new(false);

type Work<'a> = Box<dyn FnOnce(&mut Job) -> Result<Answer> + 'a>;

/// The terminal, or whatever stands in for it.
#[derive(Debug)]
pub struct Console {
    flags: Flags,
    cancel: Arc<AtomicBool>,
    shows_progress: bool,
    /// The exit code of the gravest failure so far.
    status: u8,
}

impl Console {
    pub(crate) fn new(mut flags: Flags) -> Console {
        if flags.standalone && matches!(flags.format, Format::Text | Format::Latex) {
            flags.format = Format::Tikz;
        }
        if flags.verbose {
            let subscriber =
                tracing_subscriber::fmt().with_max_level(tracing::Level::DEBUG).with_target(false);
            // A span records its figures as it ends.
            let subscriber = subscriber.with_span_events(tracing_subscriber::fmt::format::FmtSpan::CLOSE);
            subscriber.with_timer(tracing_subscriber::fmt::time::uptime()).with_writer(io::stderr).init();
        }
        if let Some(threads) = flags.threads
            && let Err(error) = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()
        {
            diagnostic::say(&format!("error: could not start {threads} threads: {error}\n"));
            exit(3);
        }
        let cancel = Arc::new(AtomicBool::new(false));
        let flag = cancel.clone();
        // The first Ctrl-C asks the work to stop. A second, or one that finds no work, ends the process.
        let handler = ctrlc::set_handler(move || {
            if flag.swap(true, Relaxed) || !BUSY.load(Relaxed) {
                exit(INTERRUPTED.into());
            }
        });
        if let Err(error) = handler {
            tracing::warn!(%error, "Ctrl-C will end the process at once");
        }
        let shows_progress = !flags.quiet && io::stderr().is_terminal();
        Console { flags, cancel, shows_progress, status: 0 }
    }

    /// Whether the format that was asked for is one of a command's `formats`. If it is not, that is
    /// reported, and the command should do no work.
    #[must_use]
    pub fn offer(&mut self, formats: Formats) -> bool {
        let check = if self.flags.look() != Look::default() && formats.require(Format::Svg).is_err() {
            Err(Error::domain("--monochrome, --no-legend and --standalone are for commands that draw"))
        } else if self.flags.standalone && self.flags.format != Format::Tikz {
            Err(Error::domain("--standalone is for the format tikz"))
        } else {
            formats.require(self.flags.format)
        };
        check.map_err(|refusal| self.fail(refusal)).is_ok()
    }

    /// Answers the question `input` by running `work`, unless Ctrl-C has stopped the batch.
    ///
    /// The places in notes and errors refer to `input`.
    pub fn answer(&mut self, input: &str, work: impl FnOnce(&mut Job) -> Result<Answer>) {
        self.answer_from(None, input, work);
    }

    /// Like [`answer`](Console::answer), for a question whose `origin`, such as a file and line,
    /// is named in diagnostics.
    pub fn answer_from(
        &mut self,
        origin: Option<&str>,
        input: &str,
        work: impl FnOnce(&mut Job) -> Result<Answer>,
    ) {
        self.answer_boxed(origin, input, Box::new(work));
    }

    /// Like [`answer`](Console::answer), even after Ctrl-C, for what stopped work has found.
    pub fn answer_anyway(&mut self, input: &str, work: impl FnOnce(&mut Job) -> Result<Answer>) {
        let was_interrupted = self.cancel.swap(false, Relaxed);
        self.answer(input, work);
        self.cancel.fetch_or(was_interrupted, Relaxed);
    }

    /// Compiled once, where the generic method is compiled for every question of every tool.
    fn answer_boxed(&mut self, origin: Option<&str>, input: &str, work: Work) {
        if self.is_interrupted() {
            return;
        }
        let mut job = self.job();
        let result =
            busy(&mut job, work).and_then(|Answer(answer)| match (self.flags.format, answer.kind()) {
                (Format::Svg | Format::Tikz, kind) if kind != "svg" && kind != "tikz" => {
                    Err(Error::domain("this command does not draw")
                        .with_help("the formats svg and tikz are for commands that do"))
                }
                (Format::Markdown | Format::Csv | Format::BFile, _) if !answer.is_verbatim() => {
                    Err(Error::domain("this command gives no sequence")
                        .with_help("the formats markdown, csv and b-file are for commands that do"))
                }
                _ => Ok(answer),
            });
        let Job { budget, notes, .. } = job;
        // The progress bar goes with the budget.
        drop(budget);
        self.report(origin, input, result, notes);
    }

    fn report(
        &mut self,
        origin: Option<&str>,
        input: &str,
        result: Result<dicotic_base::Answer>,
        notes: Vec<Note>,
    ) {
        if let Err(error) = &result {
            self.status = self.status.max(exit_code(error));
        }
        let is_verbatim = result.as_ref().is_ok_and(|answer| answer.is_verbatim());
        if self.flags.format == Format::Json && !is_verbatim {
            let notes: Vec<String> = notes.into_iter().map(|note| note.message).collect();
            return self.print(&dicotic_base::Answer::report(input, result, notes).to_string());
        }
        for note in notes.iter().filter(|_| !self.flags.quiet) {
            diagnostic::note(origin, note);
        }
        match result {
            Ok(answer) if is_verbatim => answer.text().lines().for_each(|line| self.print(line)),
            Ok(answer) => self.print(answer.text()),
            Err(error) => diagnostic::error(origin, input, &error),
        }
    }

    /// Runs one piece of work under the limits, and prints nothing. A failure still counts in the exit code.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Job) -> Result<T>) -> Result<T> {
        busy(&mut self.job(), work).inspect_err(|error| self.status = self.status.max(exit_code(error)))
    }

    /// The flags that pass this console's limits on to another process, with these in place of any
    /// that the user did not set; and the time limit.
    pub fn limit_flags(&self, timeout: Duration, max_memory: u64) -> (Vec<String>, Duration) {
        let timeout = self.flags.timeout.unwrap_or(timeout);
        let flags = [
            format!("--timeout={}", timeout.as_secs_f64()),
            format!("--max-memory={}", self.flags.max_memory.unwrap_or(max_memory)),
        ];
        (
            flags
                .into_iter()
                .chain(self.flags.threads.map(|threads| format!("--threads={threads}")))
                .collect(),
            timeout,
        )
    }

    /// A table with these headings, in the format that was asked for.
    pub fn sheet(&self, headings: Vec<String>) -> Result<Sheet> {
        Sheet::new(self.flags.format, headings)
    }

    /// Writes a remark on standard error, unless the user asked for quiet.
    pub fn remark(&self, text: &str) {
        if !self.flags.quiet {
            diagnostic::say(&format!("{text}\n"));
        }
    }

    /// Reports a failure that belongs to no question, such as a file that will not open.
    pub fn fail(&mut self, error: Error) {
        if !self.is_interrupted() {
            self.report(None, "", Err(error), Vec::new());
        }
    }

    fn job(&self) -> Job {
        let mut budget = Budget::new().with_cancel_flag(self.cancel.clone());
        if let Some(timeout) = self.flags.timeout {
            budget = budget.with_timeout(timeout);
        }
        if let Some(bytes) = self.flags.max_memory {
            budget = budget.with_max_memory(bytes);
        }
        if self.shows_progress {
            budget = budget.with_observer(progress::bar());
        }
        let style = match self.flags.format {
            Format::Text
            | Format::Markdown
            | Format::Json
            | Format::Svg
            | Format::Tikz
            | Format::Csv
            | Format::BFile => Style::Ascii,
            Format::Unicode => Style::Unicode,
            Format::Latex => Style::Latex,
            Format::Braces => Style::Braces,
        };
        Job {
            format: self.flags.format,
            look: self.flags.look(),
            budget: Arc::new(budget),
            style,
            json: self.flags.format == Format::Json,
            notes: Vec::new(),
        }
    }

    /// Writes a line to standard output at once. If that fails, the process ends: quietly, if the
    /// reader has only closed the pipe.
    pub fn print(&mut self, text: &str) {
        let mut out = io::stdout().lock();
        written(writeln!(out, "{text}").and_then(|()| out.flush()), self.status);
    }

    /// Whether Ctrl-C has been pressed, so that a batch should stop.
    pub fn is_interrupted(&self) -> bool {
        self.cancel.load(Relaxed)
    }

    /// Forgets Ctrl-C and all failures, as a REPL does after each line.
    pub fn reset(&mut self) {
        self.cancel.store(false, Relaxed);
        self.status = 0;
    }

    pub(crate) fn exit_code(&self) -> ExitCode {
        if self.is_interrupted() { INTERRUPTED } else { self.status }.into()
    }
}

fn busy<T>(job: &mut Job, work: impl FnOnce(&mut Job) -> Result<T>) -> Result<T> {
    let span = tracing::debug_span!("question", ok = Empty, progress = Empty, memory_mib = Empty).entered();
    BUSY.store(true, Relaxed);
    // Work may be too short to check its budget, and still be one of a million that fill the memory.
    let result = job.budget.admit().map_err(Error::from).and_then(|()| work(job));
    BUSY.store(false, Relaxed);
    if !span.is_disabled() {
        let progress = job.budget.progress();
        let counted = (progress.done > 0)
            .then(|| tracing::field::display(format!("{} {}", progress.done, progress.unit)));
        tracing::record_all!(
            span,
            ok = result.is_ok(),
            progress = counted,
            memory_mib = dicotic_base::memory_in_use() >> 20
        );
    }
    result
}

/// Writes a line to standard output from any thread, as [`Console::print`] does.
pub fn print_line(text: &str) {
    let mut out = io::stdout().lock();
    written(writeln!(out, "{text}").and_then(|()| out.flush()), 0);
}

/// Ends the process if writing to standard output failed.
pub(crate) fn written(result: io::Result<()>, status: u8) {
    match result {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => exit(status.into()),
        Err(error) => {
            diagnostic::say(&format!("error: could not write the answer: {error}\n"));
            exit(1);
        }
    }
}

fn exit_code(error: &Error) -> u8 {
    match error.kind() {
        ErrorKind::Syntax | ErrorKind::Domain => 2,
        ErrorKind::Limit => 3,
        ErrorKind::Cancelled => INTERRUPTED,
        _ => 1,
    }
}

//! A bounded pool of worker processes. A question whose future is dropped takes its worker with it.

use std::io;
use std::process::Stdio;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use dicotic_base::Interrupted;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::worker::READY;

/// How long a question waits for a worker. That lets a burst of small ones through.
const PATIENCE: Duration = Duration::from_millis(100);
/// A worker that is this late in obeying its own deadline is killed.
const GRACE: Duration = Duration::from_secs(1);

pub(crate) enum Failure {
    Busy,
    Late(Interrupted),
    Died(String),
}

pub(crate) struct Pool {
    places: Semaphore,
    idle: Mutex<Vec<Worker>>,
    flags: Vec<String>,
    timeout: Duration,
}

struct Worker {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Worker {
    fn start(flags: &[String]) -> io::Result<Worker> {
        // On Linux this path outlives an upgrade that replaces the program's file.
        let own = std::path::PathBuf::from("/proc/self/exe");
        let mut command = Command::new(if own.exists() { own } else { std::env::current_exe()? });
        command.args(["serve", "--worker", "--format=json", "--quiet"]).args(flags);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Worker { process, input, output: BufReader::new(output).lines() })
    }

    /// The answer, and whether the worker can take another question.
    async fn ask(&mut self, question: &str) -> io::Result<(String, bool)> {
        self.input.write_all(format!("{question}\n").as_bytes()).await?;
        // A line that death cut short has no other after it.
        match (self.output.next_line().await?, self.output.next_line().await?) {
            (Some(answer), Some(state)) => Ok((answer, state == READY)),
            _ => Err(io::Error::other(self.process.wait().await?.to_string())),
        }
    }
}

impl Pool {
    pub(crate) fn new(size: usize, flags: Vec<String>, timeout: Duration) -> Pool {
        Pool { places: Semaphore::new(size), idle: Mutex::default(), flags, timeout }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self) -> io::Result<Worker> {
        let mut idle = self.idle();
        idle.retain_mut(|worker| matches!(worker.process.try_wait(), Ok(None)));
        idle.pop().map_or_else(|| Worker::start(&self.flags), Ok)
    }

    pub(crate) async fn ask(&self, question: &str) -> Result<String, Failure> {
        let _place = timeout(PATIENCE, self.places.acquire()).await.map_err(|_| Failure::Busy)?;
        let died = |error: io::Error| Failure::Died(error.to_string());
        let mut worker = self.take().map_err(died)?;
        let answered = timeout(self.timeout.saturating_add(GRACE), worker.ask(question)).await;
        let (answer, is_ready) =
            answered.map_err(|_| Failure::Late(Interrupted::Timeout(self.timeout)))?.map_err(died)?;
        self.idle().extend(is_ready.then_some(worker));
        Ok(answer)
    }
}

//! The workbench: a page that is embedded in the binary, and a small JSON API behind it.
//!
//! The answers are those of `dicotic-workbench`, and the server computes none. It hands each question to a worker process, which is the same program
//! started as `serve --worker`, so that stopping the work or freeing its values is only a kill.

mod page;
mod pool;
mod server;
mod worker;

use std::time::Duration;

use dicotic_tool::{Console, Formats};

const TIMEOUT: Duration = Duration::from_secs(60);
const MAX_MEMORY: u64 = 2 << 30;

/// The arguments of the subcommand, which must be called `serve`.
#[derive(clap::Args, Debug)]
#[command(after_help = "--timeout (60 s here), --max-memory (2G here) and --threads hold for each worker.")]
pub struct Options {
    /// The port on 127.0.0.1, or 0 for any that is free
    #[arg(long, default_value_t = 8157)]
    port: u16,
    /// The most questions that are worked on at once
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..))]
    workers: u8,
    #[arg(long, hide = true)]
    worker: bool,
}

impl Options {
    /// Serves until the process is stopped.
    pub fn run(self, console: &mut Console) {
        if self.worker {
            return worker::run(console);
        }
        if !console.offer(Formats::TEXT) {
            return;
        }
        let (flags, timeout) = console.limit_flags(TIMEOUT, MAX_MEMORY);
        let pool = pool::Pool::new(self.workers.into(), flags, timeout);
        if let Err(error) =
            server::run(self.port, pool, |address| console.print(&format!("http://{address}/")))
        {
            console.fail(error);
        }
    }
}

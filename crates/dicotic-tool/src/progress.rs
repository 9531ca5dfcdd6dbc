//! The progress bar, which appears only once work has proved slow.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use dicotic_base::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);

/// An observer that draws on standard error, and clears its line when it is dropped.
pub(crate) fn bar() -> impl Fn(Progress) + Send + Sync {
    let (started, bar) = (Instant::now(), OnceLock::new());
    move |progress| {
        if started.elapsed() < PATIENCE {
            return;
        }
        let bar = bar.get_or_init(|| {
            ProgressBar::no_length().with_elapsed(PATIENCE).with_finish(ProgressFinish::AndClear)
        });
        let template = match progress.total {
            Some(_) => "{elapsed} [{bar:30}] {percent}% of {human_len} {msg}, about {eta} left",
            None if progress.unit.is_empty() => "{spinner} {elapsed}",
            None => "{spinner} {elapsed}, {human_pos} {msg}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.update(|state| {
            state.set_len(progress.total.unwrap_or(u64::MAX));
            state.set_pos(progress.done);
        });
        bar.set_message(progress.unit);
    }
}

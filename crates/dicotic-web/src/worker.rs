//! A worker process. For each line of input it writes the answer's line, and then a line that says
//! whether it can take another.

use std::sync::mpsc;

use dicotic_base::Error;
use dicotic_tool::{Answer, Console};
use dicotic_workbench::{Question, Workbench};

pub(crate) const READY: &str = "ready";
/// Values are never freed, so a worker retires once it holds this much, or half of its limit.
const RETIRING_SIZE: u64 = 128 << 20;

pub(crate) fn run(console: &mut Console) {
    let (sender, lines) = mpsc::channel();
    // The input closes when the server dies, and that must end even a long computation.
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).for_each(|line| _ = sender.send(line));
        std::process::exit(0);
    });
    let limit = console.attempt(|job| Ok(job.budget.memory_limit())).ok().flatten();
    let retiring_size = limit.map_or(RETIRING_SIZE, |limit| RETIRING_SIZE.min(limit / 2));
    let mut workbench = Workbench::default();
    for line in lines {
        match serde_json::from_str::<Question>(&line) {
            Ok(question) => console.answer(question.input(), |job| {
                Ok(Answer::verbatim(workbench.answer(&question, &job.budget).to_string()))
            }),
            Err(error) => console.fail(Error::syntax(error.to_string())),
        }
        let size = dicotic_base::memory_in_use();
        console.print(if size < retiring_size { READY } else { "full" });
        console.reset();
    }
}

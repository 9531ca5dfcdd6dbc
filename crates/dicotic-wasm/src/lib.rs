//! The workbench's second host: a WebAssembly module that a worker in the browser runs.
//!
//! The worker calls `answer`, which fetches the question from it and hands back JSON. On any other target this crate
//! is empty. `cargo xtask site` builds it, and sets it beside the page of `dicotic-web`.

#![cfg(target_family = "wasm")]

mod boundary;

use std::cell::RefCell;
use std::time::Duration;

use dicotic_base::{Budget, Instant};
use dicotic_workbench::{Question, Workbench};
use serde_json::{Value, json};

/// Half of what the module may grow to, since a table that doubles holds its old slots too.
const MAX_MEMORY: u64 = 1 << 30;

thread_local!(static WORKBENCH: RefCell<Workbench> = start());

fn start() -> RefCell<Workbench> {
    Instant::set_clock(boundary::clock);
    // The module stops at a panic, and this is what the page then shows.
    std::panic::set_hook(Box::new(|panic| boundary::send(&refusal("worker", &panic.to_string()))));
    RefCell::default()
}

fn refusal(kind: &str, message: &str) -> Value {
    json!({ "error": { "kind": kind, "message": message } })
}

/// `question` is the JSON array of a route and its body.
fn respond(question: &[u8], timeout: Duration) -> Value {
    let question = serde_json::from_slice::<(String, Value)>(question)
        .and_then(|(route, body)| Question::new(&route, body.to_string().as_bytes()));
    WORKBENCH.with_borrow_mut(|workbench| match question {
        Ok(question) => {
            workbench.answer(&question, &Budget::new().with_timeout(timeout).with_max_memory(MAX_MEMORY))
        }
        Err(error) => refusal("request", &error.to_string()),
    })
}

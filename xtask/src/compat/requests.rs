//! What the workbench's routes answered.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Likeness, fixtures};
use crate::server::Server;

/// A request, as a method, a route and perhaps a body, with its status and its answer.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    request: String,
    likeness: Likeness,
    status: u16,
    answer: Value,
}

impl Record {
    fn new(request: &str, likeness: Likeness, server: &Server) -> Result<Record> {
        let (method, rest) = request.split_once(' ').context("a request needs a route")?;
        let (route, body) = rest.split_once(' ').unwrap_or((rest, ""));
        let (status, answer) = server.ask(method, route, body)?;
        Ok(Record { request: request.to_owned(), likeness, status, answer: likeness.keep(&answer) })
    }

    /// The answers to the lines of `requests.txt`.
    pub(super) fn of_questions(server: &Server) -> Result<Vec<Record>> {
        let text = std::fs::read_to_string(fixtures().join("requests.txt"))?;
        Likeness::of_lines(&text).map(|(likeness, line)| Record::new(line, likeness, server)).collect()
    }

    /// How `server` fails to answer as the release did.
    pub(super) fn replay(&self, server: &Server) -> Result<Option<String>> {
        let new = Record::new(&self.request, self.likeness, server)?;
        let fault = if new.status == self.status {
            self.likeness.fault(&self.answer, &new.answer)
        } else {
            Some(format!("the status {} has become {}", self.status, new.status))
        };
        Ok(fault.map(|fault| format!("{}: {fault}", self.request)))
    }
}

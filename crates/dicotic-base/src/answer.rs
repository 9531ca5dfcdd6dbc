//! An answer as every front end reports it.

use serde_json::{Map, Value, json};

use crate::{ErrorKind, Result};

/// An answer: its text, and for JSON its kind and any further fields.
#[derive(Clone, Debug)]
#[must_use]
pub struct Answer {
    kind: &'static str,
    text: String,
    fields: Map<String, Value>,
    is_verbatim: bool,
}

impl Answer {
    /// An answer whose `kind` is a plain word such as `game`.
    pub fn new(kind: &'static str, text: impl Into<String>) -> Answer {
        Answer { kind, text: text.into(), fields: Map::new(), is_verbatim: false }
    }

    /// Text that is printed as it is in every format, such as the content of a file.
    pub fn verbatim(text: impl Into<String>) -> Answer {
        Answer { is_verbatim: true, ..Answer::new("text", text) }
    }

    /// Adds the answer's fields to a JSON object.
    pub fn into_json(self, mut object: Value) -> Value {
        (object["kind"], object["text"]) = (self.kind.into(), self.text.into());
        self.fields.into_iter().for_each(|(name, value)| object[name] = value);
        object
    }

    /// Adds a field to the JSON object.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Answer {
        self.fields.insert(name.to_owned(), value.into());
        self
    }

    /// The plain word for what it is.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is printed as it is in every format.
    pub fn is_verbatim(&self) -> bool {
        self.is_verbatim
    }

    /// The JSON object for the question `input`: its answer or its error, and the messages of its notes.
    pub fn report(input: &str, result: Result<Answer>, notes: Vec<String>) -> Value {
        match result {
            Ok(answer) => {
                let mut line = answer.into_json(json!({ "input": input }));
                line["notes"] = notes.into();
                line
            }
            Err(error) => {
                let kind = match error.kind() {
                    ErrorKind::Syntax => "syntax",
                    ErrorKind::Domain => "domain",
                    ErrorKind::Limit | ErrorKind::Cancelled => "limit",
                    _ => "file",
                };
                let mut line =
                    json!({ "input": input, "error": { "kind": kind, "message": error.to_string() } });
                if let Some(before) = error.span().and_then(|span| input.get(..span.start)) {
                    line["error"]["column"] = (before.chars().count() + 1).into();
                }
                if let Some(help) = error.help() {
                    line["error"]["help"] = help.into();
                }
                if !notes.is_empty() {
                    line["notes"] = notes.into();
                }
                line
            }
        }
    }
}

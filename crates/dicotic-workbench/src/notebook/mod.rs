//! Lines that share variables. A host keeps none: a question brings the lines before it.

mod outline;
mod split;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use dicotic_base::{Budget, Result};
use dicotic_lang::{Session, Transcript};
pub(crate) use outline::Outline;
pub(crate) use split::split;

const REMEMBERED: usize = 256;

/// The sessions after recent lines, each keyed by the lines that led to it.
#[derive(Debug, Default)]
pub(crate) struct Notebook(HashMap<Vec<String>, Session>);

impl Notebook {
    /// A session with the variables that `input` reads, as running the `context` from the top would leave them.
    pub(crate) fn session(
        &mut self,
        empty: &Session,
        context: &[String],
        input: &str,
        budget: &Budget,
    ) -> Result<Session> {
        if self.0.len() > REMEMBERED {
            self.0.clear();
        }
        let mut session = empty.clone();
        Transcript::default().attach(&mut session);
        if context.is_empty() {
            return Ok(session);
        }
        let outline = Outline::of(context.iter().map(String::as_str).chain([input]), budget)?;
        let mut key = Vec::new();
        for (place, name) in outline.sources(context.len()) {
            key.push(context[place].clone());
            if let Some(known) = self.0.get(&key) {
                session = known.clone();
                continue;
            }
            session.execute(&context[place], budget, &mut Vec::new()).map_err(|error| {
                error.unplaced().within(format!("{name} has an error in an earlier line"))
            })?;
            if key.len() <= REMEMBERED {
                self.0.insert(key.clone(), session.clone());
            }
        }
        Ok(session)
    }
}

//! A term as front ends report it.

use dicotic_base::{Answer, Budget, Result};
use dicotic_notation::Style;

use super::Term;

/// JSON leaves out a `braces` field that would be longer than this.
const MAX_BRACES: usize = 100_000;

impl Term {
    /// The answer that is this game: its text, and if it is `for_json` its `braces`.
    pub fn to_answer(&self, style: Style, for_json: bool, budget: &Budget) -> Result<Answer> {
        let answer = Answer::new("game", self.to_text(style, budget)?);
        if for_json
            && self.large_uptimal().is_none()
            && let Some(braces) = self.value(budget)?.to_braces(MAX_BRACES, budget)?
        {
            return Ok(answer.with("braces", braces));
        }
        Ok(answer)
    }
}

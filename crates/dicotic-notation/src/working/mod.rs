//! The working that leads to an answer: steps, each with its rule and the claims that it rests on.
//!
//! A claim is an expression of the language that is `true`, so anyone can check it. Text, LaTeX and JSON
//! are renderings of the same steps.
//!
//! ```
//! # use dicotic_base::Budget;
//! # use dicotic_notation::{Style, working::{Formula, Step, Working}};
//! let sum = Formula::new("# + # == #", &[&2, &2, &4]);
//! let working = Working::from(vec![Step::new("addition", "Twice # is even, since !.", &[&2, &sum])]);
//! assert_eq!(working.to_text(Style::Latex, &Budget::new())?, "Twice $2$ is even, since $2 + 2 = 4$.");
//! assert_eq!(working.steps()[0].claims(&Budget::new())?, ["2 + 2 == 4"]);
//! # Ok::<(), dicotic_base::Error>(())
//! ```

mod formula;

use dicotic_base::{Answer, Budget, Error, Result};
pub use formula::{Formula, ToFormula};
use serde_json::{Value, json};

use crate::{MAX_TEXT, Style};

/// The steps of an explanation, in order.
#[derive(Clone, Debug, Default)]
pub struct Working(Vec<Step>);

/// A sentence or two that apply one rule, with any lesser steps that bear them out.
#[derive(Clone, Debug)]
pub struct Step {
    rule: &'static str,
    sentence: String,
    parts: Vec<Formula>,
    claims: Vec<Formula>,
    details: Vec<Step>,
}

fn admit(length: usize) -> Result<()> {
    if length > MAX_TEXT { Err(Error::limit("this explanation is too long to write")) } else { Ok(()) }
}

impl Step {
    /// A `sentence` in which each `#` or `!` stands for the next of `parts`. `#` only mentions its part, and
    /// `!` claims it. A user's text belongs among the parts, as [`Formula::words`].
    ///
    /// # Panics
    /// If the parts are not as many as their places.
    pub fn new(rule: &'static str, sentence: &str, parts: &[&dyn ToFormula]) -> Step {
        let parts: Vec<Formula> = parts.iter().map(|part| part.to_formula()).collect();
        let places: Vec<&str> = sentence.matches(['#', '!']).collect();
        assert_eq!(places.len(), parts.len(), "the places of {sentence}");
        let claimed = places.into_iter().zip(&parts).filter(|(place, _)| *place == "!");
        let claims = claimed.map(|(_, part)| part.clone()).collect();
        Step { rule, sentence: sentence.to_owned(), parts, claims, details: Vec::new() }
    }

    /// Adds claims that the sentence makes in words.
    #[must_use]
    pub fn resting_on(mut self, claims: impl IntoIterator<Item = Formula>) -> Step {
        self.claims.extend(claims);
        self
    }

    /// Adds lesser steps, which are listed beneath it.
    #[must_use]
    pub fn in_detail(mut self, steps: impl IntoIterator<Item = Step>) -> Step {
        self.details.extend(steps);
        self
    }

    /// The name of its rule, such as `domination`.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// Its lesser steps.
    pub fn details(&self) -> &[Step] {
        &self.details
    }

    /// Its own claims, each as an expression.
    pub fn claims(&self, budget: &Budget) -> Result<Vec<String>> {
        self.claims.iter().map(|claim| claim.to_expression(budget)).collect()
    }

    /// Its own words, without the lesser steps.
    pub fn sentence(&self, style: Style, budget: &Budget) -> Result<String> {
        let mut text = String::new();
        let mut parts = self.parts.iter();
        for words in self.sentence.split(['#', '!']) {
            text += words;
            if let Some(part) = parts.next() {
                text += &part.to_prose(style, budget)?;
            }
        }
        Ok(text)
    }

    fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        let mut text = self.sentence(style, budget)?;
        let is_environment = style == Style::Latex && !self.details.is_empty();
        text += if is_environment { "\n\\begin{enumerate}" } else { "" };
        for (step, number) in self.details.iter().zip(1u32..) {
            // The braces keep a bracket from being read as the item's label.
            let bullet =
                if style == Style::Latex { r"  \item{} ".to_owned() } else { format!("  {number}. ") };
            let margin = format!("\n{}", " ".repeat(bullet.len()));
            text += &format!("\n{bullet}{}", step.to_text(style, budget)?.replace('\n', &margin));
            admit(text.len())?;
        }
        Ok(text + if is_environment { "\n\\end{enumerate}" } else { "" })
    }

    fn to_json(&self, style: Style, length: &mut usize, budget: &Budget) -> Result<Value> {
        let text = self.sentence(style, budget)?;
        let claims = self.claims(budget)?;
        *length += text.len() + claims.iter().map(String::len).sum::<usize>();
        admit(*length)?;
        let details: Value =
            self.details.iter().map(|step| step.to_json(style, length, budget)).collect::<Result<_>>()?;
        Ok(json!({ "rule": self.rule, "text": text, "claims": claims, "steps": details }))
    }
}

impl Working {
    /// The steps.
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// A paragraph for each step. In LaTeX it is text with formulas, for the body of a document.
    pub fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        let mut text = String::new();
        for step in &self.0 {
            text += if text.is_empty() { "" } else { "\n\n" };
            text += &step.to_text(style, budget)?;
            admit(text.len())?;
        }
        Ok(text)
    }

    /// A list of objects, each with its `rule`, `text`, `claims` and lesser `steps`.
    pub fn to_json(&self, style: Style, budget: &Budget) -> Result<Value> {
        let mut length = 0;
        self.0.iter().map(|step| step.to_json(style, &mut length, budget)).collect()
    }

    /// The answer that is this working: its text, and if it is `for_json` its `steps`.
    pub fn to_answer(&self, style: Style, for_json: bool, budget: &Budget) -> Result<Answer> {
        let answer = Answer::new("explanation", self.to_text(style, budget)?);
        Ok(if for_json { answer.with("steps", self.to_json(style, budget)?) } else { answer })
    }
}

impl From<Vec<Step>> for Working {
    fn from(steps: Vec<Step>) -> Working {
        Working(steps)
    }
}

impl IntoIterator for Working {
    type Item = Step;
    type IntoIter = std::vec::IntoIter<Step>;
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

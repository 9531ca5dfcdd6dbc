//! The smallest host: one question, with no server.

use dicotic_workbench::{Budget, Question, Workbench};

fn main() -> Result<(), serde_json::Error> {
    let question = Question::new("show", br#"{"input": "G + 1", "context": ["G = {3|1}"]}"#)?;
    println!("{}", Workbench::default().answer(&question, &Budget::new()));
    Ok(())
}

//! Expressions that share variables.

use dicotic_base::Budget;
use dicotic_lang::Session;
use dicotic_notation::Style;

fn main() -> dicotic_base::Result<()> {
    let (mut session, budget) = (Session::new(), Budget::new());
    for line in ["g = domineering(3,4)", "temperature(g)", "g < 1/omega"] {
        println!(
            "{line}: {}",
            session.evaluate(line, &budget, &mut Vec::new())?.to_text(Style::Unicode, &budget)?
        );
    }
    Ok(())
}

//! Some numbers near ω, as cuts.

use dicotic_base::Budget;
use dicotic_notation::Style;
use dicotic_surreal::Surreal;

fn main() -> dicotic_base::Result<()> {
    let budget = Budget::new();
    for text in ["omega-1", "omega/2", "sqrt(omega)", "1/omega"] {
        let x: Surreal = text.parse()?;
        println!("{x} = {}, born on day {}", x.to_cut(Style::Ascii, &budget)?, x.birthday(&budget)?);
    }
    Ok(())
}

//! The values of Domineering on two rows.

use dicotic_base::Budget;
use dicotic_partizan::Position;
use dicotic_rulesets::Domineering;

fn main() -> dicotic_base::Result<()> {
    for columns in 1..=7 {
        println!("2 by {columns}: {}", Domineering::empty(2, columns)?.value(&Budget::new())?);
    }
    Ok(())
}

//! The values of Domineering on two rows.

use dicotic_base::Budget;
use dicotic_partizan::Position;
use dicotic_rulesets::{Board, Rules};

fn main() -> dicotic_base::Result<()> {
    for columns in 1..=7 {
        println!("2 by {columns}: {}", Board::empty(Rules::Domineering, 2, columns)?.value(&Budget::new())?);
    }
    Ok(())
}

//! The value of a flower, and its winning cuts.

use dicotic_base::Budget;
use dicotic_hackenbush::Picture;
use dicotic_partizan::Position;

fn main() -> dicotic_base::Result<()> {
    let (flower, budget) = ("e(l;l)".parse::<Picture>()?, Budget::new());
    println!("value {}, winning cuts {:?}", flower.value(&budget)?, flower.winning_cuts(&budget)?);
    Ok(())
}

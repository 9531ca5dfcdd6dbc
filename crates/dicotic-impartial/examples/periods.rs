//! The periods of some octal games.

use dicotic_base::Budget;
use dicotic_impartial::Sequence;

fn main() -> dicotic_base::Result<()> {
    for code in ["0.77", "0.07", "0.156", "0.6"] {
        println!("{code}: {:?}", Sequence::new(code.parse()?).find_period(Some(10_000), &Budget::new())?);
    }
    Ok(())
}

//! The semigroup of boxes of 6, 9 and 20 nuggets.

use dicotic_semigroups::{Budget, Result, Semigroup};

fn main() -> Result<()> {
    let budget = Budget::new();
    let nuggets = Semigroup::new([6, 9, 20], &budget)?;
    println!("The greatest number that cannot be bought is {}.", nuggets.frobenius());
    println!("60 can be bought in {:?} boxes.", nuggets.length_set(60, &budget)?);
    Ok(())
}

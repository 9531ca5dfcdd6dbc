//! Prints the chilled values of the corridors that White can push into.

use dicotic_go::{Budget, Go, Position, Result};

fn main() -> Result<()> {
    let budget = Budget::new();
    for length in 1..=6 {
        let wall = "X".repeat(length + 2);
        let corridor: Go = format!("{wall}|O{}X|{wall}", ".".repeat(length)).parse()?;
        println!("{length}: {}", corridor.value(&budget)?.chill(&budget)?);
    }
    Ok(())
}

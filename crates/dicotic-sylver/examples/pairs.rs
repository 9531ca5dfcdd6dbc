//! The winning moves in some coprime pairs.

use dicotic_base::Budget;
use dicotic_sylver::{Position, Solver};

fn main() -> dicotic_base::Result<()> {
    let budget = Budget::new();
    let mut solver = Solver::new(&budget);
    for n in 4..10 {
        let position = Position::new([n, n + 1], &budget)?;
        println!("{position}: {:?}", solver.winning_moves(&position)?);
    }
    Ok(())
}

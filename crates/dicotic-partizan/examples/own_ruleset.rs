//! A ruleset of your own: partizan Kayles. Left knocks down one pin, and Right two that are neighbours.

use dicotic_base::{Budget, Player};
use dicotic_partizan::{Ruleset, Solver};

struct Pins;

impl Ruleset for Pins {
    /// The lengths of the unbroken rows.
    type Position = Vec<u32>;

    /// The solver splits a position first, so this sees one row at a time.
    fn options(&self, rows: &Vec<u32>, player: Player, mut visit: impl FnMut(Vec<u32>)) {
        let (knocked, _) = player.orient(1, 2);
        if let Some(rest) = rows[0].checked_sub(knocked) {
            (0..=rest / 2).for_each(|before| visit(vec![before, rest - before]));
        }
    }

    fn components(&self, rows: Vec<u32>, mut visit: impl FnMut(Vec<u32>)) {
        rows.into_iter().for_each(|row| visit(vec![row]));
    }
}

fn main() -> dicotic_base::Result<()> {
    let (solver, budget) = (Solver::new(Pins), Budget::new());
    for pins in 1..=8 {
        println!("{pins}: {}", solver.value(&vec![pins], &budget)?);
    }
    println!("30: {}", solver.outcome(&vec![30], &budget)?);
    Ok(())
}

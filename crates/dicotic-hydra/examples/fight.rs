//! A whole fight, with its falling ordinals.

use dicotic_base::Budget;
use dicotic_hydra::{Fight, Strategy};

fn main() -> dicotic_base::Result<()> {
    let mut fight = Fight::new("(((())))".parse()?, Strategy::default());
    while !fight.hydra().is_dead() {
        fight.step(&Budget::new())?;
        println!("{}: {}", fight.chops(), fight.hydra().ordinal());
    }
    Ok(())
}

//! Work that stops at its time limit.

use std::time::Duration;

use dicotic_base::{Budget, Interrupted};

fn count(reached: &mut u64, budget: &Budget) -> Result<(), Interrupted> {
    loop {
        budget.check()?;
        *reached += 1;
    }
}

fn main() {
    let mut reached = 0;
    if let Err(reason) = count(&mut reached, &Budget::new().with_timeout(Duration::from_millis(50))) {
        println!("{reason}, at {reached}");
    }
}

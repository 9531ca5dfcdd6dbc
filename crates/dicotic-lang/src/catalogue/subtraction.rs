//! Partizan subtraction games. Each player has a set of the amounts that they may take from a heap.

use std::collections::BTreeSet;

use dicotic_base::{Error, Player, Result};
use dicotic_partizan::{About, Family, Options, Rulebook, Setup, Takes};

use super::number;

#[derive(PartialEq)]
pub(crate) struct Subtraction([BTreeSet<u64>; 2]);

impl Subtraction {
    pub(crate) fn new(sets: [Vec<u64>; 2]) -> Result<Subtraction> {
        if sets.iter().any(|set| set.contains(&0)) {
            return Err(Error::domain("a move must take at least one bean"));
        }
        Ok(Subtraction(sets.map(BTreeSet::from_iter)))
    }

    /// The expression that defines it.
    pub(crate) fn to_text(&self) -> String {
        let [left, right] =
            self.0.each_ref().map(|set| Vec::from_iter(set.iter().map(u64::to_string)).join(","));
        format!("partizan_subtraction([{left}], [{right}])")
    }
}

impl Rulebook for Subtraction {
    type Position = u64;

    fn about(&self) -> About {
        About::new("Partizan subtraction").taking(Takes::Text("heap")).moves_as("the amount to take, as 3")
    }

    fn moves(&self, &heap: &u64, player: Player, options: &mut Options<u64>) {
        for taken in self.0[player as usize].range(..=heap) {
            options.named(|| taken.to_string()).add(heap - taken);
        }
    }

    fn start(&self, setup: Setup) -> Result<u64> {
        let Setup::Text(text) = setup else { return Err(setup.refusal(&self.about())) };
        number(text.trim())
    }

    fn diagram(&self, heap: &u64) -> String {
        format!("heap: {heap}")
    }

    fn family(&self, rows: usize, greatest: usize) -> Result<Family<u64>> {
        if rows != 1 {
            return Err(Error::domain("the size of a subtraction game is one number, the greatest heap"));
        }
        Family::new((greatest as u64).checked_add(1), |heap| heap)
    }

    fn is_same_as(&self, other: &Subtraction) -> bool {
        self == other
    }
}

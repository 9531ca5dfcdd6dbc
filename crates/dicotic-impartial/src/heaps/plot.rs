//! A scatter plot of a nim sequence.

use dicotic_base::{Budget, Result};
use dicotic_draw::{Drawing, Plot};

use super::Sequence;

impl Sequence {
    /// A scatter plot of the values of the heaps below `count`.
    pub fn plot(&mut self, count: usize, budget: &Budget) -> Result<Drawing> {
        let title = format!("Nim values of {}", self.game());
        let values = self.values(count, budget)?;
        let highest =
            values.clone().try_fold(1, |highest, value| budget.check().map(|()| value.max(highest)))?;
        let mut plot =
            Plot::new(&[&title], 0.0..=count.saturating_sub(1) as f64, 0.0..=highest as f64, count)?;
        for (heap, value) in values.enumerate() {
            budget.check()?;
            plot.add(0, (heap as f64, value as f64));
        }
        Ok(plot.to_drawing("heap"))
    }
}

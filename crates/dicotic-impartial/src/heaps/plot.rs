//! A scatter plot of a nim sequence.

use std::collections::BTreeSet;

use dicotic_base::{Budget, Result};
use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen};

use super::Sequence;

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 300.0;

/// Round numbers from 0 to `most`: about five.
fn ticks(most: usize) -> impl Iterator<Item = usize> {
    let steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    (0..=most).step_by(steps.into_iter().find(|step| most / step < 7).unwrap_or(1))
}

impl Sequence {
    /// A scatter plot of the values of the heaps below `count`.
    pub fn plot(&mut self, count: usize, budget: &Budget) -> Result<Drawing> {
        let title = format!("Nim values of {}", self.game());
        let values = self.values(count, budget)?;
        let highest =
            values.clone().try_fold(1, |highest, value| budget.check().map(|()| value.max(highest)))?;
        let (last, highest) = (count.max(2) - 1, highest as usize);
        let (x, y) = (
            |heap: usize| 8.0 + heap as f64 / last as f64 * WIDTH,
            |value: usize| 8.0 + value as f64 / highest as f64 * HEIGHT,
        );
        let (mut drawing, axis) = (Drawing::new(&title), Pen::solid(Colour::INK, 1.0));
        drawing.line([(0.0, y(highest)), (0.0, 0.0), (x(last), 0.0)], axis);
        drawing.label((0.0, y(highest) + 20.0), Anchor::Start, Label::text(title), Colour::INK);
        drawing.label((x(last) / 2.0, -34.0), Anchor::Middle, Label::text("heap"), Colour::INK);
        for heap in ticks(last) {
            drawing.line([(x(heap), 0.0), (x(heap), -4.0)], axis);
            drawing.label((x(heap), -15.0), Anchor::Middle, Label::text(heap.to_string()), Colour::INK);
        }
        for value in ticks(highest) {
            drawing.line([(0.0, y(value)), (-4.0, y(value))], axis);
            drawing.label((-8.0, y(value)), Anchor::End, Label::text(value.to_string()), Colour::INK);
        }
        // Points that would cover each other are drawn once, so the file's size is bounded.
        let (radius, cell) = if count <= 500 { (2.0, 0.1) } else { (0.9, 1.5) };
        let mut cells = BTreeSet::new();
        for (heap, value) in values.enumerate() {
            budget.check()?;
            cells.insert([x(heap), y(value as usize)].map(|length| (length / cell).round() as u32));
        }
        cells.into_iter().for_each(|[x, y]| {
            drawing.dot(
                (f64::from(x) * cell, f64::from(y) * cell),
                radius,
                Colour::BLUE,
                Pen::solid(Colour::BLUE, 0.0),
            );
        });
        Ok(drawing)
    }
}

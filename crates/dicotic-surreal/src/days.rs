//! The numbers born on finite days, and their tree.

use dicotic_base::{Error, Result};
use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen};
use dicotic_notation::Style;

use crate::Dyadic;

/// Day n has 2^n numbers.
const LAST_LISTED: u32 = 20;
const LAST_DRAWN: u32 = 7;

impl Dyadic {
    /// The numbers born on `day` or before, ascending. Each day puts one in each gap.
    ///
    /// # Errors
    /// A limit error past day 20.
    pub fn born_by(day: u32) -> Result<Vec<Dyadic>> {
        if day > LAST_LISTED {
            return Err(Error::limit(format!("numbers are listed to day {LAST_LISTED} at most")));
        }
        Ok((0..=day).fold(Vec::new(), |old, _| {
            let gap = |i: usize| {
                Dyadic::simplest_between(old[..i].last(), old.get(i)).into_iter().chain(old.get(i).cloned())
            };
            (0..=old.len()).flat_map(gap).collect()
        }))
    }

    /// The tree of the numbers born by `day`.
    ///
    /// # Errors
    /// A limit error past day 7.
    pub fn tree(day: u32) -> Result<Drawing> {
        if day > LAST_DRAWN {
            return Err(Error::limit(format!("the tree is drawn to day {LAST_DRAWN} at most")));
        }
        let label = |x: &Dyadic| Label::math(x.to_text(Style::Unicode), x.to_text(Style::Latex));
        let labels: Vec<Label> = Dyadic::born_by(day)?.iter().map(label).collect();
        let pitch = labels.iter().map(Label::width).fold(24.0, f64::max) / 2.0 + 4.0;
        // In ascending order from 1, a number's place has a trailing zero for each day since its birth.
        let point = |place: u32, rise: f64| {
            (pitch * f64::from(place), 56.0 * f64::from(place.trailing_zeros()) + rise)
        };
        let mut drawing = Drawing::new(format!("The numbers born by day {day}"));
        for (label, place) in labels.into_iter().zip(1u32..) {
            let step = (1 << place.trailing_zeros()) / 2;
            for (child, colour) in
                [(place - step, Colour::RED), (place + step, Colour::BLUE)].into_iter().filter(|_| step > 0)
            {
                drawing.line([point(place, -10.0), point(child, 10.0)], Pen::solid(colour, 1.2));
            }
            drawing.label(point(place, 0.0), Anchor::Middle, label, Colour::INK);
        }
        for born in 0..=day {
            drawing.label(
                (-12.0, 56.0 * f64::from(day - born)),
                Anchor::End,
                Label::text(format!("day {born}")),
                Colour::INK,
            );
        }
        Ok(drawing)
    }
}

//! `table` as a picture: each column is plotted against the parameter.

use dicotic_base::{Error, Result};
use dicotic_draw::Plot;
use dicotic_tool::Console;

use super::{Options, Point};
use crate::value::{Listing, Value};

const OTHERWISE: &str =
    "such a table has no plot: its formats are text, unicode, braces, json, latex, markdown and csv";

impl Options {
    pub(super) fn plot(&self, origin: &Point, listing: &Listing, console: &mut Console) -> Result<()> {
        let [parameter] = &self.parameters[..] else {
            return Err(Error::domain("a plot has one parameter").with_help(OTHERWISE));
        };
        let mut series: Vec<_> = self.expressions.iter().map(|text| (&**text, Vec::new())).collect();
        // Too many columns are refused before any work.
        Plot::of(&series)?;
        for place in 0..listing.count {
            let (mut point, x) = parameter.at(origin, listing, place, console)?;
            for (text, points) in &mut series {
                let found = console.attempt(|job| {
                    let y = point.session.evaluate(text, &job.budget, &mut Vec::new())?.0;
                    let number = |value: &Value| {
                        value
                            .coordinate(&job.budget)?
                            .ok_or_else(|| value.is_not("a number to plot").with_help(OTHERWISE))
                    };
                    Ok((number(&x)?, number(&y)?))
                });
                points.push(found.map_err(|error| {
                    error.unplaced().within(format!("{text}, for {}", point.description))
                })?);
            }
        }
        let drawing = Plot::of(&series)?.to_drawing(&parameter.name);
        console.answer(&self.expressions[0], |job| Ok(job.drawing(&drawing)));
        Ok(())
    }
}

//! A board's drawing.

use dicotic_base::{Error, Result};
use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen};

use super::text::letters;
use super::{BLOCKED, EMPTY, Grid};

const SIDE: f64 = 30.0;
const MAX_DRAWN: usize = 10_000;

impl Grid {
    /// Each piece bears its letter, and has the colour that `colour` gives it. Red ones are hollow.
    pub(crate) fn to_drawing(&self, title: &str, colour: impl Fn(u8) -> Colour) -> Result<Drawing> {
        if self.squares.len() > MAX_DRAWN {
            return Err(Error::limit(format!("a drawing may have {MAX_DRAWN} squares")));
        }
        let (mut drawing, rule) = (Drawing::new(title), Pen::solid(Colour::INK, 1.0));
        let (width, depth) = (SIDE * self.columns as f64, SIDE * self.rows() as f64);
        for (at, &piece) in self.squares.iter().enumerate() {
            let (x, y) = (SIDE * (at % self.columns) as f64, -SIDE * (at / self.columns) as f64);
            let centre = (x + SIDE / 2.0, y - SIDE / 2.0);
            drawing.name_place(self.name(at), centre);
            if piece == BLOCKED {
                drawing.patch([(x, y), (x + SIDE, y), (x + SIDE, y - SIDE), (x, y - SIDE)], Colour::GREY);
            } else if piece != EMPTY {
                let (fill, rim, ink) = match colour(piece) {
                    Colour::RED => (Colour::PAPER, Pen::solid(Colour::RED, 2.4), Colour::RED),
                    own => (own, Pen::solid(own, 2.4), Colour::PAPER),
                };
                drawing.dot(centre, 10.0, fill, rim);
                drawing.label(centre, Anchor::Middle, Label::text(char::from(piece)), ink);
            }
        }
        for column in 0..=self.columns {
            let x = SIDE * column as f64;
            drawing.line([(x, 0.0), (x, -depth)], rule);
            if column > 0 {
                drawing.coordinate((x - SIDE / 2.0, 11.0), Anchor::Middle, Label::text(letters(column - 1)));
            }
        }
        for row in 0..=self.rows() {
            let y = -SIDE * row as f64;
            drawing.line([(0.0, y), (width, y)], rule);
            if row > 0 {
                drawing.coordinate((-6.0, y + SIDE / 2.0), Anchor::End, Label::text(row.to_string()));
            }
        }
        Ok(drawing)
    }
}

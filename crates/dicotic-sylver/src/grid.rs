//! The gaps of a semigroup, laid out with a column for each residue.

use dicotic_base::{Error, Result};
use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen};

use crate::Semigroup;
use dicotic_semigroups::apery::Apery;

const MAX_CELLS: u32 = 10_000;

/// A picture of a semigroup's gaps by residue, with some of them marked as winning moves.
#[derive(Debug)]
pub struct Grid {
    apery: Apery,
    title: String,
    winners: Vec<u64>,
}

impl Grid {
    /// The grid from 0 to the last row that has a gap.
    ///
    /// # Errors
    /// A limit error if the conductor is above 10,000.
    pub fn new(semigroup: &Semigroup, winners: &[u64]) -> Result<Grid> {
        if semigroup.conductor() > MAX_CELLS.into() {
            return Err(Error::limit(format!("a grid is drawn for a conductor up to {MAX_CELLS}")));
        }
        Ok(Grid {
            apery: semigroup.table()?.into_owned(),
            title: format!("The gaps of {semigroup}"),
            winners: winners.to_vec(),
        })
    }

    fn rows(&self) -> impl Iterator<Item = std::ops::Range<u64>> {
        let width = self.apery.modulus();
        (0..self.apery.conductor().div_ceil(width).max(1)).map(move |row| row * width..(row + 1) * width)
    }

    /// Text in which an element is a dot, and a winning move is in brackets.
    pub fn to_text(&self) -> String {
        let digits = self.apery.conductor().saturating_sub(1).to_string().len() + 1;
        let cell = |n: u64| match (self.apery.contains(n), self.winners.contains(&n)) {
            (true, _) => format!("{:>digits$} ", "."),
            (false, true) => format!("{:>digits$}]", format!("[{n}")),
            (false, false) => format!("{n:>digits$} "),
        };
        self.rows()
            .map(|row| row.map(cell).collect::<String>().trim_end().to_owned())
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// A drawing in which a gap is a coin, and a winning move a gold coin with a heavy rim.
    pub fn to_drawing(&self) -> Drawing {
        let radius = (Label::text(self.apery.conductor().to_string()).width() / 2.0 + 5.0).max(13.0);
        let (mut drawing, pitch) = (Drawing::new(&self.title), 2.0 * radius + 6.0);
        let mut coin = |centre: (f64, f64), text: String, is_gap: bool, wins: bool| {
            match (is_gap, wins) {
                (true, true) => drawing.dot(centre, radius, Colour::GOLD, Pen::solid(Colour::INK, 2.5)),
                (true, false) => drawing.dot(centre, radius, Colour::PAPER, Pen::solid(Colour::BLUE, 1.2)),
                (false, _) => {}
            }
            drawing.label(
                centre,
                Anchor::Middle,
                Label::text(text),
                if is_gap { Colour::INK } else { Colour::GREY },
            );
        };
        for (row, y) in self.rows().zip(0u32..) {
            for (n, x) in row.zip(0u32..) {
                coin(
                    (pitch * f64::from(x), -pitch * f64::from(y)),
                    n.to_string(),
                    !self.apery.contains(n),
                    self.winners.contains(&n),
                );
            }
        }
        let key = if self.winners.is_empty() { "" } else { "; heavy rims win" };
        drawing.label(
            (-radius, pitch),
            Anchor::Start,
            Label::text(format!("{}{key}", self.title)),
            Colour::INK,
        );
        drawing
    }
}

//! A board's drawing.

use dicotic_base::Player;
use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen};

use crate::Point;
use crate::board::{Board, Cell};
use crate::point::letters;

pub(crate) const SPACING: f64 = 30.0;
const STONE: f64 = 13.5;
const LINE: Pen = Pen::solid(Colour::INK, 0.8);

/// Where a point is drawn.
pub(crate) fn centre(point: Point) -> (f64, f64) {
    (SPACING * f64::from(point.column), SPACING * f64::from(point.row))
}

fn stone(drawing: &mut Drawing, at: (f64, f64), owner: Player) {
    drawing.dot(at, STONE, owner.pick(Colour::INK, Colour::PAPER), Pen::solid(Colour::INK, 1.2));
}

/// The small ring on a stone that may be captured.
fn ring(drawing: &mut Drawing, at: (f64, f64), owner: Player) {
    let (fill, rim) = owner.orient(Colour::INK, Colour::PAPER);
    drawing.dot(at, 4.5, fill, Pen::solid(rim, 1.4));
}

impl Board {
    /// A stone that is not immortal bears a ring. An empty point may bear a `label`.
    pub(crate) fn to_drawing(&self, label: &dyn Fn(Point) -> Option<String>) -> Drawing {
        let mut drawing = Drawing::new("Go");
        let on_board = || self.points().filter(|&point| self.at(point) != Cell::Off);
        for point in on_board() {
            for next in point.neighbours().filter(|&next| next > point && self.at(next) != Cell::Off) {
                drawing.line([centre(point), centre(next)], LINE);
            }
        }
        for point in on_board() {
            let at = centre(point);
            drawing.name_place(point.to_string(), at);
            match self.at(point) {
                Cell::Immortal(owner) => stone(&mut drawing, at, owner),
                Cell::Mortal(owner) => {
                    stone(&mut drawing, at, owner);
                    ring(&mut drawing, at, owner);
                }
                _ if let Some(text) = label(point) => {
                    drawing.dot(at, 10.0, Colour::PAPER, Pen::solid(Colour::PAPER, 0.5));
                    drawing.label(at, Anchor::Middle, Label::text(text), Colour::BLUE);
                }
                _ => drawing.dot(at, 1.0, Colour::INK, LINE),
            }
        }
        let (left, bottom) = centre(self.corner);
        if on_board().next().is_some() {
            for column in 0..self.columns {
                let at = (left + SPACING * f64::from(column), bottom + SPACING * f64::from(self.rows) - 4.0);
                drawing.coordinate(at, Anchor::Middle, Label::text(letters(self.corner.column + column)));
            }
            for row in 0..self.rows {
                let at = (left - 20.0, bottom + SPACING * f64::from(row));
                drawing.coordinate(at, Anchor::End, Label::text((self.corner.row + row + 1).to_string()));
            }
        }
        drawing
    }
}

/// What the ring means, for a legend.
pub(crate) fn key() -> (Drawing, Label) {
    let mut sample = Drawing::new("");
    stone(&mut sample, (0.0, 0.0), Player::Right);
    ring(&mut sample, (0.0, 0.0), Player::Right);
    (sample.miniature(0.6), Label::text("may be captured"))
}

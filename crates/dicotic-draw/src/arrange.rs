//! Drawings as parts of larger ones.

use std::f64::consts::TAU;

use dicotic_base::Player;

use crate::{Anchor, Colour, Drawing, FONT_SIZE, Label, Layer, Pen, Point, Shape};

/// The space between drawings that stand side by side.
const GAP: f64 = 30.0;
/// A row that would be wider than this goes on beneath. It is the text of an A4 page, at a scale of four fifths.
const ROW_WIDTH: f64 = 720.0;
/// From one line of a legend to the next.
const LINE: f64 = 20.0;

impl Shape {
    fn points(&mut self) -> &mut [Point] {
        match self {
            Shape::Line(points, _) | Shape::Patch(points, _) => points,
            Shape::Curve(points, _) => points,
            Shape::Dot { centre: point, .. } | Shape::Label { at: point, .. } => std::slice::from_mut(point),
        }
    }
}

/// The label alone.
impl From<Label> for Drawing {
    fn from(label: Label) -> Drawing {
        let mut drawing = Drawing::new(&label.text);
        drawing.label((0.0, 0.0), Anchor::Middle, label, Colour::INK);
        drawing
    }
}

impl Drawing {
    /// A short line, to show a pen in a legend.
    pub fn stroke(pen: Pen) -> Drawing {
        let mut drawing = Drawing::new("");
        drawing.line([(0.0, 0.0), (30.0, 0.0)], pen);
        drawing
    }

    /// The same drawing under another title.
    #[must_use]
    pub fn titled(self, title: impl Into<String>) -> Drawing {
        Drawing { title: title.into(), ..self }
    }

    /// Draws `other` over this one, moved by `shift`.
    pub(crate) fn add(&mut self, other: Drawing, shift: Point) {
        for (layer, mut shape) in other.shapes {
            shape.points().iter_mut().for_each(|(x, y)| (*x, *y) = (*x + shift.0, *y + shift.1));
            self.shapes.push((layer, shape));
        }
    }

    /// The same, with the centre of `other` at a point.
    pub(crate) fn add_centred(&mut self, other: Drawing, at: Point) {
        let centre = other.bounds().centre();
        self.add(other, (at.0 - centre.0, at.1 - centre.1));
    }

    pub(crate) fn scaled(mut self, factor: f64) -> Drawing {
        for (_, shape) in &mut self.shapes {
            shape.points().iter_mut().for_each(|(x, y)| (*x, *y) = (*x * factor, *y * factor));
            match shape {
                Shape::Line(_, pen) | Shape::Curve(_, pen) => *pen = pen.scaled(factor),
                Shape::Dot { radius, outline, .. } => {
                    (*radius, *outline) = (*radius * factor, outline.scaled(factor));
                }
                Shape::Label { scale, .. } => *scale *= factor,
                Shape::Patch(..) => {}
            }
        }
        Drawing { places: Vec::new(), ..self }
    }

    /// The drawing with no legend and no coordinates, at a `scale`.
    #[must_use]
    pub fn miniature(mut self, scale: f64) -> Drawing {
        self.shapes.retain(|(layer, _)| *layer == Layer::Body);
        self.scaled(scale)
    }

    /// The drawing with no legend.
    #[must_use]
    pub fn without_legend(mut self) -> Drawing {
        self.shapes.retain(|(layer, _)| *layer != Layer::Legend);
        self
    }

    /// A label below all that has been drawn.
    pub fn caption(&mut self, label: Label) {
        let bounds = self.bounds();
        self.label((bounds.centre().0, bounds.bottom - FONT_SIZE), Anchor::Middle, label, Colour::INK);
    }

    /// Samples with their meanings, in lines below all that has been drawn. A [`Look`](crate::Look) can hide them.
    pub fn legend(&mut self, entries: impl IntoIterator<Item = (Drawing, Label)>) {
        let bounds = self.bounds();
        let mut legend = Drawing::new("");
        let mut at = (0.0, 0.0);
        for (sample, meaning) in entries {
            let sample_width = sample.bounds().width();
            let width = sample_width + 9.0 + meaning.width();
            if at.0 > 0.0 && at.0 + width > bounds.width().max(ROW_WIDTH / 2.0) {
                at = (0.0, at.1 - LINE);
            }
            legend.add_centred(sample, (at.0 + sample_width / 2.0, at.1));
            legend.label((at.0 + sample_width + 9.0, at.1), Anchor::Start, meaning, Colour::INK);
            at.0 += width + 16.0;
        }
        legend.shapes.iter_mut().for_each(|(layer, _)| *layer = Layer::Legend);
        self.add(legend, (bounds.left, bounds.bottom - LINE - 2.0));
    }

    /// Marks a move whose name is made of the names of places, as `a1-a2` is: with a ring, a bar between places
    /// that have no order, or an arrow. A name with no place in it is not marked.
    pub fn mark_move(&mut self, name: &str, player: Player, is_order_free: bool) {
        let words = name.split(|c: char| !c.is_alphanumeric());
        let places: Vec<Point> = match self.place(name) {
            Some(place) => vec![place],
            None => words.filter_map(|word| self.place(word)).collect(),
        };
        let colour = player.pick(Colour::BLUE, Colour::RED);
        if let [(x, y)] = places[..] {
            let ring = (0..=24)
                .map(|step| (f64::from(step) * TAU / 24.0).sin_cos())
                .map(|(a, b)| (x + 14.0 * a, y + 14.0 * b));
            self.line(ring, Pen::solid(Colour::GOLD, 3.5));
        }
        for (leg, pair) in places.windows(2).enumerate() {
            let (run, rise) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            // Stopping short keeps moves apart where they share a place, and the letters on pieces in view.
            let inset = if is_order_free { 6.0 } else { 8.0 } / run.hypot(rise).max(12.0);
            let ends = [inset, 1.0 - inset].map(|share| (pair[0].0 + share * run, pair[0].1 + share * rise));
            self.line(ends, Pen::solid(Colour::HIGHLIGHT, if is_order_free { 11.0 } else { 6.0 }));
            match is_order_free {
                true => self.line(ends, Pen::solid(colour, 5.0)),
                false => self.arrow(ends, Pen::solid(colour, if leg == 0 { 2.4 } else { 1.0 })),
            }
        }
    }

    /// The drawing with `other` set to its right, on the same base line.
    #[must_use]
    pub fn beside(mut self, other: Drawing) -> Drawing {
        let (own, theirs) = (self.bounds(), other.bounds());
        self.add(other, (own.right + GAP - theirs.left, own.bottom - theirs.bottom));
        self
    }

    /// Drawings from left to right, `gap` apart, with any captions on one line beneath. Their lines y = 0 are level, so
    /// trees hang from one height and pictures stand on one ground. A long row goes on below.
    pub fn row(title: impl Into<String>, items: Vec<(Drawing, Option<Label>)>, gap: f64) -> Drawing {
        let mut lines: Vec<(Drawing, Vec<(f64, Label)>)> = Vec::new();
        let mut left = f64::INFINITY;
        for (item, caption) in items {
            let bounds = item.bounds();
            let width = bounds.width().max(caption.as_ref().map_or(0.0, Label::width));
            if left + width > ROW_WIDTH {
                lines.push((Drawing::new(""), Vec::new()));
                left = 0.0;
            }
            let (line, captions) = lines.last_mut().expect("the first item starts a line");
            line.add(item, (left + width / 2.0 - bounds.centre().0, 0.0));
            captions.extend(caption.map(|caption| (left + width / 2.0, caption)));
            left += width + gap;
        }
        let mut row = Drawing::new(title);
        let mut top = 0.0;
        for (mut line, captions) in lines {
            let foot = line.bounds().bottom - FONT_SIZE;
            for (x, caption) in captions {
                line.label((x, foot), Anchor::Middle, caption, Colour::INK);
            }
            let bounds = line.bounds();
            row.add(line, (0.0, top - bounds.top));
            top -= bounds.height() + GAP;
        }
        row
    }

    /// A row that reads as a formula: the pictures stand on one line, and the lone labels between them are level with
    /// the middle of the lowest.
    pub fn formula(title: impl Into<String>, items: Vec<(Drawing, Option<Label>)>, gap: f64) -> Drawing {
        let is_sign = |item: &Drawing| matches!(item.shapes[..], [(_, Shape::Label { .. })]);
        let heights = items.iter().filter(|(item, _)| !is_sign(item)).map(|(item, _)| item.bounds().height());
        let middle = heights.reduce(f64::min).unwrap_or(0.0) / 2.0;
        let levelled = items.into_iter().map(|(item, caption)| {
            let bounds = item.bounds();
            let lift = if is_sign(&item) { middle - bounds.centre().1 } else { -bounds.bottom };
            let mut moved = Drawing::new("");
            moved.add(item, (0.0, lift));
            (moved, caption)
        });
        Drawing::row(title, levelled.collect(), gap)
    }
}

//! Pictures made of lines, dots and labels, written as SVG or TikZ.
//!
//! Lengths are in pixels, 96 to the inch, and y points up. A drawing finds its own bounds. The
//! text of a label stays text in both formats, whatever characters it holds.
//!
//! ```
//! use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen};
//!
//! let mut drawing = Drawing::new("A stalk");
//! drawing.line([(0.0, 0.0), (0.0, 40.0)], Pen::solid(Colour::BLUE, 2.0));
//! drawing.label((6.0, 20.0), Anchor::Start, Label::text("a < b"), Colour::INK);
//! assert!(drawing.to_svg().contains("a &lt; b"));
//! assert!(drawing.to_tikz().starts_with(r"\begin{tikzpicture}"));
//! ```

mod svg;
mod tikz;

/// A place, as x and y.
pub type Point = (f64, f64);

const FONT_SIZE: f64 = 13.0;
/// The space between drawings that stand side by side.
const GAP: f64 = 30.0;

/// A colour, as red, green and blue.
///
/// The named hues are from Okabe and Ito's palette for readers without full colour vision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    /// Left's colour.
    pub const BLUE: Colour = Colour(0, 114, 178);
    /// Right's colour.
    pub const RED: Colour = Colour(213, 94, 0);
    /// The colour of what both players may move.
    pub const GREEN: Colour = Colour(0, 158, 115);
    /// A fourth hue.
    pub const PURPLE: Colour = Colour(204, 121, 167);
    /// A hue for emphasis.
    pub const GOLD: Colour = Colour(230, 159, 0);
    /// For text and axes.
    pub const INK: Colour = Colour(34, 34, 34);
    /// For guides.
    pub const GREY: Colour = Colour(190, 190, 190);
    /// The background.
    pub const PAPER: Colour = Colour(255, 255, 255);
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    colour: Colour,
    width: f64,
    /// The lengths of a dash and of a gap.
    dashes: Option<(f64, f64)>,
}

impl Pen {
    /// An unbroken line.
    pub const fn solid(colour: Colour, width: f64) -> Pen {
        Pen { colour, width, dashes: None }
    }

    /// A broken line, with dashes and gaps of these lengths.
    pub const fn dashed(colour: Colour, width: f64, dash: f64, gap: f64) -> Pen {
        Pen { colour, width, dashes: Some((dash, gap)) }
    }
}

/// Which part of a label stands at its place. Vertically it is always the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// The left end.
    Start,
    /// The centre.
    Middle,
    /// The right end.
    End,
}

/// Words or a formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    text: String,
    math: Option<String>,
}

impl Label {
    /// Plain text, which may come from a user.
    pub fn text(text: impl Into<String>) -> Label {
        Label { text: text.into(), math: None }
    }

    /// A formula, as Unicode for SVG and as LaTeX for TikZ. The LaTeX is not escaped, so it must
    /// not come from a user.
    pub fn math(unicode: impl Into<String>, latex: impl Into<String>) -> Label {
        Label { text: unicode.into(), math: Some(latex.into()) }
    }

    /// About how wide the label is.
    pub fn width(&self) -> f64 {
        0.6 * FONT_SIZE * self.text.chars().count() as f64
    }
}

#[derive(Clone, Debug)]
enum Shape {
    Line(Vec<Point>, Pen),
    Curve([Point; 4], Pen),
    Dot { centre: Point, radius: f64, fill: Colour, outline: Pen },
    Label { at: Point, anchor: Anchor, label: Label, colour: Colour },
}

/// Shapes, each drawn over those before it.
#[derive(Clone, Debug)]
pub struct Drawing {
    title: String,
    shapes: Vec<Shape>,
}

impl Drawing {
    /// An empty drawing. The title is for screen readers.
    pub fn new(title: impl Into<String>) -> Drawing {
        Drawing { title: title.into(), shapes: Vec::new() }
    }

    /// Straight segments through `points`.
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        self.shapes.push(Shape::Line(points.into_iter().collect(), pen));
    }

    /// A cubic Bézier curve: its start, two control points and its end.
    pub fn curve(&mut self, points: [Point; 4], pen: Pen) {
        self.shapes.push(Shape::Curve(points, pen));
    }

    /// A filled circle.
    pub fn dot(&mut self, centre: Point, radius: f64, fill: Colour, outline: Pen) {
        self.shapes.push(Shape::Dot { centre, radius, fill, outline });
    }

    /// A label.
    pub fn label(&mut self, at: Point, anchor: Anchor, label: Label, colour: Colour) {
        self.shapes.push(Shape::Label { at, anchor, label, colour });
    }

    /// A label below all that has been drawn.
    pub fn caption(&mut self, label: Label) {
        let ((left, bottom), (right, _)) = self.bounds();
        self.label(((left + right) / 2.0, bottom - FONT_SIZE), Anchor::Middle, label, Colour::INK);
    }

    /// The drawing with `other` set to its right, on the same base line.
    #[must_use]
    pub fn beside(mut self, other: Drawing) -> Drawing {
        let ((_, bottom), (right, _)) = self.bounds();
        let ((other_left, other_bottom), _) = other.bounds();
        for mut shape in other.shapes {
            let points = match &mut shape {
                Shape::Line(points, _) => &mut points[..],
                Shape::Curve(points, _) => &mut points[..],
                Shape::Dot { centre: point, .. } | Shape::Label { at: point, .. } => {
                    std::slice::from_mut(point)
                }
            };
            for (x, y) in points {
                *x += right + GAP - other_left;
                *y += bottom - other_bottom;
            }
            self.shapes.push(shape);
        }
        self
    }

    /// The lower left and upper right corners of a box around everything.
    fn bounds(&self) -> (Point, Point) {
        let mut points = self.shapes.iter().flat_map(|shape| match shape {
            Shape::Line(points, _) => points.clone(),
            Shape::Curve(points, _) => (0..=8).map(|step| on_curve(*points, f64::from(step) / 8.0)).collect(),
            Shape::Dot { centre: (x, y), radius, .. } => {
                vec![(x - radius, y - radius), (x + radius, y + radius)]
            }
            Shape::Label { at: (x, y), anchor, label, .. } => {
                let left = x - label.width() * f64::from(*anchor as u8) / 2.0;
                vec![(left, y - FONT_SIZE / 2.0), (left + label.width(), y + FONT_SIZE / 2.0)]
            }
        });
        let first = points.next().unwrap_or_default();
        points.fold((first, first), |(low, high), (x, y)| {
            ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
        })
    }
}

/// The point of a cubic Bézier curve at `t`, which runs from 0 to 1.
pub fn on_curve(points: [Point; 4], t: f64) -> Point {
    let weights = [(1.0 - t).powi(3), 3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t), t.powi(3)];
    points
        .iter()
        .zip(weights)
        .fold((0.0, 0.0), |(x, y), (point, weight)| (x + weight * point.0, y + weight * point.1))
}

/// A length, to the precision that is written.
fn rounded(length: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (length * 10.0).round() / 10.0 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let hostile = "</text><script>&\\input{x}%$\u{0}";
        let mut drawing = Drawing::new(hostile);
        drawing.label((0.0, 0.0), Anchor::Middle, Label::text(hostile), Colour::INK);
        let (svg, tikz) = (drawing.to_svg(), drawing.to_tikz());
        assert!(
            svg.contains("&lt;/text&gt;&lt;script&gt;&amp;")
                && !svg.contains("<script")
                && !svg.contains('\0')
        );
        assert!(tikz.contains(r"\&\textbackslash{}input\{x\}\%\$") && !tikz.contains(r"\input"));
    }
}

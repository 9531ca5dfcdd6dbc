//! Pictures made of lines, dots and labels, written as SVG or TikZ.
//!
//! Lengths are in pixels, 96 to the inch, and y points up. A drawing finds its own bounds. The
//! text of a label stays text in both formats, whatever characters it holds. A [`Diagram`] lays out
//! trees and graphs whose nodes are drawings, and a [`Plot`] puts points on a pair of axes.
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

mod arrange;
mod diagram;
mod look;
mod plot;
mod svg;
mod tikz;

use dicotic_base::Player;

pub use diagram::Diagram;
pub use look::Look;
pub use plot::Plot;

/// A place, as x and y.
pub type Point = (f64, f64);

const FONT_SIZE: f64 = 13.0;

/// A colour, as red, green and blue.
///
/// Each named one has a role, and so a style of its own in TikZ. A picture must not rest on hue alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    /// Left's colour.
    pub const BLUE: Colour = Colour(16, 84, 200);
    /// Right's colour.
    pub const RED: Colour = Colour(208, 24, 32);
    /// The colour of what both players may move.
    pub const GREEN: Colour = Colour(24, 142, 52);
    /// A fourth hue.
    pub const PURPLE: Colour = Colour(142, 68, 173);
    /// A hue for emphasis.
    pub const GOLD: Colour = Colour(230, 159, 0);
    /// Behind what is singled out.
    pub const HIGHLIGHT: Colour = Colour(255, 226, 140);
    /// The ground that a picture stands on.
    pub const GROUND: Colour = Colour(84, 62, 44);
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

    /// For a player's moves: Left's are blue and unbroken, and Right's red and broken.
    pub fn of(player: Player, width: f64) -> Pen {
        player
            .pick(Pen::solid(Colour::BLUE, width), Pen::dashed(Colour::RED, width, 3.5 * width, 2.0 * width))
    }

    fn scaled(self, factor: f64) -> Pen {
        let dashes = self.dashes.map(|(dash, gap)| (dash * factor, gap * factor));
        Pen { width: self.width * factor, dashes, ..self }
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

    /// This label and then `other`, as one.
    #[must_use]
    pub fn followed_by(&self, other: &Label) -> Label {
        let math = |label: &Label| {
            label.math.clone().unwrap_or_else(|| format!(r"\mbox{{{}}}", tikz::escaped(&label.text)))
        };
        Label::math(self.text.clone() + &other.text, math(self) + &math(other))
    }

    /// About how wide the label is. It errs on the wide side, since the font is the viewer's.
    pub fn width(&self) -> f64 {
        let ems = |c: char| match c {
            ' ' | ',' | '.' | ':' | ';' | '|' | '/' | '-' | '\'' | 'i' | 'j' | 'l' => 0.35,
            '(' | ')' | '[' | ']' | 'f' | 'r' | 't' => 0.45,
            '0'..='9' | '{' | '}' | '*' | '_' | 'a'..='z' if c != 'm' && c != 'w' => 0.64,
            'm' | 'M' | 'W' | '@' | '%' | '\u{2e80}'.. => 1.05,
            _ => 0.85,
        };
        FONT_SIZE * self.text.chars().map(ems).sum::<f64>()
    }
}

#[derive(Clone, Debug)]
enum Shape {
    Line(Vec<Point>, Pen),
    Curve([Point; 4], Pen),
    Patch(Vec<Point>, Colour),
    Dot { centre: Point, radius: f64, fill: Colour, outline: Pen },
    Label { at: Point, anchor: Anchor, label: Label, colour: Colour, scale: f64 },
}

/// What a shape is for. Only the body is always drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Layer {
    Body,
    Coordinates,
    Legend,
}

/// Shapes, each drawn over those before it.
#[derive(Clone, Debug)]
pub struct Drawing {
    title: String,
    shapes: Vec<(Layer, Shape)>,
    places: Vec<(String, Point)>,
}

impl Drawing {
    /// An empty drawing. The title is for screen readers.
    pub fn new(title: impl Into<String>) -> Drawing {
        Drawing { title: title.into(), shapes: Vec::new(), places: Vec::new() }
    }

    /// What the drawing shows.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Straight segments through `points`.
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        self.shapes.push((Layer::Body, Shape::Line(points.into_iter().collect(), pen)));
    }

    /// The same, with an arrowhead at the last point.
    pub fn arrow(&mut self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        let mut points: Vec<Point> = points.into_iter().collect();
        if let [.., from, tip] = &mut points[..] {
            *tip = self.arrowhead(*from, *tip, pen);
        }
        self.line(points, pen);
    }

    /// Draws the head of an arrow, and gives the point at which its shaft ends.
    fn arrowhead(&mut self, from: Point, tip: Point, pen: Pen) -> Point {
        let length = 5.0 + 2.0 * pen.width;
        let (sine, cosine) = (tip.1 - from.1).atan2(tip.0 - from.0).sin_cos();
        let back = |along: f64, across: f64| {
            (tip.0 - along * cosine - across * sine, tip.1 - along * sine + across * cosine)
        };
        self.patch([tip, back(length, 0.42 * length), back(length, -0.42 * length)], pen.colour);
        back(0.8 * length, 0.0)
    }

    /// A cubic Bézier curve: its start, two control points and its end.
    pub fn curve(&mut self, points: [Point; 4], pen: Pen) {
        self.shapes.push((Layer::Body, Shape::Curve(points, pen)));
    }

    /// A filled polygon, with no outline.
    pub fn patch(&mut self, corners: impl IntoIterator<Item = Point>, fill: Colour) {
        self.shapes.push((Layer::Body, Shape::Patch(corners.into_iter().collect(), fill)));
    }

    /// A filled circle.
    pub fn dot(&mut self, centre: Point, radius: f64, fill: Colour, outline: Pen) {
        self.shapes.push((Layer::Body, Shape::Dot { centre, radius, fill, outline }));
    }

    /// A label.
    pub fn label(&mut self, at: Point, anchor: Anchor, label: Label, colour: Colour) {
        self.shapes.push((Layer::Body, Shape::Label { at, anchor, label, colour, scale: 1.0 }));
    }

    /// A label that names a row or a column of a board. A miniature leaves it out.
    pub fn coordinate(&mut self, at: Point, anchor: Anchor, label: Label) {
        self.shapes
            .push((Layer::Coordinates, Shape::Label { at, anchor, label, colour: Colour::INK, scale: 1.0 }));
    }

    /// Gives a point the name that it has in the names of moves, so that they can be marked.
    pub fn name_place(&mut self, name: impl Into<String>, at: Point) {
        self.places.push((name.into(), at));
    }

    fn place(&self, name: &str) -> Option<Point> {
        self.places.iter().find(|place| place.0 == name).map(|place| place.1)
    }

    /// How many lines, dots and labels it has.
    pub fn size(&self) -> usize {
        self.shapes.len()
    }

    /// A box around everything.
    fn bounds(&self) -> Bounds {
        let mut points = self.shapes.iter().flat_map(|(_, shape)| match shape {
            Shape::Line(points, _) | Shape::Patch(points, _) => points.clone(),
            Shape::Curve(points, _) => (0..=8).map(|step| on_curve(*points, f64::from(step) / 8.0)).collect(),
            Shape::Dot { centre: (x, y), radius, .. } => {
                vec![(x - radius, y - radius), (x + radius, y + radius)]
            }
            Shape::Label { at: (x, y), anchor, label, scale, .. } => {
                let width = scale * label.width();
                let left = x - width * f64::from(*anchor as u8) / 2.0;
                let rise = 0.6 * scale * FONT_SIZE;
                vec![(left, y - rise), (left + width, y + rise)]
            }
        });
        let (x, y) = points.next().unwrap_or_default();
        points.fold(Bounds { left: x, right: x, bottom: y, top: y }, |bounds, (x, y)| Bounds {
            left: bounds.left.min(x),
            right: bounds.right.max(x),
            bottom: bounds.bottom.min(y),
            top: bounds.top.max(y),
        })
    }
}

#[derive(Clone, Copy)]
struct Bounds {
    left: f64,
    right: f64,
    bottom: f64,
    top: f64,
}

impl Bounds {
    fn width(self) -> f64 {
        self.right - self.left
    }

    fn height(self) -> f64 {
        self.top - self.bottom
    }

    fn centre(self) -> Point {
        ((self.left + self.right) / 2.0, (self.bottom + self.top) / 2.0)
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

    #[test]
    fn the_body_of_tikz_names_styles_and_no_colours() {
        let mut drawing = Drawing::new("");
        drawing.line([(0.0, 0.0), (9.0, 9.0)], Pen::of(Player::Right, 1.0));
        drawing.dot((0.0, 0.0), 3.0, Colour(1, 2, 3), Pen::solid(Colour::GROUND, 1.0));
        drawing.label((0.0, 0.0), Anchor::End, Label::text("a"), Colour::BLUE);
        let body = |look| {
            let tikz = drawing.to_tikz_with(look);
            Vec::from_iter(tikz.lines().filter(|line| line.ends_with(';'))).join("\n")
        };
        let coloured = body(Look::default());
        assert!(
            ["cgt right", "cgt ground", "cgt colour 010203", "cgt label, cgt left"]
                .iter()
                .all(|style| coloured.contains(style))
        );
        assert!(!coloured.contains("rgb"));
        assert_eq!(coloured, body(Look::default().in_monochrome(true)));
    }

    #[test]
    fn a_legend_can_be_left_out_and_colours_made_grey() {
        let mut drawing = Drawing::new("");
        drawing.line([(0.0, 0.0), (9.0, 9.0)], Pen::of(Player::Left, 1.0));
        drawing.legend([(Drawing::stroke(Pen::of(Player::Left, 1.0)), Label::text("Left"))]);
        assert!(drawing.to_svg().contains(">Left<") && drawing.to_svg().contains("#1054c8"));
        let bare = drawing.to_svg_with(Look::default().with_legend(false).in_monochrome(true));
        assert!(!bare.contains(">Left<") && bare.contains("#000000") && bare.contains(r#"height="33""#));
    }
}

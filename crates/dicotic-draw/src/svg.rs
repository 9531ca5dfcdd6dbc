//! Writes a drawing as SVG.

use crate::{Anchor, Bounds, Colour, Drawing, FONT_SIZE, Look, Pen, Point, Shape, rounded};

const MARGIN: f64 = 12.0;

fn in_document((x, y): Point, bounds: Bounds) -> Point {
    (rounded(x - bounds.left + MARGIN), rounded(bounds.top - y + MARGIN))
}

impl Drawing {
    /// A complete SVG document.
    pub fn to_svg(&self) -> String {
        self.to_svg_with(Look::default())
    }

    /// The [named places](Drawing::name_place), in pixels from the top left corner of that document.
    pub fn places_in_svg(&self) -> impl Iterator<Item = (&str, Point)> {
        let bounds = self.bounds();
        self.places.iter().map(move |(name, point)| (name.as_str(), in_document(*point, bounds)))
    }

    /// The document with another look.
    pub fn to_svg_with(&self, look: Look) -> String {
        let drawing = look.shown(self);
        let bounds = drawing.bounds();
        let width = (bounds.width() + 2.0 * MARGIN).ceil();
        let height = (bounds.height() + 2.0 * MARGIN).ceil();
        let place = |&point: &Point| in_document(point, bounds);
        let list = |points: &[Point]| {
            points.iter().map(place).map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
        };
        let paint = |colour: Colour| {
            format!("#{}", if look.is_monochrome { colour.in_print() } else { colour }.hex())
        };
        let stroke = |pen: &Pen| {
            let pattern = match pen.dashes {
                Some((dash, gap)) => format!(r#"stroke-dasharray="{} {}""#, rounded(dash), rounded(gap)),
                None => r#"stroke-linecap="round""#.to_owned(),
            };
            format!(r#"stroke="{}" stroke-width="{}" {pattern}"#, paint(pen.colour), rounded(pen.width))
        };
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Georgia, 'DejaVu Serif', serif" font-size="{FONT_SIZE}" fill="none" stroke-linejoin="round">"#
            ),
            format!("<title>{}</title>", escaped(&self.title)),
            format!(r#"<rect width="100%" height="100%" fill="{}"/>"#, paint(Colour::PAPER)),
        ];
        lines.extend(drawing.shapes.iter().map(|(_, shape)| match shape {
            Shape::Line(points, pen) => format!(r#"<polyline points="{}" {}/>"#, list(points), stroke(pen)),
            Shape::Curve(points, pen) => {
                format!(r#"<path d="M{} C{}" {}/>"#, list(&points[..1]), list(&points[1..]), stroke(pen))
            }
            Shape::Patch(points, fill) => {
                format!(r#"<polygon points="{}" fill="{}"/>"#, list(points), paint(*fill))
            }
            Shape::Dot { centre, radius, fill, outline } => {
                let (x, y) = place(centre);
                format!(
                    r#"<circle cx="{x}" cy="{y}" r="{}" fill="{}" {}/>"#,
                    rounded(*radius),
                    paint(*fill),
                    stroke(outline)
                )
            }
            Shape::Label { at, anchor, label, colour, scale } => {
                let (x, y) = place(&(at.0, at.1 - 0.35 * scale * FONT_SIZE));
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                let size = if *scale == 1.0 {
                    String::new()
                } else {
                    format!(r#" font-size="{}""#, rounded(scale * FONT_SIZE))
                };
                format!(
                    r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{}"{size}>{}</text>"#,
                    paint(*colour),
                    escaped(&label.text)
                )
            }
        }));
        lines.join("\n") + "\n</svg>"
    }
}

fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

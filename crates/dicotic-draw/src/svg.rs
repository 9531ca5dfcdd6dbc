//! Writes a drawing as SVG.

use crate::{Anchor, Colour, Drawing, FONT_SIZE, Pen, Point, Shape, rounded};

const MARGIN: f64 = 12.0;

impl Drawing {
    /// A complete SVG document.
    pub fn to_svg(&self) -> String {
        let (low, high) = self.bounds();
        let (width, height) =
            ((high.0 - low.0 + 2.0 * MARGIN).ceil(), (high.1 - low.1 + 2.0 * MARGIN).ceil());
        let place = |&(x, y): &Point| (rounded(x - low.0 + MARGIN), rounded(high.1 - y + MARGIN));
        let list = |points: &[Point]| {
            points.iter().map(place).map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
        };
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Georgia, 'DejaVu Serif', serif" font-size="{FONT_SIZE}" fill="none" stroke-linejoin="round">"#
            ),
            format!("<title>{}</title>", escaped(&self.title)),
            format!(r#"<rect width="100%" height="100%" fill="{}"/>"#, hex(Colour::PAPER)),
        ];
        lines.extend(self.shapes.iter().map(|shape| match shape {
            Shape::Line(points, pen) => format!(r#"<polyline points="{}" {}/>"#, list(points), stroke(pen)),
            Shape::Curve(points, pen) => {
                format!(r#"<path d="M{} C{}" {}/>"#, list(&points[..1]), list(&points[1..]), stroke(pen))
            }
            Shape::Dot { centre, radius, fill, outline } => {
                let (x, y) = place(centre);
                format!(
                    r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{}" {}/>"#,
                    hex(*fill),
                    stroke(outline)
                )
            }
            Shape::Label { at, anchor, label, colour } => {
                let (x, y) = place(&(at.0, at.1 - 0.35 * FONT_SIZE));
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                format!(
                    r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{}">{}</text>"#,
                    hex(*colour),
                    escaped(&label.text)
                )
            }
        }));
        lines.join("\n") + "\n</svg>"
    }
}

fn hex(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn stroke(pen: &Pen) -> String {
    let pattern = match pen.dashes {
        Some((dash, gap)) => format!(r#"stroke-dasharray="{dash} {gap}""#),
        None => r#"stroke-linecap="round""#.to_owned(),
    };
    format!(r#"stroke="{}" stroke-width="{}" {pattern}"#, hex(pen.colour), pen.width)
}

fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

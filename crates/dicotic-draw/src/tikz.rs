//! Writes a drawing as TikZ.

use crate::{Anchor, Colour, Drawing, Pen, Point, Shape, rounded};

/// Points to the pixel.
const SCALE: f64 = 0.75;
/// TeX has no length past 16,383 points, so a drawing that reaches further than this is shrunk.
const REACH: f64 = 5_000.0;

impl Drawing {
    /// A `tikzpicture` environment, which needs only `\usepackage{tikz}`.
    pub fn to_tikz(&self) -> String {
        let (low, high) = self.bounds();
        let shrink = [low.0, low.1, high.0, high.1]
            .into_iter()
            .fold(1.0, |most, length| (length.abs() / REACH).max(most));
        let place = |&(x, y): &Point| format!("({},{})", rounded(x / shrink), rounded(y / shrink));
        let mut lines =
            vec![format!(r"\begin{{tikzpicture}}[x={SCALE}pt, y={SCALE}pt, line join=round, font=\small]")];
        lines.extend(self.shapes.iter().map(|shape| match shape {
            Shape::Line(points, pen) => {
                format!(
                    r"  \draw[{}] {};",
                    stroke(pen),
                    points.iter().map(place).collect::<Vec<_>>().join(" -- ")
                )
            }
            Shape::Curve(points, pen) => {
                let [start, first, second, end] = points.each_ref().map(place);
                format!(r"  \draw[{}] {start} .. controls {first} and {second} .. {end};", stroke(pen))
            }
            Shape::Dot { centre, radius, fill, outline } => {
                format!(
                    r"  \draw[{}, fill={}] {} circle[radius={radius}];",
                    stroke(outline),
                    rgb(*fill),
                    place(centre)
                )
            }
            Shape::Label { at, anchor, label, colour } => {
                let anchor = match anchor {
                    Anchor::Start => "west",
                    Anchor::Middle => "center",
                    Anchor::End => "east",
                };
                let text =
                    label.math.as_ref().map_or_else(|| escaped(&label.text), |math| format!("${math}$"));
                format!(
                    r"  \node[anchor={anchor}, inner sep=0pt, text={}] at {} {{{text}}};",
                    rgb(*colour),
                    place(at)
                )
            }
        }));
        lines.join("\n") + "\n\\end{tikzpicture}"
    }
}

fn rgb(Colour(red, green, blue): Colour) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn stroke(pen: &Pen) -> String {
    let pattern = match pen.dashes {
        Some((dash, gap)) => {
            format!("dash pattern=on {}pt off {}pt", rounded(dash * SCALE), rounded(gap * SCALE))
        }
        None => "line cap=round".to_owned(),
    };
    format!("draw={}, line width={}pt, {pattern}", rgb(pen.colour), rounded(pen.width * SCALE))
}

/// A node holds one line.
fn escaped(text: &str) -> String {
    dicotic_base::latex::text(&text.replace(char::is_control, " "))
}

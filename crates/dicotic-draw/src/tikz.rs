//! Writes a drawing as TikZ.
//!
//! The body names only styles. The head gives each its default, unless the paper has defined it.

use crate::{Anchor, Colour, Drawing, Look, Pen, Point, Shape, rounded};

/// Points to the pixel.
const SCALE: f64 = 0.75;
/// TeX has no length past 16,383 points, so a drawing that is larger than this is shrunk.
const REACH: f64 = 8_000.0;

/// What comes before the picture in a document of its own, and after it. It needs no class but LaTeX's own.
const DOCUMENT: [&str; 2] = [
    r"\documentclass{article}
\usepackage{tikz}
\newsavebox{\picturebox}
\begin{lrbox}{\picturebox}",
    r"\end{lrbox}
\usepackage[margin=4pt, paperwidth=\dimexpr\wd\picturebox+8pt\relax,
  paperheight=\dimexpr\ht\picturebox+\dp\picturebox+9pt\relax]{geometry}
\pagestyle{empty}
\topskip=0pt
\begin{document}
\noindent\usebox{\picturebox}
\end{document}",
];

impl Drawing {
    /// A `tikzpicture` environment, which needs only `\usepackage{tikz}`.
    pub fn to_tikz(&self) -> String {
        self.to_tikz_with(Look::default())
    }

    /// The same, with another look.
    pub fn to_tikz_with(&self, look: Look) -> String {
        let mut drawing = look.shown(self);
        let whole = drawing.bounds();
        let extent = whole.width().max(whole.height());
        if extent > REACH {
            drawing = drawing.scaled(REACH / extent);
        }
        let bounds = drawing.bounds();
        let place =
            |&(x, y): &Point| format!("({},{})", rounded(x - bounds.left), rounded(y - bounds.bottom));
        let path = |points: &[Point]| points.iter().map(place).collect::<Vec<_>>().join(" -- ");
        let mut lines = vec![format!(r"\begin{{tikzpicture}}[x={SCALE}pt, y={SCALE}pt, line join=round]")];
        lines.extend(drawing.styles(look));
        lines.extend(drawing.shapes.iter().map(|(_, shape)| match shape {
            Shape::Line(points, pen) => format!(r"  \draw[{}] {};", stroke(pen), path(points)),
            Shape::Curve(points, pen) => {
                let [start, first, second, end] = points.each_ref().map(place);
                format!(r"  \draw[{}] {start} .. controls {first} and {second} .. {end};", stroke(pen))
            }
            Shape::Patch(points, fill) => format!(r"  \fill[{}] {} -- cycle;", style(*fill), path(points)),
            Shape::Dot { centre, radius, fill, outline } => {
                let circle = format!("{} circle[radius={}]", place(centre), rounded(*radius));
                let rim = if outline.width > 0.0 {
                    format!(r" \draw[{}] {circle};", stroke(outline))
                } else {
                    String::new()
                };
                format!(r"  \fill[{}] {circle};{rim}", style(*fill))
            }
            Shape::Label { at, anchor, label, colour, scale } => {
                let mut options = "cgt label".to_owned();
                if *colour != Colour::INK {
                    options += &format!(", {}", style(*colour));
                }
                options += match anchor {
                    Anchor::Start => ", anchor=west",
                    Anchor::Middle => "",
                    Anchor::End => ", anchor=east",
                };
                if *scale != 1.0 {
                    options += &format!(", scale={scale:.3}");
                }
                let text =
                    label.math.as_ref().map_or_else(|| escaped(&label.text), |math| format!("${math}$"));
                format!(r"  \node[{options}] at {} {{{text}}};", place(at))
            }
        }));
        let picture = lines.join("\n") + "\n\\end{tikzpicture}";
        if look.is_standalone { [DOCUMENT[0], &picture, DOCUMENT[1]].join("\n") } else { picture }
    }

    /// The lines that define the styles which the shapes use.
    fn styles(&self, look: Look) -> Vec<String> {
        let mut colours = vec![Colour::INK];
        for (_, shape) in &self.shapes {
            let used = match shape {
                Shape::Line(_, pen) | Shape::Curve(_, pen) => [pen.colour; 2],
                Shape::Patch(_, colour) | Shape::Label { colour, .. } => [*colour; 2],
                Shape::Dot { fill, outline, .. } => [*fill, outline.colour],
            };
            for colour in used {
                if !colours.contains(&colour) {
                    colours.push(colour);
                }
            }
        }
        let default = |name: &str, options: &str| {
            format!(
                r"  \pgfkeysifdefined{{/tikz/{name}/.@cmd}}{{}}{{\tikzset{{{name}/.style={{{options}}}}}}}"
            )
        };
        let in_colour = |&colour: &Colour| {
            let Colour(red, green, blue) = colour;
            default(&style(colour), &format!("color={{rgb,255:red,{red};green,{green};blue,{blue}}}"))
        };
        let in_print = |&colour: &Colour| {
            let percent = (255 - u32::from(colour.in_print().0)) * 100 / 255;
            format!("{}/.style={{color=black!{percent}}}", style(colour))
        };
        let mut lines: Vec<String> = colours.iter().map(in_colour).collect();
        lines.push(default("cgt label", r"cgt ink, font=\small, inner sep=0pt"));
        lines.push(default("cgt print", &colours.iter().map(in_print).collect::<Vec<_>>().join(", ")));
        lines.push(format!(
            r"  \tikzset{{{}cgt picture/.try}}",
            if look.is_monochrome { "cgt print, " } else { "" }
        ));
        lines
    }
}

fn style(colour: Colour) -> String {
    colour.role().map_or_else(|| format!("cgt colour {}", colour.hex()), |role| format!("cgt {role}"))
}

/// The style comes last, so that the paper's definition of it can change the rest.
fn stroke(pen: &Pen) -> String {
    let pattern = match pen.dashes {
        Some((dash, gap)) => {
            format!(
                "dash pattern=on {}pt off {}pt",
                rounded(dash * SCALE).max(0.1),
                rounded(gap * SCALE).max(0.1)
            )
        }
        None => "line cap=round".to_owned(),
    };
    format!("line width={}pt, {pattern}, {}", rounded(pen.width * SCALE).max(0.1), style(pen.colour))
}

/// A node holds one line.
pub(crate) fn escaped(text: &str) -> String {
    dicotic_base::latex::text(&text.replace(char::is_control, " "))
}

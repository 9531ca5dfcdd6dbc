//! A coloured graph as text and as a picture.

use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen};

use super::Colouring;
use super::graph::BOTH;

impl Colouring {
    fn state(&self, vertex: usize) -> &'static str {
        let free = ["closed", "Left only", "Right only", "free"][usize::from(self.graph.rights[vertex])];
        self.owners[vertex].map_or(free, |owner| owner.pick("blue", "red"))
    }

    /// The vertices stand on a circle.
    pub(super) fn to_drawing(&self, title: &str) -> Drawing {
        let (mut drawing, count) = (Drawing::new(title), self.names.len() as f64);
        let radius = self.names.iter().map(|name| Label::text(name).width() / 2.0 + 3.0).fold(13.0, f64::max);
        let point = |vertex: usize, beyond: f64| {
            let (sine, cosine) = (std::f64::consts::TAU * vertex as f64 / count).sin_cos();
            let distance = radius * (0.85 * count).max(3.8) + beyond;
            (distance * sine, distance * cosine)
        };
        self.graph.edges.iter().for_each(|ends| {
            drawing.line(ends.map(|end| point(end.into(), 0.0)), Pen::solid(Colour::INK, 1.2));
        });
        for (vertex, name) in self.names.iter().enumerate() {
            let rim = [Colour::GREY, Colour::BLUE, Colour::RED, Colour::INK]
                [usize::from(self.graph.rights[vertex])];
            let fill =
                self.owners[vertex].map_or(Colour::PAPER, |owner| owner.pick(Colour::BLUE, Colour::RED));
            drawing.dot(point(vertex, 0.0), radius, fill, Pen::solid(rim, 2.0));
            let ink = if fill == Colour::PAPER { Colour::INK } else { Colour::PAPER };
            drawing.label(point(vertex, 0.0), Anchor::Middle, Label::text(name), ink);
            drawing.name_place(name, point(vertex, 0.0));
            if self.graph.rights[vertex] != BOTH {
                let (x, y) = point(vertex, radius + 13.0);
                drawing.label(
                    (x, y),
                    if x < -1.0 {
                        Anchor::End
                    } else if x > 1.0 {
                        Anchor::Start
                    } else {
                        Anchor::Middle
                    },
                    Label::text(self.state(vertex)),
                    Colour::INK,
                );
            }
        }
        drawing
    }

    /// A line for each vertex.
    pub(super) fn to_diagram(&self) -> String {
        let line = |vertex: usize| {
            let edges = self
                .graph
                .edges
                .iter()
                .map(|ends| ends.map(usize::from))
                .filter(|ends| ends.contains(&vertex));
            let neighbours: Vec<&str> = edges.map(|[a, b]| &*self.names[a + b - vertex]).collect();
            format!(
                "{:>3}  {:<10}  next to {}",
                self.names[vertex],
                self.state(vertex),
                if neighbours.is_empty() { "none".to_owned() } else { neighbours.join(", ") }
            )
        };
        (0..self.names.len()).map(line).collect::<Vec<_>>().join("\n")
    }
}

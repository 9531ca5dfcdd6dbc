//! A stalk of two edges, as SVG.

use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen};

fn main() {
    let mut drawing = Drawing::new("A stalk worth 1/2");
    drawing.line([(0.0, 0.0), (0.0, 40.0)], Pen::solid(Colour::BLUE, 3.0));
    drawing.line([(0.0, 40.0), (0.0, 80.0)], Pen::solid(Colour::RED, 3.0));
    drawing.label((10.0, 40.0), Anchor::Start, Label::math("½", r"\frac12"), Colour::INK);
    println!("{}", drawing.to_svg());
}

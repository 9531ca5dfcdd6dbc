//! Pictures of a hydra.

use dicotic_base::{Error, Result};
use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen, Point};
use num_bigint::BigUint;
use num_traits::One;

use crate::Hydra;

/// Up to this many nodes every copy is drawn. Past it, equal siblings are drawn once with their count.
const SPELT_OUT: u8 = 60;
const MAX_DRAWN: usize = 5000;
const RISE: f64 = 44.0;

/// A count, or its length if that is long.
fn times(count: &BigUint) -> String {
    match count.to_string() {
        digits if digits.len() > 24 => format!("x (a number of {} digits)", digits.len()),
        digits => format!("x{digits}"),
    }
}

impl Hydra {
    fn check_drawable(&self) -> Result<()> {
        fn size(hydra: &Hydra) -> usize {
            1 + hydra.branches().map(|(branch, _)| size(&branch)).sum::<usize>()
        }
        if size(self) > MAX_DRAWN {
            Err(Error::limit(format!("a picture may have {MAX_DRAWN} different nodes")))
        } else {
            Ok(())
        }
    }

    /// The tree as lines of text, with each different head numbered from 1 in the order of
    /// [`heads`](Hydra::heads).
    pub fn to_outline(&self) -> Result<String> {
        fn outline(hydra: &Hydra, margin: &str, heads: &mut u32, text: &mut String) {
            for ((branch, count), later) in hydra.branches().zip((0..hydra.branches().len()).rev()) {
                *heads += u32::from(branch.is_dead());
                let node = if branch.is_dead() { format!("@ head {heads}") } else { "o".to_owned() };
                *text += &format!("\n{margin}{}--{node}", if later == 0 { '`' } else { '|' });
                *text += &if count.is_one() { String::new() } else { format!("  {}", times(count)) };
                outline(&branch, &format!("{margin}{}  ", if later == 0 { ' ' } else { '|' }), heads, text);
            }
        }
        let mut text = "root".to_owned();
        self.check_drawable().map(|()| outline(self, "", &mut 0, &mut text)).map(|()| text)
    }

    /// The tree, growing upwards, with its heads in red.
    pub fn to_drawing(&self) -> Result<Drawing> {
        self.check_drawable()?;
        let mut drawing = Drawing::new("A hydra");
        let (x, _) = self.draw(0.0, self.nodes() <= SPELT_OUT.into(), &mut 0.0, &mut drawing);
        drawing.line([(x - 24.0, 0.0), (x + 24.0, 0.0)], Pen::solid(Colour::GROUND, 2.5));
        drawing.dot((x, 0.0), 5.0, Colour::INK, Pen::solid(Colour::INK, 1.0));
        Ok(drawing)
    }

    /// Draws the branches from `left` on, and gives the place of the node that they grow from.
    fn draw(&self, y: f64, spells_out: bool, left: &mut f64, drawing: &mut Drawing) -> Point {
        let mut tips = Vec::new();
        for (branch, count) in self.branches() {
            for _ in 0..u8::try_from(count).ok().filter(|_| spells_out).unwrap_or(1) {
                let tip = branch.draw(y + RISE, spells_out, left, drawing);
                if !spells_out && !count.is_one() {
                    let label = Label::text(times(count));
                    *left = left.max(tip.0 + label.width() + 26.0);
                    drawing.label((tip.0 + 10.0, tip.1), Anchor::Start, label, Colour::INK);
                }
                tips.push((tip, branch.is_dead()));
            }
        }
        let Some((first, last)) = tips.first().zip(tips.last()) else {
            *left += 22.0;
            return (*left - 22.0, y);
        };
        let node = ((first.0.0 + last.0.0) / 2.0, y);
        tips.iter().for_each(|&(tip, _)| drawing.line([node, tip], Pen::solid(Colour::GREEN, 2.0)));
        for (tip, is_head) in tips {
            let (radius, colour) = if is_head { (7.0, Colour::RED) } else { (4.0, Colour::GREEN) };
            drawing.dot(tip, radius, colour, Pen::solid(Colour::INK, 1.0));
        }
        node
    }
}

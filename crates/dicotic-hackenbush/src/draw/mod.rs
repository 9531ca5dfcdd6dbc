//! Pictures as a book would print them. Colours differ in pattern too: blue is solid, red is
//! hollow and green is dashed.

mod layout;

use std::f64::consts::{FRAC_PI_2, TAU};

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_draw::{Anchor, Colour as Ink, Drawing, Label, Pen, Point, on_curve};
use layout::Layout;

use crate::graph::{GROUND, Graph, Link};
use crate::{Colour, Picture};

const MAX_DRAWN: u128 = 5_000;
/// An edge's length, in pixels.
const UNIT: f64 = 52.0;

type Curve = [Point; 4];

pub(crate) fn admit(edges: u128) -> Result<()> {
    if edges > MAX_DRAWN {
        Err(Error::limit(format!("a drawing may have at most {MAX_DRAWN} edges")))
    } else {
        Ok(())
    }
}

fn stroke(drawing: &mut Drawing, curve: Curve, colour: Colour) {
    match colour {
        Colour::Blue => drawing.curve(curve, Pen::solid(Ink::BLUE, 3.6)),
        Colour::Green => drawing.curve(curve, Pen::dashed(Ink::GREEN, 3.2, 6.0, 2.6)),
        Colour::Red => [Pen::solid(Ink::RED, 4.6), Pen::solid(Ink::PAPER, 1.8)]
            .into_iter()
            .for_each(|pen| drawing.curve(curve, pen)),
    }
}

fn halo(drawing: &mut Drawing, curve: Curve) {
    drawing.curve(curve, Pen::solid(Ink::HIGHLIGHT, 13.0));
}

fn toward(from: Point, angle: f64, length: f64) -> Point {
    (from.0 + length * angle.cos(), from.1 + length * angle.sin())
}

/// The curve from `a` to `b` that bows out by `bulge` to its left.
fn bow(a: Point, b: Point, bulge: f64) -> Curve {
    let side = (b.1 - a.1).atan2(b.0 - a.0) + FRAC_PI_2;
    let along = |t: f64| toward((a.0 + t * (b.0 - a.0), a.1 + t * (b.1 - a.1)), side, bulge);
    [a, along(0.25), along(0.75), b]
}

impl Layout {
    fn curve(&self, index: usize) -> Curve {
        let links = &self.graph.links;
        let sorted = |link: &Link| [link.ends[0].min(link.ends[1]), link.ends[0].max(link.ends[1])];
        let ends = sorted(&links[index]);
        let twins = |links: &[Link]| links.iter().filter(|link| sorted(link) == ends).count() as f64;
        let (rank, count) = (twins(&links[..index]), twins(links));
        let [a, b] = ends.map(|end| self.places[end as usize]);
        if ends[0] != ends[1] {
            // A lone edge bows only to get round a vertex in its way.
            let distance = |p: Point, q: Point| (p.0 - q.0).hypot(p.1 - q.1);
            let in_the_way =
                |&p: &Point| p != a && p != b && distance(a, p) + distance(p, b) < distance(a, b) + 0.02;
            let detour = if count == 1.0 && self.places[1..].iter().any(in_the_way) { 0.45 } else { 0.0 };
            return bow(a, b, detour + (rank - (count - 1.0) / 2.0) * (1.3 / count).min(0.45));
        }
        // Loops are petals, spread over the widest angle that the other edges leave free.
        let others = links.iter().filter(|link| !link.is_loop() && link.ends.contains(&ends[0]));
        let mut angles: Vec<f64> = others
            .map(|link| self.places[link.other(ends[0]) as usize])
            .map(|p| (p.1 - a.1).atan2(p.0 - a.0))
            .collect();
        angles.sort_by(f64::total_cmp);
        angles.push(angles.first().unwrap_or(&0.0) + TAU);
        let gaps = angles.windows(2).map(|pair| (pair[0], pair[1] - pair[0]));
        let (start, gap) = gaps.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((-FRAC_PI_2, TAU));
        let step = gap / (count + 1.0);
        let (angle, width) = (start + step * (rank + 1.0), (0.62 * step).min(0.62));
        [a, toward(a, angle - width, 1.0), toward(a, angle + width, 1.0), a]
    }
}

impl Picture {
    /// The curve of each edge, the places of the vertices, and the width of it all in units.
    fn arrange(&self, budget: &Budget) -> Result<(Vec<Curve>, Vec<Point>, f64)> {
        admit(self.graph.links.len() as u128)?;
        let (mut curves, mut dots, mut right) =
            (vec![[(0.0, 0.0); 4]; self.graph.links.len()], Vec::new(), 0.0);
        for indices in self.graph.parts_by_index() {
            let links: Vec<Link> = indices.iter().map(|&index| self.graph.links[index]).collect();
            let layout = Layout::new(&Graph::standing_on(GROUND, &links).0, budget)?;
            let local: Vec<Curve> = (0..links.len()).map(|index| layout.curve(index)).collect();
            let across = || {
                local
                    .iter()
                    .flat_map(|&curve| (0..=8).map(move |step| on_curve(curve, f64::from(step) / 8.0).0))
            };
            let shift = right + 0.6 - across().fold(f64::INFINITY, f64::min);
            right = shift + across().fold(f64::NEG_INFINITY, f64::max);
            let placed = |(x, y): Point| (UNIT * (x + shift), UNIT * y);
            indices.iter().zip(&local).for_each(|(&index, curve)| curves[index] = curve.map(placed));
            dots.extend(layout.places[1..].iter().copied().map(placed));
        }
        Ok((curves, dots, right))
    }

    /// The ends of each edge as [`draw`](Picture::draw) places them, in either order. The ground is y = 0.
    pub fn layout(&self, budget: &Budget) -> Result<Vec<[Point; 2]>> {
        Ok(self.arrange(budget)?.0.into_iter().map(|curve| [curve[0], curve[3]]).collect())
    }

    /// The picture on its ground line. Each of `marks` highlights the edge at an index, with the
    /// initial of a player for whom it is a winning cut.
    ///
    /// # Errors
    /// A limit error past 5,000 edges.
    pub fn draw(&self, marks: &[(usize, Player)], budget: &Budget) -> Result<Drawing> {
        let (curves, dots, right) = self.arrange(budget)?;
        Ok(self.paint(&curves, dots, UNIT * (right + 0.6), marks))
    }

    /// The picture with each edge along a cubic Bézier curve of your own, in pixels. The ground is y = 0.
    ///
    /// # Errors
    /// A domain error unless there is a curve for each edge, within a million pixels of the origin.
    pub fn draw_along(&self, curves: &[[Point; 4]]) -> Result<Drawing> {
        let points = || curves.iter().flatten();
        if curves.len() != self.graph.links.len() || !points().all(|(x, y)| x.hypot(*y) <= 1e6) {
            return Err(Error::domain("each edge needs one curve, within a million pixels of the origin"));
        }
        let left = points().map(|point| point.0).reduce(f64::min).unwrap_or(0.0) - 0.6 * UNIT;
        let right = points().map(|point| point.0).reduce(f64::max).unwrap_or(0.0) + 0.6 * UNIT;
        let curves = Vec::from_iter(curves.iter().map(|curve| curve.map(|(x, y)| (x - left, y))));
        let mut dots = Vec::from_iter(curves.iter().flat_map(|curve| [curve[0], curve[3]]));
        dots.retain(|&(_, y)| y != 0.0);
        dots.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        dots.dedup();
        Ok(self.paint(&curves, dots, right - left, &[]))
    }

    fn paint(&self, curves: &[Curve], dots: Vec<Point>, width: f64, marks: &[(usize, Player)]) -> Drawing {
        let mut drawing = Drawing::new("A Hackenbush picture");
        marks.iter().filter_map(|(index, _)| curves.get(*index)).for_each(|&curve| halo(&mut drawing, curve));
        for x in (1..=(width / 9.0) as u32).map(|i| 9.0 * f64::from(i)) {
            drawing.line([(x, 0.0), (x - 7.0, -8.0)], Pen::solid(Ink::GROUND, 0.5));
        }
        drawing.line([(0.0, 0.0), (width, 0.0)], Pen::solid(Ink::GROUND, 1.6));
        curves
            .iter()
            .zip(&self.graph.links)
            .for_each(|(&curve, link)| stroke(&mut drawing, curve, link.colour));
        dots.into_iter().for_each(|centre| drawing.dot(centre, 3.4, Ink::PAPER, Pen::solid(Ink::INK, 1.4)));
        for (index, &curve) in curves.iter().enumerate() {
            drawing.name_place((index + 1).to_string(), on_curve(curve, 0.5));
            let winners: String = Player::BOTH
                .iter()
                .filter(|&&player| marks.contains(&(index, player)))
                .map(|player| player.orient('L', 'R').0)
                .collect();
            if !winners.is_empty() {
                drawing.dot(
                    on_curve(curve, 0.5),
                    6.0 + 3.0 * winners.len() as f64,
                    Ink::PAPER,
                    Pen::solid(Ink::GOLD, 1.4),
                );
                drawing.label(on_curve(curve, 0.5), Anchor::Middle, Label::text(winners), Ink::INK);
            }
        }

        let colours = [(Colour::Blue, "Left"), (Colour::Red, "Right"), (Colour::Green, "either")];
        let keys = colours
            .into_iter()
            .filter(|&(colour, _)| self.graph.has(colour))
            .map(|(colour, name)| (Some(colour), name));
        let sample = |colour: Option<Colour>| {
            let mut sample = Drawing::new("");
            let curve = bow((0.0, 0.0), (24.0, 0.0), 0.0);
            match colour {
                Some(colour) => stroke(&mut sample, curve, colour),
                None => halo(&mut sample, curve),
            }
            sample
        };
        let keys = keys.chain((!marks.is_empty()).then_some((None, "winning cut")));
        drawing.legend(keys.map(|(colour, name)| (sample(colour), Label::text(name))));
        drawing
    }
}

impl Graph {
    /// The indices of the links of each part, in the order in which the parts were given.
    fn parts_by_index(&self) -> Vec<Vec<usize>> {
        let mut sets = petgraph::unionfind::UnionFind::new(self.vertices + self.links.len());
        for (index, link) in self.links.iter().enumerate() {
            link.ends
                .iter()
                .filter(|&&end| end != GROUND)
                .for_each(|&end| _ = sets.union(end as usize, self.vertices + index));
        }
        let (mut parts, mut places) = (Vec::<Vec<usize>>::new(), rustc_hash::FxHashMap::default());
        for index in 0..self.links.len() {
            let place = *places.entry(sets.find(self.vertices + index)).or_insert(parts.len());
            parts.resize_with(parts.len().max(place + 1), Vec::new);
            parts[place].push(index);
        }
        parts
    }
}

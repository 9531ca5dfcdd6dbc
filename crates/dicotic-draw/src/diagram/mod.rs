//! Trees and graphs whose nodes are drawings.

mod layers;
mod order;
mod tree;

use dicotic_base::Player;

use crate::{Anchor, Bounds, Colour, Drawing, Label, Pen, Point};

/// Between a node and the ends of its lines.
const CLEARANCE: f64 = 3.0;
/// The least space between neighbours in a row.
const SPACING: f64 = 14.0;
/// The room that a mark takes.
const BADGE: f64 = 14.0;
const LINE_WIDTH: f64 = 1.3;

/// Nodes, and links that run from one to another. Its methods lay it out.
///
/// ```
/// # use dicotic_base::Player;
/// # use dicotic_draw::{Diagram, Label};
/// let mut star = Diagram::new("Star");
/// let root = star.node(Label::text("*").into());
/// for player in Player::BOTH {
///     let zero = star.node(Label::text("0").into());
///     star.link(root, zero, Some(player), None);
/// }
/// assert_eq!(star.into_tree().to_svg().matches("<polyline").count(), 2);
/// ```
#[derive(Debug)]
pub struct Diagram {
    title: String,
    nodes: Vec<Drawing>,
    links: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    from: usize,
    to: usize,
    owner: Option<Player>,
    mark: Option<char>,
}

impl Link {
    fn pen(self) -> Pen {
        self.owner.map_or(Pen::solid(Colour::INK, 0.9), |player| Pen::of(player, LINE_WIDTH))
    }
}

impl Diagram {
    /// A diagram with no nodes.
    pub fn new(title: impl Into<String>) -> Diagram {
        Diagram { title: title.into(), nodes: Vec::new(), links: Vec::new() }
    }

    /// Adds a node, and gives its number, from 0.
    pub fn node(&mut self, drawing: Drawing) -> usize {
        self.nodes.push(drawing);
        self.nodes.len() - 1
    }

    /// Adds a link, which may be a player's move, and may bear a letter. It runs down the page where it can.
    pub fn link(&mut self, from: usize, to: usize, owner: Option<Player>, mark: Option<char>) {
        self.links.push(Link { from, to, owner, mark });
    }

    /// A node with no label.
    pub fn point() -> Drawing {
        let mut point = Drawing::new("");
        point.dot((0.0, 0.0), 2.6, Colour::INK, Pen::solid(Colour::INK, 0.0));
        point
    }

    /// A letter as a link bears it.
    pub fn badge(letter: char) -> Drawing {
        let mut badge = Drawing::new("");
        badge.dot((0.0, 0.0), 8.0, Colour::HIGHLIGHT, Pen::solid(Colour::INK, 0.9));
        badge.label((0.0, 0.0), Anchor::Middle, Label::text(letter), Colour::INK);
        badge.scaled(0.8)
    }

    /// The entries of a legend for the players' moves.
    pub fn key() -> Vec<(Drawing, Label)> {
        Player::BOTH
            .map(|player| (Drawing::stroke(Pen::of(player, LINE_WIDTH)), Label::text(player.to_string())))
            .into()
    }

    fn boxes(&self) -> Vec<Bounds> {
        self.nodes.iter().map(Drawing::bounds).collect()
    }
}

/// Draws the links along their lines, and then each mark at the first place on its line that is clear of the others.
fn draw_links(drawing: &mut Drawing, links: &[(Link, Vec<Point>)], has_arrows: bool) {
    for (link, line) in links {
        let points = line.iter().copied();
        if has_arrows { drawing.arrow(points, link.pen()) } else { drawing.line(points, link.pen()) }
    }
    let mut taken: Vec<Point> = Vec::new();
    for (letter, line) in links.iter().filter_map(|(link, line)| Some((link.mark?, line))) {
        let along = |ends: &[Point]| {
            let (from, to) = (ends[0], ends[1]);
            [0.65, 0.35, 0.8, 0.5, 0.2]
                .map(|share| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)))
        };
        let mut places = line.windows(2).flat_map(along);
        let is_clear =
            |at: &Point| taken.iter().all(|other| (at.0 - other.0).abs().max((at.1 - other.1).abs()) > BADGE);
        let at = places.find(is_clear).unwrap_or_else(|| along(line)[0]);
        drawing.add_centred(Diagram::badge(letter), at);
        taken.push(at);
    }
}

/// The space between two rows, which grows with the widest link so that none lies nearly flat.
fn rise(widest_span: f64) -> f64 {
    (widest_span / 4.0).clamp(30.0, 220.0)
}

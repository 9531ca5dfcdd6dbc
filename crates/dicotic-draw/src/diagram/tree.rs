//! Trees, with each subtree set as close to its neighbour as their outlines allow (after Reingold and Tilford).
//!
//! The libraries for this put a parent midway over its children. A game's tree must have all of Left's children to
//! its left and all of Right's to its right.

use dicotic_base::Player;

use super::{CLEARANCE, Diagram, Link, SPACING, draw_links, rise};
use crate::Drawing;

/// How far to one side a player's nearest child stands, at least.
const LEAN: f64 = 17.0;
/// Between the columns of a tree that grows to the right.
const REACH: f64 = 34.0;

/// For each level of a subtree, how far it reaches to each side of its root.
type Outline = Vec<[f64; 2]>;

/// Where each node stands across the tree, and how deep it is.
struct Layout {
    across: Vec<f64>,
    depths: Vec<usize>,
}

impl Diagram {
    /// Each node but the first must have one link to it, from an earlier node.
    fn lay_out(&self, breadths: &[f64], spacing: f64) -> Layout {
        let mut children: Vec<Vec<Link>> = vec![Vec::new(); self.nodes.len()];
        self.links.iter().for_each(|link| children[link.from].push(*link));
        let mut outlines: Vec<Outline> = vec![Vec::new(); self.nodes.len()];
        let mut offsets = vec![0.0; self.nodes.len()];
        for (node, links) in children.iter_mut().enumerate().rev() {
            links.sort_by_key(|link| link.owner == Some(Player::Right));
            let lean = LEAN.max(breadths[node] / 2.0);
            let mut forest = Outline::new();
            for (place, link) in links.iter().enumerate() {
                let outline = std::mem::take(&mut outlines[link.to]);
                let clear = forest.iter().zip(&outline).map(|(before, own)| before[1] - own[0] + spacing);
                let mut offset = clear.fold(0.0, f64::max);
                if let Some(before) = links[..place].last().filter(|before| before.owner != link.owner) {
                    offset = offset.max(offsets[before.to] + 2.0 * lean);
                }
                for (level, [low, high]) in outline.into_iter().enumerate() {
                    match forest.get_mut(level) {
                        Some(reach) => reach[1] = high + offset,
                        None => forest.push([low + offset, high + offset]),
                    }
                }
                offsets[link.to] = offset;
            }
            let offset_of = |link: &Link| offsets[link.to];
            let last_left = links.iter().rfind(|link| link.owner == Some(Player::Left)).map(offset_of);
            let first_right = links.iter().find(|link| link.owner == Some(Player::Right)).map(offset_of);
            let root = match (last_left, first_right) {
                (Some(left), Some(right)) => (left + right) / 2.0,
                (Some(left), None) => left + lean,
                (None, Some(right)) => right - lean,
                (None, None) => links.last().map_or(0.0, offset_of) / 2.0,
            };
            links.iter().for_each(|link| offsets[link.to] -= root);
            let below = forest.into_iter().map(|reach| reach.map(|x| x - root));
            outlines[node] =
                [[-breadths[node] / 2.0, breadths[node] / 2.0]].into_iter().chain(below).collect();
        }
        let mut layout = Layout { across: offsets, depths: vec![0; self.nodes.len()] };
        for link in children.iter().flatten() {
            layout.across[link.to] += layout.across[link.from];
            layout.depths[link.to] = layout.depths[link.from] + 1;
        }
        layout
    }

    /// The tree that hangs from node 0, with Left's links down to the left and Right's down to the right. Each other
    /// node must have one link to it, from an earlier node.
    pub fn into_tree(self) -> Drawing {
        let boxes = self.boxes();
        let Layout { across, depths } =
            self.lay_out(&Vec::from_iter(boxes.iter().map(|own| own.width())), SPACING);
        let heights = greatest(&depths, boxes.iter().map(|own| own.height()).enumerate());
        let spans = greatest(
            &depths,
            self.links.iter().map(|link| (link.from, (across[link.from] - across[link.to]).abs())),
        );
        let marked =
            greatest(&depths, self.links.iter().map(|link| (link.from, f64::from(link.mark.is_some()))));
        let mut tops = vec![0.0];
        for level in 0..heights.len() {
            tops.push(tops[level] - heights[level] - rise(spans[level]) - 12.0 * marked[level]);
        }
        let mut drawing = Drawing::new(self.title);
        let ends = |link: &Link| {
            let [from, to] = [link.from, link.to].map(|node| (across[node], tops[depths[node]]));
            // Each line points at the middle of its nodes, and starts at their edges.
            let slant = (to.0 - from.0) / (from.1 - to.1);
            let inset = |node: usize| {
                let most = boxes[node].width() / 2.0 + CLEARANCE;
                (slant * (boxes[node].height() / 2.0 + CLEARANCE)).clamp(-most, most) / 2.0
            };
            [
                (from.0 + inset(link.from), from.1 - boxes[link.from].height() - CLEARANCE),
                (to.0 - inset(link.to), to.1 + CLEARANCE),
            ]
        };
        draw_links(
            &mut drawing,
            &Vec::from_iter(self.links.iter().map(|link| (*link, ends(link).into()))),
            false,
        );
        for (node, own) in self.nodes.into_iter().enumerate() {
            drawing.add_centred(own, (across[node], tops[depths[node]] - boxes[node].height() / 2.0));
        }
        drawing
    }

    /// The same tree growing to the right, which suits long labels.
    pub fn into_sideways_tree(self) -> Drawing {
        let boxes = self.boxes();
        let Layout { across, depths } =
            self.lay_out(&Vec::from_iter(boxes.iter().map(|own| own.height())), SPACING / 2.0);
        let mut lefts = vec![0.0];
        for (level, width) in
            greatest(&depths, boxes.iter().map(|own| own.width()).enumerate()).into_iter().enumerate()
        {
            lefts.push(lefts[level] + width + REACH);
        }
        let mut drawing = Drawing::new(self.title);
        for link in &self.links {
            let start = (lefts[depths[link.from]] + boxes[link.from].width() + CLEARANCE, -across[link.from]);
            let end = (lefts[depths[link.to]] - CLEARANCE, -across[link.to]);
            // It bends only once it is past every node of its column.
            drawing.line([start, (end.0 - REACH + 2.0 * CLEARANCE, start.1), end], link.pen());
        }
        for (node, own) in self.nodes.into_iter().enumerate() {
            drawing.add_centred(own, (lefts[depths[node]] + boxes[node].width() / 2.0, -across[node]));
        }
        drawing
    }
}

/// For each depth, the greatest of the lengths that its nodes have.
fn greatest(depths: &[usize], lengths: impl Iterator<Item = (usize, f64)>) -> Vec<f64> {
    let mut greatest = vec![0.0f64; depths.iter().max().map_or(0, |deepest| deepest + 1)];
    lengths.for_each(|(node, length)| greatest[depths[node]] = greatest[depths[node]].max(length));
    greatest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn children_lean_to_their_owner_s_side_and_never_overlap() {
        let mut rng = fastrand::Rng::with_seed(20);
        for _ in 0..200 {
            let mut tree = Diagram::new("");
            let breadths: Vec<f64> = (0..rng.usize(1..60)).map(|_| 4.0 + 90.0 * rng.f64()).collect();
            for node in 0..breadths.len() {
                tree.node(Diagram::point());
                if node > 0 {
                    tree.link(rng.usize(node.saturating_sub(6)..node), node, rng.choice(Player::BOTH), None);
                }
            }
            let Layout { across, depths } = tree.lay_out(&breadths, SPACING);
            for link in &tree.links {
                assert!(link.owner.unwrap().signed(across[link.from] - across[link.to]) > LEAN - 1e-6);
            }
            for (a, b) in (0..across.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                assert!(
                    depths[a] != depths[b]
                        || (across[a] - across[b]).abs() > (breadths[a] + breadths[b]) / 2.0
                );
            }
        }
    }
}

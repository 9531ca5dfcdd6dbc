//! The turns and reflections that take a region's points to themselves. The stones around it need not follow.

use super::area::{Area, Points, each};
use crate::Point;

/// For each byte of a set, the image of each of its values.
pub(super) struct Symmetry(Vec<[Points; 256]>);

impl Symmetry {
    /// Those of a region whose points are in order, without the identity.
    pub(super) fn all_of(region: &[Point]) -> Vec<Symmetry> {
        let ends = |of: fn(&Point) -> u16| {
            [region.iter().map(of).min(), region.iter().map(of).max()].map(Option::unwrap_or_default)
        };
        let [left, right] = ends(|point| point.column);
        let [bottom, top] = ends(|point| point.row);
        let mut permutations = Vec::new();
        for way in 1..8 {
            let image = |point: &Point| {
                let across = if way & 1 == 0 { point.column - left } else { right - point.column };
                let up = if way & 2 == 0 { point.row - bottom } else { top - point.row };
                let (across, up) = if way & 4 == 0 { (across, up) } else { (up, across) };
                region.binary_search(&Point { column: left + across, row: bottom + up }).ok()
            };
            permutations.extend(region.iter().map(image).collect::<Option<Vec<usize>>>());
        }
        permutations.retain(|places| !places.is_sorted());
        permutations.sort();
        permutations.dedup();
        permutations.iter().map(|places| Symmetry(places.chunks(8).map(table).collect())).collect()
    }

    fn of_set(&self, set: Points) -> Points {
        self.0.iter().zip(set.to_le_bytes()).fold(0, |image, (table, byte)| image | table[usize::from(byte)])
    }

    pub(super) fn of_area(&self, area: Area) -> Area {
        let image = |set| self.of_set(set);
        Area { points: image(area.points), joining: area.joining.map(image), stones: area.stones.map(image) }
    }
}

fn table(places: &[usize]) -> [Points; 256] {
    let image = |bit: Points| places.get(bit.trailing_zeros() as usize).map_or(0, |place| 1 << place);
    std::array::from_fn(|byte| each(byte as Points).map(image).sum())
}

//! Turning Corners, the game that the nim product describes.

use std::collections::BTreeSet;

use dicotic_base::{Budget, Result};

use crate::{Impartial, Nimber64};

/// The coins that show heads, each by its two coordinates from 0. A move turns the four corners of
/// a rectangle, of which the farthest from the origin must show heads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TurningCorners(pub BTreeSet<(u64, u64)>);

impl TurningCorners {
    /// A head at (a, b) is worth the nim product of a and b, and the heads add.
    pub fn value(&self) -> Nimber64 {
        self.0.iter().map(|&(a, b)| Nimber64(a) * Nimber64(b)).sum()
    }

    /// The farthest and the nearest corner of a winning move, if there is one.
    pub fn winning_move(&self, budget: &Budget) -> Result<Option<[(u64, u64); 2]>> {
        let value = self.value();
        // A move changes the value by (a + a′)(b + b′). As in Nim, a head that can lower its own by that much will do.
        let lowers = |&&(a, b): &&(u64, u64)| Nimber64(a) * Nimber64(b) + value < Nimber64(a) * Nimber64(b);
        let Some(&(a, b)) = self.0.iter().find(lowers) else { return Ok(None) };
        let (short, long) = (a.min(b), a.max(b));
        for near in 0..short {
            budget.check()?;
            let other = (value / Nimber64(short ^ near)).0 ^ long;
            if other < long {
                return Ok(Some([(a, b), if a <= b { (near, other) } else { (other, near) }]));
            }
        }
        Ok(None)
    }
}

impl Impartial for TurningCorners {
    fn options(&self) -> impl Iterator<Item = TurningCorners> {
        let rectangles = self.0.iter().flat_map(|&(a, b)| {
            (0..a).flat_map(move |x| (0..b).map(move |y| [(a, b), (x, b), (a, y), (x, y)]))
        });
        rectangles.map(|corners| TurningCorners(&self.0 ^ &corners.into()))
    }

    fn parts(&self) -> impl Iterator<Item = TurningCorners> {
        self.0.iter().map(|&head| TurningCorners([head].into()))
    }
}

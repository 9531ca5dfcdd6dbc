//! Clobber, where a position is Left's stones and Right's.

use dicotic_base::Player;
use dicotic_partizan::{Part, Representative, Ruleset, Spelling};

use super::layout::{Layout, Rows, Word, lowest};
use crate::grid::{Grid, stone};

/// The most stones and contacts of a group that a search replaces by its value. A row has few parts that recur
/// often, so it pays to know long ones. These were measured on chequered boards.
const SMALL_IN_A_ROW: u32 = 52;
const SMALL: u32 = 16;

#[derive(Clone, PartialEq)]
pub(crate) struct Stones<W> {
    layout: Rows<W>,
    rows: usize,
}

/// The size of a group that stands in the corner.
#[derive(Clone, Copy)]
struct Extent {
    rows: usize,
    columns: usize,
}

impl<W: Word> Stones<W> {
    /// Boards that have at most so many rows and columns, all in one layout, if they fit.
    pub(super) fn pack(boards: &[Grid], rows: usize, columns: usize) -> Option<Vec<Part>> {
        let rules = Stones { layout: Rows::<W>::new(rows, columns)?, rows };
        let stones = |board| Player::BOTH.map(|player| rules.layout.pack(board, stone(player)));
        Some(boards.iter().map(|board| Part::new(rules.clone(), stones(board))).collect())
    }

    /// The squares next to those of a set.
    #[inline(always)]
    fn around(&self, set: W) -> W {
        let stride = self.layout.stride();
        set << 1 | set >> 1 | set << stride | set >> stride
    }

    /// The pairs of neighbours that have one square in each set, where the sets are disjoint.
    #[inline(always)]
    fn contacts(&self, [x, o]: [W; 2]) -> u32 {
        let stride = self.layout.stride();
        (x & o >> 1 | o & x >> 1).count_ones() + (x & o >> stride | o & x >> stride).count_ones()
    }

    /// The columns that a set uses, and the rows up to its last.
    #[inline(always)]
    fn shadow(&self, mut set: W) -> (W, usize) {
        let (mut columns, mut rows) = (W::zero(), 0);
        while !set.is_zero() {
            columns = columns | set & self.layout.first_row;
            set = set >> self.layout.stride();
            rows += 1;
        }
        (columns, rows)
    }

    #[inline(always)]
    fn extent(&self, [x, o]: [W; 2]) -> Extent {
        let (columns, rows) = self.shadow(x | o);
        Extent { rows, columns: Rows::<W>::width() - columns.leading_zeros() as usize }
    }

    /// How far a group is from the corner.
    #[inline(always)]
    fn offset(&self, group: W) -> usize {
        let mut top = 0;
        while (group >> top & self.layout.first_row).is_zero() {
            top += self.layout.stride();
        }
        top + self.shadow(group >> top).0.trailing_zeros() as usize
    }

    /// Visits a group that stands in the corner, and its reflections.
    #[inline(always)]
    fn images(&self, group: [W; 2], mut visit: impl FnMut([W; 2])) {
        let Extent { rows, columns } = self.extent(group);
        let stride = self.layout.stride();
        let turned = |set: W| set.reverse_bits() >> (Rows::<W>::width() - (rows - 1) * stride - columns);
        let flipped = |set: W| {
            (0..rows).fold(W::zero(), |flipped, row| {
                flipped << stride | set >> (row * stride) & self.layout.first_row
            })
        };
        visit(group);
        visit(group.map(turned));
        if rows > 1 {
            let flipped = group.map(flipped);
            visit(flipped);
            visit(flipped.map(turned));
        }
    }
}

impl<W: Word> Ruleset for Stones<W> {
    type Position = [W; 2];

    #[inline(always)]
    fn options(&self, &[x, o]: &[W; 2], player: Player, mut visit: impl FnMut([W; 2])) {
        let (own, other) = player.orient(x, o);
        let mut movers = own & self.around(other);
        while !movers.is_zero() {
            let from = lowest(movers);
            movers = movers ^ from;
            let mut victims = other & self.around(from);
            while !victims.is_zero() {
                let to = lowest(victims);
                victims = victims ^ to;
                visit(player.orient(own ^ from ^ to, other ^ to).into());
            }
        }
    }

    /// Each group of both colours, moved to the corner. A group of one colour is 0.
    #[inline(always)]
    fn components(&self, [x, o]: [W; 2], mut visit: impl FnMut([W; 2])) {
        self.layout.regions(x | o, |group| {
            if !(group & x).is_zero() && !(group & o).is_zero() {
                let offset = self.offset(group);
                visit([(group & x) >> offset, (group & o) >> offset]);
            }
        });
    }

    /// Exchanging the colours negates a position.
    #[inline]
    fn representative(&self, group: [W; 2]) -> Representative<[W; 2]> {
        let (mut equal, mut negative) = ((group[0], group[1]), (group[1], group[0]));
        self.images(group, |[x, o]| {
            equal = equal.min((x, o));
            negative = negative.min((o, x));
        });
        if negative < equal {
            Representative::Negative(negative.into())
        } else {
            Representative::Equal(equal.into())
        }
    }

    #[inline]
    fn is_own_negative(&self, &[x, o]: &[W; 2]) -> bool {
        let mut is_found = false;
        if x.count_ones() == o.count_ones() {
            self.images([x, o], |image| is_found |= image == [o, x]);
        }
        is_found
    }

    #[inline(always)]
    fn is_small(&self, &[x, o]: &[W; 2]) -> bool {
        (x | o).count_ones() + self.contacts([x, o]) <= if self.rows == 1 { SMALL_IN_A_ROW } else { SMALL }
    }

    /// A stone that no enemy touches is in reserve, and adds to the atomic weight: 3/8 orders moves best.
    #[inline(always)]
    fn appeal(&self, &[x, o]: &[W; 2]) -> i32 {
        let reserves = |own: W, other: W| (own & !self.around(other)).count_ones() as i32;
        24 * (reserves(x, o) - reserves(o, x))
    }

    /// In a row, atomic weights are the better guide. On a board, it is better to leave few moves.
    #[inline(always)]
    fn bulk(&self, &group: &[W; 2]) -> i32 {
        if self.rows == 1 { 64 } else { 48 * self.contacts(group) as i32 }
    }

    /// The mover, the width, and then row by row the stones of each colour. One row has no gaps.
    #[inline]
    fn spell(&self, &[x, o]: &[W; 2], mover: Player, spelling: &mut Spelling) -> bool {
        let columns = self.extent([x, o]).columns as u32;
        spelling.push(u64::from(columns) << 1 | mover as u64, 8);
        for row in 0..self.rows {
            for stones in &[x, o][..self.rows.min(2)] {
                let bits = *stones >> (row * self.layout.stride()) & self.layout.first_row;
                let Some(bits) = bits.to_u128() else { return false };
                spelling.push(bits as u64, columns.min(64));
                if columns > 64 {
                    spelling.push((bits >> 64) as u64, columns - 64);
                }
            }
        }
        true
    }
}

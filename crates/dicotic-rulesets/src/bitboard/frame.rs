//! Where the squares of a board lie in a word, and how to turn a set of them.

use super::{Chessboard, Word};

/// Row after row from the lowest bit, with no gap.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Frame<W> {
    pub rows: usize,
    pub stride: usize,
    first_row: W,
}

/// The least rectangle that holds a set.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// The bit of its first square.
    pub corner: usize,
    pub rows: usize,
    pub columns: usize,
}

impl<W: Word> Frame<W> {
    const BITS: usize = 8 * size_of::<W>();

    /// The frame for so many rows and columns, if they fit. Boards of one height have one, and so share a solver.
    pub(crate) fn new(rows: usize, columns: usize) -> Option<Frame<W>> {
        let rows = if Self::BITS == 64 && rows > 1 && rows.max(columns) <= 8 { 8 } else { rows.max(1) };
        let stride = (Self::BITS / rows).min(Self::BITS - 1);
        (columns <= stride).then(|| Frame { rows, stride, first_row: (W::one() << stride) - W::one() })
    }

    /// On a chessboard a row is a byte, and sets can be transposed.
    #[inline(always)]
    pub(crate) fn is_chessboard(&self) -> bool {
        Self::BITS == 64 && self.stride == 8
    }

    /// The set is not empty.
    #[inline(always)]
    pub(crate) fn extent(&self, set: W) -> Extent {
        let first = set.trailing_zeros() as usize;
        let last = Self::BITS - 1 - set.leading_zeros() as usize;
        let (top, bottom, shadow) = if self.is_chessboard() {
            (first / 8, last / 8, W::of_u64(Chessboard::columns(set.low_u64()).into()))
        } else if self.rows == 1 {
            (0, 0, set)
        } else {
            let rows = first / self.stride..=last / self.stride;
            let shadow = rows.clone().fold(W::zero(), |shadow, row| shadow | set >> (row * self.stride));
            (*rows.start(), *rows.end(), shadow & self.first_row)
        };
        let left = shadow.trailing_zeros() as usize;
        Extent {
            corner: top * self.stride + left,
            rows: bottom + 1 - top,
            columns: Self::BITS - shadow.leading_zeros() as usize - left,
        }
    }

    /// A set of so many rows and columns, which stands in the corner: as it is, mirrored, flipped, and both.
    #[inline(always)]
    pub(crate) fn reflections(&self, set: W, rows: usize, columns: usize) -> [W; 4] {
        let half_turned = set.reverse_bits() >> (Self::BITS - (rows - 1) * self.stride - columns);
        let flipped = |set: W| match self.is_chessboard() {
            true => set.swap_bytes() >> (64 - 8 * rows),
            false => (0..rows).fold(W::zero(), |flipped, row| {
                flipped << self.stride | set >> (row * self.stride) & self.first_row
            }),
        };
        [set, flipped(half_turned), flipped(set), half_turned]
    }

    /// The frame is a chessboard.
    #[inline(always)]
    pub(crate) fn transposed(&self, set: W) -> W {
        W::of_u64(Chessboard::transpose(set.low_u64()))
    }
}

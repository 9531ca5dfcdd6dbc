//! Sets of squares as the bits of a word, with flood fill and the symmetries of the rectangle.

use std::hash::Hash;

use dicotic_partizan::Spelling;
use num_traits::{PrimInt, Zero};

use crate::grid::Grid;

pub(crate) trait Word: PrimInt + Hash + Send + Sync + 'static {
    #[inline(always)]
    fn of_u64(bits: u64) -> Self {
        Self::from(bits).expect("a word has at least 64 bits")
    }

    #[inline(always)]
    fn low_u64(self) -> u64 {
        (self & Self::of_u64(u64::MAX)).to_u64().expect("it has been masked")
    }
}

impl<W: PrimInt + Hash + Send + Sync + 'static> Word for W {}

/// A way to lay squares out in a word, row after row from the lowest bit.
pub(crate) trait Layout: Clone + PartialEq + Send + Sync + 'static {
    type Bits: Word;

    /// The distance between a square and the one below it.
    fn stride(&self) -> usize;

    /// The squares whose right-hand neighbour is in `set`.
    fn left_of(&self, set: Self::Bits) -> Self::Bits;

    /// The squares whose left-hand neighbour is in `set`.
    fn right_of(&self, set: Self::Bits) -> Self::Bits;

    /// The least image of `set` under translations and reflections, and whether it is transposed.
    fn least_image(&self, set: Self::Bits) -> (Self::Bits, bool);

    /// The squares of `set` that are in `part` or next to it, and perhaps more that connect to it.
    fn spread(&self, part: Self::Bits, set: Self::Bits) -> Self::Bits;

    /// Visits the connected parts of `set` that have more than one square.
    #[inline(always)]
    fn regions(&self, set: Self::Bits, mut visit: impl FnMut(Self::Bits)) {
        let mut rest =
            set & (self.left_of(set) | self.right_of(set) | set << self.stride() | set >> self.stride());
        while !rest.is_zero() {
            let mut region = lowest(rest);
            loop {
                let larger = self.spread(self.spread(region, rest), rest);
                if std::mem::replace(&mut region, larger) == larger || larger == rest {
                    break;
                }
            }
            visit(region);
            rest = rest ^ region;
        }
    }

    /// The squares that hold `piece`.
    fn pack(&self, grid: &Grid, piece: u8) -> Self::Bits {
        let bit = |at: usize| {
            num_traits::one::<Self::Bits>() << (at / grid.columns * self.stride() + at % grid.columns)
        };
        grid.find(piece).fold(Self::Bits::zero(), |set, at| set | bit(at))
    }
}

/// The lowest bit of a word that is not 0.
#[inline(always)]
pub(crate) fn lowest<W: Word>(set: W) -> W {
    set & !(set - W::one())
}

/// Writes a whole word, if it is one that a key can hold.
#[inline(always)]
pub(super) fn spell_word<W: Word>(set: W, spelling: &mut Spelling) -> bool {
    let Some(bits) = set.to_u128().filter(|_| size_of::<W>() <= size_of::<u128>()) else { return false };
    spelling.push(bits as u64, 64);
    if size_of::<W>() > size_of::<u64>() {
        spelling.push((bits >> 64) as u64, 64);
    }
    true
}

/// Up to 8 by 8 squares, a byte to a row. All eight symmetries take a few instructions.
#[derive(Clone, PartialEq)]
pub(crate) struct Chessboard;

impl Chessboard {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

    /// Swaps the bits under `mask` with those `distance` above them.
    #[inline(always)]
    fn swap(set: u64, mask: u64, distance: u32) -> u64 {
        let differing = (set ^ set >> distance) & mask;
        set ^ differing ^ differing << distance
    }

    #[inline(always)]
    pub(crate) fn transpose(set: u64) -> u64 {
        let set = Chessboard::swap(set, 0x00aa_00aa_00aa_00aa, 7);
        let set = Chessboard::swap(set, 0x0000_cccc_0000_cccc, 14);
        Chessboard::swap(set, 0x0000_0000_f0f0_f0f0, 28)
    }

    /// The least of the four reflections, each moved to the corner. A reflection shifted down to
    /// its lowest bit would let rows wrap, so the shift is by whole rows and empty columns.
    #[inline(always)]
    fn least_reflection(set: u64, rows: u8, columns: u8) -> u64 {
        let (top, bottom) = (8 * rows.trailing_zeros(), 8 * rows.leading_zeros());
        let (left, right) = (columns.trailing_zeros(), columns.leading_zeros());
        let turned = set.reverse_bits();
        let upright = (set >> (top + left)).min(turned.swap_bytes() >> (top + right));
        upright.min((set.swap_bytes() >> (bottom + left)).min(turned >> (bottom + right)))
    }

    /// The columns in use, as the bits of a byte.
    #[inline(always)]
    pub(crate) fn columns(set: u64) -> u8 {
        let set = set | set >> 32;
        let set = set | set >> 16;
        (set | set >> 8) as u8
    }
}

impl Layout for Chessboard {
    type Bits = u64;

    #[inline(always)]
    fn stride(&self) -> usize {
        8
    }

    #[inline(always)]
    fn left_of(&self, set: u64) -> u64 {
        (set & !Chessboard::FIRST_COLUMN) >> 1
    }

    #[inline(always)]
    fn right_of(&self, set: u64) -> u64 {
        set << 1 & !Chessboard::FIRST_COLUMN
    }

    #[inline(always)]
    fn spread(&self, part: u64, set: u64) -> u64 {
        let links = set & self.left_of(set);
        let part = part | (part << 8 | part >> 8) & set;
        // A carry runs to the right along the links between neighbours. Leftwards goes two squares.
        let part = part | (links + (part & links)) ^ links;
        let part = part | part >> 1 & links;
        part | part >> 1 & links
    }

    #[inline(always)]
    fn least_image(&self, set: u64) -> (u64, bool) {
        let transposed = Chessboard::transpose(set);
        let (rows, columns) = (Chessboard::columns(transposed), Chessboard::columns(set));
        let plain = Chessboard::least_reflection(set, rows, columns);
        let transposed = Chessboard::least_reflection(transposed, columns, rows);
        (plain.min(transposed), transposed < plain)
    }
}

/// Rows of any length, each followed by a bit that stays empty. It suits boards that are wider than
/// they are tall, and does not look for transposes.
#[derive(Clone, PartialEq)]
pub(crate) struct Rows<W> {
    stride: usize,
    pub first_row: W,
}

impl<W: Word> Rows<W> {
    /// The layout for so many rows and columns, if they fit. Its rows are as long as the word allows, so that
    /// boards of one height have one layout, and share a solver.
    pub(crate) fn new(rows: usize, columns: usize) -> Option<Rows<W>> {
        let stride = (Self::width() / rows).min(Self::width() - 1);
        (columns < stride).then(|| Rows { stride, first_row: (W::one() << (stride - 1)) - W::one() })
    }

    pub(super) fn width() -> usize {
        8 * size_of::<W>()
    }

    /// The rows of `set` in reverse order, from the first to the last that is in use, moved to the corner.
    #[inline(always)]
    fn flipped(&self, mut set: W) -> W {
        let (mut flipped, mut columns) = (W::zero(), W::zero());
        while !set.is_zero() {
            flipped = flipped << self.stride | set & self.first_row;
            columns = columns | set & self.first_row;
            set = set >> self.stride;
        }
        flipped >> columns.trailing_zeros() as usize
    }
}

impl<W: Word> Layout for Rows<W> {
    type Bits = W;

    #[inline(always)]
    fn stride(&self) -> usize {
        self.stride
    }

    #[inline(always)]
    fn left_of(&self, set: W) -> W {
        set >> 1
    }

    #[inline(always)]
    fn right_of(&self, set: W) -> W {
        set << 1
    }

    #[inline(always)]
    fn spread(&self, part: W, set: W) -> W {
        // A carry runs along each row to the end of its stretch of squares.
        let part = (part | part >> 1 | part << self.stride | part >> self.stride) & set;
        ((set + part) ^ set) & set | part
    }

    #[inline(always)]
    fn least_image(&self, set: W) -> (W, bool) {
        let flipped = self.flipped(set);
        let rows = (Self::width() - flipped.leading_zeros() as usize).div_ceil(self.stride);
        let mirrored = self.flipped(flipped.reverse_bits() >> (Self::width() + 1 - rows * self.stride));
        (flipped.min(self.flipped(flipped)).min(mirrored).min(self.flipped(mirrored)), false)
    }
}

//! A board of Domineering as one player sees it: turned, if need be, so that the player's dominoes lie across.
//!
//! Each row ends in a bit that stays empty. A set of dominoes is the set of their right-hand squares.

pub(super) type Set = u128;

const EVEN_BITS: Set = Set::MAX / 3;

#[inline(always)]
pub(super) fn count(set: Set) -> i32 {
    set.count_ones() as i32
}

/// The squares under some dominoes.
#[inline(always)]
pub(super) fn under(dominoes: Set) -> Set {
    dominoes | dominoes >> 1
}

/// The dominoes that lie wholly in a set.
#[inline(always)]
pub(super) fn inside(squares: Set) -> Set {
    squares & squares << 1
}

/// The dominoes that have a square in a set.
#[inline(always)]
pub(super) fn meeting(squares: Set) -> Set {
    squares | squares << 1
}

/// As many dominoes as fit, laid from the left of each run of squares.
#[inline(always)]
pub(super) fn packing(squares: Set) -> Set {
    let starts = squares & !(squares << 1);
    // Adding its first square carries a run away.
    let from_odd_bits = squares.wrapping_add(starts & EVEN_BITS) & squares;
    squares & !(EVEN_BITS ^ from_odd_bits)
}

/// The shape of the board.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct View {
    pub rows: u32,
    pub stride: u32,
}

impl View {
    /// The view of so many rows and columns, if they fit.
    pub(super) fn new(rows: u32, columns: u32) -> Option<View> {
        (columns < 63 && rows * (columns + 1) <= Set::BITS).then_some(View { rows, stride: columns + 1 })
    }

    /// The squares just above those of a set. The mask tells the compiler that the shift is short.
    #[inline(always)]
    pub(super) fn above(self, set: Set) -> Set {
        set >> (self.stride & 63)
    }

    #[inline(always)]
    pub(super) fn below(self, set: Set) -> Set {
        set << (self.stride & 63)
    }

    /// The squares that an enemy domino could join to one of a set.
    #[inline(always)]
    pub(super) fn touching(self, set: Set) -> Set {
        self.above(set) | self.below(set)
    }

    /// The empty squares that the opponent can never cover.
    #[inline(always)]
    pub(super) fn guarded(self, empty: Set) -> Set {
        empty & !self.touching(empty)
    }

    /// The set after half a turn of the board.
    #[inline(always)]
    pub(super) fn turned(self, set: Set) -> Set {
        set.reverse_bits() >> (Set::BITS + 1 - self.rows * self.stride)
    }

    /// The set with its rows in the opposite order.
    #[inline(always)]
    fn flipped(self, mut set: Set) -> Set {
        let mut flipped = 0;
        for _ in 0..self.rows {
            flipped = self.below(flipped) | Set::from(set as u64 & ((1 << self.stride) - 1));
            set = self.above(set);
        }
        flipped
    }

    /// The least reflection of the squares that some domino can cover.
    #[inline(always)]
    pub(super) fn least_image(self, empty: Set) -> Set {
        let live = empty & (self.touching(empty) | empty << 1 | empty >> 1);
        let flipped = self.flipped(live);
        live.min(flipped).min(self.turned(live)).min(self.turned(flipped))
    }
}

//! Cram, where a position is the set of empty squares. Only its graph matters, so either way is like the other.

use dicotic_base::Player::{self, Left, Right};
use dicotic_partizan::{Representative, Ruleset, Spelling};
use num_traits::{One, PrimInt, Zero};

use super::Dominoes;
use super::layout::{Layout, spell_word};

/// The most squares of a region whose nimber is found from all its options. From 12 to 18 does about as well.
const SMALL: u32 = 15;

/// Left's dominoes of Domineering stand, and Right's lie. Here both players have both.
#[derive(Clone, PartialEq)]
pub(crate) struct Cram<L>(pub Dominoes<L>);

impl<L: Layout> Cram<L> {
    /// The first squares of the dominoes that go one way.
    #[inline(always)]
    fn dominoes(&self, way: Player, empty: L::Bits) -> L::Bits {
        empty & self.0.before(way, empty)
    }

    /// A leaf is a square with one neighbour. Of the leaves at one square only one can ever be covered, and it
    /// makes no difference which, so the others are dropped.
    #[inline(always)]
    fn pruned(&self, empty: L::Bits) -> L::Bits {
        let Cram(ways) = self;
        let [has_below, has_right] = Player::BOTH.map(|way| self.dominoes(way, empty));
        let (has_above, has_left) = (ways.after(Left, has_below), ways.after(Right, has_right));
        let leaves = (has_below ^ has_above) & !(has_right | has_left)
            | (has_right ^ has_left) & !(has_below | has_above);
        let (mut hubs, mut spare) = (L::Bits::zero(), L::Bits::zero());
        for way in Player::BOTH {
            let after_a_leaf = ways.after(way, leaves) & empty;
            spare = spare | ways.before(way, after_a_leaf & hubs);
            hubs = hubs | after_a_leaf;
            let before_a_leaf = ways.before(way, leaves) & empty;
            spare = spare | ways.after(way, before_a_leaf & hubs);
            hubs = hubs | before_a_leaf;
        }
        empty ^ spare
    }

    /// Whether half a turn takes the region to itself, and every domino to one that it does not overlap.
    /// Then the second player wins by answering each move with its image.
    #[inline(always)]
    fn is_paired(&self, region: L::Bits) -> bool {
        let (first, unused) = (region.trailing_zeros() as usize, region.leading_zeros() as usize);
        let image = |set: L::Bits| set.reverse_bits() >> unused << first;
        if image(region) != region {
            return false;
        }
        let twice_the_centre = first + 8 * size_of::<L::Bits>() - 1 - unused;
        let is_centred = |set: L::Bits, length: usize| {
            let twice_the_start = twice_the_centre.wrapping_sub(length);
            length <= twice_the_centre
                && twice_the_start % 2 == 0
                && !(set & L::Bits::one() << (twice_the_start / 2)).is_zero()
        };
        let lying = self.dominoes(Right, region);
        // Where rows have no gap between them, the image of a lying domino might run off the end of one.
        image(lying) >> 1 == lying
            && !is_centred(region, 0)
            && !is_centred(lying, 1)
            && !is_centred(self.dominoes(Left, region), self.0.layout.stride())
    }
}

impl<L: Layout> Ruleset for Cram<L> {
    type Position = L::Bits;

    const IS_IMPARTIAL: bool = true;

    #[inline(always)]
    fn options(&self, &empty: &L::Bits, _: Player, mut visit: impl FnMut(L::Bits)) {
        for way in Player::BOTH {
            self.0.place(way, empty, self.dominoes(way, empty), &mut visit);
        }
    }

    #[inline(always)]
    fn components(&self, empty: L::Bits, visit: impl FnMut(L::Bits)) {
        self.0.layout.regions(self.pruned(empty), visit);
    }

    #[inline(always)]
    fn representative(&self, region: L::Bits) -> Representative<L::Bits> {
        Representative::Equal(self.0.layout.least_image(region).0)
    }

    /// A single row has as few followers as squares.
    #[inline(always)]
    fn is_small(&self, &region: &L::Bits) -> bool {
        region.count_ones() <= SMALL || self.dominoes(Left, region).is_zero()
    }

    #[inline(always)]
    fn bounds(&self, &region: &L::Bits) -> Option<(i32, i32)> {
        self.is_paired(region).then_some((0, 0))
    }

    #[inline(always)]
    fn bulk(&self, &region: &L::Bits) -> i32 {
        let moves = self.dominoes(Left, region).count_ones() + self.dominoes(Right, region).count_ones();
        (moves + 4 * region.count_ones()) as i32
    }

    #[inline(always)]
    fn spell(&self, &region: &L::Bits, _: Player, spelling: &mut Spelling) -> bool {
        spell_word(region, spelling)
    }
}

//! Domineering, where a position is the set of empty squares.

use dicotic_base::Player;
use dicotic_partizan::{Part, Representative, Ruleset, Spelling};
use num_traits::{PrimInt, ToPrimitive, Zero};

use super::layout::{Layout, lowest, spell_word};
use super::views::Views;

/// The most squares of a component that a search for the winner replaces by its value.
const SMALL: u32 = 14;

#[derive(Clone, PartialEq)]
pub(crate) struct Dominoes<L> {
    pub layout: L,
}

impl<L: Layout> Dominoes<L> {
    /// The squares that come before one of `set`, in the direction of `player`'s dominoes.
    #[inline(always)]
    pub(super) fn before(&self, player: Player, set: L::Bits) -> L::Bits {
        if player == Player::Left { set >> self.layout.stride() } else { self.layout.left_of(set) }
    }

    #[inline(always)]
    pub(super) fn after(&self, player: Player, set: L::Bits) -> L::Bits {
        if player == Player::Left { set << self.layout.stride() } else { self.layout.right_of(set) }
    }

    /// The squares that have a neighbour in `set`, in that direction.
    #[inline(always)]
    fn next_to(&self, player: Player, set: L::Bits) -> L::Bits {
        self.before(player, set) | self.after(player, set)
    }

    /// The squares under as many of `player`'s dominoes as fit in `set`.
    #[inline]
    fn packing(&self, player: Player, whole: L::Bits) -> L::Bits {
        let mut set = whole;
        loop {
            let first = set & self.before(player, set) & !self.after(player, set);
            if first.is_zero() {
                return whole ^ set;
            }
            set = set ^ first ^ self.after(player, first);
        }
    }

    /// How many more moves `player` is sure of than the opponent can have, even moving second.
    ///
    /// The player sets aside disjoint dominoes. A *safe* one is out of the opponent's reach. Of the
    /// others the player gets a half if no move can spoil two, and otherwise a third (Bullock, 2002).
    #[inline]
    fn lead(&self, player: Player, empty: L::Bits) -> i32 {
        let (opponent, count) = (player.opponent(), |set: L::Bits| set.count_ones() as i32 / 2);
        let private = empty & !self.next_to(opponent, empty);
        let safe = self.packing(player, private);
        let exposed = self.packing(player, empty ^ safe);
        let lone = count(self.whole_dominoes(player, exposed, exposed & !self.next_to(opponent, exposed)));
        let sure = count(safe) + lone / 2 + (count(exposed) - lone) / 3;
        let unplayable = private & !safe & !exposed;
        sure - (count(empty ^ unplayable) - sure).min(count(self.packing(opponent, empty)))
    }

    /// The dominoes of a packing that lie wholly in `set`.
    #[inline]
    fn whole_dominoes(&self, player: Player, mut packing: L::Bits, set: L::Bits) -> L::Bits {
        let mut whole = L::Bits::zero();
        while !(packing & set).is_zero() {
            let first = packing & !self.after(player, packing);
            let inside = first & set & self.before(player, set);
            (whole, packing) =
                (whole | inside | self.after(player, inside), packing ^ first ^ self.after(player, first));
        }
        whole
    }

    #[inline(always)]
    pub(super) fn place(
        &self,
        player: Player,
        empty: L::Bits,
        mut dominoes: L::Bits,
        visit: &mut impl FnMut(L::Bits),
    ) {
        while !dominoes.is_zero() {
            let first = lowest(dominoes);
            dominoes = dominoes ^ first;
            visit(empty ^ first ^ self.after(player, first));
        }
    }
}

impl<L: Layout> Ruleset for Dominoes<L> {
    type Position = L::Bits;

    #[inline(always)]
    fn options(&self, &empty: &L::Bits, player: Player, mut visit: impl FnMut(L::Bits)) {
        // Each domino is named by its first square.
        let dominoes = empty & self.before(player, empty);
        let private = empty & !(self.before(player.opponent(), empty) | self.after(player.opponent(), empty));
        // If a line of squares starts a, b, c and the opponent cannot use c, then covering ab leaves
        // the mover every move that bc would, and the opponent no more. Likewise from the far end.
        let dominoes = dominoes
            & !(self.after(player, dominoes & !self.after(player, empty)) & self.before(player, private));
        let last = dominoes & !self.before(player, self.before(player, empty));
        let dominoes = dominoes & !(self.before(player, last) & private);
        // While there is another move, a safe one need not be tried.
        let unsafe_ones = dominoes & !(private & self.before(player, private));
        self.place(player, empty, if unsafe_ones.is_zero() { dominoes } else { unsafe_ones }, &mut visit);
    }

    #[inline(always)]
    fn components(&self, empty: L::Bits, visit: impl FnMut(L::Bits)) {
        self.layout.regions(empty, visit);
    }

    #[inline(always)]
    fn representative(&self, region: L::Bits) -> Representative<L::Bits> {
        match self.layout.least_image(region) {
            // Transposing the board swaps the players.
            (image, true) => Representative::Negative(image),
            (image, false) => Representative::Equal(image),
        }
    }

    fn is_small(&self, region: &L::Bits) -> bool {
        region.count_ones() <= SMALL
    }

    fn bounds(&self, &region: &L::Bits) -> Option<(i32, i32)> {
        Some((self.lead(Player::Left, region), -self.lead(Player::Right, region)))
    }

    /// The balance of possible moves and of safe ones.
    fn appeal(&self, &empty: &L::Bits) -> i32 {
        let moves = |player: Player| {
            let safe = self.packing(player, empty & !self.next_to(player.opponent(), empty));
            4 * (self.packing(player, empty).count_ones() + safe.count_ones())
                + (empty & self.before(player, empty)).count_ones()
        };
        256 * (moves(Player::Left) as i32 - moves(Player::Right) as i32)
    }

    fn bulk(&self, _: &L::Bits) -> i32 {
        0
    }

    #[inline(always)]
    fn spell(&self, &region: &L::Bits, mover: Player, spelling: &mut Spelling) -> bool {
        spelling.push(mover as u64, 1);
        spell_word(region, spelling)
    }

    /// A board with few blocks of 2 by 2 is a maze, which falls apart long before a static test could end play.
    fn for_winner(&self, &empty: &L::Bits) -> Option<Part> {
        let lying = empty & self.before(Player::Right, empty);
        if 4 * (lying & self.before(Player::Left, lying)).count_ones() < empty.count_ones() {
            return None;
        }
        let stride = self.layout.stride() as u32;
        let mut bits = empty.to_u128()?;
        let mut squares = Vec::new();
        while bits != 0 {
            squares.push((bits.trailing_zeros() / stride, bits.trailing_zeros() % stride));
            bits &= bits - 1;
        }
        Views::pack(&squares)
    }
}

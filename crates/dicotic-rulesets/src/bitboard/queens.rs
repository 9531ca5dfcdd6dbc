//! Amazons on a board that fits a word.

use dicotic_base::Player;
use dicotic_partizan::{Part, Representative, Ruleset};

use super::{Extent, Frame, lowest};
use crate::grid::{BLOCKED, Grid};

/// The squares that are not blocked, Left's amazons, and Right's.
type Room = [u64; 3];

#[derive(Clone, PartialEq)]
pub(crate) struct Queens {
    frame: Frame<u64>,
    /// The squares that have a neighbour to the left, and those that have one to the right.
    has_left: u64,
    has_right: u64,
}

fn squares(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let square = set & set.wrapping_neg();
        set ^= square;
        (square != 0).then_some(square)
    })
}

impl Queens {
    pub(crate) fn pack(grid: &Grid) -> Option<Part> {
        let frame = Frame::new(grid.rows(), grid.columns)?;
        let set = |test: &dyn Fn(u8) -> bool| {
            let members = (0..grid.squares.len()).filter(|&at| test(grid.squares[at]));
            members.map(|at| 1 << (at / grid.columns * frame.stride + at % grid.columns)).sum()
        };
        let first_column: u64 = (0..frame.rows).map(|row| 1 << (row * frame.stride)).sum();
        let rules =
            Queens { frame, has_left: !first_column, has_right: !(first_column << (frame.stride - 1)) };
        let room: Room = [set(&|own| own != BLOCKED), set(&|own| own == b'x'), set(&|own| own == b'o')];
        Some(Part::new(rules, room))
    }

    /// Each of eight sets, a step further in its own direction.
    #[inline(always)]
    fn stepped(&self, sets: [u64; 8]) -> [u64; 8] {
        let left = |set: u64| (set & self.has_left) >> 1;
        let right = |set: u64| (set & self.has_right) << 1;
        let up = |set: u64| set >> self.frame.stride;
        let down = |set: u64| set << self.frame.stride;
        let [w, e, n, s, nw, ne, sw, se] = sets;
        [left(w), right(e), up(n), down(s), up(left(nw)), up(right(ne)), down(left(sw)), down(right(se))]
    }

    /// The squares that a queen can go to.
    #[inline(always)]
    fn reach(&self, from: u64, empty: u64) -> u64 {
        let mut tips = [from; 8];
        let mut reached = 0;
        loop {
            tips = self.stepped(tips).map(|tip| tip & empty);
            match tips.iter().fold(0, |all, tip| all | tip) {
                0 => return reached,
                further => reached |= further,
            }
        }
    }
}

impl Ruleset for Queens {
    type Position = Room;

    #[inline(always)]
    fn options(&self, &[open, left, right]: &Room, player: Player, mut visit: impl FnMut(Room)) {
        let empty = open ^ left ^ right;
        for from in squares(player.pick(left, right)) {
            for to in squares(self.reach(from, empty)) {
                let moved = from | to;
                for arrow in squares(self.reach(to, empty ^ moved)) {
                    visit(
                        player.pick([open ^ arrow, left ^ moved, right], [open ^ arrow, left, right ^ moved]),
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn components(&self, [mut open, left, right]: Room, mut visit: impl FnMut(Room)) {
        while open & (left | right) != 0 {
            let mut room = lowest(open & (left | right));
            loop {
                let wide = room | (room & self.has_left) >> 1 | (room & self.has_right) << 1;
                let larger = (wide | wide >> self.frame.stride | wide << self.frame.stride) & open;
                if std::mem::replace(&mut room, larger) == larger || larger == open {
                    break;
                }
            }
            open ^= room;
            if room & !(left | right) != 0 {
                visit([room, left & room, right & room]);
            }
        }
    }

    fn summands(&self, room: Room, visit: impl FnMut(Room)) {
        self.components(room, visit);
    }

    #[inline(always)]
    fn representative(&self, room: Room) -> Representative<Room> {
        let Extent { corner, rows, columns } = self.frame.extent(room[0]);
        let room = room.map(|set| set >> corner);
        let mut least = ([u64::MAX; 3], false);
        let mut consider = |room: Room, rows, columns| {
            let [open, left, right] = room.map(|set| self.frame.reflections(set, rows, columns));
            for turn in 0..4 {
                let negates = right[turn] > left[turn];
                least = least
                    .min(([open[turn], left[turn].max(right[turn]), left[turn].min(right[turn])], negates));
            }
        };
        if rows <= columns || !self.frame.is_chessboard() {
            consider(room, rows, columns);
        }
        if rows >= columns && self.frame.is_chessboard() {
            consider(room.map(|set| self.frame.transposed(set)), columns, rows);
        }
        match least {
            (room, false) => Representative::Equal(room),
            (room, true) => Representative::Negative(room),
        }
    }

    fn is_small(&self, &[open, ..]: &Room) -> bool {
        open.count_ones() <= 8
    }
}

//! Toads and Frogs on a strip of up to 32 squares.

use dicotic_base::Player;
use dicotic_partizan::{Representative, Ruleset};

use crate::grid::{BLOCKED, Grid};

/// The toads and the frogs, with the leftmost square in the lowest bit. A square in both sets is a
/// wall, as are all those past the end.
pub(crate) type Lane = [u32; 2];

#[derive(Clone, PartialEq)]
pub(crate) struct Lanes;

impl Lanes {
    pub(crate) fn pack(grid: &Grid) -> Option<Lane> {
        let set = |piece: u8| {
            grid.squares
                .iter()
                .rev()
                .fold(u32::MAX, |set, &own| set << 1 | u32::from(own == piece || own == BLOCKED))
        };
        (grid.rows() == 1 && grid.columns <= 32).then(|| [set(b'T'), set(b'F')])
    }
}

impl Ruleset for Lanes {
    type Position = Lane;

    #[inline(always)]
    fn options(&self, &[toads, frogs]: &Lane, player: Player, mut visit: impl FnMut(Lane)) {
        let (empty, (own, other)) = (!(toads | frogs), player.orient(toads & !frogs, frogs & !toads));
        let ahead = |set: u32, count: u32| player.orient(set << count, set >> count).0;
        for (distance, mut landings) in
            [(1, ahead(own, 1) & empty), (2, ahead(own, 2) & ahead(other, 1) & empty)]
        {
            while landings != 0 {
                let to = landings & landings.wrapping_neg();
                let moved = to | player.orient(to >> distance, to << distance).0;
                landings ^= to;
                visit(player.orient([toads ^ moved, frogs], [toads, frogs ^ moved]).0);
            }
        }
    }

    /// Pieces that can never move become walls, and the walls split the strip.
    #[inline(always)]
    fn components(&self, [mut toads, mut frogs]: Lane, mut visit: impl FnMut(Lane)) {
        let mut walls = toads & frogs;
        loop {
            // A piece is stuck if it faces a wall. So are two that face each other, if each is backed by
            // a wall or by its own kind.
            let (t, f) = (toads & !walls, frogs & !walls);
            let (wall_ahead, wall_behind) = (walls >> 1 | 1 << 31, walls << 1 | 1);
            let facing = t & f >> 1 & (t << 1 | wall_behind) & (f >> 2 | wall_ahead >> 1);
            let stuck = t & wall_ahead | f & wall_behind | facing | facing << 1;
            if stuck == 0 {
                break;
            }
            (walls, toads, frogs) = (walls | stuck, toads | stuck, frogs | stuck);
        }
        while walls != u32::MAX {
            let start = walls.trailing_ones();
            let beyond = u32::MAX.unbounded_shl((walls >> start).trailing_zeros().min(32 - start));
            visit([toads >> start | beyond, frogs >> start | beyond]);
            walls |= !beyond << start;
        }
    }

    #[inline(always)]
    fn representative(&self, lane @ [toads, frogs]: Lane) -> Representative<Lane> {
        let walls = (toads & frogs).leading_ones();
        let mirrored = [frogs, toads].map(|set| set.reverse_bits().rotate_right(walls));
        if mirrored < lane { Representative::Negative(mirrored) } else { Representative::Equal(lane) }
    }

    fn is_small(&self, &[toads, frogs]: &Lane) -> bool {
        (toads & frogs).count_zeros() <= 12
    }
}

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

/// The squares from this one on.
#[inline(always)]
fn from(square: u32) -> u32 {
    u32::MAX.unbounded_shl(square)
}

/// Splits a strip with no wall. A toad that has passed every frog can be taken out with its square, and counted as
/// the empty squares ahead of it; and likewise a frog. This is Erickson's Terminal Toads Theorem (1996).
#[inline(always)]
fn set_apart_the_finished([toads, frogs]: Lane, length: u32, visit: &mut impl FnMut(Lane)) {
    let mut walled = |pieces: Lane, length: u32| visit(pieces.map(|set| set | from(length)));
    if toads == 0 || frogs == 0 {
        return walled([toads, frogs], length);
    }
    let first_toad = toads.trailing_zeros();
    let past_frogs = 32 - frogs.leading_zeros();
    let finished_frogs = frogs & !from(first_toad);
    let finished_toads = toads.unbounded_shr(past_frogs);
    if finished_frogs != 0 {
        walled([0, finished_frogs], first_toad);
    }
    if finished_toads != 0 {
        walled([finished_toads, 0], length - past_frogs);
    }
    if first_toad < past_frogs {
        let gone = finished_frogs.count_ones();
        let rest = [toads & !from(past_frogs), frogs ^ finished_frogs];
        walled(rest.map(|set| set >> gone), length - gone - finished_toads.count_ones());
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
            let length = (walls >> start).trailing_zeros().min(32 - start);
            let within = !from(length);
            set_apart_the_finished([toads >> start & within, frogs >> start & within], length, &mut visit);
            walls |= within << start;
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

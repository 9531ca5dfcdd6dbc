//! The rulesets on grids and strips, one to a file.

pub(crate) mod amazons;
pub(crate) mod clobber;
pub(crate) mod cram;
pub(crate) mod domineering;
pub(crate) mod fission;
pub(crate) mod konane;
pub(crate) mod ski_jumps;
pub(crate) mod toads_and_frogs;
pub(crate) mod toppling_dominoes;

use dicotic_base::Player;

use crate::grid::{BLOCKED, EMPTY, Grid, Symmetry};

/// What a move's name is made from.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    At(usize),
    Between(usize, usize),
    /// From, to, and the arrow.
    Shot(usize, usize, usize),
    /// A square and a word.
    Said(usize, &'static str),
}

pub(crate) type Visit<'a> = &'a mut dyn FnMut(Move, Grid);

pub(crate) struct Definition {
    pub name: &'static str,
    /// What a square may hold, and what that means.
    pub legend: &'static [(u8, &'static str)],
    /// Left's pieces, and Right's.
    pub pieces: [&'static [u8]; 2],
    pub move_format: &'static str,
    /// Every legal move.
    pub moves: fn(&Grid, Player, Visit),
    pub components: fn(Grid, &mut dyn FnMut(Grid)),
    pub symmetry: Symmetry,
    /// The most squares of a component that a search for the winner replaces by its value.
    pub small: usize,
}

const OPEN: [(u8, &str); 2] = [(EMPTY, "an empty square"), (BLOCKED, "a blocked one")];
const STONES: [(u8, &str); 4] = [OPEN[0], OPEN[1], (b'x', "Left's piece"), (b'o', "Right's")];

//! Domineering. These are the plain rules; searches use those on [bitboards](crate::bitboard).

use dicotic_base::Player;

use super::{Definition, Move, OPEN, Visit};
use crate::grid::{BLOCKED, EMPTY, Grid, ORTHOGONAL, Symmetry};

pub(crate) const RULES: Definition = Definition {
    name: "Domineering",
    legend: &OPEN,
    pieces: [b"", b""],
    move_format: "a domino's two squares, as a1-a2",
    moves,
    components: |grid, visit| grid.regions(BLOCKED, ORTHOGONAL, visit),
    symmetry: Symmetry::Axes,
    small: 0,
};

fn moves(grid: &Grid, player: Player, visit: Visit) {
    for first in grid.find(EMPTY) {
        if let Some(second) = grid.beside(first, player.orient(1, 0), EMPTY) {
            visit(Move::Between(first, second), grid.with([(first, BLOCKED), (second, BLOCKED)]));
        }
    }
}

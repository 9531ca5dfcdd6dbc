//! Fission. Stones spread, so only blocked squares cut the board into components.

use dicotic_base::Player;

use super::{Definition, Move, OPEN, Visit};
use crate::grid::{BLOCKED, EMPTY, Grid, ORTHOGONAL, Symmetry};

pub(crate) const RULES: Definition = Definition {
    name: "Fission",
    legend: &[OPEN[0], OPEN[1], (b'x', "a stone")],
    pieces: [b"", b""],
    move_format: "the square of the stone that splits, as b2",
    moves,
    components: |grid, visit| grid.regions(BLOCKED, ORTHOGONAL, visit),
    symmetry: Symmetry::Axes,
    small: 16,
};

fn moves(grid: &Grid, player: Player, visit: Visit) {
    let (down, right) = player.orient(1, 0);
    for at in grid.find(b'x') {
        if let Some((a, b)) =
            grid.beside(at, (down, right), EMPTY).zip(grid.beside(at, (-down, -right), EMPTY))
        {
            visit(Move::At(at), grid.with([(at, EMPTY), (a, b'x'), (b, b'x')]));
        }
    }
}

//! Toppling Dominoes. Each unbroken row of dominoes is a component.

use dicotic_base::Player;

use super::{Definition, Move, Visit};
use crate::grid::{EMPTY, Grid, ORTHOGONAL, Symmetry};

pub(crate) const RULES: Definition = Definition {
    name: "Toppling Dominoes",
    legend: &[
        (b'l', "Left's domino"),
        (b'r', "Right's"),
        (b'e', "one that either may topple"),
        (EMPTY, "a gap"),
    ],
    pieces: [b"l", b"r"],
    move_format: "a domino and the way that it falls, as c1-left",
    moves,
    components,
    symmetry: Symmetry::Colours(b'l', b'r'),
    small: 16,
};

fn moves(grid: &Grid, player: Player, visit: Visit) {
    for at in grid.find(player.orient(b'l', b'r').0).chain(grid.find(b'e')) {
        for (right, word) in [(-1, "left"), (1, "right")] {
            let mut toppled = grid.with([(at, EMPTY)]);
            grid.ray(at, (0, right))
                .take_while(|&next| grid.squares[next] != EMPTY)
                .for_each(|next| toppled.squares[next] = EMPTY);
            visit(Move::Said(at, word), toppled);
        }
    }
}

fn components(grid: Grid, visit: &mut dyn FnMut(Grid)) {
    grid.squares.chunks(grid.columns).for_each(|row| Grid::row(row).regions(EMPTY, ORTHOGONAL, &mut *visit));
}

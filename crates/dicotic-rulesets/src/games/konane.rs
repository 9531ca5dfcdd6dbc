//! Konane. Stones travel, so only blocked squares cut the board into components.

use dicotic_base::Player;

use super::{Definition, Move, STONES, Visit};
use crate::grid::{BLOCKED, EMPTY, Grid, ORTHOGONAL, Symmetry, stone};

pub(crate) const RULES: Definition = Definition {
    name: "Konane",
    legend: &STONES,
    pieces: [b"x", b"o"],
    move_format: "where the stone starts and where it ends, as a1-c1",
    moves,
    components: |grid, visit| grid.regions(BLOCKED, ORTHOGONAL, visit),
    symmetry: Symmetry::Colours(b'x', b'o'),
    small: 12,
};

fn moves(grid: &Grid, player: Player, visit: Visit) {
    for from in grid.find(stone(player)) {
        for &step in ORTHOGONAL {
            let (mut jumped, mut at) = (None::<Grid>, from);
            while let Some(over) = grid.beside(at, step, stone(player.opponent()))
                && let Some(to) = grid.beside(over, step, EMPTY)
            {
                let next =
                    jumped.as_ref().unwrap_or(grid).with([(at, EMPTY), (over, EMPTY), (to, stone(player))]);
                visit(Move::Between(from, to), next.clone());
                (jumped, at) = (Some(next), to);
            }
        }
    }
}

//! Clobber. A stone never enters an empty square, so each group of stones is a component.

use dicotic_base::Player;

use super::{Definition, Move, STONES, Visit};
use crate::grid::{BLOCKED, EMPTY, Grid, ORTHOGONAL, Symmetry, stone};

pub(crate) const RULES: Definition = Definition {
    name: "Clobber",
    legend: &STONES,
    pieces: [b"x", b"o"],
    move_format: "the square of your stone and that of its victim, as a1-b1",
    moves,
    components,
    symmetry: Symmetry::Colours(b'x', b'o'),
    small: 8,
};

fn moves(grid: &Grid, player: Player, visit: Visit) {
    for from in grid.find(stone(player)) {
        for to in ORTHOGONAL.iter().filter_map(|&step| grid.beside(from, step, stone(player.opponent()))) {
            visit(Move::Between(from, to), grid.with([(from, EMPTY), (to, stone(player))]));
        }
    }
}

fn components(mut grid: Grid, visit: &mut dyn FnMut(Grid)) {
    grid.squares.iter_mut().filter(|piece| **piece == BLOCKED).for_each(|piece| *piece = EMPTY);
    grid.regions(EMPTY, ORTHOGONAL, |group| {
        if Player::BOTH.iter().all(|&player| group.squares.contains(&stone(player))) {
            visit(group);
        }
    });
}

//! Amazons. Arrows cut the board into rooms, which are its components.

use dicotic_base::Player;

use super::{Definition, Move, STONES, Visit};
use crate::grid::{BLOCKED, EMPTY, Grid, KING, Symmetry, stone};

pub(crate) const RULES: Definition = Definition {
    name: "Amazons",
    legend: &STONES,
    pieces: [b"x", b"o"],
    move_format: "the amazon's square, where it goes and where it shoots, as a1-c1/c2",
    moves,
    components,
    symmetry: Symmetry::Colours(b'x', b'o'),
    small: 8,
};

fn moves(grid: &Grid, player: Player, visit: Visit) {
    for from in grid.find(stone(player)) {
        for to in KING.iter().flat_map(|&step| grid.slide(from, step)) {
            let moved = grid.with([(from, EMPTY), (to, stone(player))]);
            for arrow in KING.iter().flat_map(|&step| moved.slide(to, step)) {
                visit(Move::Shot(from, to, arrow), moved.with([(arrow, BLOCKED)]));
            }
        }
    }
}

fn components(grid: Grid, visit: &mut dyn FnMut(Grid)) {
    grid.regions(BLOCKED, &KING, |room| {
        if room.squares.contains(&EMPTY) && room.squares.iter().any(u8::is_ascii_alphabetic) {
            visit(room);
        }
    });
}

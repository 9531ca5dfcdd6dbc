//! Ski Jumps. Once no skier can jump, each row is a component.

use dicotic_base::Player;

use super::{Definition, Move, OPEN, Visit};
use crate::grid::{EMPTY, Grid, Symmetry};

pub(crate) const RULES: Definition = Definition {
    name: "Ski Jumps",
    legend: &[
        OPEN[0],
        (b'L', "Left's jumper"),
        (b'l', "Left's slipper"),
        (b'R', "Right's jumper"),
        (b'r', "Right's slipper"),
    ],
    pieces: [b"Ll", b"Rr"],
    move_format: "where the skier starts and where it ends, as a1-c1 or a1-off",
    moves,
    components,
    symmetry: Symmetry::Mirror(&[(b'L', b'R'), (b'l', b'r')]),
    small: 16,
};

fn moves(grid: &Grid, player: Player, visit: Visit) {
    let ((own, other), step) = (player.orient(b'l', b'r'), (0, player.signed(1)));
    for (from, &skier) in
        grid.squares.iter().enumerate().filter(|(_, skier)| skier.eq_ignore_ascii_case(&own))
    {
        grid.slide(from, step)
            .for_each(|to| visit(Move::Between(from, to), grid.with([(from, EMPTY), (to, skier)])));
        if grid.ray(from, step).all(|at| grid.squares[at] == EMPTY) {
            visit(Move::Said(from, "off"), grid.with([(from, EMPTY)]));
        }
        if let Some(over) = grid.ray(from, (1, 0)).next()
            && skier.is_ascii_uppercase()
            && grid.squares[over].eq_ignore_ascii_case(&other)
            && let Some(to) = grid.beside(over, (1, 0), EMPTY)
        {
            visit(Move::Between(from, to), grid.with([(from, EMPTY), (over, other), (to, skier)]));
        }
    }
}

fn components(mut grid: Grid, visit: &mut dyn FnMut(Grid)) {
    // A jumper in the last two rows has nowhere to land.
    let landings = grid.squares.len().saturating_sub(2 * grid.columns);
    grid.squares[landings..].make_ascii_lowercase();
    if grid.squares.iter().any(u8::is_ascii_uppercase) {
        visit(grid);
    } else {
        grid.squares.chunks(grid.columns).for_each(|row| visit(Grid::row(row)));
    }
}

//! Domineering. These are the plain rules; searches use those on [bitboards](crate::bitboard).

use dicotic_base::Player;
use dicotic_partizan::{About, Options, Takes};

use crate::bitboard;
use crate::board_game::{BoardGame, OPEN, PLAIN};
use crate::grid::{BLOCKED, EMPTY, Grid, ORTHOGONAL, Symmetry};

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Domineering")
        .rules(
            "Left places dominoes upright, and Right across. A board is its size, or rows of . (empty) and \
             # (blocked) split by |.",
        )
        .for_example(r#"domineering("..#|..#|...")"#, "{1/2|-2}")
        .opening_at("6x5")
        .taking(Takes::BoardOrSize)
        .moves_as("a domino's two squares, as a1-a2")
        .in_either_order(),
    legend: &OPEN,
    pieces: [b"", b""],
    searched: b".#",
    moves,
    components: |grid, visit| grid.regions(BLOCKED, ORTHOGONAL, visit),
    symmetry: Symmetry::Axes,
    small: 0,
    packed: |grid| bitboard::pack(grid, false).map(Some),
    most_squares: 1 << 20,
    ..PLAIN
};

fn moves(grid: &Grid, player: Player, options: &mut Options<Grid>) {
    for first in grid.find(EMPTY) {
        if let Some(second) = grid.beside(first, player.orient(1, 0), EMPTY) {
            options
                .named(|| grid.name_between(first, second))
                .add(grid.with([(first, BLOCKED), (second, BLOCKED)]));
        }
    }
}

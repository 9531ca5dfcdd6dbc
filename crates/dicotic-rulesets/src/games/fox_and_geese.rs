//! Fox and Geese. The geese cannot retreat, so every position is a stopper.

use std::sync::LazyLock;

use dicotic_partizan::{About, Takes};

use crate::board_game::{BoardGame, OPEN, PLAIN};
use crate::rewriting::{Images, Packer};

static MOVES: LazyLock<Packer> = LazyLock::new(|| {
    Packer::of(&["?.|g? -> ?g|.?"], &["?.|f? -> ?f|.?", "f?|?. -> .?|?f"], Images::Mirrored)
});

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Fox and Geese")
        .rules(
            "Left's geese g step diagonally up the board, and Right's fox f diagonally any way. It is loopy.",
        )
        .for_example(r#"fox_and_geese("f...|....|g.g.")"#, "{2|over}")
        .opening_at(".f..|....|....|g.g.")
        .taking(Takes::Board)
        .moves_as("where the piece starts and where it ends, as a3-b2")
        .loopy(),
    legend: &[OPEN[0], OPEN[1], (b'g', "a goose"), (b'f', "the fox")],
    searched: b".gf",
    pieces: [b"g", b"f"],
    moves: |grid, player, options| MOVES.rules.moves(grid, player, options),
    packed_whole: |grid| MOVES.pack(grid),
    ..PLAIN
};

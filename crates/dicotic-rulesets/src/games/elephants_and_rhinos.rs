//! Elephants and Rhinos, which is Toads and Frogs with no hop.

use std::sync::LazyLock;

use dicotic_partizan::{About, Takes};

use crate::board_game::{BoardGame, OPEN, PLAIN};
use crate::grid::Symmetry;
use crate::rewriting::{Images, Packer};

static MOVES: LazyLock<Packer> = LazyLock::new(|| Packer::of(&["T. -> .T"], &[".F -> F."], Images::None));

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Elephants and Rhinos")
        .rules("Left's elephants T step right and Right's rhinos F step left, with no hop.")
        .for_example(r#"elephants_and_rhinos("tt..f")"#, "1")
        .opening_at("T.T...F.F")
        .taking(Takes::Board)
        .moves_as("where the piece starts and where it ends, as a1-b1"),
    legend: &[OPEN[0], OPEN[1], (b'T', "an elephant"), (b'F', "a rhino")],
    searched: b".TF",
    pieces: [b"T", b"F"],
    moves: |grid, player, options| MOVES.rules.moves(grid, player, options),
    packed_whole: |grid| MOVES.pack(grid),
    symmetry: Symmetry::Mirror(&[(b'T', b'F')]),
    ..PLAIN
};

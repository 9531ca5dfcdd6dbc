//! Cram, the impartial form of Domineering. It is searched on the same bitboards.

use dicotic_base::Player;
use dicotic_partizan::{About, Options, Takes};

use super::domineering;
use crate::bitboard;
use crate::board_game::BoardGame;
use crate::grid::{Grid, Symmetry};

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Cram")
        .rules("Domineering in which both players may place a domino either way.")
        .for_example("cram(2, 5)", "*")
        .opening_at("4x5")
        .taking(Takes::BoardOrSize)
        .moves_as("a domino's two squares, as a1-a2")
        .in_either_order(),
    moves,
    symmetry: Symmetry::Colours(b'x', b'o'),
    packed: |grid| bitboard::pack(grid, true).map(Some),
    ..*domineering::RULES
};

fn moves(grid: &Grid, _: Player, options: &mut Options<Grid>) {
    for way in Player::BOTH {
        (domineering::RULES.moves)(grid, way, options);
    }
}

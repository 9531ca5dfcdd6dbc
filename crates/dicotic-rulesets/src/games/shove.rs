//! Shove, which is Push with the empty squares moving too.

use dicotic_partizan::{About, Takes};

use super::push;
use crate::board_game::BoardGame;

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Shove")
        .rules("Move your piece, x or o, one square left, with all that lies to its left.")
        .for_example(r#"shove(".xx.o.")"#, "-3")
        .opening_at(".ox.o.x")
        .taking(Takes::Board)
        .moves_as("the square of the piece, as c1"),
    moves: |grid, player, options| push::moves(grid, player, options, |_| 0),
    ..*push::RULES
};

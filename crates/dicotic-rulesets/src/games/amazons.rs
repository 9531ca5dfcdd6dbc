//! Amazons. Arrows cut the board into rooms, which are its components.

use dicotic_base::Player;
use dicotic_partizan::{About, Options, Takes};

use crate::bitboard::Queens;
use crate::board_game::{BoardGame, PLAIN};
use crate::grid::{BLOCKED, EMPTY, Grid, KING, Symmetry, stone};

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Amazons")
        .rules("Amazons x and o move like queens, then shoot arrows #.")
        .for_example(r#"amazons("o..x")"#, "+-1")
        .opening_at("x...|....|...o")
        .taking(Takes::Board)
        .moves_as("the amazon's square, where it goes and where it shoots, as a1-c1/c2"),
    searched: b".#xo",
    moves,
    components,
    symmetry: Symmetry::Colours(b'x', b'o'),
    small: 8,
    packed_whole: Queens::pack,
    ..PLAIN
};

fn moves(grid: &Grid, player: Player, options: &mut Options<Grid>) {
    for from in grid.find(stone(player)) {
        for to in KING.iter().flat_map(|&step| grid.slide(from, step)) {
            let moved = grid.with([(from, EMPTY), (to, stone(player))]);
            for arrow in KING.iter().flat_map(|&step| moved.slide(to, step)) {
                let name = || format!("{}/{}", grid.name_between(from, to), grid.name(arrow));
                options.named(name).add(moved.with([(arrow, BLOCKED)]));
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

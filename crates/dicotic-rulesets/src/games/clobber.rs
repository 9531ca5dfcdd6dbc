//! Clobber. A stone never enters an empty square, so each group of stones is a component.

use dicotic_base::Player;
use dicotic_partizan::{About, Options, Takes};

use crate::bitboard;
use crate::board_game::{BoardGame, PLAIN};
use crate::grid::{BLOCKED, EMPTY, Grid, ORTHOGONAL, Symmetry, stone};

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Clobber")
        .rules("Stones x and o. One moves onto an enemy next to it.")
        .for_example(r#"clobber("xxo")"#, "^")
        .opening_at("xoxox|oxoxo|xoxox")
        .taking(Takes::Board)
        .moves_as("the square of your stone and that of its victim, as a1-b1"),
    moves,
    components,
    symmetry: Symmetry::Colours(b'x', b'o'),
    small: 8,
    packed: |grid| Ok(bitboard::pack_stones(grid, components)),
    ..PLAIN
};

fn moves(grid: &Grid, player: Player, options: &mut Options<Grid>) {
    for from in grid.find(stone(player)) {
        for to in ORTHOGONAL.iter().filter_map(|&step| grid.beside(from, step, stone(player.opponent()))) {
            options
                .named(|| grid.name_between(from, to))
                .add(grid.with([(from, EMPTY), (to, stone(player))]));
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

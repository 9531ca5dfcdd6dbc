//! Konane. Stones travel, so only blocked squares cut the board into components.

use dicotic_base::Player;
use dicotic_partizan::{About, Options, Takes};

use crate::board_game::{BoardGame, PLAIN};
use crate::grid::{BLOCKED, EMPTY, Grid, ORTHOGONAL, Symmetry, stone};

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Konane")
        .rules("Stones x and o capture by jumping, in a straight line.")
        .for_example(r#"konane(".ox.")"#, "*")
        .taking(Takes::Board)
        .moves_as("where the stone starts and where it ends, as a1-c1"),
    moves,
    components: |grid, visit| grid.regions(BLOCKED, ORTHOGONAL, visit),
    symmetry: Symmetry::Colours(b'x', b'o'),
    small: 12,
    ..PLAIN
};

fn moves(grid: &Grid, player: Player, options: &mut Options<Grid>) {
    for from in grid.find(stone(player)) {
        for &step in ORTHOGONAL {
            let (mut jumped, mut at) = (None::<Grid>, from);
            while let Some(over) = grid.beside(at, step, stone(player.opponent()))
                && let Some(to) = grid.beside(over, step, EMPTY)
            {
                let next =
                    jumped.as_ref().unwrap_or(grid).with([(at, EMPTY), (over, EMPTY), (to, stone(player))]);
                options.named(|| grid.name_between(from, to)).add(next.clone());
                (jumped, at) = (Some(next), to);
            }
        }
    }
}

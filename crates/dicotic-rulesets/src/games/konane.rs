//! Konane. It is searched as rewrite rules, one for each number of jumps, where the board has room for no more.

use std::sync::LazyLock;

use dicotic_base::Player;
use dicotic_partizan::{About, Options, Takes};

use crate::board_game::{BoardGame, PLAIN};
use crate::grid::{BLOCKED, EMPTY, Grid, ORTHOGONAL, Symmetry, stone};
use crate::rewriting::{Images, Packer};

/// These are all the moves on a board with so many squares to a side.
const SIDE: usize = 8;
static MOVES: LazyLock<Packer> = LazyLock::new(|| {
    let left = ["xo. -> ..x", "xo.o. -> ....x", "xo.o.o. -> ......x"];
    let right = ["ox. -> ..o", "ox.x. -> ....o", "ox.x.x. -> ......o"];
    Packer::of(&left, &right, Images::Turned)
});

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Konane")
        .rules("Stones x and o capture by jumping, in a straight line.")
        .for_example(r#"konane(".ox.")"#, "*")
        .opening_at("xoxo.|o.oxo|xoxox")
        .taking(Takes::Board)
        .moves_as("where the stone starts and where it ends, as a1-c1"),
    moves,
    components: |grid, visit| grid.regions(BLOCKED, ORTHOGONAL, visit),
    symmetry: Symmetry::Colours(b'x', b'o'),
    small: 12,
    packed_whole: |grid| (grid.rows().max(grid.columns) <= SIDE).then(|| MOVES.pack(grid))?,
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

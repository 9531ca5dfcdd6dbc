//! Push. Pieces move only leftwards, and fall off the end of their row.

use dicotic_base::Player;
use dicotic_partizan::{About, Options, Takes};

use crate::board_game::{BoardGame, OPEN, PLAIN};
use crate::grid::{EMPTY, Grid, stone};

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Push")
        .rules("Move your piece, x or o, one square left. It pushes the unbroken run of pieces before it.")
        .for_example(r#"push(".xox")"#, "9/4")
        .opening_at(".xo.xox")
        .taking(Takes::Board)
        .moves_as("the square of the piece, as c1"),
    legend: &[OPEN[0], (b'x', "Left's piece"), (b'o', "Right's")],
    moves: |grid, player, options| {
        moves(grid, player, options, |before| {
            before.iter().rposition(|&square| square == EMPTY).unwrap_or(0)
        });
    },
    components,
    // Every value is a number.
    small: usize::MAX,
    ..PLAIN
};

/// `lost` picks, from the squares to the left of a piece, the one that the others close up over.
pub(super) fn moves(grid: &Grid, player: Player, options: &mut Options<Grid>, lost: fn(&[u8]) -> usize) {
    for at in grid.find(stone(player)) {
        let row = at - at % grid.columns;
        let mut option = grid.clone();
        option.squares[row + lost(&grid.squares[row..at])..=at].rotate_left(1);
        option.squares[at] = EMPTY;
        options.named(|| grid.name(at)).add(option);
    }
}

fn components(grid: Grid, visit: &mut dyn FnMut(Grid)) {
    for row in grid.squares.chunks(grid.columns) {
        if let Some(last) = row.iter().rposition(|&square| square != EMPTY) {
            visit(Grid::row(&row[..=last]));
        }
    }
}

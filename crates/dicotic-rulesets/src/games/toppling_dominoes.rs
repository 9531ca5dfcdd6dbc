//! Toppling Dominoes. Each unbroken row of dominoes is a component.

use dicotic_base::Player;
use dicotic_partizan::{About, Options, Takes};

use crate::board_game::{BoardGame, PLAIN};
use crate::grid::{EMPTY, Grid, ORTHOGONAL, Symmetry};

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Toppling Dominoes")
        .rules("A row of dominoes: Left's l, Right's r, and e for either.")
        .for_example(r#"toppling_dominoes("lrl")"#, "1/2")
        .opening_at("lrelrrl")
        .taking(Takes::Board)
        .moves_as("a domino and the way that it falls, as c1-left"),
    legend: &[
        (b'l', "Left's domino"),
        (b'r', "Right's"),
        (b'e', "one that either may topple"),
        (EMPTY, "a gap"),
    ],
    pieces: [b"l", b"r"],
    searched: b"lre",
    moves,
    components,
    symmetry: Symmetry::Colours(b'l', b'r'),
    small: 16,
    ..PLAIN
};

fn moves(grid: &Grid, player: Player, options: &mut Options<Grid>) {
    for at in grid.find(player.pick(b'l', b'r')).chain(grid.find(b'e')) {
        for (right, word) in [(-1, "left"), (1, "right")] {
            let mut toppled = grid.with([(at, EMPTY)]);
            grid.ray(at, (0, right))
                .take_while(|&next| grid.squares[next] != EMPTY)
                .for_each(|next| toppled.squares[next] = EMPTY);
            options.named(|| format!("{}-{word}", grid.name(at))).add(toppled);
        }
    }
}

fn components(grid: Grid, visit: &mut dyn FnMut(Grid)) {
    grid.squares.chunks(grid.columns).for_each(|row| Grid::row(row).regions(EMPTY, ORTHOGONAL, &mut *visit));
}

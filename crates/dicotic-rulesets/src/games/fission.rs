//! Fission. It is searched as rewrite rules, but a move is named by one square.

use std::sync::LazyLock;

use dicotic_base::Player;
use dicotic_partizan::{About, Options, Takes};

use crate::board_game::{BoardGame, OPEN, PLAIN};
use crate::grid::{BLOCKED, EMPTY, Grid, ORTHOGONAL, Symmetry};
use crate::rewriting::{Images, Packer};

static MOVES: LazyLock<Packer> =
    LazyLock::new(|| Packer::of(&[".|x|. -> x|.|x"], &[".x. -> x.x"], Images::None));

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Fission")
        .rules("A stone x splits in two: vertically for Left, horizontally for Right.")
        .for_example(r#"fission(".x.")"#, "-1")
        .opening_at(".....|..x..|.x.x.|.....")
        .taking(Takes::Board)
        .moves_as("the square of the stone that splits, as b2"),
    legend: &[OPEN[0], OPEN[1], (b'x', "a stone")],
    pieces: [b"", b""],
    searched: b".x",
    moves,
    components: |grid, visit| grid.regions(BLOCKED, ORTHOGONAL, visit),
    symmetry: Symmetry::Axes,
    small: 16,
    packed_whole: |grid| MOVES.pack(grid),
    ..PLAIN
};

fn moves(grid: &Grid, player: Player, options: &mut Options<Grid>) {
    let (down, right) = player.orient(1, 0);
    for at in grid.find(b'x') {
        if let Some((a, b)) =
            grid.beside(at, (down, right), EMPTY).zip(grid.beside(at, (-down, -right), EMPTY))
        {
            options.named(|| grid.name(at)).add(grid.with([(at, EMPTY), (a, b'x'), (b, b'x')]));
        }
    }
}

//! Ski Jumps. Once no skier can jump, each row is a component.

use dicotic_base::Player;
use dicotic_partizan::{About, Options, Takes};

use crate::board_game::{BoardGame, OPEN, PLAIN};
use crate::grid::{EMPTY, Grid, Symmetry};

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Ski Jumps")
        .rules("Skiers L and l slide right, R and r left. Capitals can jump down over an opponent.")
        .for_example(r#"ski_jumps("L....|R....|.....")"#, "9/2")
        .opening_at("L.....|..L..R|......")
        .taking(Takes::Board)
        .moves_as("where the skier starts and where it ends, as a1-c1 or a1-off"),
    legend: &[
        OPEN[0],
        (b'L', "Left's jumper"),
        (b'l', "Left's slipper"),
        (b'R', "Right's jumper"),
        (b'r', "Right's slipper"),
    ],
    pieces: [b"Ll", b"Rr"],
    searched: b".LlRr",
    moves,
    components,
    symmetry: Symmetry::Mirror(&[(b'L', b'R'), (b'l', b'r')]),
    small: 16,
    ..PLAIN
};

fn moves(grid: &Grid, player: Player, options: &mut Options<Grid>) {
    let ((own, other), step) = (player.orient(b'l', b'r'), (0, player.signed(1)));
    for (from, &skier) in
        grid.squares.iter().enumerate().filter(|(_, skier)| skier.eq_ignore_ascii_case(&own))
    {
        for to in grid.slide(from, step) {
            options.named(|| grid.name_between(from, to)).add(grid.with([(from, EMPTY), (to, skier)]));
        }
        if grid.ray(from, step).all(|at| grid.squares[at] == EMPTY) {
            options.named(|| format!("{}-off", grid.name(from))).add(grid.with([(from, EMPTY)]));
        }
        if let Some(over) = grid.ray(from, (1, 0)).next()
            && skier.is_ascii_uppercase()
            && grid.squares[over].eq_ignore_ascii_case(&other)
            && let Some(to) = grid.beside(over, (1, 0), EMPTY)
        {
            options.named(|| grid.name_between(from, to)).add(grid.with([
                (from, EMPTY),
                (over, other),
                (to, skier),
            ]));
        }
    }
}

fn components(mut grid: Grid, visit: &mut dyn FnMut(Grid)) {
    // A jumper in the last two rows has nowhere to land.
    let landings = grid.squares.len().saturating_sub(2 * grid.columns);
    grid.squares[landings..].make_ascii_lowercase();
    if grid.squares.iter().any(u8::is_ascii_uppercase) {
        visit(grid);
    } else {
        grid.squares.chunks(grid.columns).for_each(|row| visit(Grid::row(row)));
    }
}

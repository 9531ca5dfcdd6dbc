//! NoGo. A stone matters only to its own group and to the empty points beside it, so the board falls apart
//! wherever stones of opposite colours meet.

use dicotic_base::{Error, Player, Result};
use dicotic_partizan::{About, Options, Takes};

use crate::board_game::{BoardGame, PLAIN};
use crate::grid::{BLOCKED, EMPTY, Grid, ORTHOGONAL, Symmetry, stone};

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("NoGo")
        .rules("Place your stone, x or o, so that every group of either colour keeps a liberty.")
        .for_example(r#"nogo("..x.o.o.")"#, "{-1*|-2}")
        .opening_at("3x3")
        .taking(Takes::BoardOrSize)
        .moves_as("the point to play on, as b2"),
    moves,
    components,
    symmetry: Symmetry::Colours(b'x', b'o'),
    small: 8,
    check: Some(check),
    ..PLAIN
};

fn neighbours(grid: &Grid, at: usize) -> impl Iterator<Item = usize> {
    ORTHOGONAL.iter().filter_map(move |&step| grid.ray(at, step).next())
}

/// The points that are reached from `start` by steps between kinds that are `joined`.
fn flood(grid: &Grid, start: usize, joined: impl Fn(u8, u8) -> bool) -> Vec<usize> {
    let mut points = vec![start];
    let mut next = 0;
    while let Some(&at) = points.get(next) {
        for other in neighbours(grid, at) {
            if joined(grid.squares[at], grid.squares[other]) && !points.contains(&other) {
                points.push(other);
            }
        }
        next += 1;
    }
    points
}

/// Whether there is a stone here whose group has no liberty.
fn is_smothered(grid: &Grid, at: usize) -> bool {
    let has_liberty = |at: usize| neighbours(grid, at).any(|other| grid.squares[other] == EMPTY);
    grid.squares[at].is_ascii_alphabetic()
        && !has_liberty(at)
        && !flood(grid, at, |a, b| a == b).into_iter().any(has_liberty)
}

fn check(grid: &Grid) -> Result<()> {
    match (0..grid.squares.len()).find(|&at| is_smothered(grid, at)) {
        Some(at) => Err(Error::domain(format!("the group at {} has no liberty", grid.name(at)))),
        None => Ok(()),
    }
}

fn moves(grid: &Grid, player: Player, options: &mut Options<Grid>) {
    for at in grid.find(EMPTY) {
        let option = grid.with([(at, stone(player))]);
        if !neighbours(grid, at).chain([at]).any(|near| is_smothered(&option, near)) {
            options.named(|| grid.name(at)).add(option);
        }
    }
}

fn components(mut grid: Grid, visit: &mut dyn FnMut(Grid)) {
    while let Some(start) = grid.squares.iter().position(|&point| point == EMPTY) {
        let mut region = grid.relettered(|_| BLOCKED);
        for at in flood(&grid, start, |a, b| b != BLOCKED && (a == b || a == EMPTY || b == EMPTY)) {
            std::mem::swap(&mut region.squares[at], &mut grid.squares[at]);
        }
        region.regions(BLOCKED, ORTHOGONAL, &mut *visit);
    }
}

//! Toads and Frogs. Each row is a component, and so is each stretch between pieces that can never move.

use dicotic_base::Player;
use dicotic_partizan::{About, Options, Part, Takes};

use crate::bitboard::Lanes;
use crate::board_game::{BoardGame, OPEN, PLAIN};
use crate::grid::{BLOCKED, EMPTY, Grid, Symmetry};

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Toads and Frogs")
        .rules("Left's toads T go right and Right's frogs F go left, by a step or a hop.")
        .for_example(r#"toads_and_frogs("T.TFF")"#, "^")
        .opening_at("TT...FF")
        .taking(Takes::Board)
        .moves_as("where the piece starts and where it ends, as a1-b1"),
    legend: &[OPEN[0], OPEN[1], (b'T', "a toad"), (b'F', "a frog")],
    pieces: [b"T", b"F"],
    searched: b".TF",
    moves,
    components,
    symmetry: Symmetry::Mirror(&[(b'T', b'F')]),
    small: 12,
    packed: |grid| Ok(Lanes::pack(grid).map(|lane| vec![Part::new(Lanes, lane)])),
    ..PLAIN
};

fn moves(grid: &Grid, player: Player, options: &mut Options<Grid>) {
    let ((own, other), step) = (player.orient(b'T', b'F'), (0, player.signed(1)));
    for from in grid.find(own) {
        if let Some(to) = grid.beside(grid.beside(from, step, other).unwrap_or(from), step, EMPTY) {
            options.named(|| grid.name_between(from, to)).add(grid.with([(from, EMPTY), (to, own)]));
        }
    }
}

/// Cuts off the pieces at either end that can never move, and splits at each deadlock TTFF.
fn stretches(mut lane: &[u8], visit: &mut dyn FnMut(Grid)) {
    // A frog at the left end is stuck, and so is a toad there that faces two frogs. Likewise on the right.
    while let [b'F', rest @ ..]
    | [b'T', b'F', b'F', rest @ ..]
    | [rest @ .., b'T']
    | [rest @ .., b'T', b'T', b'F'] = lane
    {
        lane = rest;
    }
    match lane.windows(4).position(|four| four == b"TTFF") {
        Some(at) => [&lane[..at], &lane[at + 4..]].into_iter().for_each(|side| stretches(side, visit)),
        None if lane.contains(&EMPTY) => visit(Grid::row(lane)),
        None => {}
    }
}

fn components(grid: Grid, visit: &mut dyn FnMut(Grid)) {
    grid.squares
        .chunks(grid.columns)
        .flat_map(|row| row.split(|&piece| piece == BLOCKED))
        .for_each(|lane| stretches(lane, visit));
}

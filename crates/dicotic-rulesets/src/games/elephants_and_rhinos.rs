//! Elephants and Rhinos, which is Toads and Frogs with no hop. A piece never passes another, so the
//! strip falls apart wherever a rhino is followed by an elephant.

use dicotic_base::Player;
use dicotic_partizan::{About, Options, Takes};

use crate::board_game::{BoardGame, OPEN, PLAIN};
use crate::grid::{BLOCKED, EMPTY, Grid, Symmetry};

pub(crate) const RULES: &BoardGame = &BoardGame {
    about: About::new("Elephants and Rhinos")
        .rules("Left's elephants T step right and Right's rhinos F step left, with no hop.")
        .for_example(r#"elephants_and_rhinos("tt..f")"#, "1")
        .taking(Takes::Board)
        .moves_as("where the piece starts and where it ends, as a1-b1"),
    legend: &[OPEN[0], OPEN[1], (b'T', "an elephant"), (b'F', "a rhino")],
    searched: b".TF",
    pieces: [b"T", b"F"],
    moves,
    components,
    symmetry: Symmetry::Mirror(&[(b'T', b'F')]),
    small: 16,
    ..PLAIN
};

fn moves(grid: &Grid, player: Player, options: &mut Options<Grid>) {
    let piece = player.pick(b'T', b'F');
    for from in grid.find(piece) {
        if let Some(to) = grid.beside(from, (0, player.signed(1)), EMPTY) {
            options.named(|| grid.name_between(from, to)).add(grid.with([(from, EMPTY), (to, piece)]));
        }
    }
}

fn components(grid: Grid, visit: &mut dyn FnMut(Grid)) {
    for mut lane in grid.squares.chunks(grid.columns).flat_map(|row| row.split(|&piece| piece == BLOCKED)) {
        // Nobody can enter the squares before the first piece if it is an elephant, nor those after the last rhino.
        while let Some(first) = lane.iter().position(|&piece| piece != EMPTY) {
            let start = if lane[first] == b'T' { first } else { 0 };
            let find = |piece, from| (from..lane.len()).find(|&at| lane[at] == piece);
            let end = find(b'F', start).and_then(|rhino| find(b'T', rhino)).unwrap_or(lane.len());
            let last = lane[..end].iter().rposition(|&piece| piece == b'F').map_or(end, |rhino| rhino + 1);
            visit(Grid::row(&lane[start..last]));
            lane = &lane[end..];
        }
    }
}

#[cfg(test)]
mod tests {
    use dicotic_partizan::{Budget, Entry, Game};

    fn by_rewriting(strip: &str) -> Game {
        let options = |before: &str, after: &str| {
            let places = strip.match_indices(before).map(|(at, _)| at);
            places
                .map(|at| by_rewriting(&format!("{}{after}{}", &strip[..at], &strip[at + 2..])))
                .collect::<Vec<_>>()
        };
        Game::from_options(options("T.", ".T"), options(".F", "F."))
    }

    #[test]
    fn every_short_strip_has_the_value_of_its_plain_tree() {
        let strips = Entry::new(super::RULES).family(1, 7).unwrap();
        for strip in (0..strips.count()).map(|number| strips.member(number)) {
            let text = strip.as_position().unwrap().notation().unwrap();
            assert_eq!(strip.value(&Budget::new()), Ok(by_rewriting(&text)), "{text}");
        }
    }
}

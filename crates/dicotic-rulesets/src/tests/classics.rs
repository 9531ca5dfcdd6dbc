//! Games of the catalogue alone, against their rules as the books state them.

use std::collections::{BTreeSet, HashMap};

use dicotic_base::{Budget, Player};

use super::plain;

type Rows = Vec<Vec<u8>>;
type Options = fn(&Rows, Player) -> BTreeSet<Rows>;

fn stone(player: Player) -> u8 {
    player.pick(b'x', b'o')
}

fn points(board: &Rows) -> impl Iterator<Item = (usize, usize)> + use<> {
    let columns = board[0].len();
    (0..board.len()).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

/// Air spreads from the empty points, and on through stones of one colour. It must reach every stone.
fn breathes(board: &Rows) -> bool {
    let at = |(row, column): (usize, usize)| board[row][column];
    let mut aired: BTreeSet<_> = points(board).filter(|&point| at(point) == b'.').collect();
    for _ in points(board) {
        for (a, b) in points(board).flat_map(|a| points(board).map(move |b| (a, b))) {
            let is_beside = a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
            if is_beside && aired.contains(&a) && [b'.', at(b)].contains(&at(a)) {
                aired.insert(b);
            }
        }
    }
    aired.len() == points(board).count()
}

fn nogo(board: &Rows, player: Player) -> BTreeSet<Rows> {
    let placed = |(row, column): (usize, usize)| {
        let mut option = board.clone();
        (std::mem::replace(&mut option[row][column], stone(player)) == b'.').then_some(option)
    };
    points(board).filter_map(placed).filter(breathes).collect()
}

/// The piece is lifted, and then each square in turn passes on what it held.
fn leftwards(board: &Rows, player: Player, stops_at_a_gap: bool) -> BTreeSet<Rows> {
    let moved = |(row, column): (usize, usize)| {
        let mut option = board.clone();
        let mut carried = b'.';
        for square in option[row][..=column].iter_mut().rev() {
            carried = std::mem::replace(square, carried);
            if carried == b'.' && stops_at_a_gap {
                break;
            }
        }
        option
    };
    points(board).filter(|&(row, column)| board[row][column] == stone(player)).map(moved).collect()
}

fn elephants(board: &Rows, player: Player) -> BTreeSet<Rows> {
    let stepped = |(row, column): (usize, usize)| {
        let mut option = board.clone();
        let pair =
            option[row].get_mut(column..column + 2).filter(|pair| **pair == *player.pick(b"T.", b".F"))?;
        pair.reverse();
        Some(option)
    };
    points(board).filter_map(stepped).collect()
}

#[test]
fn every_small_board_has_the_value_of_its_plain_tree() {
    let games: [(&str, Options); 4] = [
        ("nogo", nogo),
        ("push", |board, player| leftwards(board, player, true)),
        ("shove", |board, player| leftwards(board, player, false)),
        ("elephants and rhinos", elephants),
    ];
    for (name, options) in games {
        let game = crate::catalogue().into_iter().find(|game| game.about().is_called(name)).unwrap();
        let mut known = HashMap::new();
        for family in [(1, 7), (2, 3)].map(|(rows, columns)| game.family(rows, columns).unwrap()) {
            for board in (0..family.count()).map(|number| family.member(number)) {
                let text = board.as_position().unwrap().notation().unwrap();
                let rows: Rows = text.split('|').map(Vec::from).collect();
                assert_eq!(
                    board.value(&Budget::new()),
                    Ok(plain::value(&rows, &options, &mut known)),
                    "{name} {text}"
                );
            }
        }
    }
}

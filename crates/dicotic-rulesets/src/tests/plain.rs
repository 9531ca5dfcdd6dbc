//! The rules as the books state them, on text. Nothing here is shared with the library's move generators.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use dicotic_base::Player;
use dicotic_partizan::Game;

use crate::Rules;

/// The values of positions, from their options alone.
pub(super) fn value<P: Clone + Eq + Hash>(
    position: &P,
    options: &impl Fn(&P, Player) -> BTreeSet<P>,
    memo: &mut HashMap<P, Game>,
) -> Game {
    if let Some(&known) = memo.get(position) {
        return known;
    }
    let [left, right] = Player::BOTH.map(|player| {
        options(position, player).iter().map(|option| value(option, options, memo)).collect::<Vec<_>>()
    });
    *memo.entry(position.clone()).or_insert(Game::from_options(left, right))
}

type Square = (i32, i32);
const ROOK: [Square; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const BISHOP: [Square; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const OFF: u8 = b' ';

/// Rows of equal length, split by `|`.
struct Text(String);

impl Text {
    fn index(&self, (row, column): Square) -> Option<usize> {
        let width = self.0.find('|').unwrap_or(self.0.len()) as i32;
        let index = row * (width + 1) + column;
        (row >= 0 && (0..width).contains(&column) && index < self.0.len() as i32).then_some(index as usize)
    }

    fn at(&self, square: Square) -> u8 {
        self.index(square).map_or(OFF, |index| self.0.as_bytes()[index])
    }

    fn with(&self, changes: &[(Square, u8)]) -> String {
        let mut bytes = self.0.clone().into_bytes();
        for &(square, piece) in changes {
            bytes[self.index(square).unwrap()] = piece;
        }
        String::from_utf8(bytes).unwrap()
    }

    /// The squares beyond `from` in one direction, for as long as they pass `test`.
    fn line(&self, from: Square, way: Square, test: impl Fn(u8) -> bool) -> Vec<Square> {
        (1..).map(|steps| beyond(from, way, steps)).take_while(|&square| test(self.at(square))).collect()
    }

    fn queen_moves(&self, from: Square) -> Vec<Square> {
        ROOK.into_iter().chain(BISHOP).flat_map(|way| self.line(from, way, |piece| piece == b'.')).collect()
    }
}

fn beyond(from: Square, way: Square, steps: i32) -> Square {
    (from.0 + steps * way.0, from.1 + steps * way.1)
}

/// The moves that start on one square.
fn moves_from(rules: Rules, board: &Text, from: Square, player: Player) -> Vec<String> {
    let (own, enemy, forward, axis) = match (rules, player) {
        (Rules::ToadsAndFrogs, Player::Left) => (b'T', b'F', (0, 1), (1, 0)),
        (Rules::ToadsAndFrogs, Player::Right) => (b'F', b'T', (0, -1), (0, 1)),
        (Rules::SkiJumps | Rules::TopplingDominoes, Player::Left) => (b'l', b'r', (0, 1), (1, 0)),
        (Rules::SkiJumps | Rules::TopplingDominoes, Player::Right) => (b'r', b'l', (0, -1), (0, 1)),
        (_, Player::Left) => (b'x', b'o', (0, 1), (1, 0)),
        (_, Player::Right) => (b'o', b'x', (0, -1), (0, 1)),
    };
    let piece = board.at(from);
    let holds = |way, steps, wanted| board.at(beyond(from, way, steps)) == wanted;
    let mut moves = Vec::new();
    let mut play = |changes: &[(Square, u8)]| moves.push(board.with(changes));
    match rules {
        Rules::Domineering | Rules::Cram if piece == b'.' => {
            for way in
                ROOK.into_iter().filter(|&way| (rules == Rules::Cram || way == axis) && holds(way, 1, b'.'))
            {
                play(&[(from, b'#'), (beyond(from, way, 1), b'#')]);
            }
        }
        Rules::Clobber if piece == own => {
            for way in ROOK.into_iter().filter(|&way| holds(way, 1, enemy)) {
                play(&[(from, b'.'), (beyond(from, way, 1), own)]);
            }
        }
        Rules::Amazons if piece == own => {
            for to in board.queen_moves(from) {
                for arrow in Text(board.with(&[(from, b'.')])).queen_moves(to) {
                    play(&[(from, b'.'), (to, own), (arrow, b'#')]);
                }
            }
        }
        Rules::Konane if piece == own => {
            for way in ROOK {
                for jumps in (1..).take_while(|n| holds(way, 2 * n - 1, enemy) && holds(way, 2 * n, b'.')) {
                    let passed = (0..2 * jumps).map(|steps| (beyond(from, way, steps), b'.'));
                    play(&passed.chain([(beyond(from, way, 2 * jumps), own)]).collect::<Vec<_>>());
                }
            }
        }
        Rules::Fission if piece == b'x' && holds(axis, 1, b'.') && holds(axis, -1, b'.') => {
            play(&[(from, b'.'), (beyond(from, axis, 1), b'x'), (beyond(from, axis, -1), b'x')]);
        }
        Rules::ToadsAndFrogs if piece == own && holds(forward, 1, b'.') => {
            play(&[(from, b'.'), (beyond(from, forward, 1), own)]);
        }
        Rules::ToadsAndFrogs if piece == own && holds(forward, 1, enemy) && holds(forward, 2, b'.') => {
            play(&[(from, b'.'), (beyond(from, forward, 2), own)]);
        }
        Rules::SkiJumps if piece.to_ascii_lowercase() == own => {
            let slope = board.line(from, forward, |piece| piece == b'.');
            slope.iter().for_each(|&to| play(&[(from, b'.'), (to, piece)]));
            if holds(forward, slope.len() as i32 + 1, OFF) {
                play(&[(from, b'.')]);
            }
            let below = beyond(from, (1, 0), 1);
            if piece != own && board.at(below).to_ascii_lowercase() == enemy && holds((1, 0), 2, b'.') {
                play(&[(from, b'.'), (below, enemy), (beyond(from, (1, 0), 2), piece)]);
            }
        }
        Rules::TopplingDominoes if piece == own || piece == b'e' => {
            for way in [(0, 1), (0, -1)] {
                let fallen =
                    board.line(from, way, |piece| piece.is_ascii_alphabetic()).into_iter().chain([from]);
                play(&fallen.map(|square| (square, b'.')).collect::<Vec<_>>());
            }
        }
        _ => {}
    }
    moves
}

pub(super) fn board_options(rules: Rules, board: &str, player: Player) -> BTreeSet<String> {
    let squares = board
        .split('|')
        .zip(0..)
        .flat_map(|(line, row)| (0..line.len() as i32).map(move |column| (row, column)));
    let text = Text(board.to_owned());
    squares.flat_map(|from| moves_from(rules, &text, from, player)).collect()
}

/// Who has coloured each vertex.
pub(super) type Colours = Vec<Option<u8>>;

/// In Snort no neighbour may have the other colour, and in Col none the same.
pub(super) fn colouring_options(
    is_snort: bool,
    edges: &[(usize, usize)],
    colours: &Colours,
    player: Player,
) -> BTreeSet<Colours> {
    let forbidden = Some(if is_snort { player.opponent() } else { player } as u8);
    let is_free = |&vertex: &usize| {
        let clashes = |&(a, b): &(usize, usize)| {
            a == vertex && colours[b] == forbidden || b == vertex && colours[a] == forbidden
        };
        colours[vertex].is_none() && !edges.iter().any(clashes)
    };
    let colour = |vertex| {
        (0..colours.len()).map(|v| if v == vertex { Some(player as u8) } else { colours[v] }).collect()
    };
    (0..colours.len()).filter(is_free).map(colour).collect()
}

/// Each piece's rows and columns.
pub(super) type Pieces = Vec<(u32, u32)>;

pub(super) fn cake_options(is_maundy: bool, pieces: &Pieces, player: Player) -> BTreeSet<Pieces> {
    let mut options = BTreeSet::new();
    for (i, &(rows, columns)) in pieces.iter().enumerate() {
        let side = if player == Player::Left { columns } else { rows };
        let part = |size| if player == Player::Left { (rows, size) } else { (size, columns) };
        for size in (1..side).filter(|size| !is_maundy || side % size == 0) {
            let mut option = if is_maundy {
                vec![part(size); (side / size) as usize]
            } else {
                vec![part(size), part(side - size)]
            };
            option.extend(pieces[..i].iter().chain(&pieces[i + 1..]));
            option.sort_unstable();
            options.insert(option);
        }
    }
    options
}

/// Whether each player, starting, wins in misère play.
pub(super) fn misere_wins<P: Clone + Eq + Hash>(
    position: &P,
    options: &impl Fn(&P, Player) -> BTreeSet<P>,
    memo: &mut HashMap<P, [bool; 2]>,
) -> [bool; 2] {
    if let Some(&known) = memo.get(position) {
        return known;
    }
    let wins = Player::BOTH.map(|player| {
        let moves = options(position, player);
        moves.is_empty()
            || moves.iter().any(|option| !misere_wins(option, options, memo)[player.opponent() as usize])
    });
    *memo.entry(position.clone()).or_insert(wins)
}

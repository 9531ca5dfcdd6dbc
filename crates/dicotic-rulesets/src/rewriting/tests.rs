//! Random rules on random boards, against a plain rewriting of strings.

use std::collections::{BTreeSet, HashMap};

use dicotic_partizan::{Budget, Game, Outcome, Player, Setup, Term};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Images, Rewriting};

type Board = Vec<Vec<char>>;

fn rows(text: &str) -> Board {
    text.split('|').map(|row| row.trim().chars().collect()).collect()
}

fn text(board: &Board) -> String {
    Vec::from_iter(board.iter().map(String::from_iter)).join("|")
}

fn mirrored(board: &Board) -> Board {
    board.iter().map(|row| row.iter().rev().copied().collect()).collect()
}

fn quarter_turned(board: &Board) -> Board {
    (0..board[0].len()).map(|column| board.iter().rev().map(|row| row[column]).collect()).collect()
}

/// What is known of a position from which every play ends.
#[derive(Clone, Copy)]
struct Facts {
    value: Game,
    impartial: Game,
    wins_misere: [bool; 2],
    shortest: u64,
    longest: u64,
}

struct Plain {
    rules: [Vec<(Board, Board)>; 2],
    /// `None` while a position is being searched.
    known: HashMap<Board, Option<Facts>>,
}

enum Obstacle {
    Cycle,
    TooLarge,
}

impl Plain {
    fn new(sides: &[Vec<String>; 2], images: Images) -> Plain {
        let rules = sides.each_ref().map(|side| {
            let mut rules = Vec::new();
            for (before, after) in side.iter().map(|rule| rule.split_once("->").unwrap()) {
                let mut rule = (rows(before), rows(after));
                for _ in 0..if images == Images::Turned { 4 } else { 1 } {
                    rules.push(rule.clone());
                    rules.extend((images != Images::None).then(|| (mirrored(&rule.0), mirrored(&rule.1))));
                    rule = (quarter_turned(&rule.0), quarter_turned(&rule.1));
                }
            }
            rules
        });
        Plain { rules, known: HashMap::new() }
    }

    fn options(&self, board: &Board, player: Player) -> BTreeSet<Board> {
        let rewritten = |(before, after): &(Board, Board), top: usize, left: usize| {
            let mut changes = Vec::new();
            for (row, (before, after)) in before.iter().zip(after).enumerate() {
                for (column, (&before, &after)) in before.iter().zip(after).enumerate() {
                    let square = board.get(top + row)?.get(left + column)?;
                    if before != '?' && before != *square {
                        return None;
                    }
                    changes.extend((after != '?').then_some((top + row, left + column, after)));
                }
            }
            let mut option = board.clone();
            changes.into_iter().for_each(|(row, column, kind)| option[row][column] = kind);
            Some(option)
        };
        let corners = || (0..board.len()).flat_map(|top| (0..board[0].len()).map(move |left| (top, left)));
        let rules = self.rules[player as usize].iter();
        rules.flat_map(|rule| corners().filter_map(|(top, left)| rewritten(rule, top, left))).collect()
    }

    fn facts(&mut self, board: &Board) -> Result<Facts, Obstacle> {
        if let Some(known) = self.known.get(board) {
            return known.ok_or(Obstacle::Cycle);
        } else if self.known.len() > 300.min(30_000 / board.concat().len()) {
            return Err(Obstacle::TooLarge);
        }
        self.known.insert(board.clone(), None);
        let mut sides = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            for option in self.options(board, player) {
                sides[player as usize].push(self.facts(&option)?);
            }
        }
        let all = sides.concat();
        let impartial = || all.iter().map(|option| option.impartial);
        let values = |side: usize| sides[side].iter().map(|option| option.value);
        let facts = Facts {
            value: Game::from_options(values(0), values(1)),
            impartial: Game::from_options(impartial(), impartial()),
            wins_misere: [0, 1].map(|side| {
                sides[side].is_empty() || sides[side].iter().any(|option| !option.wins_misere[1 - side])
            }),
            shortest: all.iter().map(|option| option.shortest + 1).min().unwrap_or(0),
            longest: all.iter().map(|option| option.longest + 1).max().unwrap_or(0),
        };
        self.known.insert(board.clone(), Some(facts));
        Ok(facts)
    }
}

fn check(sides: &[Vec<String>; 2], images: Images, board: &Board) {
    let budget = Budget::new();
    let game = Rewriting::new(&sides[0], &sides[1], images).unwrap().entry();
    let start = || game.start(Setup::Text(&text(board)), &mut Vec::new(), &budget).unwrap();
    let mut plain = Plain::new(sides, images);
    if Player::BOTH.iter().any(|&player| plain.options(board, player).len() > 40) {
        return;
    }
    for player in Player::BOTH {
        let moves = start().named_options(player, &budget).unwrap().unwrap();
        let written = |(_, option): &(String, Term)| rows(&option.as_position().unwrap().notation().unwrap());
        assert_eq!(BTreeSet::from_iter(moves.iter().map(written)), plain.options(board, player));
        assert_eq!(BTreeSet::from_iter(moves.iter().map(|(name, _)| name)).len(), moves.len());
    }
    let is_loopy = || start().as_position().unwrap().is_loopy(&budget).unwrap();
    let facts = match plain.facts(board) {
        Err(Obstacle::TooLarge) => return,
        Err(Obstacle::Cycle) if board.concat().len() > 12 => return,
        Err(Obstacle::Cycle) => return assert!(is_loopy()),
        Ok(facts) => facts,
    };
    // Who wins comes first, while the solvers know no value.
    assert_eq!(start().outcome(&budget), Ok(facts.value.outcome()));
    let beside = Game::UP + Game::STAR;
    assert_eq!((start() + beside.into()).outcome(&budget), Ok((facts.value + beside).outcome()));
    assert!(!is_loopy());
    assert_eq!(start().value(&budget), Ok(facts.value));
    let [left, right] = facts.wins_misere;
    assert_eq!(start().misere_outcome(&budget), Ok(Outcome::from_first_moves(left, right)));
    assert_eq!(start().impartial(&budget).unwrap().value(&budget), Ok(facts.impartial));
    assert_eq!(start().shortest_play(&budget), Ok(Some(facts.shortest)));
    assert_eq!(start().longest_play(&budget), Ok(Some(facts.longest)));
}

fn grid(kinds: &'static str, rows: usize, columns: usize) -> impl Strategy<Value = Board> {
    let square = prop::sample::select(Vec::from_iter(kinds.chars()));
    prop::collection::vec(prop::collection::vec(square, columns), rows)
}

fn rule(before: &'static str, after: &'static str) -> impl Strategy<Value = String> {
    let shape = prop::sample::select(vec![(1, 1), (1, 2), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2)]);
    let sides =
        shape.prop_flat_map(move |(rows, columns)| (grid(before, rows, columns), grid(after, rows, columns)));
    sides
        .prop_filter("it must change something", |(before, after)| {
            before.concat().into_iter().zip(after.concat()).any(|(old, new)| new != old && new != '?')
        })
        .prop_map(|(before, after)| format!("{} -> {}", text(&before), text(&after)))
}

/// Right's rules are often an image of Left's, so that there are symmetries to find, and near misses.
fn sides(before: &'static str, after: &'static str) -> impl Strategy<Value = [Vec<String>; 2]> {
    let side = move || prop::collection::vec(rule(before, after), 1..=2);
    let exchange = prop::sample::select(vec![["", ""], ["xo", "ox"], ["x.", ".x"], ["xo.", "o.x"]]);
    (side(), side(), 0..12, exchange).prop_map(|(left, right, turn, [old, new])| {
        let image = |side: &str| {
            let turned = (0..turn % 4).fold(rows(side), |board, _| quarter_turned(&board));
            let turned = text(&if turn >= 4 { mirrored(&turned) } else { turned });
            String::from_iter(turned.chars().map(|c| old.find(c).map_or(c, |at| new.as_bytes()[at].into())))
        };
        let images = left.iter().map(|rule| Vec::from_iter(rule.split("->").map(image)).join("->")).collect();
        [left, if turn < 8 { images } else { right }]
    })
}

/// A small board in a larger one, so that every width of word is met.
fn board(kinds: &'static str) -> impl Strategy<Value = Board> {
    let shape = prop::sample::select(vec![(1, 8), (8, 1), (2, 4), (3, 3), (4, 3), (2, 6), (1, 11)]);
    let frame = prop::sample::select(vec![
        (0, 0),
        (0, 0),
        (8, 8),
        (1, 63),
        (3, 21),
        (9, 7),
        (9, 12),
        (5, 90),
        (30, 30),
    ]);
    let small = shape.prop_flat_map(move |(rows, columns)| grid(kinds, rows, columns));
    (small, frame, any::<bool>()).prop_map(|(mut board, (rows, columns), is_last)| {
        let columns = board[0].len().max(columns);
        board.resize(board.len().max(rows), Vec::new());
        board.iter_mut().for_each(|row| row.resize(columns, 'z'));
        if is_last { quarter_turned(&quarter_turned(&board)) } else { board }
    })
}

fn game() -> impl Strategy<Value = ([Vec<String>; 2], Board)> {
    let alphabets = [
        (".", "#?", "....#"),
        ("xo", "xo..#", "xxoo."),
        ("xo..", "xo.#", "xo.."),
        ("xo.??", "xo.#??", "xo..#"),
        ("abcdefghijk", "ab#", "abcd"),
    ];
    prop::sample::select(alphabets.to_vec())
        .prop_flat_map(|(before, after, kinds)| (sides(before, after), board(kinds)))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_inference_agrees_with_plain_rewriting(
        (sides, board) in game(),
        images in prop::sample::select(vec![Images::None, Images::None, Images::Mirrored, Images::Turned]),
    ) {
        check(&sides, images, &board);
    }
}

#[test]
fn a_malformed_rule_is_refused_by_name_and_place() {
    for (rule, cause) in [
        ("x. -> x", "its sides have different shapes, 1 by 2 and 1 by 1"),
        ("x.", "it has no arrow"),
        ("x -> . -> o", "it has more than one arrow"),
        ("x? -> x?", "it changes nothing"),
        ("x.|. -> ..|.", "its left side is ragged: row 2 has length 1, but row 1 has 2"),
        ("x -> ", "row 1 of its right side is empty"),
        ("xé -> ..", "'é' in row 1, column 2 of its left side is no kind of square"),
    ] {
        let error = Rewriting::new(&["x -> ."], &["o -> .", rule], Images::None).unwrap_err();
        assert_eq!(error.to_string(), format!("Right's rule 2, {rule:?}: {cause}"));
    }
}

#[test]
fn the_rules_of_the_classics_show_their_symmetries_and_that_play_ends() {
    for (left, right, images, symmetries) in [
        (&[".|. -> #|#"][..], &[".. -> ##"][..], Images::None, 8),
        (&["xo -> .x"], &["ox -> .o"], Images::Turned, 16),
        (&["T. -> .T", "TF. -> .FT"], &[".F -> F.", ".TF -> FT."], Images::None, 4),
    ] {
        let rules = Rewriting::new(left, right, images).unwrap().0.rules.clone();
        assert_eq!((rules.symmetries.len(), rules.always_ends), (symmetries, true), "{left:?}");
    }
}

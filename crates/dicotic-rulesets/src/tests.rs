//! Components, symmetries, bounds and the search for the winner, against the plain game tree.

use std::hash::Hash;

use dicotic_base::{Budget, Player};
use dicotic_partizan::{Game, Position, Ruleset, Solver, Term};
use proptest::prelude::*;

use crate::bitboard::{self, Chessboard, Dominoes, Lanes, Layout};
use crate::board::OnGrid;
use crate::{Board, Cake, Colouring, Family, Moves, Rules};

/// The legal moves, and nothing else.
struct Plain<P>(std::marker::PhantomData<P>);

impl<P: Moves + Clone + Eq + Hash> Ruleset for Plain<P> {
    type Position = P;

    fn options(&self, position: &P, player: Player, mut visit: impl FnMut(P)) {
        position.moves(player, &Budget::new()).unwrap().into_iter().for_each(|(_, option)| visit(option));
    }
}

/// Checks a position, and the search in its `rules`, beside several other games. Gives its value.
fn check<P: Moves + Clone + Eq + Hash, R: Ruleset>(position: &P, (rules, start): (R, R::Position)) -> Game {
    let (budget, solver) = (Budget::new(), Solver::new(rules));
    let value = Solver::new(Plain(Default::default())).value(position, &budget).unwrap();
    assert_eq!(
        (position.value(&budget), position.outcome(&budget)),
        (Ok(value), Ok(value.outcome())),
        "{position}"
    );
    let [left, right] = Player::BOTH.map(|player| Game::from(value.stop(player)));
    for rest in [Game::ZERO, Game::STAR, -left, -right, Game::UP - left, -value] {
        assert_eq!(
            solver.search_outcome(std::slice::from_ref(&start), rest, &budget),
            Ok((value + rest).outcome()),
            "{position} + {rest}"
        );
    }
    value
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(2), cases: 24, failure_persistence: None, ..Default::default() })]

    #[test]
    fn boards(seeds in prop::collection::vec(any::<usize>(), 24), columns in 1usize..13) {
        for (rules, pieces, squares) in [
            (Rules::Domineering, ".....#", 22), (Rules::Cram, ".....#", 16), (Rules::Clobber, "xoxoxo.#", 13), (Rules::Amazons, ".....#xo", 10),
            (Rules::Konane, "xoxo...#", 24), (Rules::Fission, ".......x#", 24), (Rules::ToadsAndFrogs, "TTTFFF....#", 16),
            (Rules::SkiJumps, "......LRLRlr", 14), (Rules::TopplingDominoes, "lrlrlre.", 20),
        ] {
            let columns = if rules == Rules::SkiJumps { columns % 4 + 1 } else { columns.min(squares) };
            let row = |seeds: &[usize]| seeds.iter().map(|seed| &pieces[seed % pieces.len()..][..1]).collect::<String>();
            let board = Board::new(rules, &seeds[..squares].chunks_exact(columns).map(row).collect::<Vec<_>>().join("|")).unwrap();
            let value = check(&board, (OnGrid(rules), board.grid.clone()));
            if rules == Rules::ToadsAndFrogs {
                let strip = Board::new(rules, &row(&seeds[..squares])).unwrap();
                check(&strip, (Lanes, Lanes::pack(&strip.grid).unwrap()));
            }
            if rules.has_dominoes() && bitboard::fits_chessboard(&board.grid) {
                let (dominoes, bits) = (Dominoes { layout: Chessboard, is_cram: rules == Rules::Cram }, Chessboard.pack(&board.grid));
                prop_assert!(dominoes.bounds(&bits).is_none_or(|(low, high)| Game::from(i64::from(low)) <= value && value <= i64::from(high).into()));
                check(&board, (dominoes, bits));
            }
        }
    }

    #[test]
    fn graphs(edges in prop::collection::vec((0..10u8, 1..10u8), 0..16), tints in prop::collection::vec((0..10u8, any::<bool>()), 0..4)) {
        for mut graph in [Colouring::snort("").unwrap(), Colouring::col("").unwrap()] {
            for &(a, step) in &edges {
                graph = graph.joining(&a.to_string(), &((a + step) % 10).to_string()).unwrap();
            }
            for &(vertex, left) in &tints {
                graph = graph.touching(&vertex.to_string(), Player::BOTH[usize::from(left)]).unwrap();
            }
            check(&graph, graph.search());
        }
    }
}

#[test]
fn every_short_strip_of_toads_and_frogs_at_either_end_of_the_word() {
    let (family, plain, budget) = (
        Family::new(Rules::ToadsAndFrogs, 1, 8).unwrap(),
        Solver::new(Plain(Default::default())),
        Budget::new(),
    );
    let lanes = Solver::new(Lanes);
    for number in 0..family.count() {
        let (board, text) = (family.board(number), family.board(number).to_text());
        let value = plain.value_on_this_thread(&board, &budget).unwrap();
        assert_eq!(family.value(number, &budget), Ok(value), "{text}");
        for text in [format!("{text:#>32}"), text] {
            let lane = Lanes::pack(&Board::new(Rules::ToadsAndFrogs, &text).unwrap().grid).unwrap();
            assert_eq!(lanes.value_on_this_thread(&lane, &budget), Ok(value), "{text}");
        }
    }
}

#[test]
fn regions_are_the_same_on_small_boards_and_on_large() {
    let value = |text: String| Board::new(Rules::Amazons, &text).unwrap().value(&Budget::new()).unwrap();
    assert_eq!(value(format!("{:#<40}|{:#<40}", "x.##.#o", ".#o#x#.")), value("x.##.#o|.#o#x#.".to_owned()));
}

#[test]
fn cakes() {
    for cake in [(1, 5), (2, 4), (3, 3), (4, 2), (3, 4)]
        .into_iter()
        .flat_map(|(r, c)| [Cake::cutcake(r, c), Cake::maundy(r, c)])
        .flatten()
    {
        check(&cake, cake.search());
    }
}

#[test]
fn the_bounds_in_domineering_hold_on_every_board_of_4_by_4() {
    let (rules, budget) = (Dominoes { layout: Chessboard, is_cram: false }, Budget::new());
    let solver = Solver::new(rules.clone());
    for bits in (0..1u64 << 16).map(|n| (0..4).map(|row| (n >> (4 * row) & 15) << (8 * row)).sum()) {
        let ((low, high), value) =
            (rules.bounds(&bits).unwrap(), solver.value_on_this_thread(&bits, &budget).unwrap());
        assert!(Game::from(i64::from(low)) <= value && value <= i64::from(high).into(), "{bits:x}");
    }
}

#[test]
fn a_sum_of_different_rulesets_is_searched_as_one() {
    let budget = Budget::new();
    let board = |rules, text| Term::position(Board::new(rules, text).unwrap());
    // Neither of the large boards has a value within reach.
    let large = || {
        Term::position(Board::empty(Rules::Domineering, 8, 8).unwrap())
            + board(Rules::Clobber, "xoxoxo|oxoxox|xoxoxo|oxoxox|xxoxoo")
    };
    assert_eq!((large() + board(Rules::Clobber, "xxo") - large()).outcome(&budget), Ok(Game::UP.outcome()));
    let sum = board(Rules::Domineering, "..|..") + board(Rules::ToadsAndFrogs, "T.F");
    assert_eq!(sum.winning_moves(Player::Left, &budget).unwrap(), ["1: a1-a2", "1: b1-b2"]);
}

#[test]
fn long_strips_need_more_than_a_word() {
    let value = |text: String| {
        Board::new(Rules::Domineering, &text).unwrap().value(&Budget::new()).unwrap().to_string()
    };
    assert_eq!([".".repeat(101), ".|".repeat(200)].map(value), ["-50", "100"]);
}

#[test]
fn a_malformed_position_is_refused_at_its_place() {
    let message = |board: &str| Board::new(Rules::Domineering, board).unwrap_err().to_string();
    assert_eq!(message("...|.."), "the board is ragged: row 2 has length 2, but row 1 has 3");
    assert_eq!(message("..|.?"), "unknown square '?' in row 2, column 2");
    assert_eq!(Colouring::snort(".--.").unwrap_err().to_string(), "unexpected '-' at place 3 of the graph");
}

//! Components, symmetries, bounds and the search for the winner, against the plain game tree.

mod classics;
mod plain;
mod winners;

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use dicotic_base::{Budget, Outcome, Player};
use dicotic_partizan::{Game, InPlay, Position, Representative, Rulebook, Ruleset, Setup, Solver, Term};
use proptest::prelude::*;

use crate::bitboard::{self, Chessboard, Cram, Dominoes, Lanes, Layout};
use crate::cake::Knife;
use crate::{Board, Cake, Colouring, Family, Moves, Rules};

/// A rulebook's hooks for normal play, as the search for the winner uses them.
struct Hooks<R>(R);

impl<R: Rulebook + Copy> Ruleset for Hooks<R> {
    type Position = Vec<R::Position>;

    fn options(&self, pieces: &Self::Position, player: Player, mut visit: impl FnMut(Self::Position)) {
        for (_, option) in InPlay::sum(self.0, pieces.clone()).moves(player, &Budget::new()).unwrap() {
            visit(option.pieces().to_vec());
        }
    }

    fn components(&self, pieces: Self::Position, mut visit: impl FnMut(Self::Position)) {
        pieces.into_iter().for_each(|piece| self.0.components(piece, |component| visit(vec![component])));
    }

    fn representative(&self, mut component: Self::Position) -> Representative<Self::Position> {
        match self.0.representative(component.remove(0)) {
            Representative::Equal(position) => Representative::Equal(vec![position]),
            Representative::Negative(position) => Representative::Negative(vec![position]),
        }
    }
}

/// Checks a position against the same one under the `plain` rules, and the search in its `rules` beside
/// several other games. Gives its value.
fn check<P: Clone + Eq + Hash, R: Ruleset>(
    position: &impl Moves,
    (rules, start): (R, R::Position),
    (same, plain): (P, impl Fn(&P, Player) -> BTreeSet<P>),
) -> Game {
    let (budget, solver) = (Budget::new(), Solver::new(rules));
    let value = plain::value(&same, &plain, &mut HashMap::new());
    let [left, right] = plain::misere_wins(&same, &plain, &mut HashMap::new());
    let misere_outcome = position.as_played().and_then(|played| played.misere_outcome(&budget));
    assert_eq!(misere_outcome, Ok(Outcome::from_first_moves(left, right)), "{position}");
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

fn check_board<R: Ruleset>(board: &Board, search: (R, R::Position)) -> Game {
    let plain = |text: &String, player| plain::board_options(board.rules, text, player);
    for player in Player::BOTH {
        let moves = board.moves(player, &Budget::new()).unwrap();
        assert_eq!(
            moves.iter().map(|(_, option)| option.to_text()).collect::<BTreeSet<_>>(),
            plain(&board.to_text(), player)
        );
    }
    check(board, search, (board.to_text(), plain))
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
            let value = check_board(&board, (Hooks(rules.rulebook()), vec![board.grid.clone()]));
            if rules == Rules::ToadsAndFrogs {
                let strip = Board::new(rules, &row(&seeds[..squares])).unwrap();
                check_board(&strip, (Lanes, Lanes::pack(&strip.grid).unwrap()));
            }
            if matches!(rules, Rules::Domineering | Rules::Cram) && bitboard::fits_chessboard(&board.grid) {
                let (dominoes, bits) = (Dominoes { layout: Chessboard }, Chessboard.pack(&board.grid, b'.'));
                if rules == Rules::Cram {
                    check_board(&board, (Cram(dominoes), bits));
                } else {
                    prop_assert!(dominoes.bounds(&bits).is_none_or(|(low, high)| Game::from(i64::from(low)) <= value && value <= i64::from(high).into()));
                    check_board(&board, (dominoes, bits));
                }
            }
        }
    }

    #[test]
    fn graphs(edges in prop::collection::vec((0..10usize, 1..10usize), 0..16), tints in prop::collection::vec((0..10usize, 0..2usize), 0..4)) {
        for (is_snort, mut graph) in [(true, Colouring::snort(".;.;.;.;.;.;.;.;.;.").unwrap()), (false, Colouring::col(".;.;.;.;.;.;.;.;.;.").unwrap())] {
            let name = |vertex: usize| (vertex + 1).to_string();
            let mut pairs: Vec<(usize, usize)> = edges.iter().map(|&(a, step)| (a, (a + step) % 10)).collect();
            for &(a, b) in &pairs {
                graph = graph.joining(&name(a), &name(b)).unwrap();
            }
            // A tint is a neighbour that has been coloured.
            let mut colours = vec![None; 10];
            for &(vertex, side) in &tints {
                graph = graph.touching(&name(vertex), Player::BOTH[side]).unwrap();
                pairs.push((vertex, colours.len()));
                colours.push(Some(side as u8));
            }
            check(&graph, (graph.paint, graph.graph.clone()), (colours, |colours: &_, player| plain::colouring_options(is_snort, &pairs, colours, player)));
        }
    }
}

#[test]
fn every_short_strip_of_toads_and_frogs_at_either_end_of_the_word() {
    let (family, budget) = (Family::new(Rules::ToadsAndFrogs, 1, 8).unwrap(), Budget::new());
    let options = |text: &String, player| plain::board_options(Rules::ToadsAndFrogs, text, player);
    let mut known = HashMap::new();
    let lanes = Solver::new(Lanes);
    for number in 0..family.count() {
        let text = family.board(number).to_text();
        let value = plain::value(&text, &options, &mut known);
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
    for (rows, columns) in [(1, 5), (2, 4), (3, 3), (4, 2), (3, 4)] {
        for (is_maundy, cake) in [(false, Cake::cutcake(rows, columns)), (true, Cake::maundy(rows, columns))]
        {
            let cake = cake.unwrap();
            let plain = |pieces: &_, player| plain::cake_options(is_maundy, pieces, player);
            let knife = if is_maundy { Knife::Maundy } else { Knife::Cutcake };
            let piece = knife.start(Setup::Size { rows: rows as usize, columns: columns as usize }).unwrap();
            check(&cake, (Hooks(knife), vec![piece]), (vec![(rows, columns)], plain));
        }
    }
}

#[test]
fn the_bounds_in_domineering_hold_on_every_board_of_4_by_4() {
    let (rules, budget) = (Dominoes { layout: Chessboard }, Budget::new());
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

#[test]
fn a_tall_board_is_searched_on_its_side_in_a_sum() {
    let budget = Budget::new();
    let board = |rows, columns| Term::position(Board::empty(Rules::Domineering, rows, columns).unwrap());
    let clobber = || Term::position(Board::new(Rules::Clobber, "xxo").unwrap());
    for rows in 9..14 {
        let value = -board(2, rows).value(&budget).unwrap();
        assert_eq!(board(rows, 2).value(&budget), Ok(value));
        assert_eq!((board(rows, 2) + clobber()).outcome(&budget), Ok((value + Game::UP).outcome()));
        assert_eq!((board(rows, 2) + board(2, rows)).outcome(&budget), Ok(Outcome::Previous));
    }
}

#[test]
fn a_board_of_snort_is_its_grid_graph() {
    let value = |graph: Colouring| graph.value(&Budget::new()).unwrap();
    assert_eq!(value(Colouring::snort("..L|#.#").unwrap()), value(Colouring::snort(".-.(-L;-.)").unwrap()));
}

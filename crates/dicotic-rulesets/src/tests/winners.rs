//! The search for the winner, with each shortcut and without it, and the proofs that are made of it.

use std::collections::HashMap;
use std::time::Duration;

use dicotic_base::{Budget, Player, Shard, Stored};
use dicotic_partizan::{Game, Position, Proof, Prover, Ruleset, Shortcut, Term};
use proptest::prelude::*;

use super::plain;
use crate::bitboard::{Chessboard, Cram, Dominoes};
use crate::{Board, Rules};

fn board(rules: Rules, pieces: &str, seeds: &[usize], columns: usize) -> Board {
    let row =
        |seeds: &[usize]| seeds.iter().map(|seed| &pieces[seed % pieces.len()..][..1]).collect::<String>();
    Board::new(rules, &seeds.chunks_exact(columns).map(row).collect::<Vec<_>>().join("|")).unwrap()
}

fn plain_value(board: &Board) -> Game {
    let options = |text: &String, player| plain::board_options(board.rules, text, player);
    plain::value(&board.to_text(), &options, &mut HashMap::new())
}

/// Games that bring a sum with `value` close to 0, where a wrong bound would show.
fn rivals(value: Game) -> [Game; 6] {
    let [left, right] = Player::BOTH.map(|player| Game::from(value.stop(player)));
    let switch = Game::from_options([Game::from(2)], [Game::from(-1)]);
    [Game::ZERO, Game::STAR - left, Game::UP - right, switch, -value, Game::STAR - value]
}

/// The search alone must agree with the value: with all its shortcuts, without each, and with each alone.
fn check_shortcuts(sum: &Term, value: Game, are_alone: bool) {
    let budget = Budget::new();
    let switchable = || Shortcut::ALL.iter().copied().filter(|&shortcut| shortcut != Shortcut::Table);
    let mut settings: Vec<Vec<Shortcut>> = switchable().map(|one| vec![one, Shortcut::Turns]).collect();
    if are_alone {
        settings.extend(switchable().map(|one| switchable().filter(|&other| other != one).collect()));
    }
    for without in settings {
        let prover = Prover::without(&without);
        for rest in rivals(value) {
            let outcome = prover.outcome(&(sum.clone() + rest.into()), &budget);
            assert_eq!(
                outcome,
                Ok((value + rest).outcome()),
                "{:?} + {rest} without {without:?}",
                sum.as_position().map(Position::notation)
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(5), cases: 8, failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_shortcut_changes_an_answer(seeds in prop::collection::vec(any::<usize>(), 24), rows in 1usize..5) {
        for (rules, pieces, squares) in [
            (Rules::Domineering, ".......#", 20), (Rules::Cram, ".........#", 18), (Rules::Clobber, "xoxoxoxo.", 12),
            (Rules::Amazons, "......#xo", 8), (Rules::ToadsAndFrogs, "TF.", 14),
        ] {
            let board = board(rules, pieces, &seeds[..squares], squares / rows);
            check_shortcuts(&Term::position(board.clone()), plain_value(&board), true);
        }
    }

    #[test]
    fn nor_does_the_table(seeds in prop::collection::vec(any::<usize>(), 12), rows in 1usize..4) {
        let prover = Prover::without(&[Shortcut::Table, Shortcut::Values, Shortcut::Turns]);
        for (rules, pieces) in [(Rules::Domineering, "....#"), (Rules::Cram, "....#"), (Rules::Clobber, "xoxo.")] {
            let board = board(rules, pieces, &seeds, 12 / rows);
            prop_assert_eq!(prover.outcome(&Term::position(board.clone()), &Budget::new()), Ok(plain_value(&board).outcome()));
        }
    }

    /// Several parts are large at once, or several values are kept apart.
    #[test]
    fn nor_in_sums(seeds in prop::collection::vec(any::<usize>(), 48)) {
        let mixed = [(Rules::Domineering, ".....#", 3, 3), (Rules::Clobber, "xo", 3, 2), (Rules::Cram, "....#", 3, 2)];
        let hot = [(Rules::Domineering, "..........#", 4, 4), (Rules::Domineering, "....#", 3, 2)];
        let all_small = [(Rules::Clobber, "xo", 4, 2), (Rules::Clobber, "xo", 3, 2)];
        for parts in [&mixed[..], &hot, &all_small] {
            let boards = parts.iter().zip(seeds.chunks(16)).map(|(&(rules, pieces, columns, rows), seeds)| {
                board(rules, pieces, &seeds[..rows * columns], columns)
            });
            let sum = boards.clone().map(Term::position).reduce(|a, b| a + b).unwrap();
            check_shortcuts(&sum, boards.map(|board| plain_value(&board)).sum(), false);
        }
    }

    /// Too large for the plain tree, so the witness is the value, which other tests compare with that.
    #[test]
    fn nor_on_larger_boards(seeds in prop::collection::vec(any::<usize>(), 48), rows in 1usize..5) {
        let budget = Budget::new();
        let stones = if rows == 1 { 40 } else { 16 };
        for (rules, pieces, squares, columns) in [
            (Rules::Clobber, "xo", stones, stones / rows), (Rules::Domineering, "....#", 28, 4 + rows), (Rules::Cram, "......#", 24, 3 + rows),
        ] {
            let board = board(rules, pieces, &seeds[..squares], columns);
            let value = board.value(&budget).unwrap();
            for without in [&[Shortcut::Turns][..], &[Shortcut::Turns, Shortcut::Bounds, Shortcut::Couples]] {
                let prover = Prover::without(without);
                for rest in rivals(value).into_iter().take(if rules == Rules::Cram { 6 } else { 4 }) {
                    let outcome = prover.outcome(&(Term::position(board.clone()) + rest.into()), &budget);
                    prop_assert_eq!(outcome, Ok((value + rest).outcome()), "{} + {}", board, rest);
                }
            }
        }
    }
}

#[test]
fn a_large_heap_is_a_loss_only_beside_its_equal() {
    // This board is *4.
    let board = Term::position(Board::empty(Rules::Cram, 3, 6).unwrap());
    for heap in [3, 4, 5, 900] {
        let sum = board.clone() + Game::from(dicotic_partizan::Nimber::from(heap)).into();
        assert_eq!(
            Prover::without(&[Shortcut::Turns]).wins_first(&sum, Player::Left, &Budget::new()),
            Ok(heap != 4)
        );
    }
}

#[test]
fn a_pairing_is_claimed_only_for_regions_of_cram_that_are_zero() {
    let cram = Cram(Dominoes { layout: Chessboard });
    let mut claims = 0;
    // Every set that reads the same backwards, in rectangles of each parity. The wide one lets rows wrap.
    for (rows, columns) in [(4, 4), (3, 4), (4, 3), (3, 5), (2, 8)] {
        let squares: usize = rows * columns;
        for half in 1..1u32 << squares.div_ceil(2) {
            let is_empty = |at: usize| half >> at.min(squares - 1 - at) & 1 == 1;
            let bits = (0..squares)
                .filter(|&at| is_empty(at))
                .map(|at| 1u64 << (at / columns * 8 + at % columns))
                .sum();
            if cram.bounds(&bits).is_some() {
                let seeds: Vec<usize> = (0..squares).map(|at| is_empty(at).into()).collect();
                assert_eq!(plain_value(&board(Rules::Cram, "#.", &seeds, columns)), Game::ZERO, "{bits:x}");
                claims += 1;
            }
        }
    }
    assert!(claims > 500);
    assert_eq!([0x01_83, 0x3_80].map(|wrapped: u64| cram.bounds(&(wrapped << 1))), [None; 2]);
}

fn games() -> Vec<(Term, Game)> {
    let empty = |rules, rows, columns| Board::empty(rules, rows, columns).unwrap();
    let with = |board: Board, rest: Game| {
        (Term::position(board.clone()) + rest.into(), board.value(&Budget::new()).unwrap() + rest)
    };
    vec![
        with(empty(Rules::Domineering, 5, 5), Game::ZERO),
        with(empty(Rules::Domineering, 4, 5), Game::from(-1)),
        with(empty(Rules::Domineering, 4, 6), Game::UP),
        with(empty(Rules::Cram, 3, 7), Game::STAR),
        with(Board::new(Rules::Clobber, "xoxoxox|oxoxoxx").unwrap(), Game::STAR),
        with(Board::new(Rules::Clobber, "xx").unwrap(), Game::ZERO),
    ]
}

#[test]
fn two_rounds_of_shards_settle_any_game() {
    let folder = tempfile::tempdir().unwrap();
    let budget = Budget::new();
    let mut second_rounds = 0;
    for (game, value) in games() {
        let mut files = Vec::new();
        let merged = |files: &[std::path::PathBuf]| {
            let mut proof = Proof::new("G");
            files.iter().for_each(|path| proof.absorb(path).unwrap());
            proof.deduce(&game, &Prover::new(), &budget).map(|()| proof).unwrap()
        };
        for round in 0..2 {
            let earlier = merged(&files);
            second_rounds += usize::from(round == 1 && earlier.outcome().is_none());
            for index in 1..=3 {
                let mut proof = earlier.clone();
                proof.run(&game, &Prover::new(), Shard::new(index, 3).unwrap(), None, &budget).unwrap();
                files.push(folder.path().join(format!("{round}-{index}")));
                proof.save(&files[files.len() - 1]).unwrap();
            }
        }
        assert_eq!(merged(&files).outcome(), Some(value.outcome()), "{value}");
    }
    assert!((1..games().len()).contains(&second_rounds));
}

#[test]
fn a_proof_that_is_stopped_again_and_again_goes_on_from_its_checkpoint() {
    let mut stops = 0;
    for (game, value) in games() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("proof.json");
        for milliseconds in (1..).map(|round| round * 2) {
            let mut proof = Proof::new("G").with_turn(Duration::from_micros(300));
            let budget = Budget::new().with_timeout(Duration::from_millis(milliseconds));
            match proof.run(&game, &Prover::without(&[Shortcut::Turns]), Shard::WHOLE, Some(&path), &budget) {
                Ok(()) => break,
                Err(error) => assert!(error.interruption().is_some(), "{error}"),
            }
            stops += 1;
        }
        assert_eq!(Proof::load(&path).unwrap().outcome(), Some(value.outcome()), "{value}");
        assert!(Proof::new("H").absorb(&path).unwrap_err().to_string().contains("it is about G, not H"));
    }
    assert!(stops > 0);
}

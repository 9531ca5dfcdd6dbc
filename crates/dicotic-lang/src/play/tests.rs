use std::time::Duration;

use super::*;

#[test]
fn whoever_is_advised_of_a_win_goes_on_to_win() {
    let budget = Budget::new();
    for (game, position) in [
        ("nim", "3 4 5"),
        ("kayles", "7 9"),
        ("grundy", "11"),
        ("1,3,4", "16"),
        ("hackenbush", "e(l;r);LR;EE"),
        ("contorted", "2/5 -1/3 -1/7"),
        ("sylver", "6 7"),
        ("sylver", "4 6"),
        ("domineering", "3x4"),
        ("cram", "...|..#"),
        ("clobber", "xoxo|oxox"),
        ("amazons", "x..|..o"),
        ("konane", "xo.o|ox.."),
        ("fission", "...|.x.|..."),
        ("toads-and-frogs", "TT..FF"),
        ("ski-jumps", "L..|..R|..."),
        ("toppling-dominoes", "lrel"),
        ("snort", ".-.-.-."),
        ("col", ".-.(-.;-L)"),
        ("cutcake", "3x4"),
        ("maundy-cake", "4x6"),
    ] {
        for starter in Player::BOTH {
            let mut play = Match::new(game, position, starter, &budget).unwrap();
            let (start, mut verdicts) = (play.show(), Vec::new());
            assert!(play.play("99 z", &budget).is_err());
            while let Some(advice) = play.advise(&budget).unwrap() {
                assert_eq!(play.is_over(&budget), Ok(false));
                verdicts.push(advice.wins.unwrap());
                play.play(&advice.name, &budget).unwrap();
            }
            assert_eq!(play.is_over(&budget), Ok(true));
            assert!(
                verdicts.iter().rev().zip([true, false].iter().cycle()).all(|(a, b)| a == b),
                "{game} {verdicts:?}"
            );
            while play.undo() {}
            assert_eq!(play.show(), start);
        }
    }
}

fn sum(games: &[(&str, &str)], starter: Player) -> Match {
    let start =
        |&(game, position): &(&str, &str)| Match::new(game, position, starter, &Budget::new()).unwrap();
    games.iter().map(start).reduce(|sum, next| sum.plus(next).unwrap()).unwrap()
}

#[test]
fn advice_in_a_sum_follows_its_value() {
    let budget = Budget::new();
    let games = [
        ("nim", "1 2"),
        ("domineering", "2x3"),
        ("contorted", "2/5"),
        ("hackenbush", "e(l;r);LR"),
        ("cutcake", "2x3"),
    ];
    let value = |game| sum(&[game], Player::Left).position().value(&budget).unwrap();
    for (g, h) in games.into_iter().flat_map(|g| games.map(|h| (g, h))) {
        for starter in Player::BOTH {
            let mut play = sum(&[g, h], starter);
            let wins = (value(g) + value(h)).outcome().wins_first(starter);
            while let Some(advice) = play.advise(&budget).unwrap() {
                assert_eq!(advice.wins, Some(wins == (play.turn() == starter)), "{g:?} + {h:?}");
                play.play(&advice.name, &budget).unwrap();
            }
            assert_eq!(play.is_over(&budget), Ok(true));
            assert_eq!(play.turn() != starter, wins);
        }
    }
}

#[test]
fn a_move_in_a_sum_needs_its_number_only_if_it_fits_several_games() {
    let budget = Budget::new();
    let mut play = sum(&[("nim", "3"), ("cram", "1x2"), ("nim", "3")], Player::Left);
    assert!(play.play("3 to 1", &budget).unwrap_err().to_string().contains("more than one"));
    assert!(play.play("4: 3 to 1", &budget).is_err());
    ["b1 a1", "3: 3 to 1"].iter().for_each(|name| play.play(name, &budget).unwrap());
    let record = [(Player::Left, "2: a1-b1".to_owned()), (Player::Right, "3: 3 to 1".to_owned())];
    assert_eq!(play.record(), record);
    assert_eq!(play.components()[2].show(), "heaps: 1");
    assert!(play.plus(sum(&[("hydra", "(())")], Player::Left)).is_err());
}

#[test]
fn a_move_may_name_its_row() {
    let budget = Budget::new();
    for (game, position, name, after) in [
        ("nim", "3 5 3", "3 to 1 in row 3", "heaps: 3 5 1"),
        ("contorted", "2/5 2/5", "2/5 to 1/3 in row 2", "fractions: 2/5 1/3"),
    ] {
        let mut play = sum(&[(game, position)], Player::Left);
        assert!(play.play(&name.replace("row ", "row 1"), &budget).is_err());
        play.play(name, &budget).unwrap();
        assert_eq!(play.show(), after);
    }
    let slip = sum(&[("nim", "3")], Player::Left).play("3", &budget).unwrap_err();
    assert!(!slip.to_string().contains("split"));
}

#[test]
fn with_no_time_to_think_the_engine_still_moves() {
    let budget = Budget::new();
    for games in [
        &[("sylver", "59 53")][..],
        &[("domineering", "9x9")],
        &[("grundy", "4000000000")],
        &[("sylver", "5 7"), ("nim", "2")],
        &[("backsliding", "T.F"), ("nim", "2")],
    ] {
        let mut play = sum(games, Player::Left);
        let advice = play.advise_within(Duration::from_millis(1), &budget).unwrap().unwrap();
        assert_eq!(advice.wins, None, "{games:?}");
        play.play(&advice.name, &budget).unwrap();
    }
}

#[test]
fn every_opening_is_won_by_whoever_starts_as_left() {
    let budget = Budget::new();
    for entry in Session::new().rulesets() {
        let about = entry.about();
        let start = |position| Match::of(entry, position, Player::Left, &budget).unwrap();
        let advice = start(about.opening).advise(&budget).unwrap();
        assert_eq!(advice.and_then(|advice| advice.wins), Some(true), "{}", about.title);
        assert!(!about.summary.is_empty());
        about.presets.iter().for_each(|(_, preset)| assert_eq!(start(preset).is_over(&budget), Ok(false)));
    }
}

#[test]
fn the_opening_hydra_dies_in_10_to_40_chops() {
    let (budget, mut rng) = (Budget::new(), fastrand::Rng::with_seed(21));
    let opening = Session::new().ruleset("hydra").unwrap().about().opening;
    for _ in 0..50 {
        let mut play = sum(&[("hydra", opening)], Player::Left);
        while !play.is_over(&budget).unwrap() {
            _ = play.play(&rng.u8(1..4).to_string(), &budget);
        }
        assert!((10..=40).contains(&play.record().len()));
    }
}

//! Values, kos and best moves.

use dicotic_go::{Budget, ErrorKind, Game, Go, Player, Position};
use dicotic_partizan::endgame::Endgame;
use dicotic_partizan::{Dyadic, Term};
use dicotic_surreal::Rational;
use fastrand::Rng;

use crate::go;
use crate::plain::Board;

fn value(text: &str) -> Game {
    go(text).value(&Budget::new()).unwrap()
}

fn corridor(inside: &str) -> Game {
    let wall = "X".repeat(inside.len());
    value(&format!("{wall}|{inside}|{wall}")).chill(&Budget::new()).unwrap()
}

#[test]
fn corridors_chill_as_berlekamp_and_wolfe_found() {
    for n in 2..=8 {
        let empty = ".".repeat(n as usize);
        assert_eq!(corridor(&format!("O{empty}X")), (Dyadic::from(n - 2) + Dyadic::new(2, n as u64)).into());
        assert_eq!(corridor(&format!("O{empty}O")), (Dyadic::from(n - 4) + Dyadic::new(8, n as u64)).into());
    }
    for (inside, chilled) in [("O.oX", "1*"), ("O..oX", "2^"), ("O...oX", "3^^*"), ("O..ooX", "4+{0||0|-2}")]
    {
        assert_eq!(corridor(inside), chilled.parse().unwrap(), "{inside}");
    }
}

#[test]
fn capitals_are_immortal_and_prisoners_are_spare_moves() {
    assert_eq!(
        [".x.|xxx|OOO", ".X.|XXX|OOO", ".x.|Xxx|OOO", "X.X-3"].map(value),
        [0, 2, 2, -2].map(Game::from)
    );
    assert_eq!(go("x . X\nx#O + 12").to_string(), "x.X|x#O+12");
}

#[test]
fn bad_boards_are_refused_with_their_place() {
    for (text, message) in [
        ("X.|XXX", "row 2 has length 3"),
        ("X.z", "'z' in row 1, column 3"),
        ("XoX|XXX", "the chain at B2 has no liberty"),
        ("|", "no points"),
        (&".".repeat(10_001), "at most 10000"),
    ] {
        assert!(text.parse::<Go>().unwrap_err().to_string().contains(message), "{message}");
    }
    for side in [5, 9] {
        let error = go(&vec![".".repeat(side); side].join("|")).value(&Budget::new()).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Limit && error.to_string().contains("the region at A1 is too large")
        );
    }
}

#[test]
fn a_ko_has_no_value_even_if_it_is_hidden() {
    let budget = Budget::new();
    for text in ["XXOO|Xo.O", "XXOO|X..O"] {
        let error = go(text).value(&budget).unwrap_err();
        assert!(error.kind() == ErrorKind::Domain && error.to_string().contains("B1 and C1"));
        assert!(go(text).outcome(&budget).is_err());
    }
    let sides = Player::BOTH.map(|winner| go("XXOO|X..O").bound(winner, &budget).unwrap().to_string());
    assert_eq!(sides, ["{1|*}", "{*|-1}"]);
    let ko = go("XXOO|Xo.O+2").ko_thermograph(&budget).unwrap().unwrap();
    assert_eq!([ko.mean(), ko.temperature()].map(ToString::to_string), ["7/3", "1/3"]);
    assert!(go("XXOO.|Xo.OO").ko_thermograph(&budget).is_err());
}

#[test]
fn a_ko_is_not_retaken_at_once() {
    let budget = Budget::new();
    let moves = |term: &Term, player| term.named_options(player, &budget).unwrap().unwrap();
    let (_, taken) = moves(&Term::position(go("XXOO|Xo.O")), Player::Left).remove(0);
    assert!(moves(&taken, Player::Right).is_empty());
    let later = taken.as_position().unwrap().after_move_elsewhere().unwrap();
    assert_eq!(moves(&later, Player::Right)[0].0, "B1");
}

#[test]
fn bounds_are_those_of_sidling_the_whole_board() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::new());
    let mut kos = 0;
    for round in 0..150 {
        // Boards with few immortals have symmetric regions.
        let letters: &[u8] = if round % 5 == 0 { b"......xo##" } else { b"....xoXXOO#" };
        let board = Board::random(&mut rng, 3, 3, letters, 6);
        let graph = board.graph();
        let bounds = Player::BOTH.map(|winner| go(&board.text()).bound(winner, &budget).unwrap());
        assert_eq!(bounds, Player::BOTH.map(|winner| graph.sidle(winner)), "{}", board.text());
        assert_eq!(go(&board.text()).value(&budget).ok(), (bounds[0] == bounds[1]).then_some(bounds[0]));
        kos += usize::from(bounds[0] != bounds[1]);
    }
    assert!((20..130).contains(&kos), "{kos}");
}

#[test]
fn walls_are_those_of_scaffolds_on_a_fine_grid() {
    const STEPS: i64 = 48;
    let (mut rng, budget) = (Rng::with_seed(2), Budget::new());
    let float = |x: Rational| {
        x.numerator().to_string().parse::<f64>().unwrap()
            / x.denominator().to_string().parse::<f64>().unwrap()
    };
    let (mut rated, mut refused) = (0, 0);
    while rated < 40 {
        let board = Board::random(&mut rng, 2, 4, b"...xoXO", 5);
        let position = go(&board.text());
        let Some(thermograph) =
            position.ko_thermograph(&budget).transpose().filter(|_| position.regions().unwrap().len() == 1)
        else {
            continue;
        };
        let graph = board.graph();
        let [upper, lower] =
            Player::BOTH.map(|start| graph.walls(start, 1.0 / STEPS as f64, 7 * STEPS as usize).concat());
        let are_near = |a: &[f64], b: &[f64]| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 0.1);
        let Ok(thermograph) = thermograph else {
            assert!(!are_near(&upper, &lower), "{}", board.text());
            refused += 1;
            continue;
        };
        let grid =
            Vec::from_iter((-STEPS..6 * STEPS).map(|i| format!("{i}/{STEPS}").parse::<Rational>().unwrap()));
        let wall = |player| {
            Vec::from_iter(grid.iter().map(|t| float(thermograph.stop(player, t, &budget).unwrap())))
        };
        let walls = Player::BOTH.map(wall).concat();
        assert!(are_near(&walls, &upper) && are_near(&walls, &lower), "{}", board.text());
        rated += 1;
    }
    assert!(refused > 0);
}

#[test]
fn advice_agrees_with_a_minimax_of_the_whole_board() {
    let (mut rng, budget) = (Rng::with_seed(3), Budget::new());
    let mut tried = 0;
    while tried < 40 {
        let board = Board::random(&mut rng, 4, 5, b"...xoXXXOOO", 8);
        let position = Term::position(go(&board.text()));
        let hot =
            |region: &&Term| region.value(&budget).is_ok_and(|value| value.left_stop() != value.right_stop());
        if position.value(&budget).is_err() || position.regions().iter().filter(hot).count() < 2 {
            continue;
        }
        let (score, mut moves) = board.graph().minimax();
        moves.sort();
        // White's advice in the negative of the board is the same.
        for (sum, player) in [(position.clone(), Player::Left), (-position.clone(), Player::Right)] {
            let best = Endgame::new(&sum, &budget).unwrap().best_moves(player).unwrap();
            let mut names = Vec::from_iter(best.iter().map(|choice| choice.name.clone()));
            names.sort();
            assert_eq!(
                (player.signed(best[0].score.clone()), &names),
                (score.into(), &moves),
                "{}",
                board.text()
            );
        }
        tried += 1;
    }
}

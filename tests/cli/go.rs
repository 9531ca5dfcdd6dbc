//! `dicotic go`, and Go in the language and in play.

use crate::{dicotic, dicotic_reading};

const KO: &str = "XXOOO|Xo.OO|XXOOO|O..XX";

#[test]
fn an_analysis_is_also_json_a_table_and_a_figure() {
    // The name of a player is in Latin-1, as older servers save it.
    let game = b"(;SZ[5:3]KM[0.5]PB[Andr\xe9]AB[aa:ea][eb][ac:ec]AW[ab];W[];B[])";
    let analyse = |format| {
        dicotic_reading(
            game,
            &["go", "analyse", "-", "--safe", "A3,a2", "--prisoners", "-0", "--format", format],
        )
    };
    let answer = analyse("json").json().remove(0);
    assert_eq!((&answer["count"], &answer["regions"][0]["temperature"]), (&"3/4".into(), &"3/4".into()));
    let advice = &answer["advice"][0];
    assert_eq!([&advice["player"], &advice["moves"][0], &advice["at_least"]], ["White", "B2", "1/2"]);
    assert_eq!(answer["assumptions"][0], "the stones joined to A3 and A2 are safe");
    assert!(analyse("csv").stdout.contains("1,B2,3,5/4,3/4,gote,"));
    assert!(analyse("svg").stdout.contains("the best move is B2"));
}

#[test]
fn a_damaged_file_is_refused_with_its_place() {
    let output = dicotic_reading(b"(;SZ[9];B[aa]\n;W[aa])", &["go", "analyse", "-"]);
    assert!(output.code == 2 && output.stderr.contains("line 2, column 1: move 2"), "{}", output.stderr);
}

#[test]
fn a_ko_is_rated_by_convention_and_never_given_a_value() {
    for needs_value in [
        "#",
        "# + 0",
        "chill(#)",
        "outcome(#)",
        "# == #",
        "outcome(# - #)",
        "winning_moves(#)",
        "thermograph(#)",
        "termination(#)",
    ] {
        let answer =
            dicotic(&["eval", "--format", "json", &needs_value.replace('#', &format!("go({KO:?})"))])
                .json()
                .remove(0);
        assert_eq!(answer["error"]["kind"], "domain", "{needs_value}");
    }
    let output =
        dicotic(&["eval", &format!("let g = go({KO:?}) in [mean(g), temperature(g), best_moves(g, L)]")]);
    assert_eq!(output.stdout.trim(), r#"[1/3,1/3,[[1,"C3",-1]]]"#);
    assert!(
        output.stderr.contains("by convention") && output.stderr.contains("heuristic"),
        "{}",
        output.stderr
    );
}

#[test]
fn in_play_a_ko_is_retaken_only_after_a_move_elsewhere() {
    use dicotic_lang::{Budget, Match, Player};
    let budget = Budget::new();
    let start = |game, position| Match::new(game, position, Player::Left, &budget).unwrap();
    let mut play = start("go", "XXOO|Xo.O").plus(start("cram", "1x6")).unwrap();
    play.play("1: c1", &budget).unwrap();
    assert!(play.play("1: b1", &budget).is_err());
    play.play("2: a1-b1", &budget).unwrap();
    assert!(play.undo() && play.play("1: b1", &budget).is_err());
    for name in ["2: a1-b1", "1: prisoner", "1: b1"] {
        play.play(name, &budget).unwrap();
    }
    assert!(play.show().contains("White holds 1 prisoner."));
}

#[test]
fn a_hint_in_a_sum_gives_the_score() {
    let output =
        dicotic_reading(b"hint\n", &["play", "go", "XXXX|O.oX|XXXX", "--plus", "go", "XXXX|O..X|XXXX"]);
    assert!(output.stdout.contains("1: B2 wins. With perfect play Left's score is 2."), "{}", output.stdout);
}

#[test]
fn a_multiple_of_a_board_is_so_many_boards() {
    assert_eq!(
        dicotic(&["eval", r#"best_moves(2·go("XXXX|O.oX|XXXX"), L)"#]).stdout.trim(),
        r#"[[1,"B2",2]]"#
    );
}

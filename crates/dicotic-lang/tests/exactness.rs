//! Answers that once were wrong in silence, a kind to a test.

use dicotic_base::{Budget, Error, ErrorKind, Shard};
use dicotic_lang::{Search, Session};
use dicotic_notation::Style;

/// The answer, and its notes.
fn evaluate(text: &str) -> Result<(String, Vec<String>), Error> {
    let (budget, mut notes) = (Budget::new(), Vec::new());
    let answer = Session::new().evaluate(text, &budget, &mut notes)?.to_text(Style::Ascii, &budget)?;
    Ok((answer, notes.into_iter().map(|note| note.message).collect()))
}

/// Checks lines of `input => answer`. Each has one note that holds `noted`, or with that empty none.
fn assert_answers(table: &str, noted: &str) {
    for line in table.lines() {
        let (input, wanted) = line.trim().rsplit_once(" => ").unwrap();
        let (answer, notes) = evaluate(input).unwrap_or_else(|error| panic!("{input}: {error}"));
        assert_eq!((&*answer, notes.len()), (wanted, usize::from(!noted.is_empty())), "{input}: {notes:?}");
        assert!(notes.iter().all(|note| note.contains(noted)), "{input}: {notes:?}");
    }
}

fn search(rules: &str, size: (usize, usize), condition: &str) -> Search {
    let shard = |index| {
        let mut shard =
            Search::of(&Session::new(), rules, size, condition, Shard::new(index, 2).unwrap()).unwrap();
        shard.run(None, &Budget::new()).map(|()| shard).unwrap()
    };
    Search::merge(&[shard(1), shard(2)]).unwrap()
}

#[test]
fn what_is_unknown_stays_unknown() {
    assert_answers(
        "(tiny(1) << 40.tiny(1)) == false => unknown
        (tiny(1) << 40.tiny(1)) != true => unknown
        unknown == unknown => unknown
        [1,[unknown]] == [1,[P]] => unknown
        [unknown,1] == [unknown,2] => false
        [unknown] != [unknown,1] => true
        [is_unknown(tiny(1) << 40.tiny(1)), is_unknown(^ << 1)] => [true,false]",
        "",
    );
    let boards = search("domineering", (1, 2), "[G, unknown] == [-1, true]");
    assert_eq!((boards.found().count(), boards.undecided().collect()), (0, vec![("..", "-1")]));
}

#[test]
fn in_misere_play_every_kind_of_term_counts_as_it_is_played() {
    assert_answers(
        "misere_outcome(2.(1/2)+*) => R
        misere_outcome((1/2)·2+*) => R
        misere_outcome(mul(-2,1/2)+*) => L
        misere_outcome(1+*) => N
        misere_outcome((1+0)·(*2+*2)) => P
        misere_outcome(selective_sum(*2+*2,0)) => P
        misere_outcome(canonical(*2+*2)) => N
        misere_outcome(sum([1,-1])+*) => P",
        "",
    );
    for text in [
        "misere_outcome({0|1/3})",
        "{-1/3|1/3}:1",
        "formal_birthday(1+{0|1/3})",
        "misere_outcome(contorted(2/5))",
    ] {
        assert_eq!(evaluate(text).unwrap_err().kind(), ErrorKind::Domain, "{text}");
    }
    // The value 0 is N in misère play, but two rows of four are played as *2+*2.
    let strips = search("cram", (1, 9), "[G, misere_outcome(G)] == [0, P]");
    let found = ["....#....", "#########"].map(|strip| strips.found().any(|(board, _)| board == strip));
    assert_eq!(found, [true, false]);
}

#[test]
fn a_canonical_form_that_stands_for_a_tree_is_noted() {
    assert_answers(
        r#"hackenbush("l;r"):1 => 1
        ordinal_sum(hackenbush("l;r"), 1) => 1
        let g = -{|hackenbush("l;r")} in (g:1):1 => 3
        hackenbush("l;r"):on => on
        formal_birthday(domineering(3,3)) => 2
        conway_product(cram(1,5), cram(1,5)) => 0
        (2·*):1 => 1
        selective_sum({*|*},0):1 => 1"#,
        "game_tree",
    );
    assert_answers(
        r#"game_tree(hackenbush("l;r")):1 => 1/2
        formal_birthday(game_tree(domineering(3,3))) => 4
        game_tree(2·*):1 => ^
        sum([*,*]):1 => ^
        canonical(hackenbush("l;r")):1 => 1
        1:hackenbush("l;r") => 1
        (2·3):1 => 7"#,
        "",
    );
}

#[test]
fn a_winning_move_is_named_as_it_is_played() {
    assert_answers(
        r#"winning_moves(contorted(2/5)) => [["2/5 to 1/3","2/5 to 1/4","2/5 to 0"],[]]
        winning_moves(contorted([-1/3,-1/3]), "R") => ["-1/3 to 0"]
        winning_moves(contorted(2) + 1, "L") => ["1: 2 to 1","1: 2 to 0","1: 2 to -1","2: to 0"]
        winning_moves(childish_hackenbush("ll")) => [["2"],[]]
        winning_moves(garden([[2,0],[1,0]])) => [["1 to height 1"],["1 to height 1"]]"#,
        "",
    );
}

#[test]
fn semigroups_are_compared_by_inclusion() {
    assert_answers(
        "<3,5> == <3,5,8> => true
        ⟨5,3⟩ != <0,3,5> => false
        [<3,5> <= <4,7>, <4,7> <= <3,5>, <3,5> <> <4,7>] => [false,false,true]
        [<3,5> < <2,3>, <4,6> == <4,6,10>, <4,6> > <8,10>, <2,3> <= <1>] => [true,true,true,true]
        compare(<3,5,7>, <3,5>) => >
        let s = semigroup_from_gaps([1,2,4,7]) in [s,1] == [<8,5,3>,1] => true
        [length(<3,5,8>), <*,1> == <*,1>] => [3,true]",
        "",
    );
    assert_answers("<3,5> == [3,5] => true\n<3,5,8> == [3,5] => true\n<3,5> == [3,7] => false", "plain list");
}

#[test]
fn easy_questions_on_semigroups_need_no_long_list() {
    assert_answers(
        "[length(semigroups_with_genus(20)), semigroups_with_genus(20)[1], semigroups_with_genus(3)[[-1]]] => [37396,<2,41>,[<4,5,6,7>]]
        [factorisations(<3,5>, -1), factorisations(<1000,1002,1004,1006,1008,1010,1000001>, 500001)] => [[],[]]
        [semigroup_from_interval(2, 10**7), semigroup_from_interval(1/10**9, 10**9), semigroup(1)] => [<2,3>,<1>,<1>]
        length(minimal_presentation(<3,10**9+1,10**9+3>)) => 3",
        "",
    );
}

#[test]
fn a_number_that_could_not_be_read_back_is_not_written() {
    let most = "2**2097151";
    assert_eq!(evaluate(&format!("{most} + {most} > {most}")).unwrap().0, "true");
    for text in [format!("{most} + {most}"), format!("[birthday({most}·(4.^))]")] {
        assert!(evaluate(&text).unwrap_err().to_string().contains("could not be read back"));
    }
}

#[test]
fn spaces_that_could_be_squares_are_noted() {
    assert_answers(r#"toads_and_frogs("t tf") => 0"#, "the board is TTF;");
    assert_answers("domineering(\" ..|.. \") => +-1\ndomineering(\"..||..\") => +-1", "the board is ..|..;");
    assert_answers(r#"backsliding("T .") => on"#, "the board is T.;");
    assert_answers(r#"stalk("LR L") => 3/4"#, "a space between edges");
    assert_answers(
        r#"domineering(".. | ..") => +-1
        domineering("\n  ..\n  ..\n") => +-1
        hackenbush("l ; r") => 0"#,
        "",
    );
}

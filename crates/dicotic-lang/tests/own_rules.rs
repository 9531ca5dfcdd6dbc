//! Rulesets that are written in the language, and the classics that are checked against them.

use dicotic_lang::{Budget, ErrorKind, Match, Player, Result, Search, Session, Shard, Style};

fn ask_in(session: &mut Session, text: &str) -> Result<String> {
    let budget = Budget::new();
    session.evaluate(text, &budget, &mut Vec::new())?.to_text(Style::Ascii, &budget)
}

fn ask(text: &str) -> Result<String> {
    ask_in(&mut Session::new(), text)
}

#[track_caller]
fn holds(text: &str) {
    assert_eq!(ask(text).as_deref(), Ok("true"), "{text}");
}

/// Every board of a size, with its value.
fn values(game: &str, size: (usize, usize)) -> Vec<(String, String)> {
    let session = Session::new();
    let mut search = Search::of(&session, game, size, "true", Shard::WHOLE).unwrap();
    search.run_in(&session, None, &Budget::new()).unwrap();
    let mut found = Vec::from_iter(search.found().map(|(board, value)| (board.to_owned(), value.to_owned())));
    found.sort();
    found
}

#[test]
fn the_classics_as_rules_agree_with_those_built_in() {
    for (built_in, rules, size) in [
        ("domineering", r#"ruleset(".|. -> #|#", ".. -> ##")"#, (3, 4)),
        ("cram", r#"ruleset(".. -> ##", "turned")"#, (3, 3)),
        ("clobber", r#"ruleset("xo -> .x", "ox -> .o", "turned")"#, (2, 4)),
        ("toads_and_frogs", r#"ruleset(["T. -> .T", "TF. -> .FT"], [".F -> F.", ".TF -> FT."])"#, (1, 8)),
        (
            "konane",
            r#"ruleset(["xo. -> ..x", "xo.o. -> ....x"], ["ox. -> ..o", "ox.x. -> ....o"], "turned")"#,
            (1, 6),
        ),
    ] {
        assert_eq!(values(rules, size), values(built_in, size), "{built_in}");
    }
}

#[test]
fn the_classics_as_functions_agree_with_those_built_in() {
    holds(
        "w = ruleset(p -> concat([[a, p[2]] for a in [0..p[1]-1]], [[p[1], b] for b in [0..p[2]-1]],
                                 [[p[1]-k, p[2]-k] for k in [1..min(p)]]));
         all(w(a, b) == wythoff(a, b) for a in [0..12] for b in [0..20])",
    );
    holds(
        "k = ruleset(n -> [parts(a, n-t-a) for t in [1,2] for a in [0..n-t]]);
         all(k(n) == kayles(n) and misere_outcome(k(n)) == misere_outcome(kayles(n))
             and shortest_play(k(n)) == shortest_play(kayles(n)) for n in [0..12])",
    );
    holds(
        "s = ruleset(n -> [n-k for k in [1,4] where k <= n], n -> [n-k for k in [2,3] where k <= n]);
         all(s(n) == partizan_subtraction([1,4], [2,3], n) for n in [0..20])",
    );
    holds(r#"all(node_kayles(Graph.Path(n)) == heap("0.137", n) for n in [1..20])"#);
    holds("all(arc_kayles(Graph.Path(n)) == dawsons_kayles(n) for n in [1..20])");
    holds(
        "all(shortest_play(brussels_sprouts(n)) == 5*n - 2 == longest_play(brussels_sprouts(n)) for n in [1..5])",
    );
}

#[test]
fn a_cycle_makes_a_loopy_game_only_where_it_can_be_reached() {
    let rules = "r = ruleset(n -> if n == 2 then [2] else [] end, n -> if n > 0 then [n-1] else [] end); ";
    assert_eq!(
        ask(&format!("{rules}[r(1), r(2), termination(r(1)), termination(r(3))]")).as_deref(),
        Ok(&*format!(r#"[-1,{},"bounded","loopy"]"#, ask("{pass|-1}").unwrap()))
    );
    assert_eq!(ask(&format!("{rules}shortest_play(r(3))")).as_deref(), Ok("3"));
    assert_eq!(ask(&format!("{rules}longest_play(r(3))")).unwrap_err().kind(), ErrorKind::Domain);
}

#[test]
fn a_function_that_misbehaves_is_refused_at_its_position() {
    for (text, cause) in [
        ("ruleset(n -> 3)(1)", "the options of the position 1: expected a list of positions, but found 3"),
        (
            "ruleset(n -> [], n -> [1/(n-1) for k in [1] where n > 0])(2)",
            "Right's options of the position 1: ",
        ),
        ("ruleset(n -> [sum])(4)", "the options of the position 4: expected a position"),
        ("ruleset(n -> parts(0, 0))(4)", "found the parts of a position"),
        (
            "ruleset(n -> [n + 1])(0)",
            "play from 0 has not ended after 1000000 moves, at the position 1000001",
        ),
        ("ruleset(s -> [concat(s, [0])])([])", "a position may have 1000 elements"),
        ("ruleset(n -> [parts(n, 0) for k in [1..n]])(1)", "the position 1 can come back beside other parts"),
    ] {
        let error = ask(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_ruleset_keeps_its_variables_and_reads_back() {
    let mut session = Session::new();
    let text =
        ask_in(&mut session, "k = 2; f(0) := []; f(n) := [max(n-k, 0)]; r = ruleset(f, n -> []); k = 1; r");
    assert_eq!(ask_in(&mut session, "r(6)").as_deref(), Ok("3"));
    assert_eq!(ask(&format!("{}; s = _; s(6)", text.unwrap())).as_deref(), Ok("3"));
    let text = ask("k = 2; ruleset(n -> [n-k for i in [1] where n >= k])").unwrap();
    assert_eq!(ask(&format!("s = {text}; s(6)")).as_deref(), Ok("*"));
    for rules in [
        r#"ruleset(["x. -> .x","x -> ."], [], "mirrored")"#,
        r#"heap("0.3F")"#,
        "partizan_subtraction([1,3], [2])",
        "ruleset(n -> [])",
    ] {
        assert_eq!(ask(rules).as_deref(), Ok(rules));
    }
}

#[test]
fn a_ruleset_of_functions_is_played_and_searched() {
    let (mut session, budget) = (Session::new(), Budget::new());
    session
        .execute("r = ruleset(n -> [n-k for k in [1,2,2] where k <= n])", &budget, &mut Vec::new())
        .unwrap();
    let game = Match::of(&session.ruleset("r").unwrap(), "5", Player::Left, &budget).unwrap();
    assert_eq!(game.advise(&budget).unwrap().unwrap().name, "5 to 3");
    let mut search = Search::of(&session, "r", (1, 7), "G == 0", Shard::WHOLE).unwrap();
    search.run_in(&session, None, &budget).unwrap();
    assert_eq!(Vec::from_iter(search.found().map(|(heap, _)| heap)), ["0", "3", "6"]);
    session.execute("r = ruleset(n -> [])", &budget, &mut Vec::new()).unwrap();
    assert_eq!(search.run_in(&session, None, &budget).unwrap_err().kind(), ErrorKind::File);
}

#[test]
fn the_scale_of_termination() {
    assert_eq!(
        ask("map(termination, [nim(3), [5,7], [12,18], [], omega + 1, over])").as_deref(),
        Ok(r#"["bounded","bounded",["ends",omega*2+1],["ends",omega^2],["ends",omega+1],"loopy"]"#)
    );
}

#[test]
fn the_heap_games_under_their_other_names() {
    holds("R := game.heap.Kayles; R(11).NimValue == 6 and R.CheckPeriodicity(100) == Nothing");
    holds(r#"TakeAndBreak("0.137").NimValueSequence(5) == [1,1,2,0,3] and Subtraction({1,3,4})(7) == 0"#);
    holds(
        "PartizanSubtraction({1,2},{1,3})(8) == ^3 and Wythoff((3,5)) == 0 and Nim(5) + GrundysGame(3) == *4",
    );
}

#[test]
fn a_loopy_board_splits_and_a_sum_with_one_is_never_called_bounded() {
    let rules = r#"r = ruleset("x. -> .x", ".o -> o.", "mirrored"); "#;
    holds(&format!(r#"{rules} r(repeat("x..o#", 30)) == 0 and termination(r("x..o")) == "loopy""#));
    assert_eq!(ask(&format!(r#"{rules} termination(r("x..o") + 1)"#)).unwrap_err().kind(), ErrorKind::Domain);
}

#[test]
fn latex_sets_a_function_as_code() {
    let budget = Budget::new();
    let function = Session::new().evaluate("left_stop", &budget, &mut Vec::new()).unwrap();
    assert_eq!(function.to_text(Style::Latex, &budget).as_deref(), Ok(r"\texttt{left\_stop}"));
}

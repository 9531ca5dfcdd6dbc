//! The language, as people type it.

use dicotic_base::{Budget, Error, ErrorKind};
use dicotic_lang::Session;
use dicotic_notation::{MAX_NESTING, Style};

fn written(text: &str, style: Style) -> Result<(String, usize), Error> {
    let (budget, mut notes) = (Budget::new(), Vec::new());
    Ok((Session::new().evaluate(text, &budget, &mut notes)?.to_text(style, &budget)?, notes.len()))
}

/// Checks lines of `input => answer`, each of which must draw so many notes.
fn assert_answers(table: &str, notes: usize) {
    for (input, answer) in table.lines().filter_map(|line| line.trim().rsplit_once(" => ")) {
        assert_eq!(written(input, Style::Ascii), Ok((answer.to_owned(), notes)), "{input}");
    }
}

#[test]
fn pasted_notation_is_read() {
    assert_answers(
        r"1½ – ¼ => 5/4
        -1\frac34 => -7/4
        ⇓ + ⋆ + ∗₆ => vv*7
        ↓₂ + ↑^[2] => ^
        +₂ + ⧿_2 => 0
        2+_{1} => 2Tiny(1)
        $\left\{ 4 \,\middle\|\, 2 \mid \cgdown \right\}$ => {4||2|v}
        \game{\star}{} => 0
        {.|∅} => 0
        0,*|0 => ^*
        +-{1,1*} => +-(1,1*)
        +-2^ => +-(2^)
        0-2^ => -2v
        -2**2 => -4
        2**-2*3 => 3/4
        12/2/3 => 2
        2 * -3 => -6
        2*(1+2) => 6
        *(2+5) => *7
        2.tiny(0) => ^^
        3.Tiny => tiny(3)
        ^.Pow(3).Outcome() => L
        {5|1}.right_stop => 1
        let a = *+*, b = a:1 in [a, b] => [0,^]
        (1-1):1 => 1/2
        1/3 + 1/6 => 1/2
        {1/3|1/2} => 3/8
        [{1/3|1*}, {*|1/3}, {1/3|{2|1}}] => [1,0,1]
        \{{\frac{1}{2}}\mid{-}1\}. => {1/2|-1}
        \{{2|1} \mid {-1}\} => {2|1||-1}
        {1|0}* => {1*|*}
        [1/3 < {1|1/2}, 1/3 <> {1|0}, ^ \mid\mid> *] => [true,true,true]
        [1,2] <= [1,3] => true
        ^<2>>0 => true
        ⟨5,7⟩ == <5,7> # generators => true",
        0,
    );
}

#[test]
fn ambiguous_spellings_draw_a_note() {
    assert_answers(
        "5*2 => 5+*2
        10^3 => 1000
        3/2^4 => 3/16
        3^4 => 3+^4
        2^4*2 => 2+^4*2
        1+-2 => {3|-1}
        {1,2} => {2|1}",
        1,
    );
}

#[test]
fn every_kind_of_answer_reads_back() {
    let list = r#"[-1/3, "a\"{b}_\\ ^% é↑ð中 {[U+41]}", true, none, outcome(0), compare(^,*), compare(0,1), compare(0,0), [+-1,[]]]"#;
    for style in [Style::Ascii, Style::Unicode, Style::Latex, Style::Braces] {
        let text = written(list, style).unwrap().0;
        assert_eq!(
            written(&format!("({text}) == {list}"), Style::Ascii),
            Ok(("true".to_owned(), 0)),
            "{text}"
        );
    }
}

#[test]
fn errors_name_the_cause_and_the_place() {
    for (input, place, words) in [
        ("1 + {2|", "{", "never closed"),
        ("{1|2|3}", "|", "tie"),
        ("2 3/4", "3", "mixed number"),
        ("1 + 0.3", "0.3", "not a dyadic"),
        ("{1,2,...|}", "...", "no pattern"),
        ("{0|1/5,*}", "1/5", "not a short game"),
        ("v = {1|0}", "v", "cannot be assigned"),
        ("1 + 2/0", "2/0", "division by zero"),
        ("uppow(*)", "*", "expected a number"),
        ("tiny(1,2)", "tiny(1,2)", "takes 1 argument"),
        (r#"domineering("..|.")"#, r#""..|.""#, "row 2"),
    ] {
        let error = written(input, Style::Ascii).unwrap_err();
        assert!(error.to_string().contains(words), "{input}: {error}");
        assert_eq!(&input[error.span().unwrap()], place);
    }
    assert_eq!(written("brithday(1)", Style::Ascii).unwrap_err().help(), Some("did you mean birthday?"));
}

#[test]
fn variables_keep_their_form_and_survive_a_failure() {
    let (mut session, budget) = (Session::new(), Budget::new());
    let mut answer = |text| session.evaluate(text, &budget, &mut Vec::new())?.to_text(Style::Ascii, &budget);
    assert_eq!(answer("x := {-1|1}").as_deref(), Ok("0"));
    assert!(answer("x = 1:-2**50").is_err());
    assert_eq!(answer("[x:1, _:-1]").as_deref(), Ok("[1/2,-1/2]"));
}

#[test]
fn depth_never_overflows_the_stack() {
    let nested = |open: &str, close: &str, depth| format!("{}0{}", open.repeat(depth), close.repeat(depth));
    assert_eq!(written(&nested("{", "|}", 10_000), Style::Ascii).unwrap().0, "10000");
    assert_eq!(written(&nested("[", "]", 20_000), Style::Ascii).unwrap().0.len(), 40_001);
    assert_eq!(written(&nested("", "+1", 100_000), Style::Ascii).unwrap().0, "100000");
    assert_eq!(
        written(&nested("(", ")", MAX_NESTING + 1), Style::Ascii).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn loopy_games_mix_with_short_ones_and_misere_play_keeps_to_forms() {
    let budget = Budget::new();
    let answer = |text: &str| {
        Session::new().evaluate(text, &budget, &mut Vec::new())?.to_text(Default::default(), &budget)
    };
    for (text, wanted) in [
        (
            "[misere_outcome(2·*2), misere_genus(2·cram(1,4)), misere_outcome(-2·1), (2·*):1]",
            "[P,[0,[0,2]],L,1]",
        ),
        (
            "[{pass,a{0|a}|a{a|0}} == {pass,over|under}, upon* == ↑^[on]+*, ↑^on, tis]",
            "[true,true,^<on>,1 & 0]",
        ),
        (r#"misere_genus(misere_form("0.77",8)) == misere_genus("0.77",[8,1,1])"#, "true"),
        ("{-1|1}:on", "1+under"),
        ("outcome({on|dud})", r#"["win","draw"]"#),
        ("atomic_weight(onside({0|{dud|},*}))", "1"),
        ("[3.over, +-over, ^.Pow(on), v.PowTo(on)]", "[over,{over|under},^<on>,v[on]]"),
        ("[left_stop({5+over|-5}), right_stop(tiny(over)), left_stop(dud)]", "[5+over,0,dud]"),
        ("degree({0|tiny(on)}) == {0|{0|{{miny(on)|0}|off}}}", "true"),
        ("[over == 1/3, {0|on} == 1, is_infinitesimal(over), is_number(over)]", "[false,true,true,false]"),
        (
            "[misere_outcome(0), misere_outcome(*2+*2), misere_outcome(1), misere_outcome({-1|1})]",
            "[N,P,R,N]",
        ),
        (
            r#"[misere_outcome(stalk("LR")), misere_outcome(garden([[2,0],[2,0]])), misere_outcome(cutcake(2,2))]"#,
            "[R,P,N]",
        ),
        ("[misere_outcome(cram(1,7)), misere_outcome(-domineering(1,2))]", "[P,R]"),
        (r#"misere_form(cram(1,9)) == misere_form("0.07", 9)"#, "true"),
    ] {
        assert_eq!(answer(text).as_deref(), Ok(wanted), "{text}");
    }
    for text in
        ["{off|1}:1", "temperature(on)", "misere_outcome(on)", "misere_genus(1)", "{0|pass+1}", "on/2"]
    {
        assert!(answer(text).is_err(), "{text}");
    }
}

//! Every claim of every step is evaluated, and must be true.

use std::collections::BTreeSet;

use dicotic_lang::{Budget, ErrorKind, Function, Session, Style, Truth};
use dicotic_notation::working::Step;

#[derive(Default)]
struct Examiner {
    session: Session,
    checked: BTreeSet<String>,
    rules: BTreeSet<&'static str>,
}

impl Examiner {
    fn examine(&mut self, text: &str) {
        let budget = Budget::new();
        let explanation =
            self.session.explain(text, &budget).unwrap_or_else(|error| panic!("{text}: {error}"));
        for style in [Style::Ascii, Style::Unicode, Style::Latex] {
            assert!(!explanation.to_text(style, &budget).unwrap().is_empty());
        }
        if text.contains("; ") {
            self.session.execute(text, &budget, &mut Vec::new()).unwrap();
        }
        explanation.working().steps().iter().for_each(|step| self.check(step, text));
    }

    /// The same, unless the expression is outside the domain of its function.
    fn examine_if_defined(&mut self, text: &str) {
        match self.session.read(text, &Budget::new(), &mut Vec::new()) {
            Err(error) => assert_eq!(error.kind(), ErrorKind::Domain, "{text}: {error}"),
            Ok(_) => self.examine(text),
        }
    }

    fn check(&mut self, step: &Step, text: &str) {
        let budget = Budget::new();
        self.rules.insert(step.rule());
        for claim in step.claims(&budget).unwrap() {
            if self.checked.insert(claim.clone()) {
                let truth = self.session.read(&claim, &budget, &mut Vec::new()).map(|value| value.as_truth());
                assert_eq!(truth, Ok(Some(Truth::True)), "{claim}, by {}, in explaining {text}", step.rule());
            }
        }
        step.details().iter().for_each(|detail| self.check(detail, text));
    }

    fn has_met(&self, rules: &[&str]) {
        let missing: Vec<_> = rules.iter().filter(|rule| !self.rules.contains(*rule)).collect();
        assert!(missing.is_empty(), "no step used {missing:?}");
    }
}

fn listed(list: &str) -> Vec<String> {
    let budget = Budget::new();
    let list = Session::new().evaluate(list, &budget, &mut Vec::new()).unwrap();
    list.items().unwrap().map(|item| item.to_text(Style::Ascii, &budget).unwrap()).collect()
}

fn prose(text: &str) -> String {
    let budget = Budget::new();
    Session::new().explain(text, &budget).unwrap().to_text(Style::Ascii, &budget).unwrap()
}

const OF_A_GAME: [&str; 9] =
    ["", "canonical", "outcome", "left_stop", "right_stop", "temperature", "mean", "chill", "atomic_weight"];
const BETWEEN_GAMES: [&str; 7] = ["+", "-", ":", "==", "<=", "|>", "<<"];

#[test]
fn every_claim_about_the_games_of_day_two_is_true() {
    let mut examiner = Examiner::default();
    let games = listed("games_born_by(2)");
    for g in &games {
        OF_A_GAME.iter().for_each(|function| examiner.examine_if_defined(&format!("{function}({g})")));
        for h in &games {
            BETWEEN_GAMES.iter().for_each(|sign| examiner.examine(&format!("({g}) {sign} ({h})")));
            examiner.examine(&format!("{{{g}|{h}}}"));
            examiner.examine(&format!("canonical({{{g},{h}|{h}}})"));
        }
    }
    examiner.has_met(&[
        "domination",
        "reversibility",
        "simplicity rule",
        "mex rule",
        "ordinal sum",
        "wall",
        "remote star",
    ]);
    assert!(examiner.checked.len() > 10_000, "{}", examiner.checked.len());
}

fn random_game(rng: &mut fastrand::Rng, leaves: &[&str], depth: u32) -> String {
    let kind = if depth == 0 { 0 } else { rng.u8(..12) };
    let mut some = |least, most| {
        let count = rng.usize(least..=most);
        Vec::from_iter((0..count).map(|_| random_game(rng, leaves, depth - 1))).join(",")
    };
    match kind {
        0 | 1 => rng.choice(leaves).unwrap().to_string(),
        2 => format!("({}) + ({})", some(1, 1), some(1, 1)),
        3 => format!("({}) - ({})", some(1, 1), some(1, 1)),
        4 => format!("({}):({})", some(1, 1), some(1, 1)),
        5 => format!("-({})", some(1, 1)),
        6 => format!("2·({})", some(1, 1)),
        7 => format!("{{{}|{}}}", some(0, 2), some(0, 2)),
        _ => format!("{{{}|{}}}", some(1, 2), some(1, 2)),
    }
}

#[test]
fn every_claim_about_random_expressions_is_true() {
    const HOT: [&str; 12] =
        ["0", "3", "-2", "1/2", "-3/4", "*", "^", "1*", "+-2", "{5|1}", "domineering(2,3)", r#"stalk("LE")"#];
    const SMALL: [&str; 10] =
        ["0", "*", "*2", "^", "v*", "^^", "vvv", "^<2>", r#"clobber("xxo")"#, "tiny(1)"];
    let mut examiner = Examiner::default();
    let mut rng = fastrand::Rng::with_seed(20);
    for round in 0..300 {
        let leaves: &[&str] = if round % 2 == 0 { &HOT } else { &SMALL };
        let g = random_game(&mut rng, leaves, 2);
        let h = random_game(&mut rng, leaves, 1);
        OF_A_GAME.iter().for_each(|function| examiner.examine_if_defined(&format!("{function}({g})")));
        examiner.examine(&format!("cool({g}, {})", rng.choice(["-1/4", "0", "1/2", "2"]).unwrap()));
        examiner.examine(&format!("({g}) {} ({h})", rng.choice(["==", ">", "<>", "+", ":"]).unwrap()));
    }
    examiner.has_met(&[
        "colon principle",
        "eccentric case",
        "two-ahead rule",
        "atomic weights add",
        "tax",
        "best move",
    ]);
}

#[test]
fn every_claim_about_orders_of_magnitude_is_true() {
    let games = [
        "0",
        "*",
        "^",
        "^^*",
        "^<2>",
        "3.^<3>-^<4>",
        "^<2>+*",
        "^[3]",
        "tiny(1)",
        "tiny(2)",
        "miny(1)",
        "40.tiny(1)",
        "1/8",
        "{0|-1}",
        "{1|-3}",
        "4",
        "+-1",
        "{^|*2}",
        "{^^|v}",
        "{0|*2}+v",
        "^^^+{^|v,*2}",
        "{0|^<2>,v*}",
    ];
    let mut examiner = Examiner::default();
    for g in games.iter().filter(|game| !game.starts_with("40")) {
        games.iter().for_each(|h| examiner.examine(&format!("({g}) << ({h})")));
    }
    examiner.has_met(&[
        "tinies",
        "powers of up",
        "order of uptimals",
        "mean value theorem",
        "two-ahead rule",
        "order",
    ]);
    examiner.has_met(&["counterexample", "trial"]);
}

#[test]
fn every_claim_about_go_is_true() {
    let mut examiner = Examiner::default();
    for board in ["X.X|XXX|O.X|OOO+2", "XXXXX|O..oX|OOOOO|X..OO", ".x.|xxx|OOO"] {
        for function in ["", "outcome", "temperature"] {
            examiner.examine(&format!("{function}(go({board:?}))"));
        }
    }
    examiner.has_met(&["regions", "region", "prisoners"]);
}

#[test]
fn every_claim_about_hackenbush_is_true() {
    let mut examiner = Examiner::default();
    let mut rng = fastrand::Rng::with_seed(20);
    for round in 0..240 {
        let colours: &[&str] = [&["blue", "red"][..], &["green"], &["blue", "red", "green"]][round % 3];
        let size = rng.u32(1..7);
        let mut ends: Vec<[u32; 2]> =
            (1..=size).map(|top| [rng.u32(top.saturating_sub(2)..top), top]).collect();
        ends.extend((0..rng.u8(..3)).map(|_| [rng.u32(..=size), rng.u32(..=size)]));
        let edges = ends.iter().map(|[a, b]| format!(r#"[{a},{b},"{}"]"#, rng.choice(colours).unwrap()));
        examiner.examine(&format!("hackenbush([{}])", Vec::from_iter(edges).join(",")));
        let flowers: Vec<_> = (0..rng.u8(..5)).map(|_| [rng.i32(1..4), rng.i32(-2..=2)]).collect();
        let function = ["", "outcome", "atomic_weight"][round % 3];
        examiner.examine(&format!("{function}(garden({flowers:?}))"));
    }
    examiner.has_met(&[
        "Berlekamp's rule",
        "green stalk",
        "tree rule",
        "fusion",
        "red-blue cycle",
        "flower",
        "duel",
    ]);
    examiner.has_met(&["two-ahead rule"]);
}

#[test]
fn every_claim_about_nimbers_and_coins_is_true() {
    let mut examiner = Examiner::default();
    let mut rng = fastrand::Rng::with_seed(20);
    for round in 0..300 {
        let [a, b, c] = [(); 3].map(|()| rng.u32(..2 << (round % 10)));
        let star = if round % 7 == 0 { "*" } else { "" };
        examiner.examine(&format!("nim_mul({star}{a}, {star}{b})"));
        examiner.examine(&format!("{a} ⊕ {b}"));
        examiner.examine(&format!("mex([{}, {}, {star}{}])", a % 4, b % 4, c % 4));
        let game =
            rng.choice(["nim", "kayles", "grundys_game", r#"heap("0.137")"#, "heap([1,3,4])"]).unwrap();
        examiner.examine(&format!("outcome({game}({}, {}, {}))", a % 120, b % 20, c % 20));
        examiner.examine(&format!(r#"nim_value("0.07", {})"#, a % 30));
        let named = [a, b, c].map(|n| 4 + n % 9);
        if named.iter().any(|n| n % 3 != 0) && named.iter().any(|n| n % 2 != 0) {
            examiner.examine(&format!("sylver_outcome({named:?})"));
        }
    }
    ["sylver_outcome({2,3})", "sylver_outcome(4,6)", "sylver_outcome(1001,1003)", "nim_mul(2**64, 2**96)"]
        .into_iter()
        .for_each(|text| examiner.examine(text));
    examiner.has_met(&[
        "Fermat powers",
        "distributive law",
        "nim sum",
        "mex",
        "ender",
        "strategy stealing",
        "winning reply",
    ]);
}

#[test]
fn every_function_is_explained_or_says_that_it_is_not() {
    let mut examiner = Examiner::default();
    dicotic_lang::Transcript::default().attach(&mut examiner.session);
    Function::all().for_each(|function| examiner.examine(function.example().0));
    let others =
        ["{0|1/3}", "{1,2,3,...|}", "1/3 + 2/3", "over > ^", "0 < ^ < 1/2 < ^", "[1,2]", "omega·2", "x -> x"];
    others.into_iter().for_each(|text| examiner.examine(text));
    let birthday = prose("birthday(3/8)");
    assert!(
        birthday.contains("no steps") && birthday.contains("the height of its canonical form"),
        "{birthday}"
    );
    assert!(!birthday.contains("dominated"));
}

#[test]
fn the_reason_that_is_given_is_the_one_that_was_asked_for() {
    for (text, wanted) in [
        ("tiny(1) << ^<2>", "n·G <= n·tiny(1) < tiny(3/4) <= H"),
        ("tiny(1) << 40.tiny(1)", "there is no argument"),
        ("temperature({4|1})", "4 - 3/2 = 1 + 3/2"),
        ("temperature(domineering(2,7))", "The walls meet at t = 1"),
        ("nim_mul(4,10)", "4 ⊗ 4 = 6, three halves of a Fermat power"),
        ("*+* = 0", "To compare * + * with 0"),
        ("{-1|1} = 0", "{-1 | 1} to -1 is answered by -1 to 0"),
        ("2·(1/2) = 1", "play their difference, 1/2 + 1/2 - 1"),
        ("domineering(2,2) = +-1", "a1-a2 in summand 1"),
        ("^ < *", "The statement is false"),
        ("{0,*|0}", "This game has a name: G = ^*"),
        ("{1/4|1}", "By the simplicity rule G = 1/2"),
    ] {
        assert!(prose(text).contains(wanted), "{text} lacks {wanted}:\n{}", prose(text));
    }
}

#[test]
fn a_call_inside_a_comparison_or_a_sum_is_explained_and_its_number_is_not_played() {
    let mut examiner = Examiner::default();
    for (text, words) in [
        ("temperature({4|1}) = 3/2", "The walls meet"),
        ("nim_mul(4,10) == 3", "Fermat"),
        ("0 < mex([0,1]) < 3", "mex"),
        ("mean({4|1}) + 1", "is 7/2"),
        ("birthday(*2) > 1", "only the definition"),
        ("*3 + *5", "nim sum"),
        ("*3 * *5", "nim product"),
        ("nim_value(*3 + *5)", "= 6"),
    ] {
        examiner.examine(text);
        assert!(prose(text).contains(words) && !prose(text).contains("Moving first"), "{}", prose(text));
    }
    examiner.examine("mean({4|1}) + * > 2");
}

#[test]
fn the_stalks_of_a_red_blue_cycle_add_up_to_it() {
    for colours in 0..1 << 6 {
        let edge = |i: u32| format!(r#"[{i},{},"{}"]"#, (i + 1) % 6, ["L", "R"][colours >> i & 1]);
        let cycle = format!("hackenbush([{}])", Vec::from_iter((0..6).map(edge)).join(","));
        let text = prose(&cycle);
        let sum = match text.split_once("Here they are ") {
            Some((_, stalks)) => stalks.split('.').next().unwrap().replace(" and ", " + "),
            None => ["6", "-6"][colours & 1].to_owned(),
        };
        assert_eq!(listed(&format!("[{cycle} == {sum}]")), ["true"], "{text}");
    }
}

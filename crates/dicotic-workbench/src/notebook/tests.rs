use dicotic_notation::Style;

use super::*;

fn needed<'a>(input: &str, context: &[&'a str]) -> Vec<&'a str> {
    let outline = Outline::of(context.iter().copied().chain([input]), &Budget::new()).unwrap();
    outline.sources(context.len()).keys().map(|&place| context[place]).collect()
}

#[test]
fn only_the_lines_that_are_read_are_run() {
    assert!(needed("temperature({4|1})", &["t = temprature({4|1})"]).is_empty());
    assert_eq!(needed("G + H", &["G = slow(1)", "G = 1", "H = G + K", "K = 2"]), ["G = 1", "H = G + K"]);
    assert_eq!(needed("$G_{1} + _$", &["G_1 = 1", "2", "3", "# a comment"]), ["G_1 = 1", "3"]);
    assert_eq!(needed("let G = 1 in G + a{a|H}", &["G = 2", "a = 3", "H = 4"]), ["H = 4"]);
    let lines = ["a = 1", "f(0) := 0", "f(n) := n + a", "n = 2", "a = 10", "b = 3"];
    assert_eq!(needed("f(1)", &lines), [lines[0], lines[1], lines[2], lines[4]]);
    assert_eq!(needed("t", &["t = 0", "k = 1", "for k in [1..3] do t = t + k end"]).len(), 2);
    assert_eq!(needed("t", &["t = 1/0", "t = 1; u = 2"]), ["t = 1; u = 2"]);
}

#[test]
fn a_line_that_cannot_be_read_hides_what_it_would_assign() {
    for broken in
        ["G = {3|2", r"$G = \{3 \mid$", "H = {; G := (", "G(n) := {", "def G(n", "if true then G = ,"]
    {
        assert_eq!(needed("G + 10", &["G = 1", broken]), [broken]);
    }
    assert_eq!(needed("G", &["G = 1", "G == {"]), ["G = 1"]);
}

const LINES: [&str; 18] = [
    "a = 1",
    "a = a + 2",
    "b = {a|0}",
    "b = 7; c = b + 1",
    "f(0) := c",
    "f(n) := n + a",
    "g = x -> f(x) + b",
    "h = g",
    "c = g(1)",
    "_ + 1",
    "if a > 2 then c = 5 end",
    "for k in [1..2] do a = a + k end",
    "f(0)",
    "f(3)",
    "h(0)",
    "[a, b]",
    "c",
    "a = *",
];

/// The plain way runs every line in one session. Lines that fail there are left out of the notebook.
#[test]
fn an_answer_and_its_key_are_those_of_running_from_the_top() {
    let (budget, mut rng) = (Budget::new(), fastrand::Rng::with_seed(21));
    let mut notebook = Notebook::default();
    let mut answers = HashMap::new();
    let answer = |session: &mut Session, line: &str| {
        session
            .evaluate(line, &budget, &mut Vec::new())
            .and_then(|value| value.to_text(Style::Ascii, &budget))
    };
    for _ in 0..300 {
        let (mut plain, mut context) = (Session::new(), Vec::new());
        for line in std::iter::repeat_with(|| rng.choice(LINES).unwrap()).take(30) {
            let Ok(expected) = answer(&mut plain, line) else { continue };
            let mut session = notebook.session(&Session::new(), &context, line, &budget).unwrap();
            assert_eq!(answer(&mut session, line).as_ref(), Ok(&expected), "{line} after {context:?}");
            context.push(line.to_owned());
            let outline = Outline::of(context.iter().map(String::as_str), &budget).unwrap().to_answer();
            let key =
                dicotic_base::Answer::report("", Ok(outline), Vec::new())["lines"][context.len() - 1]["key"]
                    .clone();
            assert_eq!(*answers.entry(key).or_insert_with(|| expected.clone()), expected, "{context:?}");
        }
    }
}

#[test]
fn a_script_is_cut_where_its_statements_end() {
    for pieces in [
        &["A = {3|1} # hot", "B = 2", "A+B"][..],
        &["# about f\ndef f(n)\n  n + 1\nend", "x = 1 +\n 2; y = 3", "(\n1\n)", "# the end"],
        &["if true then 1\nelse 2", "domineering(\"..\n..\")"],
        &["G = {3|2", "H = [1,\n2]", "G + 10"],
    ] {
        for between in ["\n", "\r\n\r\n"] {
            assert_eq!(split(&(pieces.join(between) + between), &Budget::new()).unwrap(), pieces);
        }
    }
}

//! Functions, loops, conditions and lists; and what the users of other programs type.

use std::time::Duration;

use dicotic_lang::{Budget, Error, ErrorKind, Interrupted, Note, Session, Style, Transcript};

fn ask(session: &mut Session, text: &str, budget: &Budget) -> Result<(String, Vec<Note>), Error> {
    let mut notes = Vec::new();
    Ok((session.evaluate(text, budget, &mut notes)?.to_text(Style::Ascii, budget)?, notes))
}

fn answer(text: &str) -> Result<String, Error> {
    ask(&mut Session::new(), text, &Budget::new()).map(|(answer, _)| answer)
}

fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    table.lines().filter(|line| !line.trim().is_empty()).map(|line| line.trim().split_once("  =>  ").unwrap())
}

fn assert_answers(table: &str, has_notes: bool) {
    for (text, expected) in rows(table) {
        let given =
            ask(&mut Session::new(), text, &Budget::new()).map(|(answer, notes)| (answer, !notes.is_empty()));
        assert_eq!(given, Ok((expected.to_owned(), has_notes)), "{text}");
    }
}

#[test]
fn functions_have_cases_and_see_later_assignments() {
    assert_answers(
        r#"
        f(n) := f(n-1) + f(n-2); f(1) := 1; f(0) := 0; f(100)  =>  354224848179261915075
        f(n) := 1; f(0) := 5; f(n) := 2; f(a,b) := 3; [f(0), f(1), f(1,1)]  =>  [5,2,3]
        f(g, Left) := g; f(g, Right) := -g; f(^, Right)  =>  v
        k = 1; g(n) := n + k; f(n) := g(n); a = f(0); k = 2; b = f(0); g(n) := 9; [a, b, f(0)]  =>  [1,2,9]
        k = 1; call(f) := f(0); h = x -> k; a = call(h); k = 2; [a, call(h)]  =>  [1,2]
        k = 1; hs = [x -> k]; f(n) := hs[1](n); a = f(0); k = 2; [a, f(0)]  =>  [1,2]
        even(0) := true; odd(0) := false; even(n) := odd(n-1); odd(n) := even(n-1); even(1001)  =>  false
        compose(f, g) := x -> f(g(x)); compose(mean, g -> g + g)({3|0})  =>  3
        [(x -> y -> z -> x + y + z)(k)(10)(100) for k in [1,2]]  =>  [111,112]
        def steps(n) s = 0; while n > 1 do n = if n % 2 == 0 then n/2 else 3*n+1; s = s+1 end; s end; steps(27)  =>  111
        s = 5; def f(n) s = n; s end; [f(1), s]  =>  [1,5]
        f(g, n) := if n == 0 then 1 else f(g + *, n-1) + f(g + *, n-1); f(0, 40)  =>  1099511627776
        f(0) := 1; f(unknown) := 2; f(x) := 3; [f(y -> y), f(unknown)]  =>  [3,2]
        sum = 3; sum([sum, 1])  =>  4
        f(x) := 1; f(0) = 1  =>  true
        "#,
        false,
    );
}

#[test]
fn arguments_keep_their_forms_except_the_indices_of_a_recursion() {
    assert_answers(
        "
        f(x) := x:1; [f(0), f(1-1), f(*+*), f({-1|1}), f(0)]  =>  [1,1/2,^,1/2,1]
        f(x) := x; [f(0):1, f(1-1):1]  =>  [1,1/2]
        f(0) := 0; f(n) := if n == 1 then n:1 else f(n-1); f(5)  =>  2
        f(x, k) := if k == 0 then x:1 else f(x, k-1); [f(1-1, 3), f(0, 3), f(1/2 - 1/2, 2) == (1/2 - 1/2):1]  =>  [1/2,1,true]
        [(k-1):1 for k in [1,2]]  =>  [1/2,3/2]
        ",
        false,
    );
}

/// Braces are never taken for small integers, so they are the plain path.
#[test]
fn arithmetic_on_small_integers_has_the_forms_of_the_sums_of_games() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let [mut quick, mut plain] = [String::new(), String::new()];
        for _ in 0..rng.usize(1..4) {
            let (sign, n) = (["+", "-"][rng.usize(..2)], rng.usize(..3));
            quick = format!("({quick} {sign} {n})");
            plain = format!("({plain} {sign} {})", ["{|}", "{{|}|}", "{{{|}|}|}"][n]);
        }
        let rest = ["*", "{1|}", "{0|*}", "{-1|1}", "{|{0|1}}"][rng.usize(..5)];
        let copies = rng.i32(-2..=2);
        let questions = |x: &str| {
            format!(
                "[{x}:1, formal_birthday({x}), misere_outcome({x} + {rest}), formal_birthday(game_tree({copies}·{x}))]"
            )
        };
        assert_eq!(answer(&questions(&quick)), answer(&questions(&plain)), "{quick}");
    }
    assert_eq!(
        answer("[2**62 + 2**62, -(-2**63), 2**32 * 2**32, 2**64 % 7, 7 % -2**64 + 2**64]").unwrap(),
        "[9223372036854775808,9223372036854775808,18446744073709551616,2,7]"
    );
}

#[test]
fn new_words_are_still_names() {
    for word in
        "and by def do else elseif end for from if last mod not or then to var w where while".split(' ')
    {
        let text = format!(
            "{word} = 3; [{word}, {word} + 1, 2 * {word}, {word} * 2, {word} - 1, {word}^2, 1 + {word} > 3]"
        );
        assert_eq!(answer(&text).unwrap(), "[3,4,6,6,2,9,true]", "{word}");
    }
}

#[test]
fn an_if_takes_an_end_only_when_one_is_to_spare() {
    assert_answers(
        "
        t = 0; for k in [1..4] do if k > 2 then t = t + k end end; t  =>  7
        t = 0; for k in [1..4] do if k > 2 then t = t + k else t = t - 1 end; t  =>  5
        t = 0; for k in [1..4] do if k > 2 then t = t + k; t = t + 1 else t = 0 end; t = t + 10 end; t  =>  39
        def f(n) if n > 0 then 1 else 2 end; if true then x = 5 end; f(0) + x  =>  7
        f(n) := if n > 0 then 1* elseif n < 0 then 2^ else *; [f(1), f(-1), f(0)]  =>  [1*,2^,*]
        end = 2; t = 0; for k from 1 to end do t = t + k * end end; t  =>  6
        if true then 1 else 2 end + 5  =>  6
        {if true then 1 else 2 | 0}  =>  {1|0}
        ",
        false,
    );
    let dangling = "x = 0\nif x > 0 then\n  if x > 5 then x = 1\nelse\n  x = 2\nend\nx";
    assert_eq!([dangling, "1\n+ 2", "a = 1\nb = a\n(b)"].map(answer).map(Result::unwrap), ["2", "3", "1"]);
}

#[test]
fn logic_has_three_values() {
    let values = ["false", "unknown", "true"];
    for (a, b) in (0..3).flat_map(|a| (0..3).map(move |b| (a, b))) {
        let text = format!(
            "a = {}; b = {}; [a and b, all([a, b]), a or b, any(x for x in [a, b]), not a]",
            values[a], values[b]
        );
        let expected = [a.min(b), a.min(b), a.max(b), a.max(b), 2 - a].map(|place| values[place]);
        assert_eq!(answer(&text).unwrap(), format!("[{}]", expected.join(",")));
    }
}

#[test]
fn lists_are_built_indexed_and_folded() {
    assert_answers(
        r#"
        [[a, b] for a in [1..2] for b from a to 2 if a + b < 4]  =>  [[1,1],[1,2]]
        [[9..1 by -4], [0..1 by 1/2], [1..0], [0, 2..3, 9], [2**64..2**64]]  =>  [[9,5,1],[0,1/2,1],[],[0,2,3,9],[18446744073709551616]]
        xs = [5..8]; [xs[-2], xs[2..-1], xs[3..2], xs[[4,1]], xs[-1..1 by -2], "game"[2..3]]  =>  [7,[6,7,8],[],[8,5],[8,6],"am"]
        [{0, *k for k in [1..3]}, {k for k in [1..3] | -k for k in [1..3] where k < 3}]  =>  [*4,{3|-2}]
        [sum([]), product([]), count([]), all([]), any([]), first([])]  =>  [0,1,0,true,false,none]
        first(w for w in words("xo", 70) where w[-2] == "o")[-3..-1]  =>  "xox"
        [subsets([1..3]), subsets([1], 2), tuples([], 0), words("", 1)]  =>  [[[],[1],[2],[3],[1,2],[1,3],[2,3],[1,2,3]],[],[[]],[]]
        [sort([[2,1],[1,2],[1]]), sort(["b","a"]), sort([on, 1, off]), sort([3,1,2], n -> n % 2)]  =>  [[[1],[1,2],[2,1]],["a","b"],[off,1,on],[2,3,1]]
        unique([1/2, {0|1}, 2**70, 2**70 + * + *, [1], [{0|}], on, {on|}])  =>  [1/2,1180591620717411303424,[1],on]
        [8 in <3,5>, 7 in <3,5>, 6 in <4,6>, 8 in [3,5], 1 not in [*], unknown in [1]]  =>  [true,false,true,false,true,unknown]
        [binomial(-3, 2), binomial(3, 5), lcm(0, 4), gcd([]), 7/2 % 1, 7 mod -3]  =>  [6,0,0,0,1/2,1]
        "#,
        false,
    );
}

#[test]
fn sorting_extends_the_order_of_games_and_forgets_the_order_given() {
    let text = "gs = concat(games_born_by(2), dicots_born_by(3), [1/3, omega, 1/omega]); s = sort(gs); n = length(s)
                [s == sort(reverse(gs)), any(s[i] > s[j] for i in [1..n] for j in [i..n]),
                 maximal(gs[1..40]) == unique([g for g in gs[1..40] where not any(h > g for h in gs[1..40])])]";
    assert_eq!(answer(text).unwrap(), "[true,false,true]");
}

#[test]
fn other_spellings_work_as_typed() {
    assert_answers(
        r#"
        gap> var G := game.grid.Cram(Grid.Empty(1,2));; /* a comment */ last.NimValue // another  =>  1
        [{4|1} Cool 1 Heat 1, 3 Max 9 Max 4, ^* Max 1, 1 + 7 mod 3]  =>  [{4|1},9,1,2]
        S = {0,*,*}; [S.Size, {"a","b"}.Size, Cutcake((3,8)), Snort(Graph.Clique(3))]  =>  [2,2,3,+-2]
        [*[4,[2],0] == {*4,{*2},0}, *[3], '{-1|1}':1, (*2).Genus, genus({5,7})]  =>  [true,*3,1/2,[2,[2,0]],12]
        GapsOfNumericalSemigroup(NumericalSemigroup(3,5)).Apply(n -> n.IsEven).Count  =>  2
        k = 2; G = {2|0}; [k.G, k.uppow(2), \down^k, ^<k>, \ast_k, ½ω, 2ε, *2 × *3, 3 ⊕ 1 ⊗ 1]  =>  [2,2.^<2>,v<2>,^<2>,*2,omega/2,2/omega,*,2]
        [[1,2].ToSet == [2,1].ToSet, 6/*2.Birthday, Domineering(Grid(".."))]  =>  [true,3,-1]
        [contorted(sqrt(n)) for n in [1..3]]  =>  [1,7/5,13/7]
        [elephants_and_rhinos("T^2□^2F"), [*, ^].Contains(*), period(1,2,5)]  =>  [1,true,[0,3]]
        "#,
        false,
    );
    assert_answers(
        r#"
        (-7) % 3  =>  2
        17.Div(4)  =>  17/4
        [1,5,3].Contains(4)  =>  true
        3 <> 4  =>  false
        3/4.Birthday  =>  3
        -3.Birthday  =>  3
        Domineering("..|..").LeftOptions  =>  [1]
        {3,5,3}.Size  =>  2
        7//2  =>  7
        period(.77)  =>  [71,12]
        nim_value(0.75, 3)  =>  1
        3\downarrow  =>  3v
        1/2ω  =>  1/(omega*2)
        w + 1  =>  omega+1
        tiny(g) := 1; [tiny(2), ⧾2]  =>  [1,tiny(2)]
        guess_period([5,0,1,0,1,0,1])  =>  [2,2,0]
        {0,1,2,...,10|}  =>  11
        [{0,1,2,...,n|} for n in [0..4]]  =>  [1,2,3,4,5]
        [{0,1,2,...,10|0}, {0,1,2,...,10,...|}]  =>  [{10|0},omega]
        [1,2] == {1,2}  =>  false
        xs = [1]; xs[1] := 5; xs  =>  [1]
        n = 3; [2^-n, ^*n]  =>  [-1^,^3]
        {0|...,1/4,1/2,1}  =>  1/omega
        {1,ω,ω^2,...|}  =>  omega^omega
        {0,1,2,...,ω,ω+1,ω+2,...|}  =>  omega*2
        {1/3,2/4,3/5,...|}  =>  1
        {-1,1/2,-1/4,...|}  =>  1
        {0,1,2,...|ω^(1/2),ω^(1/4),ω^(1/8),...}  =>  omega^(1/omega)
        "#,
        true,
    );
}

#[test]
fn a_subordinate_is_found_just_when_there_is_one() {
    let text = "gs = games_born_by(2); all(subordinate(b:h, b) == h for b in gs for h in gs)";
    assert_eq!(answer(text).unwrap(), "true");
    assert_eq!(answer("subordinate(0, 1)").unwrap_err().kind(), ErrorKind::Domain);
}

fn random_number(rng: &mut fastrand::Rng, depth: u32) -> String {
    let term = |_| {
        let coefficient =
            format!("({}/{})", rng.i32(-9..=9), [1, 1, 1, 2, 8, 3, 5, 11, 28, 101][rng.usize(..10)]);
        if depth == 0 || rng.u8(..4) == 0 {
            coefficient
        } else {
            format!("omega^({})·{coefficient}", random_number(rng, depth - 1))
        }
    };
    (0..1 + depth.min(1) + depth % 2).map(term).collect::<Vec<_>>().join(" + ")
}

#[test]
fn cuts_and_signs_read_back() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(2), Budget::new());
    let mut with_signs = 0;
    for round in 0..600 {
        let x: dicotic_surreal::Surreal = random_number(&mut rng, round % 3).parse().unwrap();
        let style = [Style::Ascii, Style::Unicode, Style::Latex][rng.usize(..3)];
        let cut = x.to_cut(style, &budget).unwrap();
        assert_eq!(answer(&format!("{cut} == {}", x.to_text(style))), Ok("true".to_owned()), "{x} is {cut}");
        if let Ok(signs) = x.signs(&budget) {
            let text =
                Style::Ascii.string(&signs.iter().map(|signs| signs.to_text(style)).collect::<String>());
            let both = format!("x = {x}; [from_signs(signs(x)), from_signs({text})] == [x, x]");
            assert_eq!(answer(&both), Ok("true".to_owned()), "{both}");
            with_signs += 1;
        }
    }
    assert!(with_signs > 250, "{with_signs}");
}

#[test]
fn a_function_reads_back_with_what_it_took_along() {
    let text = answer("adder(n) := x -> x + n; adder({1|0})").unwrap();
    assert_eq!(answer(&format!("({text})(1)")).unwrap(), "{2|1}", "{text}");
}

#[test]
fn an_error_names_the_element_the_call_and_the_words() {
    for (text, message) in rows(
        r#"
        f(n) := 1/(n-3); [f(n) for n in [1..9]]  =>  at n = 3: in f(3): division by zero
        f(n) := f((n+1) % 3); f(0)  =>  f(0) needs its own result: f(0) -> f(1) -> f(2) -> f(0)
        f(0) := 1/0; f(n) := f(n-1); f(50)  =>  in f(50): ...: in f(3): in f(2): in f(1): in f(0): division
        f(g) := f(-g); f(^)  =>  f(^) -> f(v) -> f(^)
        map(g -> 1/g, [1, 0])  =>  at the element 0: division
        f(0) := 1; f(1)  =>  no case of f fits
        count(x for x in [true, unknown])  =>  at x = unknown: this condition is unknown
        def f(n) t = t + n end; f(1)  =>  has no value yet
        [1,2][0]  =>  no element 0 among 2
        min([0, *])  =>  no element is the least
        {1,5,8,...|}  =>  no pattern
        {0,1,2,...|5}  =>  no number lies between
        for k in [1] do k  =>  this for has no end
        [1..10**12]  =>  a list may have at most
        "#,
    ) {
        let error = answer(text).unwrap_err();
        assert!(error.to_string().contains(message) && error.span().is_some(), "{text}: {error}");
    }
    let (mut session, budget) = (Session::new(), Budget::new());
    ask(&mut session, "kept = 1; f(n) := 10 + 1/n", &budget).unwrap();
    let error = ask(&mut session, "kept = 2; f(0)", &budget).unwrap_err();
    assert_eq!((&*error.to_string(), error.span()), ("in f(0): at `1/n`: division by zero", Some(10..14)));
    assert_eq!(ask(&mut session, "kept", &budget).unwrap().0, "1");
}

#[test]
fn recursion_may_be_deep_and_endless_work_obeys_the_clock() {
    assert_eq!(answer("f(0) := 0; f(n) := f(n-1) + 1; f(50000)").unwrap(), "50000");
    for endless in
        ["while true do end", "any(n < 0 for n in [1..10**18])", "f(n) := f(n+1); f(0)", "sum(1..10**18)"]
    {
        let budget = Budget::new().with_timeout(Duration::from_millis(20));
        let error = ask(&mut Session::new(), endless, &budget).unwrap_err();
        assert!(matches!(error.interruption(), Some(Interrupted::Timeout(_))), "{endless}: {error}");
    }
    for (opener, closer) in [("x -> ", ""), ("not ", ""), ("if true then ", " end"), ("[", " for k in [1]]")]
    {
        assert!(answer(&format!("{}true{}", opener.repeat(5000), closer.repeat(5000))).is_ok(), "{opener}");
    }
}

#[test]
fn threads_change_no_answer_error_note_or_printed_line() {
    let outcome = |text: &str, threads| {
        let (mut session, transcript) = (Session::new(), Transcript::default());
        transcript.attach(&mut session);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        (pool.install(|| ask(&mut session, text, &Budget::new())), transcript.take())
    };
    for text in [
        "[1/((n - 700) * (n - 9000)) for n in [1..10000]]",
        "sum(if n % 500 == 0 then * else 1 - n for n in [1..3000]):1",
        "f(n) := print(n); length([f(n % 7) for n in [1..2000]])",
        "first(n for n in [1..10**9] where print(n) == none and n * n > 10**6)",
        "f(n) := (-n) % 1000; any(f(n) == 1 for n in [1..10**9])",
        "first(n for n in [1..10**12] where n <= 3 and canonical(domineering(3, 3+n)) == domineering(3,6))",
        "spin(n) := any(k < 0 for k in [1..10**18]); first(n for n in [1..9] where n == 1 or spin(n))",
    ] {
        assert_eq!(outcome(text, 4), outcome(text, 1), "{text}");
    }
    assert_eq!(outcome("f(n) := print(n, *); [f(1), f(1)]", 2).1, ["1 *", "1 *"]);
}

//! Every function and operator, given vast arguments and a small budget, stops.
//!
//! The arguments come from each function's example, so a new function is covered as soon as it is
//! registered. This is the only test in its process, since it watches the memory of the whole.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;

use dicotic_base::Budget;
use dicotic_lang::{Function, Session};
use dicotic_notation::{Expr, ExprKind, Style, parse};

const TIME: Duration = Duration::from_millis(10);
/// What each call may add to the memory that the process holds.
const ROOM: u64 = 32 << 20;
/// How far past its room a call may go: a quarter of a limit of 256 MiB.
const OVERSHOOT: u64 = 64 << 20;
/// A call that has not ended by now has escaped. It is no measure of speed, and leaves a slow machine
/// plenty of time.
const PATIENCE: Duration = Duration::from_secs(15);

const VAST: [&str; 31] = [
    "3**1300000",
    "-(5**900000)",
    "1/2**2000000",
    "1/1000",
    "10**18",
    "19999999",
    "10000",
    "*(3**1300000)",
    "*10000000",
    "10**18·^",
    "{10**18|-10**9}",
    "uppow(10**9)",
    "omega**(3**1300000)·3**1300000 + 1/omega",
    "omega**omega**9·3**1300000",
    "over + 9000",
    "[2**2000000, 3**1000000]",
    "[2**1000000, 3**600000, 5**800000]",
    "[2, 10**7+1]",
    "[2**22+1, 2**22+3, 2**23+9]",
    "[10007, 10009]",
    "[[10**18, 10**18], [19999990, -1]]",
    "nim_values([1], 100000)",
    r#"repeat("LR", 10**7)"#,
    r#"repeat("(", 400) + repeat("()", 10**6) + repeat(")", 400)"#,
    r#""0." + repeat("7", 9999)"#,
    r#"repeat(".", 10**6)"#,
    r#"amazons(repeat("x...|", 255) + "o...")"#,
    "domineering(60, 60)",
    "cutcake(10000, 10000)",
    r#"hackenbush(repeat("e(l;r)", 10**5))"#,
    "garden([[10**18, 10**18], [19999990, -1]])",
];

const OPERATORS: [&str; 10] = ["+", "-", "·", "/", "**", ":", "&", "==", "<=", "<<"];

/// The arguments of the call to `name` in an example.
fn arguments<'a>(expr: &Expr, example: &'a str, name: &str) -> Option<Vec<&'a str>> {
    match &expr.kind {
        ExprKind::Call { name: called, arguments, .. } if Function::find(called)?.name() == name => {
            Some(arguments.iter().map(|argument| &example[argument.span.clone()]).collect())
        }
        _ => expr.children().into_iter().find_map(|child| arguments(child, example, name)),
    }
}

/// Each vast value alone, each function with each in each place and in all places, and each operator likewise.
fn questions() -> Vec<String> {
    let vast: Vec<String> = (0..VAST.len()).map(|i| format!("vast_{i}")).collect();
    let mut questions = vast.clone();
    for function in Function::all() {
        let (name, example) = (function.name(), function.example().0);
        let mut usual = arguments(&parse(example).unwrap().expr, example, name).expect(name);
        let required = usual.len();
        usual.resize(function.signature().split(',').count().max(required), "2");
        for value in &vast {
            for place in 0..usual.len() {
                let mut arguments = usual[..required.max(place + 1)].to_vec();
                arguments[place] = value;
                questions.push(format!("{name}({})", arguments.join(", ")));
            }
            questions.push(format!("{name}({value})"));
            questions.push(format!("{name}({})", vec![&**value; usual.len()].join(", ")));
        }
    }
    for (operator, value) in
        OPERATORS.iter().flat_map(|operator| vast.iter().map(move |value| (operator, value)))
    {
        for other in [value, &vast[1], &vast[3]] {
            questions.extend([format!("{value} {operator} {other}"), format!("{other} {operator} {value}")]);
        }
    }
    questions.extend(
        ["contains([2**1000000,3**600000], 5**800000)", "nim_mul(vast_0, -vast_1)"].map(str::to_owned),
    );
    questions.sort();
    questions.dedup();
    questions
}

fn resident() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

fn ask_all(announce: mpsc::Sender<String>, limit: &AtomicU64) {
    let mut session = Session::new();
    let transcript = dicotic_lang::Transcript::default();
    transcript.attach(&mut session);
    for (i, text) in VAST.iter().enumerate() {
        session
            .assign(&format!("vast_{i}"), session.read(text, &Budget::new(), &mut Vec::new()).expect(text));
    }
    for question in questions() {
        transcript.take();
        let allowed = resident() + ROOM;
        limit.store(allowed, Relaxed);
        announce.send(question.clone()).unwrap();
        let budget = Budget::new().with_timeout(TIME).with_max_memory(allowed);
        // Any answer or refusal will do. Vast numbers are slow to write, and are all written alike.
        if let Ok(value) = session.evaluate(&question, &budget, &mut Vec::new())
            && (!question.contains(['(', ' ']) || value.as_fraction().is_none())
        {
            _ = value.to_text(Style::Ascii, &budget);
        }
    }
    let budget = Budget::new();
    let answer = session.evaluate("domineering(2,3)", &budget, &mut Vec::new()).unwrap();
    assert_eq!(answer.to_text(Style::Ascii, &budget).unwrap(), "{2|-1/2}");
}

#[test]
fn nothing_escapes_a_small_budget() {
    static LIMIT: AtomicU64 = AtomicU64::new(u64::MAX);
    const TICK: Duration = Duration::from_millis(2);
    let (announce, announced) = mpsc::channel();
    let asker = std::thread::spawn(move || ask_all(announce, &LIMIT));
    let (mut question, mut waited, mut greedy) = (announced.recv().unwrap(), Duration::ZERO, BTreeMap::new());
    loop {
        match announced.recv_timeout(TICK) {
            Ok(next) => (question, waited) = (next, Duration::ZERO),
            Err(mpsc::RecvTimeoutError::Timeout) => waited += TICK,
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
        assert!(waited < PATIENCE, "{question} does not stop, where the vast values are {VAST:#?}");
        let (limit, held) = (LIMIT.load(Relaxed), resident());
        if held > limit + OVERSHOOT && limit == LIMIT.load(Relaxed) {
            greedy.insert(question.clone(), (held - limit) >> 20);
        }
    }
    assert!(asker.join().is_ok(), "{question} panicked");
    assert!(greedy.is_empty(), "these go so many MiB past the limit: {greedy:#?}");
}

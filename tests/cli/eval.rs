//! `eval`: its output, its exit codes and its limits.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::{dicotic, dicotic_reading, finish, start};

#[test]
fn expressions_may_start_with_a_minus_and_flags_may_follow() {
    let output = dicotic(&["eval", "{*|*}:1", "-v", "-{2|1}", "--format", "unicode", "domineering(3,4)"]);
    assert_eq!((output.code, &*output.stdout), (0, "↑\n↑\n{−1|−2}\n−3/2\n"));
    assert_eq!(dicotic(&["partizan", "compare", "-v", "*2"]).stdout, ">\n");
}

#[test]
fn json_gives_one_line_for_each_expression() {
    let output = dicotic(&["eval", "--format", "json", "*:2", "↑+{1|"]);
    let error = json!({"kind": "syntax", "message": "this brace is never closed", "column": 3});
    let answer = json!({"input": "*:2", "kind": "game", "text": "^[2]*", "braces": "{0,^*|0}", "notes": []});
    assert_eq!(output.json(), [answer, json!({"input": "↑+{1|", "error": error})]);
    assert_eq!(output.code, 2);
}

#[test]
fn a_batch_goes_on_after_an_error_and_names_its_line() {
    let output = dicotic_reading(
        b"\xef\xbb\xbfx = 2*3\r\n\r\n# comment\r\n1 +\r\n\xff\rx + x",
        &["eval", "--file", "-"],
    );
    assert_eq!((output.code, &*output.stdout), (2, "2+*3\n4\n"));
    for expected in
        ["note: standard input, line 1", "line 4: expected a value", "line 5: this line is not UTF-8"]
    {
        assert!(output.stderr.contains(expected), "{}", output.stderr);
    }
}

#[test]
fn files_may_be_utf16_and_must_exist() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("games.txt");
    let arguments = ["eval", "--file", path.to_str().unwrap()];
    assert_eq!(dicotic(&arguments).code, 1);
    std::fs::write(&path, "\u{feff}↑+↑\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    assert_eq!(dicotic(&arguments).stdout, "^^\n");
}

#[test]
fn a_first_line_of_one_character_is_answered_before_more_comes() {
    let mut child = start(&["eval", "--file", "-"]);
    child.stdin.as_mut().unwrap().write_all(b"1\n").unwrap();
    let (sender, answer) = std::sync::mpsc::channel();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    std::thread::spawn(move || sender.send(lines.next().unwrap().unwrap()));
    assert_eq!(answer.recv_timeout(std::time::Duration::from_secs(30)).as_deref(), Ok("1"));
    assert_eq!(finish(child).code, 0);
}

#[test]
fn output_is_the_same_on_one_thread_and_on_two() {
    let on = |threads| {
        dicotic(&["eval", "--threads", threads, "domineering(4,6)", "domineering(3,9)", "domineering(2,15)"])
    };
    let (one, two) = (on("1"), on("2"));
    assert_eq!((one.code, one.stdout.lines().count()), (0, 3));
    assert_eq!(one.stdout, two.stdout);
}

#[test]
fn a_limit_stops_one_expression_and_not_the_next() {
    for (flag, limit, words) in [("--timeout", "0.5", "time limit"), ("--max-memory", "30M", "memory limit")]
    {
        let output = dicotic(&["eval", flag, limit, "domineering(9,9)", "domineering(2,3)"]);
        assert_eq!((output.code, &*output.stdout), (3, "{2|-1/2}\n"));
        assert!(output.stderr.contains(words), "{}", output.stderr);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_batch_with_code_130() {
    let mut child = start(&["eval", "1", "domineering(9,9)", "2"]);
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "1");
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(finish(child).code, 130);
    assert!(lines.next().is_none());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = start(&["eval", "left_options(*50000)"]);
    drop(child.stdout.take());
    let output = finish(child);
    assert_eq!((output.code, &*output.stderr), (0, ""));
}

#[test]
fn large_infinitesimals_and_long_green_stalks_need_no_tree() {
    let stalk = format!(r#"outcome(stalk("E{}"))"#, "LRE".repeat(200));
    let questions =
        ["g = 1000000.uppow(201)", "[mean(1+g), temperature(g), left_stop(g), right_stop(g)]", &stalk];
    assert!(dicotic(&[&["eval"], &questions[..]].concat()).stdout.ends_with("\n[1,0,0,0]\nN\n"));
}

#[test]
fn a_descent_down_a_long_chain_of_ups_obeys_the_time_limit() {
    assert_eq!(dicotic(&["eval", "--timeout", "0.05", "1^5:^66666666"]).code, 3);
}

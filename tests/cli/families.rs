//! Tables, searches and play.

use crate::{dicotic, dicotic_reading};

#[test]
fn a_cell_at_a_limit_is_marked_and_the_rest_go_on() {
    let output = dicotic(&["table", "2**(10**(7 * nim_value([2],n)))", "--for", "n=1..4", "--format", "csv"]);
    let rows: Vec<&str> = output.stdout.lines().skip(1).collect();
    assert_eq!((output.code, rows), (3, vec!["1,2", "2,(limit)", "3,(limit)", "4,2"]));
}

#[test]
fn a_b_file_ends_where_it_would_have_a_gap() {
    for (column, code, printed) in
        [("6/n", 2, "1 6\n2 3\n3 2\n"), ("2**(10**(7 * nim_value([2],n)))", 3, "1 2\n")]
    {
        let output = dicotic(&["table", column, "--for", "n=1..6", "--format", "b-file"]);
        assert_eq!((output.code, &*output.stdout), (code, printed));
        assert!(output.stderr.contains("the b-file ends here"), "{}", output.stderr);
    }
}

#[test]
fn a_table_finds_no_period_in_what_is_unknown() {
    let periods =
        |column| dicotic(&["table", column, "--for", "n=1..9"]).stdout.matches("Conjecture").count();
    assert_eq!(["[1,true]", "[1,unknown]"].map(periods), [1, 0]);
}

#[test]
fn a_million_quick_rows_stop_at_the_memory_limit() {
    let output = dicotic(&["table", "{n|-n}+n/8", "--for", "n=1..1000000", "--max-memory", "30M"]);
    // A row stores about 450 bytes.
    assert_eq!((output.code, output.stdout.lines().count() < 100_000), (3, true));
    assert!(output.stderr.contains("the table ends before n = "), "{}", output.stderr);
}

#[test]
fn a_period_is_a_conjecture() {
    let output =
        dicotic(&["table", r#"nim_value("{1,3,4}",n)"#, "n*n", "--for", "n=0..29", "--format", "json"])
            .json();
    assert_eq!(output.len(), 31);
    assert!(
        output[30]["text"]
            .as_str()
            .unwrap()
            .starts_with(r#"Conjecture, not proved: nim_value("{1,3,4}",n) has period 7, from n = 0"#)
    );
}

#[test]
fn a_version_1_shard_merges_and_resumes() {
    let directory = tempfile::tempdir().unwrap();
    let [first, second] =
        ["first", "second"].map(|name| directory.path().join(name).to_str().unwrap().to_owned());
    let search = |more: &[&str]| dicotic(&[&["search", "clobber", "4", "--where", "G > 0"], more].concat());
    std::fs::write(&first, include_str!("../fixtures/search-v1.json")).unwrap();
    std::fs::write(&second, search(&["--shard", "2/2"]).stdout).unwrap();
    assert_eq!(dicotic(&["search", "--merge", &second, &first]).stdout, search(&[]).stdout);
    assert!(dicotic(&["search", "--merge", &second]).stderr.contains("shard 1/2 is missing"));
    assert_eq!(
        search(&["--shard", "1/2", "--checkpoint", &first]).stdout,
        include_str!("../fixtures/search-v1.json")
    );
    assert_eq!(search(&["--shard", "2/2", "--checkpoint", &first]).code, 1);
}

#[test]
fn a_match_survives_illegal_moves_and_takes_moves_back() {
    let output = dicotic_reading(b"b2-b3\nhint\na1 a2\nundo\nb2 b1\n", &["play", "domineering", "2x2"]);
    assert!(output.stderr.contains("Left has no move that starts with b2"), "{}", output.stderr);
    assert!(output.stdout.contains("a1-a2 wins."));
    assert_eq!((output.code, output.stdout.matches("You win").count()), (0, 2));
}

#[test]
fn a_match_says_how_its_position_was_read() {
    for (game, position) in [("domineering", ". .|. ."), ("backsliding", "T. F")] {
        let output = dicotic(&["play", game, position]);
        assert!(output.stderr.contains("note: spaces and blank rows are ignored"), "{}", output.stderr);
    }
}

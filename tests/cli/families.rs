//! Tables, searches and play.

use crate::{dicotic, dicotic_reading};

#[test]
fn a_cell_at_a_limit_is_marked_and_the_rest_go_on() {
    let output =
        dicotic(&["table", "2**(10**(7 * nim_value([2],n)))", "--for", "n=1..4", "--format", "b-file"]);
    assert_eq!((output.code, &*output.stdout), (3, "1 2\n# 2 (limit)\n# 3 (limit)\n4 2\n"));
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

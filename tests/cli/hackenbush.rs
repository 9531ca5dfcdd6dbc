//! The tool for Hackenbush.

use crate::{dicotic, dicotic_reading};

#[test]
fn a_picture_may_be_an_argument_a_file_or_standard_input() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let arguments = ["hackenbush", "value", file.path().to_str().unwrap()];
    assert_eq!(dicotic(&arguments).code, 2, "an empty file is no picture");
    std::fs::write(&file, "0;1;blue\r\n1;2;red\r\n").unwrap();
    assert_eq!(dicotic(&arguments).stdout, "1/2\n");
    assert_eq!(dicotic_reading(b"LR\n", &["hackenbush", "value", "-"]).stdout, "1/2\n");
    assert_eq!(dicotic(&["hackenbush", "stalk", "-11/16"]).stdout, "RLRLR\n");
    assert_eq!(dicotic(&["hackenbush", "value", "missing.csv"]).code, 1);
}

#[test]
fn moves_and_drawings_mark_the_winning_cuts() {
    let moves = &dicotic(&["hackenbush", "moves", "el", "--format", "json"]).json()[0]["moves"];
    assert_eq!(
        (moves[0]["wins_for"].to_string(), moves[1]["value"].as_str()),
        (r#"["Left","Right"]"#.to_owned(), Some("*"))
    );
    let drawing = dicotic(&["hackenbush", "draw", "el", "--winning"]).stdout;
    assert_eq!((drawing.matches(">LR</text>").count(), drawing.matches(">L</text>").count()), (1, 0));
}

#[test]
fn explanations_give_a_stalk_s_digits_and_keep_names_as_text() {
    assert!(dicotic(&["hackenbush", "explain", "LLRL"]).stdout.contains("1 + 1 - 1/2 + 1/4."));
    assert!(
        dicotic(&["hackenbush", "explain", r"0 \a_$ blue", "--format", "latex"])
            .stdout
            .contains(r"\textbackslash{}a\_\$")
    );
}

//! The formats in which pictures come.

use dicotic_base::Budget;
use dicotic_hackenbush::Picture;
use dicotic_partizan::Position;

fn value(text: &str) -> String {
    text.parse::<Picture>()
        .unwrap_or_else(|error| panic!("{text}: {error}"))
        .value(&Budget::new())
        .unwrap()
        .to_string()
}

#[test]
fn one_picture_in_many_spellings() {
    for text in [
        "el;r",
        "(E:X B :X; R)",
        "0 1 green\n1 1 blue\n0 2 red",
        "\u{feff}from,to,colour\r\nground,top,Green\r\n\r\ntop, top ,BLUE # a petal\r\nGround,\"b, c\",r\r\n,,\r\n",
        "My picture\nsep=;\nColor;Note;Source;Target\ng;stem;0.0;1.0\nb;;1;1\nR;;0;2\n",
        "# tabs\n0\tthe top\tE\rthe top\tthe top\tL\r0\t2\tR".replace('\n', "\r").as_str(),
        r#"[[0,1,"green"],{"source":1,"target":1,"color":"blue"},["ground","x","R"]]"#,
    ] {
        assert_eq!(value(text), "-1^*", "{text}");
    }
}

#[test]
fn a_vertex_may_be_named_as_a_comment_begins() {
    for separator in [",", ";", "\t", " ", ", "] {
        for rows in [
            "from,to,colour\n0,#1,blue\n#1,#2,red",
            "#1,0,blue\n#2,#1,red\n# a remark",
            "0,%a,blue\n%a,b,red",
        ] {
            assert_eq!(value(&rows.replace(',', separator)), "1/2", "{rows:?} with {separator:?}");
        }
    }
}

#[test]
fn a_comment_that_could_be_an_edge_is_noted() {
    for (text, edges, noted) in
        [("0,1,blue\n#1,2,red", 1, 1), ("#1,0,blue", 0, 1), ("0,1,blue\n# 1,2,red\n# 1 2 red", 1, 0)]
    {
        let mut notes = Vec::new();
        let picture = Picture::read(text, &mut notes, &Budget::new()).unwrap();
        assert_eq!((picture.edges().len(), notes.len()), (edges, noted), "{text}");
    }
}

#[test]
fn format_version_1_opens_and_is_what_is_written() {
    let stored = include_str!("../fixtures/picture-v1.json");
    assert_eq!(value(stored), "-1^*");
    assert_eq!(serde_json::to_string(&stored.parse::<Picture>().unwrap()).unwrap(), stored.trim());
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, message) in [
        ("0 1 blue\n\n1 2 purple", "line 3: unknown colour \"purple\""),
        ("0 1 bleu", "line 1: unknown colour \"bleu\""),
        ("u v colour\n0 1 blue\n2 3 red", "line 3: the edge from 2 to 3 does not reach the ground"),
        ("0 1 blue\n1 2", "line 2: expected two vertices and a colour"),
        ("LRX", "unknown colour 'X', at character 3"),
        ("l(r;l", "the parenthesis at character 2"),
        ("LR\nRL", "a new line could go on up the stalk or start another"),
        ("[[0,1,\"blue\"],\n[1,2,\"pink\"]]", "unknown colour \"pink\" at line 2"),
        (
            r#"{"directed":true,"links":[[0,1,"b"],[1,0,"b"]]}"#,
            "the graph is directed and joins ground and 1",
        ),
        (r#"{"edges":[[0,1,"b"]],"links":[]}"#, "there are two lists of edges"),
        (r#"{"ground":1,"edges":[[0,1,"b"]]}"#, "the ground cannot be chosen"),
        (r#"{"version":2,"edges":[]}"#, "this picture's format is newer"),
    ] {
        let error = text.parse::<Picture>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}

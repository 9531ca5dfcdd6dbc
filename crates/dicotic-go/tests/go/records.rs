//! Diagrams and SGF files, as people and programs save them.

use dicotic_go::{Marks, Player, Record, Result, Study};

fn read(text: &str) -> Result<Record> {
    Record::read(text, None, &mut Vec::new())
}

fn position(text: &str) -> String {
    Study::new(read(text).unwrap(), &Marks::default()).unwrap().position().to_string()
}

fn notes(text: &str) -> String {
    let mut notes = Vec::new();
    Record::read(text, None, &mut notes).unwrap();
    notes.join("; ")
}

fn refusal(text: &str) -> String {
    read(text).unwrap_err().to_string()
}

#[test]
fn a_plain_diagram_may_be_typed_in_many_ways() {
    for text in [
        "Xo.|X.O",
        "\u{feff}Xo.\r\n\r\nX.O\r\n",
        "X o ,\nX + O",
        "X,o,.\nX,.,O",
        "\"X\";\"o\";\".\"\n;;\nX\t.\tO",
        "   A B C\n 2 X o . 2\n 1 X . O 1\n   A B C",
        "+-------+\n2 | X o . |\n1 | X . O |\n+-------+",
        "Problem 12, from the club\n\nXo.\nX.O\nBlack to play",
    ] {
        assert_eq!(position(text), "Xo.|X.O", "{text}");
    }
    assert_eq!(notes("A title\nXo.\nX.O"), "line 1 is taken as a title or a remark");
    assert!(refusal("Xo.\nX0O").contains("line 2: point 2 of a row is '0'"));
    assert!(refusal("Xo.\nqzz\nX.O").contains("line 2 is no row of a board"));
    assert!(refusal("Xo.\nX.").contains("line 2: the board is ragged"));
    assert!(refusal("nothing here").contains("no diagram"));
}

#[test]
fn senseis_diagrams_have_marks_moves_and_cut_sides() {
    let corner = "$$Wc13m41 A corner\n$$ --------+\n$$ X O 2 a |\n$$ X B 1 O |\n$$ X X O Q |\n$$ [a|a link]";
    let record = read(corner).unwrap();
    assert_eq!((record.to_play, record.prisoners), (Some(Player::Right), 1));
    assert_eq!(position(corner), "X.x.|XXOO|XXOO+1");
    let before = Record::read(corner, Some(41), &mut Vec::new()).unwrap();
    assert_eq!((before.to_play, before.prisoners), (Some(Player::Left), 0));
    let mut marks = Marks::default();
    marks.safe = vec!["M13".parse().unwrap()];
    assert_eq!(Study::new(record, &marks).unwrap().position().to_string(), "X.X.|XXOO|XXOO+1");

    assert!(notes("Look:\n$$ | X . O\n\nand\n$$ | O . X").contains("only the first diagram"));
    assert!(refusal("$$\n$$ | X . O\n$$ | X % O").contains("line 3: unknown point '%'"));
    assert!(refusal("$$\n$$ | x . o").contains("no stones"));
}

#[test]
fn sgf_is_replayed_along_its_main_line() {
    let game = "saved by a server\n(;GM[1]FF[4]CA[UTF-8]SZ[3:2]KM[6.50]HA[0]AP[x:1]CoPyright[(;B[aa\\])]\n\
                ;B[aa]C[a comment; with [brackets\\] \\\\];W[ba]BL[12.5](;B[];W[tt];B[cb](;W[ab])(;W[bb]))(;B[ab]))(;SZ[9])";
    let record = read(game).unwrap();
    assert_eq!((record.to_play, record.komi.to_string()), (Some(Player::Left), "13/2".to_owned()));
    assert_eq!(position(game), ".o.|o.x-1");
    for remark in ["text before", "main line", "first game"] {
        assert!(notes(game).contains(remark), "{remark}");
    }
    assert_eq!(Record::read(game, Some(1), &mut Vec::new()).unwrap().to_play, Some(Player::Right));
    assert!(Record::read(game, Some(7), &mut Vec::new()).unwrap_err().to_string().contains("ends at move 6"));
}

#[test]
fn sgf_sets_up_stones() {
    assert_eq!(position("(;SZ[3]AB[aa:cb];AE[ba][bb]AW[bc]KM[])"), "x.x|x.x|.o.");
    assert_eq!(read("(;SZ[9]HA[2]AB[cg][gc])").unwrap().to_play, Some(Player::Right));
    assert_eq!(read("(;SZ[9]PL[B]KM[0,5])").unwrap().komi.to_string(), "1/2");
    // On a large board tt is a point.
    assert_eq!(position("(;SZ[25];B[tt];W[yy])").replace(['.', '|'], ""), "xo");
    assert_eq!(position("(;SZ[3:1]AW[ba];B[aa])"), ".O.-1");
    assert_eq!(position("(;SZ[4:1]AB[ca]AW[aa]TB[aa:ba])"), "##X.+3");
}

#[test]
fn damaged_sgf_is_refused_with_its_place() {
    for (text, message) in [
        ("(;SZ[9]\n;B[aa];W[b", "line 2, column 9: this [ is never closed"),
        ("(;SZ[9]\n;B[aa]", "line 2, column 7: the file ends"),
        ("(;SZ[9];B[aa];Wbb];B[cc])", "line 1, column 18: expected ["),
        ("(;SZ[9];B[aa;W[bb])", "line 1, column 9: the value of B[aa;W[bb]"),
        ("(;SZ[9];B[aa]\n;W[aa])", "line 2, column 1: move 2: White plays at A9, which is not empty"),
        ("(;SZ[9];B[aj])", "move 1: a point is off the board"),
        ("(;SZ[9](;B[aa]);W[bb])", "column 16: SGF cannot have ';' here"),
        ("(;SZ[9];b[aa])", "capitals"),
        ("(;SZ[nine])", "SZ[nine]"),
        ("(;SZ[99])", "from 1 to 52"),
        ("(;GM[3])", "no game of Go"),
        ("(;HA[3];W[aa])", "handicap"),
        (&format!("({})", ";".repeat(5000)), "at most 2000 nodes"),
    ] {
        assert!(refusal(text).contains(message), "{message}: {}", refusal(text));
    }
}

#[test]
fn nothing_beside_a_diagram_is_dropped_in_silence() {
    let gnu_go = "   A B C\n 2 X o . 2     WHITE (O) has captured 1 stones\n 1 X . O 1     BLACK (X) has captured 3 stones";
    assert_eq!(position(gnu_go), "Xo.|X.O+2");
    assert!(refusal("Xo.\nX.O and Black is to play here").contains("line 2"));
    assert!(refusal("   R S T\n19 X o X\n18 X X X").contains("the chain at S19"));
    assert!(notes("1 Xo.\n2 X.O").contains("from the bottom"));
    assert_eq!(position(".●○.\n.BW."), ".xo.|.xo.");

    assert_eq!(position("$$XXXX\n$$O..X\n$$XXXX"), "XXXX|O..X|XXXX");
    let ko = |title| format!("$$B {title}\n$$ X X O O\n$$ X O 1 O\n$$ X X O O");
    assert!(notes(&ko("2 connects")).contains("move 2 is not on the diagram"));
    assert_eq!(position(&ko("2 at a").replace("O 1", "a 1")), "XXOO|Xo.O|XXOO-1");
    assert_eq!(read("$$ White to play\n$$ X . O").unwrap().to_play, Some(Player::Right));

    for (written, komi) in [(375, "15/2"), (650, "13/2"), (0, "0")] {
        assert_eq!(read(&format!("(;KM[{written}]AP[foxwq])")).unwrap().komi.to_string(), komi);
    }
    assert!(notes("(;RU[Chinese])").contains("area"));
    assert!(refusal("(;SZ[5]\nKM[six])").contains("line 2, column 1: expected a komi"));
}

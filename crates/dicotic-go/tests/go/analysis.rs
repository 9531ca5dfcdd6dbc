//! Whole boards.

use std::collections::HashSet;

use dicotic_go::{Analysis, Budget, Marks, Player, Record, Study, Style};
use fastrand::Rng;

use crate::plain::Board;

fn study(text: &str, marks: &Marks) -> dicotic_go::Result<Study> {
    Study::new(Record::read(text, None, &mut Vec::new())?, marks)
}

fn analysis(text: &str, marks: &Marks) -> Analysis {
    Analysis::new(study(text, marks).unwrap(), None, &Budget::new()).unwrap()
}

/// Which stones of `owner` are still there after every series of the opponent's moves.
fn never_captured(board: &Board, owner: Player) -> Vec<bool> {
    let mut stays = Vec::from_iter(board.points.iter().map(|&letter| letter == owner.pick(b'x', b'o')));
    let mut seen = HashSet::from([board.clone()]);
    let mut pending = vec![board.clone()];
    while let Some(now) = pending.pop() {
        stays.iter_mut().enumerate().for_each(|(at, stays)| *stays &= now.points[at] == board.points[at]);
        pending.extend(
            now.options(owner.opponent()).into_iter().map(|it| it.1).filter(|next| seen.insert(next.clone())),
        );
    }
    stays
}

#[test]
fn benson_finds_just_the_stones_that_cannot_be_captured() {
    let mut rng = Rng::with_seed(4);
    let mut living = 0;
    for _ in 0..300 {
        let board = Board::random(&mut rng, 3, 4, b"....xxxxxxxo", 12);
        let marked = study(&board.text(), &Marks::default()).unwrap().position().to_string().replace('|', "");
        let safe = Vec::from_iter(marked.bytes().map(|letter| letter == b'X'));
        assert_eq!(safe, never_captured(&board, Player::Left), "{}", board.text());
        living += usize::from(safe.contains(&true));
    }
    assert!((50..250).contains(&living), "{living}");
    // White can fill a liberty that touches an immortal stone.
    assert_eq!(study("O.x.|OOxx", &Marks::default()).unwrap().position().to_string(), "O.x.|OOxx");
}

#[test]
fn a_region_that_is_too_large_is_named_and_the_others_are_answered() {
    let text = format!("{}XXXXXXXXX|O..XO.oXX", ".........|".repeat(4));
    let analysis = analysis(&text, &Marks::default());
    let table = analysis.table(Style::Ascii, &Budget::new()).unwrap();
    assert_eq!(table[1], ["1", "F1", "2", "1", "1", "gote", "{2|0}"]);
    assert_eq!(table[3][..3], ["3", "A3", "36"]);
    assert!(table[3][5].contains("too large"));
    assert!(
        analysis.verdict().contains("the best move is F1") && analysis.verdict().contains("Without region 3")
    );
}

#[test]
fn marks_are_checked_and_owned_up_to() {
    let text = "(;SZ[5]KM[0.5]AB[ba:be]AW[da:de][ac]PL[W])";
    let mut marks = Marks::default();
    marks.settled = vec![(Player::Left, "A1".parse().unwrap()), (Player::Right, "E1".parse().unwrap())];
    let commentary = analysis(text, &marks).commentary();
    for words in [
        "The count is 0.5 for Black",
        "Black wins by 0.5",
        "assumed that Black's territory at A1, of 5 points, is settled",
    ] {
        assert!(commentary.contains(words), "{commentary}");
    }
    marks.safe = vec!["A3".parse().unwrap()];
    assert!(
        study(text, &marks).unwrap_err().to_string().contains("reaches A3, which holds a stone that is safe")
    );
    marks.safe = vec!["C3".parse().unwrap()];
    assert!(study(text, &marks).unwrap_err().to_string().contains("no stone at C3"));
}

#[test]
fn with_a_ko_the_advice_is_a_heuristic() {
    let commentary = analysis("XXOO|Xo.O|XXOO|X.OO", &Marks::default()).commentary();
    for words in ["The count is 1/3 for Black", "the hottest move is C3", "not proved", "By convention"] {
        assert!(commentary.contains(words), "{commentary}");
    }
}

#[test]
fn who_may_not_retake_is_not_told_to_fill_an_eye() {
    let text =
        "$$B\n$$ +-+\n$$ | X X X O O O |\n$$ | . X O 1 O . |\n$$ | X X X O O O |\n$$ | . X X O O . |\n$$ +-+";
    let verdict = analysis(text, &Marks::default()).verdict();
    assert!(
        verdict.contains("White may not retake the ko at C3") && verdict.contains("no move gains"),
        "{verdict}"
    );
}

#[test]
fn a_group_that_may_live_by_itself_is_pointed_out() {
    let grounds = |text| analysis(text, &Marks::default()).grounds().concat();
    assert!(grounds("XXXXXX|oooooX|....oX").contains("lives by itself in region 1"));
    assert!(!grounds("XXXXXX|O..ooX|XXXXXX").contains("lives by itself"));
}

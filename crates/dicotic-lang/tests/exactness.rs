//! Answers that once were wrong in silence, a kind to a test.

use dicotic_base::{Budget, Error, ErrorKind, Shard};
use dicotic_lang::{Search, Session};
use dicotic_notation::Style;

/// The answer, and its notes.
fn evaluate(text: &str) -> Result<(String, Vec<String>), Error> {
    let (budget, mut notes) = (Budget::new(), Vec::new());
    let answer = Session::new().evaluate(text, &budget, &mut notes)?.to_text(Style::Ascii, &budget)?;
    Ok((answer, notes.into_iter().map(|note| note.message).collect()))
}

/// Checks lines of `input => answer`. Each has one note that holds `noted`, or with that empty none.
fn assert_answers(table: &str, noted: &str) {
    for line in table.lines() {
        let (input, wanted) = line.trim().rsplit_once(" => ").unwrap();
        let (answer, notes) = evaluate(input).unwrap_or_else(|error| panic!("{input}: {error}"));
        assert_eq!((&*answer, notes.len()), (wanted, usize::from(!noted.is_empty())), "{input}: {notes:?}");
        assert!(notes.iter().all(|note| note.contains(noted)), "{input}: {notes:?}");
    }
}

fn search(rules: &str, size: (usize, usize), condition: &str) -> Search {
    let shard = |index| {
        let mut shard =
            Search::new(rules.parse().unwrap(), size, condition, Shard::new(index, 2).unwrap()).unwrap();
        shard.run(None, &Budget::new()).map(|()| shard).unwrap()
    };
    Search::merge(&[shard(1), shard(2)]).unwrap()
}

#[test]
fn what_is_unknown_stays_unknown() {
    assert_answers(
        "(tiny(1) << 40.tiny(1)) == false => unknown
        (tiny(1) << 40.tiny(1)) != true => unknown
        unknown == unknown => unknown
        [1,[unknown]] == [1,[P]] => unknown
        [unknown,1] == [unknown,2] => false
        [unknown] != [unknown,1] => true
        [is_unknown(tiny(1) << 40.tiny(1)), is_unknown(^ << 1)] => [true,false]",
        "",
    );
    let boards = search("domineering", (1, 2), "[G, unknown] == [-1, true]");
    assert_eq!((boards.found().count(), boards.undecided().collect()), (0, vec![("..", "-1")]));
}

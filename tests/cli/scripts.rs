//! Scripts, and the language in tables, searches and help.

use crate::{dicotic, dicotic_reading};

const SCRIPT: &str = "\
# Grundy values
def grundy(n)
  mex([grundy(n - k) for k in moves
       where k <= n])
end
moves = [1, 3, 4]

[grundy(k) for k in [0..n]]
for k from 1 to 2 do print(\"k is\", k) end
inverse(k) :=
  1 / (k - 2)
sum(inverse(k) for k in [1..5])
print(\"never\")
";

#[test]
fn a_script_prints_its_values_and_ends_at_the_place_of_its_first_error() {
    for script in
        [SCRIPT.to_owned(), format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n")), SCRIPT.replace('\n', "\r")]
    {
        let output = dicotic_reading(script.as_bytes(), &["run", "-", "n=2*1 + *"]);
        assert_eq!((output.code, &*output.stdout), (2, "[0,1,0]\nk is 1\nk is 2\n"));
        assert!(
            output.stderr.contains("line 11, column 3: at k = 2: in inverse(2): division by zero"),
            "{}",
            output.stderr
        );
    }
    let answers = dicotic_reading(SCRIPT.as_bytes(), &["run", "-", "n=1", "--format", "json"]).json();
    assert_eq!((answers.len(), &answers[1]["printed"][1]), (3, &"k is 2".into()));

    let unclosed = dicotic_reading(b"1\nx = [1,\n2\ny = 3\n", &["run", "-"]);
    assert!(
        unclosed.stdout.is_empty()
            && unclosed.stderr.contains("line 2, column 5: this bracket is never closed")
    );
    assert_eq!(dicotic_reading(b"// nothing", &["run", "-"]).code, 0);
    assert_eq!(dicotic_reading(b"1", &["run", "-", "7"]).code, 2);
}

#[test]
fn a_table_takes_steps_lists_and_dependent_parameters() {
    let csv = |arguments: &[&str]| dicotic(&[&["table", "--format", "csv"], arguments].concat()).stdout;
    assert_eq!(
        csv(&["a + b + c", "--for", "a=1,2", "--for", "b=[^]", "--for", "c=1..a"]),
        "a,b,c,a + b + c\n1,^,1,2^\n2,^,1,3^\n2,^,2,4^\n"
    );
    assert_eq!(
        csv(&["a * b", "--for", "a=2..1 by -1", "--for", "b=1..5 by 2", "--grid"]),
        "a,b=1,b=3,b=5\n2,2,6,10\n1,1,3,5\n"
    );
    assert!(
        dicotic(&["table", "n % 3", "--for", "n=0..30 by 2"])
            .stdout
            .contains("period 6, from n = 0 in steps of 2")
    );
    for refused in [
        &["n", "--for", "n=3..1"][..],
        &["n", "--for", "n=1..3", "--grid"],
        &["n", "--for", "n=1", "--for", "n=2"],
    ] {
        assert_eq!(dicotic(&[&["table"], refused].concat()).code, 2);
    }
}

#[test]
fn a_search_takes_a_function_and_counts_the_symmetric_boards() {
    let search = |game, size, condition, more: &[&str]| {
        dicotic(&[&["search", game, size, "--where", condition, "--format", "csv"], more].concat()).stdout
    };
    let hot = search("domineering", "3x3", "temperature(G) > 5/4", &[]);
    assert_eq!(search("domineering", "3x3", "hot(g) := temperature(g) > 5/4", &[]), hot);
    assert_eq!(
        search("domineering", "3x3", "g -> g.Temperature > 5/4", &["--up-to-symmetry"]),
        "board,value,others\n...|...|..#,'+-3/2,3\n"
    );
    // Burnside's lemma gives these numbers of classes.
    for (game, size, classes, boards) in
        [("snort", "3", 18, 27), ("col", "2x2", 21, 81), ("cram", "2x3", 24, 64)]
    {
        let found = search(game, size, "true", &["--up-to-symmetry"]);
        let sizes: Vec<usize> = found
            .lines()
            .skip(1)
            .map(|row| 1 + row.rsplit(',').next().unwrap().parse::<usize>().unwrap())
            .collect();
        assert_eq!((sizes.len(), sizes.iter().sum()), (classes, boards), "{game}");
    }
}

#[test]
fn help_searches_the_summaries() {
    let help =
        dicotic_reading(b"help atomic weight\nhelp remote star\nhelp\nhelp = 2\nhelp + 1\n", &[]).stdout;
    assert_eq!(help.matches("atomic_weight(G)").count(), 2);
    assert!(help.contains("Ask your own question") && help.ends_with("2\n3\n"));
}

#[test]
fn a_ruleset_of_a_script_serves_every_command_and_is_held_by_its_checkpoints() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let script = path("rules.dic");
    let with_script = |input: &[u8], arguments: &[&str]| {
        dicotic_reading(input, &[arguments, &["--script", &script]].concat())
    };
    std::fs::write(&script, "r = ruleset(\"x. -> .x\", \".o -> o.\")\nr(9,9) + unasked\n").unwrap();
    assert!(with_script(b"", &["eval", "1"]).stderr.contains("line 2, column 10: unknown name unasked"));

    std::fs::write(&script, "r = ruleset(\"x. -> .x\", \".o -> o.\")\ndomineering(9,9)\n").unwrap();
    let saved = ["search", "hunt", "proof"].map(path);
    let commands = [
        (&["search", "r", "3", "--where", "G == *", "--checkpoint", &saved[0]][..], "x.o"),
        (
            &["hunt", "r", "--maximize", "left_stop(G)", "--steps", "500", "--checkpoint", &saved[1]],
            "3 squares: 2",
        ),
        (&["prove", "r(\"x..\")", "--checkpoint", &saved[2]], "L"),
        (&["table", "r(\"x\" + repeat(\".\", n))", "--for", "n=17"], "17\n"),
        (&["draw", "r(\"x.o\")"], "<svg"),
        (&["play", "r", "x.o"], "a1-b1 wins."),
    ];
    for (command, shown) in commands {
        let output = with_script(b"hint\n", command);
        assert!(
            output.code == 0 && output.stdout.contains(shown),
            "{command:?}: {}{}",
            output.stdout,
            output.stderr
        );
    }

    std::fs::write(&script, "r = ruleset(\"x. -> .x\", \"o -> .\")\n").unwrap();
    for ((command, _), file) in commands.into_iter().zip(&saved) {
        let before = std::fs::read(file).unwrap();
        let output = with_script(b"", command);
        assert!(output.code != 0 && output.stderr.contains(file), "{command:?}: {}", output.stderr);
        assert_eq!(std::fs::read(file).unwrap(), before);
    }
}

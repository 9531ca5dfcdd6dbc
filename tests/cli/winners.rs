//! Long proofs of who wins, and hunts.

use std::time::Duration;

use dicotic_lang::Session;

use crate::{dicotic, start};

#[test]
fn the_shards_of_a_proof_merge_and_a_missing_one_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["1/3", "2/3", "3/3"].map(|shard| {
        let path = folder.path().join(&shard[..1]);
        std::fs::write(&path, dicotic(&["prove", "domineering(6,6)", "--shard", shard]).stdout).unwrap();
        path.to_str().unwrap().to_owned()
    });
    assert_eq!(dicotic(&["prove", "--merge", &files[2], &files[0], &files[1]]).stdout, "N\n");
    let incomplete = dicotic(&["prove", "--merge", &files[0], &files[1]]);
    assert!(incomplete.code == 1 && incomplete.stderr.contains("leave positions open"));
    let other = dicotic(&["prove", "domineering(5,5)", "--after", &files[0]]);
    assert!(other.code == 1 && other.stderr.contains("it is about domineering(6,6)"));
}

#[test]
fn a_proof_resumes_after_it_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.json");
    let arguments = ["prove", "domineering(7,8)", "--checkpoint", path.to_str().unwrap()];
    let mut child = start(&arguments);
    while !path.exists() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(dicotic(&arguments).stdout, "R\n");
}

#[test]
fn files_of_version_1_are_believed_and_continued() {
    let folder = tempfile::tempdir().unwrap();
    let copy = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    };
    // A search of this board would outlast the time that it is given.
    let proof = copy("proof", include_str!("../fixtures/proof-v1.json"));
    assert_eq!(
        dicotic(&["prove", "domineering(8,9)", "--checkpoint", &proof, "--timeout", "5"]).stdout,
        "L\n"
    );

    let hunt = copy("hunt", include_str!("../fixtures/hunt-v1.json"));
    let arguments = ["hunt", "domineering", "--maximize", "temperature(G)", "--max-squares", "6"];
    let resumed = |steps| dicotic(&[&arguments[..], &["--checkpoint", &hunt, "--steps", steps]].concat());
    assert!(resumed("0").stdout.contains("The best in 500 steps is 5/4"));
    assert!(resumed("1000").stdout.contains("The best in 1000 steps is 5/4"));
    let other = dicotic(&[&arguments[..], &["--checkpoint", &hunt, "--seed", "1"]].concat());
    assert!(other.code == 1 && other.stderr.contains("other settings"));
}

#[test]
fn a_table_that_is_too_small_gives_the_same_answer() {
    for (game, outcome) in [("domineering(8,8)", "N\n"), (r#"clobber(repeat("xo", 30))"#, "N\n")] {
        let output = dicotic(&["prove", game, "--max-memory", "40M"]);
        assert_eq!(output.stdout, outcome, "{}", output.stderr);
    }
}

#[test]
fn a_hunt_depends_on_its_seed_and_steps_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hunt.json");
    let hunt = |more: &[&str]| {
        let arguments = ["hunt", "domineering", "--maximize", "temperature(G)", "--max-squares", "14"];
        dicotic(&[&arguments[..], more].concat()).stdout
    };
    let whole = hunt(&["--steps", "3000", "--threads", "1"]);
    assert!(whole.contains("Nothing is proved"));
    assert_eq!(hunt(&["--steps", "3000", "--threads", "3"]), whole);
    assert_ne!(hunt(&["--steps", "1000", "--checkpoint", path.to_str().unwrap()]), whole);
    assert_eq!(hunt(&["--steps", "3000", "--checkpoint", path.to_str().unwrap()]), whole);
    assert_ne!(hunt(&["--steps", "3000", "--seed", "1"]), whole);
}

#[test]
fn what_a_hunt_reports_is_true_in_every_game_that_has_squares() {
    let mut hunted = 0;
    for game in Session::new().rulesets() {
        let name = game.about().name();
        let (quantity, condition) = ("length(winning_moves(G, \"Left\"))", "outcome(G) != outcome(0)");
        let flags = ["--maximize", quantity, "--where", condition, "--steps", "500", "--max-squares", "6"];
        let output = dicotic(&[&["hunt", &name, "--format", "json"][..], &flags].concat());
        if output.code != 0 {
            assert_eq!(output.code, 2, "{name}: {}", output.stdout);
            continue;
        }
        for best in output.json()[0]["best"].as_array().unwrap() {
            let again = dicotic(&["eval", &format!("G = {name}({})", best["board"]), quantity, condition]);
            let answers: Vec<&str> = again.stdout.lines().skip(1).collect();
            assert_eq!(answers, [best["score"].as_str().unwrap(), "true"], "{name}: {best}");
        }
        hunted += 1;
    }
    assert!(hunted >= 11, "{hunted}");
}

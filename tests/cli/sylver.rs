//! The tool for semigroups and Sylver Coinage.

use crate::{dicotic, start};

#[test]
fn info_gives_the_gap_bound_or_says_that_there_is_none() {
    let info = &dicotic(&["sylver", "info", "{4,", "7}", "--format", "json"]).json()[0];
    assert_eq!((&info["gap_bound"], &info["winning_moves"][0]), (&9.into(), &13.into()));
    assert!(info["text"].as_str().unwrap().contains("[13]"));
    assert!(dicotic(&["sylver", "info", "4,6"]).stdout.contains("every play ends"));
    assert_eq!(
        dicotic(&["sylver", "info", "4", "7", "--format", "svg"]).stdout.matches("<circle").count(),
        9
    );
}

#[test]
fn bad_generators_are_named() {
    for (generators, cause) in
        [("0 5", "0 is not"), ("-3 5", "-3 is not"), ("1 5", "over"), ("{}", "at least one")]
    {
        let output = dicotic(&["sylver", "solve", generators]);
        assert!(output.code == 2 && output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
fn a_tampered_certificate_fails() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("proof.json").to_str().unwrap().to_owned();
    dicotic(&["sylver", "solve", "6", "7", "--certificate", &path]);
    assert!(dicotic(&["sylver", "verify", &path]).stdout.contains("16 wins"));
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace(":16", ":17")).unwrap();
    assert_eq!(dicotic(&["sylver", "verify", &path]).code, 1);
}

#[test]
fn a_killed_or_limited_run_resumes_to_the_same_answer() {
    let directory = tempfile::tempdir().unwrap();
    let (census, search) = (directory.path().join("census"), directory.path().join("search"));
    let count = ["sylver", "count", "44", "--format", "b-file", "--checkpoint", census.to_str().unwrap()];
    let mut child = start(&count);
    while !census.exists() && child.try_wait().unwrap().is_none() {}
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(dicotic(&count).stdout.ends_with("\n44 5460401576\n"));

    let solve = |a, b, timeout| {
        dicotic(&["sylver", "solve", a, b, "--timeout", timeout, "--checkpoint", search.to_str().unwrap()])
    };
    assert_eq!(solve("16", "1001", "0.2").code, 3);
    assert!(solve("7", "11", "600").stdout.contains("naming 24"));
}

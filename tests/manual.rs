//! Runs every `$ dicotic` command in the manual. `TRYCMD=overwrite` rewrites the answers.

#[test]
fn the_manual_shows_what_the_commands_print() {
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_dicotic"));
    trycmd::TestCases::new().register_bin("dicotic", binary).case("../../README.md").case("../../docs/*.md");
}

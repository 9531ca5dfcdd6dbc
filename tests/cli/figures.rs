//! `draw`, and the flags for pictures.

use crate::dicotic;
use crate::formats::compile;

fn labels(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.rsplit_once('>')?.1)).collect()
}

fn drawn(expression: &str) -> String {
    let output = dicotic(&["draw", expression, "--no-legend"]);
    assert_eq!(output.code, 0, "{expression}: {}", output.stderr);
    output.stdout
}

#[test]
fn each_line_of_the_gallery_gives_its_figure_and_compiles_as_tikz() {
    let page = include_str!("../../docs/gallery.md");
    let commands = page.lines().filter_map(|line| shlex::split(line.strip_prefix("dicotic ")?));
    let files = page.lines().filter_map(|line| line.split_once("](gallery/")?.1.strip_suffix(')'));
    let mut body = String::new();
    for (words, file) in commands.zip(files) {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let path = format!("{}/../../docs/gallery/{file}", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(
            dicotic(&words).stdout,
            std::fs::read_to_string(path).unwrap().replace('\r', ""),
            "{file}"
        );
        body += &(dicotic(&[&words[..], &["--format", "tikz"]].concat()).stdout + "\n");
    }
    assert!(body.matches(r"\begin{tikzpicture}").count() > 20);
    // The paper's own style must be the one that is used.
    let preamble =
        r"\documentclass{article}\usepackage{tikz}\tikzset{cgt ground/.code={\typeout{OWN GROUND}}}";
    let log = compile(&format!("{preamble}\\begin{{document}}\n{body}\\end{{document}}\n"));
    assert!(log.is_none_or(|log| log.contains("OWN GROUND")));
}

#[test]
fn a_standalone_picture_is_one_page() {
    let log = compile(&dicotic(&["draw", "tree(domineering(2,2))", "--standalone", "--monochrome"]).stdout);
    assert!(log.is_none_or(|log| log.contains("(1 page") && !log.contains("Overfull")));
    assert_eq!(dicotic(&["eval", "1", "--monochrome"]).code, 2);
    assert_eq!(dicotic(&["draw", "1", "--standalone", "--format", "svg"]).code, 2);
}

#[test]
fn a_tree_has_a_node_for_each_play_or_for_each_follower() {
    // The tree of *n has 3^n nodes.
    assert_eq!(labels(&drawn("*4")).len(), 81);
    assert_eq!(labels(&drawn("tree(*4, 1)")).len(), 9);
    assert_eq!(labels(&drawn(r#"tree(*4, "shared")"#)).len(), 5);
    assert_eq!(labels(&drawn(r#"tree(nim(1,1), "shared plain")"#)), ["1", "1", "1"]);
    assert_eq!(labels(&drawn("{2|}")), ["3", "2"]);
    assert_eq!(labels(&drawn(r#"tree({2|}, "full")"#)), ["3", "2", "1", "0"]);
}

#[test]
fn dominated_and_reversible_moves_are_marked_on_the_right_moves() {
    // The marks come first, in the order of the moves, and then the nodes.
    assert_eq!(labels(&drawn("tree({0,*,-1|^}, 1)")), ["r", "d", "⇑∗", "0", "∗", "−1", "↑"]);
    assert_eq!(labels(&drawn("tree({-1|1}, 1)")), ["r", "r", "0", "−1", "1"]);
    assert_eq!(labels(&drawn("tree(^*, 1)")), ["↑∗", "0", "∗", "0"]);
}

#[test]
fn a_hasse_diagram_joins_just_the_covers() {
    let covers = "G = games_born_by(2); count(a < b and not any(a < c < b for c in G) for a in G for b in G)";
    let lattice = drawn("hasse(games_born_by(2))");
    assert_eq!(lattice.matches("<polyline").count().to_string(), dicotic(&["eval", covers]).stdout.trim());
    assert_eq!(labels(&lattice).len(), 22);
    assert_eq!(labels(&drawn("hasse(<3,5>)")), ["1", "2", "4", "7"]);
    assert_eq!(drawn("hasse(<3,5>)").matches("<polyline").count(), 3);
    assert_eq!(labels(&drawn("hasse([on, 0, 1/2, over])")).len(), 4);
    // There are 1, 1, 2, 4, 7 and 12 semigroups of genus 0 to 5.
    assert_eq!(labels(&drawn("semigroup_tree(5)")).len(), 27);
}

#[test]
fn an_equation_shows_the_sign_that_is_true() {
    let output = dicotic(&["draw", "domineering(2,1) - 1/2 = domineering(1,2)"]);
    assert_eq!(labels(&output.stdout), ["−", "1/2", "&gt;", "1", "−1"]);
    assert!(output.stderr.contains("not the sign that was typed"));
}

#[test]
fn both_stops_of_a_thermograph_are_labelled_however_close() {
    let svg = drawn("map(thermograph, [{100|0}, {50+1/64|50-1/64}])");
    assert!(["100", "0", "3201/64", "3199/64"].iter().all(|stop| labels(&svg).contains(stop)), "{svg}");
}

#[test]
fn a_figure_that_is_too_large_names_what_would_fit() {
    for (large, advice, fitting) in [
        ("*9", "to depth 4 it would fit", "tree(*9, 4)"),
        (r#"tree(*60, "shared")"#, "to depth 1 it would fit", r#"tree(*60, 1, "shared")"#),
        ("semigroup_tree(30)", "to genus 14 it would fit", "semigroup_tree(14)"),
        ("hasse([1..5000])", "2000 elements would fit", "hasse([1..2000])"),
    ] {
        let output = dicotic(&["draw", large]);
        assert!(output.code == 3 && output.stderr.contains(advice), "{large}: {}", output.stderr);
        drawn(fitting);
    }
}

#[test]
fn a_table_is_plotted_column_by_column() {
    let plot =
        dicotic(&["table", "n/2", "n % 3", "--for", "n=1..9", "--format", "svg", "--no-legend"]).stdout;
    assert_eq!(plot.matches("<circle").count(), 9);
    let refusal = dicotic(&["table", "n·^", "--for", "n=1..9", "--format", "svg"]);
    assert!(refusal.code == 2 && refusal.stderr.contains("for n = 1"), "{}", refusal.stderr);
}

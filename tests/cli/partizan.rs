//! `explain`, and the tool for short games.

use serde_json::json;

use crate::dicotic;

#[test]
fn info_reads_any_layer_s_games() {
    let info = &dicotic(&["partizan", "info", "domineering(2,3)", "--format", "json"]).json()[0];
    assert_eq!([&info["value"], &info["mean"], &info["temperature"]], ["{2|-1/2}", "3/4", "5/4"]);
    assert!(info["atomic_weight"].is_null());
}

#[test]
fn an_explanation_comes_as_data_too() {
    let line = &dicotic(&["explain", "{0,1|}", "--format", "json"]).json()[0];
    let step = json!({"player": "Left", "option": "0", "reason": "dominated", "by": "1"});
    assert_eq!(line["explanation"]["whole"]["steps"], json!([step]));
    let deletion = &line["steps"][1]["steps"][0];
    assert_eq!([&deletion["rule"], &deletion["claims"][0]], ["domination", "0 < 1"]);
}

#[test]
fn a_thermograph_is_plotted_or_drawn() {
    let draw = |format| dicotic(&["partizan", "thermograph", "{6|0}", "--format", format]).stdout;
    assert!(draw("text").contains("/ \\") && draw("text").ends_with("{6|0} has mean 3 and temperature 3\n"));
    assert!(draw("svg").starts_with("<svg") && draw("svg").contains(">temperature</text>"));
    assert!(draw("tikz").contains(r"{$\{6 \mid 0\}$}"));
    assert_eq!(dicotic(&["eval", "1", "--format", "svg"]).code, 2);
}

#[test]
fn a_dag_has_each_subposition_once() {
    let graph = dicotic(&["partizan", "dag", "tiny(1)"]).stdout;
    assert_eq!((graph.matches("label=").count(), graph.matches("->").count()), (4, 4));
}

#[test]
fn an_error_outside_a_domain_says_what_the_domain_is() {
    for (arguments, domain) in
        [(&["atomic-weight", "{1|*}"][..], "infinitesimal"), (&["cool", "1", "-2"], "t > -1")]
    {
        let output = dicotic(&[&["partizan"], arguments].concat());
        assert!(output.code == 2 && output.stderr.contains(domain), "{}", output.stderr);
    }
}

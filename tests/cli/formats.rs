//! Every command, in every format: it is honoured, or refused with the names of those that are.

use std::process::Command;

use crate::{Output, dicotic};

/// Text that must stay text, besides the commands that are recorded for each release.
const HOSTILE: [&str; 16] = [
    "table '↑·n + ±½' 'ω²+n' --for n=1..2",
    r#"draw 'snort([["é↑α","ð«中"],["_%&$#","^~\\{}<|>"]])'"#,
    r#"hackenbush moves '[[0,"ωþ😀","blue"],[0,"_%&$#^~{}[","red"]]'"#,
    r#"hackenbush explain '[[0,"ωþ😀_","blue"]]'"#,
    "search domineering 1x2 --where 'G < 0'",
    r#"draw '["_%&$#^~{}\\", tree(snort([["é↑α","<%>"]]))]'"#,
    r#"table 'n % 3 # &_$' 'n²' --for n=1..3"#,
    r#"explain 'outcome(snort([["_%&$#","^~{}!"]]) - tiny(1))'"#,
    r#"explain 'atomic_weight({^|*2})'"#,
    r#"explain 'temperature(domineering(2,7))'"#,
    r#"explain 'nim_mul(4,10)'"#,
    r#"explain 'sylver_outcome(4,5)'"#,
    r#"explain 'follower_count(1)'"#,
    "sylver info 4 7",
    "prove 'domineering(3,3) + ↑'",
    "hunt domineering --maximize 'temperature(G) + ½' --steps 500 --max-squares 5",
];

/// Commands that succeed, and need no file.
fn samples() -> Vec<Vec<String>> {
    let recorded = include_str!("../released/commands.txt").lines().filter(|line| !line.starts_with('#'));
    let words = |line: &str| {
        shlex::split(line.trim_start_matches("~ ").replace(" --format text", "").split(" < m").next()?)
    };
    let letters: String =
        ('\u{1}'..='\u{3ff}').chain('\u{2000}'..='\u{22ff}').filter(|c| !"\"\\".contains(*c)).collect();
    let mut samples: Vec<Vec<String>> = recorded.chain(HOSTILE).filter_map(words).collect();
    assert!(HOSTILE.iter().filter_map(|line| words(line)).all(|words| ask(&words, "text").code == 0));
    samples.retain(|words| {
        words.first().is_some_and(|word| !word.starts_with('-')) && !words.contains(&"--format".to_owned())
    });
    samples.retain(|words| ask(words, "text").code == 0);
    samples.push(vec!["eval".to_owned(), format!("\"{letters}\"")]);
    samples
}

fn ask(words: &[String], format: &str) -> Output {
    dicotic(&words.iter().map(String::as_str).chain(["--format", format]).collect::<Vec<_>>())
}

/// The number of fields in a line of CSV.
fn fields(line: &str) -> usize {
    1 + line.split('"').step_by(2).map(|unquoted| unquoted.matches(',').count()).sum::<usize>()
}

fn is_in_format(printed: &str, format: &str) -> bool {
    let mut lines = printed.lines();
    match format {
        "json" => lines.all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()),
        "svg" => printed.starts_with("<svg") && printed.ends_with("</svg>\n"),
        "tikz" => printed.starts_with(r"\begin{tikzpicture}"),
        "markdown" => printed.starts_with("| ") && lines.nth(1).is_some_and(|rule| rule.starts_with("|---")),
        "csv" => {
            let columns = lines.next().map(fields);
            lines.all(|line| Some(fields(line)) == columns && !line.contains("  "))
        }
        _ => {
            let term = |line: &str| {
                line.split_once(' ').and_then(|(n, a)| a.parse::<i64>().and(n.parse::<i64>()).ok())
            };
            let indices: Option<Vec<i64>> = lines.filter(|line| !line.starts_with('#')).map(term).collect();
            indices.is_some_and(|indices| indices.windows(2).all(|pair| pair[1] == pair[0] + 1))
        }
    }
}

#[test]
fn a_format_is_honoured_or_the_others_are_named() {
    let samples = samples();
    assert!(samples.len() > 100);
    for (words, format) in samples
        .iter()
        .flat_map(|words| ["json", "svg", "tikz", "markdown", "csv", "b-file"].map(|format| (words, format)))
    {
        let Output { code, stdout, stderr } = ask(words, format);
        let said = stdout.clone() + &stderr;
        let is_honoured = code == 0 && !stdout.is_empty() && is_in_format(&stdout, format);
        let is_refused = code == 2
            && (said.contains("its formats are text") || format == "b-file" && said.contains("a b-file"));
        assert!(is_honoured || is_refused, "{words:?} as {format}:\n{said}");
    }
    assert_eq!(
        dicotic(&["impartial", "table", "mul", "1", "--format", "csv"]).stdout,
        "x,0,1\n0,0,0\n1,0,1\n"
    );
    assert_eq!(dicotic(&["sylver", "list", "2", "--format", "unicode"]).stdout.matches('⟨').count(), 2);
}

#[test]
fn all_latex_and_tikz_compiles() {
    let mut body = String::new();
    for words in samples() {
        // A lone value is a formula, which the reader puts where it is wanted.
        let is_formula = words[0] == "eval" || !ask(&words, "text").stdout.contains(' ');
        for output in
            ["latex", "tikz"].map(|format| ask(&words, format)).iter().filter(|output| output.code == 0)
        {
            body += &match is_formula && !output.stdout.starts_with(r"\begin") {
                true => output.stdout.lines().map(|line| format!("${line}$\n\n")).collect(),
                false => format!("{}\n", output.stdout),
            };
        }
    }
    assert_eq!(body.matches(r"\begin{").count(), body.matches(r"\end{").count());
    compile(&format!(
        "\\documentclass{{article}}\\usepackage{{tikz}}\\begin{{document}}\n{body}\\end{{document}}\n"
    ));
}

/// The log of pdflatex, which must succeed, unless this machine has none.
pub(crate) fn compile(document: &str) -> Option<String> {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("all.tex"), document).unwrap();
    match Command::new("pdflatex").args(["-halt-on-error", "all.tex"]).current_dir(&directory).output() {
        Ok(run) => {
            let log = String::from_utf8_lossy(&run.stdout).into_owned();
            assert!(run.status.success(), "{log}");
            Some(log)
        }
        Err(error) if std::env::var_os("CI").is_none() => {
            eprintln!("LaTeX was NOT compiled: pdflatex: {error}");
            None
        }
        Err(error) => panic!("pdflatex: {error}"),
    }
}

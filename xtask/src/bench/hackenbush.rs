//! Hackenbush rows. Their baseline is a plain search over the subsets of edges.

use std::collections::HashMap;
use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};
use dicotic_base::Player;
use dicotic_partizan::Game;
use fastrand::Rng;

use super::harness::{Bench, median};

type Edge = (usize, usize, char);

/// A random recursive tree, and then random further edges between distinct vertices not yet joined.
fn graph(seed: u64, vertices: usize, edges: usize, colours: &str) -> impl Iterator<Item = Edge> {
    let (mut rng, mut joined) = (Rng::with_seed(seed), Vec::new());
    let colours: Vec<char> = colours.chars().collect();
    (1..=edges).map(move |i| {
        let mut ends = (rng.usize(..i.min(vertices - 1)), i);
        while ends.1 >= vertices || ends.0 >= ends.1 || joined.contains(&ends) {
            ends = (rng.usize(..vertices), rng.usize(..vertices));
        }
        joined.extend((edges < 1000).then_some(ends));
        (ends.0, ends.1, colours[rng.usize(..colours.len())])
    })
}

/// A graph with 1.5 edges a vertex, whose vertices are shuffled so that the ground is like any other.
fn sparse(seed: u64, edges: usize, colours: &str) -> String {
    let mut names: Vec<usize> = (0..(2 * edges).div_ceil(3)).collect();
    Rng::with_seed(!seed).shuffle(&mut names);
    text(graph(seed, names.len(), edges, colours).map(|(a, b, colour)| (names[a], names[b], colour)))
}

fn text(edges: impl Iterator<Item = Edge>) -> String {
    edges.map(|(a, b, colour)| format!("{a} {b} {colour}\n")).collect()
}

fn garden(seed: u64, flowers: i64, longest: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let flowers: Vec<String> = (0..flowers)
        .map(|i| format!("[{},{}]", rng.u64(1..=longest), rng.i64(1..=5) * (1 - i % 2 * 2)))
        .collect();
    format!("[{}]", flowers.join(","))
}

pub(super) fn rows(bench: &Bench) -> Result<()> {
    const MILLION: usize = 1_000_000;
    let mut rng = Rng::with_seed(1);
    let mut colour = move || if rng.bool() { 'b' } else { 'r' };
    from_file(bench, "Hackenbush: red-blue stalk of 10^6 edges", (0..MILLION).map(|i| (i, i + 1, colour())))?;
    from_file(bench, "Hackenbush: red-blue tree of 10^6 edges", graph(1, MILLION + 1, MILLION, "br"))?;
    from_file(bench, "Hackenbush: green graph of 10^6 edges", graph(1, MILLION * 2 / 3, MILLION, "g"))?;

    for (name, colours) in [("red-blue", "br"), ("three-colour", "brg")] {
        let name = format!("Hackenbush: {name} value, 22 edges");
        if bench.wants(&name) {
            let (mut ours, mut theirs) = (Vec::new(), Vec::new());
            for picture in (0..10).map(|seed| sparse(seed, 22, colours)) {
                ours.push(bench.once(&["hackenbush", "value", &picture])?);
                theirs.push(bench.baseline(&["hackenbush", &picture])?);
                ensure!(
                    ours.last().map(|run| &run.output) == theirs.last().map(|run| &run.output),
                    "{name}: the answers differ"
                );
            }
            bench.print(&name, &median(ours), Some(("subset search", median(theirs).seconds)));
        }
    }
    let samples = [
        ("red-blue", "br", "value", [32, 40]),
        ("three-colour", "brg", "value", [24, 28]),
        ("three-colour", "brg", "outcome", [40, 50]),
    ];
    for (name, colours, question, sizes) in samples {
        for edges in sizes {
            of_ten(bench, &format!("Hackenbush: {name} {question}, {edges} edges"), question, |seed| {
                sparse(seed, edges, colours)
            })?;
        }
    }
    let legs = (1..8).flat_map(|leg| [(0, leg, 'b'), (leg, leg + 7, 'r')]);
    let mattress = (0..16).map(|i| (8 + (i / 2 + i % 2 * (1 + i / 14)) % 7, 15 + i / 2, 'r'));
    bench.alone(
        "Hackenbush: redwood bed of 30 edges",
        &["hackenbush", "value", &text(legs.chain(mattress))],
        "1/32",
    )?;
    for (flowers, longest) in [(1000, 8), (100, 64), (1000, 64)] {
        let name = format!("Hackenbush: garden of {flowers} flowers, stems to {longest}");
        of_ten(bench, &name, "outcome", |seed| garden(seed, flowers, longest))?;
    }
    Ok(())
}

fn from_file(bench: &Bench, name: &str, edges: impl Iterator<Item = Edge>) -> Result<()> {
    if bench.wants(name) {
        let file = tempfile::NamedTempFile::new()?;
        let mut writer = BufWriter::new(&file);
        for (a, b, colour) in edges {
            writeln!(writer, "{a} {b} {colour}")?;
        }
        writer.flush()?;
        bench.print(name, &bench.repeated(&["hackenbush", "value", &file.path().to_string_lossy()])?, None);
    }
    Ok(())
}

fn of_ten(bench: &Bench, name: &str, question: &str, picture: impl Fn(u64) -> String) -> Result<()> {
    if bench.wants(name) {
        let runs = (0..10)
            .map(|seed| bench.capped(&["hackenbush", question, &picture(seed)]))
            .collect::<Result<Vec<_>>>()?;
        bench.print_spread(name, runs);
    }
    Ok(())
}

/// The value of an edge list of at most 32 edges, by trying every cut in every subset that stands.
pub(crate) fn plain_value(list: &str) -> Result<Game> {
    fn value(edges: &[Edge], alive: u32, memo: &mut HashMap<u32, Game>) -> Game {
        let (mut reached, mut standing) = (1u64, 0u32);
        while let Some(i) = (0..edges.len()).find(|&i| {
            (alive & !standing) >> i & 1 == 1 && reached & (1 << edges[i].0 | 1 << edges[i].1) != 0
        }) {
            (reached, standing) = (reached | 1 << edges[i].0 | 1 << edges[i].1, standing | 1 << i);
        }
        if let Some(&known) = memo.get(&standing) {
            return known;
        }
        let [left, right] = Player::BOTH.map(|player| {
            let cuts = (0..edges.len())
                .filter(|&i| standing >> i & 1 == 1 && edges[i].2 != player.orient('r', 'b').0);
            cuts.map(|i| value(edges, standing ^ 1 << i, memo)).collect::<Vec<_>>()
        });
        *memo.entry(standing).or_insert(Game::from_options(left, right))
    }
    let words: Vec<&str> = list.split_whitespace().collect();
    let edges = words
        .as_chunks()
        .0
        .iter()
        .map(|[a, b, colour]| Ok((a.parse()?, b.parse()?, colour.parse()?)))
        .collect::<Result<Vec<Edge>>>()?;
    Ok(value(&edges, u32::MAX, &mut HashMap::new()))
}

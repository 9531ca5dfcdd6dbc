//! Which rule gives each part of a picture its value.

use dicotic_base::{Budget, Result};
use dicotic_notation::Style;
use dicotic_partizan::Game;
use dicotic_surreal::Dyadic;
use serde::Serialize;

use crate::graph::{GROUND, Graph};
use crate::solve::{Method, Solver};
use crate::{Colour, Picture, Vertex};

/// The most digits of a stalk that are written out.
const MAX_DIGITS: usize = 40;

/// A part of a picture that meets the others only at the ground. The values of the parts add.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// The far end of one of its edges on the ground.
    pub foot: Vertex,
    /// How many edges it has.
    pub edges: usize,
    /// Its value.
    pub value: Game,
    /// The rules that gave the value, each as a sentence.
    pub reasons: Vec<String>,
}

impl Picture {
    /// The parts, with their values and the reasons for them. Formulas are written in `style`.
    pub fn explain(&self, style: Style, budget: &Budget) -> Result<Vec<Part>> {
        let explain = |links| {
            let (part, old) = Graph::standing_on(GROUND, links);
            let mut solver = Solver::new(budget);
            let value = solver.picture_value(&part)?;
            let foot = self.names[old[part.adjacency().at(GROUND)[0].0 as usize] as usize].clone();
            Ok(Part {
                foot,
                edges: part.links.len(),
                value,
                reasons: reasons(&part, &solver.methods, style, budget)?,
            })
        };
        self.graph.blocks(budget)?.parts().map(explain).collect()
    }
}

fn reasons(part: &Graph, methods: &[Method], style: Style, budget: &Budget) -> Result<Vec<String>> {
    let is_green = !part.has(Colour::Blue) && !part.has(Colour::Red);
    match part.as_stalk() {
        Some(_) if is_green => return Ok(vec!["A green stalk is a Nim heap.".to_owned()]),
        Some(colours) if !part.has(Colour::Green) => return Ok(vec![digits(&colours, style)]),
        Some(_) => return Ok(vec!["A stalk is the ordinal sum of its edges.".to_owned()]),
        None => {}
    }
    let blocks = part.blocks(budget)?;
    let singles = blocks.iter().filter(|(_, links)| links.len() == 1).count();
    let joints = blocks.iter().filter(|(base, _)| *base != GROUND).count();
    let tree_rule = (singles > 0).then_some(match (is_green, part.has(Colour::Green)) {
        (true, _) => "The rule for green trees: branches add as Nim heaps, and an edge beneath a heap adds one to it.",
        (_, false) => "The tree rule: branches add, and an edge beneath a number puts one more sign before its sign expansion.",
        _ => "Branches add, and an edge beneath a branch makes an ordinal sum with it.",
    });
    let colon = (joints > 0 && singles < part.links.len())
        .then_some("The colon principle: whatever stands on a single vertex is replaced by its value.");
    let described = methods.iter().map(|method| match method {
        Method::Mountain(value) => format!(
            "The purple mountain, all that red and blue edges join to the ground, is worth {}. The rest adds an infinitesimal.",
            style.inline(&value.to_text(style))
        ),
        Method::Fusion(edges) => format!("Fusion: the cycles of {edges} green edges shrink to a point, and each edge to a loop."),
        Method::Cycle(edges) => format!("A red-blue cycle of {edges} edges is worth the two stalks left by cutting it between its first and last colour changes."),
        Method::Bed(edges) => format!("A redwood bed of {edges} edges is worth one half, halved for each red edge that can go with the bed still in one piece."),
        Method::RedBlueSearch(edges) => format!("A red-blue block of {edges} edges is searched, by comparing it with numbers."),
        Method::Search(edges) => format!("A block of {edges} edges is searched, through the values of all its options."),
    });
    Ok(described.rev().chain(colon.into_iter().chain(tree_rule).map(str::to_owned)).collect())
}

/// A red-blue stalk, edge by edge.
fn digits(colours: &[Colour], style: Style) -> String {
    let whole = colours.iter().take_while(|&&colour| colour == colours[0]).count();
    let mut sum = String::new();
    for (i, colour) in colours.iter().enumerate().take(MAX_DIGITS) {
        let sign = match (colour, i) {
            (Colour::Blue, 0) => String::new(),
            (Colour::Blue, _) => " + ".to_owned(),
            (_, 0) => style.minus().to_owned(),
            _ => format!(" {} ", style.minus()),
        };
        sum += &(sign + &Dyadic::ONE.halved((i + 1).saturating_sub(whole) as u64).to_text(style));
    }
    let more = if colours.len() > MAX_DIGITS { ", and so on" } else { "" };
    format!(
        "Berlekamp's rule: edges count 1 until the colour changes, and then each half the last: {}{more}.",
        style.inline(&sum)
    )
}

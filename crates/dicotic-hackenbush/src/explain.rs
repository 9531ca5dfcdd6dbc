//! Which rule gives each part of a picture its value.

use dicotic_base::{Budget, Result};
use dicotic_notation::Style;
use dicotic_notation::working::{Formula, Step, ToFormula, Working};
use dicotic_partizan::Game;
use dicotic_surreal::Dyadic;
use serde::Serialize;

use crate::graph::{GROUND, Graph, Link};
use crate::solve::{Method, Solver, cut_halfway};
use crate::{Colour, Picture, Vertex};

/// The most edges of a part that is worked through edge by edge.
const MOST_WORKED: usize = 40;
/// The most parts that are listed one by one.
const MOST_LISTED: usize = 10_000;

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
    /// The steps that gave the value, each as a sentence.
    pub reasons: Vec<String>,
}

/// A part, or all that stands on one block. Its lowest vertex is the ground.
struct Branch {
    graph: Graph,
    value: Game,
}

/// A branch as an expression.
impl ToFormula for Branch {
    fn to_formula(&self) -> Formula {
        let edge = |link: &Link| format!(r#"[{},{},"{}"]"#, link.ends[0], link.ends[1], link.colour);
        Formula::typed(format!(
            "hackenbush([{}])",
            Vec::from_iter(self.graph.links.iter().map(edge)).join(",")
        ))
    }
}

impl Branch {
    /// That it has its value, if it is small enough to write.
    fn claim(&self) -> Option<Formula> {
        (self.graph.links.len() <= MOST_WORKED).then(|| Formula::equal(self, &self.value))
    }
}

struct Worked {
    foot: Vertex,
    branch: Branch,
    steps: Vec<Step>,
}

impl Picture {
    /// The parts, with their values and the reasons for them. Formulas are written in `style`.
    pub fn explain(&self, style: Style, budget: &Budget) -> Result<Vec<Part>> {
        self.worked_parts(budget)?.iter().map(|worked| worked.to_part(style, budget)).collect()
    }

    /// The value of each part, and their sum. `name` stands for the picture, if it has one.
    pub(crate) fn value_working(&self, name: Option<&Formula>, budget: &Budget) -> Result<Working> {
        let parts = self.worked_parts(budget)?;
        let total = parts.iter().try_fold(Game::ZERO, |sum, part| sum.try_add(part.branch.value, budget))?;
        let mut steps = Vec::new();
        for (Worked { foot, branch, steps: details }, number) in parts.iter().zip(1..).take(MOST_LISTED) {
            let edges = branch.graph.links.len();
            let plural = if edges == 1 { "" } else { "s" };
            let lead = format!("Part {number}, with {edges} edge{plural} and a foot at #, is worth #.");
            let step = Step::new("part", &lead, &[&Formula::words(foot.to_string()), &branch.value]);
            steps.push(step.resting_on(branch.claim()).in_detail(details.iter().cloned()));
        }
        if parts.len() > MOST_LISTED {
            steps.push(Step::new(
                "sum",
                &format!("The other {} parts are not listed.", parts.len() - MOST_LISTED),
                &[],
            ));
        } else if parts.len() > 1 {
            let sum = Formula::joined("+", parts.iter().map(|part| part.branch.value));
            steps.push(Step::new(
                "sum",
                "The parts meet only at the ground, so they add: !.",
                &[&Formula::equal(&sum, &total)],
            ));
        }
        let conclusion = Step::new(
            "conclusion",
            &format!("The picture is worth #: {}.", total.outcome().meaning()),
            &[&total],
        );
        steps.push(conclusion.resting_on(name.map(|name| Formula::equal(name, &total))));
        Ok(steps.into())
    }

    fn worked_parts(&self, budget: &Budget) -> Result<Vec<Worked>> {
        let work = |links| {
            let (graph, old) = Graph::standing_on(GROUND, links);
            let name = |vertex: u32| &self.names[old[vertex as usize] as usize];
            let mut solver = Solver::new(budget);
            let value = solver.picture_value(&graph)?;
            let steps = match graph.as_stalk() {
                Some(colours) if !graph.has(Colour::Green) => vec![digits(&colours, value)],
                Some(colours) if colours.iter().all(|&colour| colour == Colour::Green) => {
                    vec![Step::new(
                        "green stalk",
                        "A green stalk is a Nim heap, of # here.",
                        &[&colours.len()],
                    )]
                }
                _ if graph.links.len() <= MOST_WORKED => from_the_top(&graph, &name, budget)?,
                _ => in_outline(&graph, &solver.methods, budget)?,
            };
            let foot = name(graph.adjacency().at(GROUND)[0].0).clone();
            Ok(Worked { foot, branch: Branch { graph, value }, steps })
        };
        self.graph.blocks(budget)?.parts().map(work).collect()
    }
}

impl Worked {
    fn to_part(&self, style: Style, budget: &Budget) -> Result<Part> {
        let reasons = self.steps.iter().map(|step| step.sentence(style, budget)).collect::<Result<_>>()?;
        Ok(Part {
            foot: self.foot.clone(),
            edges: self.branch.graph.links.len(),
            value: self.branch.value,
            reasons,
        })
    }
}

/// A red-blue stalk, edge by edge.
fn digits(colours: &[Colour], value: Game) -> Step {
    let rule = "Berlekamp's rule: edges count 1 until the colour changes, and then each half the last";
    let whole = colours.iter().take_while(|&&colour| colour == colours[0]).count();
    let digit = |(i, &colour): (usize, &Colour)| {
        (colour == Colour::Red, Dyadic::ONE.halved((i + 1).saturating_sub(whole) as u64).to_formula())
    };
    let sum = Formula::sum(colours.iter().enumerate().take(MOST_WORKED).map(digit));
    match colours.len() {
        ..=MOST_WORKED => Step::new("Berlekamp's rule", &format!("{rule}: #."), &[&sum])
            .resting_on([Formula::equal(&sum, &value)]),
        _ => Step::new("Berlekamp's rule", &format!("{rule}: #, and so on."), &[&sum]),
    }
}

/// Each block in turn, once all that stands on it has its value.
fn from_the_top<'a>(part: &Graph, name: &dyn Fn(u32) -> &'a Vertex, budget: &Budget) -> Result<Vec<Step>> {
    let named = |vertex: u32| Formula::words(name(vertex).to_string());
    let blocks = part.blocks(budget)?;
    // For each vertex, the value and the links of each branch that stands on it.
    let mut standing: Vec<Vec<(Game, Vec<Link>)>> = vec![Vec::new(); part.vertices];
    let mut steps = vec![Step::new(
        "colon principle",
        "Work from the top down. By the colon principle, whatever stands on one vertex may be replaced by its value.",
        &[],
    )];
    for (base, range) in blocks.iter() {
        let block = &blocks.links[range];
        let mut links = block.to_vec();
        let mut loads = Vec::new();
        for vertex in block.iter().flat_map(|link| link.ends).filter(|&end| end != base) {
            let branches = std::mem::take(&mut standing[vertex as usize]);
            let load = branches.iter().try_fold(Game::ZERO, |sum, branch| sum.try_add(branch.0, budget))?;
            if branches.len() > 1 {
                let sum =
                    Formula::equal(&Formula::joined("+", branches.iter().map(|branch| branch.0)), &load);
                steps.push(Step::new("sum", "The branches at # add: !.", &[&named(vertex), &sum]));
            }
            loads.extend((!branches.is_empty()).then_some(load));
            links.extend(branches.into_iter().flat_map(|branch| branch.1));
        }
        let graph = Graph::standing_on(base, &links).0;
        let mut solver = Solver::new(budget);
        let is_green = block.iter().all(|link| link.colour == Colour::Green);
        let (value, step) = match block {
            [link] => {
                on_edge(link, [&named(base), &named(link.other(base))], loads.first().copied(), budget)?
            }
            _ if is_green && loads.iter().all(|load| load.to_nimber().is_some()) => {
                fusion(block.len(), &named(base), &loads)
            }
            _ => {
                let value = solver.picture_value(&graph)?;
                steps.extend(solver.methods.iter().rev().map(described));
                let sentence = format!(
                    "So the block of {} edges at #, with all that it bears, is worth #.",
                    block.len()
                );
                (value, Step::new("block", &sentence, &[&named(base), &value]))
            }
        };
        steps.push(step.resting_on(Branch { graph, value }.claim()));
        standing[base as usize].push((value, links));
    }
    Ok(steps)
}

fn on_edge(
    link: &Link,
    [from, to]: [&Formula; 2],
    load: Option<Game>,
    budget: &Budget,
) -> Result<(Game, Step)> {
    let colour = link.colour;
    let own = colour.owner().map_or(Game::STAR, |player| player.signed(1).into());
    Ok(match load {
        _ if link.is_loop() => {
            (own, Step::new("edge", &format!("A {colour} loop at # is worth #."), &[from, &own]))
        }
        None => (
            own,
            Step::new(
                "edge",
                &format!("The {colour} edge from # to # bears nothing, and is worth #."),
                &[from, to, &own],
            ),
        ),
        Some(load) => {
            let value = own.canonical_under(load, budget)?;
            let gloss = match colour {
                Colour::Green if load.to_nimber().is_some() => {
                    " Under a Nim heap, a green edge adds one to it."
                }
                Colour::Blue | Colour::Red if load.is_number() => {
                    " Under a number, the edge puts its own sign before the sign expansion."
                }
                _ => "",
            };
            let sentence =
                format!("The {colour} edge from # to # makes an ordinal sum with what it bears: !.{gloss}");
            (
                value,
                Step::new(
                    "tree rule",
                    &sentence,
                    &[from, to, &Formula::new("@:@ == #", &[&own, &load, &value])],
                ),
            )
        }
    })
}

/// For a block of so many green edges that bears only Nim heaps.
fn fusion(edges: usize, base: &Formula, loads: &[Game]) -> (Game, Step) {
    let value = loads.iter().copied().sum::<Game>() + edges as i64 * Game::STAR;
    let loops = Formula::new("#·#", &[&edges, &Game::STAR]);
    let sum = Formula::joined("+", [loops].into_iter().chain(loads.iter().map(Game::to_formula)));
    let sentence = format!(
        "Fusion: the cycles of {edges} green edges at # shrink to a point. Each edge becomes a loop worth #, and what they \
         bear is added: !."
    );
    (value, Step::new("fusion", &sentence, &[base, &Game::STAR, &Formula::equal(&sum, &value)]))
}

fn cycle(colours: &[Colour]) -> Step {
    let edges = colours.len();
    let [rising, falling] = cut_halfway(colours);
    if rising.is_empty() {
        let sentence = format!(
            "A cycle of {edges} {} edges can be cut so that none falls, so each counts 1.",
            colours[0]
        );
        return Step::new("red-blue cycle", &sentence, &[]);
    }
    let rule = format!(
        "A red-blue cycle of {edges} edges is worth the two stalks left by cutting it halfway between its first and last \
         colour changes. An edge that is halved counts whole in both."
    );
    if edges > MOST_WORKED {
        return Step::new("red-blue cycle", &rule, &[]);
    }
    let stalk = |from_the_ground: Vec<&Colour>| {
        let letters =
            from_the_ground.into_iter().map(|&colour| if colour == Colour::Blue { 'L' } else { 'R' });
        Formula::typed(format!(r#"stalk("{}")"#, String::from_iter(letters)))
    };
    let stalks = [stalk(rising.iter().collect()), stalk(falling.iter().rev().collect())];
    Step::new("red-blue cycle", &format!("{rule} Here they are # and #."), &[&stalks[0], &stalks[1]])
}

fn described(method: &Method) -> Step {
    let (rule, sentence) = match method {
        Method::Mountain(value) => {
            let sentence = "The purple mountain, all that red and blue edges join to the ground, is worth #. The rest adds an infinitesimal.";
            return Step::new("purple mountain", sentence, &[value]);
        }
        Method::Fusion(edges) => (
            "fusion",
            format!("Fusion: the cycles of {edges} green edges shrink to a point, and each edge to a loop."),
        ),
        Method::Cycle(colours) => return cycle(colours),
        Method::Bed(edges) => (
            "redwood bed",
            format!(
                "A redwood bed of {edges} edges is worth one half, halved for each red edge that can go with the bed still in one piece."
            ),
        ),
        Method::RedBlueSearch(edges) => (
            "search",
            format!("A red-blue block of {edges} edges is searched, by comparing it with numbers."),
        ),
        Method::Search(edges) => (
            "search",
            format!("A block of {edges} edges is searched, through the values of all its options."),
        ),
    };
    Step::new(rule, &sentence, &[])
}

/// The rules that served for a part that is too large to work through.
fn in_outline(part: &Graph, methods: &[Method], budget: &Budget) -> Result<Vec<Step>> {
    let blocks = part.blocks(budget)?;
    let singles = blocks.iter().filter(|(_, links)| links.len() == 1).count();
    let mut steps: Vec<Step> = methods.iter().rev().map(described).collect();
    if singles < part.links.len() && blocks.iter().any(|(base, _)| base != GROUND) {
        let sentence = "The colon principle: whatever stands on a single vertex is replaced by its value.";
        steps.push(Step::new("colon principle", sentence, &[]));
    }
    if singles > 0 {
        steps.push(Step::new(
            "tree rule",
            "Branches add, and an edge beneath a branch makes an ordinal sum with it.",
            &[],
        ));
    }
    Ok(steps)
}

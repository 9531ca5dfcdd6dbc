//! Folds a graph into values, from the top down, with the best rule for each block.

use dicotic_base::{Budget, Player, Result, deep};
use dicotic_surreal::Dyadic;

use super::numeral::Numeral;
use super::worth::{Arithmetic, Small, Worth};
use crate::Colour;
use crate::graph::{GROUND, Graph, Link};
use crate::search::{self, RedBlue};

/// A method that was used on a block of so many edges.
#[derive(Clone, PartialEq)]
pub(crate) enum Method {
    /// The value of the purple mountain.
    Mountain(Dyadic),
    Fusion(usize),
    /// The colours of the cycle, from its foot round to its foot.
    Cycle(Vec<Colour>),
    Bed(usize),
    RedBlueSearch(usize),
    Search(usize),
}

pub(crate) struct Solver<'a> {
    pub(super) budget: &'a Budget,
    pub(super) arithmetic: Arithmetic<'a>,
    /// The first few methods used, other than the rules for single edges.
    pub methods: Vec<Method>,
    /// After a failure, the bounds on the red-blue graph that was being solved.
    pub(super) bounds: Option<[Dyadic; 2]>,
}

/// A graph with all but some blocks replaced by their values.
pub(super) struct Folded {
    /// The values of the finished parts that stand on the ground.
    pub parts: Vec<Worth>,
    /// The links of the blocks that were put off, and of those beneath them.
    core: Vec<Link>,
    hanging: Vec<Worth>,
}

impl Folded {
    /// What was put off, and the value that hangs at each of its vertices.
    pub(super) fn core(mut self) -> (Graph, Vec<Worth>) {
        let (graph, old) = Graph::standing_on(GROUND, &self.core);
        (graph, take_hanging(&mut self.hanging, &old))
    }
}

/// The values at the vertices `old`, except at the first, which is the base.
fn take_hanging(hanging: &mut [Worth], old: &[u32]) -> Vec<Worth> {
    let above = old[1..].iter().map(|&vertex| std::mem::take(&mut hanging[vertex as usize]));
    std::iter::once(Worth::default()).chain(above).collect()
}

/// For Right and for Left, the edges that the player's own edges join to the ground. A red-blue
/// picture's value lies between them.
pub(super) fn safe_moves(vertices: usize, links: &[Link]) -> [i64; 2] {
    [Colour::Red, Colour::Blue].map(|colour| {
        let own =
            Graph { vertices, links: links.iter().copied().filter(|link| link.colour == colour).collect() };
        let reached = own.reached(|_, _| true);
        own.links.iter().filter(|link| reached[link.ends[0] as usize]).count() as i64
    })
}

impl<'a> Solver<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Solver<'a> {
        Solver { budget, arithmetic: Arithmetic::new(budget), methods: Vec::new(), bounds: None }
    }

    pub(super) fn record(&mut self, method: Method) {
        if self.methods.len() < 16 && !self.methods.contains(&method) {
            self.methods.push(method);
        }
    }

    pub(super) fn sum(&mut self, parts: Vec<Worth>) -> Result<Worth> {
        let mut sum = Worth::default();
        parts.into_iter().try_for_each(|part| self.arithmetic.add(&mut sum, part)).map(|()| sum)
    }

    /// The value of a graph with these values at its first vertices.
    pub(super) fn total(&mut self, graph: &Graph, hanging: Vec<Worth>) -> Result<Worth> {
        if graph.links.is_empty() {
            return Ok(Worth::default());
        }
        let parts = deep(|| self.fold(graph, hanging, &|_, _| false))?.parts;
        self.sum(parts)
    }

    /// Folds every block, unless it needs a search and `put_off(base, links)` holds for it or for one above it.
    pub(super) fn fold(
        &mut self,
        graph: &Graph,
        mut hanging: Vec<Worth>,
        put_off: &dyn Fn(u32, &[Link]) -> bool,
    ) -> Result<Folded> {
        let blocks = graph.blocks(self.budget)?;
        self.budget.reserve((graph.vertices * size_of::<Worth>()) as u64)?;
        hanging.resize_with(graph.vertices, Worth::default);
        let mut folded = Folded { parts: Vec::new(), core: Vec::new(), hanging };
        let (mut bears_core, mut part_start) = (vec![false; graph.vertices], 0);
        for (base, range) in blocks.iter() {
            let links = &blocks.links[range.clone()];
            let above =
                || links.iter().flat_map(|link| link.ends).filter(|&end| end != base).map(|end| end as usize);
            let fuses = links.len() > 1
                && links.iter().all(|link| link.colour == Colour::Green)
                && above().all(|vertex| {
                    folded.hanging[vertex].small.as_heap().is_some()
                        && folded.hanging[vertex].number.is_zero()
                });
            if !folded.core.is_empty() && above().any(|vertex| bears_core[vertex])
                || links.len() > 1 && !fuses && put_off(base, links)
            {
                bears_core[base as usize] = true;
                folded.core.extend(links);
                continue;
            }
            self.bounds = None;
            let worth = self.budget.check().map_err(Into::into).and_then(|()| match links {
                [link] => {
                    let top = above().next().map(|vertex| std::mem::take(&mut folded.hanging[vertex]));
                    self.arithmetic.on_edge(link.colour, top.unwrap_or_default())
                }
                // Fusion: the block's vertices become one, and each of its edges a loop worth ∗.
                _ if fuses => {
                    self.record(Method::Fusion(links.len()));
                    let heaps = above()
                        .filter_map(|vertex| std::mem::take(&mut folded.hanging[vertex].small).as_heap());
                    Ok(Worth {
                        number: Numeral::default(),
                        small: Small::heap(heaps.fold(links.len() as u64 % 2, |a, b| a ^ b)),
                    })
                }
                _ => {
                    let (block, old) = Graph::standing_on(base, links);
                    self.block(&block, take_hanging(&mut folded.hanging, &old))
                }
            });
            match worth {
                Ok(worth) if base == GROUND => {
                    folded.parts.push(worth);
                    part_start = range.end;
                }
                Ok(worth) => self.arithmetic.add(&mut folded.hanging[base as usize], worth)?,
                Err(error) => {
                    // The parts before this one are known, and this one's search may have bounds of its own.
                    let own = self.bounds.take().filter(|_| base == GROUND);
                    let unsolved =
                        [&folded.core, &blocks.links[if own.is_some() { range.end } else { part_start }..]]
                            .concat();
                    let [right, left] = safe_moves(graph.vertices, &unsolved);
                    let known: Dyadic = folded.parts.iter().map(|part| part.number.to_dyadic()).sum();
                    let [low, high] = own.unwrap_or_default();
                    self.bounds = folded
                        .core
                        .is_empty()
                        .then(|| [&known + &low - right.into(), &known + &high + left.into()]);
                    return Err(error);
                }
            }
        }
        Ok(folded)
    }

    /// The value of a 2-connected block that does not fuse.
    fn block(&mut self, block: &Graph, hanging: Vec<Worth>) -> Result<Worth> {
        let size = block.links.len();
        if !block.has(Colour::Green) && hanging.iter().all(|worth| worth.small.as_heap() == Some(0)) {
            let is_bare = hanging.iter().all(|worth| worth.number.is_zero());
            if is_bare && let Some(cycle) = block.as_walk() {
                let number = cycle_value(&cycle);
                self.record(Method::Cycle(cycle));
                return Ok(Worth { number, small: Small::default() });
            }
            if is_bare && let Some(value) = block.bed_value(self.budget)? {
                self.record(Method::Bed(size));
                return Ok(Worth { number: (&value).into(), small: Small::default() });
            }
            let numbers: Vec<Dyadic> = hanging.iter().map(|worth| worth.number.to_dyadic()).collect();
            if let Some(search) = RedBlue::new(block, &numbers, self.budget) {
                self.record(Method::RedBlueSearch(size));
                let value = search.value().inspect_err(|_| self.bounds = Some(search.proved_bounds()))?;
                return Ok(Worth { number: (&value).into(), small: Small::default() });
            }
        } else if block.links.iter().any(|link| link.colour != Colour::Green && link.ends.contains(&GROUND)) {
            return self.by_mountain(block, hanging);
        }
        self.record(Method::Search(size));
        let hanging = hanging.iter().map(|worth| self.arithmetic.value(worth)).collect::<Result<Vec<_>>>()?;
        let value = search::value(block, &hanging, self.budget)?;
        let number = value.left_stop();
        Ok(Worth { number: (&number).into(), small: Small::new(value.try_sub(number.into(), self.budget)?) })
    }
}

/// A red-blue cycle through the ground is worth the two stalks that remain when it is cut halfway
/// between the colour changes nearest its ends. An edge that is halved goes to both. The first stalk is
/// given from the ground up, and the second from the top down.
pub(crate) fn cut_halfway(colours: &[Colour]) -> [&[Colour]; 2] {
    let changes = || (1..colours.len()).filter(|&i| colours[i - 1] != colours[i]);
    let twice_the_middle = changes().next().unwrap_or(0) + changes().next_back().unwrap_or(0);
    [&colours[..twice_the_middle.div_ceil(2)], &colours[twice_the_middle / 2..]]
}

fn cycle_value(colours: &[Colour]) -> Numeral {
    let stalk = |from_the_top: &mut dyn Iterator<Item = &Colour>| {
        let mut numeral = Numeral::default();
        from_the_top.filter_map(|colour| colour.owner()).for_each(|player: Player| numeral.stand_on(player));
        numeral
    };
    let [rising, falling] = cut_halfway(colours);
    let mut sum = stalk(&mut rising.iter().rev());
    sum.add(stalk(&mut falling.iter()));
    sum
}

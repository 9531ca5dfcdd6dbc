//! Searches, for what no rule covers. A state is a set of edges with a value hanging at each vertex.

mod red_blue;
mod subgraphs;
mod values;
mod win_or_lose;

use dicotic_base::{Budget, Outcome, Result};
use dicotic_partizan::Game;
pub(crate) use red_blue::RedBlue;
pub(crate) use subgraphs::{EdgeSet, Subgraphs, members, with_edge_sets};

use crate::graph::{GROUND, Graph};

/// The value of a 2-connected graph with these values at its vertices.
pub(crate) fn value(block: &Graph, hanging: &[Game], budget: &Budget) -> Result<Game> {
    with_edge_sets!(block, graph => values::Values::new(graph, budget).of_whole(hanging))
}

/// Who wins a graph with these values at its vertices, the ground included.
pub(crate) fn outcome(core: &Graph, hanging: &[Game], budget: &Budget) -> Result<Outcome> {
    if core.links.is_empty() {
        return Ok(hanging[GROUND as usize].outcome());
    }
    with_edge_sets!(core, graph => win_or_lose::outcome(graph, hanging, budget))
}

/// Whether `test` holds for one of `items`. Where there are `forks` to spare, threads share all but
/// the first, which decides most often.
fn any_of<T: Sync, E: Send>(
    items: &[T],
    forks: u32,
    test: impl Fn(&T) -> Result<bool, E> + Sync,
) -> Result<bool, E> {
    use rayon::prelude::*;
    let decisive = |item: &T| Some(test(item)).filter(|result| !matches!(result, Ok(false)));
    let (alone, shared) = items.split_at(if forks == 0 { items.len() } else { items.len().min(1) });
    let in_parallel =
        || (!shared.is_empty()).then(|| shared.par_iter().with_max_len(1).find_map_any(decisive)).flatten();
    alone.iter().find_map(decisive).or_else(in_parallel).unwrap_or(Ok(false))
}

/// How many levels of a search of so many edges should fork.
fn forks(edges: u32, levels: u32) -> u32 {
    if edges > 14 && rayon::current_num_threads() > 1 { levels } else { 0 }
}

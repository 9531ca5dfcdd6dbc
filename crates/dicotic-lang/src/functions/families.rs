//! Lists of games, and of the things that boards are made from.

use std::sync::Arc;

use dicotic_base::{Error, Result};
use dicotic_partizan::Game;

use crate::registry::{List, Unbuilt};
use crate::value::{Items, Listing, Value, admit_list};
use crate::{Call, Function};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new(
            "games_born_by",
            "The values born on a day or before, the earliest first, up to day 3.",
        )
        .for_example("games_born_by(1)", "[0,-1,*,1]")
        .takes(["day"], |call, day| Game::born_by(day, call.budget)),
        Function::new(
            "dicots_born_by",
            "The dicotic values born on a day or before, the earliest first, up to day 4.",
        )
        .for_example("dicots_born_by(2)", "[0,*,*2,^,^*,v,v*]")
        .takes(["day"], |call, day| Game::dicots_born_by(day, call.budget)),
        Function::new("followers", "G and all that can follow it in its canonical form.")
            .for_example("followers(^)", "[^,0,*]")
            .takes(["G"], |call, g: Game| {
                super::games::note_if_position(call);
                g.followers(call.budget)
            }),
        Function::new("words", "Every string of n of these letters, in their order.")
            .for_example(r#"words("xo", 2)"#, r#"["xx","xo","ox","oo"]"#)
            .takes(["letters", "n"], |call, (letters, length): (Arc<str>, usize)| {
                Value::check_length(length.checked_mul(4))?;
                call.budget.reserve(4 * letters.len() as u64)?;
                let word = |letters: Vec<char>| String::from_iter(letters).into();
                Ok(Unbuilt::<String>::from(products(letters.chars().collect(), length, word)))
            }),
        Function::new("tuples", "Every list of so many elements of a list, with repeats and in any order.")
            .for_example("tuples([0,1], 2)", "[[0,0],[0,1],[1,0],[1,1]]")
            .takes(["list", "size"], |call, (list, size): (Vec<Value>, usize)| {
                admit_list(size as u64, call.budget)?;
                Ok(Unbuilt::<Vec<Value>>::from(products(list, size, Value::from)))
            }),
        Function::new(
            "subsets",
            "Every choice of elements of a list, the smallest first; or those of one size.",
        )
        .also_called(&["combinations"])
        .for_example("subsets([1,2,3], 2)", "[[1,2],[1,3],[2,3]]")
        .takes(["list", "size"], |call, (list, size): (Arc<Items>, Option<usize>)| {
            subsets(&list, size, call)
        }),
        Function::new("grid", "An empty board, as text. A board that is text already is left as it is.")
            .for_example("grid(2, 3)", r#""...|...""#)
            .takes(["rows"], |_, board: String| Ok(board))
            .takes(["rows", "columns"], |_, (rows, columns): (usize, usize)| {
                Value::check_length(columns.saturating_add(1).checked_mul(rows.max(1)))?;
                let mut board = (".".repeat(columns) + "|").repeat(rows);
                board.pop();
                Ok(board)
            }),
        Function::new("path_graph", "The edges of the path on the vertices 1 to n.")
            .for_example("path_graph(3)", "[[1,2],[2,3]]")
            .takes(["n"], |call, n: u32| graph(n, n.into(), (1..n).map(|a| [a, a + 1]), call)),
        Function::new("cycle_graph", "The edges of the cycle on the vertices 1 to n, for n >= 3.")
            .for_example("cycle_graph(3)", "[[1,2],[2,3],[3,1]]")
            .takes(["n"], |call, n: u32| match n {
                ..3 => Err(Error::domain("a cycle has at least 3 vertices")),
                _ => graph(n, n.into(), (1..=n).map(|a| [a, a % n + 1]), call),
            }),
        Function::new("complete_graph", "The edges between every two of the vertices 1 to n.")
            .for_example("complete_graph(3)", "[[1,2],[1,3],[2,3]]")
            .takes(["n"], |call, n: u32| {
                graph(n, u64::from(n).pow(2) / 2, (1..n).flat_map(|a| (a + 1..=n).map(move |b| [a, b])), call)
            }),
    ]
}

fn graph(
    vertices: u32,
    size: u64,
    edges: impl Iterator<Item = [u32; 2]>,
    call: &Call,
) -> Result<List<Vec<u32>>> {
    admit_list(size, call.budget).map_err(|error| error.with_help("the graph has too many edges"))?;
    call.list(edges.map(Vec::from).chain((vertices == 1).then(|| vec![1])))
}

/// The sequences of so many choices, in dictionary order.
fn products<T: Clone + Send + Sync + 'static>(
    choices: Vec<T>,
    length: usize,
    value: fn(Vec<T>) -> Value,
) -> Listing {
    let base = choices.len() as u64;
    Listing::new(base.saturating_pow(length.try_into().unwrap_or(u32::MAX)), move |mut number, budget| {
        budget.reserve((length * size_of::<T>()) as u64)?;
        budget.spend(length as u64)?;
        let mut sequence = Vec::with_capacity(length);
        for _ in 0..length {
            sequence.push(choices[(number % base) as usize].clone());
            number /= base;
        }
        sequence.reverse();
        Ok(value(sequence))
    })
}

fn subsets(list: &[Value], size: Option<usize>, call: &Call) -> Result<List<Value>> {
    let length = list.len();
    let sizes = size.map_or(0..=length, |size| size..=size.min(length));
    let count = match size {
        Some(size) if size > length => Some(0),
        Some(size) => (0..size.min(length - size) as u64)
            .try_fold(1u64, |ways, chosen| Some(ways.checked_mul(length as u64 - chosen)? / (chosen + 1))),
        None => 1u64.checked_shl(length.try_into().unwrap_or(u32::MAX)),
    };
    admit_list(count.unwrap_or(u64::MAX), call.budget)?;
    // The next choice moves on the last place that can move, and closes up the later ones behind it.
    let next = |places: &Vec<usize>| {
        let last = (0..places.len()).rfind(|&chosen| places[chosen] + places.len() - chosen < length)?;
        Some(places[..last].iter().copied().chain(places[last] + 1..).take(places.len()).collect())
    };
    let choices = sizes.flat_map(|size| std::iter::successors(Some(Vec::from_iter(0..size)), next));
    call.list(
        choices
            .map(|places| Value::from(Vec::from_iter(places.into_iter().map(|place| list[place].clone())))),
    )
}

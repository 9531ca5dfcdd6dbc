//! Graphs of loopy games.

use dicotic_base::{Player, Result};
use dicotic_lang::Evaluated;
use dicotic_loopy::{Graph, Loopy, Vertex};
use pyo3::prelude::*;

use crate::convert::player;
use crate::value::Value;
use crate::work::run;

/// From, to, and whether the move is Left's.
type Move = (Vertex, Vertex, bool);
/// The fate, the best move and the remoteness.
type Prospect = (String, Option<Vertex>, Option<u32>);

fn graph(vertices: usize, moves: &[Move]) -> Result<Graph> {
    Graph::from_edges(
        vertices,
        &moves.iter().map(|&(from, to, is_left)| (from, to, player(is_left))).collect::<Vec<_>>(),
    )
}

#[pyfunction]
pub(crate) fn loopy_game(py: Python, vertices: usize, moves: Vec<Move>, start: Vertex) -> PyResult<Value> {
    run(py, None, move |budget| {
        Ok(Evaluated::from(Loopy::new(&graph(vertices, &moves)?, start, budget)?).into())
    })
}

#[pyfunction]
pub(crate) fn loopy_outcomes(
    py: Python,
    vertices: usize,
    moves: Vec<Move>,
    timeout: Option<f64>,
) -> PyResult<Vec<[Prospect; 2]>> {
    run(py, timeout, move |budget| {
        let graph = graph(vertices, &moves)?;
        let outcomes = graph.outcomes(budget)?;
        let prospect = |vertex, starter| {
            (
                outcomes.fate(vertex, starter).to_string(),
                outcomes.best_move(vertex, starter),
                outcomes.remoteness(vertex, starter),
            )
        };
        Ok(graph.vertices().map(|vertex| Player::BOTH.map(|starter| prospect(vertex, starter))).collect())
    })
}

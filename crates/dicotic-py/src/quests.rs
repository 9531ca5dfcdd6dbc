//! Long proofs and hunts.

use std::path::PathBuf;
use std::time::Duration;

use dicotic_base::{Budget, Error, Result, Shard, Stored};
use dicotic_lang::{Hunt, Proof, Prover, Quarry, Term, Trophy};
use pyo3::prelude::*;

use crate::convert::Output;
use crate::language::SESSION;
use crate::work::watched;

/// The game, and what these files have proved of it.
fn resumed(text: &str, files: &[PathBuf], budget: &Budget) -> Result<(Term, Proof)> {
    let game = SESSION.read(text, budget, &mut Vec::new())?.to_term()?;
    let mut proof = Proof::new(text.trim());
    files.iter().try_for_each(|path| proof.absorb(path))?;
    proof.deduce(&game, &Prover::new(), budget)?;
    Ok((game, proof))
}

#[pyfunction]
pub(crate) fn prove(
    py: Python,
    text: String,
    checkpoint: Option<PathBuf>,
    without: Vec<String>,
    timeout: Option<f64>,
) -> PyResult<Option<String>> {
    watched(py, timeout, move |budget| {
        let without = without.iter().map(|name| name.parse()).collect::<Result<Vec<_>>>()?;
        let (game, mut proof) = resumed(&text, &[], budget)?;
        proof.run(&game, &Prover::without(&without), Shard::WHOLE, checkpoint.as_deref(), budget)?;
        Ok(proof.outcome().map(|outcome| outcome.to_string()))
    })
}

/// The outcome if the files settle it, and the text of a file that holds all that they do.
#[pyfunction]
pub(crate) fn proof_merge(
    py: Python,
    text: String,
    paths: Vec<PathBuf>,
) -> PyResult<(Option<String>, String)> {
    watched(py, None, move |budget| {
        let (_, proof) = resumed(&text, &paths, budget)?;
        Ok((proof.outcome().map(|outcome| outcome.to_string()), proof.to_json()?))
    })
}

#[pyfunction]
pub(crate) fn proof_shard(py: Python, so_far: String, index: u32, count: u32) -> PyResult<String> {
    watched(py, None, move |budget| {
        let mut proof = Proof::from_json(&so_far)?;
        let (game, _) = resumed(proof.game(), &[], budget)?;
        proof.run(&game, &Prover::new(), Shard::new(index, count)?, None, budget)?;
        proof.to_json()
    })
}

/// The arguments of `dicotic.hunt`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    game: String,
    maximize: String,
    condition: Option<String>,
    steps: u64,
    seconds: Option<f64>,
    seed: u64,
    starts: Vec<String>,
    max_squares: usize,
    max_rows: usize,
    max_moves: usize,
    checkpoint: Option<PathBuf>,
}

#[pyfunction]
pub(crate) fn hunt(py: Python<'_>, settings: Settings, timeout: Option<f64>) -> PyResult<Bound<'_, PyAny>> {
    let trophies = watched(py, timeout, move |budget| {
        let mut quarry = Quarry::new(&settings.game, &settings.maximize);
        quarry.condition = settings.condition;
        quarry.seed = settings.seed;
        quarry.starts = settings.starts;
        quarry.max_squares = settings.max_squares;
        quarry.max_rows = settings.max_rows;
        quarry.max_moves = settings.max_moves;
        let time = settings.seconds.map(Duration::try_from_secs_f64).transpose();
        let time = time.map_err(|_| Error::domain("seconds must not be negative"))?;
        let mut hunt = Hunt::new(&SESSION, quarry, budget)?;
        hunt.run(settings.steps, time, settings.checkpoint.as_deref(), budget)?;
        Ok(hunt.trophies())
    })?;
    let row = |Trophy { squares, board, score, .. }| {
        let squares = num_bigint::BigInt::from(squares).into();
        Output::List(vec![Output::Number(squares), Output::Number(score), Output::Text(board)])
    };
    Output::List(trophies.into_iter().map(row).collect()).into_python(py)
}

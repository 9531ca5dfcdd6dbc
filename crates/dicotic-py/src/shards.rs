//! The pieces of work that `dicotic.distributed` hands out. Each result is the text of a file.

use std::path::PathBuf;

use dicotic_base::{Error, ErrorKind, Result, Shard, Stored, replace_file};
use dicotic_lang::{Search, Session};
use dicotic_sylver::{Census, FrobeniusCensus};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::work::{OrRaise, watched};

fn load<T: Stored>(paths: &[PathBuf]) -> Result<Vec<T>> {
    paths.iter().map(|path| T::load(path)).collect()
}

#[pyfunction]
pub(crate) fn save(py: Python, path: PathBuf, text: &str) -> PyResult<()> {
    py.detach(|| replace_file(&path, |out| writeln!(out, "{text}"))).or_raise(py)
}

#[pyfunction]
pub(crate) fn census_shard(py: Python, genus: u32, index: u32, count: u32) -> PyResult<String> {
    watched(py, None, move |budget| {
        let mut census = Census::new(genus, Shard::new(index, count)?)?;
        census.run(None, budget).and_then(|()| census.to_json())
    })
}

#[pyfunction]
pub(crate) fn frobenius_shard(py: Python, first: u32, last: u32, index: u32, count: u32) -> PyResult<String> {
    watched(py, None, move |budget| {
        let mut census = FrobeniusCensus::new(first..=last, Shard::new(index, count)?)?;
        census.run(None, budget).and_then(|()| census.to_json())
    })
}

#[pyfunction]
pub(crate) fn frobenius_merge(py: Python, paths: Vec<PathBuf>) -> PyResult<(Vec<u128>, Vec<u128>)> {
    watched(py, None, move |_| {
        let census = FrobeniusCensus::merge(&load(&paths)?)?;
        Ok([census.counts(), census.irreducible()].map(|counts| counts.unwrap_or_default().to_vec()).into())
    })
}

#[pyfunction]
pub(crate) fn census_merge(py: Python, paths: Vec<PathBuf>) -> PyResult<Vec<u128>> {
    watched(py, None, move |_| Ok(Census::merge(&load(&paths)?)?.counts().unwrap_or_default().to_vec()))
}

#[pyfunction]
pub(crate) fn search_shard(
    py: Python,
    game: String,
    size: (usize, usize),
    condition: String,
    index: u32,
    count: u32,
) -> PyResult<String> {
    watched(py, None, move |budget| {
        let mut search = Search::of(&Session::new(), &game, size, &condition, Shard::new(index, count)?)?;
        search.run(None, budget).and_then(|()| search.to_json())
    })
}

#[pyfunction]
pub(crate) fn search_merge(py: Python, paths: Vec<PathBuf>) -> PyResult<Vec<(String, Option<String>)>> {
    watched(py, None, move |_| {
        let search = Search::merge(&load(&paths)?)?;
        let found = search.found().map(|(board, value)| (board.to_owned(), Some(value.to_owned())));
        Ok(found.chain(search.undecided().map(|(board, _)| (board.to_owned(), None))).collect())
    })
}

/// An expression and its value, both as text.
#[derive(Serialize, Deserialize)]
struct Answer {
    input: String,
    text: String,
}

impl Stored for Answer {
    const FORMAT: &'static str = "dicotic-answer";
    const VERSION: u32 = 1;
}

#[pyfunction]
pub(crate) fn write_answer(py: Python, input: String, text: String) -> PyResult<String> {
    Answer { input, text }.to_json().or_raise(py)
}

#[pyfunction]
pub(crate) fn read_answer(py: Python, path: PathBuf, input: &str) -> PyResult<String> {
    let answer = Answer::load(&path).or_raise(py)?;
    let other = || {
        Error::new(ErrorKind::File, format!("it answers {}, not {input}", answer.input))
            .within(path.display())
    };
    (answer.input == input).then(|| answer.text.clone()).ok_or_else(other).or_raise(py)
}

//! A Hackenbush picture.

use std::sync::Arc;

use dicotic_base::{Error, Player, Result};
use dicotic_hackenbush::{Colour, Flower, Garden, Vertex};
use dicotic_lang::Evaluated;
use dicotic_partizan::Term;
use pyo3::prelude::*;

use crate::convert::player;
use crate::fork::detached;
use crate::value::Value;
use crate::work::{OrRaise, run};

#[pyclass(frozen, module = "dicotic._core")]
pub(crate) struct Picture(Arc<dicotic_hackenbush::Picture>);

#[derive(Clone, FromPyObject, IntoPyObject)]
enum Name {
    Number(u64),
    Text(String),
}

impl From<&Vertex> for Name {
    fn from(vertex: &Vertex) -> Name {
        match vertex {
            Vertex::Number(number) => Name::Number(*number),
            Vertex::Name(name) => Name::Text(name.to_string()),
        }
    }
}

impl From<&Name> for Vertex {
    fn from(name: &Name) -> Vertex {
        match name {
            Name::Number(number) => Vertex::Number(*number),
            Name::Text(text) => Vertex::Name(text.as_str().into()),
        }
    }
}

#[pymethods]
impl Picture {
    #[staticmethod]
    fn read(py: Python, text: String) -> PyResult<(Picture, Vec<String>)> {
        run(py, None, move |budget| {
            let mut notes = Vec::new();
            Ok((Picture(Arc::new(dicotic_hackenbush::Picture::read(&text, &mut notes, budget)?)), notes))
        })
    }

    #[staticmethod]
    fn of_edges(py: Python, edges: Vec<(Name, Name, String)>) -> PyResult<Picture> {
        let edge = |((from, to, colour), number): (&(Name, Name, String), usize)| {
            let colour = colour.parse::<Colour>().map_err(|error| error.within(format!("edge {number}")))?;
            Ok((Vertex::from(from), Vertex::from(to), colour))
        };
        let build = || {
            dicotic_hackenbush::Picture::from_edges(
                edges.iter().zip(1..).map(edge).collect::<Result<Vec<_>>>()?,
            )
        };
        detached(py, build).map(|picture| Picture(Arc::new(picture))).or_raise(py)
    }

    #[staticmethod]
    fn of_garden(py: Python, flowers: Vec<(u64, i64)>) -> PyResult<Picture> {
        let garden =
            Garden::try_new(flowers.into_iter().map(|(stem, petals)| Flower { stem, petals }).collect());
        detached(py, || garden?.to_picture()).map(|picture| Picture(Arc::new(picture))).or_raise(py)
    }

    fn edges(&self) -> Vec<(Name, Name, String)> {
        self.0.edges().map(|edge| (edge.0.into(), edge.1.into(), edge.2.to_string())).collect()
    }

    fn position(&self) -> Value {
        Evaluated::from(Term::position((*self.0).clone())).into()
    }

    fn cut(&self, py: Python, index: i64) -> PyResult<Picture> {
        let count = self.0.edges().len();
        let known = usize::try_from(index).ok().filter(|&index| index < count);
        let index = known.ok_or_else(|| {
            Error::domain(format!("there is no edge {index}: the {count} edges are numbered from 0"))
        });
        Ok(Picture(Arc::new(self.0.cut(index.or_raise(py)?))))
    }

    fn winning_cuts(&self, py: Python, is_left: bool, timeout: Option<f64>) -> PyResult<Vec<usize>> {
        let (picture, mover): (_, Player) = (self.0.clone(), player(is_left));
        run(py, timeout, move |budget| {
            Ok(picture
                .winning_cuts(budget)?
                .into_iter()
                .filter(|cut| cut.1 == mover)
                .map(|cut| cut.0)
                .collect())
        })
    }
}

//! The games that are searched on bitboards, each position in the narrowest word that holds it.

mod dominoes;
mod lanes;
mod layout;

use dicotic_base::{Error, Result};
use dicotic_partizan::Part;
pub(crate) use dominoes::Dominoes;
pub(crate) use lanes::Lanes;
use layout::Rows;
pub(crate) use layout::{Chessboard, Layout};
use ruint::aliases::{U512, U4096};

use crate::grid::{BLOCKED, Grid, ORTHOGONAL};

pub(crate) fn fits_chessboard(grid: &Grid) -> bool {
    grid.rows().max(grid.columns) <= 8
}

/// A board of Domineering or Cram: whole if it fits a chessboard, and otherwise region by region.
pub(crate) fn pack(grid: &Grid, is_cram: bool) -> Result<Vec<Part>> {
    if fits_chessboard(grid) {
        return Ok(vec![pack_region(grid, is_cram)?]);
    }
    let mut parts = Ok(Vec::new());
    grid.clone().regions(BLOCKED, ORTHOGONAL, |region| {
        let Ok(packed) = &mut parts else { return };
        match pack_region(&region, is_cram) {
            Ok(part) => packed.push(part),
            Err(error) => parts = Err(error),
        }
    });
    parts
}

fn pack_region(grid: &Grid, is_cram: bool) -> Result<Part> {
    fn with(layout: impl Layout, grid: &Grid, is_cram: bool) -> Part {
        let empty = layout.pack(grid);
        Part::new(Dominoes { layout, is_cram }, empty)
    }
    let (rows, columns) = (grid.rows(), grid.columns);
    Ok(if fits_chessboard(grid) {
        with(Chessboard, grid, is_cram)
    } else if rows > columns {
        // Long rows suit the words better than long columns. In Cram the negative is the same game.
        pack_region(&grid.transposed(), is_cram)?.negative()
    } else if let Some(layout) = Rows::<u64>::new(rows, columns) {
        with(layout, grid, is_cram)
    } else if let Some(layout) = Rows::<u128>::new(rows, columns) {
        with(layout, grid, is_cram)
    } else if let Some(layout) = Rows::<U512>::new(rows, columns) {
        with(layout, grid, is_cram)
    } else if let Some(layout) = Rows::<U4096>::new(rows, columns) {
        with(layout, grid, is_cram)
    } else {
        return Err(Error::limit(format!(
            "a region of {rows} by {columns} squares is past the limit of about 4000 squares"
        )));
    })
}

//! The games that are searched on bitboards, each position in the narrowest word that holds it.

mod cram;
mod dominoes;
mod frame;
mod kernel;
mod lanes;
mod layout;
mod queens;
mod stones;
mod views;

pub(crate) use cram::Cram;
use dicotic_base::{Error, Result};
use dicotic_partizan::Part;
pub(crate) use dominoes::Dominoes;
pub(crate) use frame::{Extent, Frame};
pub(crate) use lanes::Lanes;
use layout::Rows;
pub(crate) use layout::{Chessboard, Layout, Word, lowest};
pub(crate) use queens::Queens;
use ruint::aliases::{U512, U4096};
use stones::Stones;

use crate::grid::{BLOCKED, EMPTY, Grid, ORTHOGONAL};

pub(crate) fn fits_chessboard(grid: &Grid) -> bool {
    grid.rows().max(grid.columns) <= 8
}

/// A board of Domineering or Cram: whole if it fits two words, and otherwise region by region.
pub(crate) fn pack(grid: &Grid, is_cram: bool) -> Result<Vec<Part>> {
    let (short, long) = (grid.rows().min(grid.columns), grid.rows().max(grid.columns));
    if fits_chessboard(grid) || short * (long + 1) <= 128 && short > 1 {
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
        let empty = layout.pack(grid, EMPTY);
        let dominoes = Dominoes { layout };
        if is_cram { Part::new(Cram(dominoes), empty) } else { Part::new(dominoes, empty) }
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

/// A board of Clobber: whole if it fits two words, or else its `groups` if they all do.
pub(crate) fn pack_stones(grid: &Grid, groups: fn(Grid, &mut dyn FnMut(Grid))) -> Option<Vec<Part>> {
    let pack = |boards: Vec<Grid>| {
        let lying = |board: Grid| if board.rows() > board.columns { board.transposed() } else { board };
        let boards: Vec<Grid> = boards.into_iter().map(lying).collect();
        let rows = boards.iter().map(Grid::rows).fold(1, usize::max);
        let columns = boards.iter().map(|board| board.columns).fold(1, usize::max);
        Stones::<u64>::pack(&boards, rows, columns).or_else(|| Stones::<u128>::pack(&boards, rows, columns))
    };
    pack(vec![grid.clone()]).or_else(|| {
        let mut boards = Vec::new();
        groups(grid.clone(), &mut |group| boards.push(group));
        pack(boards)
    })
}

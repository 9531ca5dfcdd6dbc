//! The games that are searched on bitboards, each position in the narrowest word that holds it.

mod dominoes;
mod lanes;
mod layout;

use dicotic_base::{Budget, Error, Outcome, Player, Result};
use dicotic_partizan::{Game, Part, Ruleset, Solver};
pub(crate) use dominoes::Dominoes;
pub(crate) use lanes::Lanes;
use layout::Rows;
pub(crate) use layout::{Chessboard, Layout};
use ruint::aliases::{U512, U4096};

use crate::grid::Grid;

/// A position with its rules, ready for the search.
pub(crate) trait Packed {
    fn value(&self, budget: &Budget) -> Result<Game>;
    fn outcome(&self, budget: &Budget) -> Result<Outcome>;
    fn wins_first(&self, player: Player, budget: &Budget) -> Result<bool>;
    fn part(&self) -> Part;
}

impl<R: Ruleset + Clone + PartialEq + Send + 'static> Packed for (R, R::Position) {
    fn value(&self, budget: &Budget) -> Result<Game> {
        Ok(Solver::new(self.0.clone()).value(&self.1, budget)?)
    }

    fn outcome(&self, budget: &Budget) -> Result<Outcome> {
        Ok(Solver::new(self.0.clone()).outcome(&self.1, budget)?)
    }

    fn wins_first(&self, player: Player, budget: &Budget) -> Result<bool> {
        Ok(Solver::new(self.0.clone()).wins_first(&self.1, player, budget)?)
    }

    fn part(&self) -> Part {
        Part::new(self.0.clone(), self.1.clone())
    }
}

pub(crate) fn fits_chessboard(grid: &Grid) -> bool {
    grid.rows().max(grid.columns) <= 8
}

pub(crate) fn pack(grid: &Grid, is_cram: bool) -> Result<Box<dyn Packed>> {
    fn with(layout: Option<impl Layout>, grid: &Grid, is_cram: bool) -> Option<Box<dyn Packed>> {
        layout
            .map(|layout| (layout.pack(grid), layout))
            .map(|(bits, layout)| Box::new((Dominoes { layout, is_cram }, bits)) as _)
    }
    let (rows, columns) = (grid.rows(), grid.columns);
    with(fits_chessboard(grid).then_some(Chessboard), grid, is_cram)
        .or_else(|| with(Rows::<u64>::new(rows, columns), grid, is_cram))
        .or_else(|| with(Rows::<u128>::new(rows, columns), grid, is_cram))
        .or_else(|| with(Rows::<U512>::new(rows, columns), grid, is_cram))
        .or_else(|| with(Rows::<U4096>::new(rows, columns), grid, is_cram))
        .ok_or_else(|| {
            Error::limit(format!(
                "a region of {rows} by {columns} squares is past the limit of about 4000 squares"
            ))
        })
}

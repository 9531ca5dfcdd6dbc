//! A region: a connected set of points with no immortal stone, and what is known of its positions.

mod area;
mod kos;
mod sidling;
mod symmetry;

use area::{Adjacency, Area, Points};
use dicotic_base::{Budget, Error, Player, Result};
use dicotic_partizan::GeneralThermograph;
use rustc_hash::FxHashMap;
pub(crate) use sidling::Bounds;
use symmetry::Symmetry;

use crate::Point;
use crate::board::{Board, Cell};

/// A region and the smaller ones that play cuts it into.
pub(crate) struct Solver {
    /// In order.
    points: Vec<Point>,
    adjacency: Adjacency,
    /// Besides the identity.
    symmetries: Vec<Symmetry>,
    /// Of one image of each position.
    bounds: FxHashMap<Area, Bounds>,
    thermographs: FxHashMap<Area, GeneralThermograph>,
}

impl Solver {
    pub(crate) fn new(region: &[Point]) -> Result<Solver> {
        if region.len() > Points::BITS as usize {
            return Err(Error::limit(format!(
                "it has {} points, and the limit is {}",
                region.len(),
                Points::BITS
            )));
        }
        let mut solver = Solver {
            points: region.to_vec(),
            adjacency: Adjacency(Vec::new()),
            symmetries: Symmetry::all_of(region),
            bounds: FxHashMap::default(),
            thermographs: FxHashMap::default(),
        };
        solver.adjacency = Adjacency(region.iter().map(|point| solver.set_of(point.neighbours())).collect());
        Ok(solver)
    }

    pub(crate) fn covers(&self, region: &[Point]) -> bool {
        region.iter().all(|point| self.points.binary_search(point).is_ok())
    }

    fn set_of(&self, points: impl Iterator<Item = Point>) -> Points {
        points
            .filter_map(|point| self.points.binary_search(&point).ok())
            .fold(0, |set, place| set | 1 << place)
    }

    fn area(&self, board: &Board, region: &[Point]) -> Area {
        let those =
            |test: &dyn Fn(Point) -> bool| self.set_of(region.iter().copied().filter(|&point| test(point)));
        let joins =
            |point: Point, player| point.neighbours().any(|next| board.at(next) == Cell::Immortal(player));
        Area {
            points: those(&|_| true),
            joining: Player::BOTH.map(|player| those(&|point| joins(point, player))),
            stones: Player::BOTH.map(|player| those(&|point| board.at(point) == Cell::Mortal(player))),
        }
    }

    /// The bounds on a region of `board` that this solver covers.
    pub(crate) fn bounds(&mut self, board: &Board, region: &[Point], budget: &Budget) -> Result<Bounds> {
        self.of_piece(self.area(board, region), budget)
    }

    /// For such a region whose bounds are apart, the points of a cycle.
    pub(crate) fn ko(&mut self, board: &Board, region: &[Point], budget: &Budget) -> Result<Vec<Point>> {
        let cycle = self.cycle(self.area(board, region), budget)?;
        Ok(area::each(cycle).map(|point| self.points[point.trailing_zeros() as usize]).collect())
    }

    /// For such a region, the thermograph when nobody has ko threats.
    pub(crate) fn thermograph(
        &mut self,
        board: &Board,
        region: &[Point],
        budget: &Budget,
    ) -> Result<GeneralThermograph> {
        let area = self.area(board, region);
        if let Some(known) = self.thermographs.get(&area) {
            return Ok(known.clone());
        }
        let thermograph = self.ko_thermograph(area, budget)?;
        Ok(self.thermographs.entry(area).or_insert(thermograph).clone())
    }
}

//! Regions whose bounds stay apart: where the cycle is, and the thermograph.

use dicotic_base::{Budget, Player, Result};
use dicotic_loopy::{Graph, Scoring, Vertex};
use dicotic_partizan::{Game, GeneralThermograph};
use rustc_hash::FxHashSet;

use super::Solver;
use super::area::{Area, Move, Points};

/// The position at each vertex, with its value if it has one.
struct Positions(Vec<(Area, Option<Game>)>);

impl Scoring for Positions {
    fn value(&self, vertex: Vertex) -> Option<Game> {
        self.0[vertex as usize].1
    }

    fn gain(&self, from: Vertex, to: Vertex) -> i64 {
        let [from, to] = [from, to].map(|vertex| self.0[vertex as usize].0);
        let [black, white] = [0, 1].map(|owner| from.stones[owner] & to.points & !to.stones[owner]);
        i64::from(white.count_ones()) - i64::from(black.count_ones())
    }
}

impl Solver {
    /// The move that undoes `player`'s move from `area`, if that takes a ko.
    fn retake(&self, area: Area, taking: &Move, player: Player) -> Option<Move> {
        let replies = (taking.captured == 1).then(|| taking.option.moves(player.opponent(), &self.adjacency));
        replies?.find(|reply| reply.option == area)
    }

    fn has_ko_to_take(&self, area: Area) -> bool {
        let can_take =
            |player| area.moves(player, &self.adjacency).any(|one| self.retake(area, &one, player).is_some());
        Player::BOTH.into_iter().any(can_take)
    }

    /// The moves to positions whose bounds are apart, each with its player.
    fn unsettling(&mut self, area: Area, budget: &Budget) -> Result<Vec<(Player, Move)>> {
        let mut moves = Vec::new();
        for player in Player::BOTH {
            for one in Vec::from_iter(area.moves(player, &self.adjacency)) {
                if self.of_sum(one.option, budget)?.value().is_none() {
                    moves.push((player, one));
                }
            }
        }
        Ok(moves)
    }

    /// The points of the nearest ko among the positions whose bounds are apart, or else of a longer cycle.
    pub(super) fn cycle(&mut self, start: Area, budget: &Budget) -> Result<Points> {
        let mut seen = FxHashSet::from_iter([start]);
        let mut nearest = std::collections::VecDeque::from([start]);
        while let Some(area) = nearest.pop_front() {
            budget.check()?;
            for (player, one) in self.unsettling(area, budget)? {
                if let Some(retake) = self.retake(area, &one, player) {
                    return Ok(one.point | retake.point);
                }
                nearest.extend(seen.insert(one.option).then_some(one.option));
            }
        }
        let mut line: Vec<(Area, Points)> = Vec::new();
        let mut area = start;
        while let Some((_, one)) = self.unsettling(area, budget)?.pop() {
            line.push((area, one.point));
            area = one.option;
            if let Some(first) = line.iter().position(|&(earlier, _)| earlier == area) {
                return Ok(line[first..].iter().fold(0, |points, &(_, point)| points | point));
            }
        }
        Ok(start.points)
    }

    /// Thermographs do not add, so the area is kept whole when play cuts it.
    pub(super) fn ko_thermograph(&mut self, start: Area, budget: &Budget) -> Result<GeneralThermograph> {
        let options = |&area: &Area, player| {
            // Who has just taken a ko needs to know the other moves, even of a position that has a value.
            let is_read = self.of_sum(area, budget)?.value().is_none() || self.has_ko_to_take(area);
            Ok(Vec::from_iter(area.moves(player, &self.adjacency).filter(|_| is_read).map(|one| one.option)))
        };
        let (graph, areas) = Graph::explore(start, options, budget)?;
        let valued = areas.into_iter().map(|area| Ok((area, self.of_sum(area, budget)?.value())));
        graph.ko_thermograph(&Positions(valued.collect::<Result<_>>()?), budget)
    }
}

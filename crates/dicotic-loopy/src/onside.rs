//! The onside of a game: a stopper that equals it when every draw counts for Left.
//!
//! Left welcomes endless play, so Right gains nothing by a move that she can answer by returning. Such
//! moves are bypassed, and longer cycles are unravelled. Outside stoppers these steps may change the value,
//! so each is kept only if a comparison proves that it has not.

use dicotic_base::{Budget, Player, Result};

use crate::graph::{Graph, Vertex};
use crate::order::{Endless, Order};
use crate::stopper::Step;

const STEPS: [Step; 4] = [
    Step::Bypass(Player::Right),
    Step::Prune(Player::Left),
    Step::Prune(Player::Right),
    Step::Bypass(Player::Left),
];
/// Up to so many vertices, all pairs are compared at once.
pub(crate) const SMALL: usize = 1 << 10;
/// Bypassing can go round a cycle for ever.
const MAX_ROUNDS: usize = 6;
const MAX_LAPS: usize = 3;
const MAX_UNRAVELLED: usize = 10_000;

impl Graph {
    /// The onside in canonical form. If no stopper is found, it is a graph with the same onside.
    pub(crate) fn onside(&self, budget: &Budget) -> Result<Graph> {
        let mut game = self.with_short_parts_canonical(budget)?;
        if game.short_values(budget)?[0].is_some() {
            return game.fused(budget);
        }
        if game.size() > SMALL {
            game = game.with_stopper_parts_canonical(budget)?;
        }
        Order::make_room(&game, &game, budget)?;
        game = game.fused(budget)?;
        // The order among the vertices holds until a step changes the game.
        let mut known = None;
        let order_of = |game: &Graph, known: Option<Order>| {
            known.map_or_else(|| Order::new(game, game, Endless::Loses, budget), Ok)
        };
        for _ in 0..MAX_ROUNDS {
            let before = game.clone();
            for step in STEPS {
                if game.is_stopper() {
                    return game.canonical(budget);
                }
                let order = order_of(&game, known.take())?;
                match game.after(&[step], false, &order, budget)? {
                    simpler if simpler != game && game.has_onside_of(&simpler, budget)? => game = simpler,
                    _ => known = Some(order),
                }
            }
            if game == before {
                break;
            }
        }
        let order = order_of(&game, known)?;
        for laps in 0..=MAX_LAPS {
            let Some(stopper) = game.unravelled(laps, &order, budget)? else { break };
            if game.has_onside_of(&stopper, budget)? {
                return stopper.canonical(budget);
            }
        }
        Ok(game)
    }

    fn has_onside_of(&self, other: &Graph, budget: &Budget) -> Result<bool> {
        Ok(self.at_least(other, budget)? && other.at_least(self, budget)?)
    }

    /// The stopper in which Right may not let Left return to, or improve on, vertices that he has moved
    /// from more than `laps` times in the present run of alternating moves. `None` if that is too large.
    fn unravelled(&self, laps: usize, order: &Order, budget: &Budget) -> Result<Option<Graph>> {
        let (endless, mut visits) = (self.endless(), 0);
        // A vertex, who would go on with the run, and the vertices that Right has moved from in it.
        let options = |(vertex, next, run): &(Vertex, Player, Vec<Vertex>), player: Player| {
            visits += 1;
            let mut run = if *next == player { run.clone() } else { Vec::new() };
            if player == Player::Right {
                run.push(*vertex);
                run.sort_unstable();
            }
            let returns = |option: Vertex| {
                self.options(option, Player::Left).iter().any(|&reply| {
                    run.iter().filter(|&&earlier| order.at_least(reply, earlier)).count() > laps
                })
            };
            let place = |&option: &Vertex| match endless[option as usize][player.opponent() as usize] {
                _ if visits > 2 * MAX_UNRAVELLED => None,
                true if player == Player::Right && returns(option) => None,
                true if !run.is_empty() => Some((option, player.opponent(), run.clone())),
                _ => Some((option, Player::Right, Vec::new())),
            };
            self.options(*vertex, player).iter().filter_map(place).collect::<Vec<_>>()
        };
        let graph = Graph::build((0, Player::Right, Vec::new()), budget, options)?;
        (graph.size() <= MAX_UNRAVELLED).then(|| graph.fused(budget)).transpose()
    }
}

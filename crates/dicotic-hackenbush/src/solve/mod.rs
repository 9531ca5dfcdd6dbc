//! The one entry point: it splits a picture, and picks the best method for each piece.
//!
//! The purple mountain, which is all that red and blue edges alone join to the ground, gives a
//! number. The rest, standing on the mountain as its ground, gives an all-small game. Each is folded
//! from the top down, block by block: by the colon principle, whatever stands on one vertex may be
//! replaced by its value.

mod fold;
mod numeral;
mod redwood;
mod worth;

use std::cmp::Ordering;

use dicotic_base::{Budget, Error, ErrorKind, Outcome, Player, Relation, Result};
use dicotic_notation::working::{Formula, Working};
use dicotic_partizan::explain::Topic;
use dicotic_partizan::{Game, Position, Term};
use dicotic_surreal::Dyadic;
pub(crate) use fold::{Method, Solver, cut_halfway};
use worth::Worth;

use crate::graph::{GROUND, Graph, Link};
use crate::search::{self, RedBlue};
use crate::{Colour, Garden, Picture};

/// When only the winner is wanted, a larger block is searched for that alone.
const WORTH_VALUING: usize = 14;

impl Graph {
    /// The purple mountain, the rest standing on the mountain as its ground, and the mountain's vertices.
    fn split_at_mountain(&self) -> (Graph, Graph, Vec<bool>) {
        let inside = if self.has(Colour::Green) {
            self.reached(|_, link| link.colour != Colour::Green)
        } else {
            vec![true; self.vertices]
        };
        let (mountain, mut rest): (Vec<Link>, Vec<Link>) =
            self.links.iter().partition(|link| link.colour != Colour::Green && inside[link.ends[0] as usize]);
        for end in rest.iter_mut().flat_map(|link| &mut link.ends).filter(|end| inside[**end as usize]) {
            *end = GROUND;
        }
        (
            Graph { vertices: self.vertices, links: mountain },
            Graph { vertices: self.vertices, links: rest },
            inside,
        )
    }
}

impl Solver<'_> {
    /// The value of a whole picture. If a limit is reached, the error says what had been proved.
    pub(crate) fn picture_value(&mut self, graph: &Graph) -> Result<Game> {
        let (mountain, rest, _) = graph.split_at_mountain();
        let whole = if rest.links.is_empty() { "the value" } else { "the value, up to an infinitesimal," };
        let number = self
            .total(&mountain, Vec::new())
            .map_err(|error| self.with_bounds(error, whole))?
            .number
            .to_dyadic();
        if !mountain.links.is_empty() && !rest.links.is_empty() {
            self.record(Method::Mountain(number.clone()));
        }
        let small = self.total(&rest, Vec::new()).and_then(|worth| self.arithmetic.value(&worth));
        let small = small.map_err(|error| {
            proved(error, format!("the value is {} plus an infinitesimal", brief(&number)))
        })?;
        Ok(small.try_add(number.into(), self.budget)?)
    }

    fn with_bounds(&self, error: Error, whole: &str) -> Error {
        match &self.bounds {
            Some([low, high]) => {
                proved(error, format!("{whole} is at least {} and at most {}", brief(low), brief(high)))
            }
            None => error,
        }
    }

    /// How the purple mountain stands to 0, which is often much easier than its value.
    fn mountain_sign(&mut self, mountain: &Graph) -> Result<Ordering> {
        let [right, left] = fold::safe_moves(mountain.vertices, &mountain.links).map(|moves| moves > 0);
        if !(left && right) {
            return Ok(left.cmp(&right));
        }
        let mut folded = self.fold(mountain, Vec::new(), &|_, block| block.len() > WORTH_VALUING)?;
        let number = self.sum(std::mem::take(&mut folded.parts))?.number.to_dyadic();
        let (core, hanging) = folded.core();
        let numbers: Vec<Dyadic> = hanging.iter().map(|worth| worth.number.to_dyadic()).collect();
        match RedBlue::new(&core, &numbers, self.budget)
            .map(|search| search.compare(&-&number))
            .transpose()?
            .flatten()
        {
            Some(sign) => Ok(sign),
            None => Ok((self.total(&core, hanging)?.number.to_dyadic() + number).sign()),
        }
    }

    fn picture_outcome(&mut self, graph: &Graph) -> Result<Outcome> {
        let (mountain, rest, _) = graph.split_at_mountain();
        let sign =
            self.mountain_sign(&mountain).map_err(|error| self.with_bounds(error, "the purple mountain"))?;
        if sign.is_ne() || rest.links.is_empty() {
            return Ok(Relation::from(sign).outcome());
        }
        // A move in the mountain now loses at once.
        self.all_small_outcome(&rest).map_err(|error| proved(error, "the value is infinitesimal".to_owned()))
    }

    fn all_small_outcome(&mut self, graph: &Graph) -> Result<Outcome> {
        let budget = self.budget;
        // All feet are green here. Whoever cuts a lone foot leaves nothing.
        if graph.links.iter().filter(|link| link.ends.contains(&GROUND)).count() == 1 {
            return Ok(Outcome::Next);
        }
        if let Some(winner) = graph.jungle_weight().and_then(two_ahead) {
            return Ok(winner);
        }
        let is_hard = |base: u32, block: &[Link]| {
            let green_feet =
                block.iter().all(|link| link.colour == Colour::Green || !link.ends.contains(&base));
            block.len() > WORTH_VALUING
                && (green_feet || block.len() > 30 && block.iter().any(|link| link.colour == Colour::Green))
        };
        let mut folded = self.fold(graph, Vec::new(), &is_hard)?;
        let parts = std::mem::take(&mut folded.parts);
        let (core, mut hanging) = folded.core();
        if core.links.is_empty() {
            if let Some(flowers) = parts.iter().map(|part| part.small.as_flower()).collect::<Option<Vec<_>>>()
            {
                return Garden::new(flowers).outcome(budget);
            }
            let mut weight = Game::ZERO;
            for part in &parts {
                weight = weight.try_add(self.arithmetic.value(part)?.atomic_weight(budget)?, budget)?;
            }
            for player in Player::BOTH {
                let (low, high) = player.orient(Game::from(player.signed(2)), weight);
                if low.try_leq(high, budget)? {
                    return Ok(Outcome::win_for(player));
                }
            }
        }
        hanging[GROUND as usize] = self.sum(parts)?;
        let hanging = hanging.iter().map(|worth| self.arithmetic.value(worth)).collect::<Result<Vec<_>>>()?;
        search::outcome(&core, &hanging, budget)
    }

    /// The value of a block that has both a mountain and something above it.
    fn by_mountain(&mut self, block: &Graph, mut hanging: Vec<Worth>) -> Result<Worth> {
        let (mountain, rest, inside) = block.split_at_mountain();
        let (mut numbers, mut total) = (vec![Worth::default(); block.vertices], Worth::default());
        for vertex in (0..block.vertices).filter(|&vertex| inside[vertex]) {
            let mut worth = std::mem::take(&mut hanging[vertex]);
            numbers[vertex].number = std::mem::take(&mut worth.number);
            self.arithmetic.add(&mut total, worth)?;
        }
        for (graph, hanging) in [(mountain, numbers), (rest, hanging)] {
            let part = self.total(&graph, hanging)?;
            self.arithmetic.add(&mut total, part)?;
        }
        Ok(total)
    }
}

/// The two-ahead rule: a player who leads by two in atomic weight wins.
pub(crate) fn two_ahead(weight: i64) -> Option<Outcome> {
    Player::BOTH.into_iter().find(|player| player.signed(weight) >= 2).map(Outcome::win_for)
}

fn brief(x: &Dyadic) -> String {
    if x.exponent() < 200 { x.to_string() } else { format!("about {}", x.to_f64()) }
}

/// Adds what is known to the error of a search that had to stop.
fn proved(error: Error, fact: String) -> Error {
    match error.kind() {
        kind @ (ErrorKind::Limit | ErrorKind::Cancelled) => {
            Error::new(kind, format!("{error}; proved so far: {fact}"))
        }
        _ => error,
    }
}

impl Position for Picture {
    fn as_played(&self) -> Result<dicotic_partizan::Part> {
        self.with_every_cut(false)
    }

    fn value(&self, budget: &Budget) -> Result<Game> {
        Solver::new(budget).picture_value(&self.graph)
    }

    /// Who wins, by the purple mountain, the rules for gardens, the two-ahead rule, and only then a
    /// search that asks no more than that.
    fn outcome(&self, budget: &Budget) -> Result<Outcome> {
        Solver::new(budget).picture_outcome(&self.graph)
    }

    /// The atomic weight. That of a parted jungle is found by maximum flow.
    fn atomic_weight(&self, budget: &Budget) -> Result<Game> {
        self.graph
            .jungle_weight()
            .map_or_else(|| self.value(budget)?.atomic_weight(budget), |weight| Ok(weight.into()))
    }

    /// A cut is named by the number of its edge, from 1.
    fn named_options(&self, player: Player, budget: &Budget) -> Result<Option<Vec<(String, Term)>>> {
        let cuts = self.edges().enumerate().filter(|(_, edge)| edge.2.allows(player));
        cuts.map(|(i, _)| Ok(budget.poll().map(|()| ((i + 1).to_string(), Term::position(self.cut(i))))?))
            .collect::<Result<_>>()
            .map(Some)
    }

    fn move_in_words(&self, name: &str) -> String {
        format!("edge {name}")
    }

    fn working(&self, topic: Topic, name: &Formula, budget: &Budget) -> Result<Option<Working>> {
        (topic == Topic::Value).then(|| self.value_working(Some(name), budget)).transpose()
    }

    fn drawing(&self, budget: &Budget) -> Result<Option<dicotic_draw::Drawing>> {
        self.draw(&[], budget).map(Some)
    }

    fn drawing_of_moves(
        &self,
        names: &[&str],
        player: Player,
        budget: &Budget,
    ) -> Result<Option<dicotic_draw::Drawing>> {
        let indices = (0..self.graph.links.len()).filter(|index| names.contains(&&*(index + 1).to_string()));
        self.draw(&Vec::from_iter(indices.map(|index| (index, player))), budget).map(Some)
    }

    fn notation(&self) -> Option<String> {
        self.to_stalk()
    }

    fn diagram(&self) -> Option<String> {
        let edges = self.edges().zip(1u32..);
        let lines: Vec<String> = edges
            .map(|(edge, number)| format!("edge {number}: {}, from {} to {}", edge.2, edge.0, edge.1))
            .collect();
        Some(if lines.is_empty() { "only the ground".to_owned() } else { lines.join("\n") })
    }
}

impl Picture {
    /// The garden that the picture equals, if each part on the ground is worth a flower, with no search.
    pub fn to_garden(&self, budget: &Budget) -> Result<Option<Garden>> {
        let folded =
            Solver::new(budget).fold(&self.graph, Vec::new(), &|_, block| block.len() > WORTH_VALUING)?;
        let flowers =
            folded.parts.iter().map(|part| part.small.as_flower().filter(|_| part.number.is_zero()));
        let flowers = flowers.collect::<Option<Vec<_>>>().map(Garden::new);
        Ok(flowers.filter(|_| folded.core().0.links.is_empty()))
    }
}

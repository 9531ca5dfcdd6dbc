//! `Loopy`: a game as its two sides.

use std::sync::{Arc, OnceLock};

use dicotic_base::{Budget, Error, Outcome, Player, Relation, Result};
use dicotic_partizan::Game;

use crate::onside::SMALL;
use crate::order::{Endless, Order};
use crate::{Fate, Graph, Vertex};

/// A game whose play need not end.
///
/// It acts as its *onside* when draws count for Left, and as its *offside* when they count for Right.
/// Games are equal when both their sides are. Most sides are stoppers, which have canonical forms.
///
/// It is simplified only when a question needs that. The stoppers among its positions may be millions. The rest
/// take time and memory in the square of their number.
#[derive(Clone)]
pub struct Loopy {
    sides: Arc<Sides>,
    /// A number that is added to both sides. As a graph the integer n has n + 1 positions, so it is kept
    /// apart until a question needs them.
    pub(crate) offset: Game,
}

/// Each pair is the graph to play when draws count for Left, and the one for Right.
struct Sides {
    given: [Arc<Graph>; 2],
    simplest: OnceLock<[Arc<Graph>; 2]>,
}

/// What a starter gets, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// The result of best play.
    pub fate: Fate,
    /// For a win or a draw, the option that gets it. Following the winning ones ends the game.
    pub option: Option<Loopy>,
    /// If the game is known only by its sides, as a sum or `G & H` is, then only this
    /// [`side`](Loopy::side) of `option` is that of the true option.
    pub side: Option<Player>,
}

impl Loopy {
    /// The game that is played on `graph` from `start`.
    pub fn new(graph: &Graph, start: Vertex, budget: &Budget) -> Result<Loopy> {
        if !graph.vertices().contains(&start) {
            return Err(Error::domain(format!("the graph has no position {start}")));
        }
        graph.played_from(start, budget).map(Loopy::of_graph)
    }

    /// A short game. Unless it is a number with ups and a star, it may have at most 10,000 positions.
    pub fn of_game(game: Game, budget: &Budget) -> Result<Loopy> {
        let number = game.to_number_up_star().map_or(Game::ZERO, |leaf| leaf.number.into());
        Ok(Loopy::of_graph(Graph::of_game(game.try_sub(number, budget)?, budget)?).with_offset(number))
    }

    pub(crate) fn with_offset(&self, offset: Game) -> Loopy {
        Loopy { sides: self.sides.clone(), offset }
    }

    /// The same game with no offset, whose graphs hold all of its positions.
    pub(crate) fn in_full(&self, budget: &Budget) -> Result<Loopy> {
        if self.offset == Game::ZERO {
            return Ok(self.clone());
        } else if let Some(short) = self.to_game(budget)? {
            return Graph::of_game(short, budget).map(Loopy::of_graph);
        } else if let Some(stopper) = self.as_stopper(budget)?
            && stopper.short_values(budget)?.iter().all(Option::is_none)
        {
            // A stopper with no short position, such as `on`, has nothing for a number to translate.
            return Ok(self.with_offset(Game::ZERO));
        }
        let number = Graph::of_game(self.offset, budget)?;
        Loopy::combine(&[self.simplified(budget)?], budget, |parts| parts[0].sum(&number, budget))
    }

    /// The graph that the game was given as, if it was given as one. It leaves out the offset.
    pub(crate) fn as_graph(&self) -> Option<&Graph> {
        let [on, off] = &self.sides.given;
        (on == off).then_some(on)
    }

    fn is_bare_number(&self) -> bool {
        self.sides.given.iter().all(|side| side.successors(0).next().is_none())
    }

    pub(crate) fn of_graph(graph: Graph) -> Loopy {
        let graph = Arc::new(graph);
        Loopy::of_sides([graph.clone(), graph])
    }

    fn of_sides(given: [Arc<Graph>; 2]) -> Loopy {
        Loopy { sides: Arc::new(Sides { given, simplest: OnceLock::new() }), offset: Game::ZERO }
    }

    fn of_canonical(graph: Arc<Graph>) -> Loopy {
        let given = [graph.clone(), graph];
        Loopy { sides: Arc::new(Sides { simplest: given.clone().into(), given }), offset: Game::ZERO }
    }

    /// The game that `build` makes, for each side, from that side of the parts.
    pub(crate) fn combine(
        parts: &[Loopy],
        budget: &Budget,
        build: impl Fn(&[&Graph]) -> Result<Graph>,
    ) -> Result<Loopy> {
        let parts = parts.iter().map(|part| part.in_full(budget)).collect::<Result<Vec<_>>>()?;
        let [on, off] =
            [0, 1].map(|side| parts.iter().map(|part| &*part.sides.given[side]).collect::<Vec<_>>());
        let onside = Arc::new(build(&on)?);
        let offside = if on == off { onside.clone() } else { Arc::new(build(&off)?) };
        Ok(Loopy::of_sides([onside, offside]))
    }

    /// The simplest graphs of the two sides, without the offset.
    pub(crate) fn simplest(&self, budget: &Budget) -> Result<&[Arc<Graph>; 2]> {
        if let Some(known) = self.sides.simplest.get() {
            return Ok(known);
        }
        let [on, off] = &self.sides.given;
        let onside = Arc::new(on.onside(budget)?);
        let offside = match on == off && on.is_stopper() {
            true => onside.clone(),
            false => Arc::new(off.negative().onside(budget)?.negative().fused(budget)?),
        };
        Ok(self.sides.simplest.get_or_init(|| [onside, offside]))
    }

    /// Without the offset.
    fn simplified(&self, budget: &Budget) -> Result<Loopy> {
        self.simplest(budget).cloned().map(Loopy::of_sides)
    }

    /// `self & offside`: the game with the onside of one and the offside of the other.
    ///
    /// # Errors
    /// A domain error unless that onside is at least that offside, as in every game.
    pub fn with_offside(&self, offside: &Loopy, budget: &Budget) -> Result<Loopy> {
        let offside = offside.with_offset(offside.offset.try_sub(self.offset, budget)?).in_full(budget)?;
        let given = [self.simplest(budget)?[0].clone(), offside.simplest(budget)?[1].clone()];
        if !Order::new(&given[0], &given[1], Endless::Survives, budget)?.at_least(0, 0) {
            return Err(Error::domain("an onside must be at least its offside"));
        }
        Ok(Loopy { sides: Arc::new(Sides { simplest: given.clone().into(), given }), offset: self.offset })
    }

    /// The stopper that the game equals when draws count for `player`: the onside for Left, and the
    /// offside for Right.
    ///
    /// # Errors
    /// A limit error if none is found. Some games, such as Bach's carousel, have none.
    pub fn side(&self, player: Player, budget: &Budget) -> Result<Loopy> {
        let side = &self.simplest(budget)?[player as usize];
        let none = || {
            Error::limit(format!(
                "no stopper was found for the {}, and there may be none",
                player.orient("onside", "offside").0
            ))
            .with_help("outcomes, sums and comparisons are exact all the same")
        };
        side.is_stopper().then(|| Loopy::of_canonical(side.clone()).with_offset(self.offset)).ok_or_else(none)
    }

    /// The canonical form without the offset, if the game is known to equal a stopper.
    pub(crate) fn as_stopper(&self, budget: &Budget) -> Result<Option<&Graph>> {
        let [on, off] = self.simplest(budget)?;
        Ok((on == off && on.is_stopper()).then_some(on))
    }

    /// Whether the game equals a stopper, or `None` if no stopper was found for either side.
    pub fn is_stopper(&self, budget: &Budget) -> Result<Option<bool>> {
        let found = self.simplest(budget)?.iter().find(|side| side.is_stopper());
        found
            .map(|side| {
                Ok(self.compare(&Loopy::of_canonical(side.clone()).with_offset(self.offset), budget)?
                    == Relation::Equal)
            })
            .transpose()
    }

    /// The short game that this one equals, if any.
    pub fn to_game(&self, budget: &Budget) -> Result<Option<Game>> {
        let Some(stopper) = self.as_stopper(budget)? else { return Ok(None) };
        Ok(stopper.short_values(budget)?[0].map(|short| short.try_add(self.offset, budget)).transpose()?)
    }

    /// `player`'s options in the canonical form.
    ///
    /// # Errors
    /// A domain error unless the game equals a stopper.
    pub fn options(&self, player: Player, budget: &Budget) -> Result<Vec<Loopy>> {
        let game = self.in_full(budget)?;
        let stopper = game.as_stopper(budget)?.ok_or_else(|| {
            Error::domain("only a stopper has canonical options")
                .with_help("take its onside or its offside first")
        })?;
        stopper.options(0, player).iter().map(|&option| Loopy::new(stopper, option, budget)).collect()
    }

    /// What `starter` gets. It takes linear time, and nothing is simplified.
    pub fn fate(&self, starter: Player, budget: &Budget) -> Result<Fate> {
        Ok(self.fates(budget)?[starter as usize])
    }

    /// What Left gets by starting, and what Right does, from one backward analysis of each side.
    pub fn fates(&self, budget: &Budget) -> Result<[Fate; 2]> {
        let game = self.in_full(budget)?;
        let [on, off] = &game.sides.given;
        let onside = on.outcomes(budget)?;
        let offside = (!Arc::ptr_eq(on, off)).then(|| off.outcomes(budget)).transpose()?;
        Ok(Player::BOTH.map(|starter| {
            let (kind, harsh) = starter.orient(&onside, offside.as_ref().unwrap_or(&onside));
            match (harsh.fate(0, starter), kind.fate(0, starter)) {
                (Fate::Win, _) => Fate::Win,
                (_, Fate::Loss) => Fate::Loss,
                _ => Fate::Draw,
            }
        }))
    }

    /// What `starter` gets, and for a win or a draw the option that gets it.
    pub fn best_move(&self, starter: Player, budget: &Budget) -> Result<Advice> {
        let game = self.in_full(budget)?;
        let (fate, side, choice) = game.play(starter, budget)?;
        let given = &game.sides.given;
        let option = choice.map(|option| Loopy::new(&given[side as usize], option, budget)).transpose()?;
        Ok(Advice { fate, option, side: (given[0] != given[1]).then_some(side) })
    }

    /// A win must hold when draws count against the starter, and a draw need only when they count for.
    fn play(&self, starter: Player, budget: &Budget) -> Result<(Fate, Player, Option<Vertex>)> {
        let (kind, harsh) = starter.orient(&*self.sides.given[0], &*self.sides.given[1]);
        let outcomes = harsh.outcomes(budget)?;
        if outcomes.fate(0, starter) == Fate::Win {
            return Ok((Fate::Win, starter.opponent(), outcomes.best_move(0, starter)));
        }
        let outcomes = if std::ptr::eq(kind, harsh) { outcomes } else { kind.outcomes(budget)? };
        Ok(match outcomes.fate(0, starter) {
            Fate::Loss => (Fate::Loss, starter, None),
            _ => (Fate::Draw, starter, outcomes.best_move(0, starter)),
        })
    }

    /// Who wins, unless a starter draws.
    pub fn outcome(&self, budget: &Budget) -> Result<Option<Outcome>> {
        let [left, right] = self.fates(budget)?;
        Ok((left != Fate::Draw && right != Fate::Draw)
            .then(|| Outcome::from_first_moves(left == Fate::Win, right == Fate::Win)))
    }

    /// How the game stands to another in every sum, where a draw lies between a loss and a win.
    pub fn compare(&self, other: &Loopy, budget: &Budget) -> Result<Relation> {
        let at_least = |[g_on, g_off]: &[Arc<Graph>; 2], [h_on, h_off]: &[Arc<Graph>; 2]| {
            Ok::<_, Error>(
                g_on.at_least(h_on, budget)? && h_off.negative().at_least(&g_off.negative(), budget)?,
            )
        };
        let shifted = self.with_offset(self.offset.try_sub(other.offset, budget)?).in_full(budget)?;
        if [&shifted, other].iter().all(|game| game.sides.given[0].size() > SMALL) {
            shifted.simplest(budget)?;
            other.simplest(budget)?;
        }
        let [g, h] = [&shifted, other].map(|game| game.sides.simplest.get().unwrap_or(&game.sides.given));
        Ok(Relation::from_order(at_least(h, g)?, at_least(g, h)?))
    }

    /// The game with the players exchanged.
    #[must_use]
    pub fn negative(&self) -> Loopy {
        let [on, off] = &self.sides.given;
        let mirror = if on == off {
            Loopy::of_graph(on.negative())
        } else {
            Loopy::of_sides([off, on].map(|side| Arc::new(side.negative())))
        };
        mirror.with_offset(-self.offset)
    }

    /// The disjunctive sum. Its onside is the upsum, and its offside the downsum.
    pub fn try_add(&self, other: &Loopy, budget: &Budget) -> Result<Loopy> {
        let sum = if other.is_bare_number() {
            self.clone()
        } else if self.is_bare_number() {
            other.clone()
        } else {
            let parts = [self.simplified(budget)?, other.simplified(budget)?];
            Loopy::combine(&parts, budget, |parts| parts[0].sum(parts[1], budget))?
        };
        Ok(sum.with_offset(self.offset.try_add(other.offset, budget)?))
    }

    /// The degree of loopiness: the upsum of the game and its negative.
    pub fn degree(&self, budget: &Budget) -> Result<Loopy> {
        self.try_add(&self.negative(), budget)?.side(Player::Left, budget)
    }

    /// {left | right}.
    pub fn braces(left: &[Loopy], right: &[Loopy], budget: &Budget) -> Result<Loopy> {
        Loopy::of_game(Game::ZERO, budget)?.above(left, right, budget)
    }

    /// The ordinal sum {left | right} : `self`. Every position of `self` gains these options.
    pub fn above(&self, left: &[Loopy], right: &[Loopy], budget: &Budget) -> Result<Loopy> {
        Loopy::combine(&[std::slice::from_ref(self), left, right].concat(), budget, |parts| {
            Graph::build((0, 0), budget, |&(part, vertex): &(usize, Vertex), player| {
                let gained = player
                    .orient(1..1 + left.len(), 1 + left.len()..parts.len())
                    .0
                    .filter(move |_| part == 0);
                gained
                    .map(|part| (part, 0))
                    .chain(parts[part].options(vertex, player).iter().map(move |&option| (part, option)))
            })
        })
    }
}

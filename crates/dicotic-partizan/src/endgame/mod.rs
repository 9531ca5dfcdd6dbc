//! Where to play in a sum. The score is the number that play stops at, and Left wants it high.
//!
//! ```
//! use dicotic_partizan::endgame::{Endgame, Strategy};
//! use dicotic_partizan::{Budget, Game, Player, Term};
//!
//! let [g, h] = ["{4|0}", "{6||5|-1}"].map(|text| Term::from(text.parse::<Game>().unwrap()));
//! let budget = Budget::new();
//! let mut endgame = Endgame::new(&(g + h), &budget)?;
//! let best = endgame.best_moves(Player::Right)?;
//! assert_eq!((best[0].summand, &*best[0].name), (2, "to {5|-1}"));
//! assert_eq!(endgame.trial(Strategy::Hotstrat, Player::Right)?.unwrap().loss, 1.into());
//! # Ok::<(), dicotic_base::Error>(())
//! ```

mod kos;
mod stops;
mod strategies;

use std::fmt;

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_surreal::Dyadic;
use rustc_hash::FxHashSet;
use stops::Stops;
pub use strategies::Strategy;
use strategies::{Follower, State};

use crate::term::Shape;
use crate::{Game, Term};

/// A sum, as its components: each summand, or each of its [`regions`](crate::Position::regions).
pub struct Endgame<'a> {
    components: Vec<Component>,
    stops: Stops<'a>,
    budget: &'a Budget,
}

struct Component {
    /// Counted from 1.
    summand: usize,
    /// Right if it is subtracted.
    sign: Player,
    term: Term,
    /// Its value when Left wins every ko, and when Right does.
    bounds: [Game; 2],
}

/// A move in a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The summand that it is made in, counted from 1.
    pub summand: usize,
    /// Its name on the board. In a game that is no position, it is named by the canonical option that it leads to.
    pub name: String,
    /// The score that it secures with perfect play after it, even if every ko fight is lost.
    pub score: Dyadic,
}

/// How a [`Strategy`] fares against perfect play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// Its first move.
    pub choice: Choice,
    /// What that move loses.
    pub loss: Dyadic,
    /// The most that is lost by keeping to the strategy to the end, where later moves are those of the canonical
    /// forms. It is `None` if there are too many ways to play.
    pub whole_loss: Option<Dyadic>,
}

/// A move in one component.
struct Move {
    name: String,
    option: Term,
    /// The value of the option, if the mover loses every ko.
    value: Game,
}

impl Component {
    fn bound(&self, winner: Player) -> Game {
        self.bounds[winner as usize]
    }

    fn has_ko(&self) -> bool {
        self.bounds[0] != self.bounds[1]
    }

    /// The player that `player` is in it.
    fn role(&self, player: Player) -> Player {
        self.sign.pick(player, player.opponent())
    }

    fn moves(&self, player: Player, budget: &Budget) -> Result<Vec<Move>> {
        let options = self.term.options_by_name(self.role(player), self.sign, budget)?;
        let valued = |(name, option): (String, Term)| {
            let value = option.bound(self.role(player.opponent()), budget)?.signed(self.sign, budget)?;
            Ok(Move { name, option, value })
        };
        options.into_iter().map(valued).collect()
    }
}

/// The regions of a summand with this sign. A small multiple of a board is so many boards.
fn pieces(summand: &Term, sign: Player) -> Vec<(Player, Term)> {
    let (copies, unit) = match summand.shape() {
        Shape::Multiple { copies, unit, .. }
            if unit.as_position().is_some()
                && let Ok(copies) = i8::try_from(copies) =>
        {
            (copies, unit)
        }
        _ => (1, summand),
    };
    let sign = if copies < 0 { sign.opponent() } else { sign };
    vec![unit.regions(); copies.unsigned_abs().into()]
        .into_iter()
        .flatten()
        .map(|term| (sign, term))
        .collect()
}

impl<'a> Endgame<'a> {
    /// Finds the value of each component of `sum`, though never of the whole.
    pub fn new(sum: &Term, budget: &'a Budget) -> Result<Endgame<'a>> {
        let mut components = Vec::new();
        for ((sign, whole), summand) in sum.summands(budget)?.into_iter().zip(1..) {
            for (sign, term) in pieces(whole, sign) {
                let bound = |winner| Ok::<_, Error>(term.bound(winner, budget)?.signed(sign, budget)?);
                let bounds = [bound(sign)?, bound(sign.opponent())?];
                components.push(Component { summand, sign, term, bounds });
            }
        }
        Ok(Endgame { components, stops: Stops::new(budget), budget })
    }

    /// Whether a ko leaves some component with no value.
    pub fn has_ko(&self) -> bool {
        self.components.iter().any(Component::has_ko)
    }

    fn values(&self, ko_winner: Player) -> Vec<Game> {
        self.components.iter().map(|component| component.bound(ko_winner)).collect()
    }

    /// The result of perfect play when `starter` moves first, and every ko fight goes to `ko_winner`. Play stops once
    /// the sum is a number.
    pub fn score(&mut self, starter: Player, ko_winner: Player) -> Result<Dyadic> {
        self.stops.stop(&self.values(ko_winner), starter)
    }

    /// The components after `player`'s move to `value` at `place`.
    fn after(&self, place: usize, value: Game, player: Player) -> Vec<Game> {
        let mut values = self.values(player.opponent());
        values[place] = value;
        values
    }

    fn choice(&mut self, place: usize, made: Move, player: Player) -> Result<Choice> {
        let score = self.stops.stop(&self.after(place, made.value, player), player.opponent())?;
        Ok(Choice { summand: self.components[place].summand, name: made.name, score })
    }

    /// Every move of `player` that secures the best score. With a [ko](Endgame::has_ko) it is one move, chosen by
    /// temperature, which is not proved best.
    pub fn best_moves(&mut self, player: Player) -> Result<Vec<Choice>> {
        if self.has_ko() {
            let hottest = self.hottest_with_kos(player)?;
            return hottest.into_iter().map(|(place, made)| self.choice(place, made, player)).collect();
        }
        let mut moves = Vec::new();
        for (place, component) in self.components.iter().enumerate() {
            moves.extend(component.moves(player, self.budget)?.into_iter().map(|made| (place, made)));
        }
        // No move does better than the stop. One does as well, unless the sum is a number or that move is banned.
        let score = self.score(player, player)?;
        let mut best = Vec::new();
        for (place, made) in &moves {
            if !self.stops.exceeds(&self.after(*place, made.value, player), player.opponent(), &score)? {
                best.push(Choice {
                    summand: self.components[*place].summand,
                    name: made.name.clone(),
                    score: score.clone(),
                });
            }
        }
        if best.is_empty() {
            best = moves
                .into_iter()
                .map(|(place, made)| self.choice(place, made, player))
                .collect::<Result<_>>()?;
            let most = best.iter().map(|choice| player.signed(choice.score.clone())).max();
            best.retain(|choice| Some(player.signed(choice.score.clone())) == most);
        }
        // The copies in a multiple have the same moves.
        let mut seen = FxHashSet::default();
        best.retain(|choice| seen.insert((choice.summand, choice.name.clone())));
        Ok(best)
    }

    /// Where a strategy plays for `player`, and what it loses; or `None` if there is no move.
    ///
    /// # Errors
    /// A domain error if there is a ko, since there is then no perfect play to compare with.
    pub fn trial(&mut self, strategy: Strategy, player: Player) -> Result<Option<Trial>> {
        if self.has_ko() {
            return Err(Error::domain("with a ko, the result of perfect play depends on the ko threats")
                .with_help("best_moves gives a move by temperature"));
        }
        let Some(Choice { score: perfect, .. }) = self.best_moves(player)?.pop() else { return Ok(None) };
        let moves = self.components.iter().map(|component| component.moves(player, self.budget));
        let mut moves = moves.collect::<Result<Vec<_>>>()?;
        let open = Vec::from_iter((0..moves.len()).filter(|&place| !moves[place].is_empty()));

        let mut follower = Follower::new(strategy, player, self.budget);
        let start = State::new(self.values(player));
        let (place, t) = follower.choose(&start, &open, None)?.expect("there is a move");
        let options = Vec::from_iter(moves[place].iter().map(|made| made.value));
        let made = moves[place].swap_remove(follower.giving_the_wall(&options, &t)?);
        let next = follower.after(&start, place, made.value)?;

        let loss = |score: &Dyadic| player.signed(&perfect - score);
        let choice = self.choice(place, made, player)?;
        let whole_loss = follower.secures(&next)?.as_ref().map(loss);
        Ok(Some(Trial { loss: loss(&choice.score), choice, whole_loss }))
    }
}

impl fmt::Debug for Endgame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endgame").finish_non_exhaustive()
    }
}

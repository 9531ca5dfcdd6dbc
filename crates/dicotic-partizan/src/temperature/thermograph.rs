//! Thermographs: the two stops of a game as functions of the tax t on each move.

use std::rc::Rc;

use dicotic_base::{Budget, Player, Result};
use dicotic_impartial::Nimber;
use dicotic_surreal::Dyadic;
use num_bigint::BigInt;

use crate::Game;
use crate::recursion::Memo;

/// A game's two walls, from t = −1 up to the mast in which they meet.
///
/// ```
/// # use dicotic_base::{Budget, Player};
/// # use dicotic_partizan::Game;
/// let thermograph = "{3|-1}".parse::<Game>()?.thermograph(&Budget::new())?;
/// assert_eq!((thermograph.mean(), thermograph.temperature()), (&1.into(), &2.into()));
/// assert_eq!(thermograph.stop(Player::Left, &1.into()), 2.into());
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    walls: [Wall; 2],
}

/// Corners (t, x) with t rising. Each segment has slope 0 or ±1, and past the last corner x is constant.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Wall(Vec<(Dyadic, Dyadic)>);

impl Thermograph {
    fn top(&self) -> &(Dyadic, Dyadic) {
        self.walls[0].0.last().expect("a wall has a corner")
    }

    /// The temperature, at which the walls meet.
    pub fn temperature(&self) -> &Dyadic {
        &self.top().0
    }

    /// The mean, where the mast stands.
    pub fn mean(&self) -> &Dyadic {
        &self.top().1
    }

    /// The corners (t, x) of `player`'s wall, from t = −1 to the foot of the mast.
    pub fn corners(&self, player: Player) -> &[(Dyadic, Dyadic)] {
        &self.walls[player as usize].0
    }

    /// Where `player`'s wall stands at t ≥ −1. For t ≥ 0 that is the stop of the game cooled by t.
    pub fn stop(&self, player: Player, t: &Dyadic) -> Dyadic {
        self.walls[player as usize].at(t)
    }
}

impl Wall {
    fn at(&self, t: &Dyadic) -> Dyadic {
        let next = self.0.partition_point(|corner| corner.0 <= *t).max(1);
        let (from, x) = &self.0[next - 1];
        match self.0.get(next).map(|corner| corner.1.cmp(x) as i64) {
            None | Some(0) => x.clone(),
            Some(slope) => x + &(&(t - from) * &slope.into()),
        }
    }

    /// The wall through `points`, without those at which it does not bend.
    fn through(points: impl IntoIterator<Item = (Dyadic, Dyadic)>) -> Wall {
        let mut corners: Vec<(Dyadic, Dyadic)> = Vec::new();
        for point in points {
            if matches!(&corners[..], [.., a, b] if a.1.cmp(&b.1) == b.1.cmp(&point.1)) {
                corners.pop();
            }
            corners.push(point);
        }
        Wall(corners)
    }

    /// The temperatures at which either wall bends, in order.
    fn bends(&self, other: &Wall) -> Vec<Dyadic> {
        let mut bends: Vec<Dyadic> = self.0.iter().chain(&other.0).map(|corner| corner.0.clone()).collect();
        bends.sort();
        bends.dedup();
        bends
    }

    /// At each temperature, the one of two walls of the same side that is better for `player`.
    fn better(&self, other: &Wall, player: Player) -> Wall {
        let lead = |t: &Dyadic| player.signed(self.at(t) - other.at(t));
        let mut temperatures: Vec<Dyadic> = Vec::new();
        for t in self.bends(other) {
            // Where they cross, one is upright and the other has slope ±1.
            let before = temperatures.last().map(|last| (last, lead(last)));
            let crossing = before
                .filter(|(_, before)| (before * &lead(&t)).sign().is_lt())
                .map(|(last, before)| last + &before.abs());
            temperatures.extend(crossing.into_iter().chain([t]));
        }
        Wall::through(
            temperatures
                .into_iter()
                .map(|t| (t.clone(), if lead(&t).sign().is_ge() { self } else { other }.at(&t))),
        )
    }
}

/// Taxes the best that each player's options offer, until the two scaffolds meet.
fn meet(left: &Wall, right: &Wall) -> Thermograph {
    let gap = |t: &Dyadic| left.at(t) - right.at(t) - (t + t);
    let mut temperatures = left.bends(right);
    let open = temperatures.partition_point(|t| gap(t).sign().is_gt());
    let top = match open.checked_sub(1).map(|last| &temperatures[last]) {
        None => temperatures[0].clone(),
        Some(last) => {
            // The gap closes at a rate of 2, or of 1 if one scaffold is upright.
            let at_rate_one = temperatures.get(open).is_some_and(|next| gap(last) - gap(next) == next - last);
            last + &gap(last).halved(u64::from(!at_rate_one))
        }
    };
    temperatures.truncate(open);
    temperatures.push(top);
    let taxed = |wall: &Wall, player: Player| {
        Wall::through(temperatures.iter().map(|t| (t.clone(), wall.at(t) - player.signed(t.clone()))))
    };
    Thermograph { walls: [taxed(left, Player::Left), taxed(right, Player::Right)] }
}

/// The thermographs of games and their subpositions, from a floor up.
pub(super) struct Thermographs<'a> {
    /// Whether they go down to −1. From 0 up, every number plus an infinitesimal is a bare mast.
    subzero: bool,
    memo: Memo<Rc<Thermograph>>,
    budget: &'a Budget,
}

impl<'a> Thermographs<'a> {
    pub(super) fn above_zero(budget: &'a Budget) -> Thermographs<'a> {
        Thermographs { subzero: false, memo: Memo::new(), budget }
    }

    pub(super) fn temperature(&mut self, game: Game) -> Result<Dyadic> {
        match game.to_number() {
            Some(number) => Ok(-Dyadic::ONE.halved(number.exponent())),
            None => Ok(self.of(game)?.temperature().clone()),
        }
    }

    pub(super) fn of(&mut self, game: Game) -> Result<Rc<Thermograph>> {
        let (subzero, budget) = (self.subzero, self.budget);
        self.memo.get(game, budget, &|game, thermograph| {
            if game.is_integer() || !subzero && game.left_stop() == game.right_stop() {
                let mast = Wall(vec![(Dyadic::from(-i64::from(subzero)), game.left_stop())]);
                return Ok(Rc::new(Thermograph { walls: [mast.clone(), mast] }));
            }
            // Further ups and larger stars change no wall.
            let capped = |leaf: &crate::NumberUpStar| {
                leaf.with(
                    leaf.ups.clone().clamp(BigInt::from(-3), BigInt::from(3)),
                    leaf.star.clone().min(Nimber::from(3)),
                )
            };
            let game = game.leaf().map_or(game, |leaf| capped(leaf).into());
            let mut best = |player: Player| -> Result<Wall> {
                let mut best: Option<Wall> = None;
                for option in game.all_options(player, budget)? {
                    let wall = &thermograph(option.game)?.walls[player.opponent() as usize];
                    if wall.0.len() > 64 {
                        budget.poll()?;
                    }
                    best = Some(best.map_or_else(|| wall.clone(), |best| best.better(wall, player)));
                }
                Ok(best.expect("only an integer lacks options for a player"))
            };
            Ok(Rc::new(meet(&best(Player::Left)?, &best(Player::Right)?)))
        })
    }
}

impl Game {
    /// The exact thermograph.
    pub fn thermograph(self, budget: &Budget) -> Result<Thermograph> {
        Thermographs { subzero: true, memo: Memo::new(), budget }.of(self).map(Rc::unwrap_or_clone)
    }
}

//! Rules of thumb for a sum, which look at each component's thermograph and never search.

use std::fmt;
use std::rc::Rc;

use dicotic_base::{Budget, Player, Result, deep};
use dicotic_surreal::Dyadic;
use rustc_hash::FxHashMap;

use crate::{Game, Thermograph};

/// The most positions that are played through to learn what a strategy secures. With more hot components than the
/// second limit there are nearly always more, so none are tried.
const MOST_POSITIONS: usize = 20_000;
const MOST_HOT: usize = 12;

/// A way to choose a component, and a temperature at whose wall to play in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Play in the hottest component. This can lose any amount.
    Hotstrat,
    /// The same, but first answer a move that has made a component hotter than the ambient temperature, which is the
    /// least that the sum has had. This loses at most the greatest temperature.
    Sentestrat,
    /// Find the temperature at which the opponent's walls and the widest thermograph promise most, and play in
    /// that widest one (*Winning Ways*, chapter 6). This too loses at most the greatest temperature.
    Thermostrat,
}

impl Strategy {
    /// All three.
    pub const ALL: [Strategy; 3] = [Strategy::Hotstrat, Strategy::Sentestrat, Strategy::Thermostrat];
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Strategy::Hotstrat => "hotstrat",
            Strategy::Sentestrat => "sentestrat",
            Strategy::Thermostrat => "thermostrat",
        })
    }
}

/// A sum in play, with what sentestrat remembers of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub games: Vec<Game>,
    ambient: Option<Dyadic>,
}

impl State {
    pub(super) fn new(games: Vec<Game>) -> State {
        State { games, ambient: None }
    }
}

/// One player, who keeps to one strategy.
pub(super) struct Follower<'a> {
    strategy: Strategy,
    player: Player,
    thermographs: FxHashMap<Game, Rc<Thermograph>>,
    secured: FxHashMap<State, Dyadic>,
    budget: &'a Budget,
}

impl<'a> Follower<'a> {
    pub(super) fn new(strategy: Strategy, player: Player, budget: &'a Budget) -> Follower<'a> {
        Follower {
            strategy,
            player,
            thermographs: FxHashMap::default(),
            secured: FxHashMap::default(),
            budget,
        }
    }

    fn thermograph(&mut self, game: Game) -> Result<Rc<Thermograph>> {
        if let Some(known) = self.thermographs.get(&game) {
            return Ok(known.clone());
        }
        let thermograph = Rc::new(game.thermograph(self.budget)?);
        Ok(self.thermographs.entry(game).or_insert(thermograph).clone())
    }

    /// The state after a move to `option` in the component at `place`.
    pub(super) fn after(&mut self, state: &State, place: usize, option: Game) -> Result<State> {
        let mut next = state.clone();
        if self.strategy == Strategy::Sentestrat {
            let mut hottest = Dyadic::ZERO;
            for &game in &state.games {
                hottest = hottest.max(self.thermograph(game)?.temperature().clone());
            }
            next.ambient = next.ambient.into_iter().chain([hottest]).min();
        }
        next.games[place] = option;
        Ok(next)
    }

    /// The component to play in, among those that are `open`, and the temperature whose wall the move is to give.
    /// The opponent has just moved in `answering`.
    pub(super) fn choose(
        &mut self,
        state: &State,
        open: &[usize],
        answering: Option<usize>,
    ) -> Result<Option<(usize, Dyadic)>> {
        let all = state.games.iter().map(|&game| self.thermograph(game)).collect::<Result<Vec<_>>>()?;
        let temperature = |place: usize| all[place].temperature();
        // Of equals, `max_by_key` takes the last, and so here the first.
        let Some(hottest) = open.iter().copied().rev().max_by_key(|&place| temperature(place)) else {
            return Ok(None);
        };
        Ok(Some(match self.strategy {
            Strategy::Hotstrat => (hottest, temperature(hottest).clone()),
            Strategy::Sentestrat => {
                let ambient = state.ambient.iter().fold(temperature(hottest), Ord::min);
                (answering.filter(|&place| temperature(place) > ambient).unwrap_or(hottest), ambient.clone())
            }
            Strategy::Thermostrat => {
                let t = self.most_promising(&all);
                let widest = open
                    .iter()
                    .copied()
                    .rev()
                    .max_by_key(|&place| (width(&all[place], &t), temperature(place)));
                (widest.unwrap_or(hottest), t)
            }
        }))
    }

    /// The least t ≥ 0 at which the sum of the opponent's walls, plus the greatest width, is best.
    fn most_promising(&self, all: &[Rc<Thermograph>]) -> Dyadic {
        let promise = |t: &Dyadic| {
            let walls: Dyadic = all.iter().map(|one| one.stop(self.player.opponent(), t)).sum();
            self.player.signed(walls) + all.iter().map(|one| width(one, t)).max().unwrap_or_default()
        };
        // Between corners the promise is convex, so it is greatest at one of them.
        let corners = all.iter().flat_map(|one| Player::BOTH.map(|player| one.corners(player))).flatten();
        let mut candidates = Vec::from_iter(corners.map(|(t, _)| t.clone().max(Dyadic::ZERO)));
        candidates.sort();
        candidates.dedup();
        candidates.into_iter().rev().max_by_key(promise).unwrap_or_default()
    }

    /// The place of the option that gives the wall at t. Of several, it is the first with the best stop.
    pub(super) fn giving_the_wall(&mut self, options: &[Game], t: &Dyadic) -> Result<usize> {
        let player = self.player;
        let mut merits = Vec::new();
        for &option in options {
            let thermograph = self.thermograph(option)?;
            merits.push([t, &Dyadic::ZERO].map(|t| player.signed(thermograph.stop(player.opponent(), t))));
        }
        Ok((0..merits.len()).rev().max_by_key(|&place| &merits[place]).expect("there is an option"))
    }

    /// The score that the strategy secures with the opponent to move, unless there are too many ways to play.
    pub(super) fn secures(&mut self, state: &State) -> Result<Option<Dyadic>> {
        if let Some(known) = self.secured.get(state) {
            return Ok(Some(known.clone()));
        }
        let places = hot_places(state);
        if self.secured.len() > MOST_POSITIONS || places.len() > MOST_HOT {
            return Ok(None);
        }
        let mut scores = Vec::new();
        for place in places {
            for option in state.games[place].try_options(self.player.opponent(), self.budget)? {
                let next = self.after(state, place, option)?;
                let Some(score) = deep(|| self.answer(&next, place))? else { return Ok(None) };
                scores.push(score);
            }
        }
        let worst = scores.into_iter().min_by_key(|score| self.player.signed(score.clone()));
        Ok(Some(self.secured.entry(state.clone()).or_insert(worst.unwrap_or_else(|| count(state))).clone()))
    }

    /// The same with the follower to move, after the opponent's move in the component at `place`.
    fn answer(&mut self, state: &State, place: usize) -> Result<Option<Dyadic>> {
        self.budget.spend(state.games.len() as u64)?;
        let Some((place, t)) = self.choose(state, &hot_places(state), Some(place))? else {
            return Ok(Some(count(state)));
        };
        let options = state.games[place].try_options(self.player, self.budget)?;
        let option = options[self.giving_the_wall(&options, &t)?];
        let next = self.after(state, place, option)?;
        self.secures(&next)
    }
}

fn width(thermograph: &Thermograph, t: &Dyadic) -> Dyadic {
    thermograph.stop(Player::Left, t) - thermograph.stop(Player::Right, t)
}

/// The components in which a move still changes the score.
fn hot_places(state: &State) -> Vec<usize> {
    let is_hot = |&place: &usize| state.games[place].left_stop() != state.games[place].right_stop();
    (0..state.games.len()).filter(is_hot).collect()
}

/// The score, once nothing is hot.
fn count(state: &State) -> Dyadic {
    state.games.iter().map(|game| game.left_stop()).sum()
}

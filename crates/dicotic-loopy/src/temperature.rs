//! Means and temperatures of loopy games.

use dicotic_base::{Budget, Error, ErrorKind, Player, Result, deep};
use dicotic_partizan::{Game, GeneralThermograph, Trajectory};
use dicotic_surreal::{Dyadic, Rational};

use crate::{Graph, Loopy, Scoring, Vertex};

/// The thermograph of a loopy game, and what it rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// Its walls, mean and temperature.
    pub thermograph: GeneralThermograph,
    /// Whether it rests on the convention that nobody has ko threats. Otherwise it holds however draws count.
    pub is_by_convention: bool,
}

/// The walls of a stopper in canonical form, found from the cold end up.
///
/// Each position that is not short is hot at t = −1. While it is hot its walls are its scaffolds, which read only
/// alternating play, and in a stopper that ends. So the first scaffolds to meet are right up to there, and get their mast.
struct Freezing<'a> {
    stopper: &'a Graph,
    frozen: Vec<Option<[Trajectory; 2]>>,
    scaffolds: Vec<[Option<Trajectory>; 2]>,
    budget: &'a Budget,
}

impl Freezing<'_> {
    fn wall(&mut self, vertex: Vertex, player: Player) -> Result<Trajectory> {
        let frozen = self.frozen[vertex as usize].as_ref().map(|walls| &walls[player as usize]);
        if let Some(known) = frozen.or(self.scaffolds[vertex as usize][player as usize].as_ref()) {
            return Ok(known.clone());
        }
        self.budget.poll()?;
        let mut best = Trajectory::infinite(player.opponent());
        for &option in self.stopper.options(vertex, player) {
            best = deep(|| self.wall(option, player.opponent()))?.better(&best, player, self.budget)?;
        }
        Ok(self.scaffolds[vertex as usize][player as usize].insert(best.taxed(player)).clone())
    }

    /// Gives their masts to the positions that freeze next, and says whether there were any.
    fn freeze_coldest(&mut self) -> Result<bool> {
        self.scaffolds.fill([None, None]);
        let mut meetings = Vec::new();
        for vertex in self.stopper.vertices() {
            if self.frozen[vertex as usize].is_none() {
                let scaffolds = [self.wall(vertex, Player::Left)?, self.wall(vertex, Player::Right)?];
                let walls = Trajectory::walls(scaffolds.each_ref(), self.budget)?;
                meetings.extend(GeneralThermograph::new(walls, self.budget)?.map(|met| (vertex, met)));
            }
        }
        let Some(coldest) = meetings.iter().map(|(_, met)| met.temperature()).min() else { return Ok(false) };
        for (vertex, met) in meetings.iter().filter(|(_, met)| met.temperature() == coldest) {
            self.frozen[*vertex as usize] = Some(Player::BOTH.map(|player| met.wall(player).clone()));
        }
        Ok(true)
    }
}

impl Graph {
    /// The walls of a stopper in canonical form, unless they never meet.
    fn stopper_walls(&self, budget: &Budget) -> Result<Option<[Trajectory; 2]>> {
        let mut frozen = Vec::new();
        for (vertex, value) in self.vertices().zip(self.short_values(budget)?) {
            let stuck = Player::BOTH.into_iter().find(|&player| self.options(vertex, player).is_empty());
            frozen.push(match (value, stuck) {
                (Some(game), _) => {
                    let thermograph = game.thermograph(budget)?;
                    Some(Player::BOTH.map(|player| Trajectory::wall_of(&thermograph, player)))
                }
                // Besides integers, only on and off leave a player with no move.
                (None, Some(player)) => Some([player.opponent(); 2].map(Trajectory::infinite)),
                (None, None) => None,
            });
        }
        let mut freezing =
            Freezing { stopper: self, scaffolds: vec![[None, None]; self.size()], frozen, budget };
        while freezing.frozen[0].is_none() && freezing.freeze_coldest()? {}
        Ok(freezing.frozen.swap_remove(0))
    }
}

/// The values of the positions that reach no cycle.
struct ShortParts(Vec<Option<Game>>);

impl Scoring for ShortParts {
    fn value(&self, vertex: Vertex) -> Option<Game> {
        self.0[vertex as usize]
    }
}

impl Loopy {
    /// The thermograph, which gives the mean and the temperature.
    ///
    /// It is that of the sides, if they agree on it from t = 0 up. Otherwise a game that was given move by move is
    /// rated by its [kos](Graph::ko_thermograph).
    ///
    /// ```
    /// # use dicotic_loopy::{Budget, Loopy};
    /// let rating = "{2|over}".parse::<Loopy>()?.rating(&Budget::new())?;
    /// assert_eq!(rating.thermograph.temperature().to_string(), "1");
    /// # Ok::<(), dicotic_base::Error>(())
    /// ```
    ///
    /// # Errors
    /// A domain error if the game has no mean, as `on` and `dud` have none.
    pub fn rating(&self, budget: &Budget) -> Result<Rating> {
        let shifted = |thermograph: GeneralThermograph, offset: &Dyadic, is_by_convention| {
            Ok(Rating { thermograph: thermograph.plus(&offset.into(), budget)?, is_by_convention })
        };
        // Below t = 0, only an integer moves a thermograph and changes nothing else.
        let offset = self.offset.left_stop();
        let whole = Dyadic::from(offset.floor());
        let error =
            match self.with_offset((&offset - &whole).into()).in_full(budget)?.thermograph_of_sides(budget) {
                Ok(of_sides) => return shifted(of_sides, &whole, false),
                Err(error) if error.interruption().is_some() => return Err(error),
                Err(error) => error,
            };
        if let Some(graph) = self.as_graph().filter(|graph| !graph.is_stopper()) {
            match graph.ko_thermograph(&ShortParts(graph.short_values(budget)?), budget) {
                Ok(by_kos) => return shifted(by_kos, &offset, true),
                Err(failure) if failure.interruption().is_some() => return Err(failure),
                Err(_) => {}
            }
        }
        Err(if error.kind() == ErrorKind::Domain {
            error.within("this loopy game has no mean or temperature")
        } else {
            error
        })
    }

    /// The left wall of the onside and the right wall of the offside, without the offset.
    fn thermograph_of_sides(&self, budget: &Budget) -> Result<GeneralThermograph> {
        let of_side = |player: Player| {
            self.side(player, budget)?;
            let walls = self.simplest(budget)?[player as usize].stopper_walls(budget)?;
            let thermograph =
                walls.map(|walls| GeneralThermograph::new(walls, budget)).transpose()?.flatten();
            thermograph.ok_or_else(|| Error::domain("play in it can be worth more than any number"))
        };
        let [onside, offside] = [of_side(Player::Left)?, of_side(Player::Right)?];
        let zero = Rational::from(&Dyadic::ZERO);
        for player in Player::BOTH {
            let bends = onside.wall(player).bends().chain(offside.wall(player).bends());
            for t in bends.map(|t| t.max(&zero)) {
                if onside.stop(player, t, budget)? != offside.stop(player, t, budget)? {
                    return Err(Error::domain("its onside and its offside have different thermographs")
                        .with_help("onside(G) and offside(G) may each have one"));
                }
            }
        }
        let walls = [onside.wall(Player::Left).clone(), offside.wall(Player::Right).clone()];
        Ok(GeneralThermograph::new(walls, budget)?.expect("the sides have one mast"))
    }
}

//! Thermographs of games with cycles, whose corners may be any fractions.

use dicotic_base::{Budget, Player, Result};
use dicotic_surreal::{Dyadic, Rational};

use super::{Thermograph, Trajectory};
use crate::Game;

/// The thermograph of a game that may have kos. Its walls may lean either way, and its mast may bend before it
/// becomes vertical for good.
///
/// ```
/// # use dicotic_partizan::{Budget, Game, GeneralThermograph};
/// let thermograph = GeneralThermograph::of_game("{3|-1}".parse::<Game>()?, &Budget::new())?;
/// assert_eq!(thermograph.temperature().to_string(), "2");
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeneralThermograph {
    walls: [Trajectory; 2],
    corners: [Vec<(Rational, Rational)>; 2],
}

impl GeneralThermograph {
    /// The thermograph with these left and right walls, if they end in one vertical mast.
    pub fn new(walls: [Trajectory; 2], budget: &Budget) -> Result<Option<GeneralThermograph>> {
        let Some(((left_top, mean), (right_top, right_mean))) = walls[0].summit().zip(walls[1].summit())
        else {
            return Ok(None);
        };
        if mean != right_mean {
            return Ok(None);
        }
        let top = left_top.max(right_top);
        let mut corners = [Vec::new(), Vec::new()];
        for (wall, corners) in walls.iter().zip(&mut corners) {
            for t in wall.bends().filter(|&t| t < top).chain([top]) {
                corners.extend(wall.at(t, budget)?.map(|x| (t.clone(), x)));
            }
        }
        Ok(Some(GeneralThermograph { walls, corners }))
    }

    /// That of a short game.
    pub fn of_game(game: Game, budget: &Budget) -> Result<GeneralThermograph> {
        Ok((&game.thermograph(budget)?).into())
    }

    /// That of the game plus a number.
    pub fn plus(&self, number: &Rational, budget: &Budget) -> Result<GeneralThermograph> {
        let walls = [self.walls[0].plus(number, budget)?, self.walls[1].plus(number, budget)?];
        Ok(GeneralThermograph::new(walls, budget)?.expect("the walls still have a mast"))
    }

    fn top(&self) -> &(Rational, Rational) {
        self.corners[0].last().expect("a wall has a corner")
    }

    /// The least temperature from which both walls are the vertical mast.
    pub fn temperature(&self) -> &Rational {
        &self.top().0
    }

    /// Where that mast stands.
    pub fn mean(&self) -> &Rational {
        &self.top().1
    }

    /// `player`'s wall.
    pub fn wall(&self, player: Player) -> &Trajectory {
        &self.walls[player as usize]
    }

    /// The corners (t, x) of `player`'s wall, from t = −1 to the foot of the vertical mast.
    pub fn corners(&self, player: Player) -> &[(Rational, Rational)] {
        &self.corners[player as usize]
    }

    /// Where `player`'s wall stands at t ≥ −1.
    pub fn stop(&self, player: Player, t: &Rational, budget: &Budget) -> Result<Rational> {
        Ok(self.wall(player).at(t, budget)?.expect("the walls are finite"))
    }
}

impl From<&Thermograph> for GeneralThermograph {
    fn from(thermograph: &Thermograph) -> GeneralThermograph {
        let corner = |(t, x): &(Dyadic, Dyadic)| (t.into(), x.into());
        GeneralThermograph {
            walls: Player::BOTH.map(|player| Trajectory::wall_of(thermograph, player)),
            corners: Player::BOTH.map(|player| thermograph.corners(player).iter().map(corner).collect()),
        }
    }
}

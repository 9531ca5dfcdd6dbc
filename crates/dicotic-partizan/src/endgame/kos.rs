//! Sums with kos. Such a sum has no value, so all here is by convention: each ko is rated as if nobody had threats.

use dicotic_base::{Budget, ErrorKind, Player, Result};
use dicotic_surreal::{Dyadic, Rational};

use super::{Component, Endgame, Move};
use crate::{GeneralThermograph, Term};

fn ko_thermograph(region: &Term, budget: &Budget) -> Result<Option<GeneralThermograph>> {
    region.as_position().map_or(Ok(None), |position| position.ko_thermograph(budget))
}

fn thermograph(region: &Term, budget: &Budget) -> Result<GeneralThermograph> {
    match ko_thermograph(region, budget)? {
        Some(thermograph) => Ok(thermograph),
        None => GeneralThermograph::of_game(region.value(budget)?, budget),
    }
}

/// Where a long cycle leaves a region with no thermograph, `player` takes it as lost.
fn cautious_thermograph(region: &Term, player: Player, budget: &Budget) -> Result<GeneralThermograph> {
    match thermograph(region, budget) {
        Err(error) if error.kind() == ErrorKind::Domain => {
            GeneralThermograph::of_game(region.bound(player.opponent(), budget)?, budget)
        }
        thermograph => thermograph,
    }
}

fn signed(x: Rational, player: Player) -> Rational {
    if player == Player::Left { x } else { -&x }
}

impl Term {
    /// If a ko leaves the sum with no value: the sum of the means of its components, and the greatest of their
    /// temperatures.
    pub fn mean_and_temperature_with_kos(&self, budget: &Budget) -> Result<Option<(Rational, Rational)>> {
        let mut regions = Vec::new();
        let mut has_ko = false;
        for (sign, summand) in self.summands(budget)? {
            for region in summand.regions() {
                let with_ko = ko_thermograph(&region, budget)?;
                has_ko |= with_ko.is_some();
                regions.push((sign, region, with_ko));
            }
        }
        if !has_ko {
            return Ok(None);
        }
        let [mut mean, mut temperature] = [0, -1].map(|n| Rational::from(&Dyadic::from(n)));
        for (sign, region, with_ko) in regions {
            let thermograph = with_ko.map_or_else(|| thermograph(&region, budget), Ok)?;
            mean = mean.try_add(&signed(thermograph.mean().clone(), sign), budget)?;
            temperature = temperature.max(thermograph.temperature().clone());
        }
        Ok(Some((mean, temperature)))
    }
}

impl Component {
    /// The move that gives `player`'s wall at t. Of several, it is the first that is best if the ko is lost.
    fn giving_the_wall(
        &self,
        moves: Vec<Move>,
        t: &Rational,
        player: Player,
        budget: &Budget,
    ) -> Result<Move> {
        let role = self.role(player);
        let mut rated = Vec::new();
        for made in moves {
            let mut wall = Rational::from(&Dyadic::ZERO);
            for region in made.option.regions() {
                let thermograph = cautious_thermograph(&region, role, budget)?;
                wall = wall.try_add(&thermograph.stop(role.opponent(), t, budget)?, budget)?;
            }
            rated.push(((signed(wall, role), player.signed(made.value.stop(player.opponent()))), made));
        }
        Ok(rated.into_iter().rev().max_by(|a, b| a.0.cmp(&b.0)).expect("there is a move").1)
    }
}

impl Endgame<'_> {
    /// Hotstrat's move, with the place of its component.
    pub(super) fn hottest_with_kos(&self, player: Player) -> Result<Option<(usize, Move)>> {
        let mut open = Vec::new();
        for (place, component) in self.components.iter().enumerate() {
            let moves = component.moves(player, self.budget)?;
            if !moves.is_empty() {
                let thermograph = cautious_thermograph(&component.term, component.role(player), self.budget)?;
                open.push((thermograph.temperature().clone(), place, moves));
            }
        }
        let Some((t, place, moves)) = open.into_iter().rev().max_by(|a, b| a.0.cmp(&b.0)) else {
            return Ok(None);
        };
        Ok(Some((place, self.components[place].giving_the_wall(moves, &t, player, self.budget)?)))
    }
}

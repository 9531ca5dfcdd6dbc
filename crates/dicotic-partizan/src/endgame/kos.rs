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
    /// The move that comes nearest to `player`'s wall at t, with its score after the tax as the mover sees it. Of
    /// several, it is the first that is best if the ko is lost.
    fn nearest_the_wall(
        &self,
        t: &Rational,
        player: Player,
        budget: &Budget,
    ) -> Result<Option<(Rational, Move)>> {
        let role = self.role(player);
        let mut rated = Vec::new();
        for made in self.moves(player, budget)? {
            let mut score = -t;
            for region in made.option.regions() {
                let wall = cautious_thermograph(&region, role, budget)?.stop(role.opponent(), t, budget)?;
                score = score.try_add(&signed(wall, role), budget)?;
            }
            rated.push(((score, player.signed(made.value.stop(player.opponent()))), made));
        }
        Ok(rated.into_iter().rev().max_by(|a, b| a.0.cmp(&b.0)).map(|((score, _), made)| (score, made)))
    }
}

impl Endgame<'_> {
    /// Hotstrat's move, with the place of its component. One whose best move is a banned retake comes last.
    pub(super) fn hottest_with_kos(&self, player: Player) -> Result<Option<(usize, Move)>> {
        let mut components = Vec::new();
        for (place, component) in self.components.iter().enumerate() {
            components
                .push((cautious_thermograph(&component.term, component.role(player), self.budget)?, place));
        }
        components.sort_by(|a, b| b.0.temperature().cmp(a.0.temperature()));
        let mut last_resort = None;
        for (thermograph, place) in components {
            let component = &self.components[place];
            let Some((score, made)) =
                component.nearest_the_wall(thermograph.temperature(), player, self.budget)?
            else {
                continue;
            };
            let has_ban = component.term.as_position().is_some_and(|it| it.after_move_elsewhere().is_some());
            if !has_ban || score >= signed(thermograph.mean().clone(), component.role(player)) {
                return Ok(Some((place, made)));
            }
            last_resort = last_resort.or(Some((place, made)));
        }
        Ok(last_resort)
    }
}

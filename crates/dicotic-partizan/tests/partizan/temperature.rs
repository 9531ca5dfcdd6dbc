//! Thermographs, cooling and heating.

use dicotic_base::{Budget, ErrorKind, Player};
use dicotic_partizan::{Game, Term};
use dicotic_surreal::Dyadic;
use proptest::prelude::*;

use crate::games::{modest, read, seeded};

fn cool(game: Game, t: &Dyadic) -> Game {
    game.cool(t, &Budget::new()).unwrap()
}

/// A wall at one temperature, from the definition: tax each move until the scaffolds have met.
fn plain_walls(game: Game, t: &Dyadic) -> [Dyadic; 2] {
    let thermograph = game.thermograph(&Budget::new()).unwrap();
    if game.is_integer() || t > thermograph.temperature() {
        return [thermograph.mean().clone(), thermograph.mean().clone()];
    }
    let wall = |option: Game, player| option.thermograph(&Budget::new()).unwrap().stop(player, t);
    let left = game.options(Player::Left).map(|option| wall(option, Player::Right)).max().unwrap();
    let right = game.options(Player::Right).map(|option| wall(option, Player::Left)).min().unwrap();
    [&left - t, &right + t]
}

#[test]
fn published_values() {
    let budget = Budget::new();
    let temperatures =
        ["7", "5/8", "1^", "{4||1|0}"].map(|text| read(text).temperature(&budget).unwrap().to_string());
    assert_eq!(temperatures, ["-1", "-1/8", "0", "7/4"]);
    assert_eq!(read("*").heat(3.into(), &budget), Ok(read("+-3")));
    assert_eq!(read("1/4").warm(&budget), Ok(read("{1||0|-1*}")));
    assert_eq!(Game::ONE.cool(&(-1).into(), &budget).unwrap_err().kind(), ErrorKind::Domain);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn means_add_and_sums_are_no_hotter_than_their_parts(g in modest(), h in modest()) {
        let budget = Budget::new();
        let [mean, temperature] = [Game::mean, Game::temperature].map(|f| move |game| f(game, &Budget::new()).unwrap());
        prop_assert_eq!(mean(g + h), mean(g) + mean(h));
        prop_assert!(temperature(g + h) <= temperature(g).max(temperature(h)));
        let term = Term::from(g) - Term::from(h) + Term::from(h) + Term::from(h);
        prop_assert_eq!(term.temperature(&budget), Ok(temperature(g + h)));
        prop_assert_eq!(term.mean(&budget), Ok(mean(g + h)));
    }

    #[test]
    fn cooling_is_linear_and_agrees_with_the_thermograph(g in modest(), h in modest(), eighths in 0i64..40) {
        let (t, thermograph) = (Dyadic::new(eighths, 3), g.thermograph(&Budget::new()).unwrap());
        prop_assert_eq!(cool(g + h, &t), cool(g, &t) + cool(h, &t));
        prop_assert_eq!(Player::BOTH.map(|p| cool(g, &t).stop(p)), Player::BOTH.map(|p| thermograph.stop(p, &t)));
        prop_assert_eq!(&g.temperature(&Budget::new()).unwrap(), thermograph.temperature());
        let frozen = g.freeze(&Budget::new()).unwrap();
        prop_assert!((frozen - thermograph.mean().clone().into()).is_infinitesimal());
        prop_assert_eq!(frozen.is_number(), g.is_number());
    }

    #[test]
    fn walls_follow_the_definition_below_zero_too(g in modest(), sixteenths in -16i64..16) {
        let (t, thermograph) = (Dyadic::new(sixteenths, 4), g.thermograph(&Budget::new()).unwrap());
        prop_assert_eq!(Player::BOTH.map(|player| thermograph.stop(player, &t)), plain_walls(g, &t));
    }

    #[test]
    fn cooling_undoes_heating(g in modest()) {
        let budget = Budget::new();
        prop_assert_eq!(cool(g.heat(2.into(), &budget).unwrap(), &2.into()), g);
        prop_assert_eq!(g.warm(&budget).unwrap().chill(&budget), Ok(g));
    }
}

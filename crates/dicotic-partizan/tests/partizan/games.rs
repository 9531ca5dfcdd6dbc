//! Supplies of games for the tests: all the early ones, and seeded random ones.

use std::collections::HashSet;

use dicotic_base::Budget;
use dicotic_partizan::{Form, Game, NumberUpStar};
use dicotic_surreal::Dyadic;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(7), cases, failure_persistence: None, ..Default::default() }
}

pub(crate) fn read(text: &str) -> Game {
    text.parse().unwrap()
}

/// Every set of mutually confused games among `games`.
pub(crate) fn antichains(games: &[Game]) -> Vec<Vec<Game>> {
    games.iter().fold(vec![Vec::new()], |chains, &game| {
        let fits = |chain: &&Vec<Game>| chain.iter().all(|other| other.partial_cmp(&game).is_none());
        let longer: Vec<_> = chains.iter().filter(fits).map(|chain| [&chain[..], &[game]].concat()).collect();
        [chains, longer].concat()
    })
}

pub(crate) fn born_by(day: u32) -> Vec<Game> {
    let sides = antichains(&day.checked_sub(1).map_or_else(Vec::new, born_by));
    let games = sides
        .iter()
        .flat_map(|left| sides.iter().map(|right| Game::from_options(left.clone(), right.clone())));
    let mut seen = HashSet::new();
    games.filter(|&game| seen.insert(game)).collect()
}

/// Leaves on both sides of the sizes at which the engine stops expanding them.
pub(crate) fn leaf() -> impl Strategy<Value = Game> {
    let number = prop_oneof![
        6 => Just(Dyadic::ZERO),
        6 => (-8i64..8, 0u64..3).prop_map(|(m, k)| Dyadic::new(m, k)),
        1 => (-3i64..4).prop_map(|m| Dyadic::new(m, 19)),
    ];
    let ups = prop_oneof![10 => Just(0), 6 => -2..3, 1 => -10..11];
    let star = prop_oneof![10 => Just(0u64), 10 => 0u64..4, 1 => 32u64..36];
    (number, ups, star)
        .prop_map(|(number, ups, star)| NumberUpStar { number, ups: ups.into(), star: star.into() }.into())
}

pub(crate) fn forms(
    leaves: impl Strategy<Value = Game> + 'static,
    depth: u32,
    least_options: usize,
) -> impl Strategy<Value = Form> {
    leaves.prop_map(Form::from).prop_recursive(depth, 24, 4, move |inner| {
        let side = || prop::collection::vec(inner.clone(), least_options..3);
        (side(), side()).prop_map(|(left, right)| Form::new(left, right, &Budget::new()).unwrap())
    })
}

pub(crate) fn game() -> impl Strategy<Value = Game> {
    forms(leaf(), 3, 1).prop_map(Form::value)
}

pub(crate) fn small_form() -> impl Strategy<Value = Form> {
    forms(prop::sample::select(born_by(2)), 2, 0)
}

/// Games small enough to add, multiply and cool many times over.
pub(crate) fn modest() -> impl Strategy<Value = Game> {
    let leaves = (-12i64..12, 0u64..3, prop::sample::select(&["0", "0", "0", "*", "^", "v*", "*2", "^4*5"]));
    forms(leaves.prop_map(|(m, k, small)| Game::from(Dyadic::new(m, k)) + read(small)), 3, 1)
        .prop_map(Form::value)
}

pub(crate) fn all_small_form() -> impl Strategy<Value = Form> {
    forms(
        (-4i64..5, 0u64..3)
            .prop_map(|(ups, star)| Game::ups(ups) + dicotic_impartial::Nimber::from(star).into()),
        2,
        1,
    )
}

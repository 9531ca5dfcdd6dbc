//! The rules for gardens, against values and against plain play.

use std::collections::HashMap;

use dicotic_base::{Budget, Player};
use dicotic_hackenbush::{Flower, Garden};
use dicotic_partizan::{Game, Position};
use proptest::prelude::*;

use crate::seeded;

type State = (Vec<(u64, i64)>, u64, Player);

fn garden(flowers: &[(u64, i64)]) -> Garden {
    Garden::new(flowers.iter().map(|&(stem, petals)| Flower { stem, petals }).collect())
}

/// Whether `player` wins by starting, using only the two-ahead rule and the sum of Nim heaps.
fn wins(flowers: &[(u64, i64)], heap: u64, player: Player, memo: &mut HashMap<State, bool>) -> bool {
    let lead = player.signed(flowers.iter().map(|flower| flower.1.signum()).sum::<i64>());
    if flowers.is_empty() || !(-1..=0).contains(&lead) {
        return if flowers.is_empty() { heap != 0 } else { lead > 0 };
    }
    let key = (flowers.to_vec(), heap, player);
    if let Some(&known) = memo.get(&key) {
        return known;
    }
    let mut options: Vec<_> = (0..heap).map(|smaller| (flowers.to_vec(), smaller)).collect();
    for (i, &(stem, petals)) in flowers.iter().enumerate() {
        let others = [&flowers[..i], &flowers[i + 1..]].concat();
        options.extend((0..stem).map(|height| (others.clone(), heap ^ height)));
        match player.signed(petals) {
            1 => options.push((others, heap ^ stem)),
            2.. => options.push((
                [&flowers[..i], &[(stem, petals - petals.signum())], &flowers[i + 1..]].concat(),
                heap,
            )),
            _ => {}
        }
    }
    let wins = options.iter().any(|(flowers, heap)| !wins(flowers, *heap, player.opponent(), memo));
    *memo.entry(key).or_insert(wins)
}

#[test]
fn every_small_garden_has_the_outcome_of_its_value_and_a_cut_that_wins() {
    let kinds: Vec<(u64, i64)> =
        (1..=4).flat_map(|stem| (-2..=2).map(move |petals| (stem, petals))).chain([(0, 0)]).collect();
    let (budget, n) = (Budget::new(), kinds.len());
    let value = |garden: &Garden| {
        garden
            .flowers()
            .iter()
            .map(|f| format!("*{}:{}", f.stem, f.petals).parse::<Game>().unwrap())
            .sum::<Game>()
    };
    for code in 0..n.pow(4) {
        let choice = [code % n, code / n % n, code / n / n % n, code / n / n / n];
        if choice.is_sorted() {
            let garden = garden(&choice.map(|i| kinds[i]));
            let outcome = value(&garden).outcome();
            assert_eq!(garden.outcome(&budget), Ok(outcome), "{garden:?}");
            for player in Player::BOTH {
                let after = garden
                    .winning_cut(player, &budget)
                    .unwrap()
                    .map(|cut| value(&garden.after(cut).unwrap()).outcome());
                assert_eq!(
                    after.map(|after| after.wins_first(player.opponent())),
                    outcome.wins_first(player).then_some(false),
                    "{garden:?}"
                );
            }
        }
    }
}

#[test]
fn a_garden_is_recognised_in_a_picture() {
    let (flowers, budget) = (garden(&[(2, 3), (1, -2), (3, 0)]), Budget::new());
    let picture = flowers.to_picture().unwrap();
    assert_eq!(picture.to_garden(&budget), Ok(Some(flowers.clone())));
    assert_eq!(picture.value(&budget), flowers.value(&budget));
    assert_eq!(flowers.value(&budget).unwrap().atomic_weight(&budget), flowers.atomic_weight(&budget));
    assert_eq!("elr".parse::<dicotic_hackenbush::Picture>().unwrap().to_garden(&budget), Ok(None));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn balanced_gardens_agree_with_plain_play(kinds in prop::collection::vec((1u64..14, 1i64..3), 2..9), heap in 0u64..12) {
        let flowers: Vec<_> = kinds.iter().zip([1, -1].iter().cycle()).map(|(&(stem, petals), sign)| (stem, petals * sign)).collect();
        let (garden, mut memo) = (garden(&[&flowers[..], &[(heap, 0)]].concat()), HashMap::new());
        for player in Player::BOTH {
            let cut = garden.winning_cut(player, &Budget::new()).unwrap();
            prop_assert_eq!(cut.is_some(), wins(&flowers, heap, player, &mut memo));
            if let Some(cut) = cut {
                prop_assert!(!garden.after(cut).unwrap().outcome(&Budget::new()).unwrap().wins_first(player.opponent()));
            }
        }
    }
}

//! Values, outcomes and atomic weights.

use dicotic_base::{Budget, ErrorKind, Player};
use dicotic_hackenbush::Colour::{self, Blue, Green, Red};
use dicotic_hackenbush::{Childish, Picture};
use dicotic_partizan::{Game, Position};
use dicotic_surreal::Dyadic;
use proptest::prelude::*;

use crate::{Edges, graphs, picture, plain, seeded, standing};

fn assert_solved(edges: &Edges) {
    let (expected, budget) = (plain(edges, false), Budget::new());
    assert_eq!(picture(edges).value(&budget), Ok(expected), "{edges:?}");
    assert_eq!(picture(edges).outcome(&budget), Ok(expected.outcome()), "{edges:?}");
}

fn with_green_feet(edges: Edges) -> Edges {
    edges.into_iter().map(|(a, b, colour)| (a, b, if a == 0 || b == 0 { Green } else { colour })).collect()
}

/// A ring with chords, which is one block.
fn ring(colours: &[Colour], vertices: u64) -> Edges {
    colours
        .iter()
        .zip(0..)
        .map(|(&colour, i)| (i % vertices, (i + 1 + i / vertices * (i % 5 + 1)) % vertices, colour))
        .collect()
}

#[test]
fn every_short_red_blue_cycle_and_stalk() {
    for (length, pattern) in
        (1..9).flat_map(|length| (0..1u32 << length).map(move |pattern| (length, pattern)))
    {
        let colours: Vec<Colour> =
            (0..length).map(|i| if pattern >> i & 1 == 1 { Blue } else { Red }).collect();
        assert_solved(&ring(&colours, length));
        let stalk = Picture::stalk(colours).unwrap();
        let value = stalk.value(&Budget::new()).unwrap().to_number().unwrap();
        assert_eq!(Picture::stalk_for(&value), Ok(stalk));
    }
}

#[test]
fn a_childish_lollipop_has_its_published_weight() {
    let lollipop = Childish("(e:X;e:X;e:Xlllllllllrr:X)".parse().unwrap());
    assert_eq!(lollipop.atomic_weight(&Budget::new()), "3/2".parse());
}

#[test]
fn deep_pictures_take_neither_stack_nor_quadratic_time() {
    let budget = Budget::new();
    let x = Dyadic::new(-num_bigint::BigInt::from(3).pow(60_000), 100_000);
    assert_eq!(Picture::stalk_for(&x).unwrap().value(&budget), Ok(x.into()));
    let green_ring = ring(&vec![Green; 100_001], 100_001);
    assert_eq!(picture(&green_ring).value(&budget), Ok(Game::STAR));
}

#[test]
fn a_block_past_one_word_is_searched_too() {
    let colours: Vec<Colour> = (0..70).map(|i| if i * i % 7 < 3 { Blue } else { Red }).collect();
    let (cycle, budget) = (ring(&colours, 70), Budget::new());
    let loaded = [cycle.clone(), vec![(35, 70, Blue)]].concat();
    let value = picture(&loaded).value(&budget).unwrap();
    let options = Player::BOTH.map(|player| {
        let cuts = (0..loaded.len()).filter(|&i| loaded[i].2.allows(player));
        cuts.map(|i| picture(&loaded).cut(i).value(&budget).unwrap()).collect::<Vec<_>>()
    });
    assert_eq!(value, Game::from_options(options[0].clone(), options[1].clone()));
}

#[test]
fn a_search_that_stops_reports_true_bounds() {
    let colours: Vec<Colour> = (0..30).map(|i| if i * i % 11 < 4 { Blue } else { Red }).collect();
    let hard = picture(&[ring(&colours, 20), vec![(0, 30, Blue), (30, 31, Red)]].concat());
    // A budget looks at its clock only now and then, so small work may get through a few times.
    let spent = Budget::new().with_timeout(std::time::Duration::ZERO);
    let error = (0..1000).find_map(|_| hard.value(&spent).err()).unwrap();
    assert_eq!(error.kind(), ErrorKind::Limit);
    let message = error.to_string();
    let (low, high) = message.split_once("at least ").unwrap().1.split_once(" and at most ").unwrap();
    let value = hard.value(&Budget::new()).unwrap();
    assert!(low.parse::<Game>().unwrap() <= value && value <= high.parse().unwrap(), "{message}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn red_blue_graphs(edges in graphs(&[Blue, Red], 1..10, 0..6)) {
        assert_solved(&edges);
    }

    #[test]
    fn green_graphs(edges in graphs(&[Green], 1..9, 0..4)) {
        assert_solved(&edges);
    }

    #[test]
    fn three_colour_graphs(edges in graphs(&[Blue, Red, Green], 1..9, 0..5)) {
        assert_solved(&edges);
        assert_solved(&with_green_feet(edges));
    }

    #[test]
    fn childish_graphs(edges in graphs(&[Blue, Red, Green], 1..7, 0..4)) {
        prop_assert_eq!(Childish(picture(&edges)).value(&Budget::new()), Ok(plain(&edges, true)));
    }

    #[test]
    fn jungles_weigh_what_their_values_do(edges in graphs(&[Green], 1..7, 0..4), tints in prop::collection::vec(0..4, 7)) {
        let tint = |vertex: u64| [Blue, Red, Green, Green][if vertex == 0 { 2 } else { tints[vertex as usize] as usize }];
        let petals = (1..=edges.iter().map(|edge| edge.1).max().unwrap()).filter(|&v| tint(v) != Green).map(|v| (v, v, tint(v)));
        let body = edges.iter().map(|&(a, b, _)| (a, b, if tint(a) == tint(b) { tint(a) } else { Green }));
        let (jungle, budget) = (body.chain(petals).collect(), Budget::new());
        prop_assert_eq!(picture(&jungle).atomic_weight(&budget), plain(&jungle, false).atomic_weight(&budget));
    }

    #[test]
    fn winning_cuts_are_those_that_win(edges in graphs(&[Blue, Red, Green], 1..6, 0..3)) {
        let (picture, budget) = (picture(&edges), Budget::new());
        let wins = |&(cut, player): &(usize, Player)| {
            let kept = standing(&edges, ((1 << edges.len()) - 1) ^ 1 << cut);
            let rest: Edges = (0..edges.len()).filter(|i| kept >> i & 1 == 1).map(|i| edges[i]).collect();
            [Green, [Blue, Red][player as usize]].contains(&edges[cut].2) && !plain(&rest, false).outcome().wins_first(player.opponent())
        };
        let cuts = (0..edges.len()).flat_map(|cut| Player::BOTH.map(|player| (cut, player)));
        prop_assert_eq!(picture.winning_cuts(&budget), Ok(cuts.filter(wins).collect()));
        let parts = picture.explain(Default::default(), &budget).unwrap();
        prop_assert_eq!(parts.iter().map(|part| part.value).sum::<Game>(), plain(&edges, false));
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn redwood_beds(springs in prop::collection::vec(prop::sample::select(&[0b011u64, 0b101, 0b110, 0b111]), 1..4)) {
        let legs = (1..4).flat_map(|leg| [(0, leg, Blue), (leg, leg + 3, Red)]);
        let mattress = springs.iter().zip(7..).flat_map(|(&legs, spring)| (0..3).filter(move |leg| legs >> leg & 1 == 1).map(move |leg| (leg + 4, spring, Red)));
        assert_solved(&legs.chain(mattress).collect());
    }

    #[test]
    fn blocks_large_enough_for_the_outcome_searches(colours in prop::collection::vec(prop::sample::select(&[Blue, Red, Green]), 16), vertices in 10u64..14) {
        assert_solved(&[with_green_feet(ring(&colours, vertices)), vec![(0, 20, Green)]].concat());
        let red_blue: Vec<Colour> = colours.iter().zip([Blue, Red].iter().cycle()).map(|(&own, &other)| if own == Green { other } else { own }).collect();
        assert_solved(&ring(&red_blue, vertices));
    }
}

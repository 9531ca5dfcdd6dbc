//! Canonical forms, order, sums and ordinal sums.

use dicotic_base::{Budget, Interrupted, Player};
use dicotic_partizan::{Form, Game, Term};
use proptest::prelude::*;

use crate::games::{antichains, born_by, game, read, seeded, small_form};
use crate::plain::Plain;

#[test]
fn days_two_and_three_have_22_and_1474_values() {
    assert_eq!([1, 2, 3].map(|day| born_by(day).len()), [4, 22, 1474]);
}

#[test]
fn the_days_are_listed_as_by_simplifying_every_form() {
    let budget = Budget::new();
    let sorted = |mut games: Vec<Game>| {
        games.sort_by(Game::total_cmp);
        games
    };
    for day in 0..=3 {
        let listed = Game::born_by(day, &budget).unwrap();
        assert!(listed.is_sorted_by_key(|game| game.birthday()));
        assert_eq!(sorted(listed), sorted(born_by(day)));
        let dicots = born_by(day).into_iter().filter(|game| game.is_dicotic()).collect();
        assert_eq!(sorted(Game::dicots_born_by(day, &budget).unwrap()), sorted(dicots));
    }
}

#[test]
fn followers_and_parities_are_those_of_the_plays() {
    /// The length of each play to a game that `is_end`, and every game on the way.
    fn plays(game: Game, is_end: fn(Game) -> bool, seen: &mut Vec<Game>) -> Vec<usize> {
        seen.extend((!seen.contains(&game)).then_some(game));
        let options = Player::BOTH.into_iter().flat_map(|player| game.options(player));
        if is_end(game) {
            vec![0]
        } else {
            options.flat_map(|option| plays(option, is_end, seen)).map(|length| length + 1).collect()
        }
    }
    let parity = |lengths: &[usize]| {
        Some(lengths[0] % 2 == 1).filter(|&odd| lengths.iter().all(|length| (length % 2 == 1) == odd))
    };
    let budget = Budget::new();
    for game in born_by(3) {
        let mut seen = Vec::new();
        let to_stops = plays(game, Game::is_number, &mut seen);
        assert_eq!(game.is_odd(&budget), Ok(parity(&plays(game, |game| game == Game::ZERO, &mut seen))));
        assert_eq!(game.is_odd_tempered(&budget), Ok(parity(&to_stops)));
        assert_eq!(game.stop_count(&budget), Ok(to_stops.len().into()));
        assert_eq!(game.followers(&budget).unwrap().len(), seen.len());
    }
}

#[test]
fn every_form_of_day_three_simplifies_as_the_definitions_say() {
    let (mut plain, sides) = (Plain::default(), antichains(&born_by(2)));
    for (left, right) in sides.iter().flat_map(|left| sides.iter().map(move |right| (left, right))) {
        let options = [left, right].map(|side| side.iter().map(|&option| plain.import(option)).collect());
        assert_eq!(plain.import(Game::from_options(left.clone(), right.clone())), plain.canonical(options));
    }
}

#[test]
fn day_three_compares_and_adds_with_day_two_as_the_definitions_say() {
    let (mut plain, early) = (Plain::default(), born_by(2));
    for (i, g) in born_by(3).into_iter().enumerate() {
        for &h in &early {
            let (a, b) = (plain.import(g), plain.import(h));
            assert_eq!((g <= h, g >= h), (plain.leq(a, b), plain.leq(b, a)), "{g} and {h}");
            if i % 7 == 0 {
                assert_eq!(plain.import(g + h), plain.sum(a, b), "{g} + {h}");
            }
        }
    }
}

#[test]
fn large_leaves_add_as_the_definitions_say() {
    let mut plain = Plain::default();
    for g in ["+-1", "{1|0}", "{1*33|v}", "{2|*,^}", "{{3|0}|-1}", "{1|{0|-4}}", "^<2>", "tiny(1)"].map(read)
    {
        for h in ["*34", "^9", "v9*33"].map(read) {
            let (a, b) = (plain.import(g), plain.import(h));
            assert_eq!(plain.import(g + h), plain.sum(a, b), "{g} + {h}");
        }
    }
}

#[test]
fn huge_leaves_are_never_expanded() {
    assert_eq!(read("{2**200|}"), read("2**200+1"));
    assert_eq!(read("*(2**80)+{1|-1}"), read("{1+*(2**80)|-1+*(2**80)}"));
    assert_eq!(read("^1000000000+{1|0}"), read("{1+^1000000000|^1000000000}"));
    assert_eq!(read("*1000000000+{1|-1}-*1000000000"), read("+-1"));
    assert_eq!(read("{*1000000000|*1000000000}"), Game::ZERO);
    assert!(read("^[2]") > read("*1000000000"));
    assert_eq!(read("*1000000000:*5"), read("*1000000005"));
}

#[test]
fn the_three_zeros_differ_under_a_star() {
    assert_eq!(["{|}:*", "{*|*}:*", "{|*}:*"].map(read), ["*", "*2", "v*"].map(read));
    assert_eq!(["({*|*}:0):1", "(*+*):1", "canonical(*+*):1"].map(read), [Game::UP, Game::UP, Game::ONE]);
}

#[test]
fn powers_of_up_are_differences_of_flowers() {
    for n in 1..7 {
        assert_eq!(read(&format!("uppow({n})")), read(&format!("(*:{n}) - (*:{})", n - 1)));
    }
    for x in ["0", "3", "-2", "3/4", "-5/2"] {
        assert_eq!(read(&format!("upsum({x})")), read(&format!("(*:{x}) - *")));
    }
}

#[test]
fn an_interrupted_sum_leaves_the_store_usable() {
    let g = read("{7/64,{9|1/8}|{-1/32|-5}}");
    let spent = Budget::new().with_timeout(std::time::Duration::ZERO);
    let many =
        (1..200).try_fold(g, |sum, n| sum.try_add(Game::from_options([n.into()], [(-n).into()]), &spent));
    assert!(matches!(many, Err(Interrupted::Timeout(_))));
    assert_eq!(g + read("+-1") - g, read("+-1"));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn random_games_simplify_and_compare_as_the_definitions_say(sides in [prop::collection::vec(game(), 0..4), prop::collection::vec(game(), 0..4)], h in game()) {
        let mut plain = Plain::default();
        let g = Game::from_options(sides[0].clone(), sides[1].clone());
        let options = sides.map(|side| side.into_iter().map(|option| plain.import(option)).collect());
        let (a, b) = (plain.canonical(options), plain.import(h));
        prop_assert_eq!(plain.import(g), a);
        prop_assert_eq!((g <= h, g >= h), (plain.leq(a, b), plain.leq(b, a)));
        prop_assert_eq!(g.birthday(), plain.height(a).into());
        prop_assert_eq!(g.outcome(), g.compare(Game::ZERO).outcome());
        if !g.is_number() {
            prop_assert_eq!(Some(g.left_stop()), g.options(Player::Left).map(Game::right_stop).max());
            prop_assert_eq!(Some(g.right_stop()), g.options(Player::Right).map(Game::left_stop).min());
        }
    }

    #[test]
    fn random_sums_with_large_leaves_are_those_of_the_definition(g in game(), h in prop::sample::select(&["^8", "v9*2", "1*33"])) {
        let (mut plain, h) = (Plain::default(), read(h));
        let (a, b) = (plain.import(g), plain.import(h));
        // The plain sum of two large nimbers is too slow.
        if g.birthday() < 12u8.into() && (g.left_stop() > g.right_stop() || g.birthday() < 4u8.into()) {
            prop_assert_eq!(plain.import(g + h), plain.sum(a, b));
        }
    }

    #[test]
    fn values_are_an_ordered_group(g in game(), h in small_form(), k in small_form()) {
        let (h, k) = (h.value(), k.value());
        prop_assert_eq!((g + h) + k, g + (k + h));
        prop_assert_eq!(g + h - h, g);
        prop_assert_eq!(-(g + h), -g - h);
        prop_assert_eq!(g.compare(h), (g + k).compare(h + k));
        prop_assert_eq!(g.compare(h).outcome(), (g - h).outcome());
        prop_assert_eq!(-3 * h, -h - h - h);
    }

    #[test]
    fn ordinal_sums_obey_the_colon_principle(g in small_form(), h in small_form(), k in small_form()) {
        let budget = Budget::new();
        let colon = |a: Form, b: Form| a.ordinal_sum(b, &budget).unwrap();
        prop_assert_eq!(colon(g, h).value().compare(colon(g, k).value()), h.value().compare(k.value()));
        prop_assert_eq!(colon(colon(g, h), k), colon(g, colon(h, k)));
    }

    #[test]
    fn a_term_has_the_value_of_its_literal_form(g in small_form(), h in small_form(), top in game()) {
        for shape in [format!("({g}):({top})"), format!("(({g})-({h})):({top})"), format!("(-(({g}):({h}))):({top})")] {
            let (term, budget) = (shape.parse::<Term>().unwrap(), Budget::new());
            prop_assert_eq!(term.value(&budget).unwrap(), term.form(&budget).unwrap().value(), "{}", shape);
        }
    }

    #[test]
    fn closed_forms_for_ordinal_sums_of_leaves_hold(base in crate::games::leaf(), top in crate::games::leaf()) {
        let literal = Form::from(base).ordinal_sum(top.into(), &Budget::new()).unwrap();
        prop_assert_eq!(read(&format!("canonical({base}):({top})")), literal.value());
    }
}

#[test]
fn games_keep_their_order_where_stops_are_rounded() {
    // Stops are ranked exactly down to 2^-16 and up to 2^12, and roughly beyond.
    let shifts =
        ["1/65536", "-3/131072", "4095", "4096", "-4096", "268435455/65536", "-268435457/65536"].map(read);
    let games = born_by(2);
    for x in shifts {
        for step in [Game::ZERO, read("1/131072"), read("1/262144")] {
            for (&g, &h) in games.iter().flat_map(|g| games.iter().map(move |h| (g, h))) {
                assert_eq!(
                    (g + x).partial_cmp(&(h + x + step)),
                    g.partial_cmp(&(h + step)),
                    "{g} {h} {x} {step}"
                );
                let near_zero = Game::from_options([g + step], [h]);
                if !near_zero.is_number() {
                    assert_eq!(
                        Game::from_options([g + step + x], [h + x]),
                        near_zero + x,
                        "{g} {h} {x} {step}"
                    );
                }
            }
        }
    }
}

#[test]
fn options_are_written_with_the_highest_stops_first() {
    assert_eq!(read("{{2|-1},{3|-2},{5/2|-3/2}|-9}").to_string(), "{{3|-2},{5/2|-3/2},{2|-1}|-9}");
}

//! Uptimals, atomic weight, orders of magnitude, reduced forms and products.

use dicotic_base::{Budget, ErrorKind, Outcome, Player};
use dicotic_impartial::Nimber;
use dicotic_partizan::{Form, Game, Term, Uptimal, Verdict};
use dicotic_surreal::Dyadic;
use proptest::prelude::*;

use crate::games::{all_small_form, born_by, leaf, modest, read, seeded};
use crate::text::assert_reads_back;

/// An uptimal, and its value summed from flowers by the general engine.
fn uptimal() -> impl Strategy<Value = (Uptimal, Game)> {
    let digit = prop_oneof![2 => Just(0i64), 3 => -1i64..2, 1 => -2i64..3];
    (prop::sample::select(&[0, 0, 0, -3]), 0u64..5, prop::collection::vec(digit, 0..5)).prop_map(
        |(m, star, digits)| {
            let powers =
                digits.iter().zip(1..).map(|(&digit, n)| digit * read(&format!("(*:{n}) - (*:{})", n - 1)));
            let game = powers.sum::<Game>() + Dyadic::new(m, 1).into() + Nimber::from(star).into();
            (Uptimal::new(Dyadic::new(m, 1), star.into(), digits.into_iter().map(Into::into)), game)
        },
    )
}

fn verdict(g: &str, h: &str) -> Verdict {
    g.parse::<Term>().unwrap().far_below(&h.parse().unwrap(), &Budget::new()).unwrap()
}

fn weight(game: Game) -> Game {
    game.atomic_weight(&Budget::new()).unwrap()
}

#[test]
fn published_atomic_weights() {
    assert_eq!(
        ["{^^|v}", "{^^|vv}", "{^3|v3}", "tiny(2)", "^+miny(1)"].map(read).map(weight),
        ["1/2", "*", "+-1", "0", "1"].map(read)
    );
    assert_eq!(read("{1|*}").atomic_weight(&Budget::new()).unwrap_err().kind(), ErrorKind::Domain);
}

#[test]
fn orders_of_magnitude_are_proved_refuted_or_left_open() {
    for (g, h) in [
        ("^", "1/64"),
        ("tiny(1)", "^<9>"),
        ("5.tiny(3/2)", "tiny(5/4)"),
        ("{^^|vv}", "^9"),
        ("+-1", "2"),
        ("*", "^^"),
    ] {
        assert!(matches!(verdict(g, h), Verdict::Proved(_)), "{g} << {h}");
    }
    assert_eq!(verdict("tiny(^)", "tiny(0)"), Verdict::Refuted(1.into()));
    assert_eq!(verdict("tiny(1)", "3.tiny(1)"), Verdict::Refuted(3.into()));
    assert!(matches!(verdict("1/2**70", "{5|4}"), Verdict::Refuted(n) if n.bits() > 70));
    assert_eq!(verdict("tiny(1)", "40.tiny(1)"), Verdict::Undecided);
}

#[test]
fn large_uptimals_need_no_tree() {
    let budget = Budget::new();
    let term: Term = "10**30 * uppow(10**9+1) - uppow(10**9) + *(2**70) + *(2**70)".parse().unwrap();
    assert_eq!(term.outcome(&budget), Ok(Outcome::Right));
    let text = term.to_text(Default::default(), &budget).unwrap();
    assert_eq!(text, "v<1000000000>+1000000000000000000000000000000.^<1000000001>");
}

#[test]
fn day_three_has_its_reduced_forms_and_lawnmower_theorem() {
    let (games, budget) = (born_by(3), Budget::new());
    let all_small: Vec<_> = games.iter().filter(|game| game.is_dicotic()).collect();
    assert_eq!(all_small.len(), 67);
    assert!(all_small.iter().all(|&&game| read("-1/1024") < game && game < read("1/1024")));
    for &game in &games {
        let simplest = games
            .iter()
            .filter(|&&other| (game - other).is_infinitesimal())
            .map(|other| other.birthday())
            .min();
        assert_eq!(Some(game.reduced(&budget).unwrap().birthday()), simplest);
    }
}

#[test]
fn compound_sums_and_products_of_nimbers() {
    let (budget, form) = (Budget::new(), |text: &str| text.parse::<Form>().unwrap());
    assert_eq!(form("*3").conjunctive_sum(form("*"), &budget), Ok(form("*")));
    assert_eq!(form("*3").selective_sum(form("*4"), &budget), Ok(form("*7")));
    assert_eq!(form("*8").conway_product(form("*8"), &budget), Ok(read("*13")));
    assert_eq!(form("{-1|3/4}+{1/4|1}").conway_product(form("{1|7/4,3}"), &budget), Ok(read("3/4")));
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn uptimal_shortcuts_agree_with_the_engine((u, g) in uptimal(), (v, h) in uptimal()) {
        let budget = Budget::new();
        prop_assert_eq!(u.to_game(&budget), Ok(g));
        prop_assert_eq!(g.to_uptimal(&budget), Ok(Some(u.clone())));
        prop_assert_eq!(u.outcome(), g.outcome());
        prop_assert_eq!(u.compare(&v), g.compare(h));
        prop_assert_eq!(&u.to_digits().unwrap().parse::<Uptimal>().unwrap(), &u);
        prop_assert_eq!(read(&u.to_sum(Default::default())), g);
        assert_reads_back(g);
        if g.is_infinitesimal() {
            prop_assert_eq!(weight(g), Dyadic::from(u.coefficient(1)).into());
        }
        if u.degree() + v.degree() < 6 {
            prop_assert_eq!((u + v).to_game(&budget), Ok(g + h));
        }
    }

    #[test]
    fn all_small_forms_are_infinitesimal_and_their_weights_add(g in all_small_form(), h in all_small_form()) {
        let (g, h) = (g.value(), h.value());
        prop_assert!(g.is_dicotic() && read("-1/4096") < g && g < read("1/4096"));
        prop_assert_eq!(weight(g + h), weight(g) + weight(h));
        prop_assert!(weight(g).partial_cmp(&2.into()).is_none_or(|order| order.is_lt()) || g > Game::ZERO);
    }

    #[test]
    fn a_norton_multiple_of_up_has_that_weight(g in prop::sample::select(born_by(3)), h in prop::sample::select(born_by(2))) {
        let ups = |game: Game| game.norton_product(Game::UP, &Budget::new()).unwrap();
        prop_assert_eq!(weight(ups(g)), g);
        prop_assert_eq!(ups(g + h), ups(g) + ups(h));
    }

    #[test]
    fn the_companion_of_a_leaf_follows_the_definition(g in leaf()) {
        let companion = |game: Game| game.companion(&Budget::new()).unwrap();
        let left = g.options(Player::Left).map(companion).chain((g >= Game::ZERO).then_some(Game::ZERO));
        let right = g.options(Player::Right).map(companion).chain((g <= Game::ZERO).then_some(Game::ZERO));
        prop_assert_eq!(companion(g), Game::from_options(left, right));
    }

    #[test]
    fn the_reduced_form_ignores_exactly_the_infinitesimals(g in modest(), small in prop::sample::select(&["*", "^", "tiny(1)", "v*2"])) {
        let reduced = |game: Game| game.reduced(&Budget::new()).unwrap();
        prop_assert!((g - reduced(g)).is_infinitesimal());
        prop_assert_eq!(reduced(g + read(small)), reduced(g));
    }

    #[test]
    fn no_verdict_is_contradicted_by_a_multiple(g in prop::sample::select(born_by(3)), h in prop::sample::select(born_by(3))) {
        match Term::from(g).far_below(&h.into(), &Budget::new()).unwrap() {
            Verdict::Refuted(n) => prop_assert_ne!((i64::try_from(n).unwrap() * g).partial_cmp(&h), Some(std::cmp::Ordering::Less)),
            _ => prop_assert!((1..6).all(|n| n * g < h)),
        }
    }
}

//! Contorted Fractions, played by the rules.

use std::collections::BTreeMap;

use dicotic_base::{Budget, ErrorKind, Player};
use dicotic_surreal::{ContinuedFraction, Contorted, Dyadic, Rational, Surreal};

#[test]
fn values_and_best_moves_are_those_of_the_rules() {
    let (budget, mut values) = (Budget::new(), BTreeMap::<Rational, Dyadic>::new());
    // Each fraction comes after all of its options.
    for (p, q) in (1..=14i32).flat_map(|q| (0..=3 * q).flat_map(move |p| [(p, q), (-p, q)])) {
        let x: Rational = format!("{p}/{q}").parse().unwrap();
        if values.contains_key(&x) {
            continue;
        }
        let is_option = |y: &Rational| {
            if q == 1 {
                y.numerator().magnitude() < x.numerator().magnitude()
            } else {
                y.denominator() < x.denominator()
            }
        };
        let left = values.range(..x.clone()).filter(|(y, _)| is_option(y)).max_by_key(|(_, value)| *value);
        let right = values.range(x.clone()..).filter(|(y, _)| is_option(y)).min_by_key(|(_, value)| *value);
        let value = Dyadic::simplest_between(left.map(|best| best.1), right.map(|best| best.1)).unwrap();
        let position = Contorted(vec![x.clone()]);
        assert_eq!(position.value(&budget).as_ref(), Ok(&value), "{x}");
        for (player, best) in [(Player::Left, left), (Player::Right, right)] {
            assert_eq!(position.best_move(player, &budget), Ok(best.map(|best| (0, best.0.clone()))), "{x}");
        }
        assert_eq!(
            ContinuedFraction::of(&x, &budget).unwrap().path(&budget),
            Surreal::from(&value).signs(&budget)
        );
        values.insert(x, value);
    }
}

#[test]
fn the_inverse_question_mark_and_closed_forms_lead_back() {
    let budget = Budget::new();
    for y in (1..40).flat_map(|q| (-q..2 * q).map(move |p| format!("{p}/{q}").parse::<Rational>().unwrap())) {
        let x = ContinuedFraction::inverse_question_mark(&y, &budget).unwrap();
        assert_eq!(x.question_mark(&budget).as_ref(), Ok(&y), "{x}");
        assert_eq!(x.to_string().parse().as_ref(), Ok(&x));
        assert_eq!(x.to_closed_form(Default::default(), &budget).unwrap().parse(), Ok(x));
    }
}

#[test]
fn a_huge_partial_quotient_is_refused_but_its_move_is_known() {
    let (position, budget) = (Contorted(vec!["1/10^30".parse().unwrap()]), Budget::new());
    assert_eq!(position.value(&budget).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(position.best_move(Player::Left, &budget), Ok(Some((0, "0".parse().unwrap()))));
}

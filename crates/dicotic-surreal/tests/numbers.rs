//! Dyadic arithmetic against plain fractions, and the simplicity rule against the tree of numbers.

use std::ops::Bound::Excluded;

use dicotic_base::{ErrorKind, Player};
use dicotic_surreal::{Dyadic, Rational};
use num_bigint::BigInt;
use num_rational::BigRational;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn fraction(x: &Dyadic) -> BigRational {
    BigRational::new(x.numerator(), x.denominator().into())
}

/// Numerators and exponents on both sides of the 64-bit boundary.
fn dyadic() -> impl Strategy<Value = Dyadic> {
    let numerator =
        prop_oneof![-9i128..9, any::<i64>().prop_map(i128::from), any::<i128>(), Just(i64::MIN.into())];
    (numerator, prop_oneof![0u64..4, 60u64..70, 0u64..200]).prop_map(|(m, k)| Dyadic::new(m, k))
}

/// The number with these signs, by stepping through the tree.
fn from_signs(signs: &[bool]) -> Dyadic {
    let (mut x, mut step) = (Dyadic::ZERO, Dyadic::ONE);
    for (i, &plus) in signs.iter().enumerate() {
        if signs[..=i].contains(&!signs[0]) {
            step = step.halved(1);
        }
        x = if plus { &x + &step } else { &x - &step };
    }
    x
}

fn signs() -> impl Strategy<Value = Vec<bool>> {
    prop::collection::vec(any::<bool>(), 0..9)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn arithmetic_is_that_of_fractions(x in dyadic(), y in dyadic()) {
        prop_assert_eq!(fraction(&(&x + &y)), fraction(&x) + fraction(&y));
        prop_assert_eq!(fraction(&(&x - &y)), fraction(&x) - fraction(&y));
        prop_assert_eq!(fraction(&(&x * &y)), fraction(&x) * fraction(&y));
        prop_assert_eq!(x.cmp(&y), fraction(&x).cmp(&fraction(&y)));
        prop_assert_eq!(x.floor(), fraction(&x).floor().to_integer());
        prop_assert_eq!(x.to_fixed_point(14), i64::try_from((fraction(&x) * BigInt::from(1 << 14)).floor().to_integer()).ok());
        prop_assert_eq!(&(&x + &y) - &y, x.clone());
        prop_assert_eq!(serde_json::from_str::<Dyadic>(&serde_json::to_string(&x).unwrap()).unwrap(), x);
    }

    #[test]
    fn the_simplest_number_is_the_first_met_on_the_way_down_the_tree(a in signs(), b in signs()) {
        let (low, high) = (from_signs(&a), from_signs(&b));
        let mut path = Vec::new();
        let expected = (low < high).then(|| loop {
            let x = from_signs(&path);
            if low < x && x < high {
                break x;
            }
            path.push(x <= low);
        });
        prop_assert_eq!(&Dyadic::simplest_between(Some(&low), Some(&high)), &expected);
        prop_assert_eq!(Rational::simplest_in(Excluded(&(&low).into()), Excluded(&(&high).into())), expected);
    }

    #[test]
    fn signs_give_the_birthday_the_options_and_the_ordinal_sum(a in signs(), b in signs()) {
        let x = from_signs(&a);
        prop_assert_eq!(x.birthday(), a.len().into());
        prop_assert_eq!(x.ordinal_sum(&from_signs(&b)).unwrap(), from_signs(&[&a[..], &b].concat()));
        for (player, sign) in [(Player::Left, true), (Player::Right, false)] {
            prop_assert_eq!(x.option(player), a.iter().rposition(|&s| s == sign).map(|i| from_signs(&a[..i])));
        }
    }
}

#[test]
fn impossible_and_oversized_numbers_are_refused() {
    let kind = |text: &str| text.parse::<Dyadic>().unwrap_err().kind();
    assert_eq!([kind("1/3"), kind("1/0"), kind("0**-1"), kind("*")], [ErrorKind::Domain; 4]);
    assert_eq!(kind("2**(2**40)"), ErrorKind::Limit);
    assert_eq!("(-1)**(2**40+1)".parse(), Ok(Dyadic::from(-1)));
}

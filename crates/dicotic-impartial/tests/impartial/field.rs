//! The field laws.

use dicotic_base::Budget;
use dicotic_impartial::{Nimber, Nimber64, Transfinite};
use num_bigint::BigUint;
use num_traits::{One, Pow, Zero};
use proptest::prelude::*;

fn nimber() -> impl Strategy<Value = Nimber> {
    (prop::collection::vec(any::<u32>(), 0..20), 0..32u8)
        .prop_map(|(digits, shift)| Nimber::new(BigUint::new(digits) >> shift))
}

fn ordinal() -> impl Strategy<Value = Transfinite> {
    let term = (0..9u8, 0..30u8, 0..12u8, 0..300u16)
        .prop_map(|(a, b, c, n)| format!("omega^(omega^2*{a}+omega*{b}+{c})*{n}"));
    prop::collection::vec(term, 1..4).prop_map(|terms| Transfinite(terms.join("+").parse().unwrap()))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn nimbers_of_every_width_are_a_field(a in nimber(), b in nimber(), c in nimber()) {
        prop_assert_eq!(&a * &b, &b * &a);
        prop_assert_eq!(&(&a * &b) * &c, &a * &(&b * &c));
        prop_assert_eq!(&a * &(&b + &c), &a * &b + &a * &c);
        prop_assert_eq!((&a * &a).sqrt(), a.clone());
        prop_assert_eq!(a.clone().pow(3), &a * &(&a * &a));
        prop_assert_eq!((&a * &b).try_div(&b).ok(), (!b.is_zero()).then(|| a.clone()));
        prop_assert_eq!(a.try_pow(&(-1).into(), &Budget::new()).ok(), a.inverse());
    }

    #[test]
    fn transfinite_products_associate_and_distribute(a in ordinal(), b in ordinal(), c in ordinal()) {
        let budget = &Budget::new();
        let [add, mul] = [Transfinite::try_add, Transfinite::try_mul].map(|f| move |a: &Transfinite, b: &Transfinite| f(a, b, budget).unwrap());
        prop_assert_eq!(mul(&mul(&a, &b), &c), mul(&a, &mul(&c, &b)));
        prop_assert_eq!(mul(&a, &add(&b, &c)), add(&mul(&a, &b), &mul(&a, &c)));
        prop_assert_eq!(a.try_pow(&3u8.into(), budget), Ok(mul(&a, &mul(&a, &a))));
    }

    #[test]
    fn slices_multiply_as_their_elements_do(pairs in prop::collection::vec(any::<(u64, u64)>(), 0..40)) {
        let (mut products, factors): (Vec<_>, Vec<_>) = pairs.iter().map(|&(a, b)| (Nimber64(a), Nimber64(b))).unzip();
        Nimber64::multiply_each(&mut products, &factors);
        prop_assert!(pairs.iter().zip(products).all(|(&(a, b), product)| Nimber::from(a) * Nimber::from(b) == product.into()));
    }
}

#[test]
fn fermat_powers_follow_conway_s_rules() {
    for bits in (0..11).map(|k| 1u32 << k) {
        let fermat = BigUint::one() << bits;
        let times = |other: &BigUint| (Nimber::new(fermat.clone()) * Nimber::new(other.clone())).size();
        assert_eq!(times(&fermat), &fermat * 3u8 / 2u8);
        assert_eq!(times(&(&fermat - 1u8)), &fermat * (&fermat - 1u8));
    }
}

#[test]
fn transfinite_ordinals_lie_in_finite_fields() {
    let power =
        |base: &str, exponent: BigUint| Transfinite(base.parse().unwrap()).try_pow(&exponent, &Budget::new());
    for (base, degree) in
        [("omega+1", 6u8), ("omega^4+2", 18), ("omega^omega+4", 20), ("omega^(omega^2)+omega", 42)]
    {
        assert_eq!(power(base, (BigUint::one() << degree) - 1u8), Ok(Transfinite(1.into())));
    }
    assert!(power("omega^(omega^54)", 263u16.into()).unwrap_err().to_string().contains("prime 263"));
}

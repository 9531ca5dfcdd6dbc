//! The field laws.

use dicotic_base::Budget;
use dicotic_impartial::{Nimber, Nimber64};
use num_bigint::BigUint;
use num_traits::{One, Pow, Zero};
use proptest::prelude::*;

fn nimber() -> impl Strategy<Value = Nimber> {
    (prop::collection::vec(any::<u32>(), 0..20), 0..32u8)
        .prop_map(|(digits, shift)| Nimber::new(BigUint::new(digits) >> shift))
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

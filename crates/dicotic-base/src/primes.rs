//! Primality, by the test of Miller and Rabin.

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use crate::integer::charge;
use crate::{Budget, Interrupted, Truth};

/// No composite below the bound passes the test for all these bases (Sorenson and Webster, 2017).
const BASES: [u64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
const PROVED_BELOW: u128 = 3_317_044_064_679_887_385_961_981;
/// Below this, trial division is quicker.
const TRIED_BELOW: u64 = 1 << 24;

/// Whether `n` is prime. That is unknown for a number above 3.3·10^24 that is not shown to be composite.
pub fn is_prime(n: &BigUint, budget: &Budget) -> Result<Truth, Interrupted> {
    if let Some(n) = n.to_u64().filter(|&n| n < TRIED_BELOW) {
        let mut divisors =
            [2].into_iter().chain((3..).step_by(2)).take_while(|divisor| divisor * divisor <= n);
        return Ok((n > 1 && divisors.all(|divisor| n % divisor != 0)).into());
    }
    let minus_one = n - 1u8;
    let twos = minus_one.trailing_zeros().unwrap_or(0);
    for base in BASES {
        // The powers whose exponents are the leading digits of n - 1.
        let mut power = BigUint::one();
        let mut passes = false;
        for bit in (1..minus_one.bits()).rev() {
            charge(n.bits().saturating_mul(n.bits() / 64), budget)?;
            power = &power * &power * if minus_one.bit(bit) { base } else { 1 } % n;
            passes |= bit == twos && power.is_one() || bit <= twos && power == minus_one;
        }
        if !passes {
            return Ok(Truth::False);
        }
    }
    Ok(if n.to_u128().is_some_and(|n| n < PROVED_BELOW) { Truth::True } else { Truth::Unknown })
}

#[test]
fn it_agrees_with_division_and_is_not_fooled_by_strong_pseudoprimes() {
    let test = |n: u128| is_prime(&n.into(), &Budget::new()).unwrap();
    for n in (0..300).chain(u128::from(TRIED_BELOW) - 100..u128::from(TRIED_BELOW) + 300) {
        assert_eq!(test(n), Truth::from(n > 1 && (2..=n.isqrt()).all(|divisor| n % divisor != 0)), "{n}");
    }
    assert_eq!([3_215_031_751, 3_825_123_056_546_413_051].map(test), [Truth::False; 2]);
    assert_eq!(
        [(1 << 61) - 1, PROVED_BELOW, (1 << 89) - 1].map(test),
        [Truth::True, Truth::Unknown, Truth::Unknown]
    );
}

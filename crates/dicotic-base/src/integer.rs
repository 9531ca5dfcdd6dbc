//! Arithmetic on vast integers, in steps that a [`Budget`] can stop. The library's own gcd, inverse and
//! root take minutes on a million digits, and cannot be interrupted.

use num_bigint::{BigInt, BigUint};
use num_traits::{Euclid, One, Zero};

pub use crate::primes::is_prime;
use crate::{Budget, Interrupted};

/// A pass over this many bits takes about as long as the steps that [`Budget::check`] is made for.
const BITS_PER_STEP: u64 = 1 << 10;
/// Roots of up to this many bits are found a bit at a time. From half as many correct bits, Newton's
/// method converges at once for any degree below 2^32.
const SHORT_ROOT: u64 = 64;

/// Counts one pass over a number of so many bits against the budget.
pub fn charge(bits: u64, budget: &Budget) -> Result<(), Interrupted> {
    budget.spend(1 + bits / BITS_PER_STEP)
}

/// The greatest common divisor, by Euclid's algorithm. That of 0 and n is n.
pub fn gcd(a: &BigUint, b: &BigUint, budget: &Budget) -> Result<BigUint, Interrupted> {
    let (Some(in_a), Some(in_b)) = (a.trailing_zeros(), b.trailing_zeros()) else { return Ok(a + b) };
    // With the twos set aside, a dyadic fraction takes one step.
    let (mut a, mut b) = (a >> in_a, b >> in_b);
    while !b.is_zero() {
        charge(a.bits(), budget)?;
        (b, a) = (a % &b, b);
    }
    Ok(a << in_a.min(in_b))
}

/// The x below `modulus` for which `n`·x is 1 modulo that, if they are coprime and the modulus is not 0.
pub fn inverse(n: &BigUint, modulus: &BigUint, budget: &Budget) -> Result<Option<BigUint>, Interrupted> {
    if modulus.is_zero() {
        return Ok(None);
    }
    // Each remainder is its factor times n, modulo the modulus.
    let (mut remainder, mut next_remainder) = (modulus.clone(), n % modulus);
    let (mut factor, mut next_factor) = (BigInt::ZERO, BigInt::one());
    while !next_remainder.is_zero() {
        charge(modulus.bits(), budget)?;
        let (quotient, rest) = remainder.div_rem_euclid(&next_remainder);
        (remainder, next_remainder) = (next_remainder, rest);
        (next_factor, factor) = (factor - BigInt::from(quotient) * &next_factor, next_factor);
    }
    Ok(remainder.is_one().then(|| factor.rem_euclid(&modulus.clone().into()).into_parts().1))
}

/// The greatest integer whose power of this `degree` is at most `n`. The degree must not be 0.
pub fn root(n: &BigUint, degree: u32, budget: &Budget) -> Result<BigUint, Interrupted> {
    let bits = n.bits().div_ceil(degree.into());
    if bits <= SHORT_ROOT {
        let mut root = BigUint::ZERO;
        for bit in (0..bits).rev() {
            charge(n.bits(), budget)?;
            root.set_bit(bit, true);
            root.set_bit(bit, root.pow(degree) <= *n);
        }
        return Ok(root);
    }
    // Newton's method descends from just above the root of the upper half.
    let half = bits / 2;
    let mut guess = (root(&(n >> (half * u64::from(degree))), degree, budget)? + 1u8) << half;
    loop {
        charge(n.bits(), budget)?;
        let better = (&guess * (degree - 1) + n / guess.pow(degree - 1)) / degree;
        if better >= guess {
            return Ok(guess);
        }
        guess = better;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gcds_and_inverses_agree_with_trial() {
        let budget = Budget::new();
        for (a, b) in (0..40u32).flat_map(|a| (1..40u32).map(move |b| (a, b))) {
            let common = (1..=b).rfind(|d| a % d == 0 && b % d == 0).unwrap();
            assert_eq!(gcd(&a.into(), &b.into(), &budget), Ok(common.into()));
            let wanted = (0..b).find(|x| a * x % b == 1 % b).map(BigUint::from);
            assert_eq!(inverse(&a.into(), &b.into(), &budget), Ok(wanted), "{a} modulo {b}");
        }
    }

    #[test]
    fn a_root_is_exact_at_a_power_and_one_less_below_it() {
        let budget = Budget::new();
        for (digits, degree) in [(0, 9), (1, 1000), (5, 2), (40, 3), (41, 1), (300, 2), (90, 70)] {
            let base = BigUint::from(3u8).pow(digits);
            let power = base.pow(degree);
            assert_eq!(root(&power, degree, &budget), Ok(base.clone()));
            assert_eq!(root(&(power - 1u8), degree, &budget), Ok(base - 1u8));
        }
    }
}

//! Nim arithmetic and octal games. An operation takes nanoseconds, so dicotic's is timed here too.

use std::hint::black_box;
use std::time::Instant;

use dicotic_impartial::Nimber64;
use nimber::FiniteNimber;
use ogs::Solver;

const COUNT: usize = 1024;

/// The best time for one operation, and a digest of the results.
fn each<T: From<u64>>(word: fn(&T) -> u64, operate: impl Fn(&mut [T], &[T])) -> (f64, u64) {
    let words = |from: u64| {
        (from..).take(COUNT).map(|i| T::from(i.wrapping_mul(0x9e37_79b9_7f4a_7c15))).collect::<Vec<T>>()
    };
    let (started, others, mut best) = (Instant::now(), words(5000), (f64::INFINITY, 0));
    while started.elapsed().as_secs_f64() < 0.3 {
        let (mut results, round) = (words(1), Instant::now());
        operate(black_box(&mut results), black_box(&others));
        best = (
            best.0.min(round.elapsed().as_secs_f64() / COUNT as f64),
            results.iter().map(word).fold(0, u64::wrapping_add),
        );
    }
    best
}

/// Products in GF(2)[x]/(x^64 + x^4 + x^3 + x + 1), with no change of basis.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "pclmulqdq")]
fn bare(products: &mut [u64], factors: &[u64]) {
    use std::arch::x86_64::*;
    let modulus = _mm_cvtsi64_si128(0b11011);
    for (a, &b) in products.iter_mut().zip(factors) {
        let full = _mm_clmulepi64_si128::<0>(_mm_cvtsi64_si128(*a as i64), _mm_cvtsi64_si128(b as i64));
        let folded = _mm_clmulepi64_si128::<1>(full, modulus);
        *a = _mm_cvtsi128_si64(_mm_xor_si128(
            _mm_xor_si128(full, folded),
            _mm_clmulepi64_si128::<1>(folded, modulus),
        )) as u64;
    }
}

/// The seconds and the answer, if this module knows the work.
pub(crate) fn time(work: &str) -> Option<(f64, u64)> {
    let (ours, theirs) = (|x: &Nimber64| x.0, |x: &FiniteNimber| x.as_slice()[0]);
    Some(match work {
        "our-product" => each(ours, |a, b| a.iter_mut().zip(b).for_each(|(a, b)| *a *= *b)),
        "our-slices" => each(ours, Nimber64::multiply_each),
        "our-inverse" => each(ours, |a, _| a.iter_mut().for_each(|a| *a = a.inverse().expect("not 0"))),
        "product" => each(theirs, |a, b| a.iter_mut().zip(b).for_each(|(a, b)| *a = &*a * b)),
        "inverse" => each(theirs, |a, _| a.iter_mut().for_each(|a| *a = a.inverse().expect("not 0"))),
        // SAFETY: the guard finds the feature that the function enables.
        #[cfg(target_arch = "x86_64")]
        "bare-product" if is_x86_feature_detected!("pclmulqdq") => each(|&x| x, |a, b| unsafe { bare(a, b) }),
        "officers" => {
            let started = Instant::now();
            let value = ogs::RCSolver::<true, ()>::new("0.6".parse().ok()?).nth(999_999)?;
            (started.elapsed().as_secs_f64(), value.into())
        }
        _ => return None,
    })
}

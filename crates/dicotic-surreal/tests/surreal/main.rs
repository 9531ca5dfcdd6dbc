//! The laws of the surreal numbers, and Contorted Fractions played out.

mod contorted;
mod field;
mod signs;

use dicotic_surreal::Surreal;
use proptest::prelude::*;

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 300,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn read(text: &str) -> Surreal {
    text.parse().unwrap()
}

/// Sums of up to three terms, with these exponents and coefficients.
fn sums(exponents: &'static [&str], coefficients: &'static [&str]) -> impl Strategy<Value = Surreal> {
    let term = (prop::sample::select(exponents), prop::sample::select(coefficients), any::<bool>());
    let term =
        term.prop_map(|(e, r, minus)| read(&format!("{}omega^({e})*({r})", if minus { "-" } else { "" })));
    prop::collection::vec(term, 0..4)
        .prop_map(|terms| terms.into_iter().fold(0.into(), |sum, term| sum + term))
}

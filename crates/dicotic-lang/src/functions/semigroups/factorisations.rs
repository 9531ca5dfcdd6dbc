//! The factorisations of the elements of a numerical semigroup.

use dicotic_surreal::Rational;
use num_bigint::{BigInt, BigUint, Sign};

use super::Shared;
use crate::Function;
use crate::value::Value;

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("factorisations", "The ways to write n, as a count of each minimal generator.")
            .also_called(&["factorizations", "factorizations_element_wrt_numerical_semigroup"])
            .for_example("factorisations(<3,5>, 15)", "[[5,0],[0,3]]")
            .takes(["generators", "n"], |call, (s, n): (Shared, BigInt)| match n.sign() {
                Sign::Minus => Ok(Vec::new()),
                _ => s.factorisations(call.at(1, Value::from(n).small(call.budget))?, call.budget),
            }),
        Function::new("denumerant", "The number of factorisations of any integer n.")
            .also_called(&["denumerant_of_element_in_numerical_semigroup"])
            .for_example("denumerant(<3,5>, 15)", "2")
            .takes(["generators", "n"], |call, (s, n): (Shared, BigInt)| {
                n.to_biguint().map_or(Ok(BigUint::ZERO), |n| s.denumerant(&n, call.budget))
            }),
        Function::new("length_set", "How many generators the factorisations of the element n have.")
            .also_called(&["lengths_of_factorizations_element_wrt_numerical_semigroup"])
            .for_example("length_set(<3,5>, 15)", "[3,5]")
            .takes(["generators", "n"], |call, (s, n): (Shared, u64)| s.length_set(n, call.budget)),
        Function::new(
            "delta_set",
            "The differences of the consecutive lengths of n, or of all the elements.",
        )
        .for_example("delta_set(<6,9,20>)", "[1,2,3,4]")
        .takes(["generators", "n"], |call, (s, n): (Shared, Option<u64>)| match n {
            Some(n) => Ok(s.delta_set_of(n, call.budget)?.into_iter().map(BigUint::from).collect()),
            None => s.delta_set(call.budget),
        }),
        Function::new("elasticity", "The greatest length of n over its least, or the greatest such ratio.")
            .for_example("elasticity(<6,9,20>)", "10/3")
            .takes(["generators", "n"], |call, (s, n): (Shared, Option<u64>)| {
                let [greatest, least] = match n {
                    Some(n) => s.elasticity_of(n, call.budget)?.map(BigInt::from),
                    None => s.elasticity().map(|generator| generator.clone().into()),
                };
                Rational::from(greatest).try_div(&least.into(), call.budget)
            }),
        Function::new(
            "catenary_degree",
            "The most generators that a step between factorisations must exchange, for n or for any element.",
        )
        .for_example("catenary_degree(<3,5,7>)", "4")
        .takes(["generators", "n"], |call, (s, n): (Shared, Option<u64>)| match n {
            Some(n) => s.catenary_degree_of(n, call.budget).map(BigUint::from),
            None => s.catenary_degree(call.budget),
        }),
        Function::new(
            "tame_degree",
            "The most generators that must be exchanged to bring a given one into a factorisation, likewise.",
        )
        .for_example("tame_degree(<3,5,7>)", "4")
        .takes(["generators", "n"], |call, (s, n): (Shared, Option<u64>)| match n {
            Some(n) => s.tame_degree_of(n, call.budget).map(BigUint::from),
            None => s.tame_degree(call.budget),
        }),
        Function::new(
            "omega_primality",
            "The most generators in a minimal sum that lies in n+S, or the most for a minimal generator n.",
        )
        .for_example("omega_primality(<3,5>)", "5")
        .takes(["generators", "n"], |call, (s, n): (Shared, Option<u64>)| match n {
            Some(n) => s.omega_primality_of(n, call.budget).map(BigUint::from),
            None => s.omega_primality(call.budget),
        }),
        Function::new("betti_elements", "The elements at which a minimal presentation has its relations.")
            .for_example("betti_elements(<3,5,7>)", "[10,12,14]")
            .takes(["generators"], |call, s: Shared| s.betti_elements(call.budget)),
        Function::new(
            "minimal_presentation",
            "A least set of relations from which all follow, each a pair of factorisations.",
        )
        .for_example("minimal_presentation(<3,5>)", "[[[0,3],[5,0]]]")
        .takes(["generators"], |call, s: Shared| {
            call.list(s.minimal_presentation(call.budget)?.into_iter().map(Vec::from))
        }),
    ]
}

//! Numerical semigroups from other data and from each other, and their relative ideals.

use dicotic_surreal::Rational;
use dicotic_sylver::Semigroup;
use num_bigint::{BigInt, BigUint};

use super::Shared;
use crate::Function;
use crate::value::Angled;

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("semigroup", "The sums of the generators, which must have no common factor.")
            .for_example("semigroup(5, 7, 10)", "<5,7>")
            .takes(["generators"], |call, only: BigInt| Semigroup::new([only], call.budget).map(Angled))
            .takes(["generators"], |_, s: Shared| Ok(Angled(Semigroup::clone(&s)))),
        Function::new("numerical_semigroup", "The same, written as the list of its minimal generators.")
            .for_example("numerical_semigroup(5, 7, 10)", "[5,7]")
            .takes(["generators"], |_, s: Shared| Ok(Semigroup::clone(&s))),
        Function::new(
            "semigroup_from_gaps",
            "The minimal generators of the semigroup with exactly these gaps.",
        )
        .also_called(&["from_gaps", "numerical_semigroup_by_gaps"])
        .for_example("semigroup_from_gaps([1,2,4,7])", "[3,5]")
        .takes(["gaps"], |call, gaps: Vec<_>| Semigroup::from_gaps(gaps, call.budget)),
        Function::new(
            "semigroup_from_small_elements",
            "The semigroup of these numbers, 0 among them, and of all beyond the greatest.",
        )
        .also_called(&["numerical_semigroup_by_small_elements"])
        .for_example("semigroup_from_small_elements([0,3,5])", "<3,5,7>")
        .takes(["elements"], |call, elements: Vec<u64>| {
            Semigroup::from_small_elements(elements, call.budget).map(Angled)
        }),
        Function::new("semigroup_from_apery", "The semigroup with this Apery set, modulo its length.")
            .also_called(&["numerical_semigroup_by_apery_list"])
            .for_example("semigroup_from_apery([0,10,5])", "<3,5>")
            .takes(["least"], |call, least: Vec<BigUint>| {
                Semigroup::from_apery_set(&least, call.budget).map(Angled)
            }),
        Function::new(
            "semigroup_from_kunz",
            "The semigroup with these Kunz coordinates, modulo one more than their number.",
        )
        .for_example("semigroup_from_kunz([3,1])", "<3,5>")
        .takes(["coordinates"], |call, coordinates: Vec<BigUint>| {
            Semigroup::from_kunz_coordinates(&coordinates, call.budget).map(Angled)
        }),
        Function::new(
            "semigroup_from_interval",
            "The integers that lie in some [ka,kb], for fractions 0 < a < b.",
        )
        .also_called(&["numerical_semigroup_by_interval"])
        .for_example("semigroup_from_interval(13/4, 7/2)", "<7,10,13>")
        .takes(["a", "b"], |call, (a, b): (Rational, Rational)| {
            let [a, b] = [a, b].map(|end| [end.numerator().clone(), end.denominator().clone()]);
            Semigroup::from_interval(a, b, call.budget).map(Angled)
        }),
        Function::new("arf_closure", "The least Arf semigroup that holds this one.")
            .for_example("arf_closure(<4,7>)", "<4,7,9,10>")
            .takes(["generators"], |call, s: Shared| s.arf_closure(call.budget).map(Angled)),
        Function::new("quotient", "The semigroup of the x for which nx is an element.")
            .for_example("quotient(<7,10>, 2)", "<5,7>")
            .takes(["generators", "n"], |call, (s, n): (Shared, BigUint)| {
                s.quotient(&n, call.budget).map(Angled)
            }),
        Function::new("add_special_gap", "The semigroup with the special gap x added.")
            .for_example("add_special_gap(<3,5>, 7)", "<3,5,7>")
            .takes(["generators", "x"], |call, (s, x): (Shared, BigInt)| {
                s.add_special_gap(&x, call.budget).map(Angled)
            }),
        Function::new("remove_generator", "The semigroup without the minimal generator x.")
            .also_called(&["remove_minimal_generator_from_numerical_semigroup"])
            .for_example("remove_generator(<3,5,7>, 7)", "<3,5>")
            .takes(["generators", "x"], |call, (s, x): (Shared, BigInt)| {
                s.remove_generator(&x, call.budget).map(Angled)
            }),
        Function::new("oversemigroups", "The semigroups that hold this one, itself included.")
            .also_called(&["oversemigroups_numerical_semigroup"])
            .for_example("oversemigroups(<2,5>)", "[<1>,<2,3>,<2,5>]")
            .takes(["generators"], |call, s: Shared| {
                call.list(s.oversemigroups(call.budget)?.into_iter().map(Angled))
            }),
        Function::new(
            "canonical_ideal",
            "The minimal generators of the ideal of the x for which F-x is no element.",
        )
        .for_example("canonical_ideal(<3,5,7>)", "[0,2]")
        .takes(["generators"], |call, s: Shared| s.canonical_ideal(call.budget)),
        Function::new(
            "ideal_sum",
            "The minimal generators of I+J. A list of integers stands for its sums with the elements.",
        )
        .also_called(&["sum_ideals"])
        .for_example("ideal_sum(<3,5>, [0,1], [-1,1])", "[-1,0,1]")
        .takes(["generators", "I", "J"], |call, (s, i, j): (Shared, Vec<i64>, Vec<i64>)| {
            s.ideal_sum(&i, &j, call.budget)
        }),
        Function::new(
            "ideal_difference",
            "Likewise those of the ideal of the x for which x+J lies within I.",
        )
        .also_called(&["subtract_ideals"])
        .for_example("ideal_difference(<3,5>, [0], [3,5])", "[0,7]")
        .takes(["generators", "I", "J"], |call, (s, i, j): (Shared, Vec<i64>, Vec<i64>)| {
            s.ideal_difference(&i, &j, call.budget)
        }),
    ]
}

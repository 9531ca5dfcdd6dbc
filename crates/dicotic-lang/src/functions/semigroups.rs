//! Numerical semigroups, each given by its generators.

use std::sync::Arc;

use dicotic_base::{ErrorKind, Result, Shard, Truth};
use dicotic_sylver::{Census, Semigroup};
use num_bigint::{BigInt, BigUint};

use super::lists::is_among;
use crate::registry::{Operand, Type, Unevaluated, parameters};
use crate::value::Value;
use crate::{Call, Function};

/// A value keeps its semigroup, and lends it to each call.
type Shared = Arc<Semigroup>;

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("numerical_semigroup", "The semigroup <a,b,...>, whose generators must have no common factor.")
            .for_example("numerical_semigroup(5, 7, 10)", "[5,7]")
            .takes(["generators"], |_, s: Shared| Ok(Semigroup::clone(&s))),
        Function::new("frobenius", "The greatest integer that is not a sum of the generators.")
            .also_called(&["frobenius_number"])
            .for_example("frobenius(<6,9,20>)", "43")
            .takes(["generators"], |_, s: Shared| Ok(s.frobenius())),
        Function::new("conductor", "The least number from which on all are sums.")
            .for_example("conductor(<6,9,20>)", "44")
            .takes(["generators"], |_, s: Shared| Ok(s.conductor())),
        Function::new("genus", "The number of gaps. For an impartial game it is misere_genus.")
            .for_example("genus(<5,7>)", "12")
            .takes(["generators"], |call, Unevaluated(g)| Ok(super::misere::genus(g.misere_form(call.budget)?)))
            .takes(["generators"], |_, s: Shared| Ok(s.genus())),
        Function::new("weight", "The sum of the g gaps, less g(g+1)/2.")
            .for_example("weight(<3,5>)", "4")
            .takes(["generators"], |_, s: Shared| Ok(s.gaps()?.into_iter().zip(1..).map(|(gap, number)| gap - number).sum::<BigUint>())),
        Function::new("gaps", "The natural numbers that are not sums of the generators.")
            .for_example("gaps(<3,5>)", "[1,2,4,7]")
            .takes(["generators"], |call, s: Shared| call.list(s.gaps()?)),
        Function::new("multiplicity", "The least positive element.")
            .for_example("multiplicity(<5,7>)", "5")
            .takes(["generators"], |_, s: Shared| Ok(s.multiplicity().clone())),
        Function::new("minimal_generators", "The positive elements that are not sums of two others.")
            .also_called(&["minimal_generating_system"])
            .for_example("minimal_generators(<4,6,9,10>)", "[4,6,9]")
            .takes(["generators"], |_, s: Shared| Ok(s.minimal_generators().to_vec())),
        Function::new("embedding_dimension", "The number of minimal generators.")
            .for_example("embedding_dimension(<4,6,9,10>)", "3")
            .takes(["generators"], |_, s: Shared| Ok(s.minimal_generators().len())),
        Function::new("apery", "The least element in each class modulo the multiplicity.")
            .also_called(&["apery_set", "apery_list"])
            .for_example("apery(<3,5>)", "[0,10,5]")
            .takes(["generators"], |call, s: Shared| call.list(s.apery_set(call.budget)?)),
        Function::new(
            "pseudo_frobenius",
            "The non-elements that each positive element carries into the semigroup.",
        )
        .for_example("pseudo_frobenius(<3,5,7>)", "[2,4]")
        .takes(["generators"], |call, s: Shared| s.pseudo_frobenius(call.budget)),
        Function::new("semigroup_type", "The number of pseudo-Frobenius numbers.")
            .also_called(&["type"])
            .for_example("semigroup_type(<3,5,7>)", "2")
            .takes(["generators"], |call, s: Shared| Ok(s.pseudo_frobenius(call.budget)?.len())),
        Function::new("is_symmetric", "Whether exactly one of n and F-n is an element, for each n.")
            .for_example("is_symmetric(<5,7>)", "true")
            .takes(["generators"], |_, s: Shared| Ok(s.is_symmetric())),
        Function::new("is_pseudo_symmetric", "Whether F is even and the semigroup is symmetric but for F/2.")
            .for_example("is_pseudo_symmetric(<3,5,7>)", "true")
            .takes(["generators"], |_, s: Shared| Ok(s.is_pseudo_symmetric())),
        Function::new(
            "wilf_number",
            "The embedding dimension times the count of elements below the conductor, less the \
             conductor.",
        )
        .also_called(&["wilf"])
        .for_example("wilf_number(<3,5,7>)", "1")
        .takes(["generators"], |_, s: Shared| Ok(s.wilf_number())),
        Function::new("betti_elements", "The elements at which a minimal presentation has its relations.")
            .for_example("betti_elements(<3,5,7>)", "[10,12,14]")
            .takes(["generators"], |call, s: Shared| s.betti_elements(call.budget)),
        Function::new(
            "catenary_degree",
            "The most generators that a step between factorisations must exchange.",
        )
        .for_example("catenary_degree(<3,5,7>)", "4")
        .takes(["generators"], |call, s: Shared| s.catenary_degree(call.budget)),
        Function::new("contains", "Whether n is a sum of the generators. Of a list that generates no numerical semigroup, whether n is an element.")
            .for_example("contains(<6,9,20>, 43)", "false")
            .takes(["generators", "n"], |call, (Generators(list), Operand(n))| contains(&list, &n, call)),
        Function::new("factorisations", "The ways to write n, as a count of each minimal generator.")
            .also_called(&["factorizations"])
            .for_example("factorisations(<3,5>, 15)", "[[5,0],[0,3]]")
            .takes(["generators", "n"], |call, (s, n): (Shared, _)| s.factorisations(n, call.budget)),
        Function::new(
            "semigroup_from_gaps",
            "The minimal generators of the semigroup with exactly these gaps.",
        )
        .also_called(&["from_gaps"])
        .for_example("semigroup_from_gaps([1,2,4,7])", "[3,5]")
        .takes(["gaps"], |call, gaps: Vec<_>| Semigroup::from_gaps(gaps, call.budget)),
        Function::new("count_semigroups", "The number of numerical semigroups with so many gaps.")
            .for_example("count_semigroups(10)", "204")
            .takes(["genus"], |call, genus| {
                let mut census = Census::new(genus, Shard::WHOLE)?;
                census.run(None, call.budget)?;
                Ok(BigUint::from(census.counts().and_then(<[_]>::last).copied().unwrap_or_default()))
            }),
    ]
}

/// A semigroup, or any list.
struct Generators(Value);

parameters! {
    Generators: Type::Semigroup => |value, _| value.list().map(|_| Generators(value.clone()));
}

fn contains(list: &Value, n: &Value, call: &Call) -> Result<bool> {
    let as_sum = || {
        let semigroup = call.at(0, list.semigroup(call.budget))?;
        Ok(semigroup.try_contains(&call.at(1, call.read::<BigInt>(n))?, call.budget)?)
    };
    if list.is_semigroup() {
        return as_sum();
    }
    let is_element = is_among(n, list.list()?, call)? == Truth::True;
    let answer: Result<bool> = as_sum();
    match answer {
        Ok(true) if !is_element => call.note(
            0,
            "the list is read as the generators of a semigroup; for its own elements, write n in list",
        ),
        Err(error) if error.kind() == ErrorKind::Domain => {
            if !is_element && list.list()?.iter().all(|item| matches!(item, Value::Integer(n) if n.value > 0))
            {
                call.note(0, "this list generates no numerical semigroup, so its own elements are meant; for their sums, write n in <a,b>");
            }
            return Ok(is_element);
        }
        _ => {}
    }
    answer
}

//! Numerical semigroups, each given by its generators.

mod constructions;
mod factorisations;
mod families;
mod properties;

use std::sync::Arc;

use dicotic_base::{ErrorKind, Result, Truth};
use dicotic_sylver::Semigroup;
use num_bigint::{BigInt, BigUint};

use super::lists::is_among;
use crate::registry::{Operand, Type, Unevaluated, parameters};
use crate::value::Value;
use crate::{Call, Function};

/// A value keeps its semigroup, and lends it to each call.
type Shared = Arc<Semigroup>;

pub(super) fn functions() -> Vec<Function> {
    let areas = [
        invariants,
        properties::functions,
        constructions::functions,
        factorisations::functions,
        families::functions,
    ];
    areas.into_iter().flat_map(|area| area()).collect()
}

fn invariants() -> Vec<Function> {
    vec![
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
        Function::new("apery", "The least element in each class modulo a positive element n, by default the multiplicity.")
            .also_called(&["apery_set", "apery_list"])
            .for_example("apery(<3,5>)", "[0,10,5]")
            .takes(["generators", "n"], |call, (s, n): (Shared, Option<BigUint>)| call.list(s.apery_set_modulo(n.as_ref().unwrap_or(s.multiplicity()), call.budget)?)),
        Function::new("kunz_coordinates", "The number of gaps in each class from 1 to n-1, modulo such an n.")
            .for_example("kunz_coordinates(<3,5>)", "[3,1]")
            .takes(["generators", "n"], |call, (s, n): (Shared, Option<BigUint>)| call.list(s.kunz_coordinates(n.as_ref().unwrap_or(s.multiplicity()), call.budget)?)),
        Function::new("small_elements", "The elements from 0 to the conductor.")
            .for_example("small_elements(<3,5>)", "[0,3,5,6,8]")
            .takes(["generators"], |call, s: Shared| s.small_elements(call.budget)),
        Function::new("fundamental_gaps", "The gaps x for which 2x and 3x are elements.")
            .for_example("fundamental_gaps(<3,5>)", "[4,7]")
            .takes(["generators"], |call, s: Shared| s.fundamental_gaps(call.budget)),
        Function::new("special_gaps", "The gaps that can each be added alone to give a semigroup.")
            .for_example("special_gaps(<3,5,7>)", "[4]")
            .takes(["generators"], |call, s: Shared| s.special_gaps(call.budget)),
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
        Function::new(
            "wilf_number",
            "The embedding dimension times the count of elements below the conductor, less the \
             conductor.",
        )
        .also_called(&["wilf"])
        .for_example("wilf_number(<3,5,7>)", "1")
        .takes(["generators"], |_, s: Shared| Ok(s.wilf_number())),
        Function::new("depth", "The conductor over the multiplicity, rounded up.")
            .for_example("depth(<3,5>)", "3")
            .takes(["generators"], |_, s: Shared| Ok(s.depth())),
        Function::new("eliahou_number", "Eliahou's lower bound on the Wilf number.")
            .for_example("eliahou_number(<3,5,7>)", "1")
            .takes(["generators"], |_, s: Shared| Ok(s.eliahou_number())),
        Function::new("contains", "Whether n is a sum of the generators. Of a list that generates no numerical semigroup, whether n is an element.")
            .for_example("contains(<6,9,20>, 43)", "false")
            .takes(["generators", "n"], |call, (Generators(list), Operand(n))| contains(&list, &n, call)),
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

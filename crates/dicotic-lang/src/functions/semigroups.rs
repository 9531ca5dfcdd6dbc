//! Numerical semigroups, each given by a list of generators.

use dicotic_base::{Result, Shard};
use dicotic_sylver::{Census, Semigroup};
use num_bigint::{BigInt, BigUint};

use crate::Function;
use crate::call::Call;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "frobenius(generators)",
        aliases: &["frobenius_number"],
        summary: "The greatest integer that is not a sum of the generators.",
        example: ("frobenius(<6,9,20>)", "43"),
        body: |call| Ok(semigroup(call)?.frobenius().into()),
    },
    Function {
        signature: "conductor(generators)",
        aliases: &[],
        summary: "The least number from which on all are sums.",
        example: ("conductor(<6,9,20>)", "44"),
        body: |call| Ok(semigroup(call)?.conductor().into()),
    },
    Function {
        signature: "genus(generators)",
        aliases: &[],
        summary: "The number of gaps.",
        example: ("genus(<5,7>)", "12"),
        body: |call| Ok(semigroup(call)?.genus().into()),
    },
    Function {
        signature: "gaps(generators)",
        aliases: &[],
        summary: "The natural numbers that are not sums of the generators.",
        example: ("gaps(<3,5>)", "[1,2,4,7]"),
        body: |call| call.list(semigroup(call)?.gaps()?),
    },
    Function {
        signature: "multiplicity(generators)",
        aliases: &[],
        summary: "The least positive element.",
        example: ("multiplicity(<5,7>)", "5"),
        body: |call| Ok(semigroup(call)?.multiplicity().clone().into()),
    },
    Function {
        signature: "minimal_generators(generators)",
        aliases: &[],
        summary: "The positive elements that are not sums of two others.",
        example: ("minimal_generators(<4,6,9,10>)", "[4,6,9]"),
        body: |call| Ok(semigroup(call)?.minimal_generators().to_vec().into()),
    },
    Function {
        signature: "embedding_dimension(generators)",
        aliases: &[],
        summary: "The number of minimal generators.",
        example: ("embedding_dimension(<4,6,9,10>)", "3"),
        body: |call| Ok(BigUint::from(semigroup(call)?.minimal_generators().len()).into()),
    },
    Function {
        signature: "apery(generators)",
        aliases: &["apery_set", "apery_list"],
        summary: "The least element in each class modulo the multiplicity.",
        example: ("apery(<3,5>)", "[0,10,5]"),
        body: |call| call.list(semigroup(call)?.apery_set(call.budget)?),
    },
    Function {
        signature: "pseudo_frobenius(generators)",
        aliases: &[],
        summary: "The non-elements that each positive element carries into the semigroup.",
        example: ("pseudo_frobenius(<3,5,7>)", "[2,4]"),
        body: |call| call.list(semigroup(call)?.pseudo_frobenius(call.budget)?),
    },
    Function {
        signature: "semigroup_type(generators)",
        aliases: &["type"],
        summary: "The number of pseudo-Frobenius numbers.",
        example: ("semigroup_type(<3,5,7>)", "2"),
        body: |call| Ok(BigUint::from(semigroup(call)?.pseudo_frobenius(call.budget)?.len()).into()),
    },
    Function {
        signature: "is_symmetric(generators)",
        aliases: &[],
        summary: "Whether exactly one of n and F-n is an element, for each n.",
        example: ("is_symmetric(<5,7>)", "true"),
        body: |call| Ok(semigroup(call)?.is_symmetric().into()),
    },
    Function {
        signature: "is_pseudo_symmetric(generators)",
        aliases: &[],
        summary: "Whether F is even and the semigroup is symmetric but for F/2.",
        example: ("is_pseudo_symmetric(<3,5,7>)", "true"),
        body: |call| Ok(semigroup(call)?.is_pseudo_symmetric().into()),
    },
    Function {
        signature: "wilf_number(generators)",
        aliases: &["wilf"],
        summary: "The embedding dimension times the count of elements below the conductor, less the conductor.",
        example: ("wilf_number(<3,5,7>)", "1"),
        body: |call| Ok(semigroup(call)?.wilf_number().into()),
    },
    Function {
        signature: "betti_elements(generators)",
        aliases: &[],
        summary: "The elements at which a minimal presentation has its relations.",
        example: ("betti_elements(<3,5,7>)", "[10,12,14]"),
        body: |call| Ok(semigroup(call)?.betti_elements(call.budget)?.into()),
    },
    Function {
        signature: "catenary_degree(generators)",
        aliases: &[],
        summary: "The most generators that a step between factorisations must exchange.",
        example: ("catenary_degree(<3,5,7>)", "4"),
        body: |call| Ok(semigroup(call)?.catenary_degree(call.budget)?.into()),
    },
    Function {
        signature: "contains(generators, n)",
        aliases: &[],
        summary: "Whether n is a sum of the generators.",
        example: ("contains(<6,9,20>, 43)", "false"),
        body: |call| {
            Ok(semigroup(call)?.try_contains(&call.read(1, |n| n.integer(call.budget))?, call.budget)?.into())
        },
    },
    Function {
        signature: "factorisations(generators, n)",
        aliases: &["factorizations"],
        summary: "The ways to write n, as a count of each minimal generator.",
        example: ("factorisations(<3,5>, 15)", "[[5,0],[0,3]]"),
        body: |call| call.list(semigroup(call)?.factorisations(call.small(1)?, call.budget)?),
    },
    Function {
        signature: "semigroup_from_gaps(gaps)",
        aliases: &["from_gaps"],
        summary: "The minimal generators of the semigroup with exactly these gaps.",
        example: ("semigroup_from_gaps([1,2,4,7])", "[3,5]"),
        body: |call| Ok(Value::from(&Semigroup::from_gaps(call.each(0)?, call.budget)?)),
    },
    Function {
        signature: "count_semigroups(genus)",
        aliases: &[],
        summary: "The number of numerical semigroups with so many gaps.",
        example: ("count_semigroups(10)", "204"),
        body: |call| {
            let mut census = Census::new(call.small(0)?, Shard::WHOLE)?;
            census.run(None, call.budget)?;
            Ok(BigUint::from(census.counts().and_then(<[_]>::last).copied().unwrap_or_default()).into())
        },
    },
];

fn semigroup(call: &Call) -> Result<Semigroup> {
    call.read(0, |_| Semigroup::new(call.each::<BigInt>(0)?, call.budget))
}

//! Surreal numbers, ordinals and Contorted Fractions.

use dicotic_base::Result;
use dicotic_surreal::{ContinuedFraction, Contorted, Dyadic, Run, Signs, Surreal};

use super::contorted::Fractions;
use crate::Function;
use crate::call::Call;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "sqrt(x)",
        aliases: &[],
        summary: "The square root, if it is a normal form or a quotient of two.",
        example: ("sqrt(4*omega^2)", "omega*2"),
        body: |call| Ok(call.surreal(0)?.sqrt(call.budget)?.into()),
    },
    Function {
        signature: "signs(x)",
        aliases: &["sign_expansion"],
        summary: "The sign expansion, as signed run lengths. An inner list repeats omega times.",
        example: ("[signs(omega-5), signs(1/3)]", "[[omega,-5],[1,-2,[1,-1]]]"),
        body: |call| Ok(signs(call.surreal(0)?.signs(call.budget)?)),
    },
    Function {
        signature: "cut(x)",
        aliases: &[],
        summary: "A number as the books show it, for display.",
        example: ("cut(omega-1)", r#""{0, 1, 2, ... | omega}""#),
        body: |call| Ok(call.surreal(0)?.to_cut(Default::default(), call.budget)?.into()),
    },
    Function {
        signature: "series(x, n)",
        aliases: &[],
        summary: "The first n terms of the normal form.",
        example: ("series(1/(omega-1), 3)", "1/omega+1/omega^2+1/omega^3"),
        body: |call| Ok(call.surreal(0)?.series(call.small(1)?, call.budget)?.into()),
    },
    Function {
        signature: "born_by(day)",
        aliases: &[],
        summary: "The numbers born on a day or before.",
        example: ("born_by(2)", "[-2,-1,-1/2,0,1/2,1,2]"),
        body: |call| call.list(Dyadic::born_by(call.small(0)?)?),
    },
    Function {
        signature: "ordinal_add(a, b)",
        aliases: &[],
        summary: "The ordinal sum of two ordinals, which does not commute.",
        example: ("ordinal_add(1, omega)", "omega"),
        body: |call| Ok(call.ordinal(0)?.ordinal_add(&call.ordinal(1)?, call.budget)?.into()),
    },
    Function {
        signature: "ordinal_mul(a, b)",
        aliases: &[],
        summary: "The ordinal product: b copies of a.",
        example: ("ordinal_mul(omega+1, 2)", "omega*2+1"),
        body: |call| Ok(call.ordinal(0)?.ordinal_mul(&call.ordinal(1)?, call.budget)?.into()),
    },
    Function {
        signature: "ordinal_pow(a, b)",
        aliases: &[],
        summary: "The ordinal power.",
        example: ("ordinal_pow(2, omega+1)", "omega*2"),
        body: |call| Ok(call.ordinal(0)?.ordinal_pow(&call.ordinal(1)?, call.budget)?.into()),
    },
    Function {
        signature: "contorted(x)",
        aliases: &[],
        summary: "A fraction, or a list of them, as a position of Contorted Fractions.",
        example: ("contorted(2/5)", "3/8"),
        body: |call| {
            let fractions = call.read(0, |x| {
                x.list().unwrap_or(std::slice::from_ref(x)).iter().map(|x| x.number(call.budget)).collect()
            })?;
            Ok(Fractions::term(Contorted(fractions), call.budget)?.into())
        },
    },
    Function {
        signature: "continued_fraction(x)",
        aliases: &[],
        summary: "The terms of the continued fraction of a fraction.",
        example: ("continued_fraction(2/5)", "[0,2,2]"),
        body: |call| Ok(fraction(call)?.terms().to_vec().into()),
    },
    Function {
        signature: "stern_brocot_path(x)",
        aliases: &[],
        summary: "The path from 0 to a fraction, as signed run lengths.",
        example: ("stern_brocot_path(2/5)", "[1,-2,1]"),
        body: |call| Ok(signs(fraction(call)?.path(call.budget)?)),
    },
    Function {
        signature: "question_mark(terms, repeating_terms?)",
        aliases: &[],
        summary: "Minkowski's function of a continued fraction, or of a fraction.",
        example: ("question_mark([1], [1])", "5/3"),
        body: |call| {
            let repeating = (call.values.len() > 1).then(|| call.each(1)).transpose()?.unwrap_or_default();
            let x = match call.values[0] {
                Value::Number(_) | Value::Game(_) if repeating.is_empty() => fraction(call)?,
                _ => ContinuedFraction::new(call.each(0)?, repeating)?,
            };
            Ok(x.question_mark(call.budget)?.into())
        },
    },
    Function {
        signature: "inverse_question_mark(y)",
        aliases: &[],
        summary: "The terms and the repeating terms of the number whose question mark is y.",
        example: ("inverse_question_mark(7/5)", "[[1],[2]]"),
        body: |call| {
            let x = ContinuedFraction::inverse_question_mark(
                &call.read(0, |y| y.number(call.budget))?,
                call.budget,
            )?;
            Ok(vec![x.terms().to_vec(), x.repeating().to_vec()].into())
        },
    },
];

fn fraction(call: &Call) -> Result<ContinuedFraction> {
    call.read(0, |x| ContinuedFraction::of(&x.number(call.budget)?, call.budget))
}

fn signs(expansion: Vec<Signs>) -> Value {
    let signed = |run: Run| if run.is_plus { Surreal::from(run.length) } else { -Surreal::from(run.length) };
    let piece = |signs: Signs| match signs {
        Signs::Run(run) => Value::from(signed(run)),
        Signs::Repeat(runs) => runs.into_iter().map(signed).collect::<Vec<_>>().into(),
    };
    expansion.into_iter().map(piece).collect::<Vec<_>>().into()
}

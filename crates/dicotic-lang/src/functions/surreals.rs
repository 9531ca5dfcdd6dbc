//! Surreal numbers, ordinals and Contorted Fractions.

use std::sync::Arc;

use dicotic_base::Error;
use dicotic_partizan::Term;
use dicotic_surreal::{ContinuedFraction, Contorted, Dyadic, Ordinal, Rational, Run, Signs, Surreal};
use num_bigint::BigInt;

use crate::Function;
use crate::catalogue::contorted::Fractions;
use crate::registry::{Type, Unevaluated, parameters};
use crate::value::Value;

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("sqrt", "The square root, if it is a normal form or a quotient of two.")
            .for_example("sqrt(4*omega^2)", "omega*2")
            .takes(["x"], |call, x: Surreal| x.sqrt(call.budget)),
        Function::new(
            "signs",
            "The sign expansion, as signed run lengths. An inner list repeats omega times.",
        )
        .also_called(&["sign_expansion"])
        .for_example("[signs(omega-5), signs(1/3)]", "[[omega,-5],[1,-2,[1,-1]]]")
        .takes(["x"], |call, x: Surreal| x.signs(call.budget).map(signs)),
        Function::new("from_signs", "The number with a sign expansion: text such as \"+^omega -\", or a list as signs gives it.")
            .for_example(r#"from_signs("++++-")"#, "7/2")
            .takes(["signs"], |call, text: Arc<str>| Surreal::from_signs(&call.at(0, Signs::read(&text, call.budget))?, call.budget))
            .takes(["signs"], |call, pieces: Vec<Signs>| Surreal::from_signs(&pieces, call.budget)),
        Function::new("cut", "A number as the books show it, with dots for an endless side.")
            .for_example("cut(omega-1)", r#""{0, 1, 2, ... | omega}""#)
            .takes(["x"], |call, x: Surreal| x.to_cut(Default::default(), call.budget)),
        Function::new("series", "The first n terms of the normal form.")
            .for_example("series(1/(omega-1), 3)", "1/omega+1/omega^2+1/omega^3")
            .takes(["x", "n"], |call, (x, terms): (Surreal, usize)| x.series(terms, call.budget)),
        Function::new("born_by", "The numbers born on a day or before.")
            .for_example("born_by(2)", "[-2,-1,-1/2,0,1/2,1,2]")
            .takes(["day"], |call, day| call.list(Dyadic::born_by(day)?)),
        Function::new("ordinal_add", "The ordinal sum of two ordinals, which does not commute.")
            .for_example("ordinal_add(1, omega)", "omega")
            .takes(["a", "b"], |call, (a, b): (Ordinal, Ordinal)| a.ordinal_add(&b, call.budget)),
        Function::new("ordinal_mul", "The ordinal product: b copies of a.")
            .for_example("ordinal_mul(omega+1, 2)", "omega*2+1")
            .takes(["a", "b"], |call, (a, b): (Ordinal, Ordinal)| a.ordinal_mul(&b, call.budget)),
        Function::new("ordinal_pow", "The ordinal power.")
            .for_example("ordinal_pow(2, omega+1)", "omega*2")
            .takes(["a", "b"], |call, (a, b): (Ordinal, Ordinal)| a.ordinal_pow(&b, call.budget)),
        Function::new("contorted", "A fraction, or a list of them, as a position of Contorted Fractions; or the value of a quadratic irrational such as sqrt(2).")
            .takes_surds(ContinuedFraction::question_mark)
            .for_example("contorted(2/5)", "3/8")
            .takes(["x"], |_, fractions: Vec<Rational>| Ok(contorted(fractions)))
            .takes(["x"], |_, x: Rational| Ok(contorted(vec![x]))),
        Function::new("continued_fraction", "The terms of the continued fraction of a fraction.")
            .for_example("continued_fraction(2/5)", "[0,2,2]")
            .takes(["x"], |_, x: ContinuedFraction| Ok(x.terms().to_vec())),
        Function::new("stern_brocot_path", "The path from 0 to a fraction, as signed run lengths.")
            .for_example("stern_brocot_path(2/5)", "[1,-2,1]")
            .takes(["x"], |call, x: ContinuedFraction| x.path(call.budget).map(signs)),
        Function::new("question_mark", "Minkowski's function of a continued fraction, a fraction or a quadratic irrational.")
            .takes_surds(ContinuedFraction::question_mark)
            .for_example("question_mark([1], [1])", "5/3")
            .takes(["terms", "repeating_terms"], |call, (terms, repeating): (Vec<BigInt>, Option<Vec<_>>)| {
                ContinuedFraction::new(terms, repeating.unwrap_or_default())?.question_mark(call.budget)
            })
            .takes(
                ["terms", "repeating_terms"],
                |call, (x, repeating): (ContinuedFraction, Option<Vec<BigInt>>)| match repeating {
                    Some(terms) if !terms.is_empty() => {
                        Err(Error::domain("repeating terms follow a list of terms, not a fraction"))
                    }
                    _ => x.question_mark(call.budget),
                },
            ),
        Function::new(
            "inverse_question_mark",
            "The terms and the repeating terms of the number whose question mark is y.",
        )
        .for_example("inverse_question_mark(7/5)", "[[1],[2]]")
        .takes(["y"], |call, y: Rational| {
            let x = ContinuedFraction::inverse_question_mark(&y, call.budget)?;
            Ok(vec![x.terms().to_vec(), x.repeating().to_vec()])
        }),
    ]
}

parameters! {
    ContinuedFraction: Type::Fraction => |x, call| ContinuedFraction::of(&call.read(x)?, call.budget);
    Run: Type::Surreal => |x, call| {
        let signed: Surreal = call.read(x)?;
        let is_plus = signed.sign().is_ge();
        Ok(Run { is_plus, length: Ordinal::try_from(&if is_plus { signed } else { -signed })? })
    };
    Signs: Type::Either(&[Type::Surreal, Type::List(&Type::Surreal)]) => |piece, call| match piece.items() {
        Some(_) => call.read(piece).map(Signs::Repeat),
        None => call.read(piece).map(Signs::Run),
    };
}

fn contorted(fractions: Vec<Rational>) -> Unevaluated {
    Unevaluated(Term::position(Fractions(Contorted(fractions))))
}

fn signs(expansion: Vec<Signs>) -> Vec<Value> {
    let signed = |run: Run| if run.is_plus { Surreal::from(run.length) } else { -Surreal::from(run.length) };
    let piece = |signs: Signs| match signs {
        Signs::Run(run) => Value::from(signed(run)),
        Signs::Repeat(runs) => runs.into_iter().map(signed).collect::<Vec<_>>().into(),
    };
    expansion.into_iter().map(piece).collect()
}

//! Misère play. A game counts as it is written, and never by its value.

use dicotic_base::{Error, Result};
use dicotic_impartial::HeapGame;
use dicotic_impartial::misere::{self, Form, Quotient};
use dicotic_loopy::Loopy;
use dicotic_notation::parse_within;
use dicotic_partizan::Term;
use num_bigint::BigUint;

use super::heaps::{LISTED, after};
use super::loopy::outcome;
use crate::catalogue::heaps;
use crate::registry::{Parameter, Returned, Type, parameters};
use crate::value::Value;
use crate::{Call, Function};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new(
            "misere_outcome",
            "Who wins if the last player to move loses: some heaps of a heap game, or any form or \
             position.",
        )
        .also_called(&["misere_outcome_class"])
        .for_example(r#"misere_outcome("kayles", [11,11])"#, "P")
        .takes(["code", "heaps"], |call, (game, Heaps(heaps))| {
            Ok(misere::solve(&game, &heaps, 0, call.budget)?.0)
        })
        .takes(["G"], |call, InCycles(position)| {
            outcome(&Loopy::of_misere_position(&position, call.budget)?, call)
        })
        .takes(["G"], |call, Written(g)| match heaps::Heaps::of(&g) {
            Some(own) => Ok(misere::solve(&own.game, &own.heaps, 0, call.budget)?.0),
            None => g.misere_outcome(call.budget),
        }),
        Function::new(
            "misere_moves",
            "The first thousand positions to which a winning move leads in misère play.",
        )
        .for_example(r#"misere_moves("nim", [1,5])"#, "[[1]]")
        .takes(["code", "heaps"], |call, (game, Heaps(heaps))| {
            after(&heaps, &misere::solve(&game, &heaps, LISTED, call.budget)?.1, call)
        }),
        of_form(
            Function::new(
                "misere_form",
                "The misère canonical form of a heap or of an impartial game, as text.",
            )
            .for_example("misere_form({0,*,*4} + *)", r#""*3""#),
            |form, call| form.to_text(call.budget),
        ),
        of_form(
            Function::new(
                "misere_genus",
                "The nim value, and the misère nim values beside ever more copies of *2 until they \
             alternate.",
            )
            .for_example(r#"misere_genus("kayles", 5)"#, "[4,[1,4,6]]"),
            |form, _| Ok(genus(form)),
        ),
        of_form(
            Function::new("misere_nim_value", "The k for which G + *k is a P-position in misère play.")
                .for_example("misere_nim_value(*)", "0"),
            |form, _| Ok(form.genus().misere_values()[0]),
        ),
        of_form(
            Function::new(
                "is_tame",
                "Whether every subposition of the misère canonical form has the genus of a position of Nim.",
            )
            .for_example(r#"is_tame("kayles", 5)"#, "false"),
            |form, _| Ok(form.is_tame()),
        ),
        Function::new(
            "misere_quotient_size",
            "The order of the misère quotient and of its P-portion: to a heap, or proved for all heaps.",
        )
        .for_example(r#"misere_quotient_size("0.123")"#, "[20,5]")
        .takes(["code", "to_heap"], |call, (game, last)| {
            let quotient = Quotient::of(&game, last, call.budget)?;
            Ok(vec![quotient.monoid().order(), quotient.monoid().p_portion().len()])
        }),
    ]
}

pub(super) fn genus(form: Form) -> Vec<Value> {
    let genus = form.genus();
    vec![Value::from(genus.normal_value()), genus.misere_values().to_vec().into()]
}

/// A question about the misère canonical form of some heaps, or of a game.
fn of_form<R: Returned + 'static>(function: Function, question: fn(Form, &Call) -> Result<R>) -> Function {
    let of_heaps = move |call: &Call, (game, Heaps(heaps)): (HeapGame, Heaps<usize>)| {
        let add = |sum: Form, heap| sum.try_add(Form::of_heap(&game, heap, call.budget)?, call.budget);
        question(heaps.into_iter().try_fold(Form::new([]), add)?, call)
    };
    function
        .takes(["code", "heap"], of_heaps)
        .takes(["G"], move |call, Written(g)| question(g.misere_form(call.budget)?, call))
}

/// A list of heaps, or one.
struct Heaps<T = BigUint>(Vec<T>);

impl<T: Parameter> Parameter for Heaps<T> {
    const TYPE: Type = Type::Either(&[Type::Integer, Type::List(&Type::Integer)]);
    fn read(value: &Value, call: &Call) -> Result<Heaps<T>> {
        Ok(Heaps(if value.items().is_some() { call.read(value)? } else { vec![call.read(value)?] }))
    }
}

/// A game, or the text of one as `misere_form` gives it.
struct Written(Term);

/// A position of a loopy ruleset. Any other loopy game is known only up to equality in normal play.
struct InCycles(Term);

parameters! {
    Written: Type::Either(&[Type::Form, Type::Text]) => |value, call| written(value, call).map(Written);
    InCycles: Type::Loopy => |value, _| match value {
        Value::Loopy(_) if let Some(position) = value.as_position() => Ok(InCycles(position.clone())),
        _ => Err(value.is_not("a short game, or one position of a ruleset")),
    };
}

fn written(value: &Value, call: &Call) -> Result<Term> {
    match value {
        Value::Text(code) if !code.starts_with('{') && &**code != "0" && code.parse::<HeapGame>().is_ok() => {
            Err(Error::domain("a heap game needs its heaps as a second argument"))
        }
        Value::Text(text) => Term::read(&parse_within(text, call.budget)?.expr, call.budget),
        _ => value.term(),
    }
}

//! Misère play. A game counts as it is written, and never by its value.

use dicotic_base::{Error, Result};
use dicotic_impartial::HeapGame;
use dicotic_impartial::misere::{self, Form, Quotient};
use dicotic_notation::parse_within;
use dicotic_partizan::Term;
use num_bigint::BigUint;

use super::heaps::{after, game};
use crate::Function;
use crate::call::Call;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "misere_outcome(code or G, heaps?)",
        aliases: &[],
        summary: "Who wins if the last player to move loses: some heaps of a heap game, or any form or position.",
        example: (r#"misere_outcome("kayles", [11,11])"#, "P"),
        body: |call| {
            Ok(match call.values.len() {
                1 => written(call)?.misere_outcome(call.budget)?,
                _ => misere::solve(&game(call)?, &heaps(call)?, 0, call.budget)?.0,
            }
            .into())
        },
    },
    Function {
        signature: "misere_moves(code, heaps)",
        aliases: &[],
        summary: "The first thousand positions to which a winning move leads in misère play.",
        example: (r#"misere_moves("nim", [1,5])"#, "[[1]]"),
        body: |call| {
            let heaps = heaps(call)?;
            after(&heaps, &misere::solve(&game(call)?, &heaps, 1000, call.budget)?.1, call)
        },
    },
    Function {
        signature: "misere_form(code or G, heap?)",
        aliases: &[],
        summary: "The misère canonical form of a heap or of an impartial game, as text.",
        example: ("misere_form({0,*,*4} + *)", r#""*3""#),
        body: |call| Ok(form(call)?.to_text(call.budget)?.into()),
    },
    Function {
        signature: "misere_genus(code or G, heap?)",
        aliases: &[],
        summary: "The nim value, and the misère nim values beside ever more copies of *2 until they alternate.",
        example: (r#"misere_genus("kayles", 5)"#, "[4,[1,4,6]]"),
        body: |call| {
            let genus = form(call)?.genus();
            let misere: Vec<u64> = genus.misere_values().iter().map(|&value| value.into()).collect();
            Ok(vec![Value::from(u64::from(genus.normal_value())), misere.into()].into())
        },
    },
    Function {
        signature: "is_tame(code or G, heap?)",
        aliases: &[],
        summary: "Whether every subposition of the misère canonical form has the genus of a position of Nim.",
        example: (r#"is_tame("kayles", 5)"#, "false"),
        body: |call| Ok(form(call)?.is_tame().into()),
    },
    Function {
        signature: "misere_quotient_size(code, to_heap?)",
        aliases: &[],
        summary: "The order of the misère quotient and of its P-portion: to a heap, or proved for all heaps.",
        example: (r#"misere_quotient_size("0.123")"#, "[20,5]"),
        body: |call| {
            let last = (call.values.len() > 1).then(|| call.small(1)).transpose()?;
            let quotient = Quotient::of(&game(call)?, last, call.budget)?;
            Ok(vec![quotient.monoid().order() as u64, quotient.monoid().p_portion().len() as u64].into())
        },
    },
];

/// A list of heaps, or one.
fn heaps(call: &Call) -> Result<Vec<BigUint>> {
    if call.values[1].list().is_ok() { call.each(1) } else { Ok(vec![call.small(1)?]) }
}

fn form(call: &Call) -> Result<Form> {
    match call.values.len() {
        1 => written(call)?.misere_form(call.budget),
        _ => {
            let (game, budget) = (game(call)?, call.budget);
            let sizes = if call.values[1].list().is_ok() { call.each(1)? } else { vec![call.small(1)?] };
            sizes
                .into_iter()
                .try_fold(Form::new([]), |sum, heap| sum.try_add(Form::of_heap(&game, heap, budget)?, budget))
        }
    }
}

/// A game, or the text of one as `misere_form` gives it.
fn written(call: &Call) -> Result<Term> {
    call.read(0, |value| match value {
        Value::Text(code) if !code.starts_with('{') && &**code != "0" && code.parse::<HeapGame>().is_ok() => {
            Err(Error::domain("a heap game needs its heaps as a second argument"))
        }
        Value::Text(text) => parse_within(text, call.budget)
            .and_then(|parsed| Term::read(&parsed.expr, call.budget))
            .map_err(Error::unplaced),
        _ => value.term(),
    })
}

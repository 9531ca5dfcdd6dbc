//! A hunt, as a function.

use std::sync::Arc;

use crate::value::Value;
use crate::{Function, Hunt, Quarry, Trophy};

pub(super) fn function() -> Function {
    Function::new(
        "hunt",
        "For each size, [squares, score, board]: the board G with the greatest quantity that a guided search \
         finds in so many steps. It proves nothing about the boards that it misses.",
    )
    .for_example(r#"length(hunt("domineering", "temperature(G)", 500))"#, "8")
    .takes(
        ["ruleset", "quantity", "steps"],
        |call, (game, quantity, steps): (Arc<str>, Arc<str>, u64)| {
            let mut hunt = Hunt::new(&call.caller.session(), Quarry::new(&game, &quantity), call.budget)?;
            hunt.run(steps, None, None, call.budget)?;
            let row =
                |Trophy { squares, score, board }| vec![Value::from(squares), score.into(), board.into()];
            call.list(hunt.trophies().into_iter().map(row))
        },
    )
}

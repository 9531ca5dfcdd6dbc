//! Positions of the classic rulesets. Each is evaluated only as far as a question needs.

use dicotic_partizan::Term;
use dicotic_rulesets::Domineering;

use crate::Function;

pub(super) const FUNCTIONS: &[Function] = &[Function {
    signature: "domineering(board or rows, columns?)",
    aliases: &[],
    summary: "A Domineering board: its size, or rows of . (empty) and # (blocked) split by |. Left plays vertically.",
    example: (r#"domineering("..#|..#|...")"#, "{1/2|-2}"),
    body: |call| {
        let side = |i| call.read(i, |value| value.small(call.budget));
        let board =
            if call.values.len() == 1 { call.parsed(0)? } else { Domineering::empty(side(0)?, side(1)?)? };
        Ok(Term::position(board).into())
    },
}];

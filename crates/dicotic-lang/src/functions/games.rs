//! Questions that any short game answers.

use dicotic_base::Player;
use dicotic_notation::Operator;
use dicotic_partizan::Term;

use crate::value::Value;
use crate::{Function, operators};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "canonical(G)",
        aliases: &["canonical_form", "value"],
        summary: "The canonical form: the simplest game equal to G.",
        example: ("canonical(*+*):1", "1"),
        body: |call| match &call.values[0] {
            number @ (Value::Number(_) | Value::Surreal(_)) => Ok(number.clone()),
            _ => Ok(call.term(0)?.canonical().into()),
        },
    },
    Function {
        signature: "outcome(G)",
        aliases: &["outcome_class"],
        summary: "Who wins: L (Left), R (Right), N (the first player) or P (the second). With a draw, what Left and Right each get by starting.",
        example: ("outcome(^*)", "N"),
        body: |call| {
            Ok(operators::relation(&call.values[0], &dicotic_partizan::Game::ZERO.into(), call.budget)?
                .outcome()
                .into())
        },
    },
    Function {
        signature: "compare(G, H)",
        aliases: &[],
        summary: "How G stands to H: <, =, > or || (confused).",
        example: ("compare(^, *2)", ">"),
        body: |call| Ok(operators::relation(&call.values[0], &call.values[1], call.budget)?.into()),
    },
    Function {
        signature: "birthday(G)",
        aliases: &[],
        summary: "The day on which the value is born: the height of its canonical form.",
        example: ("birthday(3/8)", "4"),
        body: |call| match call.values[0].non_dyadic() {
            Some(x) => Ok(x.birthday(call.budget)?.into()),
            None => Ok(call.game(0)?.birthday().into()),
        },
    },
    Function {
        signature: "formal_birthday(G)",
        aliases: &[],
        summary: "The height of G as it is written, with no simplification.",
        example: ("formal_birthday({-1|1})", "2"),
        body: |call| Ok(call.form(0)?.birthday().into()),
    },
    Function {
        signature: "game_tree(G)",
        aliases: &[],
        summary: "G with every move that can be played in it, as a form: a position by its rules, and a multiple as a sum.",
        example: (r#"game_tree(hackenbush("l;r")):1"#, "1/2"),
        body: |call| {
            let tree = call.read(0, |game| game.term()?.game_tree(call.budget))?;
            Ok(Term::from_form(tree, call.budget)?.into())
        },
    },
    Function {
        signature: "left_options(G)",
        aliases: &[],
        summary: "Left's options in the canonical form.",
        example: ("left_options(^*)", "[0,*]"),
        body: |call| call.list(call.game(0)?.try_options(Player::Left, call.budget)?),
    },
    Function {
        signature: "right_options(G)",
        aliases: &[],
        summary: "Right's options in the canonical form.",
        example: ("right_options(^*)", "[0]"),
        body: |call| call.list(call.game(0)?.try_options(Player::Right, call.budget)?),
    },
    Function {
        signature: "left_stop(G)",
        aliases: &[],
        summary: "The number that best play reaches when Left starts.",
        example: ("left_stop({3||2|1})", "3"),
        body: |call| stop(call, Player::Left),
    },
    Function {
        signature: "right_stop(G)",
        aliases: &[],
        summary: "The number that best play reaches when Right starts.",
        example: ("right_stop({3||2|1})", "2"),
        body: |call| stop(call, Player::Right),
    },
    Function {
        signature: "ordinal_sum(G, H)",
        aliases: &[],
        summary: "G:H, in which a move in G discards H. It depends on the form of G.",
        example: ("ordinal_sum({-1|1}, 1)", "1/2"),
        body: |call| {
            call.note_form(0);
            operators::binary(Operator::OrdinalSum, &call.values[0], &call.values[1], call.budget)
        },
    },
    Function {
        signature: "is_number(G)",
        aliases: &[],
        summary: "Whether G equals a number.",
        example: ("is_number({0|1})", "true"),
        body: |call| Ok((call.values[0].non_dyadic().is_some() || call.game(0)?.is_number()).into()),
    },
    Function {
        signature: "is_integer(G)",
        aliases: &[],
        summary: "Whether G equals an integer.",
        example: ("is_integer({1/2|2})", "true"),
        body: |call| Ok((call.values[0].non_dyadic().is_none() && call.game(0)?.is_integer()).into()),
    },
    Function {
        signature: "is_nimber(G)",
        aliases: &[],
        summary: "Whether G equals a nimber.",
        example: ("is_nimber({0,*|0,*})", "true"),
        body: |call| Ok((call.values[0].non_dyadic().is_none() && call.game(0)?.to_nimber().is_some()).into()),
    },
    Function {
        signature: "incentives(G)",
        aliases: &[],
        summary: "The greatest of the gains G^L - G and G - G^R.",
        example: ("incentives(+-1)", "[{2|0}]"),
        body: |call| Ok(call.game(0)?.incentives(&Player::BOTH, call.budget)?.into()),
    },
    Function {
        signature: "left_incentives(G)",
        aliases: &[],
        summary: "The greatest of Left's gains G^L - G.",
        example: ("left_incentives(^)", "[v]"),
        body: |call| Ok(call.game(0)?.incentives(&[Player::Left], call.budget)?.into()),
    },
    Function {
        signature: "right_incentives(G)",
        aliases: &[],
        summary: "The greatest of Right's gains G - G^R.",
        example: ("right_incentives(^)", "[^*]"),
        body: |call| Ok(call.game(0)?.incentives(&[Player::Right], call.budget)?.into()),
    },
    Function {
        signature: "conjunctive_sum(G, H)",
        aliases: &[],
        summary: "The sum in which a player moves in both. It depends on the forms.",
        example: ("conjunctive_sum(4, 2)", "2"),
        body: |call| Ok(Term::compound(call.form(0)?.conjunctive_sum(call.form(1)?, call.budget)?).into()),
    },
    Function {
        signature: "selective_sum(G, H)",
        aliases: &[],
        summary: "The sum in which a player moves in either or in both. It depends on the forms.",
        example: ("selective_sum(*, *2)", "*3"),
        body: |call| Ok(Term::compound(call.form(0)?.selective_sum(call.form(1)?, call.budget)?).into()),
    },
    Function {
        signature: "conway_product(G, H)",
        aliases: &[],
        summary: "Conway's product, which multiplies numbers and nimbers. On other games it depends on the forms.",
        example: ("conway_product(*2, *2)", "*3"),
        body: |call| Ok(call.form(0)?.conway_product(call.form(1)?, call.budget)?.into()),
    },
];

fn stop(call: &crate::call::Call, player: Player) -> dicotic_base::Result<Value> {
    match call.values[0].non_dyadic() {
        Some(x) => Ok(x.into()),
        None => Ok(call.term(0)?.stop(player, call.budget)?.into()),
    }
}

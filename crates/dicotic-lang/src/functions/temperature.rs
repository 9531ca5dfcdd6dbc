//! Temperature.

use dicotic_base::Player;

use crate::Function;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "mean(G)",
        aliases: &["mean_value"],
        summary: "What G is worth, on average, in a sum of many copies.",
        example: ("mean({4|1})", "5/2"),
        body: |call| Ok(call.term(0)?.mean(call.budget)?.into()),
    },
    Function {
        signature: "temperature(G)",
        aliases: &[],
        summary: "The least tax on moves that makes G a number plus an infinitesimal. For m/2^k it is -1/2^k.",
        example: ("temperature({4|1})", "3/2"),
        body: |call| Ok(call.term(0)?.temperature(call.budget)?.into()),
    },
    Function {
        signature: "cool(G, t)",
        aliases: &[],
        summary: "G with a tax of t on each move, for a number t > -1.",
        example: ("cool({4|1}, 1)", "{3|2}"),
        body: |call| Ok(call.game(0)?.cool(&call.dyadic(1)?, call.budget)?.into()),
    },
    Function {
        signature: "freeze(G)",
        aliases: &[],
        summary: "G cooled by its own temperature. A number is left as it is.",
        example: ("freeze({4|1})", "5/2*"),
        body: |call| Ok(call.game(0)?.freeze(call.budget)?.into()),
    },
    Function {
        signature: "heat(G, t)",
        aliases: &[],
        summary: "G with a reward of t, any game, for each move in a position that is not a number.",
        example: ("heat(^, 2)", "{2||0|-4}"),
        body: |call| Ok(call.game(0)?.heat(call.game(1)?, call.budget)?.into()),
    },
    Function {
        signature: "overheat(G, s, t)",
        aliases: &[],
        summary: "G with each integer n made n.s, and a reward of t for each move in any other position.",
        example: ("overheat(1/2, 1*, 1)", "{1|*}"),
        body: |call| Ok(call.game(0)?.overheat(call.game(1)?, call.game(2)?, call.budget)?.into()),
    },
    Function {
        signature: "chill(G)",
        aliases: &[],
        summary: "G cooled by 1, as in Go endgames.",
        example: ("chill({1|*})", "1/2"),
        body: |call| Ok(call.game(0)?.chill(call.budget)?.into()),
    },
    Function {
        signature: "warm(G)",
        aliases: &[],
        summary: "G overheated from 1* to 1, which undoes the chilling of a Go endgame.",
        example: ("warm(*)", "+-1"),
        body: |call| Ok(call.game(0)?.warm(call.budget)?.into()),
    },
    Function {
        signature: "thermograph(G)",
        aliases: &[],
        summary: "The corners [t,x] of the left wall and of the right, from t = -1 to the mast.",
        example: ("thermograph({2|0})", "[[[-1,3],[1,1]],[[-1,-1],[1,1]]]"),
        body: |call| {
            let thermograph = call.game(0)?.thermograph(call.budget)?;
            let wall = |player| {
                thermograph
                    .corners(player)
                    .iter()
                    .map(|(t, x)| vec![t.clone(), x.clone()])
                    .collect::<Vec<_>>()
            };
            Ok(Value::from(Player::BOTH.map(wall).to_vec()))
        },
    },
];

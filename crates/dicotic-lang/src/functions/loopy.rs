//! The functions that are particular to loopy games.

use dicotic_base::{Outcome, Player, Result, Truth};
use dicotic_loopy::{Fate, Loopy};
use dicotic_notation::Operator;
use dicotic_partizan::{Game, Term};
use dicotic_surreal::Surreal;

use crate::registry::{Operand, Returned, Type};
use crate::value::Value;
use crate::{Call, Function, operators};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("sides", "The game with these sides, also written onside & offside.")
            .for_example("sides(on, off)", "dud")
            .takes(["onside", "offside"], |call, (Operand(on), Operand(off))| {
                operators::binary(Operator::Sides, &on, &off, call.budget).map(Operand)
            }),
        Function::new("onside", "The stopper that G equals when every draw counts for Left.")
            .for_example("onside(over + under)", "over")
            .takes(["G"], |call, Operand(g)| side(&g, Player::Left, call)),
        Function::new("offside", "The stopper that G equals when every draw counts for Right.")
            .for_example("offside(dud)", "off")
            .takes(["G"], |call, Operand(g)| side(&g, Player::Right, call)),
        Function::new("loopy_upsum", "The onside of G + H.")
            .for_example("loopy_upsum(on, off)", "on")
            .takes(["G", "H"], |call, sum| side_of_sum(sum, Player::Left, call)),
        Function::new("loopy_downsum", "The offside of G + H.")
            .also_called(&["downsum"])
            .for_example("loopy_downsum(over, under)", "under")
            .takes(["G", "H"], |call, sum| side_of_sum(sum, Player::Right, call)),
        Function::new("degree", "How loopy G is: the upsum of G and -G.")
            .for_example("degree(upsum(on))", "^<on>")
            .takes(["G"], |call, g: Loopy| g.degree(call.budget))
            .takes(["G"], |_, _: Term| Ok(Game::ZERO)),
        Function::new(
            "is_stopper",
            "Whether G equals a game in which no alternating play is endless: true, false or unknown.",
        )
        .for_example("is_stopper(dud)", "false")
        .takes(["G"], |call, g: Loopy| g.is_stopper(call.budget).map(Truth::from))
        .takes(["G"], |_, _: Term| Ok(Truth::True)),
        Function::new("is_loopfree", "Whether G equals a game with no cycle.")
            .for_example("is_loopfree(on)", "false")
            .takes(["G"], |call, g: Loopy| Ok(g.to_game(call.budget)?.is_some()))
            .takes(["G"], |_, _: Surreal| Ok(true))
            .takes(["G"], |_, _: Term| Ok(true)),
    ]
}

fn side(game: &Value, player: Player, call: &Call) -> Result<Operand> {
    Ok(Operand(match game {
        Value::Loopy(loopy) => loopy.game.side(player, call.budget)?.into_value(call)?,
        _ => game.term()?.canonical().into(),
    }))
}

pub(super) fn side_of_sum(
    (Operand(g), Operand(h)): (Operand, Operand),
    player: Player,
    call: &Call,
) -> Result<Operand> {
    side(&operators::binary(Operator::Add, &g, &h, call.budget)?, player, call)
}

/// What Left and Right each get by starting. Without a draw, that is written as an outcome.
pub(super) struct Fates([Fate; 2]);

pub(super) fn outcome(game: &Loopy, call: &Call) -> Result<Fates> {
    game.fates(call.budget).map(Fates)
}

impl Returned for Fates {
    const TYPE: Type = Type::Either(&[Type::Outcome, Type::List(&Type::Text)]);
    fn into_value(self, _: &Call) -> Result<Value> {
        let Fates(fates @ [left, right]) = self;
        Ok(match fates.contains(&Fate::Draw) {
            true => fates.map(|fate| fate.to_string()).to_vec().into(),
            false => Outcome::from_first_moves(left == Fate::Win, right == Fate::Win).into(),
        })
    }
}

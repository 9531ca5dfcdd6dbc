//! Loopy games: their own functions, and what those of short games do with them.

use dicotic_base::{Error, Player, Relation, Result};
use dicotic_loopy::{Backsliding, Loopy};
use dicotic_notation::Operator;
use dicotic_partizan::Game;

use super::rulesets::spacing;
use crate::call::Call;
use crate::value::Value;
use crate::{Function, operators};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "sides(onside, offside)",
        aliases: &[],
        summary: "The game with these sides, also written onside & offside.",
        example: ("sides(on, off)", "dud"),
        body: |call| operators::binary(Operator::Sides, &call.values[0], &call.values[1], call.budget),
    },
    Function {
        signature: "onside(G)",
        aliases: &[],
        summary: "The stopper that G equals when every draw counts for Left.",
        example: ("onside(over + under)", "over"),
        body: |call| side(call, &call.values[0], Player::Left),
    },
    Function {
        signature: "offside(G)",
        aliases: &[],
        summary: "The stopper that G equals when every draw counts for Right.",
        example: ("offside(dud)", "off"),
        body: |call| side(call, &call.values[0], Player::Right),
    },
    Function {
        signature: "loopy_upsum(G, H)",
        aliases: &[],
        summary: "The onside of G + H.",
        example: ("loopy_upsum(on, off)", "on"),
        body: |call| {
            side(
                call,
                &operators::binary(Operator::Add, &call.values[0], &call.values[1], call.budget)?,
                Player::Left,
            )
        },
    },
    Function {
        signature: "loopy_downsum(G, H)",
        aliases: &["downsum"],
        summary: "The offside of G + H.",
        example: ("loopy_downsum(over, under)", "under"),
        body: |call| {
            side(
                call,
                &operators::binary(Operator::Add, &call.values[0], &call.values[1], call.budget)?,
                Player::Right,
            )
        },
    },
    Function {
        signature: "degree(G)",
        aliases: &[],
        summary: "How loopy G is: the upsum of G and -G.",
        example: ("degree(upsum(on))", "^<on>"),
        body: |call| match &call.values[0] {
            Value::Loopy(game) => settled(call, game.degree(call.budget)?),
            _ => call.term(0).map(|_| Game::ZERO.into()),
        },
    },
    Function {
        signature: "is_stopper(G)",
        aliases: &[],
        summary: "Whether G equals a game in which no alternating play is endless: true, false or unknown.",
        example: ("is_stopper(dud)", "false"),
        body: |call| match &call.values[0] {
            Value::Loopy(game) => Ok(game.is_stopper(call.budget)?.into()),
            _ => call.term(0).map(|_| true.into()),
        },
    },
    Function {
        signature: "backsliding(board)",
        aliases: &["backsliding_toads_and_frogs"],
        summary: "Toads and Frogs in which a piece may also step backwards, so that play need not end.",
        example: (r#"backsliding("T.")"#, "on"),
        body: |call| {
            let strip: Backsliding = call.parsed(0, str::parse)?;
            spacing(call.values[0].text()?, || strip.to_string())
                .into_iter()
                .for_each(|note| call.note(0, note));
            Ok(strip.to_loopy(call.budget)?.into())
        },
    },
];

fn settled(call: &Call, game: Loopy) -> Result<Value> {
    Value::from(game).settled(call.budget)
}

fn side(call: &Call, game: &Value, player: Player) -> Result<Value> {
    match game {
        Value::Loopy(game) => settled(call, game.side(player, call.budget)?),
        _ => Ok(game.term()?.canonical().into()),
    }
}

/// The answer of the function `name` of short games, if an argument is loopy and the function extends to that.
pub(crate) fn extension(name: &str, call: &Call) -> Result<Option<Value>> {
    let Some(Value::Loopy(game)) = call.values.iter().find(|value| value.is_loopy()) else { return Ok(None) };
    let (budget, player) = (call.budget, if name.starts_with("left") { Player::Left } else { Player::Right });
    let is_short = || Ok::<_, Error>(game.to_game(budget)?.is_some());
    let arrow = || Player::BOTH.into_iter().find(|sign| call.game(0) == Ok(sign.signed(Game::UP)));
    let signed = |game: Loopy, sign| if sign == Player::Left { game } else { game.negative() };
    let answer = match name {
        "outcome" => {
            let word = |starter| game.fate(starter, budget).map(|fate| fate.to_string());
            return Ok(Some(match game.outcome(budget)? {
                Some(outcome) => outcome.into(),
                None => vec![word(Player::Left)?, word(Player::Right)?].into(),
            }));
        }
        "left_options" | "right_options" => {
            let options = game.options(player, budget)?.into_iter().map(|option| settled(call, option));
            return Ok(Some(options.collect::<Result<Vec<_>>>()?.into()));
        }
        "is_number" | "is_integer" | "is_nimber" if !is_short()? => return Ok(Some(false.into())),
        "is_infinitesimal" => {
            let beyond = |bound: &str, relation| {
                Ok::<_, Error>([relation, Relation::Equal].contains(&game.compare(&bound.parse()?, budget)?))
            };
            return Ok(Some((beyond("over", Relation::Less)? && beyond("under", Relation::Greater)?).into()));
        }
        "canonical" => game.clone(),
        "left_stop" | "right_stop" => game.stop(player, budget)?,
        "tiny" => game.tiny(budget)?,
        "miny" => game.tiny(budget)?.negative(),
        "upsum" => game.upsum(budget)?,
        "uppow" if !is_short()? => game.uppow(budget)?,
        "pow_to" if let Some(sign) = arrow() => signed(call.loopy(1)?.upsum(budget)?, sign),
        "pow" if let Some(sign) = arrow() => signed(call.loopy(1)?.uppow(budget)?, sign),
        _ => return Ok(None),
    };
    settled(call, answer).map(Some)
}

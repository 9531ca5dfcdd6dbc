//! Questions that any short game answers.

use dicotic_base::{Budget, Error, Player, Relation, Result};
use dicotic_loopy::Loopy;
use dicotic_notation::Operator;
use dicotic_partizan::explain::Explanation;
use dicotic_partizan::{Form, Game, Term};
use dicotic_surreal::Surreal;

use super::loopy::outcome;
use crate::explain::Question;
use crate::registry::{Operand, Unevaluated};
use crate::value::{Classes, Value};
use crate::{Call, Function, operators};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("canonical", "The canonical form: the simplest game equal to G.")
            .also_called(&["canonical_form", "value", "game_value"])
            .for_example("canonical(*+*):1", "1")
            .explained_by(|asked| match asked.is_sign() {
                true => asked.result()?.value(asked.budget).map(Some),
                false => asked.game(0)?.canonical_form(asked.budget).map(Some),
            })
            .takes(["G"], |_, g: Loopy| Ok(g))
            .takes(["G"], |_, x: Surreal| Ok(x))
            .takes(["G"], |_, g: Term| Ok(g.canonical())),
        Function::new(
            "outcome",
            "Who wins: L (Left), R (Right), N (the first player) or P (the second). With a draw, what \
             Left and Right each get by starting.",
        )
        .also_called(&["outcome_class"])
        .for_example("outcome(^*)", "N")
        .explained_by(|asked| asked.game(0)?.outcome(asked.budget).map(Some))
        .takes(["G"], |call, g: Loopy| outcome(&g, call))
        .takes(["G"], |call, Operand(g)| {
            Ok(operators::relation(&g, &Game::ZERO.into(), call.budget)?.outcome())
        }),
        Function::new("compare", "How G stands to H: <, =, > or || (confused).")
            .for_example("compare(^, *2)", ">")
            .explained_by(|asked| asked.game(0)?.against(&asked.game(1)?, None, asked.budget).map(Some))
            .takes(["G", "H"], |call, (Operand(g), Operand(h))| operators::relation(&g, &h, call.budget)),
        Function::new("birthday", "The day on which the value is born: the height of its canonical form.")
            .for_example("birthday(3/8)", "4")
            .takes(["G"], |call, x: Surreal| x.birthday(call.budget))
            .takes(["G"], |_, g: Game| Ok(g.birthday())),
        Function::new("formal_birthday", "The height of G as it is written, with no simplification.")
            .for_example("formal_birthday({-1|1})", "2")
            .takes(["G"], |_, g: Form| Ok(g.birthday())),
        Function::new(
            "game_tree",
            "G with every move that can be played in it, as a form: a position by its rules, and a \
             multiple as a sum.",
        )
        .for_example(r#"game_tree(hackenbush("l;r")):1"#, "1/2")
        .takes(["G"], |call, Unevaluated(g)| call.at(0, g.game_tree(call.budget))),
        options(
            Function::new("left_options", "Left's options in the canonical form.")
                .for_example("left_options(^*)", "[0,*]"),
            Player::Left,
        ),
        options(
            Function::new("right_options", "Right's options in the canonical form.")
                .for_example("right_options(^*)", "[0]"),
            Player::Right,
        ),
        Function::new(
            "options",
            "A player's options in the canonical form, or the distinct options of both.",
        )
        .for_example("options(^*, Right)", "[0]")
        .takes(["G", "player"], |call, (Operand(g), player): (_, Option<Player>)| {
            let players = player.map_or(Player::BOTH.to_vec(), |player| vec![player]);
            let options =
                players.into_iter().map(|player| options_of(&g, player, call)).collect::<Result<Vec<_>>>()?;
            call.list(Classes::distinct(&options.concat(), call.budget)?.into_iter().map(Operand))
        }),
        Function::new("stop", "The number that best play reaches when a player starts.")
            .for_example("stop({3||2|1}, Right)", "2")
            .explained_by(|asked| explain_stop(asked, asked.values()?[1].player()?))
            .takes(["G", "player"], |call, (g, player): (Loopy, _)| g.stop(player, call.budget))
            .takes(["G", "player"], |_, (x, _): (Surreal, Player)| Ok(x))
            .takes(["G", "player"], |call, (g, player): (Term, _)| g.stop(player, call.budget)),
        stop(
            Function::new("left_stop", "The number that best play reaches when Left starts.")
                .for_example("left_stop({3||2|1})", "3")
                .explained_by(|asked| explain_stop(asked, Player::Left)),
            Player::Left,
        ),
        stop(
            Function::new("right_stop", "The number that best play reaches when Right starts.")
                .for_example("right_stop({3||2|1})", "2")
                .explained_by(|asked| explain_stop(asked, Player::Right)),
            Player::Right,
        ),
        Function::new("ordinal_sum", "G:H, in which a move in G discards H. It depends on the form of G.")
            .for_example("ordinal_sum({-1|1}, 1)", "1/2")
            .takes(["G", "H"], |call, (Operand(base), Operand(top))| {
                call.note_on_form(0, &base);
                operators::binary(Operator::OrdinalSum, &base, &top, call.budget).map(Operand)
            }),
        Function::new("subordinate", "The H for which B:H equals G. There must be one.")
            .for_example("subordinate(3/4, 1)", "-1/2")
            .takes(["G", "B"], |call, (g, Unevaluated(base)): (Game, _)| {
                call.note_on_form(1, &call.arguments[1]);
                base.subordinate_in(g, call.budget)?
                    .ok_or_else(|| Error::domain("G is no ordinal sum with the base B"))
            }),
        Function::new("is_zero", "Whether G equals 0.").for_example("is_zero(*+*)", "true").takes(
            ["G"],
            |call, Operand(g)| {
                Ok(operators::relation(&g, &Game::ZERO.into(), call.budget)? == Relation::Equal)
            },
        ),
        Function::new("is_number", "Whether G equals a number.")
            .for_example("is_number({0|1})", "true")
            .takes(["G"], |_, _: Surreal| Ok(true))
            .takes(["G"], |call, Operand(g)| is_short_and(Game::is_number, &g, call)),
        Function::new("is_integer", "Whether G equals an integer.")
            .for_example("is_integer({1/2|2})", "true")
            .takes(["G"], |call, Operand(g)| is_short_and(Game::is_integer, &g, call)),
        Function::new("is_nimber", "Whether G equals a nimber.")
            .for_example("is_nimber({0,*|0,*})", "true")
            .takes(["G"], |call, Operand(g)| is_short_and(|g| g.to_nimber().is_some(), &g, call)),
        Function::new("is_numberish", "Whether G is a number plus an infinitesimal.")
            .for_example("is_numberish(2^*)", "true")
            .takes(["G"], |call, g: Loopy| {
                let [left, right] = [g.stop(Player::Left, call.budget)?, g.stop(Player::Right, call.budget)?];
                Ok(left.to_game(call.budget)?.is_some()
                    && left.compare(&right, call.budget)? == Relation::Equal)
            })
            .takes(["G"], |_, _: Surreal| Ok(true))
            .takes(["G"], |call, g: Term| {
                Ok(g.stop(Player::Left, call.budget)? == g.stop(Player::Right, call.budget)?)
            }),
        Function::new("is_switch", "Whether G equals {x|y} for numbers x > y.")
            .for_example("is_switch({3|1})", "true")
            .takes(["G"], |call, Operand(g)| is_short_and(is_switch, &g, call)),
        parity(
            Function::new("is_even", "Whether every option of the canonical form is odd."),
            Game::is_odd,
            false,
        )
        .for_example("is_even(4)", "true"),
        parity(
            Function::new(
                "is_odd",
                "Whether the canonical form has options, and all are even. 1/2 is neither odd nor even.",
            ),
            Game::is_odd,
            true,
        )
        .for_example("is_odd(*)", "true"),
        parity(
            Function::new(
                "is_even_tempered",
                "Whether G is a number, or every canonical option is odd-tempered.",
            ),
            Game::is_odd_tempered,
            false,
        )
        .for_example("is_even_tempered(1/2)", "true"),
        parity(
            Function::new(
                "is_odd_tempered",
                "Whether G is no number, and every canonical option is even-tempered.",
            ),
            Game::is_odd_tempered,
            true,
        )
        .for_example("is_odd_tempered({3|1})", "true"),
        Function::new(
            "stop_count",
            "1 for a number, and otherwise the sum of this over all canonical options.",
        )
        .for_example("stop_count({4||2|1})", "3")
        .takes(["G"], |call, g: Game| g.stop_count(call.budget)),
        Function::new("follower_count", "The number of followers of G, with G itself.")
            .for_example("follower_count(^)", "3")
            .takes(["G"], |call, g: Game| Ok(g.followers(call.budget)?.len())),
        Function::new("incentives", "The greatest of the gains G^L - G and G - G^R.")
            .for_example("incentives(+-1)", "[{2|0}]")
            .takes(["G"], |call, g: Game| g.incentives(&Player::BOTH, call.budget)),
        Function::new("left_incentives", "The greatest of Left's gains G^L - G.")
            .for_example("left_incentives(^)", "[v]")
            .takes(["G"], |call, g: Game| g.incentives(&[Player::Left], call.budget)),
        Function::new("right_incentives", "The greatest of Right's gains G - G^R.")
            .for_example("right_incentives(^)", "[^*]")
            .takes(["G"], |call, g: Game| g.incentives(&[Player::Right], call.budget)),
        Function::new("conjunctive_sum", "The sum in which a player moves in both. It depends on the forms.")
            .for_example("conjunctive_sum(4, 2)", "2")
            .takes(["G", "H"], |call, (g, h): (Form, Form)| {
                Ok(Term::compound(g.conjunctive_sum(h, call.budget)?))
            }),
        Function::new(
            "selective_sum",
            "The sum in which a player moves in either or in both. It depends on the forms.",
        )
        .for_example("selective_sum(*, *2)", "*3")
        .takes(["G", "H"], |call, (g, h): (Form, Form)| Ok(Term::compound(g.selective_sum(h, call.budget)?))),
        Function::new(
            "conway_product",
            "Conway's product, which multiplies numbers and nimbers. On other games it depends on the \
             forms.",
        )
        .for_example("conway_product(*2, *2)", "*3")
        .takes(["G", "H"], |call, (g, h): (Form, Form)| Ok(g.conway_product(h, call.budget)?)),
    ]
}

fn options(function: Function, player: Player) -> Function {
    function
        .takes(["G"], move |call, g: Loopy| g.options(player, call.budget))
        .takes(["G"], move |call, g: Game| short_options(g, player, call))
}

pub(super) fn note_if_position(call: &Call) {
    if call.arguments[0].as_position().is_some() {
        call.note(0, "this follows the options of the canonical form, and not every move on the board");
    }
}

fn short_options(game: Game, player: Player, call: &Call) -> Result<Vec<Game>> {
    note_if_position(call);
    Ok(game.try_options(player, call.budget)?)
}

fn options_of(game: &Value, player: Player, call: &Call) -> Result<Vec<Value>> {
    match game {
        Value::Loopy(loopy) => loopy
            .game
            .options(player, call.budget)?
            .into_iter()
            .map(|option| Value::from(option).settled(call.budget))
            .collect(),
        _ => Ok(short_options(call.at(0, call.read(game))?, player, call)?
            .into_iter()
            .map(Value::from)
            .collect()),
    }
}

fn is_switch(game: Game) -> bool {
    let [left, right] = Player::BOTH.map(|player| game.stop(player));
    left > right && game == Game::from_options([left.into()], [right.into()])
}

fn parity(function: Function, is_odd: fn(Game, &Budget) -> Result<Option<bool>>, wanted: bool) -> Function {
    function.takes(["G"], move |call, g: Game| Ok(is_odd(g, call.budget)? == Some(wanted)))
}

fn stop(function: Function, player: Player) -> Function {
    function
        .takes(["G"], move |call, g: Loopy| g.stop(player, call.budget))
        .takes(["G"], |_, x: Surreal| Ok(x))
        .takes(["G"], move |call, g: Term| g.stop(player, call.budget))
}

fn explain_stop(asked: &Question, player: Player) -> Result<Option<Explanation>> {
    Ok(Some(asked.game(0)?.stop(player, asked.budget)?.into()))
}

/// Whether a game or number equals a short game that passes `test`.
fn is_short_and(test: fn(Game) -> bool, game: &Value, call: &Call) -> Result<bool> {
    let game = game.settled(call.budget)?;
    Ok(!game.is_loopy() && !game.is_non_dyadic() && test(call.at(0, call.read(&game))?))
}

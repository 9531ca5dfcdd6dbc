//! Heaps as positions, and heap games as rulesets.

use dicotic_base::Result;
use dicotic_impartial::HeapGame;
use dicotic_partizan::{Setup, Term};
use num_bigint::BigUint;

use crate::catalogue::heaps::{Heaps, entry};
use crate::own_rules::{OwnRules, Ruleset};
use crate::registry::{Rest, Unevaluated};
use crate::value::Value;
use crate::{Call, Function};

const TITLE: &str = "A heap game";

pub(super) fn functions() -> Vec<Function> {
    vec![
        classic("nim", "Heaps of Nim. A move takes any number from one.").for_example("nim(2,3,4)", "*5"),
        classic("kayles", "Rows of Kayles. A move knocks down one pin, or two that stand together.")
            .for_example("kayles(11)", "*6"),
        classic(
            "dawsons_kayles",
            "Rows of Dawson's Kayles. A move knocks down two pins that stand together.",
        )
        .for_example("dawsons_kayles(6)", "*3"),
        classic("grundys_game", "Heaps of Grundy's game. A move splits one into two of different sizes.")
            .for_example("grundys_game(13)", "*3"),
        Function::new("heap", "A heap, or a list of them, in any heap game; or with no heap, that ruleset.")
            .also_called(&["take_and_break", "subtraction"])
            .for_example(r#"heap("0.137", 5)"#, "*3")
            .takes(["code"], |_, game| Ok(ruleset(game)))
            .takes(["code", "heaps"], |call, (game, heaps): (HeapGame, Value)| {
                call.at(1, position(&game, &[heaps], call))
            }),
    ]
}

/// Its name is that of a heap game.
fn classic(name: &'static str, summary: &'static str) -> Function {
    Function::new(name, summary)
        .takes(["heaps"], move |call, Rest(heaps)| position(&name.parse()?, &heaps, call))
}

fn ruleset(game: HeapGame) -> Ruleset {
    let mut rules = OwnRules::new(entry(TITLE, game.clone()), format!("heap(\"{game}\")"));
    rules.heaps = Some(game.clone());
    Ruleset(rules.into_function().takes(["heaps"], move |call, Rest(heaps)| position(&game, &heaps, call)))
}

/// The heaps are the arguments, or the one list or string that is given.
fn position(game: &HeapGame, arguments: &[Value], call: &Call) -> Result<Unevaluated> {
    let heaps = match arguments {
        [Value::Text(text)] => {
            return entry(TITLE, game.clone())
                .start(Setup::Text(text), &mut Vec::new(), call.budget)
                .map(Unevaluated);
        }
        [list] if let Some(heaps) = list.items() => heaps,
        _ => arguments,
    };
    let heaps = heaps.iter().map(|heap| call.read::<BigUint>(heap)).collect::<Result<_>>()?;
    Ok(Unevaluated(Term::position(Heaps { game: game.clone(), heaps })))
}

//! The functions that define a ruleset.

use std::sync::Arc;

use dicotic_base::{Error, Result};
use dicotic_notation::Style;
use dicotic_partizan::{Entry, Setup, Takes};
use dicotic_rulesets::{Images, Rewriting};

use super::rulesets::{overloads, start};
use crate::catalogue::subtraction::Subtraction;
use crate::evaluator::Callable;
use crate::own_rules::{Functional, OwnRules, Ruleset};
use crate::registry::{Rest, Type, Unevaluated, parameters};
use crate::value::{Items, Record, Value};
use crate::{Call, Function, catalogue};

const SYMMETRIES: [(&str, Images); 2] = [("mirrored", Images::Mirrored), ("turned", Images::Turned)];

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new(
            "ruleset",
            "A game of your own, which is called with a position. Each player has a rewrite rule such as \
             \"x. -> .x\", or a list of them, and the symmetry \"mirrored\" or \"turned\" adds their images. Or each \
             has a function from a position to a list of options. With one argument the game is impartial.",
        )
        .for_example(r#"r = ruleset("x. -> .x", ".o -> o."); r("..x.oox.x.")"#, "{3|2}")
        .takes(["left", "right", "symmetry"], ruleset),
        Function::new("parts", "An option that falls apart into these positions, for a ruleset of functions.")
            .for_example("r = ruleset(n -> [parts(a, n-a) for a in [1..n] where 2*a < n]); r(13)", "*3")
            .takes(["positions"], |_, Rest(parts)| Ok(Value::from(Record::Parts(Items::shared(parts))))),
        Function::new(
            "partizan_subtraction",
            "A heap from which each player may take one of their own amounts; or with no heap, that ruleset.",
        )
        .for_example("partizan_subtraction([1,2], [1,3], 8)", "^3")
        .takes(["left", "right"], |_, (left, right)| {
            let rules = Subtraction::new([left, right])?;
            let text = rules.to_text();
            Ok(of_entry(Entry::new(rules), text, |_, _| {}))
        })
        .takes(["left", "right", "heap"], |call, (left, right, heap): (_, _, u64)| {
            let game = Entry::new(Subtraction::new([left, right])?);
            game.start(Setup::Text(&heap.to_string()), &mut Vec::new(), call.budget).map(Unevaluated)
        }),
    ]
}

/// One player's moves.
#[derive(Clone)]
enum Moves {
    Rules(Vec<Arc<str>>),
    Function(Arc<Callable>),
}

parameters! {
    Moves: Type::Either(&[Type::Text, Type::List(&Type::Text), Type::Function]) => |value, call| match value {
        Value::Function(function) => Ok(Moves::Function(function.clone())),
        Value::Text(rule) => Ok(Moves::Rules(vec![rule.clone()])),
        _ if value.items().is_some() => call.read(value).map(Moves::Rules),
        _ => Err(value.is_not(r#"a rule such as "x. -> .x", a list of rules, or a function"#)),
    };
    Images: Type::Text => |value, _| {
        let word = value.text()?;
        images(word).ok_or_else(|| Error::domain(r#"a symmetry is "mirrored" or "turned""#))
    };
}

fn images(word: &str) -> Option<Images> {
    SYMMETRIES
        .into_iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(word.trim()))
        .map(|(_, images)| images)
}

fn ruleset(call: &Call, (left, right, symmetry): (Moves, Option<Moves>, Option<Images>)) -> Result<Ruleset> {
    match (left, right, symmetry) {
        (Moves::Rules(both), None, _) => rewriting(&both, &both, Images::None),
        (Moves::Rules(both), Some(Moves::Rules(word)), None)
            if let [word] = &word[..]
                && let Some(images) = images(word) =>
        {
            rewriting(&both, &both, images)
        }
        (Moves::Rules(left), Some(Moves::Rules(right)), _) => {
            rewriting(&left, &right, symmetry.unwrap_or_default())
        }
        (_, _, Some(_)) => call.at(2, Err(Error::domain("only rewrite rules take a symmetry"))),
        (Moves::Function(both), None, _) => Ok(functional(vec![both], call)),
        (Moves::Function(left), Some(Moves::Function(right)), _) => Ok(functional(vec![left, right], call)),
        _ => Err(Error::domain("either both players have rewrite rules, or both have functions")
            .with_help("a player with no move has the rules [], or the function p -> []")),
    }
}

/// The ruleset that takes what its entry does. `remark` sees each setup.
fn of_entry(entry: Entry, text: String, remark: impl Fn(&Call, Setup) + Send + Sync + 'static) -> Ruleset {
    let takes: Takes = entry.about().takes;
    let function = OwnRules::new(entry.clone(), text).into_function();
    let start = move |call: &Call, setup: Setup| {
        remark(call, setup);
        start(&entry, setup, call)
    };
    Ruleset(overloads::<false>(function, takes, Arc::new(start)).expect("it takes something"))
}

fn rewriting(left: &[Arc<str>], right: &[Arc<str>], images: Images) -> Result<Ruleset> {
    let rules = Rewriting::new(left, right, images)?;
    let side =
        |rules: &[Arc<str>]| match &Vec::from_iter(rules.iter().map(|rule| Style::Ascii.string(rule)))[..] {
            [only] => only.clone(),
            quoted => format!("[{}]", quoted.join(",")),
        };
    let symmetry = SYMMETRIES.iter().find(|symmetry| symmetry.1 == images);
    let symmetry = symmetry.map(|(word, _)| format!(r#", "{word}""#)).unwrap_or_default();
    let text = format!("ruleset({}, {}{symmetry})", side(left), side(right));
    Ok(of_entry(rules.entry(), text, move |call, setup| {
        if let Setup::Text(board) = setup
            && let Some(kind) = rules.miscased(board)
        {
            call.note(0, format!("case counts, and no rule names {kind}"));
        }
    }))
}

/// Several arguments are one position, their list.
fn functional(functions: Vec<Arc<Callable>>, call: &Call) -> Ruleset {
    let rules = Functional::new(functions, call.caller.session());
    Ruleset(OwnRules::of_functions(&rules).into_function().takes(
        ["position"],
        move |call, Rest(arguments)| {
            let position = match &arguments[..] {
                [] => return Err(Error::domain("a ruleset is called with a position")),
                [only] => only.clone(),
                _ => arguments.into(),
            };
            let mut notes = Vec::new();
            let start = rules.start(&position, &mut notes, call.budget)?;
            notes.into_iter().for_each(|note| call.note(0, note.message));
            catalogue::as_value(start, call.budget)
        },
    ))
}

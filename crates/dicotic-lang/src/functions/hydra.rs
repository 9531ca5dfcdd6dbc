//! The hydra, given in brackets or as its ordinal.

use dicotic_base::{Error, Result};
use dicotic_hydra::{Depth, Fight, Hydra, Regrowth, Strategy, Tie};
use dicotic_surreal::Ordinal;
use num_bigint::BigUint;

use crate::registry::{Type, parameters};
use crate::value::Value;
use crate::{Call, Function};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("hydra_ordinal", "The ordinal of a hydra in brackets.")
            .for_example(r#"hydra_ordinal("(((())))")"#, "omega^omega")
            .takes(["tree"], |_, hydra: Hydra| Ok(hydra.ordinal().clone())),
        Function::new(
            "hydra_length",
            "The chops in a fight. The strategy says deepest (the default) or shallowest, and \
             smallest (the default) or largest. The rule says what grows: \"kirby-paris\" (the default), \
             \"copies 2\" or \"heads\".",
        )
        .for_example(r#"hydra_length("(((())))", "shallowest largest")"#, "37")
        .takes(["tree", "strategy", "rule"], length),
        Function::new("hydra_extremes", "The lengths of the shortest and the longest fight.")
            .for_example(r#"hydra_extremes("(((())))")"#, "[20,37]")
            .takes(
                ["tree"],
                |call, hydra: Hydra| Ok(<[u64; 2]>::from(hydra.extremes(call.budget)?).to_vec()),
            ),
    ]
}

fn length(
    call: &Call,
    (hydra, strategy, rule): (Hydra, Option<Strategy>, Option<Regrowth>),
) -> Result<BigUint> {
    let mut fight = Fight::new(hydra, strategy.unwrap_or_default()).with_regrowth(rule.unwrap_or_default());
    fight.finish(call.budget).map_err(|error| fight.cut_off(error))
}

parameters! {
    Regrowth: Type::Text => |words, _| words.text()?.parse();
    Hydra: Type::Either(&[Type::Text, Type::Surreal]) => hydra;
    Strategy: Type::Text => |words, _| strategy(words.text()?);
}

fn hydra(tree: &Value, call: &Call) -> Result<Hydra> {
    match tree {
        Value::Text(text) => Hydra::read(text, call.budget),
        _ => call.read::<Ordinal>(tree).map(Hydra::from),
    }
}

fn strategy(words: &str) -> Result<Strategy> {
    let mut strategy = Strategy::default();
    for word in words.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
        match word {
            "deepest" => strategy.depth = Depth::Deepest,
            "shallowest" => strategy.depth = Depth::Shallowest,
            "smallest" => strategy.tie = Tie::Smallest,
            "largest" => strategy.tie = Tie::Largest,
            _ => {
                return Err(Error::domain(format!("{word} is not deepest, shallowest, smallest or largest")));
            }
        }
    }
    Ok(strategy)
}

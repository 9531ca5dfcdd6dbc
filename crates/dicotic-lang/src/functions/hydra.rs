//! The hydra, given in brackets or as its ordinal.

use dicotic_base::{Error, Result};
use dicotic_hydra::{Depth, Fight, Hydra, Strategy, Tie};

use crate::Function;
use crate::call::Call;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "hydra_ordinal(tree)",
        aliases: &[],
        summary: "The ordinal of a hydra in brackets.",
        example: (r#"hydra_ordinal("(((())))")"#, "omega^omega"),
        body: |call| Ok(hydra(call)?.ordinal().clone().into()),
    },
    Function {
        signature: "hydra_length(tree, strategy?)",
        aliases: &[],
        summary: "The chops in a fight. The strategy says deepest (the default) or shallowest, and smallest (the default) or largest.",
        example: (r#"hydra_length("(((())))", "shallowest largest")"#, "37"),
        body: |call| length(call),
    },
    Function {
        signature: "hydra_extremes(tree)",
        aliases: &[],
        summary: "The lengths of the shortest and the longest fight.",
        example: (r#"hydra_extremes("(((())))")"#, "[20,37]"),
        body: |call| Ok(<[u64; 2]>::from(hydra(call)?.extremes(call.budget)?).to_vec().into()),
    },
];

fn hydra(call: &Call) -> Result<Hydra> {
    match &call.values[0] {
        Value::Text(text) => call.read(0, |_| Hydra::read(text, call.budget).map_err(Error::unplaced)),
        _ => call.ordinal(0).map(Hydra::from),
    }
}

fn length(call: &Call) -> Result<Value> {
    let mut strategy = Strategy::default();
    let words = match call.values.get(1) {
        Some(Value::Text(words)) => &**words,
        Some(_) => call.read(1, |other| Err(other.is_not("a string")))?,
        None => "",
    };
    for word in words.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
        match word {
            "deepest" => strategy.depth = Depth::Deepest,
            "shallowest" => strategy.depth = Depth::Shallowest,
            "smallest" => strategy.tie = Tie::Smallest,
            "largest" => strategy.tie = Tie::Largest,
            _ => call.read(1, |_| {
                Err(Error::domain(format!("{word} is not deepest, shallowest, smallest or largest")))
            })?,
        }
    }
    let mut fight = Fight::new(hydra(call)?, strategy);
    Ok(fight.finish(call.budget).map_err(|error| fight.cut_off(error))?.into())
}

//! A function for each game of the catalogue. Its position is evaluated only as far as a question needs.

use std::sync::Arc;

use dicotic_base::{Error, Player, Result};
use dicotic_loopy::{Fate, prospects};
use dicotic_partizan::{About, Entry, Setup, Takes, Term};

use super::hackenbush::each;
use crate::registry::{Operand, Returned, Type, parameters};
use crate::value::Value;
use crate::{Call, Function, catalogue};

pub(super) fn functions() -> Vec<Function> {
    let winning = Function::new(
        "winning_moves",
        "The winning first moves of \"Left\" or \"Right\", named as on the board; or a list for \
             each. In a game that is no position they are its canonical options.",
    )
    .for_example(r#"winning_moves(clobber("xxo"))"#, r#"[["b1-c1"],[]]"#)
    .takes(["G"], |call, Operand(g)| {
        Player::BOTH.into_iter().map(|player| winning_moves(&g, player, call)).collect::<Result<Vec<_>>>()
    })
    .takes(["G", "player"], |call, (Operand(g), player)| winning_moves(&g, player, call));
    catalogue::built_in()
        .iter()
        .filter_map(|game| function(*game.about()))
        .chain([winning, super::hunts::function()])
        .chain(super::own_rules::functions())
        .chain(super::plays::functions())
        .collect()
}

pub(super) fn winning_moves(game: &Value, player: Player, call: &Call) -> Result<Vec<String>> {
    let Some(position) = game.as_position().filter(|_| game.is_loopy()) else {
        let short = call.at(0, call.read::<Term>(game))?;
        if game.is_loopy() {
            call.note(
                0,
                "a sum with a loopy game keeps only its value, so these are moves of the canonical form",
            );
        }
        return short.winning_moves(player, call.budget);
    };
    let winners =
        prospects(position, player, call.budget)?.into_iter().filter(|prospect| prospect.fate == Fate::Win);
    Ok(winners.map(|winner| winner.name).collect())
}

/// The function that gives the positions of a game, if it is to have one.
pub(crate) fn function(about: About) -> Option<Function> {
    let function = Function::new(about.name().leak(), about.summary)
        .also_called(about.aliases)
        .for_example(about.example.0, about.example.1);
    let start =
        move |call: &Call, setup: Setup| start(&call.session.catalogue.find(about.title)?, setup, call);
    if about.is_loopy {
        overloads::<true>(function, about.takes, Arc::new(start))
    } else {
        overloads::<false>(function, about.takes, Arc::new(start))
    }
}

/// The position that a call sets up.
pub(super) fn start(game: &Entry, setup: Setup, call: &Call) -> Result<Value> {
    let mut notes = Vec::new();
    let position = game.start(setup, &mut notes, call.budget);
    let position = if let Setup::Size { .. } = setup { position? } else { call.at(0, position)? };
    notes.into_iter().for_each(|note| call.note(0, note));
    catalogue::as_value(position, call.budget)
}

type Start = dyn Fn(&Call, Setup) -> Result<Value> + Send + Sync;

/// The function, with the overloads for what a game takes.
pub(super) fn overloads<const IS_LOOPY: bool>(
    function: Function,
    takes: Takes,
    start: Arc<Start>,
) -> Option<Function> {
    let start = move |call: &Call, setup: Setup| start(call, setup).map(Started::<IS_LOOPY>);
    let [by_size, by_board] = [start.clone(), start.clone()];
    let of_size = move |call: &Call, (rows, columns)| by_size(call, Setup::Size { rows, columns });
    let of_board = move |call: &Call, typed: Arc<str>| by_board(call, Setup::Text(&typed));
    Some(match takes {
        Takes::Text(name) => function.takes([name], move |call, Name(text)| start(call, Setup::Text(&text))),
        Takes::Board => function.takes(["board"], of_board),
        Takes::Size => function.takes(["rows", "columns"], of_size),
        Takes::BoardOrSize => function.takes(["board"], of_board).takes(["rows", "columns"], of_size),
        Takes::Graph => {
            function.takes(["graph", "tints"], move |call, (graph, tints): (Graph, Option<Tints>)| {
                let tints = &tints.map_or_else(Vec::new, |tints| tints.0);
                start(call, Setup::Graph { text: &graph.text, edges: &graph.edges, tints })
            })
        }
        _ => return None,
    })
}

/// A position that has just been set up.
struct Started<const IS_LOOPY: bool>(Value);

impl<const IS_LOOPY: bool> Returned for Started<IS_LOOPY> {
    const TYPE: Type = if IS_LOOPY { Type::Loopy } else { Type::Position };
    fn into_value(self, _: &Call) -> Result<Value> {
        Ok(self.0)
    }
}

/// A string, or an integer that stands for its digits.
struct Name(String);

#[derive(Default)]
struct Graph {
    text: String,
    edges: Vec<Vec<String>>,
}

struct Tints(Vec<(String, Player)>);

const NAME: Type = Type::Either(&[Type::Text, Type::Integer]);

parameters! {
    Name: NAME => |value, call| name(value, call).map(Name);
    Graph: Type::Either(&[Type::Text, Type::List(&Type::List(&NAME))]) => graph;
    Tints: Type::List(&Type::List(&NAME)) => tints;
}

fn name(value: &Value, call: &Call) -> Result<String> {
    if let Value::Text(text) = value {
        Ok(text.to_string())
    } else {
        Ok(value.integer(call.budget)?.to_string())
    }
}

fn graph(value: &Value, call: &Call) -> Result<Graph> {
    if let Value::Text(text) = value {
        return Ok(Graph { text: text.to_string(), ..Graph::default() });
    }
    let edges = each(value, "edge", |ends| match ends {
        [_] | [_, _] => ends.iter().map(|end| name(end, call)).collect(),
        _ => Err(Error::domain("expected a pair of vertices, or a lone one")),
    })?;
    Ok(Graph { edges, ..Graph::default() })
}

fn tints(value: &Value, call: &Call) -> Result<Tints> {
    Ok(Tints(each(value, "tint", |tint| match tint {
        [vertex, player] => Ok((name(vertex, call)?, call.read(player)?)),
        _ => Err(Error::domain(r#"expected a vertex and a player, as in [3,"L"]"#)),
    })?))
}

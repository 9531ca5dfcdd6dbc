//! Figures. `dicotic draw`, the workbench and Python's notebooks show them.

use std::sync::Arc;

use dicotic_base::{Error, Player, Result};
use dicotic_draw::Drawing;
use dicotic_partizan::Tree;
use dicotic_sylver::Semigroup;

use super::rulesets::winning_moves;
use crate::registry::{Operand, Unevaluated};
use crate::value::{Items, Value};
use crate::{Call, Function, figure};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new(
            "draw",
            "The figure of a game, a board, a sum of boards, a semigroup or a list. Numbers in a list are plotted, and \
             thermographs share a frame. Of two games, it shows how they compare.",
        )
        .for_example("draw(domineering(2,3) + domineering(2,2))", r#""A sum of games""#)
        .takes(["x"], |call, x: Value| call.at(0, x.figure(call.budget)))
        .takes(["x", "H"], |call, (Unevaluated(g), Unevaluated(h))| g.draw_against(&h, call.budget)),
        Function::new("draw_winning_moves", "A board, or a sum of boards, with each player's winning first moves marked.")
            .for_example("draw_winning_moves(domineering(3,3))", r#""The winning first moves""#)
            .takes(["G"], |call, Operand(g)| {
                let names = [winning_moves(&g, Player::Left, call)?, winning_moves(&g, Player::Right, call)?];
                let term = g.as_position().cloned().map_or_else(|| call.at(0, g.term()), Ok)?;
                term.draw_winning_moves(&names, call.budget)
            }),
        Function::new(
            "tree",
            "The tree of G as it is written, or of a position, with values and with dominated and reversible moves marked. \
             The style may say shared (each follower once), plain (no values or marks) and full (through numbers too).",
        )
        .for_example("tree({0,*|0}, 1)", r#""A game tree of 4 nodes""#)
        .takes(["G", "style"], |call, (g, style): (Operand, Arc<str>)| tree(call, &g.0, None, Some((1, &style))))
        .takes(["G", "depth", "style"], |call, (g, depth, style): (Operand, _, Option<Arc<str>>)| {
            tree(call, &g.0, depth, style.as_deref().map(|style| (2, style)))
        }),
        Function::new(
            "hasse",
            "The Hasse diagram of a list of games, or of semigroups by inclusion. Of one semigroup it is that of its gaps, \
             where a <= b if b - a is an element.",
        )
        .for_example("hasse(games_born_by(2))", r#""A Hasse diagram of 22 elements""#)
        .takes(["list"], |call, elements: Arc<Items>| {
            if call.arguments[0].is_semigroup() {
                return call.at(0, call.arguments[0].semigroup(call.budget))?.draw_gaps(call.budget);
            } else if elements.is_empty() {
                return call.at(0, Err(Error::domain("an empty list has no picture")));
            }
            let (drawing, count) = call.at(0, figure::hasse(&elements, call.budget))?;
            if count < elements.len() {
                call.note(0, format!("{} of these equal earlier ones, and are not drawn again", elements.len() - count));
            }
            Ok(drawing)
        }),
        Function::new("semigroup_tree", "The tree of all numerical semigroups, up to a genus.")
            .for_example("semigroup_tree(4)", r#""The numerical semigroups of genus up to 4""#)
            .takes(["genus"], |_, genus| Semigroup::draw_tree(genus)),
    ]
}

/// The `style` comes with its place among the arguments.
fn tree(call: &Call, game: &Value, depth: Option<usize>, style: Option<(usize, &str)>) -> Result<Drawing> {
    let mut tree = depth.map_or(Tree::default(), |depth| Tree::default().to_depth(depth));
    let (place, words) = style.unwrap_or_default();
    for word in words.split([' ', ',']).filter(|word| !word.is_empty()) {
        tree = match &*word.to_lowercase() {
            "shared" => tree.shared(),
            "plain" => tree.plain(),
            "full" => tree.full(),
            _ => {
                let error = Error::domain(format!("a tree has no style {}", crate::value::shortened(word)));
                return call.at(place, Err(error.with_help("its styles are shared, plain and full")));
            }
        };
    }
    let Value::Loopy(loopy) = game else { return tree.draw(&call.at(0, game.term())?, call.budget) };
    match &loopy.position {
        Some(position) if depth.is_some() => tree.plain().draw(position, call.budget),
        Some(position) => tree.plain().shared().draw(position, call.budget),
        None => {
            if call.arguments.len() > 1 {
                call.note(1, "a loopy game is drawn as its whole graph");
            }
            loopy.game.to_drawing(call.budget)
        }
    }
}

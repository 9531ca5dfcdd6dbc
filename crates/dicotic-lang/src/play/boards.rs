//! The games whose moves can be listed: boards, graphs, cakes and Hackenbush.

use std::fmt;
use std::sync::Arc;

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_draw::Drawing;
use dicotic_hackenbush::Picture;
use dicotic_partizan::{Game, Position};
use dicotic_rulesets::{Board, Cake, Colouring, Moves, Rules};

use super::{Advice, Playable, Scene, State, advice, number};

pub(super) fn start(game: &str, position: &str) -> Option<Result<State>> {
    fn state(position: Result<impl Moves>) -> Option<Result<State>> {
        Some(position.map(|position| Arc::new(Listed(position)) as State))
    }
    let sides = position
        .split_once(['x', ' '])
        .and_then(|(rows, columns)| number::<u32>(rows).ok().zip(number::<u32>(columns).ok()));
    let size = sides.ok_or_else(|| Error::syntax("expected a size such as 4x5"));
    match (game, game.parse::<Rules>()) {
        ("hackenbush", _) => state(position.parse().map(Hackenbush)),
        ("snort", _) => state(Colouring::snort(position)),
        ("col", _) => state(Colouring::col(position)),
        ("cutcake", _) => state(size.and_then(|(rows, columns)| Cake::cutcake(rows, columns))),
        ("maundycake", _) => state(size.and_then(|(rows, columns)| Cake::maundy(rows, columns))),
        (_, Ok(rules)) => state(sides.map_or_else(
            || Board::new(rules, position),
            |(rows, columns)| Board::empty(rules, rows as usize, columns as usize),
        )),
        _ => None,
    }
}

struct Listed<P>(P);

impl<P: Moves> Playable for Listed<P> {
    fn scene(&self, player: Player, budget: &Budget) -> Result<Scene> {
        Ok(Scene::Moves(self.0.moves(player, budget)?.into_iter().map(|(name, _)| name).collect()))
    }

    fn show(&self) -> String {
        self.0.to_string()
    }

    fn move_format(&self) -> &'static str {
        self.0.move_format()
    }

    fn has_move(&self, player: Player, budget: &Budget) -> Result<bool> {
        Ok(!self.0.moves(player, budget)?.is_empty())
    }

    /// Separators do not count, nor does the order of a domino's squares. A start that only one move has is enough.
    fn play(&self, player: Player, name: &str, budget: &Budget) -> Result<State> {
        let parts = |name: &str| {
            name.to_lowercase()
                .split(|c: char| !c.is_alphanumeric())
                .filter(|part| !part.is_empty())
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        let (mut moves, typed) = (self.0.moves(player, budget)?, parts(name));
        let fits = |known: &str| {
            parts(known).starts_with(&typed)
                || parts(known).concat() == typed.concat()
                || self.0.is_order_free() && parts(known).iter().rev().eq(&typed)
        };
        let fitting: Vec<usize> =
            (0..moves.len()).filter(|&i| !typed.is_empty() && fits(&moves[i].0)).collect();
        if let [only] = fitting[..] {
            return Ok(Arc::new(Listed(moves.swap_remove(only).1)));
        }
        let near: Vec<&str> = moves
            .iter()
            .map(|known| &*known.0)
            .filter(|known| parts(known).first() == typed.first())
            .take(12)
            .collect();
        let error = Error::domain(match (typed.first(), &near[..]) {
            (Some(start), []) => format!("{player} has no move that starts with {start}"),
            _ => format!("{name} is not a move for {player}"),
        });
        let known =
            if near.is_empty() { moves.iter().map(|known| &*known.0).take(12).collect() } else { near };
        Err(error.with_help(format!("among the legal moves are {}", known.join(" "))))
    }

    fn advise(&self, player: Player, budget: &Budget) -> Result<Option<Advice>> {
        let moves = self.0.moves(player, budget)?;
        for (name, option) in &moves[..if self.0.wins_first(player, budget)? { moves.len() } else { 0 }] {
            if !option.wins_first(player.opponent(), budget)? {
                return Ok(advice(Some(name.clone()), None));
            }
        }
        Ok(advice(None, moves.into_iter().next().map(|(name, _)| name)))
    }

    fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
        self.0.drawing(budget)
    }
}

struct Hackenbush(Picture);

impl Position for Hackenbush {
    fn value(&self, budget: &Budget) -> Result<Game> {
        self.0.value(budget)
    }

    fn wins_first(&self, player: Player, budget: &Budget) -> Result<bool> {
        self.0.wins_first(player, budget)
    }

    fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
        self.0.drawing(budget)
    }
}

impl Moves for Hackenbush {
    fn moves(&self, player: Player, budget: &Budget) -> Result<Vec<(String, Hackenbush)>> {
        let cuts = self.0.edges().enumerate().filter(|(_, edge)| edge.2.allows(player));
        cuts.map(|(i, _)| Ok(budget.poll().map(|()| ((i + 1).to_string(), Hackenbush(self.0.cut(i))))?))
            .collect()
    }

    fn move_format(&self) -> &'static str {
        "the number of the edge to cut, as 2"
    }
}

impl fmt::Display for Hackenbush {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self
            .0
            .edges()
            .zip(1u32..)
            .map(|(edge, i)| format!("edge {i}: {}, from {} to {}", edge.2, edge.0, edge.1))
            .collect();
        f.write_str(&if lines.is_empty() { "only the ground".to_owned() } else { lines.join("\n") })
    }
}

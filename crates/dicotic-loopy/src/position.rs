//! A position of a ruleset whose play need not end.

use dicotic_base::{Budget, Player, Result};
use dicotic_partizan::{Game, Part, Term};

use crate::{Fate, Graph, Loopy};

/// What a move in a loopy position leads to, for the player who makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospect {
    /// The name of the move.
    pub name: String,
    /// What best play then gives the mover.
    pub fate: Fate,
    /// How many more moves that takes, unless it is a draw.
    pub remoteness: Option<u32>,
}

impl Loopy {
    /// The game that is played from a position, with every legal move.
    ///
    /// # Errors
    /// A domain error if the term is not one position whose moves are known.
    pub fn of_position(position: &Term, budget: &Budget) -> Result<Loopy> {
        let options = |part: &Part, player| Ok(part.options(player, budget)?);
        let mut summands = Vec::new();
        position.as_played()?.summands(|summand| summands.push(summand));
        summands.into_iter().try_fold(Loopy::of_game(Game::ZERO, budget)?, |sum, summand| {
            sum.try_add(&Loopy::of_graph(Graph::explore(summand, options, budget)?.0), budget)
        })
    }

    /// A game that the same players win, draw or lose as the position does in misère play: whoever has no move
    /// is given one that ends the game.
    pub fn of_misere_position(position: &Term, budget: &Budget) -> Result<Loopy> {
        let options = |place: &Option<Part>, player| {
            let Some(part) = place else { return Ok(Vec::new()) };
            let options = part.options(player, budget)?;
            Ok(if options.is_empty() { vec![None] } else { options.into_iter().map(Some).collect() })
        };
        Ok(Loopy::of_graph(Graph::explore(Some(position.as_played()?), options, budget)?.0))
    }
}

/// Each of `player`'s moves in a position, with what it leads to.
pub fn prospects(position: &Term, player: Player, budget: &Budget) -> Result<Vec<Prospect>> {
    let moves = position.named_options(player, budget)?.unwrap_or_default();
    let firsts = moves.iter().map(|(_, option)| option.as_played()).collect::<Result<Vec<_>>>()?;
    // The root, which is `None`, leads to each option, so those are the first vertices.
    let options = |place: &Option<Part>, player| {
        let options =
            place.as_ref().map_or_else(|| Ok(firsts.clone()), |part| part.options(player, budget))?;
        Ok(options.into_iter().map(Some))
    };
    let (graph, places) = Graph::explore(None, options, budget)?;
    let outcomes = graph.outcomes(budget)?;
    let prospect = |((name, _), first): ((String, Term), &Part)| {
        let vertex =
            places.iter().position(|place| place.as_ref() == Some(first)).expect("it was explored") as u32;
        let fate = match outcomes.fate(vertex, player.opponent()) {
            Fate::Win => Fate::Loss,
            Fate::Draw => Fate::Draw,
            Fate::Loss => Fate::Win,
        };
        Prospect { name, fate, remoteness: outcomes.remoteness(vertex, player.opponent()) }
    };
    Ok(moves.into_iter().zip(&firsts).map(prospect).collect())
}

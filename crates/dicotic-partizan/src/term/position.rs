//! Positions, and the questions about a sum of them that need no value.

use std::any::Any;

use dicotic_base::{Budget, Error, Outcome, Player, Result, Truth};
use dicotic_draw::Drawing;
use dicotic_notation::working::{Formula, Working};

use super::{Prover, Shape, Term};
use crate::explain::Topic;
use crate::{Game, GeneralThermograph, Part};

/// A position of any game, such as a board, whose value may be costly to find. Front ends see nothing else.
///
/// A [`Rulebook`](crate::Rulebook) gets all of this through [`InPlay`](crate::InPlay). Implement it only for a
/// game with a theory of its own.
pub trait Position: Send + Sync {
    /// The value.
    fn value(&self, budget: &Budget) -> Result<Game>;

    /// Who wins. Override this if that is cheaper to find than the value.
    fn outcome(&self, budget: &Budget) -> Result<Outcome> {
        Ok(self.value(budget)?.outcome())
    }

    /// The atomic weight. Override this likewise.
    fn atomic_weight(&self, budget: &Budget) -> Result<Game> {
        self.value(budget)?.atomic_weight(budget)
    }

    /// Whether `player` wins moving first. Override this likewise.
    fn wins_first(&self, player: Player, budget: &Budget) -> Result<bool> {
        Ok(self.outcome(budget)?.wins_first(player))
    }

    /// The position as a sum of positions of rulesets, if it is one. Then a sum that holds it can be
    /// searched for its winner.
    fn parts(&self) -> Result<Option<Vec<Part>>> {
        Ok(None)
    }

    /// The independent regions whose sum it is, if its rules find them. Their moves keep their names.
    fn regions(&self) -> Option<Vec<Term>> {
        None
    }

    /// The value when every ko fight goes to `winner`. With no ko that matters, it is the value.
    fn bound(&self, _winner: Player, budget: &Budget) -> Result<Game> {
        self.value(budget)
    }

    /// The thermograph when nobody has ko threats, if a ko leaves the position with no value.
    fn ko_thermograph(&self, _budget: &Budget) -> Result<Option<GeneralThermograph>> {
        Ok(None)
    }

    /// The position after a move in another component, if that lifts a ban on retaking a ko.
    fn after_move_elsewhere(&self) -> Option<Term> {
        None
    }

    /// The position under rules that list every legal move, as misère play needs.
    fn as_played(&self) -> Result<Part> {
        Err(Error::domain(
            "only the value of this position is known, and this question needs all of its moves",
        ))
    }

    /// Whether it must be taken as a loopy game, since play may come round to a position that it has passed.
    fn is_loopy(&self, _budget: &Budget) -> Result<bool> {
        Ok(false)
    }

    /// Whether play can come round although it is not taken as [loopy](Position::is_loopy), since its own theory
    /// settles the cycles.
    fn hides_cycles(&self) -> bool {
        false
    }

    /// Each of `player`'s moves, by name, if they have names.
    fn named_options(&self, _player: Player, _budget: &Budget) -> Result<Option<Vec<(String, Term)>>> {
        Ok(None)
    }

    /// The names of `player`'s moves to the options that pass the test `wins`, if moves have names.
    /// Override this if there are too many to list. An option passes if a worse one does.
    fn moves_that_win(
        &self,
        player: Player,
        wins: &mut dyn FnMut(Term) -> Result<bool>,
        budget: &Budget,
    ) -> Result<Option<Vec<String>>> {
        self.named_options(player, budget)?.map(|options| passing(options, wins)).transpose()
    }

    /// The name of a move, as it stands in a sentence.
    fn move_in_words(&self, name: &str) -> String {
        if name.bytes().all(|byte| byte.is_ascii_digit()) { format!("move {name}") } else { name.to_owned() }
    }

    /// The steps by which the game's own theory answers a question, if it does. `name` stands for this position.
    fn working(&self, _topic: Topic, _name: &Formula, _budget: &Budget) -> Result<Option<Working>> {
        Ok(None)
    }

    /// A picture, if there is one.
    fn drawing(&self, _budget: &Budget) -> Result<Option<Drawing>> {
        Ok(None)
    }

    /// The picture with the moves of these names marked as `player`'s. The default marks none.
    fn drawing_of_moves(&self, _names: &[&str], _player: Player, budget: &Budget) -> Result<Option<Drawing>> {
        self.drawing(budget)
    }

    /// The position on one line, as its ruleset reads it.
    fn notation(&self) -> Option<String> {
        None
    }

    /// Text that it shares with just its images under the symmetries of its ruleset, which may negate it.
    fn likeness(&self) -> Option<String> {
        self.notation()
    }

    /// The position as a player sees it in a terminal.
    fn diagram(&self) -> Option<String> {
        self.notation()
    }

    /// The game for one who plays it, if its moves are too many for [`named_options`](Position::named_options).
    fn unlisted(&self) -> Option<&dyn Unlisted> {
        None
    }
}

/// A position whose moves are too many to list, so that it reads and chooses them itself.
pub trait Unlisted: Any {
    /// Whether `player` can move.
    fn has_move(&self, player: Player, budget: &Budget) -> Result<bool>;

    /// The position after the move, or why that is illegal.
    fn after(&self, player: Player, name: &str, budget: &Budget) -> Result<Term>;

    /// A winning move if there is one, and otherwise any; with whether it wins.
    fn advise(&self, player: Player, budget: &Budget) -> Result<Option<(String, Truth)>>;

    /// Any move, for when there is no time to find the best. Override this if advice can take long.
    fn quick_move(&self, player: Player, budget: &Budget) -> Result<Option<String>> {
        Ok(self.advise(player, budget)?.map(|(name, _)| name))
    }
}

pub(super) fn passing(
    options: Vec<(String, Term)>,
    wins: &mut dyn FnMut(Term) -> Result<bool>,
) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for (name, option) in options {
        if wins(option)? {
            names.push(name);
        }
    }
    Ok(names)
}

impl Term {
    /// The position that the term is, if it is one alone.
    pub fn as_position(&self) -> Option<&dyn Position> {
        if let Shape::Position(position) = self.shape() { Some(&**position) } else { None }
    }

    /// The [`regions`](Position::regions) of a position that has them, and otherwise the term alone.
    pub fn regions(&self) -> Vec<Term> {
        self.as_position().and_then(Position::regions).unwrap_or_else(|| vec![self.clone()])
    }

    /// Whether a position in it [hides cycles](Position::hides_cycles).
    pub fn hides_cycles(&self, budget: &Budget) -> Result<bool> {
        Ok(self.subterms(budget)?.iter().filter_map(|term| term.as_position()).any(Position::hides_cycles))
    }

    /// The value when every ko fight goes to `winner`.
    pub(crate) fn bound(&self, winner: Player, budget: &Budget) -> Result<Game> {
        match self.as_position() {
            Some(position) if position.hides_cycles() => position.bound(winner, budget),
            _ => self.value(budget),
        }
    }

    /// The position under rules that list every legal move.
    ///
    /// # Errors
    /// A domain error unless this is one position, whose moves are known.
    pub fn as_played(&self) -> Result<Part> {
        self.as_position().ok_or_else(|| Error::domain("expected one position of a ruleset"))?.as_played()
    }

    pub(crate) fn move_in_words(&self, name: &str) -> String {
        self.as_position().map_or(name.to_owned(), |position| position.move_in_words(name))
    }

    /// The picture of a position that has one.
    pub fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
        self.as_position().map_or(Ok(None), |position| position.drawing(budget))
    }

    /// Each of `player`'s moves by name, if this is a position whose moves have names.
    pub fn named_options(&self, player: Player, budget: &Budget) -> Result<Option<Vec<(String, Term)>>> {
        self.as_position().map_or(Ok(None), |position| position.named_options(player, budget))
    }

    /// Whether `player` wins moving first.
    pub fn wins_first(&self, player: Player, budget: &Budget) -> Result<bool> {
        match self.as_position() {
            _ if self.0.value.get().is_some() => Ok(self.outcome(budget)?.wins_first(player)),
            Some(position) => position.wins_first(player, budget),
            None => match Prover::new().search(self, budget)? {
                Some(search) => search.wins_first(player, budget),
                None => Ok(self.outcome(budget)?.wins_first(player)),
            },
        }
    }
}

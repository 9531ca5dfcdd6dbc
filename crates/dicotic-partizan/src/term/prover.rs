//! Who wins a sum that holds positions, by one search of the whole.

use std::fmt;

use dicotic_base::{Budget, Outcome, Player, Result};

use super::Term;
use crate::ruleset::{Contest, Outline, Shortcuts, Solvers, Threads, contest};
use crate::{Game, Shortcut};

/// Finds who wins games, and keeps what it learns for the next. [`Term::outcome`] needs none; this is for asking
/// many related questions, or for confirming an answer with some shortcuts switched off.
///
/// ```
/// # use dicotic_partizan::{About, Budget, InPlay, Options, Outcome, Player, Prover, Rulebook, Shortcut, Term};
/// struct Beans;
///
/// impl Rulebook for Beans {
///     type Position = u32;
///     # fn about(&self) -> About { About::new("Beans") }
///     fn moves(&self, heap: &u32, player: Player, options: &mut Options<u32>) {
///         heap.checked_sub(player.pick(1, 2)).into_iter().for_each(|rest| options.add(rest));
///     }
/// }
///
/// let heap = Term::position(InPlay::new(Beans, 30));
/// let prover = Prover::without(&[Shortcut::Values, Shortcut::Turns]);
/// assert_eq!(prover.outcome(&heap, &Budget::new())?, Outcome::Previous);
/// # Ok::<(), dicotic_partizan::Error>(())
/// ```
#[derive(Default)]
pub struct Prover(Solvers);

/// A game, ready to be searched: its positions, and the value of all else.
pub(super) struct Search<'a> {
    prover: &'a Prover,
    positions: Box<dyn Contest + 'a>,
    rest: Game,
}

impl Prover {
    /// A prover that takes every shortcut.
    pub fn new() -> Prover {
        Prover::default()
    }

    /// One that takes all but these.
    pub fn without(shortcuts: &[Shortcut]) -> Prover {
        Prover(Solvers::new(Shortcuts::without(shortcuts)))
    }

    /// Whether `player` wins moving first, found on all threads.
    pub fn wins_first(&self, game: &Term, player: Player, budget: &Budget) -> Result<bool> {
        match self.search(game, budget)? {
            Some(search) => search.wins_first(player, budget),
            None => game.wins_first(player, budget),
        }
    }

    /// Who wins.
    pub fn outcome(&self, game: &Term, budget: &Budget) -> Result<Outcome> {
        let wins_first = |player| self.wins_first(game, player, budget);
        Ok(Outcome::from_first_moves(wins_first(Player::Left)?, wins_first(Player::Right)?))
    }

    /// The search of a sum, if it has a position that can be searched and has no value yet.
    pub(super) fn search(&self, game: &Term, budget: &Budget) -> Result<Option<Search<'_>>> {
        let is_packed = self.0.shortcuts.has(Shortcut::Packing) && self.0.shortcuts.has(Shortcut::Splitting);
        let (mut parts, mut others) = (Vec::new(), Vec::new());
        for (sign, term) in game.summands(budget)? {
            let position = term.as_position().filter(|_| term.0.value.get().is_none());
            match position.map(|position| position.parts()).transpose()?.flatten() {
                Some(packed) if is_packed => parts.extend(packed.into_iter().map(|part| (part, sign))),
                Some(_) => parts.push((term.as_played()?, sign)),
                None => others.push((sign, term)),
            }
        }
        if parts.is_empty() {
            return Ok(None);
        }
        let mut rest = Game::ZERO;
        for (sign, term) in others {
            rest = rest.try_add(term.value(budget)?.signed(sign, budget)?, budget)?;
        }
        Ok(Some(Search { prover: self, positions: contest(&parts, &self.0), rest }))
    }
}

impl Search<'_> {
    pub(super) fn wins_first(&self, player: Player, budget: &Budget) -> Result<bool> {
        Ok(self.prover.0.relieved(self.positions.wins_first(self.rest, player, Threads::All, budget))?)
    }

    pub(super) fn outcome(&self, budget: &Budget) -> Result<Outcome> {
        let wins_first = |player| self.wins_first(player, budget);
        Ok(Outcome::from_first_moves(wins_first(Player::Left)?, wins_first(Player::Right)?))
    }

    pub(super) fn outline(&self, player: Player, budget: &Budget) -> Result<Outline> {
        Ok(self.positions.outline(self.rest, player, budget)?)
    }
}

impl fmt::Debug for Prover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover").finish_non_exhaustive()
    }
}

//! The moves of a sum, by name. The number of the summand comes first, and then the move on its board, or the
//! canonical option that a move in any other game leads to.

use dicotic_base::{Budget, Player, Result};
use dicotic_notation::Style;

use super::position::passing;
use super::{Prover, Term};
use crate::Game;

/// One summand of a sum, with Right if it is subtracted.
struct Summand<'a> {
    all: &'a [(Player, &'a Term)],
    place: usize,
}

impl Summand<'_> {
    fn term(&self) -> &Term {
        self.all[self.place].1
    }

    fn sign(&self) -> Player {
        self.all[self.place].0
    }

    /// The player that `player` is in it.
    fn mover(&self, player: Player) -> Player {
        self.sign().pick(player, player.opponent())
    }

    /// The sum, with `option` in its place.
    fn replaced(&self, option: &Term) -> Term {
        let signed =
            |sign: Player, term: &Term| if sign == Player::Left { term.clone() } else { -term.clone() };
        let others = self.all.iter().enumerate().filter(|&(place, _)| place != self.place);
        others.fold(signed(self.sign(), option), |sum, (_, &(sign, term))| sum + signed(sign, term))
    }

    fn numbered(&self, name: &str) -> String {
        if self.all.len() > 1 { format!("{}: {name}", self.place + 1) } else { name.to_owned() }
    }
}

impl Term {
    /// Each is named by its value, or with the `sign` Right by the negative of that.
    fn canonical_options(
        &self,
        player: Player,
        sign: Player,
        budget: &Budget,
    ) -> Result<Vec<(String, Term)>> {
        let named = |option: Game| {
            let text = option.signed(sign, budget)?.to_text(Style::Ascii, budget)?;
            Ok((format!("to {text}"), option.into()))
        };
        self.value(budget)?.try_options(player, budget)?.into_iter().map(named).collect()
    }

    /// `player`'s moves on the board of a summand that has this `sign`, or else to its canonical options.
    pub(crate) fn options_by_name(
        &self,
        player: Player,
        sign: Player,
        budget: &Budget,
    ) -> Result<Vec<(String, Term)>> {
        self.named_options(player, budget)?.map_or_else(|| self.canonical_options(player, sign, budget), Ok)
    }

    /// The names of `player`'s winning first moves. A move in a game that is no position is named by
    /// the canonical option that it leads to. In a sum, the number of the summand comes first.
    pub fn winning_moves(&self, player: Player, budget: &Budget) -> Result<Vec<String>> {
        let all = &self.summands(budget)?;
        let prover = Prover::new();
        let mut names = Vec::new();
        for summand in (0..all.len()).map(|place| Summand { all, place }) {
            let mut wins = |option: Term| {
                let after = summand.replaced(&option);
                // A lone position has solvers of its own, which may know much already.
                let reply_wins = match after.as_position() {
                    Some(_) => after.wins_first(player.opponent(), budget)?,
                    None => prover.wins_first(&after, player.opponent(), budget)?,
                };
                Ok(!reply_wins)
            };
            let position = summand.term().as_position();
            let named =
                position.map(|position| position.moves_that_win(summand.mover(player), &mut wins, budget));
            let winners = match named.transpose()?.flatten() {
                Some(winners) => winners,
                None => passing(
                    summand.term().canonical_options(summand.mover(player), summand.sign(), budget)?,
                    &mut wins,
                )?,
            };
            names.extend(winners.iter().map(|name| summand.numbered(name)));
        }
        Ok(names)
    }

    /// Each of `player`'s moves, with the sum that it leads to.
    pub(super) fn moves(&self, player: Player, budget: &Budget) -> Result<Vec<(String, Term)>> {
        let all = &self.summands(budget)?;
        let mut moves = Vec::new();
        for summand in (0..all.len()).map(|place| Summand { all, place }) {
            let options = summand.term().options_by_name(summand.mover(player), summand.sign(), budget)?;
            moves.extend(
                options.iter().map(|(name, option)| (summand.numbered(name), summand.replaced(option))),
            );
        }
        Ok(moves)
    }
}

//! Misère play, in which a player with no move wins. A game counts as it is [played](crate::played).

use dicotic_base::{Budget, Error, Outcome, Player, Result, deep};
use dicotic_impartial::misere;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::played::{Id, Node, Played};
use crate::ruleset::Trail;
use crate::{Form, Part, Term};

struct Search<'a> {
    played: Played<'a>,
    /// For each position, whether each starter is known to win.
    wins: Vec<[Option<bool>; 2]>,
    budget: &'a Budget,
}

impl Search<'_> {
    fn known(&self, game: Id, player: Player) -> Option<bool> {
        self.wins.get(game)?[player as usize]
    }

    fn wins_first(&mut self, game: Id, player: Player, trail: Trail<(Id, Player)>) -> Result<bool> {
        if let Some(known) = self.known(game, player) {
            return Ok(known);
        }
        let turn = (game, player);
        let trail = trail.through(&turn)?;
        let options = self.played.options(game, player)?;
        let mut wins = options.is_empty()
            || options.iter().any(|&option| self.known(option, player.opponent()) == Some(false));
        for option in options {
            wins = wins || !deep(|| self.wins_first(option, player.opponent(), trail))?;
        }
        self.wins.resize(self.wins.len().max(game + 1), [None; 2]);
        self.wins[game][player as usize] = Some(wins);
        self.budget.advance(1);
        Ok(wins)
    }
}

fn outcome(start: impl FnOnce(&mut Played) -> Result<Id>, budget: &Budget) -> Result<Outcome> {
    let mut search = Search { played: Played::new(budget), wins: Vec::new(), budget };
    let game = start(&mut search.played)?;
    let span = tracing::debug_span!("misere", positions = tracing::field::Empty).entered();
    let mut wins = |starter| search.wins_first(game, starter, Trail::START);
    let outcome =
        wins(Player::Left).and_then(|left| Ok(Outcome::from_first_moves(left, wins(Player::Right)?)));
    span.record("positions", search.wins.len());
    outcome
}

impl Form {
    /// Who wins if the last player to move loses.
    ///
    /// ```
    /// # use dicotic_base::{Budget, Outcome};
    /// # use dicotic_partizan::Form;
    /// let [zero, also_zero] = ["0", "*2+*2"].map(|text| text.parse::<Form>().unwrap());
    /// assert_eq!(zero.misere_outcome(&Budget::new())?, Outcome::Next);
    /// assert_eq!(also_zero.misere_outcome(&Budget::new())?, Outcome::Previous);
    /// # Ok::<(), dicotic_base::Error>(())
    /// ```
    pub fn misere_outcome(self, budget: &Budget) -> Result<Outcome> {
        outcome(|played| Ok(played.id(Node::Form(self))), budget)
    }
}

impl Part {
    /// Who wins if the last player to move loses. Only the ruleset's [`options`](crate::Ruleset::options) are
    /// used, so they must leave out no move.
    pub fn misere_outcome(&self, budget: &Budget) -> Result<Outcome> {
        outcome(|played| Ok(played.id(Node::Part(self.clone()))), budget)
    }
}

impl Term {
    /// Who wins the game as it is written, if the last player to move loses. A position is played by
    /// its own rules, not as its canonical form.
    pub fn misere_outcome(&self, budget: &Budget) -> Result<Outcome> {
        outcome(|played| played.read(self), budget)
    }

    /// The misère canonical form of the game as it is written.
    ///
    /// # Errors
    /// A domain error unless both players have the same options throughout.
    pub fn misere_form(&self, budget: &Budget) -> Result<misere::Form> {
        fn of(
            game: Id,
            trail: Trail<Id>,
            played: &mut Played,
            memo: &mut FxHashMap<Id, misere::Form>,
        ) -> Result<misere::Form> {
            if let Some(&known) = memo.get(&game) {
                return Ok(known);
            }
            let trail = trail.through(&game)?;
            let mut side = |player| -> Result<FxHashSet<_>> {
                played
                    .options(game, player)?
                    .into_iter()
                    .map(|option| deep(|| of(option, trail, played, memo)))
                    .collect()
            };
            let (left, right) = (side(Player::Left)?, side(Player::Right)?);
            if left != right {
                return Err(Error::domain(
                    "this game is not impartial: somewhere the players have different options",
                ));
            }
            Ok(*memo.entry(game).or_insert(misere::Form::new(left)))
        }
        let mut played = Played::new(budget);
        of(played.read(self)?, Trail::START, &mut played, &mut FxHashMap::default())
    }
}

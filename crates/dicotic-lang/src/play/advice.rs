//! The engine's choice of a move.

use std::time::Duration;

use dicotic_base::{Budget, ErrorKind, Player, Result, Truth};
use dicotic_loopy::{Fate, Prospect};
use dicotic_partizan::endgame::{Choice, Endgame};
use dicotic_partizan::{Term, Verb};
use dicotic_surreal::Dyadic;

use super::Match;
use super::component::Component;
use crate::catalogue;

/// How long a guess may look one move ahead, and a sum be scored when a search for its winner could do instead.
const GLANCE: Duration = Duration::from_millis(300);

/// A move, and what is known of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The move, as [`Match::play`] reads it.
    pub name: String,
    /// Whether it wins, or `None` if that is not known. If it is known to lose, every move does.
    pub wins: Option<bool>,
    /// Whether it holds a draw in a loopy game, where no move wins. Then `wins` is `None`.
    pub draws: bool,
    /// In a sum, the best score that can be secured, if that was found. The move secures it, and Left wants it high.
    pub score: Option<Dyadic>,
}

impl Advice {
    fn new((name, wins): (String, Truth)) -> Advice {
        Advice {
            name,
            wins: (wins != Truth::Unknown).then_some(wins == Truth::True),
            draws: false,
            score: None,
        }
    }
}

/// A move that is chosen with no search.
struct Guess {
    name: String,
    /// How much it adds to the mover's lead in the number of moves at hand.
    gain: i64,
}

impl Component {
    fn advise(&self, player: Player, budget: &Budget) -> Result<Option<Advice>> {
        if let Some(position) = self.unlisted() {
            return Ok(position.advise(player, budget)?.map(Advice::new));
        } else if catalogue::is_loopy(&self.position, budget)? {
            return self.advise_in_cycles(player, budget);
        }
        let moves = self.moves(player, budget)?;
        if self.position.wins_first(player, budget)? {
            for (name, option) in &moves {
                if !option.wins_first(player.opponent(), budget)? {
                    return Ok(Some(Advice::new((name.clone(), Truth::True))));
                }
            }
        }
        Ok(moves.into_iter().next().map(|(name, _)| Advice::new((name, Truth::False))))
    }

    /// The quickest win, since a slower one might never end; else a draw; else the slowest loss.
    fn advise_in_cycles(&self, player: Player, budget: &Budget) -> Result<Option<Advice>> {
        let cost = |prospect: &Prospect| match prospect.fate {
            Fate::Win => (0, prospect.remoteness),
            Fate::Draw => (1, None),
            Fate::Loss => (2, prospect.remoteness.map(|moves| u32::MAX - moves)),
        };
        let best = dicotic_loopy::prospects(&self.position, player, budget)?.into_iter().min_by_key(cost);
        Ok(best.map(|Prospect { name, fate, .. }| {
            let draws = fate == Fate::Draw;
            Advice { name, wins: (!draws).then_some(fate == Fate::Win), draws, score: None }
        }))
    }

    /// A move here that wins the sum of this and the `rest`.
    fn winning_move(&self, rest: &Term, player: Player, budget: &Budget) -> Result<Option<String>> {
        let Some(position) = self.position.as_position() else { return Ok(None) };
        let mut is_found = false;
        let mut is_first_win = |option: Term| {
            let wins = !is_found && !(option + rest.clone()).wins_first(player.opponent(), budget)?;
            is_found |= wins;
            Ok(wins)
        };
        Ok(position.moves_that_win(player, &mut is_first_win, budget)?.unwrap_or_default().pop())
    }

    fn guess(&self, player: Player, budget: &Budget) -> Result<Option<Guess>> {
        if let Some(position) = self.unlisted() {
            return Ok(position.quick_move(player, budget)?.map(|name| Guess { name, gain: 0 }));
        }
        let glance = budget.share(GLANCE);
        let lead = |position: &Term| {
            let count = |player| Some(position.named_options(player, &glance).ok()??.len() as i64);
            Some(count(player)? - count(player.opponent())?)
        };
        let before = lead(&self.position);
        let rate = |(name, option): (String, Term)| {
            let gain =
                before.filter(|_| glance.poll().is_ok()).and_then(|before| Some(lead(&option)? - before));
            Guess { name, gain: gain.unwrap_or(i64::MIN) }
        };
        Ok(self.moves(player, budget)?.into_iter().map(rate).max_by_key(|guess| guess.gain))
    }
}

impl Match {
    /// A winning move if there is one, and otherwise any, unless the game is over. In Go, and in a sum whose values
    /// are quickly found, it also secures the best score.
    ///
    /// A ko, or a sum in which a loopy game or Sylver Coinage is in play beside another, gets a move that is not proved best.
    pub fn advise(&self, budget: &Budget) -> Result<Option<Advice>> {
        let player = self.turn;
        let live = self.live(budget)?;
        if self.is_over(budget)? {
            return Ok(None);
        } else if let Some(advice) = self.by_score(&live, budget)? {
            return Ok(Some(advice));
        } else if let [(place, only)] = live[..] {
            let advice = only.advise(player, budget)?;
            return Ok(advice.map(|advice| Advice { name: self.name(place, &advice.name), ..advice }));
        }
        for (_, component) in &live {
            if component.about.allow(Verb::Evaluate).is_err()
                || catalogue::is_loopy(&component.position, budget)?
            {
                return self.guess(Truth::Unknown, budget);
            }
        }
        for &(place, component) in &live {
            let others = live.iter().filter(|other| other.0 != place).map(|other| other.1.position.clone());
            let rest = others.reduce(|sum, next| sum + next).expect("there is another component");
            if let Some(name) = component.winning_move(&rest, player, budget)? {
                return Ok(Some(Advice::new((self.name(place, &name), Truth::True))));
            }
        }
        self.guess(Truth::False, budget)
    }

    fn by_score(&self, live: &[(usize, &Component)], budget: &Budget) -> Result<Option<Advice>> {
        for (_, component) in live {
            if component.unlisted().is_some() || catalogue::is_loopy(&component.position, budget)? {
                return Ok(None);
            }
        }
        let has_regions = |(_, one): &(usize, &Component)| {
            one.position.as_position().is_some_and(|it| it.regions().is_some())
        };
        if live.iter().any(has_regions) {
            return self.best_scoring(live, budget);
        } else if live.len() < 2 {
            return Ok(None);
        }
        match self.best_scoring(live, &budget.share(GLANCE)) {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            advice => advice,
        }
    }

    fn best_scoring(&self, live: &[(usize, &Component)], budget: &Budget) -> Result<Option<Advice>> {
        let Some(sum) = live.iter().map(|(_, one)| one.position.clone()).reduce(|sum, next| sum + next)
        else {
            return Ok(None);
        };
        let mut endgame = Endgame::new(&sum, budget)?;
        let best = endgame.best_moves(self.turn)?;
        let Some(first) = best.first() else { return Ok(None) };
        let lead = self.turn.signed(first.score.clone()).sign();
        let (choice, wins) = if endgame.has_ko() {
            (first, if lead.is_gt() { Truth::True } else { Truth::Unknown })
        } else if lead.is_eq() {
            // The score leaves it to the last move.
            let winners = sum.winning_moves(self.turn, budget)?;
            let is_winner = |Choice { summand, name, .. }: &&Choice| {
                winners.contains(&if live.len() > 1 { format!("{summand}: {name}") } else { name.clone() })
            };
            best.iter().find(is_winner).map_or((first, Truth::False), |winner| (winner, Truth::True))
        } else {
            (first, lead.is_gt().into())
        };
        let advice = Advice::new((self.name(live[choice.summand - 1].0, &choice.name), wins));
        Ok(Some(Advice { score: (!endgame.has_ko()).then(|| choice.score.clone()), ..advice }))
    }

    /// The same, but after so much `patience` it settles for a likely move, of which it is not known whether it wins.
    pub fn advise_within(&self, patience: Duration, budget: &Budget) -> Result<Option<Advice>> {
        match self.advise(&budget.share(patience)) {
            Err(error) if error.kind() == ErrorKind::Limit => self.guess(Truth::Unknown, budget),
            advice => advice,
        }
    }

    /// The components in which somebody can move, each with its place.
    fn live(&self, budget: &Budget) -> Result<Vec<(usize, &Component)>> {
        let mut live = Vec::new();
        for (place, component) in self.components.iter().enumerate() {
            if component.has_move(self.turn, budget)? || component.has_move(self.turn.opponent(), budget)? {
                live.push((place, component));
            }
        }
        Ok(live)
    }

    fn guess(&self, wins: Truth, budget: &Budget) -> Result<Option<Advice>> {
        let mut guesses = Vec::new();
        for (place, component) in self.components.iter().enumerate() {
            guesses.extend(component.guess(self.turn, budget)?.map(|guess| (place, guess)));
        }
        let best = guesses.into_iter().max_by_key(|(_, guess)| guess.gain);
        Ok(best.map(|(place, guess)| Advice::new((self.name(place, &guess.name), wins))))
    }
}

//! A match in any game of the catalogue.

use std::any::Any;

use dicotic_base::{Budget, Error, Player, Result, Truth};
use dicotic_draw::Drawing;
use dicotic_hydra::Hydra;
use dicotic_loopy::{Fate, Prospect};
use dicotic_partizan::{About, Entry, Position, Setup, Takes, Term, Unlisted, Verb};
use dicotic_surreal::Contorted;

use crate::Session;
use crate::catalogue::{self, contorted, heaps, hydra, sylver};

/// The most moves that an error suggests.
const SUGGESTED: usize = 12;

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
}

impl Advice {
    fn new((name, wins): (String, Truth)) -> Advice {
        Advice { name, wins: (wins != Truth::Unknown).then_some(wins == Truth::True), draws: false }
    }
}

/// A position as data, for a program that shows it in its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scene {
    /// The names of the legal moves on a board, a graph, a cake or a picture.
    Moves(Vec<String>),
    /// The heaps.
    Heaps(Vec<u32>),
    /// The fractions of Contorted Fractions.
    Fractions(Contorted),
    /// The position of Sylver Coinage, once a number has been named.
    Coinage(Option<dicotic_sylver::Position>),
    /// The hydra.
    Hydra(Hydra),
}

/// A game in progress, in which a player who cannot move loses.
///
/// ```
/// # use dicotic_lang::{Budget, Match, Player};
/// let budget = Budget::new();
/// let mut nim = Match::new("nim", "3 4 5", Player::Left, &budget)?;
/// let advice = nim.advise(&budget)?.unwrap();
/// assert_eq!((&*advice.name, advice.wins), ("3 to 1", Some(true)));
/// nim.play(&advice.name, &budget)?;
/// assert_eq!(nim.show(), "heaps: 1 4 5");
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    about: About,
    position: Term,
    earlier: Vec<Term>,
    starter: Player,
    notes: Vec<String>,
}

/// Text such as `4x5` as a size, if the game is played on one.
fn setup<'a>(about: &About, text: &'a str) -> Setup<'a> {
    let sides = text
        .split_once(['x', '×', ',', ' '])
        .filter(|_| !matches!(about.takes, Takes::Text(_) | Takes::Nothing));
    match sides.map(|(rows, columns)| (rows.parse(), columns.parse())) {
        Some((Ok(rows), Ok(columns))) => Setup::Size { rows, columns },
        _ => Setup::Text(text),
    }
}

/// The words of a move's name, since case and separators do not count.
fn words(name: &str) -> Vec<String> {
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

impl Match {
    /// Starts a built-in game from a position.
    ///
    /// | `game` | `position` |
    /// |---|---|
    /// | A heap game's name or code, such as `nim`, `kayles` or `0.77` | The heaps |
    /// | `hackenbush` | A picture |
    /// | `contorted` | The fractions |
    /// | `sylver` | The numbers named |
    /// | `hydra` | A tree |
    /// | Any other | What its function takes as text, or a size such as `4x5` |
    pub fn new(game: &str, position: &str, starter: Player, budget: &Budget) -> Result<Match> {
        Match::of(&Session::new().ruleset(game)?, position, starter, budget)
    }

    /// Starts any game of a [session's catalogue](Session::ruleset).
    pub fn of(game: &Entry, position: &str, starter: Player, budget: &Budget) -> Result<Match> {
        let about = *game.about();
        let mut notes = Vec::new();
        let position = game.start(setup(&about, position), &mut notes, budget)?;
        position.as_position().ok_or_else(|| Error::domain(format!("{} gives no position", about.title)))?;
        Ok(Match { about, position, earlier: Vec::new(), starter, notes })
    }

    /// How the starting position was read, where it could have been read in another way.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn unlisted(&self) -> Option<&dyn Unlisted> {
        self.position.as_position().and_then(Position::unlisted)
    }

    fn moves(&self, budget: &Budget) -> Result<Vec<(String, Term)>> {
        Ok(self.position.named_options(self.turn(), budget)?.unwrap_or_default())
    }

    /// Whether one player makes every move, as against the hydra.
    pub fn is_solitaire(&self) -> bool {
        self.about.is_solitaire
    }

    /// Whose turn it is.
    pub fn turn(&self) -> Player {
        if self.about.is_solitaire || self.earlier.len().is_multiple_of(2) {
            self.starter
        } else {
            self.starter.opponent()
        }
    }

    /// The position, as text.
    pub fn show(&self) -> String {
        self.position.as_position().and_then(Position::diagram).unwrap_or_default()
    }

    /// The position, as data.
    pub fn scene(&self, budget: &Budget) -> Result<Scene> {
        let unlisted = self.unlisted().map_or(&() as &dyn Any, |position| position);
        Ok(if let Some(heaps) = unlisted.downcast_ref::<heaps::Heaps>() {
            Scene::Heaps(heaps.sizes()?)
        } else if let Some(contorted::Fractions(fractions)) = unlisted.downcast_ref() {
            Scene::Fractions(fractions.clone())
        } else if let Some(sylver::Coinage(named)) = unlisted.downcast_ref() {
            Scene::Coinage(named.clone())
        } else if let Some(hydra::Battle { hydra, .. }) = unlisted.downcast_ref() {
            Scene::Hydra(hydra.clone())
        } else {
            Scene::Moves(self.moves(budget)?.into_iter().map(|(name, _)| name).collect())
        })
    }

    /// The position as a picture, if the game has one.
    pub fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
        if self.about.allow(Verb::Draw).is_ok() { self.position.drawing(budget) } else { Ok(None) }
    }

    /// What the name of a move says, with an example.
    pub fn move_format(&self) -> &'static str {
        self.about.move_format
    }

    /// Whether the player whose turn it is has no move.
    pub fn is_over(&self, budget: &Budget) -> Result<bool> {
        match self.unlisted() {
            Some(position) => Ok(!position.has_move(self.turn(), budget)?),
            None => Ok(self.moves(budget)?.is_empty()),
        }
    }

    /// Makes a move. An illegal one is refused, and changes nothing.
    pub fn play(&mut self, name: &str, budget: &Budget) -> Result<()> {
        let next = match self.unlisted() {
            Some(position) => position.after(self.turn(), name.trim(), budget)?,
            None => self.after(name.trim(), budget)?,
        };
        self.earlier.push(std::mem::replace(&mut self.position, next));
        Ok(())
    }

    /// A move may be typed with other separators, or only so far that no other starts in the same way.
    fn after(&self, name: &str, budget: &Budget) -> Result<Term> {
        let moves = self.moves(budget)?;
        if let Some((_, option)) = moves.iter().find(|(known, _)| known == name) {
            return Ok(option.clone());
        }
        let typed = words(name);
        let fits = |(known, _): &&(String, Term)| {
            let known = words(known);
            let is_reversed = self.about.is_order_free && known.iter().rev().eq(&typed);
            !typed.is_empty()
                && (known.starts_with(&typed) || known.concat() == typed.concat() || is_reversed)
        };
        if let [(_, only)] = moves.iter().filter(fits).collect::<Vec<_>>()[..] {
            return Ok(only.clone());
        }
        let names = || moves.iter().map(|(known, _)| known.as_str());
        let near: Vec<&str> =
            names().filter(|known| words(known).first() == typed.first()).take(SUGGESTED).collect();
        let error = Error::domain(match (typed.first(), &near[..]) {
            (Some(start), []) => format!("{} has no move that starts with {start}", self.turn()),
            _ => format!("{name} is not a move for {}", self.turn()),
        });
        let known = if near.is_empty() { names().take(SUGGESTED).collect() } else { near };
        Err(error.with_help(format!("among the legal moves are {}", known.join(", "))))
    }

    /// A winning move if there is one, and otherwise any, unless the game is over.
    pub fn advise(&self, budget: &Budget) -> Result<Option<Advice>> {
        let player = self.turn();
        if let Some(position) = self.unlisted() {
            return Ok(position.advise(player, budget)?.map(Advice::new));
        } else if catalogue::is_loopy(&self.position, budget)? {
            return self.advise_in_cycles(budget);
        }
        let moves = self.moves(budget)?;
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
    fn advise_in_cycles(&self, budget: &Budget) -> Result<Option<Advice>> {
        let cost = |prospect: &Prospect| match prospect.fate {
            Fate::Win => (0, prospect.remoteness),
            Fate::Draw => (1, None),
            Fate::Loss => (2, prospect.remoteness.map(|moves| u32::MAX - moves)),
        };
        let best =
            dicotic_loopy::prospects(&self.position, self.turn(), budget)?.into_iter().min_by_key(cost);
        Ok(best.map(|Prospect { name, fate, .. }| {
            let draws = fate == Fate::Draw;
            Advice { name, wins: (!draws).then_some(fate == Fate::Win), draws }
        }))
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.earlier.pop().map(|position| self.position = position).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whoever_is_advised_of_a_win_goes_on_to_win() {
        let budget = Budget::new();
        for (game, position) in [
            ("nim", "3 4 5"),
            ("kayles", "7 9"),
            ("grundy", "11"),
            ("1,3,4", "16"),
            ("hackenbush", "e(l;r);LR;EE"),
            ("contorted", "2/5 -1/3 -1/7"),
            ("sylver", "6 7"),
            ("sylver", "4 6"),
            ("domineering", "3x4"),
            ("cram", "...|..#"),
            ("clobber", "xoxo|oxox"),
            ("amazons", "x..|..o"),
            ("konane", "xo.o|ox.."),
            ("fission", "...|.x.|..."),
            ("toads-and-frogs", "TT..FF"),
            ("ski-jumps", "L..|..R|..."),
            ("toppling-dominoes", "lrel"),
            ("snort", ".-.-.-."),
            ("col", ".-.(-.;-L)"),
            ("cutcake", "3x4"),
            ("maundy-cake", "4x6"),
        ] {
            for starter in Player::BOTH {
                let mut play = Match::new(game, position, starter, &budget).unwrap();
                let (start, mut verdicts) = (play.show(), Vec::new());
                assert!(play.play("99 z", &budget).is_err());
                while let Some(advice) = play.advise(&budget).unwrap() {
                    assert_eq!(play.is_over(&budget), Ok(false));
                    verdicts.push(advice.wins.unwrap());
                    play.play(&advice.name, &budget).unwrap();
                }
                assert_eq!(play.is_over(&budget), Ok(true));
                assert!(
                    verdicts.iter().rev().zip([true, false].iter().cycle()).all(|(a, b)| a == b),
                    "{game} {verdicts:?}"
                );
                while play.undo() {}
                assert_eq!(play.show(), start);
            }
        }
    }
}

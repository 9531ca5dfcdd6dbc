//! One interface for playing any of the games.

mod boards;
mod heaps;
mod numbers;

use std::sync::Arc;

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_draw::Drawing;
use dicotic_hydra::Hydra;
use dicotic_surreal::Contorted;

/// A move, and what is known of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The move, as [`Match::play`] reads it.
    pub name: String,
    /// Whether it wins, or `None` if that is not known. If it is known to lose, every move does.
    pub wins: Option<bool>,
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

type State = Arc<dyn Playable>;

trait Playable: Send + Sync {
    fn show(&self) -> String;

    fn scene(&self, player: Player, budget: &Budget) -> Result<Scene>;

    /// What the name of a move says.
    fn move_format(&self) -> &'static str;

    fn has_move(&self, player: Player, budget: &Budget) -> Result<bool>;

    /// The position after the move, or why that is illegal.
    fn play(&self, player: Player, name: &str, budget: &Budget) -> Result<State>;

    /// A winning move if there is one, and otherwise any.
    fn advise(&self, player: Player, budget: &Budget) -> Result<Option<Advice>>;

    fn drawing(&self, _budget: &Budget) -> Result<Option<Drawing>> {
        Ok(None)
    }
}

fn advice(winner: Option<String>, any: Option<String>) -> Option<Advice> {
    let wins = Some(winner.is_some());
    winner.or(any).map(|name| Advice { name, wins })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;:>".contains(c))
        .filter(|word| !["", "-", "to"].contains(word))
}

fn number<T: std::str::FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| Error::syntax(format!("{word:?} is not a whole number that fits here")))
}

/// A game in progress, in which a player who cannot move loses.
///
/// ```
/// # use dicotic_base::{Budget, Player};
/// # use dicotic_lang::Match;
/// let budget = Budget::new();
/// let mut nim = Match::new("nim", "3 4 5", Player::Left, &budget)?;
/// let advice = nim.advise(&budget)?.unwrap();
/// assert_eq!((&*advice.name, advice.wins), ("3 to 1", Some(true)));
/// nim.play(&advice.name, &budget)?;
/// assert_eq!(nim.show(), "heaps: 1 4 5");
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone)]
pub struct Match {
    state: State,
    earlier: Vec<State>,
    starter: Player,
    is_solitaire: bool,
}

impl Match {
    /// Starts a game from a position.
    ///
    /// | `game` | `position` |
    /// |---|---|
    /// | A heap game's name or code, such as `nim`, `kayles` or `0.77` | The heaps |
    /// | `hackenbush` | A picture |
    /// | `contorted` | The fractions |
    /// | `sylver` | The numbers named |
    /// | `hydra` | A tree |
    /// | `snort`, `col` | A graph |
    /// | `cutcake`, `maundy-cake`, `domineering`, `cram` | A size such as `4x5` |
    /// | A game on a board, such as `clobber` or `toads-and-frogs` | The board |
    pub fn new(game: &str, position: &str, starter: Player, budget: &Budget) -> Result<Match> {
        let name = game.to_lowercase().replace([' ', '-', '_'], "");
        let unknown = |error: Error| match game.starts_with(char::is_alphabetic) {
            true => Error::domain(format!("{game} is not a game that can be played"))
                .with_help("dicotic play --help lists them"),
            false => error.unplaced(),
        };
        let state = match numbers::start(&name, position, budget).or_else(|| boards::start(&name, position)) {
            Some(state) => state?,
            None => heaps::start(game.parse().map_err(unknown)?, position)?,
        };
        Ok(Match { state, earlier: Vec::new(), starter, is_solitaire: name == "hydra" })
    }

    /// Whether one player makes every move, as against the hydra.
    pub fn is_solitaire(&self) -> bool {
        self.is_solitaire
    }

    /// Whose turn it is.
    pub fn turn(&self) -> Player {
        if self.is_solitaire || self.earlier.len().is_multiple_of(2) {
            self.starter
        } else {
            self.starter.opponent()
        }
    }

    /// The position, as text.
    pub fn show(&self) -> String {
        self.state.show()
    }

    /// The position, as data.
    pub fn scene(&self, budget: &Budget) -> Result<Scene> {
        self.state.scene(self.turn(), budget)
    }

    /// The position as a picture, if the game has one.
    pub fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
        self.state.drawing(budget)
    }

    /// What the name of a move says, with an example.
    pub fn move_format(&self) -> &'static str {
        self.state.move_format()
    }

    /// Whether the player whose turn it is has no move.
    pub fn is_over(&self, budget: &Budget) -> Result<bool> {
        Ok(!self.state.has_move(self.turn(), budget)?)
    }

    /// Makes a move. An illegal one is refused, and changes nothing.
    pub fn play(&mut self, name: &str, budget: &Budget) -> Result<()> {
        let next = self.state.play(self.turn(), name.trim(), budget)?;
        self.earlier.push(std::mem::replace(&mut self.state, next));
        Ok(())
    }

    /// A winning move if there is one, and otherwise any, unless the game is over.
    pub fn advise(&self, budget: &Budget) -> Result<Option<Advice>> {
        self.state.advise(self.turn(), budget)
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.earlier.pop().map(|state| self.state = state).is_some()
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

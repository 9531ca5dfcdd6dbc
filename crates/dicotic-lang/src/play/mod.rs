//! A match in any game of the catalogue, or in a sum of them.

mod advice;
mod component;
#[cfg(test)]
mod tests;

pub use advice::Advice;
use component::Component;
use dicotic_base::{Budget, Error, ErrorKind, Player, Result};
use dicotic_draw::Drawing;
use dicotic_hydra::Hydra;
use dicotic_partizan::{About, Entry, Position, Setup, Takes, Term, Verb};
use dicotic_surreal::Contorted;

use crate::Session;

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
    /// There is at least one.
    components: Vec<Component>,
    played: Vec<Played>,
    turn: Player,
    notes: Vec<String>,
}

/// A move that was made in the component at `place`.
#[derive(Clone, Debug)]
struct Played {
    player: Player,
    place: usize,
    name: String,
    before: Term,
    /// Each other component in which it lifted a ban on retaking a ko, as that was.
    banned: Vec<(usize, Term)>,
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
        Ok(Match {
            components: vec![Component { about, position }],
            played: Vec::new(),
            turn: starter,
            notes,
        })
    }

    /// The disjunctive sum of this match and the position of another. The name of a move then starts with the
    /// number of its game, as in `2: a1-a2`.
    ///
    /// # Errors
    /// A domain error if either is a game for one player.
    pub fn plus(mut self, other: Match) -> Result<Match> {
        self.components.extend(other.components);
        self.notes.extend(other.notes);
        match self.components.iter().find(|component| component.about.is_solitaire) {
            Some(lone) => {
                Err(Error::domain(format!("{} is a game for one player, and has no sums", lone.about.title)))
            }
            None => Ok(self),
        }
    }

    /// Each game of the sum as a match of its own, with the moves that were made in it and the same player to move.
    pub fn components(&self) -> Vec<Match> {
        let alone = |(place, component): (usize, &Component)| {
            let own = self.played.iter().filter(|played| played.place == place);
            let played =
                own.map(|played| Played { place: 0, banned: Vec::new(), ..played.clone() }).collect();
            Match { components: vec![component.clone()], played, turn: self.turn, notes: Vec::new() }
        };
        self.components.iter().enumerate().map(alone).collect()
    }

    /// How the starting position was read, where it could have been read in another way.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether one player makes every move, as against the hydra.
    pub fn is_solitaire(&self) -> bool {
        self.components[0].about.is_solitaire
    }

    /// Whose turn it is.
    pub fn turn(&self) -> Player {
        self.turn
    }

    /// The moves so far, each by its whole name and after its player.
    pub fn record(&self) -> Vec<(Player, String)> {
        self.played.iter().map(|played| (played.player, self.name(played.place, &played.name))).collect()
    }

    fn name(&self, place: usize, own: &str) -> String {
        if self.components.len() == 1 { own.to_owned() } else { format!("{}: {own}", place + 1) }
    }

    /// The position.
    pub fn position(&self) -> Term {
        let rest = self.components[1..].iter().map(|component| component.position.clone());
        rest.fold(self.components[0].position.clone(), |sum, next| sum + next)
    }

    /// The position, as text.
    pub fn show(&self) -> String {
        if let [only] = &self.components[..] {
            return only.show();
        }
        let shown = |(component, number): (&Component, u32)| {
            format!("{number}: {}\n{}", component.about.title, component.show())
        };
        Vec::from_iter(self.components.iter().zip(1..).map(shown)).join("\n\n")
    }

    /// The position, as data. That of a sum is asked of its [`components`](Match::components).
    pub fn scene(&self, budget: &Budget) -> Result<Scene> {
        match &self.components[..] {
            [only] => only.scene(self.turn, budget),
            _ => Err(Error::domain("a sum has a scene for each of its components")),
        }
    }

    /// The position as a picture, if the game has one.
    pub fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
        let mut drawings = Vec::new();
        for component in self.components.iter().filter(|component| component.about.allow(Verb::Draw).is_ok())
        {
            drawings.extend(component.position.drawing(budget)?);
        }
        let is_whole = drawings.len() == self.components.len();
        Ok(drawings.into_iter().reduce(Drawing::beside).filter(|_| is_whole))
    }

    /// What the name of a move says, with an example.
    pub fn move_format(&self) -> &'static str {
        match &self.components[..] {
            [only] => only.about.move_format,
            _ => "the number of a game and a move in it, as 2: a1-a2",
        }
    }

    /// Whether the player whose turn it is has no move.
    pub fn is_over(&self, budget: &Budget) -> Result<bool> {
        for component in &self.components {
            if component.has_move(self.turn, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Makes a move. An illegal one is refused, and changes nothing.
    pub fn play(&mut self, name: &str, budget: &Budget) -> Result<()> {
        let (place, name) = self.locate(name.trim(), budget)?;
        let component = &mut self.components[place];
        let (name, next) = component.after(self.turn, name, budget)?;
        let before = std::mem::replace(&mut component.position, next);
        let mut banned = Vec::new();
        for (other, component) in self.components.iter_mut().enumerate().filter(|(other, _)| *other != place)
        {
            if let Some(free) = component.position.as_position().and_then(Position::after_move_elsewhere) {
                banned.push((other, std::mem::replace(&mut component.position, free)));
            }
        }
        self.played.push(Played { player: self.turn, place, name, before, banned });
        if !self.is_solitaire() {
            self.turn = self.turn.opponent();
        }
        Ok(())
    }

    /// The component that a move is in, and its name there. The number may be left out if only one has such a move.
    fn locate<'a>(&self, name: &'a str, budget: &Budget) -> Result<(usize, &'a str)> {
        let count = self.components.len();
        if count == 1 {
            return Ok((0, name));
        }
        if let Some((number, own)) = name.split_once(':')
            && let Ok(number) = number.trim().parse::<usize>()
        {
            let place = (1..=count).position(|known| known == number);
            let absent = || Error::domain(format!("this sum has {count} games, and no game {number}"));
            return Ok((place.ok_or_else(absent)?, own.trim()));
        }
        let mut fitting = Vec::new();
        for (place, component) in self.components.iter().enumerate() {
            match component.after(self.turn, name, budget) {
                Ok(_) => fitting.push(place),
                Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
                Err(_) => {}
            }
        }
        let how_many = match fitting[..] {
            [only] => return Ok((only, name)),
            [] => "none",
            _ => "more than one",
        };
        Err(Error::domain(format!("{name} is a move for {} in {how_many} of these games", self.turn))
            .with_help(format!("type {}", self.move_format())))
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(Played { player, place, before, banned, .. }) = self.played.pop() else { return false };
        for (place, position) in banned.into_iter().chain([(place, before)]) {
            self.components[place].position = position;
        }
        self.turn = player;
        true
    }
}

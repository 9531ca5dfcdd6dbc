//! The players, who wins, and how two games compare.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// One of the two players. Left prefers large values and Right small ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Player {
    /// The positive player, who plays blue.
    Left,
    /// The negative player, who plays red.
    Right,
}

impl Player {
    /// Left, then Right.
    pub const BOTH: [Player; 2] = [Player::Left, Player::Right];

    /// The other player.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Player {
        match self {
            Player::Left => Player::Right,
            Player::Right => Player::Left,
        }
    }

    /// `left` for Left, and `right` for Right.
    #[inline]
    pub fn pick<T>(self, left: T, right: T) -> T {
        match self {
            Player::Left => left,
            Player::Right => right,
        }
    }

    /// The pair as it is for Left and swapped for Right, so that one body of code serves both.
    #[inline]
    pub fn orient<T>(self, first: T, second: T) -> (T, T) {
        match self {
            Player::Left => (first, second),
            Player::Right => (second, first),
        }
    }

    /// `value` for Left and its negative for Right.
    #[inline]
    pub fn signed<T: std::ops::Neg<Output = T>>(self, value: T) -> T {
        match self {
            Player::Left => value,
            Player::Right => -value,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("Left", "Right"))
    }
}

/// Reads `Left`, `Right` or an initial, in either case.
impl FromStr for Player {
    type Err = Error;
    fn from_str(text: &str) -> Result<Player, Error> {
        match &*text.to_lowercase() {
            "l" | "left" => Ok(Player::Left),
            "r" | "right" => Ok(Player::Right),
            _ => Err(Error::domain(r#"expected "Left" or "Right""#)),
        }
    }
}

/// Who wins a game under best play. It prints as `L`, `R`, `N` or `P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// Left wins whoever starts.
    Left,
    /// Right wins whoever starts.
    Right,
    /// The next player, the one who starts, wins.
    Next,
    /// The previous player, the one who does not start, wins.
    Previous,
}

impl Outcome {
    /// The outcome, given whether each player wins by moving first.
    pub const fn from_first_moves(left_wins: bool, right_wins: bool) -> Outcome {
        match (left_wins, right_wins) {
            (true, false) => Outcome::Left,
            (false, true) => Outcome::Right,
            (true, true) => Outcome::Next,
            (false, false) => Outcome::Previous,
        }
    }

    /// The outcome in which `player` wins whoever starts.
    pub fn win_for(player: Player) -> Outcome {
        player.orient(Outcome::Left, Outcome::Right).0
    }

    /// Whether `player` wins by moving first.
    pub fn wins_first(self, player: Player) -> bool {
        self == Outcome::Next || self == Outcome::win_for(player)
    }

    /// The outcome as a sentence without its full stop, such as "the first player wins".
    pub const fn meaning(self) -> &'static str {
        match self {
            Outcome::Left => "Left wins whoever starts",
            Outcome::Right => "Right wins whoever starts",
            Outcome::Next => "the first player wins",
            Outcome::Previous => "the second player wins",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Outcome::Left => "L",
            Outcome::Right => "R",
            Outcome::Next => "N",
            Outcome::Previous => "P",
        })
    }
}

/// Reads `L`, `R`, `N` or `P`, or the word that it stands for, in either case.
impl FromStr for Outcome {
    type Err = Error;
    fn from_str(text: &str) -> Result<Outcome, Error> {
        match &*text.to_lowercase() {
            "l" | "left" => Ok(Outcome::Left),
            "r" | "right" => Ok(Outcome::Right),
            "n" | "next" => Ok(Outcome::Next),
            "p" | "previous" => Ok(Outcome::Previous),
            _ => Err(Error::domain("expected an outcome: L, R, N or P")),
        }
    }
}

/// How G stands to H, which is the outcome of G − H. It prints as `<`, `=`, `>` or `||`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Relation {
    /// G < H.
    Less,
    /// G = H.
    Equal,
    /// G > H.
    Greater,
    /// Neither G ≤ H nor G ≥ H.
    Confused,
}

impl Relation {
    /// The relation, given whether G ≤ H and whether G ≥ H.
    pub const fn from_order(at_most: bool, at_least: bool) -> Relation {
        match (at_most, at_least) {
            (true, false) => Relation::Less,
            (true, true) => Relation::Equal,
            (false, true) => Relation::Greater,
            (false, false) => Relation::Confused,
        }
    }

    /// The relation as [`PartialOrd`] gives it.
    pub const fn ordering(self) -> Option<Ordering> {
        match self {
            Relation::Less => Some(Ordering::Less),
            Relation::Equal => Some(Ordering::Equal),
            Relation::Greater => Some(Ordering::Greater),
            Relation::Confused => None,
        }
    }

    /// The outcome of G − H.
    pub const fn outcome(self) -> Outcome {
        match self {
            Relation::Less => Outcome::Right,
            Relation::Equal => Outcome::Previous,
            Relation::Greater => Outcome::Left,
            Relation::Confused => Outcome::Next,
        }
    }
}

impl From<Ordering> for Relation {
    fn from(ordering: Ordering) -> Relation {
        Relation::from_order(ordering.is_le(), ordering.is_ge())
    }
}

/// How a game with this outcome stands to 0.
impl From<Outcome> for Relation {
    fn from(outcome: Outcome) -> Relation {
        Relation::from_order(!outcome.wins_first(Player::Left), !outcome.wins_first(Player::Right))
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Relation::Less => "<",
            Relation::Equal => "=",
            Relation::Greater => ">",
            Relation::Confused => "||",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_and_outcomes_read_back() {
        for player in Player::BOTH {
            assert_eq!(player.to_string().parse(), Ok(player));
        }
        for outcome in [Outcome::Left, Outcome::Right, Outcome::Next, Outcome::Previous] {
            assert_eq!(outcome.to_string().parse(), Ok(outcome));
        }
        assert!("N".parse::<Player>().is_err() && "draw".parse::<Outcome>().is_err());
    }
}

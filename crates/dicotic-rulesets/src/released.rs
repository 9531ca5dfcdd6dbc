//! The games on a grid by name and by type, for programs that know which they want. Each type here is a
//! thin face of a [`Rulebook`].

use std::fmt;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_partizan::{Entry, Game, InPlay, Position, Rulebook, Setup, Term};

use crate::board_game::BoardGame;
use crate::games;
use crate::grid::Grid;

/// A position whose moves have names, and which shows itself as text.
pub trait Moves: Position + fmt::Display + Sized + 'static {
    /// Every legal move of `player`, with the position that it leads to.
    fn moves(&self, player: Player, budget: &Budget) -> Result<Vec<(String, Self)>>;

    /// What the name of a move says.
    fn move_format(&self) -> &'static str;

    /// Whether the squares in a move's name may come in either order, as a domino's may.
    fn is_order_free(&self) -> bool {
        false
    }
}

/// `Position`, `Moves` and `Display` for a type with the methods `rulebook`, `in_play` and `with_pieces`.
macro_rules! face_of_a_rulebook {
    ($type:ty) => {
        const _: () = {
            use dicotic_base::{Budget, Outcome, Player, Result};
            use dicotic_partizan::{Drawing, Game, Part, Position, Rulebook, Term};

            impl Position for $type {
                fn value(&self, budget: &Budget) -> Result<Game> {
                    self.in_play().value(budget)
                }
                fn outcome(&self, budget: &Budget) -> Result<Outcome> {
                    self.in_play().outcome(budget)
                }
                fn wins_first(&self, player: Player, budget: &Budget) -> Result<bool> {
                    self.in_play().wins_first(player, budget)
                }
                fn parts(&self) -> Result<Option<Vec<Part>>> {
                    self.in_play().parts()
                }
                fn as_played(&self) -> Result<Part> {
                    self.in_play().as_played()
                }
                fn named_options(
                    &self,
                    player: Player,
                    budget: &Budget,
                ) -> Result<Option<Vec<(String, Term)>>> {
                    self.in_play().named_options(player, budget)
                }
                fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
                    self.in_play().drawing(budget)
                }
            }

            impl crate::Moves for $type {
                fn moves(&self, player: Player, budget: &Budget) -> Result<Vec<(String, Self)>> {
                    let moves = self.in_play().moves(player, budget)?.into_iter();
                    Ok(moves.map(|(name, option)| (name, self.with_pieces(option.pieces()))).collect())
                }
                fn move_format(&self) -> &'static str {
                    self.rulebook().about().move_format
                }
                fn is_order_free(&self) -> bool {
                    self.rulebook().about().is_order_free
                }
            }

            impl std::fmt::Display for $type {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    self.in_play().fmt(f)
                }
            }
        };
    };
}
pub(crate) use face_of_a_rulebook;

/// The rulesets that are played on a grid or a strip. Unless another letter is named, `.` is an
/// empty square, `#` a blocked one, `x` Left's piece and `o` Right's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Cover two empty squares with a domino: Left's stands upright, and Right's lies across.
    Domineering,
    /// Cover two empty squares with a domino, either way.
    Cram,
    /// Move one of your stones onto an enemy stone that is next to it, not diagonally, and remove that.
    Clobber,
    /// Move one of your amazons like a queen, over empty squares. It then shoots an arrow in the same
    /// manner, which blocks a square for good.
    Amazons,
    /// Jump one of your stones over an enemy into an empty square, along a row or a column, and remove
    /// the enemy. It may jump again in the same direction.
    Konane,
    /// Split a stone `x` into two on the empty squares on either side: for Left above and below it,
    /// for Right in its row.
    Fission,
    /// Left moves a toad `T` rightwards, and Right a frog `F` leftwards, into an empty square: by a
    /// step, or by a hop over one of the other kind.
    ToadsAndFrogs,
    /// Left slides a skier `L` or `l` rightwards, and Right an `R` or `r` leftwards, over empty squares or
    /// off the board. A capital may instead jump down over an opponent, who then loses the capital.
    SkiJumps,
    /// Topple one of your dominoes, `l` or `r`, or an `e`, to either side. All that it hits fall too.
    TopplingDominoes,
}

impl Rules {
    const ALL: [Rules; 9] = {
        use Rules::*;
        [Domineering, Cram, Clobber, Amazons, Konane, Fission, ToadsAndFrogs, SkiJumps, TopplingDominoes]
    };

    pub(crate) fn rulebook(self) -> &'static BoardGame {
        match self {
            Rules::Domineering => games::domineering::RULES,
            Rules::Cram => games::cram::RULES,
            Rules::Clobber => games::clobber::RULES,
            Rules::Amazons => games::amazons::RULES,
            Rules::Konane => games::konane::RULES,
            Rules::Fission => games::fission::RULES,
            Rules::ToadsAndFrogs => games::toads_and_frogs::RULES,
            Rules::SkiJumps => games::ski_jumps::RULES,
            Rules::TopplingDominoes => games::toppling_dominoes::RULES,
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rulebook().about.title)
    }
}

/// Reads a name, in any case and with any separators.
impl FromStr for Rules {
    type Err = Error;
    fn from_str(text: &str) -> Result<Rules> {
        let names = || Rules::ALL.map(|rules| rules.to_string().to_lowercase().replace(' ', "-")).join(", ");
        let found = Rules::ALL.into_iter().find(|rules| rules.rulebook().about.is_called(text));
        found.ok_or_else(|| {
            Error::domain(format!("{text} is not a game on a board"))
                .with_help(format!("those are {}", names()))
        })
    }
}

/// A position on a grid or a strip.
///
/// As text it is rows of squares, split by `|` or by new lines. A square is named by its column's
/// letter and its row's number from the top. A board may have 1,024 squares. One of Domineering or
/// Cram may have a million, if each region fits a rectangle of about 4,000.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) rules: Rules,
    pub(crate) grid: Grid,
}

impl Board {
    /// Reads a board.
    ///
    /// # Errors
    /// One that names the row, if the board is ragged or has an unknown square.
    pub fn new(rules: Rules, text: &str) -> Result<Board> {
        Ok(Board { rules, grid: rules.rulebook().start(Setup::Text(text))? })
    }

    /// The empty board of so many rows and columns.
    pub fn empty(rules: Rules, rows: usize, columns: usize) -> Result<Board> {
        Ok(Board { rules, grid: rules.rulebook().start(Setup::Size { rows, columns })? })
    }

    /// The text that [`Board::new`] reads. `Display` gives a diagram.
    pub fn to_text(&self) -> String {
        self.grid.to_text()
    }

    fn rulebook(&self) -> &'static BoardGame {
        self.rules.rulebook()
    }

    fn in_play(&self) -> InPlay<&'static BoardGame> {
        InPlay::new(self.rulebook(), self.grid.clone())
    }

    fn with_pieces(&self, pieces: &[Grid]) -> Board {
        Board { rules: self.rules, grid: pieces[0].clone() }
    }
}

face_of_a_rulebook!(Board);

/// All the boards of one ruleset and size, in a fixed order. Their values share one memo, and
/// threads may ask for them at once.
///
/// Blocked squares occur only where the rules make them: in Domineering, Cram and Amazons.
#[derive(Debug)]
pub struct Family {
    rules: Rules,
    grids: dicotic_partizan::Family<Grid>,
    positions: dicotic_partizan::Family<Term>,
}

// Its solvers keep only finished values, so a panic leaves nothing half done.
impl std::panic::UnwindSafe for Family {}

impl Family {
    /// The boards of so many rows and columns.
    ///
    /// # Errors
    /// A limit error if there are more than 2^48.
    pub fn new(rules: Rules, rows: usize, columns: usize) -> Result<Family> {
        let grids = rules.rulebook().family(rows, columns)?;
        Ok(Family { rules, grids, positions: Entry::new(rules.rulebook()).family(rows, columns)? })
    }

    /// How many boards there are.
    pub fn count(&self) -> u64 {
        self.grids.count()
    }

    /// The board whose squares are the digits of `number`.
    pub fn board(&self, number: u64) -> Board {
        Board { rules: self.rules, grid: self.grids.member(number) }
    }

    /// The value of that board.
    pub fn value(&self, number: u64, budget: &Budget) -> Result<Game> {
        self.positions.member(number).value(budget)
    }
}

//! A position of any ruleset on a grid or a strip.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Outcome, Player, Result};
use dicotic_draw::{Colour, Drawing};
use dicotic_partizan::{Game, Part, Position, Representative, Ruleset, Solver, Term};

use crate::Moves;
use crate::bitboard::{self, Chessboard, Dominoes, Lanes, Layout};
use crate::games::{self, Definition, Move};
use crate::grid::Grid;

/// So many moves are listed with no look at the budget.
const FEW_MOVES: usize = 256;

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
    pub(crate) const ALL: [Rules; 9] = {
        use Rules::*;
        [Domineering, Cram, Clobber, Amazons, Konane, Fission, ToadsAndFrogs, SkiJumps, TopplingDominoes]
    };

    pub(crate) fn definition(self) -> &'static Definition {
        match self {
            Rules::Domineering => &games::domineering::RULES,
            Rules::Cram => &games::cram::RULES,
            Rules::Clobber => &games::clobber::RULES,
            Rules::Amazons => &games::amazons::RULES,
            Rules::Konane => &games::konane::RULES,
            Rules::Fission => &games::fission::RULES,
            Rules::ToadsAndFrogs => &games::toads_and_frogs::RULES,
            Rules::SkiJumps => &games::ski_jumps::RULES,
            Rules::TopplingDominoes => &games::toppling_dominoes::RULES,
        }
    }

    pub(crate) fn has_dominoes(self) -> bool {
        matches!(self, Rules::Domineering | Rules::Cram)
    }

    /// Each move of the other games copies the board, and there may be thousands.
    fn most_squares(self) -> usize {
        if self.has_dominoes() { 1 << 20 } else { 1 << 10 }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.definition().name)
    }
}

/// Reads a name, in any case and with any separators.
impl FromStr for Rules {
    type Err = Error;
    fn from_str(text: &str) -> Result<Rules> {
        let folded = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        let names = || Rules::ALL.map(|rules| rules.to_string().to_lowercase().replace(' ', "-")).join(", ");
        let found = Rules::ALL.into_iter().find(|rules| folded(rules.definition().name) == folded(text));
        found.ok_or_else(|| {
            Error::domain(format!("{text} is not a game on a board"))
                .with_help(format!("those are {}", names()))
        })
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct OnGrid(pub Rules);

impl Ruleset for OnGrid {
    type Position = Grid;

    fn options(&self, grid: &Grid, player: Player, mut visit: impl FnMut(Grid)) {
        (self.0.definition().moves)(grid, player, &mut |_, option| visit(option));
    }

    fn components(&self, grid: Grid, mut visit: impl FnMut(Grid)) {
        (self.0.definition().components)(grid, &mut visit);
    }

    fn representative(&self, grid: Grid) -> Representative<Grid> {
        grid.representative(self.0.definition().symmetry)
    }

    fn is_small(&self, grid: &Grid) -> bool {
        grid.squares.len() <= self.0.definition().small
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
        Ok(Board { rules, grid: Grid::read(text, rules.definition().legend, rules.most_squares())? })
    }

    /// The empty board of so many rows and columns.
    pub fn empty(rules: Rules, rows: usize, columns: usize) -> Result<Board> {
        Ok(Board { rules, grid: Grid::empty(rows, columns, rules.most_squares())? })
    }

    /// The text that [`Board::new`] reads. `Display` gives a diagram.
    pub fn to_text(&self) -> String {
        self.grid.to_text()
    }

    fn check_listable(&self) -> Result<()> {
        let error = || Error::limit("moves are listed on boards of up to 4096 squares");
        (self.grid.squares.len() <= 1 << 12).then_some(()).ok_or_else(error)
    }

    fn regions(&self) -> Vec<Grid> {
        let mut regions = Vec::new();
        OnGrid(self.rules).components(self.grid.clone(), |region| regions.push(region));
        regions
    }

    fn packed(&self, grid: &Grid) -> Result<Box<dyn bitboard::Packed>> {
        bitboard::pack(grid, self.rules == Rules::Cram)
    }

    /// The whole board in its fastest form, unless its regions are better taken apart.
    fn packed_whole(&self) -> Option<Box<dyn bitboard::Packed>> {
        match Lanes::pack(&self.grid) {
            _ if self.rules.has_dominoes() => {
                (self.grid.squares.len() <= 100).then(|| self.packed(&self.grid).ok()).flatten()
            }
            Some(lane) if self.rules == Rules::ToadsAndFrogs => Some(Box::new((Lanes, lane))),
            _ => Some(Box::new((OnGrid(self.rules), self.grid.clone()))),
        }
    }

    /// The board as a sum, which is searched part by part.
    fn as_sum(&self) -> Term {
        Term::position(self.clone()) + Game::ZERO.into()
    }

    fn domino_value(&self, budget: &Budget) -> Result<Game> {
        let (small, mut large) = (
            Solver::new(Dominoes { layout: Chessboard, is_cram: self.rules == Rules::Cram }),
            HashMap::new(),
        );
        self.regions().into_iter().try_fold(Game::ZERO, |total, region| {
            let value = match large.get(&region) {
                _ if bitboard::fits_chessboard(&region) => small.value(&Chessboard.pack(&region), budget)?,
                Some(&known) => known,
                // Long rows suit the words better than long columns.
                None if region.rows() > region.columns => {
                    self.packed(&region.transposed())?.value(budget)?.try_neg(budget)?
                }
                None => self.packed(&region)?.value(budget)?,
            };
            large.insert(region, value);
            Ok(total.try_add(value, budget)?)
        })
    }
}

impl Position for Board {
    fn value(&self, budget: &Budget) -> Result<Game> {
        let whole = self.packed_whole().filter(|_| !self.rules.has_dominoes());
        whole.map_or_else(|| self.domino_value(budget), |whole| whole.value(budget))
    }

    fn outcome(&self, budget: &Budget) -> Result<Outcome> {
        self.packed_whole().map_or_else(|| self.as_sum().outcome(budget), |whole| whole.outcome(budget))
    }

    fn wins_first(&self, player: Player, budget: &Budget) -> Result<bool> {
        self.packed_whole().map_or_else(
            || self.as_sum().wins_first(player, budget),
            |whole| whole.wins_first(player, budget),
        )
    }

    fn parts(&self) -> Result<Option<Vec<Part>>> {
        if !self.rules.has_dominoes() {
            return Ok(self.packed_whole().map(|whole| vec![whole.part()]));
        }
        // A board that can only be packed on its side is left to its value.
        Ok(self.regions().iter().map(|region| self.packed(region).ok().map(|packed| packed.part())).collect())
    }

    fn as_played(&self) -> Result<Part> {
        self.check_listable().map(|()| Part::new(OnGrid(self.rules), self.grid.clone()))
    }

    fn named_options(&self, player: Player, budget: &Budget) -> Result<Option<Vec<(String, Term)>>> {
        crate::named_options(self, player, budget)
    }

    fn drawing(&self, _: &Budget) -> Result<Option<Drawing>> {
        let [left, right] = self.rules.definition().pieces;
        let colour = |piece| {
            if left.contains(&piece) {
                Colour::BLUE
            } else if right.contains(&piece) {
                Colour::RED
            } else {
                Colour::GREEN
            }
        };
        self.grid.to_drawing(self.rules.definition().name, colour).map(Some)
    }
}

impl Moves for Board {
    fn moves(&self, player: Player, budget: &Budget) -> Result<Vec<(String, Board)>> {
        self.check_listable()?;
        let (name, mut moves) = (|at| self.grid.name(at), Vec::new());
        (self.rules.definition().moves)(&self.grid, player, &mut |played, grid| {
            // Amazons can have half a million moves, each a copy of the board. The poll below reports a stop.
            if moves.len() > FEW_MOVES && budget.poll().is_err() {
                return;
            }
            let name = match played {
                Move::At(at) => name(at),
                Move::Between(from, to) => format!("{}-{}", name(from), name(to)),
                Move::Shot(from, to, arrow) => format!("{}-{}/{}", name(from), name(to), name(arrow)),
                Move::Said(at, word) => format!("{}-{word}", name(at)),
            };
            moves.push((name, Board { rules: self.rules, grid }));
        });
        Ok(budget.poll().map(|()| moves)?)
    }

    fn move_format(&self) -> &'static str {
        self.rules.definition().move_format
    }

    fn is_order_free(&self) -> bool {
        self.rules.has_dominoes()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.grid.to_diagram())
    }
}

//! The rulebook of every game on a grid or a strip. Each game fills in what is its own.

use dicotic_base::{Error, Player, Result};
use dicotic_draw::{Colour, Drawing};
use dicotic_partizan::{About, Family, Options, Part, Representative, Rulebook, Setup};

use crate::grid::{BLOCKED, EMPTY, Grid, Symmetry};

/// Each move copies the board, so listing them all takes the square of its size.
const MOST_LISTED: usize = 1 << 12;
/// Where some boards break the rules, a search first tries all of a size, if they are no more than this.
const MOST_CHECKED: u64 = 1 << 21;

pub(crate) struct BoardGame {
    pub about: About,
    /// What a square may hold, and what that means.
    pub legend: &'static [(u8, &'static str)],
    /// What a search puts on the squares, in a fixed order.
    pub searched: &'static [u8],
    /// Left's pieces, and Right's.
    pub pieces: [&'static [u8]; 2],
    /// Every legal move.
    pub moves: fn(&Grid, Player, &mut Options<Grid>),
    /// They are its summands too, so they lose no move.
    pub components: fn(Grid, &mut dyn FnMut(Grid)),
    pub symmetry: Symmetry,
    /// The most squares of a component that a search for the winner replaces by its value.
    pub small: usize,
    pub packed: fn(&Grid) -> Result<Option<Vec<Part>>>,
    /// A faster form that leaves out no move.
    pub packed_whole: fn(&Grid) -> Option<Part>,
    /// Refuses a board that breaks the rules, if one can.
    pub check: Option<fn(&Grid) -> Result<()>>,
    pub most_squares: usize,
}

pub(crate) const OPEN: [(u8, &str); 2] = [(EMPTY, "an empty square"), (BLOCKED, "a blocked one")];

/// What a game has unless it says otherwise: stones x and o, and no splitting or symmetry.
pub(crate) const PLAIN: BoardGame = BoardGame {
    about: About::new(""),
    legend: &[OPEN[0], OPEN[1], (b'x', "Left's piece"), (b'o', "Right's")],
    searched: b".xo",
    pieces: [b"x", b"o"],
    moves: |_, _, _| {},
    components: |grid, visit| visit(grid),
    symmetry: Symmetry::None,
    small: 0,
    packed: |_| Ok(None),
    packed_whole: |_| None,
    check: None,
    most_squares: 1 << 10,
};

impl Rulebook for &'static BoardGame {
    type Position = Grid;

    fn about(&self) -> About {
        self.about
    }

    fn moves(&self, grid: &Grid, player: Player, options: &mut Options<Grid>) {
        (self.moves)(grid, player, options);
    }

    fn admit(&self, grid: &Grid) -> Result<()> {
        if grid.squares.len() > MOST_LISTED {
            return Err(Error::limit(format!("moves are listed on boards of up to {MOST_LISTED} squares")));
        }
        Ok(())
    }

    fn start(&self, setup: Setup) -> Result<Grid> {
        let grid = match setup {
            Setup::Text(text) => Grid::read(text, self.legend, self.most_squares)?,
            Setup::Size { rows, columns } => Grid::empty(rows, columns, self.most_squares)?,
            _ => return Err(setup.refusal(&self.about)),
        };
        self.check.map_or(Ok(()), |check| check(&grid))?;
        Ok(grid)
    }

    fn write(&self, grid: &Grid) -> String {
        grid.to_text()
    }

    fn diagram(&self, grid: &Grid) -> String {
        grid.to_diagram()
    }

    fn draw(&self, grid: &Grid) -> Result<Drawing> {
        let [left, right] = self.pieces;
        grid.to_drawing(self.about.title, |piece| match piece {
            _ if left.contains(&piece) => Colour::BLUE,
            _ if right.contains(&piece) => Colour::RED,
            _ => Colour::GREEN,
        })
    }

    fn family(&self, rows: usize, columns: usize) -> Result<Family<Grid>> {
        let all = Grid::family(self.searched, Grid::empty(rows, columns, self.most_squares)?)?;
        let Some(check) = self.check else { return Ok(all) };
        if all.count() > MOST_CHECKED {
            return Err(Error::limit("the legal boards of a size are picked from at most 2^21"));
        }
        let legal: Vec<u64> = (0..all.count()).filter(|&number| check(&all.member(number)).is_ok()).collect();
        Family::new(Some(legal.len() as u64), move |place| all.member(legal[place as usize]))
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.about.title == other.about.title
    }

    fn summands(&self, grid: Grid, visit: impl FnMut(Grid)) {
        self.components(grid, visit);
    }

    fn components(&self, grid: Grid, mut visit: impl FnMut(Grid)) {
        (self.components)(grid, &mut visit);
    }

    fn representative(&self, grid: Grid) -> Representative<Grid> {
        grid.representative(self.symmetry)
    }

    fn is_small(&self, grid: &Grid) -> bool {
        grid.squares.len() <= self.small
    }

    fn packed(&self, grid: &Grid) -> Result<Option<Vec<Part>>> {
        Ok((self.packed)(grid)?.or_else(|| self.packed_whole(grid).map(|part| vec![part])))
    }

    fn packed_whole(&self, grid: &Grid) -> Option<Part> {
        (self.packed_whole)(grid)
    }
}

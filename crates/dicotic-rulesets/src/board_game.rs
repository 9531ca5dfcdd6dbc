//! The rulebook of every game on a grid or a strip. Each game fills in what is its own.

use dicotic_base::{Error, Player, Result};
use dicotic_draw::{Colour, Drawing};
use dicotic_partizan::{About, Family, Options, Part, Representative, Rulebook, Setup};

use crate::grid::{BLOCKED, EMPTY, Grid, Symmetry};

/// Each move copies the board, so listing them all takes the square of its size.
const MOST_LISTED: usize = 1 << 12;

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
    pub components: fn(Grid, &mut dyn FnMut(Grid)),
    pub symmetry: Symmetry,
    /// The most squares of a component that a search for the winner replaces by its value.
    pub small: usize,
    pub packed: fn(&Grid) -> Result<Option<Vec<Part>>>,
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
        match setup {
            Setup::Text(text) => Grid::read(text, self.legend, self.most_squares),
            Setup::Size { rows, columns } => Grid::empty(rows, columns, self.most_squares),
            _ => Err(setup.refusal(&self.about)),
        }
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
        let empty = Grid::empty(rows, columns, self.most_squares)?;
        Family::of_words(self.searched, empty.squares.len(), move |squares| Grid {
            columns: empty.columns,
            ..Grid::row(squares)
        })
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.about.title == other.about.title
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
        (self.packed)(grid)
    }
}

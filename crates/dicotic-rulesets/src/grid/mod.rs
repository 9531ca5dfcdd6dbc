//! Rectangular boards, a byte to a square. A strip is a grid of one row.

mod picture;
mod regions;
mod text;

use dicotic_base::{Error, Player, Result};
use dicotic_partizan::{Family, Representative};
use smallvec::{SmallVec, smallvec};

pub(crate) const EMPTY: u8 = b'.';
pub(crate) const BLOCKED: u8 = b'#';

/// A step, in rows downwards and columns to the right.
pub(crate) type Step = (isize, isize);
pub(crate) const KING: [Step; 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
pub(crate) const ORTHOGONAL: &[Step] = KING.split_at(4).0;

/// A square is named by its place in `squares`, which go row after row.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Grid {
    pub columns: usize,
    pub squares: SmallVec<[u8; 32]>,
}

impl Clone for Grid {
    fn clone(&self) -> Grid {
        Grid { columns: self.columns, squares: SmallVec::from_slice(&self.squares) }
    }
}

/// The changes to a board that keep its value or negate it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Symmetry {
    None,
    /// Reflections and transposes keep it, and exchanging these pieces negates it.
    Colours(u8, u8),
    /// Reflections keep it, and a transpose negates it.
    Axes,
    /// Exchanging each pair of pieces, in the mirror image, negates it.
    Mirror(&'static [(u8, u8)]),
}

/// One of the eight symmetries of a square: perhaps a transpose (4), and then a mirror image (1) and a flip (2).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn(u8);

impl Turn {
    pub(crate) const NONE: Turn = Turn(0);
    pub(crate) const ALL: [Turn; 8] =
        [Turn(0), Turn(1), Turn(2), Turn(3), Turn(4), Turn(5), Turn(6), Turn(7)];

    #[inline(always)]
    pub(crate) fn number(self) -> usize {
        usize::from(self.0 % 8)
    }

    pub(crate) fn transposes(self) -> bool {
        self.0 & 4 != 0
    }
}

/// `player`'s stone.
pub(crate) fn stone(player: Player) -> u8 {
    player.orient(b'x', b'o').0
}

impl Grid {
    pub(crate) fn empty(rows: usize, columns: usize, most: usize) -> Result<Grid> {
        let count = rows.checked_mul(columns).filter(|&count| count <= most);
        let count = count
            .ok_or_else(|| Error::limit(format!("a board of this game may have at most {most} squares")))?;
        Ok(Grid { columns: if count == 0 { 1 } else { columns }, squares: smallvec![EMPTY; count] })
    }

    pub(crate) fn row(squares: &[u8]) -> Grid {
        Grid { columns: squares.len().max(1), squares: SmallVec::from_slice(squares) }
    }

    /// The boards of one shape with these kinds on their squares.
    pub(crate) fn family(kinds: &[u8], shape: Grid) -> Result<Family<Grid>> {
        Family::of_words(kinds, shape.squares.len(), move |squares| Grid {
            columns: shape.columns,
            ..Grid::row(squares)
        })
    }

    pub(crate) fn rows(&self) -> usize {
        self.squares.len() / self.columns
    }

    /// The squares that hold `piece`.
    pub(crate) fn find(&self, piece: u8) -> impl Iterator<Item = usize> {
        (0..self.squares.len()).filter(move |&at| self.squares[at] == piece)
    }

    /// The squares in one direction from `at`, to the edge.
    pub(crate) fn ray(&self, at: usize, (down, right): Step) -> impl Iterator<Item = usize> + use<> {
        let (mut at, mut column, columns, count) =
            (at, (at as u32 % self.columns as u32) as usize, self.columns, self.squares.len());
        std::iter::from_fn(move || {
            (at, column) =
                (at.wrapping_add_signed(down * columns as isize + right), column.wrapping_add_signed(right));
            (at < count && column < columns).then_some(at)
        })
    }

    /// The next square in a direction, if it holds `piece`.
    pub(crate) fn beside(&self, at: usize, step: Step, piece: u8) -> Option<usize> {
        self.ray(at, step).next().filter(|&next| self.squares[next] == piece)
    }

    /// The empty squares in a direction, up to the first that is not.
    pub(crate) fn slide(&self, at: usize, step: Step) -> impl Iterator<Item = usize> {
        self.ray(at, step).take_while(|&next| self.squares[next] == EMPTY)
    }

    pub(crate) fn with<const N: usize>(&self, changes: [(usize, u8); N]) -> Grid {
        let mut grid = self.clone();
        changes.into_iter().for_each(|(at, piece)| grid.squares[at] = piece);
        grid
    }

    pub(crate) fn transposed(&self) -> Grid {
        let column = |column: usize| self.squares.iter().skip(column).step_by(self.columns).copied();
        Grid { columns: self.rows().max(1), squares: (0..self.columns).flat_map(column).collect() }
    }

    fn mirrored(&self) -> Grid {
        let mut grid = self.clone();
        grid.squares.chunks_mut(self.columns).for_each(<[u8]>::reverse);
        grid
    }

    pub(crate) fn turned(&self, turn: Turn) -> Grid {
        let mut grid = if turn.transposes() { self.transposed() } else { self.clone() };
        let flips = turn.0 & 2 != 0;
        // A half turn is a flip and a mirror image.
        if flips {
            grid.squares.reverse();
        }
        if flips == (turn.0 & 1 != 0) { grid } else { grid.mirrored() }
    }

    pub(crate) fn relettered(&self, letter: impl Fn(u8) -> u8) -> Grid {
        Grid { columns: self.columns, squares: self.squares.iter().map(|&piece| letter(piece)).collect() }
    }

    fn exchanged(mut self, pairs: &[(u8, u8)]) -> Grid {
        for &(a, b) in pairs {
            self.squares
                .iter_mut()
                .for_each(|piece| *piece ^= if *piece == a || *piece == b { a ^ b } else { 0 });
        }
        self
    }

    fn least_reflection(mut self) -> Grid {
        let mut mirrored = self.mirrored();
        if self.squares.len() == self.columns {
            return self.min(mirrored);
        }
        let least = (&self).min(&mirrored).clone();
        self.squares.reverse();
        mirrored.squares.reverse();
        least.min(self).min(mirrored)
    }

    pub(crate) fn representative(self, symmetry: Symmetry) -> Representative<Grid> {
        let least = |grid: Grid| match grid.rows().cmp(&grid.columns) {
            std::cmp::Ordering::Less => grid.least_reflection(),
            std::cmp::Ordering::Equal => grid.transposed().least_reflection().min(grid.least_reflection()),
            std::cmp::Ordering::Greater => grid.transposed().least_reflection(),
        };
        let (negative, equal) = match symmetry {
            Symmetry::None => return Representative::Equal(self),
            Symmetry::Colours(a, b) => (least(self.clone().exchanged(&[(a, b)])), least(self)),
            Symmetry::Axes => (self.transposed().least_reflection(), self.least_reflection()),
            Symmetry::Mirror(pairs) => (self.mirrored().exchanged(pairs), self),
        };
        if negative < equal { Representative::Negative(negative) } else { Representative::Equal(equal) }
    }
}

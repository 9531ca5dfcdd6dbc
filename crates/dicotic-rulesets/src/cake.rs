//! Cutcake and Maundy Cake. Each piece is a component, and turning it negates its value.

use std::fmt;

use dicotic_base::{Budget, Error, Outcome, Player, Result};
use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen};
use dicotic_partizan::{Game, Part, Position, Representative, Ruleset, Solver, Term};
use smallvec::{SmallVec, smallvec};

use crate::Moves;

const MAX_SIDE: u32 = 10_000;

/// Its rows and columns.
type Piece = (u32, u32);
type Pieces = SmallVec<[Piece; 2]>;

/// Rectangles of cake, scored into squares. Left cuts a piece along the lines between its columns,
/// and Right along those between its rows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cake {
    knife: Knife,
    pieces: Pieces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Knife {
    is_maundy: bool,
}

impl Knife {
    /// Each way to cut a piece: the size of the first part across the cut, and all the parts.
    fn cuts(self, (rows, columns): Piece, player: Player) -> impl Iterator<Item = (u32, Pieces)> {
        let (along, across) = player.orient(rows, columns);
        (1..=across / 2).filter(move |size| !self.is_maundy || across % size == 0).map(move |size| {
            let [first, second] = [size, across - size].map(|size| player.orient(along, size));
            (
                size,
                if self.is_maundy {
                    smallvec![first; (across / size) as usize]
                } else {
                    smallvec![first, second]
                },
            )
        })
    }
}

impl Ruleset for Knife {
    type Position = Pieces;

    fn options(&self, pieces: &Pieces, player: Player, mut visit: impl FnMut(Pieces)) {
        for i in (0..pieces.len()).filter(|&i| pieces.get(i + 1) != Some(&pieces[i])) {
            for (_, mut parts) in self.cuts(pieces[i], player) {
                parts.extend(pieces[..i].iter().chain(&pieces[i + 1..]).copied());
                parts.sort_unstable();
                visit(parts);
            }
        }
    }

    fn components(&self, pieces: Pieces, mut visit: impl FnMut(Pieces)) {
        pieces.into_iter().for_each(|piece| visit(smallvec![piece]));
    }

    fn representative(&self, pieces: Pieces) -> Representative<Pieces> {
        let (rows, columns) = pieces[0];
        if rows > columns {
            Representative::Negative(smallvec![(columns, rows)])
        } else {
            Representative::Equal(pieces)
        }
    }

    /// Every value is an integer.
    fn is_small(&self, _: &Pieces) -> bool {
        true
    }
}

impl Cake {
    fn new(is_maundy: bool, rows: u32, columns: u32) -> Result<Cake> {
        if rows.min(columns) == 0 {
            return Err(Error::domain("a cake needs at least one row and one column"));
        } else if rows.max(columns) > MAX_SIDE {
            return Err(Error::limit(format!("a cake may have {MAX_SIDE} rows and as many columns")));
        }
        Ok(Cake { knife: Knife { is_maundy }, pieces: smallvec![(rows, columns)] })
    }

    /// Cutcake, in which a cut makes two pieces.
    pub fn cutcake(rows: u32, columns: u32) -> Result<Cake> {
        Cake::new(false, rows, columns)
    }

    /// Maundy Cake, in which a cut makes any number of equal pieces.
    pub fn maundy(rows: u32, columns: u32) -> Result<Cake> {
        Cake::new(true, rows, columns)
    }

    pub(crate) fn search(&self) -> (Knife, Pieces) {
        (self.knife, self.pieces.clone())
    }
}

impl Position for Cake {
    crate::by_search!();

    fn drawing(&self, _: &Budget) -> Result<Option<Drawing>> {
        let (mut drawing, mut left) = (Drawing::new("A cake"), 0.0);
        let side = (600.0
            / self.pieces.iter().map(|&(rows, columns)| f64::from(rows.max(columns))).fold(1.0, f64::max))
        .min(20.0);
        for &(rows, columns) in &self.pieces {
            let (right, top) = (left + side * f64::from(columns), side * f64::from(rows));
            (1..columns)
                .map(|i| left + side * f64::from(i))
                .for_each(|x| drawing.line([(x, 0.0), (x, top)], Pen::solid(Colour::BLUE, 1.0)));
            (1..rows)
                .map(|i| side * f64::from(i))
                .for_each(|y| drawing.line([(left, y), (right, y)], Pen::dashed(Colour::RED, 1.0, 4.0, 3.0)));
            drawing.line(
                [(left, 0.0), (right, 0.0), (right, top), (left, top), (left, 0.0)],
                Pen::solid(Colour::INK, 2.0),
            );
            drawing.label(
                (left, -12.0),
                Anchor::Start,
                Label::text(format!("{rows}x{columns}")),
                Colour::INK,
            );
            left = right + 30.0;
        }
        Ok(Some(drawing))
    }
}

impl Moves for Cake {
    fn moves(&self, player: Player, budget: &Budget) -> Result<Vec<(String, Cake)>> {
        let mut moves = Vec::new();
        for (i, &(rows, columns)) in
            self.pieces.iter().enumerate().filter(|&(i, piece)| !self.pieces[..i].contains(piece))
        {
            for (size, parts) in self.knife.cuts((rows, columns), player) {
                budget.check()?;
                let pieces = [&self.pieces[..i], &parts, &self.pieces[i + 1..]].concat().into();
                moves.push((format!("{rows}x{columns}/{size}"), Cake { pieces, ..*self }));
            }
        }
        Ok(moves)
    }

    fn move_format(&self) -> &'static str {
        "a piece, and the columns or rows of the smaller part that is cut off, as 4x6/2"
    }
}

impl fmt::Display for Cake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .pieces
                .iter()
                .map(|(rows, columns)| format!("{rows}x{columns}"))
                .collect::<Vec<_>>()
                .join("  "),
        )
    }
}

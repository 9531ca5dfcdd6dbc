//! Cutcake and Maundy Cake. Each piece is a component, and turning it negates its value.

use dicotic_base::{Error, Player, Result};
use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen};
use dicotic_partizan::{About, Family, InPlay, Options, Representative, Rulebook, Setup, Takes};

use crate::released::face_of_a_rulebook;

const MAX_SIDE: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    rows: u32,
    columns: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Knife {
    Cutcake,
    Maundy,
}

impl Rulebook for Knife {
    type Position = Piece;

    fn about(&self) -> About {
        let about = match self {
            Knife::Cutcake => About::new("Cutcake")
                .rules("Cut a piece in two: Left between columns, Right between rows.")
                .for_example("cutcake(8, 3)", "-3")
                .opening_at("4x9"),
            Knife::Maundy => About::new("Maundy Cake")
                .rules("Cutcake in which a cut makes any number of equal pieces.")
                .for_example("maundy_cake(8, 5)", "-3")
                .opening_at("4x12"),
        };
        about
            .taking(Takes::Size)
            .moves_as("a piece, and the columns or rows of the smaller part that is cut off, as 4x6/2")
    }

    fn moves(&self, &piece: &Piece, player: Player, options: &mut Options<Piece>) {
        let across = player.pick(piece.columns, piece.rows);
        let part = |size| player.pick(Piece { columns: size, ..piece }, Piece { rows: size, ..piece });
        for size in 1..=across / 2 {
            let name = || format!("{}/{size}", self.write(&piece));
            if *self == Knife::Cutcake {
                options.named(name).add_sum([part(size), part(across - size)]);
            } else if across.is_multiple_of(size) {
                options.named(name).add_sum(std::iter::repeat_n(part(size), (across / size) as usize));
            }
        }
    }

    fn start(&self, setup: Setup) -> Result<Piece> {
        match setup {
            Setup::Size { rows: 0, .. } | Setup::Size { columns: 0, .. } => {
                Err(Error::domain("a cake needs at least one row and one column"))
            }
            Setup::Size { rows, columns } if rows.max(columns) > MAX_SIDE => {
                Err(Error::limit(format!("a cake may have {MAX_SIDE} rows and as many columns")))
            }
            Setup::Size { rows, columns } => Ok(Piece { rows: rows as u32, columns: columns as u32 }),
            _ => Err(setup.refusal(&self.about())),
        }
    }

    fn write(&self, piece: &Piece) -> String {
        format!("{}x{}", piece.rows, piece.columns)
    }

    fn draw(&self, piece: &Piece) -> Result<Drawing> {
        let mut drawing = Drawing::new("A cake");
        let side = (600.0 / f64::from(piece.rows.max(piece.columns))).min(20.0);
        let right = side * f64::from(piece.columns);
        let top = side * f64::from(piece.rows);
        for x in (1..piece.columns).map(|column| side * f64::from(column)) {
            drawing.line([(x, 0.0), (x, top)], Pen::solid(Colour::BLUE, 1.0));
        }
        for y in (1..piece.rows).map(|row| side * f64::from(row)) {
            drawing.line([(0.0, y), (right, y)], Pen::dashed(Colour::RED, 1.0, 4.0, 3.0));
        }
        drawing.line(
            [(0.0, 0.0), (right, 0.0), (right, top), (0.0, top), (0.0, 0.0)],
            Pen::solid(Colour::INK, 2.0),
        );
        drawing.label((0.0, -12.0), Anchor::Start, Label::text(self.write(piece)), Colour::INK);
        Ok(drawing)
    }

    /// Every cake that fits within the size.
    fn family(&self, rows: usize, columns: usize) -> Result<Family<Piece>> {
        let largest = self.start(Setup::Size { rows, columns })?;
        Family::new(Some((rows * columns) as u64), move |number| Piece {
            rows: 1 + number as u32 / largest.columns,
            columns: 1 + number as u32 % largest.columns,
        })
    }

    fn is_same_as(&self, other: &Knife) -> bool {
        self == other
    }

    fn representative(&self, piece: Piece) -> Representative<Piece> {
        if piece.rows > piece.columns {
            Representative::Negative(Piece { rows: piece.columns, columns: piece.rows })
        } else {
            Representative::Equal(piece)
        }
    }

    /// Every value is an integer.
    fn is_small(&self, _: &Piece) -> bool {
        true
    }
}

/// Rectangles of cake, scored into squares. Left cuts a piece along the lines between its columns,
/// and Right along those between its rows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cake {
    knife: Knife,
    pieces: Vec<Piece>,
}

impl Cake {
    fn new(knife: Knife, rows: u32, columns: u32) -> Result<Cake> {
        let piece = knife.start(Setup::Size { rows: rows as usize, columns: columns as usize })?;
        Ok(Cake { knife, pieces: vec![piece] })
    }

    /// Cutcake, in which a cut makes two pieces.
    pub fn cutcake(rows: u32, columns: u32) -> Result<Cake> {
        Cake::new(Knife::Cutcake, rows, columns)
    }

    /// Maundy Cake, in which a cut makes any number of equal pieces.
    pub fn maundy(rows: u32, columns: u32) -> Result<Cake> {
        Cake::new(Knife::Maundy, rows, columns)
    }

    fn rulebook(&self) -> Knife {
        self.knife
    }

    fn in_play(&self) -> InPlay<Knife> {
        InPlay::sum(self.knife, self.pieces.iter().copied())
    }

    fn with_pieces(&self, pieces: &[Piece]) -> Cake {
        Cake { knife: self.knife, pieces: pieces.to_vec() }
    }
}

face_of_a_rulebook!(Cake);

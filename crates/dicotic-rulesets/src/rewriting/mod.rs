//! Games that are defined by rewrite rules. A move finds the left side of a rule anywhere on the board, wholly
//! inside it, and puts the right side in its place.

mod packing;
mod pattern;
mod planes;
mod rule;
mod rules;
mod symmetry;
mod termination;

use std::sync::Arc;

use dicotic_base::{Budget, Error, Player, Result, Truth};
use dicotic_draw::{Colour, Drawing};
use dicotic_partizan::{About, Entry, Family, Options, Part, Representative, Rulebook, Setup, Takes};
pub(crate) use packing::Packer;
pub(crate) use rules::RuleSet;

use crate::grid::{EMPTY, Grid, Turn};

const MOST_SQUARES: usize = 1 << 10;

/// The images of each rewrite rule that count as rules too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Images {
    /// Only the rule as it is written.
    #[default]
    None,
    /// Its mirror image, from left to right.
    Mirrored,
    /// All its turns and reflections.
    Turned,
}

impl Images {
    pub(crate) fn turns(self) -> &'static [Turn] {
        match self {
            Images::None => &Turn::ALL[..1],
            Images::Mirrored => &Turn::ALL[..2],
            Images::Turned => &Turn::ALL,
        }
    }
}

/// A game that is defined by rewrite rules, such as `x. -> .x`.
///
/// Both sides of a rule have one shape, and `|` separates their rows. Any printable ASCII character but `|`, `?`,
/// `-` and `>` is a kind of square. `?` matches any square on the left, and leaves it as it is on the right.
///
/// ```
/// use dicotic_rulesets::{Budget, Images, Rewriting, Setup};
///
/// let clobber = Rewriting::new(&["xo -> .x"], &["ox -> .o"], Images::Turned)?.entry();
/// let position = clobber.start(Setup::Text("xxo"), &mut Vec::new(), &Budget::new())?;
/// assert_eq!(position.value(&Budget::new())?.to_string(), "^");
/// # Ok::<(), dicotic_rulesets::Error>(())
/// ```
#[derive(Clone)]
pub struct Rewriting(Arc<Packer>);

impl Rewriting {
    /// The game with these rules for Left, and these for Right.
    ///
    /// # Errors
    /// One that names the rule, if it has no arrow, has sides of different shapes, or changes nothing.
    pub fn new<T: AsRef<str>>(left: &[T], right: &[T], images: Images) -> Result<Rewriting> {
        Ok(Rewriting(Arc::new(Packer::new(RuleSet::new(left, right, images.turns())?))))
    }

    /// The game, for a catalogue. It is [loopy](About::is_loopy) unless the rules show that every play ends.
    pub fn entry(&self) -> Entry {
        Entry::new(Book(self.0.clone()))
    }

    /// A kind on this board that no rule names, though one names it in the other case.
    pub fn miscased(&self, board: &str) -> Option<char> {
        let named = &self.0.rules.named;
        let is_miscased =
            |kind: &u8| !named.contains(kind) && named.iter().any(|other| other.eq_ignore_ascii_case(kind));
        board.bytes().find(is_miscased).map(char::from)
    }
}

impl std::fmt::Debug for Rewriting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Rewriting").field(&self.0.rules.sides).finish()
    }
}

/// The squares that a move changes: those that it empties, and then the others.
fn changed(board: &Grid, option: &Grid) -> Vec<usize> {
    let mut squares: Vec<usize> =
        (0..board.squares.len()).filter(|&at| board.squares[at] != option.squares[at]).collect();
    squares.sort_by_key(|&at| option.squares[at] != EMPTY);
    squares
}

impl RuleSet {
    /// Each move is named by the squares that it changes, and if another changes the same, by what they become.
    pub(crate) fn moves(&self, board: &Grid, player: Player, options: &mut Options<Grid>) {
        if !options.wants_names() {
            return self.options(board, player, |option| options.add(option));
        }
        let mut moves = Vec::new();
        self.options(board, player, |option| {
            let squares = changed(board, &option);
            let kinds: Vec<u8> = squares.iter().map(|&at| option.squares[at]).collect();
            moves.push((squares, kinds));
        });
        moves.sort_unstable();
        moves.dedup();
        for alike in moves.chunk_by(|a, b| a.0 == b.0) {
            for (squares, kinds) in alike {
                let mut option = board.clone();
                squares.iter().zip(kinds).for_each(|(&at, &kind)| option.squares[at] = kind);
                let name = Vec::from_iter(squares.iter().map(|&at| board.name(at))).join("-");
                let name = || match alike.len() {
                    _ if squares.is_empty() => "pass".to_owned(),
                    1 => name,
                    _ => format!("{name}={}", String::from_utf8_lossy(kinds)),
                };
                options.named(name).add(option);
            }
        }
    }
}

struct Book(Arc<Packer>);

impl Rulebook for Book {
    type Position = Grid;

    fn about(&self) -> About {
        let about = About::new("This ruleset")
            .taking(Takes::BoardOrSize)
            .moves_as("the squares that change, those that are emptied first, as a1-b1")
            .in_either_order();
        if self.0.rules.always_ends { about } else { about.loopy() }
    }

    fn moves(&self, board: &Grid, player: Player, options: &mut Options<Grid>) {
        self.0.rules.moves(board, player, options);
    }

    fn can_repeat(&self, _: &Grid, _: &Budget) -> Result<Truth> {
        Ok(if self.0.rules.always_ends { Truth::False } else { Truth::Unknown })
    }

    fn start(&self, setup: Setup) -> Result<Grid> {
        match setup {
            Setup::Text(text) => {
                Grid::read_with(text, !self.0.rules.named.contains(&b'^'), MOST_SQUARES, |square| {
                    let kind = u8::try_from(square).ok().filter(|&kind| rule::is_kind(kind));
                    kind.ok_or_else(|| {
                        "a square is a printable ASCII character other than | ? - and >".to_owned()
                    })
                })
            }
            Setup::Size { rows, columns } => Grid::empty(rows, columns, MOST_SQUARES),
            _ => Err(setup.refusal(&self.about())),
        }
    }

    fn write(&self, board: &Grid) -> String {
        board.to_text()
    }

    fn diagram(&self, board: &Grid) -> String {
        board.to_diagram()
    }

    fn draw(&self, board: &Grid) -> Result<Drawing> {
        let owner = |kind| Player::BOTH.into_iter().find(|&player| self.0.rules.belongs_to(kind, player));
        board.to_drawing(&board.to_text(), |kind| {
            owner(kind).map_or(Colour::GREEN, |owner| owner.pick(Colour::BLUE, Colour::RED))
        })
    }

    fn family(&self, rows: usize, columns: usize) -> Result<Family<Grid>> {
        if self.0.rules.named.is_empty() {
            return Err(Error::domain("these rules name no kind of square to put on a board"));
        }
        Grid::family(&self.0.rules.named, Grid::empty(rows, columns, MOST_SQUARES)?)
    }

    fn is_same_as(&self, other: &Book) -> bool {
        self.0.rules.sides == other.0.rules.sides
    }

    fn packed_whole(&self, board: &Grid) -> Option<Part> {
        self.0.pack(board)
    }

    fn representative(&self, board: Grid) -> Representative<Grid> {
        self.0.rules.representative(&board)
    }

    fn packed(&self, board: &Grid) -> Result<Option<Vec<Part>>> {
        Ok(self.0.pack(board).map(|part| vec![part]))
    }
}

#[cfg(test)]
mod tests;

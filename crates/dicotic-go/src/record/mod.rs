//! A board from a real game.

mod diagram;
mod senseis;
mod sgf;

use dicotic_base::{Error, Player, Result};
use dicotic_surreal::{Dyadic, Rational};

#[cfg(feature = "cli")]
pub(crate) use sgf::komi;

use crate::board::{Board, Cell};
use crate::{Point, colour};

/// The most bytes of a record.
const MOST_BYTES: usize = 16 << 20;

/// A board as a file gives it, with the prisoners, the komi and the turn.
///
/// ```
/// # use dicotic_go::{Player, Record};
/// let record = Record::read("(;SZ[5]KM[0.5]AB[ca:ce]AW[da:de];B[bb])", None, &mut Vec::new())?;
/// assert_eq!((record.to_play, record.komi.to_string()), (Some(Player::Right), "1/2".to_owned()));
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Whose turn it is, if the file tells.
    pub to_play: Option<Player>,
    /// The points that White is given.
    pub komi: Rational,
    /// How many more prisoners Black holds than White.
    pub prisoners: i64,
    pub(crate) board: Board,
    /// The ko that a player may not retake at once.
    pub(crate) ban: Option<(Player, Point)>,
    /// The points on the sides where the diagram is cut from a larger board.
    pub(crate) cut: Vec<Point>,
    /// The points that the file marks as each player's territory.
    pub(crate) territory: [Vec<Point>; 2],
    /// Whether capital letters have marked stones as safe.
    pub(crate) has_safe_marks: bool,
}

impl Record {
    /// Reads SGF, a diagram as Sensei's Library writes them, or a plain one, and makes its moves up to `last_move`.
    /// Whatever is passed over is added to `notes`.
    pub fn read(text: &str, last_move: Option<usize>, notes: &mut Vec<String>) -> Result<Record> {
        if text.len() > MOST_BYTES {
            return Err(Error::limit(format!("a record may have at most {} MiB", MOST_BYTES >> 20)));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut replay = Replay { last_move, made: 0, notes };
        let record = if let Some(start) = sgf::start(&text) {
            sgf::read(&text, start, &mut replay)?
        } else if text.lines().any(|line| line.trim_start().starts_with("$$")) {
            senseis::read(&text, &mut replay)?
        } else {
            diagram::read(&text, replay.notes)?
        };
        match last_move {
            Some(last) if last > replay.made => Err(Error::domain(format!(
                "there is no move {last}, since the record ends at move {}",
                replay.made
            ))),
            _ => Ok(Record { board: record.board.checked()?, ..record }),
        }
    }

    fn of(board: Board) -> Record {
        Record {
            to_play: None,
            komi: (&Dyadic::ZERO).into(),
            prisoners: 0,
            board,
            ban: None,
            cut: Vec::new(),
            territory: Default::default(),
            has_safe_marks: false,
        }
    }

    /// Makes a move, or with no point passes. A suicide, which some rules allow, takes its own chain off.
    fn play(&mut self, player: Player, point: Option<Point>) -> Result<()> {
        self.to_play = Some(player.opponent());
        self.ban = None;
        let Some(point) = point else { return Ok(()) };
        if self.board.at(point) != Cell::Empty {
            return Err(Error::domain(format!("{} plays at {point}, which is not empty", colour(player))));
        }
        let captured = self.board.place_stone(point, player);
        if self.cut.contains(&point) {
            self.board.make_safe(point);
        }
        self.prisoners += player.signed(captured - self.board.remove_if_dead(point, player));
        self.ban = self.board.retake(point, player, captured).map(|retake| (player.opponent(), retake));
        Ok(())
    }
}

/// How far the moves are to be made, and how far they have been.
struct Replay<'a> {
    last_move: Option<usize>,
    made: usize,
    notes: &'a mut Vec<String>,
}

impl Replay<'_> {
    fn is_wanted(&self, number: usize) -> bool {
        self.last_move.is_none_or(|last| number <= last)
    }
}

/// The note for lines that are no part of the board, if there are any.
fn passed_over(lines: &[usize]) -> Option<String> {
    match lines {
        [] => None,
        [only] => Some(format!("line {only} is taken as a title or a remark")),
        [first, .., last] => {
            Some(format!("{} lines from {first} to {last} are taken as titles or remarks", lines.len()))
        }
    }
}
